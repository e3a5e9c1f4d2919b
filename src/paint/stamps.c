#include "paint/stamps.h"

#include <string.h>

#include "asset/image.h"
#include "paint/sample.h"

/* A stamp may lie in any of WAYS slots. */
enum { SLOT_BITS = 12, WAYS = 4, MOST_IDLE_FRAMES = 16, BUDGET_PIXELS = 1 << 23 };

/* It is compared as bytes, and has no padding. */
typedef struct {
    uint64_t serial;
    Rect region;
    int x_length, y_length; /* of the quad's axes, negative if they run backwards */
    int is_turned, is_smooth;
} StampKey;

typedef struct {
    StampKey key;
    Image *image;
    int64_t sampled; /* how many pixels were sampled for lack of an image */
    uint64_t last_frame;
} CachedStamp;

struct Stamps {
    CachedStamp slots[1 << SLOT_BITS];
    int64_t pixels;
    uint64_t frame;
    Rect view;
    GArray *quads; /* the substitutes, with room for the whole frame so that they never move */
    size_t count;
};

Stamps *stamps_create(void)
{
    Stamps *stamps = g_new0(Stamps, 1);
    stamps->quads = g_array_new(FALSE, FALSE, sizeof(Quad));
    stamps->frame = MOST_IDLE_FRAMES;
    return stamps;
}

void stamps_free(Stamps *stamps)
{
    for (size_t i = 0; stamps->pixels > 0 && i < G_N_ELEMENTS(stamps->slots); i++)
        image_unref(stamps->slots[i].image);
    g_array_unref(stamps->quads);
    g_free(stamps);
}

static int64_t pixels_in(Rect rect)
{
    return rect_is_empty(rect) ? 0 : (int64_t)rect.width * rect.height;
}

static void evict(Stamps *stamps, CachedStamp *stamp)
{
    if (stamp->image)
        stamps->pixels -= pixels_in(image_rect(stamp->image));
    image_unref(stamp->image);
    *stamp = (CachedStamp){0};
}

void stamps_begin_frame(Stamps *stamps, const Frame *frame)
{
    if (++stamps->frame % MOST_IDLE_FRAMES == 0 && stamps->pixels > 0)
        for (size_t i = 0; i < G_N_ELEMENTS(stamps->slots); i++)
            if (stamps->slots[i].last_frame + MOST_IDLE_FRAMES < stamps->frame)
                evict(stamps, &stamps->slots[i]);
    stamps->view = (Rect){0, 0, frame->size.width, frame->size.height};
    stamps->count = 0;
    g_array_set_size(stamps->quads, (guint)frame->count);
}

/* Returns NULL if other, recently used stamps have all its slots. */
static CachedStamp *find(Stamps *stamps, const Quad *quad)
{
    const Transform *t = &quad->transform;
    StampKey key = {quad->image->serial,
                    quad->region,
                    (int)(t->x_axis.x + t->x_axis.y),
                    (int)(t->y_axis.x + t->y_axis.y),
                    t->x_axis.x == 0,
                    quad->is_smooth};
    uint32_t hash = image_region_hash(quad->image, key.region) +
                    (uint32_t)key.x_length * 0x27d4eb2fU + (uint32_t)key.y_length * 0x165667b1U +
                    (uint32_t)key.is_turned * 0x632be59bU;
    CachedStamp *oldest = NULL;
    for (uint32_t way = 0; way < WAYS; way++) {
        CachedStamp *stamp = &stamps->slots[hash >> (32 - SLOT_BITS) ^ way];
        if (memcmp(&stamp->key, &key, sizeof key) == 0) {
            stamp->last_frame = stamps->frame;
            return stamp;
        }
        oldest = oldest && oldest->last_frame <= stamp->last_frame ? oldest : stamp;
    }
    if (oldest->last_frame + 1 >= stamps->frame)
        return NULL;
    evict(stamps, oldest);
    *oldest = (CachedStamp){key, .last_frame = stamps->frame};
    return oldest;
}

const Quad *stamps_substitute(Stamps *stamps, const Quad *quad)
{
    if (!quad_can_be_stamped(quad))
        return quad;
    Rect bounds = quad_bounds(quad);
    CachedStamp *stamp = find(stamps, quad);
    if (!stamp)
        return quad;
    if (!stamp->image) {
        int64_t pixels = pixels_in(bounds);
        stamp->sampled += pixels_in(rect_intersect(bounds, stamps->view));
        if (stamps->pixels + pixels > BUDGET_PIXELS || stamp->sampled <= 2 * pixels)
            return quad;
        stamp->image = image_create((Size){bounds.width, bounds.height});
        stamps->pixels += pixels;
        sample_quad(quad, bounds, stamp->image->canvas);
    }
    Quad *substitute = &g_array_index(stamps->quads, Quad, stamps->count++);
    *substitute = *quad;
    substitute->image = stamp->image;
    substitute->is_smooth = false;
    substitute->region = image_rect(stamp->image);
    substitute->transform = transform_onto_box(box_of_rect(bounds));
    return substitute;
}
