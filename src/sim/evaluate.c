#include "sim/evaluate.h"

#include "base/trigonometry.h"
#include "sim/obstacles.h"

/* Whole numbers up to here are exact. */
static const double LARGEST = 9e15;

Variable *variable_in_scope(const Context *context, Name name)
{
    for (const Node *node = context->owner; node; node = node->parent) {
        Variable *variable = node_find_variable(node, name);
        if (variable)
            return variable;
    }
    return node_find_variable(context->sim->scene->root, name);
}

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

static double read_value(const Context *context, const Formula *formula)
{
    if (formula->node == NAME_POINTER) {
        Vec pointer = scene_from_view(context->sim->scene, context->sim->controls->pointer);
        return formula->field == field_named("x") ? pointer.x : pointer.y;
    }
    const Node *node = formula->node ? world_first(context, formula->node) : NULL;
    if (formula->kind == FORMULA_VARIABLE) {
        const Variable *variable = !formula->node ? variable_in_scope(context, formula->name)
                                   : node         ? node_find_variable(node, formula->name)
                                                  : NULL;
        return variable ? variable->value : 0;
    }
    if (!node)
        return 0;
    return formula->kind == FORMULA_FIELD ? field_get(&node->now, formula->field)
                                          : measure(node, formula->measure);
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
            return LARGEST;
        start = node_shape(from.self).centre;
    }
    Vec end;
    return world_point(formula->name == NAME_SELF ? context : &from, formula->name, start, &end)
               ? vec_length(vec_subtract(end, start))
               : LARGEST;
}

static double random_between(Sim *sim, double a, double b)
{
    /* The generator has moved on, so this tick cannot be one of those that are skipped. */
    sim->needs_next_tick = true;
    double low = ceil(lesser(a, b));
    return low +
           floor(random_fraction(&sim->scene->play.random) * (floor(greater(a, b)) - low + 1));
}

static double combine(const Context *context, const Formula *formula, double a, double b)
{
    switch (formula->kind) {
    case FORMULA_NUMBER:
        return formula->number;
    case FORMULA_VARIABLE:
    case FORMULA_FIELD:
    case FORMULA_MEASURE:
        return read_value(context, formula);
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
    case FORMULA_EQUAL:
        return fabs(a - b) <= EPSILON;
    case FORMULA_UNEQUAL:
        return fabs(a - b) > EPSILON;
    case FORMULA_BELOW:
        return a < b - EPSILON;
    case FORMULA_ABOVE:
        return a > b + EPSILON;
    case FORMULA_AT_MOST:
        return a <= b + EPSILON;
    case FORMULA_AT_LEAST:
        return a >= b - EPSILON;
    case FORMULA_AND:
        return is_true(a) && is_true(b);
    case FORMULA_OR:
        return is_true(a) || is_true(b);
    case FORMULA_NOT:
        return !is_true(a);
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
    }
    return 0;
}

double evaluate(const Context *context, const Formula *formula)
{
    double a = evaluate_or(context, formula->operands[0], 0);
    double b = evaluate_or(context, formula->operands[1], 0);
    double value = combine(context, formula, a, b);
    return isnan(value) ? 0 : lesser(greater(value, -LARGEST), LARGEST);
}
