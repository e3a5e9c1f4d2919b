#include "frame/pictures.h"

#include <string.h>

enum { PATIENCE_FRAMES = 120, BUDGET_BYTES = 64 << 20 };

typedef struct {
    Picture picture;
    PictureKey key;
    Image *image;
    uint64_t last_frame;
} Entry;

struct Pictures {
    GHashTable *entries;
    uint64_t frame, oldest_kept;
    size_t bytes;
};

G_STATIC_ASSERT(sizeof(PictureKey) == 16 + 2 * sizeof(Rect) + 3 * sizeof(Vec));

static guint key_hash(const void *key)
{
    uint64_t words[sizeof(PictureKey) / sizeof(uint64_t)];
    memcpy(words, key, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash += (words[i] ^ words[i] >> 29) * (0x9e3779b97f4a7c15U + 2 * i * 0x632be59bd9b4e019U);
    return (guint)(hash >> 32);
}

static gboolean key_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(PictureKey)) == 0;
}

static size_t bytes_of(const Image *image)
{
    return image ? sizeof(Entry) +
                       (size_t)(image->canvas.stride * image->canvas.height) * sizeof(Pixel)
                 : 0;
}

static void entry_free(void *data)
{
    Entry *entry = data;
    image_unref(entry->image);
    g_free(entry);
}

Pictures *pictures_create(void)
{
    Pictures *pictures = g_new0(Pictures, 1);
    pictures->entries = g_hash_table_new_full(key_hash, key_equal, NULL, entry_free);
    pictures->frame = PATIENCE_FRAMES;
    return pictures;
}

void pictures_free(Pictures *pictures)
{
    g_hash_table_unref(pictures->entries);
    g_free(pictures);
}

Picture *pictures_get(Pictures *pictures, const PictureKey *key)
{
    Entry *entry = g_hash_table_lookup(pictures->entries, key);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->key = *key;
        g_hash_table_insert(pictures->entries, &entry->key, entry);
    }
    entry->last_frame = pictures->frame;
    return &entry->picture;
}

void pictures_fill(Pictures *pictures, Picture *picture, Image *image)
{
    Entry *entry = (Entry *)picture;
    pictures->bytes += bytes_of(image) - bytes_of(entry->image);
    image_unref(entry->image);
    entry->image = image;
    Art art = image ? image_art(image, image_rect(image)) : (Art){0};
    *picture = (Picture){art, 0, TICK_NEVER};
}

static gboolean drop_if_old(G_GNUC_UNUSED void *key, void *data, void *context)
{
    Entry *entry = data;
    Pictures *pictures = context;
    if (entry->last_frame >= pictures->oldest_kept)
        return FALSE;
    pictures->bytes -= bytes_of(entry->image);
    return TRUE;
}

void pictures_sweep(Pictures *pictures, bool thoroughly)
{
    bool is_strict = thoroughly || pictures->bytes > BUDGET_BYTES;
    pictures->oldest_kept = pictures->frame - (is_strict ? 0 : PATIENCE_FRAMES);
    if (is_strict || pictures->frame % PATIENCE_FRAMES == 0)
        g_hash_table_foreach_remove(pictures->entries, drop_if_old, pictures);
    pictures->frame++;
}
