#include "asset/cache_entry.h"

#include <string.h>

#include "base/checksum.h"
#include "base/error.h"
#include "base/folder.h"

/* A smaller file is decoded again so quickly that its bytes are not worth keeping. */
enum { SMALLEST_UPDATED = 64 << 10 };

void entry_drop_spare(Entry *entry)
{
    if (entry->spare)
        entry->kind->release(g_steal_pointer(&entry->spare));
}

static void entry_clear(Entry *entry)
{
    entry_drop_spare(entry);
    if (entry->value)
        entry->kind->release(g_steal_pointer(&entry->value));
    g_clear_pointer(&entry->content, g_bytes_unref);
    g_clear_error(&entry->error);
    entry->hash = 0;
    entry->bytes = entry->pixels = 0;
}

void entry_free(void *data)
{
    Entry *entry = data;
    entry_clear(entry);
    g_free(entry->path);
    g_free(entry);
}

static const char *source_of(const EntryReader *reader, const char *path)
{
    return g_strcmp0(path, reader->replaced) == 0 ? reader->replacement : path;
}

bool entry_reader_allows(const EntryReader *reader, const char *path, GError **error)
{
    return root_allows(reader->root, path) ||
           fail_as(error, ERROR_OUTSIDE_ROOT, reader->root.refusal);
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

const AssetKind IMAGE_KIND = {decode_image, (GDestroyNotify)image_unref};
const AssetKind LISTING_KIND = {NULL, (GDestroyNotify)g_strfreev};

/* Charges the entry to the budget. Past a limit, it holds the error until the next round. */
static bool charge(EntryReader *reader, Entry *entry)
{
    g_autoptr(GError) error = NULL;
    reader->taken_by_files.bytes += entry->bytes;
    reader->taken_by_files.pixels += entry->pixels;
    if (load_budget_take_bytes(&reader->budget, entry->bytes, &error) &&
        (entry->kind != &IMAGE_KIND ||
         load_budget_take_pixels(&reader->budget, entry->pixels, &error)))
        return true;
    entry_clear(entry);
    entry->error = g_steal_pointer(&error);
    entry->is_stale = true;
    return false;
}

static int64_t memory_of(const Entry *entry)
{
    enum { PARSED_PER_BYTE = 10 };
    const Image *image = entry->kind == &IMAGE_KIND ? entry->value : NULL;
    if (!image)
        return PARSED_PER_BYTE * entry->bytes;
    return entry->bytes + image->canvas.stride * image->canvas.height * (int64_t)sizeof(Pixel);
}

/* `old` is the entry as it was before the save, whose value this may take. */
static void decode_entry(EntryReader *reader, Entry *entry, Entry *old, GBytes *content)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    entry->bytes = (int64_t)size;
    entry->pixels =
        entry->kind == &IMAGE_KIND
            ? load_budget_pixels_of(content, entry->path, image_options_unpack(entry->variant))
            : 0;
    if (!charge(reader, entry) || !has_content(content, &entry->error))
        return;
    entry->hash = checksum_crc64(0, data, size);
    bool updates = reader->expects_reloads && entry->kind->update && size >= SMALLEST_UPDATED;
    entry->content = updates ? g_bytes_ref(content) : NULL;
    if (old->value &&
        (old->hash == entry->hash ||
         (updates && old->content && entry->kind->update(old->value, old->content, content)))) {
        entry->value = g_steal_pointer(&old->value);
        return;
    }
    entry_clear(old); /* so that the two values are never in memory together */
    if (entry->kind == &IMAGE_KIND && reader->shared_images)
        entry->value =
            shared_images_decode(reader->shared_images, content, entry->hash, entry->path,
                                 image_options_unpack(entry->variant), &entry->error);
    else
        entry->value = entry->kind->decode(content, entry->path, entry->variant, &entry->error);
    reader->memory_added += memory_of(entry);
}

/* Each level of a batch looks for settings in every folder above it. Where there were none, the
 * stamp is enough to show that there are still none. */
static bool stays_missing(const EntryReader *reader, const Entry *entry)
{
    return reader->expects_more_levels && error_is(entry->error, ERROR_MISSING) &&
           file_stamp_equal(entry->stamp, (FileStamp){0});
}

static void read_entry(EntryReader *reader, Entry *entry, Entry *old)
{
    if (!charge(reader, entry)) /* a level that is past a limit already reads nothing more */
        return;
    g_autoptr(GBytes) content =
        entry_reader_allows(reader, entry->path, &entry->error)
            ? file_read(source_of(reader, entry->path), reader->mode, &entry->error)
            : NULL;
    if (content && reader->has_raced && reader->has_raced(reader->observer_context, entry->path)) {
        g_clear_pointer(&content, g_bytes_unref);
        fail_as(&entry->error, ERROR_BUSY, "another program is writing it");
    }
    entry->is_stale = !content && !stays_missing(reader, entry);
    if (content)
        decode_entry(reader, entry, old, content);
}

static void list_entry(const EntryReader *reader, Entry *entry, const char *folder)
{
    char **names = entry_reader_allows(reader, folder, NULL)
                       ? folder_list(folder, strrchr(entry->path, '*') + 1)
                       : g_new0(char *, 1);
    for (char **name = names; *name; name++)
        entry->hash = checksum_crc64(entry->hash, *name, strlen(*name) + 1);
    entry->value = names;
    entry->is_stale = false;
}

void entry_refresh(EntryReader *reader, Entry *entry)
{
    g_autofree char *folder = entry->kind == &LISTING_KIND ? g_path_get_dirname(entry->path) : NULL;
    FileStamp stamp = file_stamp(folder ? folder : source_of(reader, entry->path));
    if (!entry->is_stale && file_stamp_equal(stamp, entry->stamp)) {
        if (!folder)
            charge(reader, entry);
        return;
    }
    Entry old = *entry;
    *entry = (Entry){old.kind, old.variant, old.path, stamp, .is_stale = true, .round = old.round};
    if (old.spare) {
        old.value = g_steal_pointer(&old.spare);
        old.hash = old.spare_hash;
    }
    if (folder)
        list_entry(reader, entry, folder);
    else
        read_entry(reader, entry, &old);
    if (entry->error) {
        entry->spare = g_steal_pointer(&old.value);
        entry->spare_hash = old.hash;
    }
    entry_clear(&old);
}
