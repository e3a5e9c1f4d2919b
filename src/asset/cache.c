#include "asset/cache.h"

#include <string.h>

#include "asset/cache_entry.h"
#include "base/checksum.h"

struct AssetCache {
    GHashTable *entries;
    EntryReader reader;
    KeptTable *kept;
    GHashTable *saved; /* the paths marked since the last round began */
    GArray *uses;
    uint64_t round, round_hash;
    AssetObserver observer;
};

static guint entry_hash(const void *key)
{
    return g_str_hash(((const Entry *)key)->path);
}

static gboolean entry_equal(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    return a->kind == b->kind && a->variant == b->variant && strcmp(a->path, b->path) == 0;
}

AssetCache *asset_cache_create(ReadMode mode)
{
    AssetCache *cache = g_new0(AssetCache, 1);
    cache->entries = g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
    cache->kept = kept_table_create();
    cache->saved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cache->reader.mode = mode;
    cache->round = 1;
    return cache;
}

void asset_cache_free(AssetCache *cache)
{
    kept_table_free(cache->kept);
    g_hash_table_unref(cache->saved);
    g_hash_table_unref(cache->entries);
    g_free(cache->reader.replaced);
    g_free(cache->reader.replacement);
    g_free(cache);
}

void asset_cache_expect_reloads(AssetCache *cache)
{
    cache->reader.expects_reloads = true;
}

void asset_cache_expect_more_levels(AssetCache *cache)
{
    cache->reader.expects_more_levels = true;
}

bool asset_cache_expects_reloads(const AssetCache *cache)
{
    return cache->reader.expects_reloads;
}

void asset_cache_observe(AssetCache *cache, AssetObserver observer, void *context)
{
    cache->observer = observer;
    cache->reader.observer_context = context;
}

void asset_cache_test_races(AssetCache *cache, AssetRaceTest has_raced)
{
    cache->reader.has_raced = has_raced;
}

void asset_cache_share_images(AssetCache *cache, SharedImages *shared)
{
    cache->reader.shared_images = shared;
}

void asset_cache_confine(AssetCache *cache, Root root)
{
    if (root.folder !=
        cache->reader.root.folder) { /* the entries were checked against the old root */
        kept_table_clear(cache->kept);
        g_hash_table_remove_all(cache->entries);
    }
    cache->reader.root = root;
}

void asset_cache_substitute(AssetCache *cache, const char *path, const char *copy)
{
    g_free(cache->reader.replaced);
    g_free(cache->reader.replacement);
    cache->reader.replaced = g_strdup(path);
    cache->reader.replacement = g_strdup(copy);
}

GPtrArray *asset_caches_create(int count, SharedImages *shared, Root root)
{
    GPtrArray *caches = g_ptr_array_new_with_free_func((GDestroyNotify)asset_cache_free);
    for (int i = 0; i < count; i++) {
        AssetCache *cache = asset_cache_create(READ_AS_IS);
        asset_cache_share_images(cache, shared);
        asset_cache_confine(cache, root);
        g_ptr_array_add(caches, cache);
    }
    return caches;
}

Root asset_cache_root(const AssetCache *cache)
{
    return cache->reader.root;
}

bool asset_cache_allows(const AssetCache *cache, const char *path)
{
    return entry_reader_allows(&cache->reader, path, NULL);
}

/* Brings the entry up to date, once in a round. */
static void visit(AssetCache *cache, Entry *entry)
{
    if (entry->round == cache->round)
        return;
    entry->round = cache->round;
    if (cache->observer)
        cache->observer(cache->reader.observer_context, entry->path);
    entry_refresh(&cache->reader, entry);
    /* Listings and missing files do not count: they vary with where the level lies. */
    if (entry->hash && entry->kind != &LISTING_KIND)
        cache->round_hash = checksum_crc64(cache->round_hash, &entry->hash, sizeof entry->hash);
}

/* Charges one use of a parsed file. On the first use, entry_refresh has already counted its bytes.
 */
static bool charge_elements(AssetCache *cache, Entry *entry, GError **error)
{
    if (!entry->value || !entry->kind->count_elements)
        return true;
    int64_t least = (int64_t)entry->kind->count_elements(entry->value) * LOAD_BUDGET_ELEMENT_BYTES;
    int64_t bytes =
        MAX(entry->bytes, least) - (entry->charged_round == cache->round ? 0 : entry->bytes);
    entry->charged_round = cache->round;
    cache->reader.taken_by_files.bytes += bytes;
    return load_budget_take_bytes(&cache->reader.budget, bytes, error);
}

static void *request(AssetCache *cache, Entry wanted, bool is_charged, GError **error)
{
    Entry *entry = g_hash_table_lookup(cache->entries, &wanted);
    if (!entry) {
        wanted.path = g_strdup(wanted.path);
        wanted.is_stale = true;
        entry = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(cache->entries, entry);
    }
    visit(cache, entry);
    AssetUse use = {entry, entry->hash, entry->error != NULL, is_charged};
    if (cache->uses)
        g_array_append_val(cache->uses, use);
    if (is_charged && !charge_elements(cache, entry, error))
        return NULL;
    if (entry->error)
        g_propagate_error(error, g_error_copy(entry->error));
    return entry->value;
}

void *asset_cache_get(AssetCache *cache, const AssetKind *kind, const char *path, uint32_t variant,
                      GError **error)
{
    return request(cache, (Entry){kind, variant, (char *)path}, true, error);
}

void *asset_cache_peek(AssetCache *cache, const AssetKind *kind, const char *path, uint32_t variant,
                       GError **error)
{
    return request(cache, (Entry){kind, variant, (char *)path}, false, error);
}

GArray *asset_cache_trace(AssetCache *cache, GArray *uses)
{
    GArray *before = cache->uses;
    cache->uses = uses;
    return before;
}

bool asset_cache_is_unchanged(AssetCache *cache, const AssetUse *use)
{
    g_assert(!use->has_failed);
    visit(cache, use->entry);
    return !use->entry->error && use->entry->hash == use->version;
}

void asset_cache_charge_again(AssetCache *cache, const AssetUse *use)
{
    g_assert(use->entry->round == cache->round);
    if (use->is_charged)
        charge_elements(cache, use->entry, NULL);
}

KeptTable *asset_cache_kept(AssetCache *cache)
{
    return cache->kept;
}

Image *asset_cache_image(AssetCache *cache, const char *path, ImageOptions options, GError **error)
{
    return asset_cache_get(cache, &IMAGE_KIND, path, image_options_pack(options), error);
}

static void *decode_font(GBytes *content, G_GNUC_UNUSED const char *path,
                         G_GNUC_UNUSED uint32_t variant, GError **error)
{
    return font_decode(content, error);
}

Font *asset_cache_font(AssetCache *cache, const char *path, GError **error)
{
    static const AssetKind kind = {decode_font, (GDestroyNotify)font_unref};
    return asset_cache_get(cache, &kind, path, 0, error);
}

static void *decode_sound(GBytes *content, const char *path, G_GNUC_UNUSED uint32_t variant,
                          GError **error)
{
    return sound_decode(content, path, error);
}

Sound *asset_cache_sound(AssetCache *cache, const char *path, GError **error)
{
    static const AssetKind kind = {decode_sound, (GDestroyNotify)sound_unref};
    return asset_cache_get(cache, &kind, path, 0, error);
}

const char *const *asset_cache_list(AssetCache *cache, const char *pattern)
{
    g_assert(strchr(pattern, '*'));
    return asset_cache_get(cache, &LISTING_KIND, pattern, 0, NULL);
}

LoadBudget *asset_cache_budget(AssetCache *cache)
{
    return &cache->reader.budget;
}

size_t asset_cache_count(const AssetCache *cache)
{
    return g_hash_table_size(cache->entries);
}

LoadBudget asset_cache_taken_by_files(const AssetCache *cache)
{
    return cache->reader.taken_by_files;
}

static void mark_if_saved(void *data, G_GNUC_UNUSED void *same, void *saved)
{
    Entry *entry = data;
    entry->is_stale |= g_hash_table_contains(saved, entry->path);
}

void asset_cache_begin_round(AssetCache *cache)
{
    if (g_hash_table_size(cache->saved) > 0)
        g_hash_table_foreach(cache->entries, mark_if_saved, cache->saved);
    g_hash_table_remove_all(cache->saved);
    if (!cache->reader.expects_reloads && !cache->reader.expects_more_levels)
        kept_table_clear(cache->kept);
    cache->reader.budget = cache->reader.taken_by_files = (LoadBudget){0};
    kept_table_begin_round(cache->kept);
    cache->round++;
    cache->round_hash = 0;
}

uint64_t asset_cache_round(const AssetCache *cache)
{
    return cache->round;
}

static gboolean drop_if_unused(void *entry, G_GNUC_UNUSED void *same, void *cache)
{
    entry_drop_spare(entry);
    return ((Entry *)entry)->round != ((AssetCache *)cache)->round;
}

void asset_cache_drop_unused(AssetCache *cache)
{
    kept_table_drop_unused(cache->kept);
    g_hash_table_foreach_remove(cache->entries, drop_if_unused, cache);
    cache->reader.memory_added = 0;
}

void asset_cache_trim(AssetCache *cache, int cache_count)
{
    enum { KEPT_BYTES = 64 << 20 };
    if (cache->reader.memory_added > KEPT_BYTES / cache_count)
        asset_cache_drop_unused(cache);
}

void asset_cache_mark_saved(AssetCache *cache, const char *path)
{
    g_hash_table_add(cache->saved, g_strdup(path));
}

uint64_t asset_cache_round_hash(const AssetCache *cache)
{
    return cache->round_hash;
}

static gboolean is_same_file(void *entry, G_GNUC_UNUSED void *same, void *path)
{
    return file_is_same(((Entry *)entry)->path, path);
}

bool asset_cache_knows(const AssetCache *cache, const char *path)
{
    return g_hash_table_find(cache->entries, is_same_file, (void *)path) != NULL;
}
