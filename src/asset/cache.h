/* Files, decoded once. An entry is read again only when its file's stamp has changed or it is
 * marked as saved; failures are cached like successes. Each load of a level is a "round", and
 * entries that the last round did not ask for can be dropped. It is not thread-safe. */
#pragma once

#include "asset/font.h"
#include "asset/load_budget.h"
#include "asset/shared_images.h"
#include "asset/sound.h"
#include "base/file.h"
#include "base/root.h"

typedef struct AssetCache AssetCache;

/* One way to decode a file. `variant` tells apart decodings of the same file. */
typedef struct {
    void *(*decode)(GBytes *content, const char *path, uint32_t variant, GError **error);
    GDestroyNotify release;

    /* NULL unless each use walks the whole value again, and so counts towards the budget. */
    size_t (*count_elements)(const void *value);
} AssetKind;

/* Called before each path is read, even a missing one, so that a watcher misses no save. */
typedef void (*AssetObserver)(void *context, const char *path);

/* Called after a file is read. Returns whether a save may have overlapped the read. */
typedef bool (*AssetRaceTest)(void *context, const char *path);

AssetCache *asset_cache_create(ReadMode mode);
void asset_cache_free(AssetCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssetCache, asset_cache_free)

void asset_cache_observe(AssetCache *cache, AssetObserver observer, void *context);

/* `has_raced` gets the observer's context. When it returns true, the read fails with ERROR_BUSY. */
void asset_cache_test_races(AssetCache *cache, AssetRaceTest has_raced);
void asset_cache_share_images(AssetCache *cache, SharedImages *shared);

/* A new GPtrArray that owns a cache for each of that many threads. */
GPtrArray *asset_caches_create(int count, SharedImages *shared, Root root);

/* Refuses every file outside the root, through whatever links. Call it between rounds. */
void asset_cache_confine(AssetCache *cache, Root root);
Root asset_cache_root(const AssetCache *cache);
bool asset_cache_allows(const AssetCache *cache, const char *path);

/* From now on, reading `path` gives the content of `copy`, which may lie outside the root. */
void asset_cache_substitute(AssetCache *cache, const char *path, const char *copy);

/* The result is borrowed until the next round. An error gives the cause but not the file name. */
void *asset_cache_get(AssetCache *cache, const AssetKind *kind, const char *path, uint32_t variant,
                      GError **error);
Image *asset_cache_image(AssetCache *cache, const char *path, ImageOptions options, GError **error);
Font *asset_cache_font(AssetCache *cache, const char *path, GError **error);
Sound *asset_cache_sound(AssetCache *cache, const char *path, GError **error);

/* The sorted names that match a pattern whose last part is like "*.tmx". They are NULL-ended, and
 * borrowed until the next round. */
const char *const *asset_cache_list(AssetCache *cache, const char *pattern);

/* What this round has taken so far. Past a limit, the cache refuses every file of that sort. */
LoadBudget *asset_cache_budget(AssetCache *cache);

/* How many files it holds, or knows to be missing. */
size_t asset_cache_count(const AssetCache *cache);

void asset_cache_begin_round(AssetCache *cache);
void asset_cache_drop_unused(AssetCache *cache);

/* Stamps are too coarse to tell two quick saves apart, so a watcher reports them. */
void asset_cache_mark_saved(AssetCache *cache, const char *path);

/* A checksum of all that this round has read, in order. */
uint64_t asset_cache_round_hash(const AssetCache *cache);

/* Whether the cache has been asked for this file, under any name. */
bool asset_cache_knows(const AssetCache *cache, const char *path);
