#include "reach/facts.h"

#include "reach/touch_rules.h"

enum { MOST_VALUES = 3 };

typedef struct {
    uint64_t variable;
    int count;
    uint64_t values[MOST_VALUES];
} KnownValues;

struct Facts {
    GHashTable *by_variable;
    GArray *list;
};

Facts *facts_create(void)
{
    return g_memdup2(&(Facts){g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
                              g_array_new(FALSE, FALSE, sizeof(uint64_t))},
                     sizeof(Facts));
}

void facts_free(Facts *facts)
{
    g_hash_table_unref(facts->by_variable);
    g_array_unref(facts->list);
    g_free(facts);
}

static void add_value(Facts *facts, uint64_t variable, uint64_t value)
{
    KnownValues *known = g_hash_table_lookup(facts->by_variable, &variable);
    if (!known) {
        known = g_memdup2(&(KnownValues){variable}, sizeof *known);
        g_hash_table_insert(facts->by_variable, &known->variable, known);
    }
    int index = 0;
    while (index < known->count && known->values[index] != value)
        index++;
    if (index == MOST_VALUES)
        return;
    known->values[index] = value;
    known->count = MAX(known->count, index + 1);
    g_array_append_vals(facts->list, (uint64_t[]){hash_pair(variable, value)}, 1);
}

static void add_variables(Facts *facts, const Node *node)
{
    for (size_t i = 0; i < node_variable_count(node); i++) {
        const Variable *variable = node_variable(node, i);
        const Variable *written = node_find_variable(node->state.origin, variable->name);
        Value value = variable->value;
        if (!written || !values_are_identical(written->value, value))
            add_value(facts, hash_pair(g_str_hash(node->identity), g_str_hash(variable->name)),
                      value.text ? g_str_hash(value.text) : (uint64_t)(int64_t)value.number);
    }
}

const GArray *facts_list(Facts *facts, const Sim *sim, const Node *hero)
{
    g_array_set_size(facts->list, 0);
    uint64_t walls = 0;
    for (guint i = 0; i < sim->nodes->len; i++) {
        const Node *node = sim->nodes->pdata[i];
        add_variables(facts, node);
        walls += !node->state.is_removed && node_blocks(node, hero);
    }
    if (walls > 0)
        g_array_append_val(facts->list, walls);
    return facts->list;
}
