#include "paint/band.h"

#include "base/prefetch.h"

/* Only art up to this size gets a stencil. Larger art has long runs that the processor predicts
 * well, and may be drawn too seldom to repay making one. */
enum { LARGEST_SPRITE = MOST_STRIPS * STRIP_WIDTH };

/* How to paint one quad that is at least partly visible in the band. */
typedef struct {
    const Quad *whole; /* to be painted in all of `area`; NULL for a sprite, which has strips */
    Rect area;
    Strips strips;
} PaintStep;

struct BandScratch {
    int width;
    Pixel *texels; /* room for a whole band of sampled pixels */
    uint32_t *cover;
    PaintStep *steps; /* from the front to the back */
    ptrdiff_t capacity;

    /* The band being painted. */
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
    g_free(scratch->texels);
    g_free(scratch->cover);
    g_free(scratch->steps);
    g_free(scratch);
}

static void prepare(BandScratch *scratch, Canvas canvas, int top, const OverKernel *kernel)
{
    size_t columns = (size_t)canvas.width + STRIP_WIDTH;
    if (scratch->width < canvas.width) {
        scratch->width = canvas.width;
        scratch->texels = g_renew(Pixel, scratch->texels, (size_t)canvas.width * BAND_HEIGHT);
        scratch->cover = g_renew(uint32_t, scratch->cover, columns);
    }
    memset(scratch->cover, 0, columns * sizeof(uint32_t));
    scratch->kernel = kernel;
    scratch->canvas = canvas;
    scratch->top = top;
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

/* This and plan_whole fill in the step and add what the quad hides to the cover. They return false
 * if the quad is completely hidden. */
static inline bool plan_sprite(const BandScratch *scratch, const Quad *quad, PaintStep *step)
{
    int x = (int)quad->transform.origin.x;
    int y = (int)quad->transform.origin.y - scratch->top;
    Rect area = within_band(scratch, (Rect){x, y, quad->region.width, quad->region.height});
    if (rect_is_empty(area))
        return false;
    Cutout cutout = {area, image_stencil(quad->image), quad->region.x + area.x - x,
                     quad->region.y + area.y - y, quad->colour >> 24 != 255};
    Canvas art = quad->image->canvas;
    Strips *strips = &step->strips;
    step->whole = NULL;
    strips->target = canvas_part(scratch->canvas, area);
    strips->source = art.pixels + cutout.top * art.stride + cutout.left;
    strips->source_stride = art.stride;
    strips->colour = quad->colour;
    return scratch->kernel->add_cutout(scratch->cover, &cutout, strips->shown);
}

static bool plan_whole(const BandScratch *scratch, const Quad *quad, PaintStep *step)
{
    Rect bounds = rect_around(transform_unit_bounds(&quad->transform));
    bounds.y -= scratch->top;
    Rect area = within_band(scratch, bounds);
    if (rect_is_empty(area) || cover_hides(scratch->cover, area))
        return false;
    if (replaces_all_below(quad))
        cover_add(scratch->cover, area);
    step->whole = quad;
    step->area = area;
    return true;
}

static ptrdiff_t plan_steps(BandScratch *scratch, const Band *band)
{
    enum { AHEAD = 8 };
    ptrdiff_t count = 0;
    for (ptrdiff_t i = band->count - 1; i >= 0; i--) {
        if (i >= AHEAD)
            prefetch(band->quads[i - AHEAD], sizeof(Quad));
        if (count == scratch->capacity) {
            scratch->capacity = MAX(64, 2 * count);
            scratch->steps = g_renew(PaintStep, scratch->steps, (size_t)scratch->capacity);
        }
        const Quad *quad = band->quads[i];
        count += is_sprite(quad) ? plan_sprite(scratch, quad, &scratch->steps[count])
                                 : plan_whole(scratch, quad, &scratch->steps[count]);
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
    Canvas spare = {scratch->texels, target.width, target.height, target.width};
    bool is_copy = quad->colour == PIXEL_WHITE && replaces_all_below(quad);
    area.y += scratch->top;
    Texels texels = sample_quad(quad, area, is_copy ? target : spare);

    if (is_copy) {
        /* There is nothing to copy if it was sampled straight into the target. */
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
    ptrdiff_t count = plan_steps(scratch, band);
    if (!cover_hides(scratch->cover, (Rect){0, 0, canvas.width, canvas.height}))
        canvas_fill(canvas, background);
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        const PaintStep *step = &scratch->steps[i];
        if (step->whole)
            paint_whole(scratch, step->whole, step->area);
        else
            kernel->over_strips(&step->strips);
    }
}
