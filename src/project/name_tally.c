#include "project/name_tally.h"

typedef struct {
    GPtrArray *names;
    GHashTable *counts;
} Counts;

struct NameTally {
    GHashTable *scopes[2]; /* by `is_property`: from a class, or NULL, to its Counts */
};

static void counts_free(void *data)
{
    Counts *counts = data;
    g_ptr_array_unref(counts->names);
    g_hash_table_unref(counts->counts);
    g_free(counts);
}

NameTally *name_tally_create(void)
{
    NameTally *tally = g_new(NameTally, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(tally->scopes); i++)
        tally->scopes[i] = g_hash_table_new_full(NULL, NULL, NULL, counts_free);
    return tally;
}

void name_tally_free(NameTally *tally)
{
    for (size_t i = 0; tally && i < G_N_ELEMENTS(tally->scopes); i++)
        g_hash_table_unref(tally->scopes[i]);
    g_free(tally);
}

static Counts *counts_of(const NameTally *tally, NameScope scope)
{
    return g_hash_table_lookup(tally->scopes[scope.is_property], scope.class_name);
}

void name_tally_add(NameTally *tally, NameScope scope, Name name)
{
    Counts *counts = counts_of(tally, scope);
    if (!counts) {
        counts =
            g_memdup2(&(Counts){g_ptr_array_new(), g_hash_table_new(NULL, NULL)}, sizeof *counts);
        g_hash_table_insert(tally->scopes[scope.is_property], (void *)scope.class_name, counts);
    }
    int before = GPOINTER_TO_INT(g_hash_table_lookup(counts->counts, name));
    if (g_hash_table_insert(counts->counts, (void *)name, GINT_TO_POINTER(before + 1)))
        g_ptr_array_add(counts->names, (void *)name);
}

int name_tally_count(const NameTally *tally, NameScope scope, Name name)
{
    const Counts *counts = counts_of(tally, scope);
    return counts ? GPOINTER_TO_INT(g_hash_table_lookup(counts->counts, name)) : 0;
}

const GPtrArray *name_tally_names(const NameTally *tally, NameScope scope)
{
    const Counts *counts = counts_of(tally, scope);
    return counts ? counts->names : NULL;
}

typedef struct {
    NameTally *tally;
    GHashTable *places; /* that have been counted */
} Counting;

static void count_thing(const Counting *counting, const Place *place, Name class_name,
                        const GArray *properties)
{
    if (class_name && g_hash_table_add(counting->places, (void *)place))
        name_tally_add(counting->tally, (NameScope){false}, class_name);
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        if (!property->is_inherited && g_hash_table_add(counting->places, (void *)&property->place))
            name_tally_add(counting->tally, (NameScope){true, class_name}, property->name);
    }
}

static void count_node(Node *node, void *counting)
{
    count_thing(counting, &node->place, node->class_name, node->properties);
    for (guint i = 0; node->kind == NODE_MAP && i < node->map->tilesets->len; i++) {
        const Tileset *tileset = node->map->tilesets->pdata[i];
        GHashTableIter tiles;
        g_hash_table_iter_init(&tiles, tileset->tiles);
        for (void *found = NULL; g_hash_table_iter_next(&tiles, NULL, &found);) {
            const Tile *tile = found;
            count_thing(counting, &tile->place, tile->class_name, tile->properties);
        }
    }
}

NameTally *name_tally_of_levels(const GPtrArray *scenes)
{
    g_autoptr(GHashTable) places = g_hash_table_new(place_hash, place_equal);
    Counting counting = {name_tally_create(), places};
    for (guint i = 0; i < scenes->len; i++)
        node_visit(((const Scene *)scenes->pdata[i])->level, count_node, &counting);
    return counting.tally;
}
