#include "frame/pictures.h"

#include <string.h>

#include "asset/resize.h"
#include "asset/shared_copies.h"
#include "base/limits.h"

enum { RECENT_BITS = 12, MOST_IDLE_FRAMES = 120, BUDGET_BYTES = 64 << 20 };

/* Most text, shapes and resized objects are drawn once. After this many bytes of new pictures,
 * those that went out of view without a second use are dropped, to free their memory early. */
enum { NEW_BYTES_BETWEEN_DROPS = 4 << 20 };

typedef struct {
    Picture picture;
    PictureKey key;
    Image *image;
    uint64_t last_frame;
    bool is_reused; /* twice in a frame, or again after a frame without it */
} Entry;

/* A far-off map asks for the same few shrunken tiles many thousands of times in one frame. */
typedef struct {
    uint64_t frame, source;
    Rect region;
    Size size;
    const Art *art;
} Recent;

struct Pictures {
    Recent recent[1 << RECENT_BITS];
    GHashTable *entries;
    uint64_t frame, oldest_kept;
    size_t bytes, new_bytes;
    int64_t frame_pixels;
};

G_STATIC_ASSERT(offsetof(Entry, picture) == 0); /* pictures_fill casts one to the other */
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

static size_t bytes_of(const Entry *entry)
{
    const Patches *patches = &entry->picture.patches;
    const Image *image = entry->image ? entry->image : patches->image;
    return image ? sizeof(Entry) + patches->count * sizeof(Patch) +
                       (size_t)(image->canvas.stride * image->canvas.height) * sizeof(Pixel)
                 : 0;
}

static void entry_free(void *data)
{
    Entry *entry = data;
    if (entry->key.kind == PICTURE_HALVED && entry->image)
        shared_copy_release(entry->image);
    image_unref(entry->image);
    patches_release(&entry->picture.patches);
    g_free(entry);
}

Pictures *pictures_create(void)
{
    Pictures *pictures = g_new0(Pictures, 1);
    pictures->entries = g_hash_table_new_full(key_hash, key_equal, NULL, entry_free);
    pictures->frame = MOST_IDLE_FRAMES;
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

Picture *pictures_get_within_limit(Pictures *pictures, const PictureKey *key, Size size)
{
    Entry *entry = g_hash_table_lookup(pictures->entries, key);
    if (entry && entry->image && entry->last_frame + 1 != pictures->frame)
        entry->is_reused = true;
    if (entry && entry->image && entry->last_frame == pictures->frame)
        return &entry->picture;
    pictures->frame_pixels += (int64_t)size.width * size.height;
    if (pictures_are_past_limit(pictures))
        return NULL;
    if (!entry)
        return pictures_get(pictures, key);
    entry->last_frame = pictures->frame;
    return &entry->picture;
}

bool pictures_are_past_limit(const Pictures *pictures)
{
    return pictures->frame_pixels > LIMIT_VIEW_PIXELS;
}

static void replace(Pictures *pictures, Entry *entry, Image *image, Patches patches)
{
    pictures->bytes -= bytes_of(entry);
    image_unref(entry->image);
    patches_release(&entry->picture.patches);
    entry->image = image;
    Art art = image ? image_art(image, image_rect(image)) : (Art){0};
    entry->picture = (Picture){art, 0, TICK_NEVER, patches};
    pictures->bytes += bytes_of(entry);
}

void pictures_fill(Pictures *pictures, Picture *picture, Image *image)
{
    replace(pictures, (Entry *)picture, image, (Patches){0});
    pictures->new_bytes += bytes_of((Entry *)picture);
}

void pictures_fill_block(Pictures *pictures, Picture *picture, Patches patches)
{
    replace(pictures, (Entry *)picture, NULL, patches);
}

/* In pixels. Halving larger art step by step would take too much memory on each thread. */
enum { LARGEST_HALVED = 2048 * 2048 };

static int64_t pixels_of(const Art *art)
{
    return (int64_t)art->region.width * art->region.height;
}

static Image *resized(const Art *art, Size size)
{
    g_assert(art->image);
    Image *image = image_create(size);
    canvas_resize(image->canvas, 0, 0, canvas_part(art->image->canvas, art->region), size);
    return image;
}

static Image *averaged(const Art *art, Size size)
{
    return image_averaged(art->image, art->region, size);
}

/* How many times each side is halved. */
typedef struct {
    int across, down;
} Halvings;

static int halve(int length, int times)
{
    return ((length - 1) >> times) + 1;
}

static int halvings_to(int length, int64_t limit)
{
    int times = 0;
    while (halve(length, times) > limit)
        times++;
    return times;
}

/* The step before. The side that is halved more often is halved last, so that copies of all
 * proportions share the first steps, which cost the most. */
static Halvings one_step_larger(Halvings times)
{
    return (Halvings){times.across - (times.across >= times.down),
                      times.down - (times.down >= times.across)};
}

/* NULL past the limit on pixels. */
static const Art *halved(Pictures *pictures, const Art *art, Halvings times)
{
    if (times.across == 0 && times.down == 0)
        return art;
    Size own = {art->region.width, art->region.height};
    Size size = {halve(own.width, times.across), halve(own.height, times.down)};
    PictureKey key = {art->image->serial, PICTURE_HALVED, .region = art->region,
                      .window = {0, 0, size.width, size.height}};
    bool is_direct = pixels_of(art) > LARGEST_HALVED;
    Picture *picture = pictures_get_within_limit(pictures, &key, is_direct ? own : size);
    if (picture && !picture->art.image) {
        const Art *larger = is_direct ? art : halved(pictures, art, one_step_larger(times));
        if (!larger)
            return NULL;
        pictures_fill(pictures, picture,
                      shared_copy_acquire(larger, size, is_direct ? averaged : resized));
    }
    return picture ? &picture->art : NULL;
}

/* The art with each side halved until it is at most `thirds` / 3 times as long as in `size`. */
static const Art *halved_near(Pictures *pictures, const Art *art, Size size, int64_t thirds)
{
    const Art *smaller =
        halved(pictures, art,
               (Halvings){halvings_to(art->region.width, size.width * thirds / 3),
                          halvings_to(art->region.height, size.height * thirds / 3)});
    return smaller ? smaller : art;
}

const Art *pictures_halved(Pictures *pictures, const Art *art, Size size)
{
    return halved_near(pictures, art, size, (int64_t)3 * MOST_SHRINKAGE);
}

/* Interpolation mixes two texels along a side. With more than five to three pixels, a thin line
 * would fade in and out. */
const Art *pictures_halved_to_turn(Pictures *pictures, const Art *art, Size size)
{
    return halved_near(pictures, art, size, 5);
}

static const Art *shrink(Pictures *pictures, const Art *art, Size size)
{
    PictureKey key = {art->image->serial, PICTURE_SHRUNKEN, .region = art->region,
                      .window = {0, 0, size.width, size.height}};
    bool is_large = art_is_large(art);
    Picture *picture = pictures_get_within_limit(
        pictures, &key, is_large ? size : (Size){art->region.width, art->region.height});
    if (picture && !picture->art.image) {
        const Art *source = is_large ? pictures_halved(pictures, art, size) : art;
        if (pictures_are_past_limit(pictures))
            return art;
        pictures_fill(pictures, picture,
                      is_large ? resized(source, size)
                               : image_averaged(art->image, art->region, size));
    }
    return picture ? &picture->art : art;
}

const Art *pictures_shrunken(Pictures *pictures, const Art *art, Size size)
{
    uint64_t source = art->image->serial;
    uint32_t mixed = image_region_hash(art->image, art->region);
    Recent *recent = &pictures->recent[mixed >> (32 - RECENT_BITS) ^
                                       (uint32_t)((size.width & 1) + 2 * (size.height & 1))];
    if (recent->frame == pictures->frame && recent->source == source &&
        recent->size.width == size.width && recent->size.height == size.height &&
        memcmp(&recent->region, &art->region, sizeof(Rect)) == 0)
        return recent->art;
    *recent = (Recent){pictures->frame, source, art->region, size, shrink(pictures, art, size)};
    return recent->art;
}

static Image *lighten(Canvas source)
{
    Image *image = image_create((Size){source.width, source.height});
    canvas_copy(image->canvas, source);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)source.width * source.height; i++) {
        Pixel pixel = image->canvas.pixels[i];
        uint32_t alpha = pixel >> 24;
        Pixel lighter = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8)
            lighter |= byte_multiply((pixel >> shift & 0xff) + 255 - alpha, alpha) << shift;
        image->canvas.pixels[i] = lighter;
    }
    return image;
}

const Art *pictures_lightened(Pictures *pictures, const Art *art)
{
    PictureKey key = {art->image->serial, PICTURE_LIGHTENED, .region = art->region};
    Picture *picture =
        pictures_get_within_limit(pictures, &key, (Size){art->region.width, art->region.height});
    if (!picture)
        return art;
    if (!picture->art.image)
        pictures_fill(pictures, picture, lighten(canvas_part(art->image->canvas, art->region)));
    return &picture->art;
}

static Image *repeat(Canvas source, Size size)
{
    Image *image = image_create(size);
    for (int y = 0; y < size.height; y += source.height)
        for (int x = 0; x < size.width; x += source.width)
            canvas_copy(canvas_part(image->canvas, (Rect){x, y, source.width, source.height}),
                        source);
    return image;
}

const Art *pictures_repeated(Pictures *pictures, const Art *art, Size copies)
{
    Size size = {art->region.width * copies.width, art->region.height * copies.height};
    PictureKey key = {art->image->serial, PICTURE_REPEATED, .region = art->region,
                      .window = {0, 0, size.width, size.height}};
    Picture *picture = pictures_get_within_limit(pictures, &key, size);
    if (!picture)
        return art;
    if (!picture->art.image)
        pictures_fill(pictures, picture,
                      repeat(canvas_part(art->image->canvas, art->region), size));
    return &picture->art;
}

const Art *pictures_keep(Pictures *pictures, Image *image)
{
    Picture *picture = pictures_get(pictures, &(PictureKey){image->serial, PICTURE_TEMPORARY});
    pictures_fill(pictures, picture, image);
    return &picture->art;
}

static bool is_used_once(const Entry *entry)
{
    PictureKey key = entry->key;
    return entry->image && !entry->is_reused &&
           (key.kind >= PICTURE_FIGURE || key.kind == PICTURE_TEMPORARY ||
            (key.kind == PICTURE_SHRUNKEN && art_is_large(&(Art){.region = key.region})));
}

static gboolean drop_if_old(G_GNUC_UNUSED void *key, void *data, void *context)
{
    Entry *entry = data;
    Pictures *pictures = context;
    if (entry->last_frame == pictures->frame ||
        (entry->last_frame >= pictures->oldest_kept && !is_used_once(entry)))
        return FALSE;
    pictures->bytes -= bytes_of(entry);
    return TRUE;
}

void pictures_sweep(Pictures *pictures, bool thoroughly)
{
    bool is_strict = thoroughly || pictures->bytes > BUDGET_BYTES;
    pictures->oldest_kept = pictures->frame - (is_strict ? 0 : MOST_IDLE_FRAMES);
    if (is_strict || pictures->frame % MOST_IDLE_FRAMES == 0 ||
        pictures->new_bytes > NEW_BYTES_BETWEEN_DROPS) {
        g_hash_table_foreach_remove(pictures->entries, drop_if_old, pictures);
        pictures->new_bytes = 0;
    }
    pictures->frame++;
    pictures->frame_pixels = 0;
}
