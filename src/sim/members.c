/* What a formula can read of a node after a dot, and the little of it that is not a field but can
 * be set. */
#include "base/trigonometry.h"
#include "sim/displays.h"
#include "sim/evaluate.h"

static double measure(const Node *node, Measure what)
{
    Shape shape = node_shape(node);
    Box box = shape_bounds(&shape);
    switch (what) {
    case MEASURE_LEFT:
        return box.left;
    case MEASURE_TOP:
        return box.top;
    case MEASURE_RIGHT:
        return box.right;
    case MEASURE_BOTTOM:
        return box.bottom;
    case MEASURE_CENTRE_X:
        return shape.centre.x;
    case MEASURE_CENTRE_Y:
        return shape.centre.y;
    case MEASURE_HEADING:
        return vec_degrees(node->state.heading);
    case MEASURE_GROUNDED:
        return node->state.is_grounded;
    case MEASURE_POPULATION:
        return node->cells ? (double)cells_population(node->cells) : 0;
    case MEASURE_GENERATION:
        return node->cells ? (double)node->cells->generation : 0;
    }
    return 0;
}

static Value read_member(Sim *sim, Node *node, const Formula *formula)
{
    const Variable *variable = node_find_variable(node, formula->name);
    if (variable)
        return variable->value;
    switch (formula->query) {
    case QUERY_NAME:
        return text_value(node->id ? node->id : "");
    case QUERY_CLASS:
        return text_value(node->class_name ? node->class_name : "");
    case QUERY_FACING:
        return (Value){0, DIRECTION_NAMES[node_facing(node)]};
    case QUERY_MOVING:
        return (Value){node->state.is_moving};
    case QUERY_CLIMBING:
        return (Value){node_find_feet(node) &&
                       node_behaviour_memory(node, node_find_feet(node))->gait.jump.is_climbing};
    case QUERY_TYPING:
        return (Value){text_is_typing(sim, node)};
    case QUERY_NONE:
        break;
    }
    return properties_read(sim, node->properties, formula->name);
}

Value member_read(const Context *context, const Formula *formula)
{
    if (formula->node == NAME_POINTER) {
        Vec pointer = scene_from_view(context->sim->scene, context->sim->controls->pointer);
        return (Value){formula->field == field_named("x") ? pointer.x : pointer.y};
    }
    Node *node = world_first(context, formula->node);
    if (!node)
        return (Value){0};
    if (formula->kind == FORMULA_MEMBER)
        return read_member(context->sim, node, formula);
    return (Value){formula->kind == FORMULA_FIELD ? field_get(&node->now, formula->field)
                                                  : measure(node, formula->measure)};
}

void member_write(Sim *sim, Node *node, Query query, Value value)
{
    if (query == QUERY_TYPING)
        text_set_typing(sim, node, is_true(value));
    for (Direction way = 0; query == QUERY_FACING && way < DIRECTION_COUNT; way++)
        if (g_strcmp0(value.text, DIRECTION_NAMES[way]) == 0)
            node->state.heading = direction_vector(way);
}
