/* Things made from a cache's files, such as a tileset that has been read, by key. The cache owns
 * the table and ends its rounds: see asset_cache_kept. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct KeptTable KeptTable;

KeptTable *kept_table_create(void);
void kept_table_free(KeptTable *table);

/* It takes the thing, in place of any that has that key. */
void kept_table_add(KeptTable *table, const char *key, void *thing, GDestroyNotify release);

/* The thing, if there is one and `is_current` holds for it; or NULL. */
typedef bool (*FreshnessTest)(void *context, void *thing);
void *kept_table_find(KeptTable *table, const char *key, FreshnessTest is_current, void *context);

void kept_table_clear(KeptTable *table);
void kept_table_begin_round(KeptTable *table);

/* Drops what this round has neither added nor found. */
void kept_table_drop_unused(KeptTable *table);
