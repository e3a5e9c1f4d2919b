/* Finds what a place in a file lies within. A node knows only where it starts, so this parses the
 * file again, once for all the places that are asked about. */
#pragma once

#include "base/fault.h"

typedef GHashTable Sources; /* from a file's interned path to its Document, or to NULL */

Sources *sources_create(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, g_hash_table_unref)

/* Of the elements around `place` whose own places are keys of `by_place`, takes the innermost and
 * returns its value. NULL if there is none. */
void *sources_find_around(Sources *sources, Place place, GHashTable *by_place);
