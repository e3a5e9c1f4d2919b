#include "asset/kept.h"

#include <stdint.h>

typedef struct {
    void *thing;
    GDestroyNotify release;
    uint64_t round; /* the last that used it */
} Kept;

struct KeptTable {
    GHashTable *by_key;
    uint64_t round;
};

static void kept_free(void *data)
{
    Kept *kept = data;
    kept->release(kept->thing);
    g_free(kept);
}

KeptTable *kept_table_create(void)
{
    KeptTable table = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, kept_free)};
    return g_memdup2(&table, sizeof table);
}

void kept_table_free(KeptTable *table)
{
    g_hash_table_unref(table->by_key);
    g_free(table);
}

void kept_table_add(KeptTable *table, const char *key, void *thing, GDestroyNotify release)
{
    g_hash_table_insert(table->by_key, g_strdup(key),
                        g_memdup2(&(Kept){thing, release, table->round}, sizeof(Kept)));
}

void *kept_table_find(KeptTable *table, const char *key, FreshnessTest is_current, void *context)
{
    Kept *kept = g_hash_table_lookup(table->by_key, key);
    if (!kept || !is_current(context, kept->thing))
        return NULL;
    kept->round = table->round;
    return kept->thing;
}

void kept_table_clear(KeptTable *table)
{
    g_hash_table_remove_all(table->by_key);
}

void kept_table_begin_round(KeptTable *table)
{
    table->round++;
}

static gboolean is_unused(G_GNUC_UNUSED void *key, void *kept, void *table)
{
    return ((Kept *)kept)->round != ((KeptTable *)table)->round;
}

void kept_table_drop_unused(KeptTable *table)
{
    g_hash_table_foreach_remove(table->by_key, is_unused, table);
}
