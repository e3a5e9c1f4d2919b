/* Files, decoded once. An entry is read again only when its file's stamp has changed or it is
 * marked as saved; failures are cached like successes. Each load of a level is a "round", and
 * entries that the last round did not ask for can be dropped. A file that is saved with the same
 * content is not decoded again. It is not thread-safe. */
#pragma once

#include "asset/font.h"
#include "asset/kept.h"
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

    /* Unless NULL, tries to bring the value of a large file up to date faster than `decode` would.
     * It leaves the value as it was if it returns false. */
    bool (*update)(void *value, GBytes *before, GBytes *after);
} AssetKind;

/* One request for a file or a listing. It is valid while each round repeats it. */
typedef struct {
    struct AssetEntry *entry;
    uint64_t version;
    bool has_failed, is_charged;
} AssetUse;

/* Called before each path is read, even a missing one, so that a watcher misses no save. */
typedef void (*AssetObserver)(void *context, const char *path);

/* Called after a file is read. Returns whether a save may have overlapped the read. */
typedef bool (*AssetRaceTest)(void *context, const char *path);

AssetCache *asset_cache_create(ReadMode mode);
void asset_cache_free(AssetCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssetCache, asset_cache_free)

/* Makes it keep more from one round to the next, for a level that will be loaded again. */
void asset_cache_expect_reloads(AssetCache *cache);
bool asset_cache_expects_reloads(const AssetCache *cache);

/* Makes it keep only what levels share, such as their tilesets, from one round to the next. */
void asset_cache_expect_more_levels(AssetCache *cache);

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

/* The same for a use that will not walk the value, so that its elements are not charged. */
void *asset_cache_peek(AssetCache *cache, const AssetKind *kind, const char *path, uint32_t variant,
                       GError **error);

Image *asset_cache_image(AssetCache *cache, const char *path, ImageOptions options, GError **error);
Font *asset_cache_font(AssetCache *cache, const char *path, GError **error);
Sound *asset_cache_sound(AssetCache *cache, const char *path, GError **error);

/* The sorted names that match a pattern whose last part is like "*.tmx". They are NULL-ended, and
 * borrowed until the next round. */
const char *const *asset_cache_list(AssetCache *cache, const char *pattern);

/* What this round has taken so far. Past a limit, the cache refuses every file of that sort. */
LoadBudget *asset_cache_budget(AssetCache *cache);

/* The part of that which the cache itself has charged. */
LoadBudget asset_cache_taken_by_files(const AssetCache *cache);

/* Appends an AssetUse to `uses` for each request from now on, unless it is NULL. Returns the array
 * that it replaces. */
GArray *asset_cache_trace(AssetCache *cache, GArray *uses);

/* Together, these repeat a request. The second does not fail past a limit. */
bool asset_cache_is_unchanged(AssetCache *cache, const AssetUse *use);
void asset_cache_charge_again(AssetCache *cache, const AssetUse *use);

/* Things made from its files. They go when the round ends or, if the cache expects reloads or more
 * levels, with the unused files, unless the last round has made them or found them current. */
KeptTable *asset_cache_kept(AssetCache *cache);

/* How many files it holds, or knows to be missing. */
size_t asset_cache_count(const AssetCache *cache);

void asset_cache_begin_round(AssetCache *cache);
uint64_t asset_cache_round(const AssetCache *cache);
void asset_cache_drop_unused(AssetCache *cache);

/* The same, but only once the cache has grown by its share of what a batch with that many caches
 * may keep. In a batch, a level may lack a tileset that the one after it needs again. */
void asset_cache_trim(AssetCache *cache, int cache_count);

/* Stamps are too coarse to tell two quick saves apart, so a watcher reports them. It takes
 * effect in the next round. */
void asset_cache_mark_saved(AssetCache *cache, const char *path);

/* A checksum of all that this round has read, in order. */
uint64_t asset_cache_round_hash(const AssetCache *cache);

/* Whether the cache has been asked for this file, under any name. */
bool asset_cache_knows(const AssetCache *cache, const char *path);
