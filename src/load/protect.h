/* No command writes over a level, or over a file that a level reads. */
#pragma once

#include "asset/cache.h"

/* Fails if `path` looks like any level, or if the cache has been asked for it. */
bool may_overwrite(const char *path, const AssetCache *assets, GError **error);
