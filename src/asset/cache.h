/* Files, decoded once. An entry is read again only when its file's stamp has changed or someone
 * says that it was saved; failures are kept like successes. Loads are counted as rounds, so that
 * what the last one did not ask for can be dropped. One thread at a time. */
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

    /* Only for a kind that is gone through anew each time that it is asked for. */
    size_t (*count_elements)(const void *value);
} AssetKind;

/* Told of each path before it is looked at, found or not, so that no save can slip in between. */
typedef void (*AssetObserver)(void *context, const char *path);

/* Asked once a file has been read: whether a save may have been under way meanwhile. */
typedef bool (*AssetRaceTest)(void *context, const char *path);

AssetCache *asset_cache_create(ReadMode mode);
void asset_cache_free(AssetCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssetCache, asset_cache_free)

void asset_cache_observe(AssetCache *cache, AssetObserver observer, void *context);

/* It gets the observer's context. A file that fails it gives ERROR_BUSY. */
void asset_cache_test_races(AssetCache *cache, AssetRaceTest has_raced);
void asset_cache_share_images(AssetCache *cache, SharedImages *shared);

/* Refuses every file outside the root, through whatever links. Call it between rounds. */
void asset_cache_confine(AssetCache *cache, Root root);
bool asset_cache_allows(const AssetCache *cache, const char *path);

/* From now on `path` holds what the file `copy` does, which may lie outside the folder. */
void asset_cache_substitute(AssetCache *cache, const char *path, const char *copy);

/* All lend their result until the next round, or set an error that gives the cause alone. */
void *asset_cache_get(AssetCache *cache, const AssetKind *kind, const char *path, uint32_t variant,
                      GError **error);
Image *asset_cache_image(AssetCache *cache, const char *path, ImageOptions options, GError **error);
Font *asset_cache_font(AssetCache *cache, const char *path, GError **error);
Sound *asset_cache_sound(AssetCache *cache, const char *path, GError **error);

/* The sorted names that match a path whose last part is a star and an extension. They are
 * NULL-ended, and lent in the same way. */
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
