#include "sim/exits.h"

#include "sim/doors.h"
#include "sim/tick_budget.h"
#include "sim/touches.h"

/* What the rules of one contact would do. */
typedef struct {
    bool must_leave, may_leave;
    bool removes_thing;
    bool sets_exit_variable;
} Effects;

static void add_variables_in(const Formula *formula, GHashTable *names)
{
    if (!formula)
        return;
    if (formula->kind == FORMULA_VARIABLE || formula->kind == FORMULA_MEMBER)
        g_hash_table_add(names, (void *)formula->name);
    for (int i = 0; i < MOST_OPERANDS; i++)
        add_variables_in(formula->operands[i], names);
    for (const TextPiece *piece = formula->pieces; piece && piece->value; piece++)
        add_variables_in(piece->value, names);
}

/* A door may only set a variable, and leave the <go> to a rule that fires by itself, as after a
 * fade. This adds the variables that decide whether such a rule leaves, and for which map. */
static void add_exit_variables(Node *node, void *names)
{
    for (size_t i = 0; i < node_rule_count(node); i++) {
        const Rule *rule = node_rule(node, i);
        bool fires_by_itself = rule->value != NULL;
        for (guint index = 0; fires_by_itself && index < rule->actions->len; index++) {
            const Action *action = rule_action(rule, index);
            if (action->kind != ACTION_GO && action->kind != ACTION_RESTART)
                continue;
            const Formula *read[] = {rule->value,         rule->condition,   action->condition,
                                     action->leave.scene, action->leave.map, action->leave.level};
            for (size_t each = 0; each < G_N_ELEMENTS(read); each++)
                add_variables_in(read[each], names);
        }
    }
}

static bool sets_any(const Action *action, GHashTable *variables)
{
    for (guint i = 0; action->kind == ACTION_SET && i < action->assignments->len; i++)
        if (g_hash_table_contains(variables,
                                  g_array_index(action->assignments, Assignment, i).target->name))
            return true;
    return false;
}

static bool acts_on(const Context *context, const Action *action, const Node *node)
{
    g_autoptr(GPtrArray) nodes = world_select(context, action->nodes);
    return g_ptr_array_find(nodes, node, NULL);
}

static bool moves_away(const Context *context, const Action *action, const Node *hero)
{
    if (action->kind != ACTION_PLACE)
        return action->kind == ACTION_GO || action->kind == ACTION_RESTART;
    const Placement *to = &action->placement;
    return (to->at || to->named_at || to->within || to->x || to->y) &&
           acts_on(context, action, hero);
}

/* NULL for a tile or an edge. */
static const Node *thing_touched(const Touch *touch, const Node *hero)
{
    return touch->context.self == hero ? touch->context.other : touch->context.self;
}

static void add_effects(const Touch *touch, const Node *hero, GHashTable *exit_variables,
                        Effects *effects)
{
    const Context *context = &touch->context;
    const Rule *rule = node_rule(context->owner, touch->rule);
    guint blocks_end = 0; /* the actions before this index are inside a <do> */
    for (guint i = 0; i < rule->actions->len && tick_budget_spend(context->sim, 1 + i); i++) {
        const Action *action = rule_action(rule, i);
        if (action->kind == ACTION_DO || action->kind == ACTION_ELSE)
            blocks_end = MAX(blocks_end, i + 1 + action->block_length);
        /* In a <do each>, `other` is not the thing that was touched, so nothing can be ruled out.
         */
        if (!rule_loop_round(rule, i) && !action_may_run(context, rule, i))
            continue;
        bool leaves = moves_away(context, action, hero);
        effects->may_leave |= leaves;
        effects->sets_exit_variable |= sets_any(action, exit_variables);
        if (action->condition || i < blocks_end)
            continue;
        effects->must_leave |= leaves;
        effects->removes_thing |= action->kind == ACTION_REMOVE && !rule->sides &&
                                  acts_on(context, action, thing_touched(touch, hero));
    }
}

/* A thing that is picked up is no exit, even if taking the last one ends the level. */
static bool is_exit(Effects effects, bool is_anchor)
{
    if (effects.removes_thing)
        return effects.must_leave;
    return effects.may_leave || effects.sets_exit_variable || is_anchor;
}

static bool share_contact(const Touch *a, const Touch *b)
{
    return a->contact.first == b->contact.first && a->contact.second == b->contact.second;
}

void exits_assume_touched(Sim *sim, const Node *hero, const Node *anchor)
{
    g_autoptr(GHashTable) exit_variables = g_hash_table_new(NULL, NULL);
    node_visit(sim->scene->root, add_exit_variables, exit_variables);
    g_autoptr(GArray) touches = touches_of_node(sim, hero);
    Effects effects = {0};
    for (guint i = 0; i < touches->len; i++) {
        const Touch *touch = &g_array_index(touches, Touch, i);
        add_effects(touch, hero, exit_variables, &effects);
        if (i + 1 < touches->len && share_contact(touch, touch + 1))
            continue;
        if (is_exit(effects, anchor && thing_touched(touch, hero) == anchor))
            touches_assume_contact(sim, touch->contact);
        effects = (Effects){0};
    }
}
