#include "sim/rules.h"

#include "base/limits.h"
#include "scene/draw_order.h"
#include "scene/hit_test.h"
#include "sim/pause.h"

void rule_fire(const Context *context, size_t index)
{
    Sim *sim = context->sim;
    const Rule *rule = node_rule(context->owner, index);
    RuleMemory *memory = &context->owner->state.rule_memory[index];
    Tick age = sim->scene->play.age;
    sim->needs_next_tick |= age < memory->ready_at;
    if (age < memory->ready_at || world_is_over(sim) || !holds(context, rule->condition))
        return;
    double cooldown = lesser(evaluate_or(context, rule->cooldown, 0), LIMIT_COORDINATE);
    memory->ready_at = age + ticks_from_milliseconds(greater(cooldown, 0) * 1000);
    sim->needs_next_tick |= age < memory->ready_at;
    actions_run(context, rule, 0);
}

/* Of the nodes under the pointer, the one that is drawn last. NULL if there is none. */
static Node *find_clicked(const Scene *scene, const GPtrArray *nodes, Vec pointer)
{
    g_autoptr(GPtrArray) hit = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++)
        if (node_is_under_pointer(scene, nodes->pdata[i], pointer))
            g_ptr_array_add(hit, nodes->pdata[i]);
    g_autoptr(DrawOrder) order = hit->len > 1 ? draw_order_create(scene, NULL) : NULL;
    Node *top = NULL;
    for (guint i = 0; i < hit->len; i++)
        if (!top || node_is_drawn_over(order, hit->pdata[i], top))
            top = hit->pdata[i];
    return top;
}

static void fire_clicks(Context context, size_t index)
{
    const Rule *rule = node_rule(context.owner, index);
    const Controls *controls = context.sim->controls;
    for (int press = 0; press < controls->press_count; press++) {
        if (!binding_has(rule->keys, controls->presses[press].key))
            continue;
        context.self = context.owner;
        g_autoptr(GPtrArray) nodes = world_select(&context, rule->subjects);
        context.self = find_clicked(context.sim->scene, nodes, controls->presses[press].pointer);
        if (context.self)
            rule_fire(&context, index);
    }
}

static int times_due(const Context *context, const Rule *rule, RuleMemory *memory)
{
    Sim *sim = context->sim;
    switch (rule->trigger) {
    case TRIGGER_KEY:
        return controls_count_presses(sim->controls, rule->keys);
    case TRIGGER_RELEASE:
        return controls_released(sim->controls, rule->keys);
    case TRIGGER_HOLD:
        return controls_held(sim->controls, rule->keys);
    case TRIGGER_EVERY:
        return world_timer(sim, &memory->elapsed, evaluate_or(context, rule->value, 0));
    case TRIGGER_AFTER:
        if (memory->is_on)
            return 0;
        memory->is_on = world_timer(sim, &memory->elapsed, evaluate_or(context, rule->value, 0));
        return memory->is_on;
    default:
        return 0;
    }
}

static bool is_wait_stopped(Sim *sim, const Waiting *waiting)
{
    const Node *owner = world_by_serial(sim, waiting->owner);
    return (!waiting->began_frozen && node_is_frozen(owner)) ||
           (!waiting->began_paused && world_is_paused_for(sim, owner));
}

static void resume_waiting(Sim *sim)
{
    GArray *all = sim->scene->play.waiting;
    if (all->len == 0)
        return;
    g_autoptr(GArray) before = g_array_copy(all);
    g_array_set_size(all, 0);
    for (guint i = 0; i < before->len; i++) {
        Waiting waiting = g_array_index(before, Waiting, i);
        bool is_running = !is_wait_stopped(sim, &waiting);
        sim->needs_next_tick |= is_running;
        if ((waiting.ticks_left -= is_running) > 0) {
            g_array_append_val(all, waiting);
            continue;
        }
        Context context = {sim, world_by_serial(sim, waiting.owner),
                           world_by_serial(sim, waiting.self), world_by_serial(sim, waiting.other)};
        actions_run(&context, waiting.rule, waiting.waits_passed);
    }
}

/* The list is made before any rule of a phase fires. So a node that one of them freezes still sees
 * this phase's events, and a node that one of them spawns does not. */
static GPtrArray *active_owners(const Sim *sim)
{
    GPtrArray *owners = g_ptr_array_sized_new(sim->rule_owners->len);
    for (guint i = 0; i < sim->rule_owners->len; i++)
        if (!world_holds_still(sim, sim->rule_owners->pdata[i]))
            g_ptr_array_add(owners, sim->rule_owners->pdata[i]);
    return owners;
}

static void visit_rules(Sim *sim, const GPtrArray *owners,
                        void (*visit)(const Context *context, size_t index, void *data), void *data)
{
    for (guint i = 0; i < owners->len; i++) {
        Context context = context_of(sim, owners->pdata[i]);
        for (size_t index = 0; index < node_rule_count(context.owner) &&
                               !context.owner->state.is_removed && !world_is_over(sim);
             index++) {
            sim->current_place = &node_rule(context.owner, index)->place;
            visit(&context, index, data);
        }
    }
}

/* The press that opens a menu or a dialogue box must not also answer it. */
static bool is_in_new_pause(const Context *context)
{
    const Node *pauser = pause_find(context->sim);
    return pauser && pauser != context->sim->pauser && node_encloses(pauser, context->owner);
}

static void fire_on_input_or_time(const Context *context, size_t index, G_GNUC_UNUSED void *unused)
{
    const Rule *rule = node_rule(context->owner, index);
    bool is_for_press = rule->trigger == TRIGGER_KEY || rule->trigger == TRIGGER_CLICK;
    if (is_for_press && controls_count_presses(context->sim->controls, rule->keys) > 0 &&
        is_in_new_pause(context))
        return;
    if (rule->trigger == TRIGGER_CLICK)
        fire_clicks(*context, index);
    for (int due = times_due(context, rule, &context->owner->state.rule_memory[index]); due > 0;
         due--)
        rule_fire(context, index);
}

void rules_on_input_and_time(Sim *sim)
{
    g_autoptr(GPtrArray) owners = active_owners(sim);
    resume_waiting(sim);
    visit_rules(sim, owners, fire_on_input_or_time, NULL);
}

static void fire_while_true(const Context *context, size_t index, G_GNUC_UNUSED void *unused)
{
    const Rule *rule = node_rule(context->owner, index);
    if (rule->trigger == TRIGGER_WHILE && holds(context, rule->value))
        rule_fire(context, index);
}

void rules_while_true(Sim *sim)
{
    g_autoptr(GPtrArray) owners = active_owners(sim);
    visit_rules(sim, owners, fire_while_true, NULL);
}

/* A rule's memory holds no pointers, so a text is remembered as a hash of 52 bits. */
static double fingerprint(Value value)
{
    if (!value.text || !*value.text)
        return value.number;
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *at = value.text; *at; at++)
        hash = (hash ^ (uint8_t)*at) * 0x100000001b3U;
    return (double)((hash ^ hash >> 32) & 0xfffffffffffffU);
}

static bool has_triggered(const Context *context, const Rule *rule, RuleMemory *memory)
{
    RuleMemory before = *memory;
    memory->is_on = rule->trigger != TRIGGER_WHEN || holds(context, rule->value);
    if (rule->trigger != TRIGGER_CHANGE)
        return memory->is_on && !before.is_on;
    memory->last_value = fingerprint(evaluate_value(context, rule->value));
    return before.is_on && fabs(memory->last_value - before.last_value) > EPSILON;
}

/* Adds the rule to `fired` if it was due. */
static void fire_on_state(const Context *context, size_t index, void *fired)
{
    const Rule *rule = node_rule(context->owner, index);
    RuleMemory *memory = &context->owner->state.rule_memory[index];
    bool watches = rule->trigger == TRIGGER_START || rule->trigger == TRIGGER_WHEN ||
                   rule->trigger == TRIGGER_CHANGE;
    if (!watches || !has_triggered(context, rule, memory))
        return;
    if (rule->twin) /* make its <else> ready now, as the actions may undo the condition */
        memory[rule->twin].is_on = false;
    rule_fire(context, index);
    /* A rule that undoes its own cause, as `when="coins >= 10"` may, is ready again. */
    if (rule->trigger == TRIGGER_WHEN)
        memory->is_on = holds(context, rule->value);
    if (!g_ptr_array_find(fired, rule, NULL))
        g_ptr_array_add(fired, (void *)rule);
    context->sim->rules_fired++;
}

static void report_loop(Sim *sim, const GPtrArray *rules)
{
    g_assert(rules->len > 0); /* the last round fired at least one */
    const Rule *first = rules->pdata[0];
    if (rules->len == 1) {
        world_halt(sim, first->place, "this rule triggers itself without end");
        return;
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < rules->len; i++) {
        const Rule *rule = rules->pdata[i];
        const char *separator = i == 0 ? "" : i + 1 < rules->len ? ", " : " and ";
        g_string_append_printf(lines, "%s%d", separator, rule->place.line);
    }
    world_halt(sim, first->place, "the rules on lines %s trigger each other without end",
               lines->str);
}

void rules_on_state(Sim *sim)
{
    g_autoptr(GPtrArray) fired = g_ptr_array_new();
    for (int round = 0; round < LIMIT_RULE_ROUNDS; round++) {
        if (round == LIMIT_RULE_ROUNDS / 2) /* by now, only those in the loop are left */
            g_ptr_array_set_size(fired, 0);
        uint64_t before = sim->rules_fired;
        g_autoptr(GPtrArray) owners = active_owners(sim);
        visit_rules(sim, owners, fire_on_state, fired);
        if (sim->rules_fired == before)
            return;
    }
    report_loop(sim, fired);
}
