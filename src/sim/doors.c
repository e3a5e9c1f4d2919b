#include "sim/doors.h"

#include "sim/evaluate.h"
#include "sim/expansion.h"
#include "sim/tick_budget.h"
#include "sim/travel.h"

enum { STEPS_OF_A_DOOR = 2048 };

/* Whether play cannot change the formula's value. With `trusts_variables`, a node's variable counts
 * as unchanging, since it is most often just a copy of a property. */
static bool is_fixed(const Context *context, const Formula *formula, bool trusts_variables)
{
    if (!formula)
        return true;
    const Node *node =
        formula->node && formula->node != NAME_POINTER ? world_first(context, formula->node) : NULL;
    bool is = true;
    switch (formula->kind) {
    case FORMULA_MEMBER:
        return node && (node_find_variable(node, formula->name)
                            ? trusts_variables && property_find(node->properties, formula->name)
                            : formula->query <= QUERY_CLASS || formula->query == QUERY_NONE);
    case FORMULA_PROPERTY:
    case FORMULA_IS:
        is = node != NULL;
        break;
    case FORMULA_VARIABLE:
    case FORMULA_RANDOM:
    case FORMULA_HELD:
        return false;
    default:
        is = !formula->node;
    }
    for (int i = 0; i < MOST_OPERANDS; i++)
        is = is && is_fixed(context, formula->operands[i], trusts_variables);
    for (const TextPiece *piece = formula->pieces; piece && piece->value; piece++)
        is = is && is_fixed(context, piece->value, trusts_variables);
    return is;
}

/* Whether the condition could have the `wanted` value at some time in play. */
static bool may_be(const Context *context, const Formula *condition, bool wanted)
{
    if (condition && condition->kind == (wanted ? FORMULA_AND : FORMULA_OR))
        return may_be(context, condition->operands[0], wanted) &&
               may_be(context, condition->operands[1], wanted);
    return !is_fixed(context, condition, false) || holds(context, condition) == wanted;
}

bool action_may_run(const Context *context, const Rule *rule, guint index)
{
    const Action *loop = rule_loop_round(rule, index);
    bool may = (loop || may_be(context, rule->condition, true)) &&
               may_be(context, rule_action(rule, index)->condition, true);
    for (guint start = loop ? (guint)(loop - rule_action(rule, 0)) : 0; may && start < index;
         start++) {
        const Action *block = rule_action(rule, start);
        if (block->kind != ACTION_DO)
            continue;
        guint last = start + block->block_length;
        if (index <= last)
            may = may_be(context, block->condition, true);
        else if (block->has_else && !block->nodes &&
                 index <= last + rule_action(rule, last)->block_length)
            may = may_be(context, block->condition, false);
    }
    return may;
}

/* With a * for each value that depends on play, which also sets `*is_guess`. */
static const char *guess_text(const Context *context, const Formula *formula, bool *is_guess)
{
    if (is_fixed(context, formula, true))
        return evaluate_text(context, formula);
    *is_guess = true;
    g_autoptr(GString) text = g_string_new(formula->pieces->words);
    for (const TextPiece *piece = formula->pieces; piece->value; piece++) {
        g_string_append(text, is_fixed(context, piece->value, true)
                                  ? evaluate_text(context, piece->value)
                                  : "*");
        g_string_append(text, piece[1].words);
    }
    return text_keep(context->sim, text_value(text->str)).text;
}

static void add_door(const Context *context, const Rule *rule, guint index, GArray *doors)
{
    if (!tick_budget_spend(context->sim, STEPS_OF_A_DOOR + index) ||
        !action_may_run(context, rule, index))
        return;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    Expansion expansion = {context->sim, rule, parts};
    Action expanded = *rule_action(rule, index);
    Action *go = &expanded;
    go->leave.scene = expand_variables(&expansion, go->leave.scene, index);
    go->leave.map = expand_variables(&expansion, go->leave.map, index);
    go->leave.level = expand_variables(&expansion, go->leave.level, index);
    Door door = {.reads_variable = expansion.has_unknown};
    go->leave.at = expand_variables(&expansion, go->leave.at, index);
    TravelTexts texts = {guess_text(context, go->leave.scene, &door.is_guess)};
    texts.map = guess_text(context, go->leave.map, &door.is_guess);
    texts.level = guess_text(context, go->leave.level, &door.is_guess);
    door.go = go->leave.place;
    door.scene_text = g_intern_string(texts.scene);
    door.map_text = g_intern_string(texts.map);
    door.to = travel_destination(context, go, texts);
    const char *at = !door.is_guess && is_fixed(context, go->leave.at, true)
                         ? evaluate_text(context, go->leave.at)
                         : NULL;
    door.at = at && *at ? g_intern_string(at) : NULL;
    g_array_append_val(doors, door);
}

/* The nodes that could be one side of a rule's touch or click. Without names, only `alone`. */
static GPtrArray *candidates(const Context *context, const Name *names, Node *alone)
{
    GPtrArray *nodes = g_ptr_array_new();
    if (!names || names_contain(names, NAME_SELF))
        g_ptr_array_add(nodes, alone);
    const GPtrArray *all = context->sim->nodes;
    for (guint i = 0; names && i < all->len && tick_budget_spend(context->sim, 1); i++)
        if (node_collides_as(all->pdata[i], names))
            g_ptr_array_add(nodes, all->pdata[i]);
    return nodes;
}

/* Whether none of its texts holds a formula. */
static bool is_plain(const Action *go)
{
    const Formula *const texts[] = {go->leave.scene, go->leave.map, go->leave.level, go->leave.at};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i] && texts[i]->kind != FORMULA_TEXT)
            return false;
    return true;
}

static void add_doors_of(Context context, const Rule *rule, guint index, GArray *doors)
{
    if (is_plain(rule_action(rule, index)) || !context.owner) {
        add_door(&(Context){context.sim}, rule, index, doors);
        return;
    }
    g_autoptr(GPtrArray) selves = candidates(&context, rule->subjects, context.owner);
    const Action *loop = rule_loop_round(rule, index);
    g_autoptr(GPtrArray) others = candidates(&context, loop ? loop->nodes : rule->with, NULL);
    /* The hero may come from another map. */
    if (others->len == 0 && !loop && names_contain(rule->subjects, NAME_SELF))
        g_ptr_array_add(others, NULL);
    if (selves->len == 0)
        g_ptr_array_add(selves, NULL);
    for (guint i = 0; i < selves->len; i++)
        for (guint j = 0; j < others->len && !tick_budget_is_spent(context.sim); j++)
            add_door(&(Context){context.sim, context.owner, selves->pdata[i], others->pdata[j]},
                     rule, index, doors);
}

typedef struct {
    Sim *sim; /* NULL while it only looks for any <go> */
    GArray *doors;
    bool has_any;
} DoorSearch;

static void search_node(Node *node, void *context)
{
    DoorSearch *search = context;
    for (size_t i = 0; i < node_rule_count(node); i++) {
        const Rule *rule = node_rule(node, i);
        for (guint index = 0; index < rule->actions->len; index++) {
            const Action *action = rule_action(rule, index);
            if (action->kind != ACTION_GO)
                continue;
            search->has_any = true;
            /* A template that has no copy yet may be spawned, but has no properties then. */
            if (search->sim && (node->state.origin || is_plain(action)))
                add_doors_of(context_of(search->sim, node->state.origin ? node : NULL), rule, index,
                             search->doors);
        }
    }
}

GArray *doors_list(Scene *scene)
{
    DoorSearch search = {NULL, g_array_new(FALSE, FALSE, sizeof(Door))};
    scene_visit_written(scene, search_node, &search);
    if (!search.has_any)
        return search.doors;
    Controls controls = {0};
    g_autoptr(Sim) sim = search.sim = sim_create_idle(scene, &controls);
    tick_budget_begin(sim);
    node_visit(scene->root, search_node, &search);
    for (guint i = 0; i < scene->templates->len; i++)
        node_visit(scene->templates->pdata[i], search_node, &search);
    tick_budget_end(sim);
    return search.doors;
}
