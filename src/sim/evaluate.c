#include "sim/evaluate.h"

#include <string.h>

#include "base/trigonometry.h"
#include "sim/obstacles.h"
#include "sim/tick_budget.h"

Variable *variable_in_scope(const Context *context, Name name)
{
    for (const Node *node = context->owner; node; node = node->parent) {
        Variable *variable = node_find_variable(node, name);
        if (variable)
            return variable;
    }
    return node_find_variable(context->sim->scene->root, name);
}

static double count_nodes(const Context *context, const Formula *formula, Vec shift)
{
    g_autoptr(GPtrArray) nodes = world_select(context, (Name[]){formula->node, NULL});
    double total = 0;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->state.is_removed || formula->kind == FORMULA_COUNT) {
            total += !node->state.is_removed;
            continue;
        }
        Shape shape = node_shape(node);
        shape.centre = vec_add(shape.centre, shift);
        total += obstacles_overlap(context, node, &shape, (Name[]){formula->name, NULL});
    }
    return total;
}

static double distance(const Context *context, const Formula *formula)
{
    Context from = *context;
    Vec start = scene_from_view(context->sim->scene, context->sim->controls->pointer);
    if (formula->node != NAME_POINTER) {
        from.self = world_first(context, formula->node);
        if (!from.self)
            return LARGEST_NUMBER;
        start = node_shape(from.self).centre;
    }
    Vec end;
    return world_point(formula->name == NAME_SELF ? context : &from, formula->name, start, &end)
               ? vec_length(vec_subtract(end, start))
               : LARGEST_NUMBER;
}

static double random_between(Sim *sim, double a, double b)
{
    /* The generator has moved on, so this tick cannot be one of those that are skipped. */
    sim->needs_next_tick = true;
    double low = ceil(lesser(a, b));
    return low +
           floor(random_fraction(&sim->scene->play.random) * (floor(greater(a, b)) - low + 1));
}

static double calculate(const Context *context, const Formula *formula, double a, double b)
{
    switch (formula->kind) {
    case FORMULA_ADD:
        return a + b;
    case FORMULA_SUBTRACT:
        return a - b;
    case FORMULA_MULTIPLY:
        return a * b;
    case FORMULA_DIVIDE:
        return b != 0 ? a / b : 0;
    case FORMULA_REMAINDER:
        return b != 0 ? a - b * floor(a / b) : 0;

    case FORMULA_BELOW:
        return a < b - EPSILON;
    case FORMULA_ABOVE:
        return a > b + EPSILON;
    case FORMULA_AT_MOST:
        return a <= b + EPSILON;
    case FORMULA_AT_LEAST:
        return a >= b - EPSILON;

    case FORMULA_MIN:
        return lesser(a, b);
    case FORMULA_MAX:
        return greater(a, b);
    case FORMULA_ABS:
        return fabs(a);
    case FORMULA_FLOOR:
        return floor(a + EPSILON);
    case FORMULA_ROUND:
        return round(a);
    case FORMULA_SINE:
        return vec_from_degrees(a).y;
    case FORMULA_COSINE:
        return vec_from_degrees(a).x;
    case FORMULA_SQRT:
        return sqrt(greater(a, 0));
    case FORMULA_RANDOM:
        return random_between(context->sim, a, b);
    case FORMULA_COUNT:
    case FORMULA_TOUCHING:
        return count_nodes(context, formula, (Vec){a, b});
    case FORMULA_DISTANCE:
        return distance(context, formula);
    case FORMULA_HELD:
        return controls_held(context->sim->controls, formula->keys);
    default:
        g_assert_not_reached();
    }
}

static Value operand(const Context *context, const Formula *formula, int index)
{
    return formula->operands[index] ? evaluate_value(context, formula->operands[index])
                                    : (Value){0};
}

static Value read_property(const Context *context, const Formula *formula, Value name)
{
    const Node *node = world_first(context, formula->node);
    return properties_read(context->sim, node ? node->properties : NULL,
                           text_spell(context->sim, name));
}

static bool answers_to(const Context *context, const Formula *formula)
{
    const Node *node = world_first(context, formula->node);
    if (formula->name == NAME_SELF || formula->name == NAME_OTHER)
        return node && node == world_first(context, formula->name);
    return node && (node_answers_to(node, formula->name) ||
                    node_collides_as(node, (Name[]){formula->name, NULL}));
}

static const char *level_name(const Context *context, Name name)
{
    Sim *sim = context->sim;
    const Node *node = name ? world_first(context, name) : NULL;
    if (sim->scene->map_level || !node ||
        !tick_budget_spend(sim, (int64_t)STEPS_OF_A_BODY * sim->levels->len))
        return sim->scene->map_level ? sim->scene->map_level : "";
    Vec centre = node_shape(node).centre;
    const Node *found = NULL;
    for (guint i = 0; i < sim->levels->len; i++) {
        const Node *level = sim->levels->pdata[i];
        /* Where levels lie over each other, the node's own comes first. */
        if (boxes_meet(node_scene_bounds(level), (Box){centre.x, centre.y, centre.x, centre.y}) &&
            (!found || node_encloses(level, node)))
            found = level;
    }
    return found && found->id ? found->id : "";
}

static Value bounded(Value value)
{
    value.number =
        isnan(value.number) ? 0 : lesser(greater(value.number, -LARGEST_NUMBER), LARGEST_NUMBER);
    return value;
}

/* Both operands are always worked out, so that the random numbers do not depend on the first. */
static Value combine(const Context *context, const Formula *formula)
{
    Sim *sim = context->sim;
    Value a = operand(context, formula, 0);
    Value b = operand(context, formula, 1);
    switch (formula->kind) {
    case FORMULA_EQUAL:
        return (Value){values_are_equal(a, b)};
    case FORMULA_UNEQUAL:
        return (Value){!values_are_equal(a, b)};
    case FORMULA_AND:
        return (Value){is_true(a) && is_true(b)};
    case FORMULA_OR:
        return (Value){is_true(a) || is_true(b)};
    case FORMULA_NOT:
        return (Value){!is_true(a)};
    case FORMULA_LENGTH:
        return (Value){(double)g_utf8_strlen(text_spell(sim, a), -1)};
    case FORMULA_CONTAINS:
        return (Value){strstr(text_spell(sim, a), text_spell(sim, b)) != NULL};
    case FORMULA_PART:
        return text_part(sim, text_spell(sim, a), b.number,
                         evaluate_text(context, formula->operands[2]));
    case FORMULA_PROPERTY:
        return read_property(context, formula, a);
    default:
        return bounded((Value){calculate(context, formula, a.number, b.number)});
    }
}

Value evaluate_value(const Context *context, const Formula *formula)
{
    const Scene *scene = context->sim->scene;
    switch (formula->kind) {
    case FORMULA_NUMBER:
    case FORMULA_TEXT:
        return formula->constant;
    case FORMULA_JOIN:
        return text_join(context, formula->pieces);
    case FORMULA_VARIABLE: {
        const Variable *variable = variable_in_scope(context, formula->name);
        return variable ? bounded(variable->value) : (Value){0};
    }
    case FORMULA_MEMBER:
    case FORMULA_FIELD:
    case FORMULA_MEASURE:
        return bounded(member_read(context, formula));
    case FORMULA_IF:
        return operand(context, formula, holds(context, formula->operands[0]) ? 1 : 2);
    case FORMULA_IS:
        return (Value){answers_to(context, formula)};
    case FORMULA_MAP:
        return text_value(scene->map_name ? scene->map_name : "");
    case FORMULA_LEVEL:
        return text_value(level_name(context, formula->node));
    default:
        return combine(context, formula);
    }
}

const char *evaluate_text(const Context *context, const Formula *formula)
{
    return formula ? text_spell(context->sim, evaluate_value(context, formula)) : NULL;
}
