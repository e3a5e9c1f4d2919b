#include "asset/shared_copies.h"

#include <string.h>

#include "base/checksum.h"

typedef struct {
    uint64_t source; /* the serial number of the art's image */
    Rect region;
    Size size;
    ArtResizer resize;

    Image *image; /* NULL while it is being made. */
    int holders;
} Copy;

/* The fields before `resize` are compared as bytes, so they must have no padding. */
G_STATIC_ASSERT(offsetof(Copy, resize) == sizeof(uint64_t) + sizeof(Rect) + sizeof(Size));

/* It guards both tables, and the counts of holders. */
static GMutex mutex;
static GHashTable *copies, *copies_by_image;

static guint copy_hash(const void *data)
{
    const Copy *copy = data;
    return (guint)checksum_crc64(0, copy, offsetof(Copy, resize));
}

static gboolean copy_equal(const void *first, const void *second)
{
    const Copy *a = first;
    const Copy *b = second;
    return memcmp(a, b, offsetof(Copy, resize)) == 0 && a->resize == b->resize;
}

static Copy *hold(const Copy *wanted)
{
    g_mutex_lock(&mutex);
    if (!copies) {
        copies = g_hash_table_new_full(copy_hash, copy_equal, g_free, NULL);
        copies_by_image = g_hash_table_new(NULL, NULL);
    }
    Copy *copy = g_hash_table_lookup(copies, wanted);
    if (!copy) {
        copy = g_memdup2(wanted, sizeof *wanted);
        g_hash_table_add(copies, copy);
    }
    copy->holders++;
    g_mutex_unlock(&mutex);
    return copy;
}

Image *shared_copy_acquire(const Art *art, Size size, ArtResizer resize)
{
    Copy *copy = hold(&(Copy){art->image->serial, art->region, size, resize});
    if (g_once_init_enter(&copy->image)) {
        Image *image = resize(art, size);
        g_mutex_lock(&mutex);
        g_hash_table_insert(copies_by_image, image, copy);
        g_mutex_unlock(&mutex);
        g_once_init_leave(&copy->image, image);
    }
    return image_ref(copy->image);
}

void shared_copy_release(const Image *image)
{
    g_mutex_lock(&mutex);
    Copy *copy = g_hash_table_lookup(copies_by_image, image);
    g_assert(copy && copy->holders > 0);
    if (--copy->holders == 0) {
        g_hash_table_remove(copies_by_image, image);
        image_unref(copy->image);
        g_hash_table_remove(copies, copy);
    }
    g_mutex_unlock(&mutex);
}
