/* No command writes over a level, or over a file that a level reads. */
#pragma once

#include "load/load.h"

/* Fails if `path` looks like any level, or if the cache has been asked for it. */
bool may_overwrite(const char *path, const AssetCache *assets, GError **error);

/* The same for a batch of levels too large for one cache: add each file that was read. */
typedef GHashTable Guard; /* a set of files, each as its device and inode */

Guard *guard_create(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, g_hash_table_unref)

void guard_add(Guard *guard, const char *path_read);
bool guard_allows(const Guard *guard, const char *path, GError **error);
