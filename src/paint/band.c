#include "paint/band.h"

#include "base/prefetch.h"

/* Larger art has runs long enough to predict, and may be drawn too seldom to pay for a stencil. */
enum { LARGEST_SPRITE = MOST_STRIPS * STRIP_WIDTH };

/* A quad of which something shows in the band. */
typedef struct {
    const Quad *whole; /* to be painted in all of `area`; NULL for a sprite, which has strips */
    Rect area;
    Strips strips;
} Stroke;

struct BandScratch {
    int width;
    Pixel *scratch; /* a band's worth */
    uint32_t *cover;
    Stroke *strokes; /* from the front to the back */
    ptrdiff_t capacity;

    /* Of the band in hand. */
    const OverKernel *kernel;
    Canvas canvas;
    int top;
};

BandScratch *band_scratch_create(void)
{
    return g_new0(BandScratch, 1);
}

void band_scratch_free(BandScratch *scratch)
{
    g_free(scratch->scratch);
    g_free(scratch->cover);
    g_free(scratch->strokes);
    g_free(scratch);
}

static void prepare(BandScratch *scratch, Canvas canvas, int top, const OverKernel *kernel)
{
    size_t columns = (size_t)canvas.width + STRIP_WIDTH;
    if (scratch->width < canvas.width) {
        scratch->width = canvas.width;
        scratch->scratch = g_renew(Pixel, scratch->scratch, (size_t)canvas.width * BAND_HEIGHT);
        scratch->cover = g_renew(uint32_t, scratch->cover, columns);
    }
    memset(scratch->cover, 0, columns * sizeof(uint32_t));
    scratch->kernel = kernel;
    scratch->canvas = canvas;
    scratch->top = top;
}

static bool replaces_all_below(const Quad *quad)
{
    return quad->region_is_opaque && quad->colour >> 24 == 255 && quad->blend == BLEND_NORMAL &&
           transform_is_upright(&quad->transform);
}

static bool is_sprite(const Quad *quad)
{
    return !quad->region_is_opaque && quad->blend == BLEND_NORMAL && quad_is_at_own_size(quad) &&
           quad->region.width <= LARGEST_SPRITE && quad->region.height <= LARGEST_SPRITE;
}

static inline Rect within_band(const BandScratch *scratch, Rect rect)
{
    return rect_intersect(rect, (Rect){0, 0, scratch->canvas.width, scratch->canvas.height});
}

/* Each fills in a stroke and adds what it hides to the cover, or tells that nothing of it shows. */
static inline bool plan_sprite(const BandScratch *scratch, const Quad *quad, Stroke *stroke)
{
    int x = (int)quad->transform.origin.x;
    int y = (int)quad->transform.origin.y - scratch->top;
    Rect area = within_band(scratch, (Rect){x, y, quad->region.width, quad->region.height});
    if (rect_is_empty(area))
        return false;
    Cutout cutout = {area, image_stencil(quad->image), quad->region.x + area.x - x,
                     quad->region.y + area.y - y, quad->colour >> 24 != 255};
    Canvas art = quad->image->canvas;
    Strips *strips = &stroke->strips;
    stroke->whole = NULL;
    strips->target = canvas_part(scratch->canvas, area);
    strips->source = art.pixels + cutout.top * art.stride + cutout.left;
    strips->source_stride = art.stride;
    strips->colour = quad->colour;
    return scratch->kernel->add_cutout(scratch->cover, &cutout, strips->shown);
}

static bool plan_whole(const BandScratch *scratch, const Quad *quad, Stroke *stroke)
{
    Rect bounds = rect_around(transform_unit_bounds(&quad->transform));
    bounds.y -= scratch->top;
    Rect area = within_band(scratch, bounds);
    if (rect_is_empty(area) || cover_hides(scratch->cover, area))
        return false;
    if (replaces_all_below(quad))
        cover_add(scratch->cover, area);
    stroke->whole = quad;
    stroke->area = area;
    return true;
}

static ptrdiff_t plan_strokes(BandScratch *scratch, const Band *band)
{
    enum { AHEAD = 8 };
    ptrdiff_t count = 0;
    for (ptrdiff_t i = band->count - 1; i >= 0; i--) {
        if (i >= AHEAD)
            prefetch(band->quads[i - AHEAD], sizeof(Quad));
        if (count == scratch->capacity) {
            scratch->capacity = MAX(64, 2 * count);
            scratch->strokes = g_renew(Stroke, scratch->strokes, (size_t)scratch->capacity);
        }
        const Quad *quad = band->quads[i];
        count += is_sprite(quad) ? plan_sprite(scratch, quad, &scratch->strokes[count])
                                 : plan_whole(scratch, quad, &scratch->strokes[count]);
    }
    return count;
}

/* A tile's row is too short to be worth a call of memcpy. */
static inline void copy_row(Pixel *target, const Pixel *source, int count)
{
    enum { STEP = 4, SHORT = 64 };
    if (count > SHORT) {
        memcpy(target, source, (size_t)count * sizeof *target);
    } else if (count >= STEP) {
        for (int x = 0; x < count - STEP; x += STEP)
            memcpy(target + x, source + x, STEP * sizeof *target);
        memcpy(target + count - STEP, source + count - STEP, STEP * sizeof *target);
    } else {
        target[0] = source[0];
        target[count / 2] = source[count / 2];
        target[count - 1] = source[count - 1];
    }
}

static void paint_whole(const BandScratch *scratch, const Quad *quad, Rect area)
{
    Canvas target = canvas_part(scratch->canvas, area);
    if (replaces_all_below(quad) && quad->region.width == 1 && quad->region.height == 1) {
        Pixel texel = canvas_part(quad->image->canvas, quad->region).pixels[0];
        canvas_fill(target, pixel_multiply(texel, quad->colour));
        return;
    }
    Canvas spare = {scratch->scratch, target.width, target.height, target.width};
    bool is_copy = quad->colour == PIXEL_WHITE && replaces_all_below(quad);
    area.y += scratch->top;
    Texels texels = sample_quad(quad, area, is_copy ? target : spare);

    if (is_copy) {
        /* Unless it was sampled in place. */
        for (int y = 0; texels.pixels != target.pixels && y < target.height; y++)
            copy_row(target.pixels + y * target.stride, texels.pixels + y * texels.stride,
                     target.width);
    } else if (quad->blend == BLEND_NORMAL) {
        scratch->kernel->over(target, texels.pixels, texels.stride, quad->colour);
    } else {
        blend_with_mode(target, texels, quad->colour, quad->blend, spare);
    }
}

void band_paint(const Band *band, Canvas canvas, int top, Pixel background,
                const OverKernel *kernel, BandScratch *scratch)
{
    g_assert(canvas.height <= BAND_HEIGHT); /* the cover has one bit for each row */
    prepare(scratch, canvas, top, kernel);
    ptrdiff_t count = plan_strokes(scratch, band);
    if (!cover_hides(scratch->cover, (Rect){0, 0, canvas.width, canvas.height}))
        canvas_fill(canvas, background);
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        const Stroke *stroke = &scratch->strokes[i];
        if (stroke->whole)
            paint_whole(scratch, stroke->whole, stroke->area);
        else
            kernel->over_strips(&stroke->strips);
    }
}
