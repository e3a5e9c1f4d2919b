#include "asset/cache.h"

#include <string.h>

#include "base/checksum.h"
#include "base/error.h"
#include "base/folder.h"
#include "base/path.h"

/* A smaller file is decoded again so quickly that its bytes are not worth keeping. */
enum { SMALLEST_UPDATED = 64 << 10 };

typedef struct AssetEntry {
    const AssetKind *kind;
    uint32_t variant;
    char *path;

    FileStamp stamp;
    bool is_stale;
    uint64_t round, charged_round;
    uint64_t hash; /* of a file's bytes or of a listing's names */
    int64_t bytes, pixels;
    void *value;
    GBytes *content; /* for the kind's `update`, or NULL */
    GError *error;

    /* The last value, while the file cannot be read. Some editors delete a file to save it. */
    void *spare;
    uint64_t spare_hash;
} Entry;

struct AssetCache {
    GHashTable *entries;
    KeptTable *kept;
    GHashTable *saved; /* the paths marked since the last round began */
    GArray *uses;
    ReadMode mode;
    bool expects_reloads, expects_more_levels;
    uint64_t round, round_hash;
    AssetObserver observer;
    AssetRaceTest has_raced;
    void *observer_context;
    SharedImages *shared_images;
    Root root;
    char *replaced, *replacement;
    LoadBudget budget, taken_by_files;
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

static void drop_spare(Entry *entry)
{
    if (entry->spare)
        entry->kind->release(g_steal_pointer(&entry->spare));
}

static void entry_clear(Entry *entry)
{
    drop_spare(entry);
    if (entry->value)
        entry->kind->release(g_steal_pointer(&entry->value));
    g_clear_pointer(&entry->content, g_bytes_unref);
    g_clear_error(&entry->error);
    entry->hash = 0;
    entry->bytes = entry->pixels = 0;
}

static void entry_free(void *data)
{
    Entry *entry = data;
    entry_clear(entry);
    g_free(entry->path);
    g_free(entry);
}

AssetCache *asset_cache_create(ReadMode mode)
{
    AssetCache *cache = g_new0(AssetCache, 1);
    cache->entries = g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
    cache->kept = kept_table_create();
    cache->saved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cache->mode = mode;
    cache->round = 1;
    return cache;
}

void asset_cache_free(AssetCache *cache)
{
    kept_table_free(cache->kept);
    g_hash_table_unref(cache->saved);
    g_hash_table_unref(cache->entries);
    g_free(cache->replaced);
    g_free(cache->replacement);
    g_free(cache);
}

void asset_cache_expect_reloads(AssetCache *cache)
{
    cache->expects_reloads = true;
}

void asset_cache_expect_more_levels(AssetCache *cache)
{
    cache->expects_more_levels = true;
}

bool asset_cache_expects_reloads(const AssetCache *cache)
{
    return cache->expects_reloads;
}

void asset_cache_observe(AssetCache *cache, AssetObserver observer, void *context)
{
    cache->observer = observer;
    cache->observer_context = context;
}

void asset_cache_test_races(AssetCache *cache, AssetRaceTest has_raced)
{
    cache->has_raced = has_raced;
}

void asset_cache_share_images(AssetCache *cache, SharedImages *shared)
{
    cache->shared_images = shared;
}

void asset_cache_confine(AssetCache *cache, Root root)
{
    if (root.folder != cache->root.folder) { /* the entries were checked against the old root */
        kept_table_clear(cache->kept);
        g_hash_table_remove_all(cache->entries);
    }
    cache->root = root;
}

void asset_cache_substitute(AssetCache *cache, const char *path, const char *copy)
{
    g_free(cache->replaced);
    g_free(cache->replacement);
    cache->replaced = g_strdup(path);
    cache->replacement = g_strdup(copy);
}

static const char *source_of(const AssetCache *cache, const char *path)
{
    return g_strcmp0(path, cache->replaced) == 0 ? cache->replacement : path;
}

static bool is_allowed(const AssetCache *cache, const char *path, GError **error)
{
    return root_allows(cache->root, path) ||
           fail_as(error, ERROR_OUTSIDE_ROOT, cache->root.refusal);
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
    return cache->root;
}

bool asset_cache_allows(const AssetCache *cache, const char *path)
{
    return is_allowed(cache, path, NULL);
}

static bool has_content(GBytes *content, GError **error)
{
    if (g_bytes_get_size(content) == 0)
        return fail(error, "the file is empty");
    return !file_is_lfs_pointer(content) ||
           fail_as(error, ERROR_LFS_POINTER,
                   "it is a Git LFS pointer; run \"git lfs pull\" to get the real file");
}

static void *decode_image(GBytes *content, const char *path, uint32_t variant, GError **error)
{
    return image_decode(content, path, image_options_unpack(variant), error);
}

static const AssetKind IMAGE = {decode_image, (GDestroyNotify)image_unref};
static const AssetKind LISTING = {NULL, (GDestroyNotify)g_strfreev};

/* Charges the entry to the budget. Past a limit, it holds the error until the next round. */
static bool charge(AssetCache *cache, Entry *entry)
{
    g_autoptr(GError) error = NULL;
    cache->taken_by_files.bytes += entry->bytes;
    cache->taken_by_files.pixels += entry->pixels;
    if (load_budget_take_bytes(&cache->budget, entry->bytes, &error) &&
        (entry->kind != &IMAGE || load_budget_take_pixels(&cache->budget, entry->pixels, &error)))
        return true;
    entry_clear(entry);
    entry->error = g_steal_pointer(&error);
    entry->is_stale = true;
    return false;
}

/* `old` is the entry as it was before the save, whose value this may take. */
static void decode_entry(AssetCache *cache, Entry *entry, Entry *old, GBytes *content)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    entry->bytes = (int64_t)size;
    entry->pixels =
        entry->kind == &IMAGE
            ? load_budget_pixels_of(content, entry->path, image_options_unpack(entry->variant))
            : 0;
    if (!charge(cache, entry) || !has_content(content, &entry->error))
        return;
    entry->hash = checksum_crc64(0, data, size);
    bool updates = cache->expects_reloads && entry->kind->update && size >= SMALLEST_UPDATED;
    entry->content = updates ? g_bytes_ref(content) : NULL;
    if (old->value &&
        (old->hash == entry->hash ||
         (updates && old->content && entry->kind->update(old->value, old->content, content)))) {
        entry->value = g_steal_pointer(&old->value);
        return;
    }
    entry_clear(old); /* so that the two values are never in memory together */
    if (entry->kind == &IMAGE && cache->shared_images)
        entry->value = shared_images_decode(cache->shared_images, content, entry->hash, entry->path,
                                            image_options_unpack(entry->variant), &entry->error);
    else
        entry->value = entry->kind->decode(content, entry->path, entry->variant, &entry->error);
}

/* Each level of a batch looks for settings in every folder above it. Where there were none, the
 * stamp is enough to show that there are still none. */
static bool stays_missing(const AssetCache *cache, const Entry *entry)
{
    return cache->expects_more_levels && error_is(entry->error, ERROR_MISSING) &&
           file_stamp_equal(entry->stamp, (FileStamp){0});
}

static void read_entry(AssetCache *cache, Entry *entry, Entry *old)
{
    if (!charge(cache, entry)) /* a level that is past a limit already reads nothing more */
        return;
    g_autoptr(GBytes) content =
        is_allowed(cache, entry->path, &entry->error)
            ? file_read(source_of(cache, entry->path), cache->mode, &entry->error)
            : NULL;
    if (content && cache->has_raced && cache->has_raced(cache->observer_context, entry->path)) {
        g_clear_pointer(&content, g_bytes_unref);
        fail_as(&entry->error, ERROR_BUSY, "another program is writing it");
    }
    entry->is_stale = !content && !stays_missing(cache, entry);
    if (content)
        decode_entry(cache, entry, old, content);
}

static void list_entry(const AssetCache *cache, Entry *entry, const char *folder)
{
    char **names = is_allowed(cache, folder, NULL)
                       ? folder_list(folder, strrchr(entry->path, '*') + 1)
                       : g_new0(char *, 1);
    for (char **name = names; *name; name++)
        entry->hash = checksum_crc64(entry->hash, *name, strlen(*name) + 1);
    entry->value = names;
    entry->is_stale = false;
}

static void refresh(AssetCache *cache, Entry *entry)
{
    g_autofree char *folder = entry->kind == &LISTING ? g_path_get_dirname(entry->path) : NULL;
    FileStamp stamp = file_stamp(folder ? folder : source_of(cache, entry->path));
    if (!entry->is_stale && file_stamp_equal(stamp, entry->stamp)) {
        if (!folder)
            charge(cache, entry);
        return;
    }
    Entry old = *entry;
    *entry = (Entry){old.kind, old.variant, old.path, stamp, true, old.round};
    if (old.spare) {
        old.value = g_steal_pointer(&old.spare);
        old.hash = old.spare_hash;
    }
    if (folder)
        list_entry(cache, entry, folder);
    else
        read_entry(cache, entry, &old);
    if (entry->error) {
        entry->spare = g_steal_pointer(&old.value);
        entry->spare_hash = old.hash;
    }
    entry_clear(&old);
}

/* Brings the entry up to date, once in a round. */
static void visit(AssetCache *cache, Entry *entry)
{
    if (entry->round == cache->round)
        return;
    entry->round = cache->round;
    if (cache->observer)
        cache->observer(cache->observer_context, entry->path);
    refresh(cache, entry);
    /* Listings and missing files do not count: they vary with where the level lies. */
    if (entry->hash && entry->kind != &LISTING)
        cache->round_hash = checksum_crc64(cache->round_hash, &entry->hash, sizeof entry->hash);
}

/* Charges one use of a parsed file. On the first use, `charge` has already counted its bytes. */
static bool charge_elements(AssetCache *cache, Entry *entry, GError **error)
{
    if (!entry->value || !entry->kind->count_elements)
        return true;
    int64_t least = (int64_t)entry->kind->count_elements(entry->value) * LOAD_BUDGET_ELEMENT_BYTES;
    int64_t bytes =
        MAX(entry->bytes, least) - (entry->charged_round == cache->round ? 0 : entry->bytes);
    entry->charged_round = cache->round;
    cache->taken_by_files.bytes += bytes;
    return load_budget_take_bytes(&cache->budget, bytes, error);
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
    return asset_cache_get(cache, &IMAGE, path, image_options_pack(options), error);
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
    return asset_cache_get(cache, &LISTING, pattern, 0, NULL);
}

LoadBudget *asset_cache_budget(AssetCache *cache)
{
    return &cache->budget;
}

size_t asset_cache_count(const AssetCache *cache)
{
    return g_hash_table_size(cache->entries);
}

LoadBudget asset_cache_taken_by_files(const AssetCache *cache)
{
    return cache->taken_by_files;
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
    if (!cache->expects_reloads && !cache->expects_more_levels)
        kept_table_clear(cache->kept);
    cache->budget = cache->taken_by_files = (LoadBudget){0};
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
    drop_spare(entry);
    return ((Entry *)entry)->round != ((AssetCache *)cache)->round;
}

void asset_cache_drop_unused(AssetCache *cache)
{
    kept_table_drop_unused(cache->kept);
    g_hash_table_foreach_remove(cache->entries, drop_if_unused, cache);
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
