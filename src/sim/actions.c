#include "sim/animations.h"
#include "sim/behaviours.h"
#include "sim/pause.h"
#include "sim/rules.h"
#include "sim/tick_budget.h"
#include "sim/travel.h"

enum { MOST_SOUNDS_DUE = 32 };

static void assign_to_variable(Variable *variable, Value value, bool adds)
{
    if (variable)
        variable_set(variable, adds ? (Value){variable->value.number + value.number} : value);
}

static void assign_to_node(Sim *sim, Node *node, const Assignment *assignment, Value value,
                           bool adds)
{
    const Field *field = assignment->target->field;
    if (!field) {
        Variable *variable = node_find_variable(node, assignment->target->name);
        if (variable)
            assign_to_variable(variable, value, adds);
        else
            member_write(sim, node, assignment->target->query, value);
        return;
    }
    Vec before = {node->now.x, node->now.y};
    if (field->type == FIELD_COLOUR)
        *(Colour *)field_in(&node->now, field) = assignment->colour;
    else
        field_set(&node->now, field, value.number + (adds ? field_get(&node->now, field) : 0));
    if (!adds)
        behaviours_restart_from_here(node, before);
    world_changed(sim, node, !adds && (node->now.x != before.x || node->now.y != before.y));
}

/* All the values are worked out before any is stored. */
static void assign(const Context *context, const Action *action)
{
    const GArray *assignments = action->assignments;
    bool adds = action->kind == ACTION_ADD;
    g_autofree Value *values = g_new0(Value, assignments->len);
    for (guint i = 0; i < assignments->len; i++)
        if (g_array_index(assignments, Assignment, i).value)
            values[i] =
                text_keep(context->sim,
                          evaluate_value(context, g_array_index(assignments, Assignment, i).value));

    for (guint i = 0; i < assignments->len; i++) {
        const Assignment *assignment = &g_array_index(assignments, Assignment, i);
        const Formula *target = assignment->target;
        if (target->kind == FORMULA_VARIABLE) {
            assign_to_variable(variable_in_scope(context, target->name), values[i], adds);
            continue;
        }
        g_autoptr(GPtrArray) nodes =
            world_select(context, target->node ? (Name[]){target->node, NULL} : action->nodes);
        for (guint n = 0; n < nodes->len && !tick_budget_is_spent(context->sim); n++)
            assign_to_node(context->sim, nodes->pdata[n], assignment, values[i], adds);
    }
}

static void spawn(const Context *context, const Action *action, Place place)
{
    Sim *sim = context->sim;
    Node *parent = action->parent ? world_first(context, action->parent) : sim->scene->root;
    for (int left = floor_to_int(evaluate_or(context, action->count, 1)); parent && left > 0;
         left--) {
        Node *node = world_spawn(sim, action->template, parent, place);
        if (!node)
            return;
        if (!placement_apply(context, node, &action->placement)) {
            world_remove(sim, node);
            return;
        }
    }
}

static void act_on_nodes(const Context *context, const Action *action)
{
    g_autoptr(GPtrArray) nodes = world_select(context, action->nodes);
    for (guint i = 0; i < nodes->len && !tick_budget_is_spent(context->sim); i++) {
        Node *node = nodes->pdata[i];
        if (action->kind == ACTION_REMOVE)
            world_remove(context->sim, node);
        else if (action->kind == ACTION_PLACE)
            placement_apply(context, node, &action->placement);
        else if (action->kind == ACTION_ANIMATE)
            node_animate(context->sim, node, name_find(evaluate_text(context, action->animation)));
        else
            tween_start(context, node, &action->tween);
    }
}

static uint64_t serial_of(const Node *node)
{
    return node ? node->state.serial : 0;
}

/* Whether a pause that the rule may just have asked for is about to stop its node. */
static bool pause_stops(const Context *context)
{
    const Node *pauser = pause_find(context->sim);
    return pauser && !node_encloses(pauser, context->owner);
}

/* A waiting rule counts the waits that it has passed, since a save may add actions before them. */
static unsigned waits_up_to(const Rule *rule, guint end)
{
    unsigned waits = 0;
    for (guint i = 0; i < end; i++)
        waits += g_array_index(rule->actions, Action, i).kind == ACTION_WAIT;
    return waits;
}

static guint index_after_waits(const Rule *rule, unsigned waits)
{
    guint index = 0;
    for (; waits > 0 && index < rule->actions->len; index++)
        waits -= g_array_index(rule->actions, Action, index).kind == ACTION_WAIT;
    return index;
}

static void start_waiting(const Context *context, const Rule *rule, unsigned waits_passed,
                          const Action *action)
{
    Play *play = &context->sim->scene->play;
    double seconds = lesser(greater(evaluate_or(context, action->time, 0), 0), LIMIT_COORDINATE);
    Waiting waiting = {rule,
                       waits_passed,
                       MAX(1, ticks_from_milliseconds(seconds * 1000)),
                       node_is_frozen(context->owner),
                       pause_stops(context),
                       serial_of(context->owner),
                       serial_of(context->self),
                       serial_of(context->other)};
    tick_budget_spend(context->sim, action->renews ? play->waiting->len : 0);
    for (guint i = play->waiting->len; action->renews && i-- > 0;) {
        const Waiting *earlier = &g_array_index(play->waiting, Waiting, i);
        if (earlier->rule == rule && earlier->waits_passed == waits_passed &&
            earlier->self == waiting.self)
            g_array_remove_index(play->waiting, i);
    }
    if (play->waiting->len >= LIMIT_NODES_IN_PLAY)
        world_halt(context->sim, rule->place, "more than the limit of %d rules are waiting",
                   LIMIT_NODES_IN_PLAY);
    else
        g_array_append_val(play->waiting, waiting);
}

static void run_range(const Context *context, const Rule *rule, guint start, guint end);

/* Runs the <do each> at that index. Returns whether its condition held for any node. */
static bool run_for_each(Context context, const Rule *rule, guint index)
{
    const Action *block = rule_action(rule, index);
    g_autoptr(GPtrArray) nodes = world_select(&context, block->nodes);
    bool has_run = false;
    for (guint i = 0; i < nodes->len && !world_is_over(context.sim) &&
                      tick_budget_spend(context.sim, STEPS_OF_A_BODY);
         i++) {
        context.other = nodes->pdata[i];
        if (context.other->state.is_removed || !holds(&context, block->condition))
            continue;
        has_run = true;
        run_range(&context, rule, index + 1, index + 1 + block->block_length);
    }
    return has_run;
}

static void run_range(const Context *context, const Rule *rule, guint start, guint end)
{
    Sim *sim = context->sim;
    tick_budget_spend(sim, end - start);
    for (guint i = start; i < end && !world_is_over(sim); i++) {
        const Action *action = rule_action(rule, i);
        if (action->kind == ACTION_DO && action->nodes) {
            /* Its <else> is skipped by going on at the marker that stands before it. */
            bool has_run = run_for_each(*context, rule, i);
            i += action->block_length - (has_run && action->has_else);
            continue;
        }
        bool is_due = action->kind != ACTION_ELSE && holds(context, action->condition);
        bool is_block = action->kind == ACTION_DO || action->kind == ACTION_ELSE;
        if (is_block && !is_due)
            i += action->block_length;
        if (is_block || !is_due)
            continue;
        sim->has_changed = true;
        switch (action->kind) {
        case ACTION_SET:
        case ACTION_ADD:
            assign(context, action);
            break;
        case ACTION_SPAWN:
            spawn(context, action, rule->place);
            break;
        case ACTION_SOUND:
            if (action->sound.sound && sim->sounds->len < MOST_SOUNDS_DUE)
                g_array_append_val(sim->sounds, action->sound);
            break;
        case ACTION_EMIT:
            world_report(context,
                         (Report){REPORT_EMIT, action->emit.name,
                                  action->emit.value
                                      ? text_keep(sim, evaluate_value(context, action->emit.value))
                                      : (Value){0}});
            break;
        case ACTION_WAIT:
            start_waiting(context, rule, waits_up_to(rule, i + 1), action);
            return;
        case ACTION_RESTART:
        case ACTION_GO:
            departure_begin(context, action, rule->place);
            break;
        default:
            act_on_nodes(context, action);
            break;
        }
    }
}

void actions_run(const Context *context, const Rule *rule, unsigned waits_passed)
{
    context->sim->current_place = &rule->place;
    run_range(context, rule, index_after_waits(rule, waits_passed), rule->actions->len);
}
