#include "reach/touch_rules.h"

#include "sim/evaluate.h"

bool node_blocks(const Node *node, const Node *hero)
{
    const Behaviour *block = node_find_behaviour(hero, BEHAVIOUR_BLOCK);
    return block && node_collides_as(node, block->names);
}

/* NULL if the <go> only starts this level again, as after a fall into a pit. */
static const char *destination_of(const Context *context, const Action *go)
{
    const Scene *scene = context->sim->scene;
    const Formula *const formulas[] = {go->leave.scene, go->leave.level, go->leave.map};
    const char *const present[] = {NULL, scene->map_level, scene->map_name};
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        const char *text = evaluate_text(context, formulas[i]);
        if (text && *text && g_strcmp0(text, present[i]) != 0)
            return g_intern_string(text);
    }
    return NULL;
}

static bool removes(const Context *context, const Action *action, const Node *node)
{
    g_autoptr(GPtrArray) removed = world_select(context, action->nodes);
    return removed->len == 1 && removed->pdata[0] == node;
}

static void add_thing(const Context *context, const Rule *rule, Node *thing, GArray *found)
{
    Touchable touchable = {thing};
    bool is_pickup = false;
    for (guint i = 0; i < rule->actions->len; i++) {
        const Action *action = rule_action(rule, i);
        if (action->kind == ACTION_GO && !touchable.leads_to)
            touchable.leads_to = destination_of(context, action);
        is_pickup |= action->kind == ACTION_REMOVE && removes(context, action, thing);
    }
    is_pickup &= !node_blocks(thing, thing == context->self ? context->other : context->self);
    bool moves = false;
    for (size_t i = 0; i < node_behaviour_count(thing); i++)
        moves |= node_behaviour(thing, i)->kind < BEHAVIOUR_TWEEN;
    bool is_listed = false;
    for (guint i = 0; i < found->len; i++)
        is_listed |= g_array_index(found, Touchable, i).node == thing;
    if ((touchable.leads_to || is_pickup) && !moves && !is_listed)
        g_array_append_val(found, touchable);
}

/* The hero may be on either side of the touch. */
static void add_things_of_rule(Context context, const Rule *rule, Node *hero, GArray *found)
{
    const GPtrArray *all = context.sim->nodes;
    g_autoptr(GPtrArray) subjects = world_select(&context, rule->subjects);
    for (guint i = 0; i < subjects->len; i++) {
        context.self = subjects->pdata[i];
        context.other = hero;
        if (context.self != hero && node_collides_as(hero, rule->with))
            add_thing(&context, rule, context.self, found);
        for (guint j = 0; context.self == hero && j < all->len; j++) {
            context.other = all->pdata[j];
            if (node_collides_as(context.other, rule->with))
                add_thing(&context, rule, context.other, found);
        }
    }
}

GArray *touch_rules_list(Sim *sim, Node *hero)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Touchable));
    for (guint i = 0; i < sim->rule_owners->len; i++) {
        Node *owner = sim->rule_owners->pdata[i];
        for (size_t j = 0; j < node_rule_count(owner); j++)
            if (node_rule(owner, j)->trigger == TRIGGER_TOUCH)
                add_things_of_rule(context_of(sim, owner), node_rule(owner, j), hero, found);
    }
    return found;
}
