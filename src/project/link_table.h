/* The links of many levels, and whether each leads to a level and to a place in it. */
#pragma once

#include "project/survey.h"

typedef struct LinkTable LinkTable;

/* It borrows the surveys, and the cache for its root. */
LinkTable *link_table_create(Surveys *surveys, const AssetCache *assets);
void link_table_free(LinkTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LinkTable, link_table_free)

/* Notes the places in a bare level, so that it need not be read again. Any thread may call it. */
void link_table_note(LinkTable *table, const Scene *scene);

/* As level_key, but it asks the file system about each path only once. Any thread may call it. */
char *link_table_key(LinkTable *table, const char *path, const char *level);

/* Why the link is broken, or NULL if it is not. The caller frees it. */
char *link_table_explain(LinkTable *table, const Link *link);

/* Adds a fault for each broken link in a GArray. */
void link_table_check(LinkTable *table, const GArray *links, Faults *faults);
