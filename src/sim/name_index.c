#include "sim/name_index.h"

typedef struct {
    Name name;
    GPtrArray *nodes;
    bool has_changed;
} Namesakes;

struct NameIndex {
    GHashTable *by_name;
    GPtrArray *changed; /* of Namesakes */
};

static void namesakes_free(void *data)
{
    g_ptr_array_unref(((Namesakes *)data)->nodes);
    g_free(data);
}

NameIndex *name_index_create(void)
{
    NameIndex index = {g_hash_table_new_full(NULL, NULL, NULL, namesakes_free), g_ptr_array_new()};
    return g_memdup2(&index, sizeof index);
}

void name_index_free(NameIndex *index)
{
    g_hash_table_unref(index->by_name);
    g_ptr_array_unref(index->changed);
    g_free(index);
}

void name_index_clear(NameIndex *index)
{
    g_hash_table_remove_all(index->by_name);
    g_ptr_array_set_size(index->changed, 0);
}

const GPtrArray *name_index_find(const NameIndex *index, Name name)
{
    const Namesakes *namesakes = g_hash_table_lookup(index->by_name, name);
    return namesakes && namesakes->nodes->len > 0 ? namesakes->nodes : NULL;
}

static void note_change(NameIndex *index, Namesakes *namesakes)
{
    if (!namesakes->has_changed)
        g_ptr_array_add(index->changed, namesakes);
    namesakes->has_changed = true;
}

void name_index_add(NameIndex *index, Name name, Node *node)
{
    Namesakes *namesakes = g_hash_table_lookup(index->by_name, name);
    if (!namesakes) {
        namesakes = g_memdup2(&(Namesakes){name, g_ptr_array_sized_new(1)}, sizeof *namesakes);
        g_hash_table_insert(index->by_name, (void *)name, namesakes);
    }
    GPtrArray *nodes = namesakes->nodes;
    if (nodes->len == 0 || nodes->pdata[nodes->len - 1] != node)
        g_ptr_array_add(nodes, node);
    note_change(index, namesakes);
}

void name_index_forget(NameIndex *index, Name name)
{
    Namesakes *namesakes = g_hash_table_lookup(index->by_name, name);
    if (!namesakes)
        return;
    g_ptr_array_set_size(namesakes->nodes, 0);
    note_change(index, namesakes);
}

void name_index_note_loss(NameIndex *index, Name name)
{
    Namesakes *namesakes = g_hash_table_lookup(index->by_name, name);
    if (namesakes)
        note_change(index, namesakes);
}

void name_index_drop_lost(NameIndex *index)
{
    for (guint i = 0; i < index->changed->len; i++) {
        const Namesakes *namesakes = index->changed->pdata[i];
        GPtrArray *nodes = namesakes->nodes;
        int kept = 0;
        for (guint each = 0; each < nodes->len; each++) {
            Node *node = nodes->pdata[each];
            if (!node->state.is_removed && node_answers_to(node, namesakes->name))
                nodes->pdata[kept++] = node;
        }
        g_ptr_array_set_size(nodes, kept);
    }
}

static int compare_slots(const void *first, const void *second)
{
    const Node *a = *(const Node *const *)first;
    const Node *b = *(const Node *const *)second;
    return (a->state.slot > b->state.slot) - (a->state.slot < b->state.slot);
}

/* A node that was given a name which it already had is listed twice until now. */
static void sort_without_repeats(GPtrArray *nodes)
{
    guint in_order = 1;
    while (in_order < nodes->len &&
           compare_slots(&nodes->pdata[in_order - 1], &nodes->pdata[in_order]) < 0)
        in_order++;
    if (in_order >= nodes->len)
        return;
    g_ptr_array_sort(nodes, compare_slots);
    int kept = 1;
    for (guint i = 1; i < nodes->len; i++)
        if (nodes->pdata[i] != nodes->pdata[kept - 1])
            nodes->pdata[kept++] = nodes->pdata[i];
    g_ptr_array_set_size(nodes, kept);
}

void name_index_sort(NameIndex *index)
{
    for (guint i = 0; i < index->changed->len; i++) {
        Namesakes *namesakes = index->changed->pdata[i];
        namesakes->has_changed = false;
        sort_without_repeats(namesakes->nodes);
        if (namesakes->nodes->len == 0)
            g_hash_table_remove(index->by_name, namesakes->name);
    }
    g_ptr_array_set_size(index->changed, 0);
}
