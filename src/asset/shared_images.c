#include "asset/shared_images.h"

enum { BUDGET_BYTES = 768 << 20 };

typedef struct {
    GBytes *content;
    uint64_t hash;
    uint32_t options;

    Image *image; /* NULL while a thread is decoding it */
    size_t bytes;
    GList use; /* its place in the queue, once decoded */
} Entry;

struct SharedImages {
    ImageDecoder decode;
    GMutex mutex;
    GCond decoded;
    GHashTable *entries;
    GQueue uses; /* from the least recently used to the most */
    size_t bytes;
};

static guint entry_hash(const void *entry)
{
    return (guint)((const Entry *)entry)->hash;
}

static gboolean entry_equal(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    return a->options == b->options && g_bytes_equal(a->content, b->content);
}

static void entry_free(void *data)
{
    Entry *entry = data;
    g_bytes_unref(entry->content);
    image_unref(entry->image);
    g_free(entry);
}

SharedImages *shared_images_create(ImageDecoder decode)
{
    SharedImages *shared = g_new0(SharedImages, 1);
    shared->decode = decode;
    g_mutex_init(&shared->mutex);
    g_cond_init(&shared->decoded);
    shared->entries = g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
    return shared;
}

void shared_images_free(SharedImages *shared)
{
    g_hash_table_unref(shared->entries);
    g_mutex_clear(&shared->mutex);
    g_cond_clear(&shared->decoded);
    g_free(shared);
}

static void keep(SharedImages *shared, Entry *entry, Image *image)
{
    while (shared->bytes > BUDGET_BYTES) {
        g_assert(shared->uses.length > 0); /* only entries in the queue count towards `bytes` */
        Entry *oldest = g_queue_pop_head_link(&shared->uses)->data;
        shared->bytes -= oldest->bytes;
        g_hash_table_remove(shared->entries, oldest);
    }
    entry->image = image_ref(image);
    entry->bytes = g_bytes_get_size(entry->content) +
                   (size_t)(image->canvas.stride * image->canvas.height) * sizeof(Pixel);
    entry->use.data = entry;
    g_queue_push_tail_link(&shared->uses, &entry->use);
    shared->bytes += entry->bytes;
}

Image *shared_images_decode(SharedImages *shared, GBytes *content, uint64_t hash, const char *path,
                            ImageOptions options, GError **error)
{
    Entry wanted = {content, hash, image_options_pack(options)};
    Entry *entry = NULL;
    g_mutex_lock(&shared->mutex);
    while ((entry = g_hash_table_lookup(shared->entries, &wanted)) && !entry->image)
        g_cond_wait(&shared->decoded, &shared->mutex);

    Image *image = entry ? image_ref(entry->image) : NULL;
    if (entry) {
        g_queue_unlink(&shared->uses, &entry->use);
        g_queue_push_tail_link(&shared->uses, &entry->use);
    } else {
        g_bytes_ref(content);
        entry = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(shared->entries, entry);
        g_mutex_unlock(&shared->mutex);
        image = shared->decode(content, path, options, error);
        g_mutex_lock(&shared->mutex);
        if (image)
            keep(shared, entry, image);
        else
            g_hash_table_remove(shared->entries, entry);
        g_cond_broadcast(&shared->decoded);
    }
    g_mutex_unlock(&shared->mutex);
    return image;
}
