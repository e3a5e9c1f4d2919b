#include "sim/behaviours.h"
#include "sim/rules.h"
#include "sim/tick_budget.h"

enum { MOST_SOUNDS_DUE = 32 };

static void assign_to_node(Sim *sim, Node *node, const Assignment *assignment, double value,
                           bool adds)
{
    const Field *field = assignment->target->field;
    if (!field) {
        Variable *variable = node_find_variable(node, assignment->target->name);
        if (variable)
            variable->value = value + (adds ? variable->value : 0);
        return;
    }
    Vec before = {node->now.x, node->now.y};
    if (field->type == FIELD_COLOUR)
        *(Colour *)field_in(&node->now, field) = assignment->colour;
    else
        field_set(&node->now, field, value + (adds ? field_get(&node->now, field) : 0));
    if (!adds)
        behaviours_restart_from_here(node, before);
    world_changed(sim, node, !adds && (node->now.x != before.x || node->now.y != before.y));
}

/* All the values are worked out before any is stored. */
static void assign(const Context *context, const Action *action)
{
    const GArray *assignments = action->assignments;
    bool adds = action->kind == ACTION_ADD;
    g_autofree double *values = g_new(double, assignments->len);
    for (guint i = 0; i < assignments->len; i++)
        values[i] = evaluate_or(context, g_array_index(assignments, Assignment, i).value, 0);

    for (guint i = 0; i < assignments->len; i++) {
        const Assignment *assignment = &g_array_index(assignments, Assignment, i);
        const Formula *target = assignment->target;
        if (!target->node && !target->field) {
            Variable *variable = variable_in_scope(context, target->name);
            if (variable)
                variable->value = values[i] + (adds ? variable->value : 0);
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
            node_animate(context->sim, node, action->animation);
        else
            tween_start(context, node, &action->tween);
    }
}

static uint64_t serial_of(const Node *node)
{
    return node ? node->state.serial : 0;
}

static void pause_rule(const Context *context, const Rule *rule, unsigned waits_passed,
                       const Action *action)
{
    Play *play = &context->sim->scene->play;
    double seconds = lesser(greater(evaluate_or(context, action->time, 0), 0), LIMIT_COORDINATE);
    Waiting waiting = {rule,
                       waits_passed,
                       play->age + MAX(1, ticks_from_milliseconds(seconds * 1000)),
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

void actions_run(const Context *context, const Rule *rule, unsigned waits_passed)
{
    Sim *sim = context->sim;
    sim->current_place = &rule->place;
    tick_budget_spend(sim, rule->actions->len);
    unsigned waits = 0;
    for (guint i = 0; i < rule->actions->len && !world_is_over(sim); i++) {
        const Action *action = &g_array_index(rule->actions, Action, i);
        bool is_done_already = waits < waits_passed;
        waits += action->kind == ACTION_WAIT;
        if (is_done_already || !holds(context, action->condition))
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
            world_report(context, (Report){REPORT_EMIT, action->emit.name,
                                           evaluate_or(context, action->emit.value, 0)});
            break;
        case ACTION_WAIT:
            pause_rule(context, rule, waits, action);
            return;
        case ACTION_RESTART:
        case ACTION_GO:
            sim->departure = action;
            sim->departure_place = rule->place;
            break;
        default:
            act_on_nodes(context, action);
            break;
        }
    }
}
