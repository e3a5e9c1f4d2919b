#include "player/merge.h"

#include <string.h>

static unsigned count_another(GHashTable *counts, const void *key)
{
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, (void *)key, GUINT_TO_POINTER(count));
    return count;
}

static void index_children(const Node *parent, const char *parent_name, GHashTable *id_counts,
                           GHashTable *index)
{
    unsigned kind_counts[NODE_KIND_COUNT] = {0};
    for (size_t i = 0; i < node_child_count(parent); i++) {
        Node *node = node_child(parent, i);
        char *name =
            node->id
                ? g_strdup_printf("%s#%u", node->id, count_another(id_counts, node->id))
                : g_strdup_printf("%s/%u.%u", parent_name, node->kind, kind_counts[node->kind]++);
        g_hash_table_insert(index, name, node);
        index_children(node, name, id_counts, index);
    }
}

/* Every node, by a name that stands for its identity. */
static GHashTable *index_nodes(const Scene *scene)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) id_counts = g_hash_table_new(g_str_hash, g_str_equal);
    index_children(scene->root, "", id_counts, index);
    return index;
}

static void merge_node(void *name, void *data, void *played_nodes)
{
    Node *fresh = data;
    const Node *played = g_hash_table_lookup(played_nodes, name);
    for (const Field *field = FIELDS; played && field->name; field++)
        if (memcmp(field_of(&played->written, field), field_of(&fresh->written, field),
                   field->size) == 0)
            memcpy(field_in(&fresh->now, field), field_of(&played->now, field), field->size);
}

void merge_play(Scene *fresh, const Scene *played)
{
    g_autoptr(GHashTable) fresh_nodes = index_nodes(fresh);
    g_autoptr(GHashTable) played_nodes = index_nodes(played);
    g_hash_table_foreach(fresh_nodes, merge_node, played_nodes);
    fresh->age = played->age;
}
