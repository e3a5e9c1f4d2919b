#include "paint/band.h"

#include "base/prefetch.h"

/* Only art up to this size gets a stencil. Larger art has long runs that the processor predicts
 * well, and may be drawn too seldom to repay making one. */
enum { LARGEST_SPRITE = MOST_STRIPS * STRIP_WIDTH };

/* Art that must be sampled is sampled while the band is planned, so that it can hide what is behind
 * it. There is room to keep the band this many times over. Past that, it is sampled when painted.
 */
enum { SAMPLED_LAYERS = 16 };

/* How to paint a quad that is at least partly visible in the band. Quads that follow each other
 * and have one colour share a step for their fragments. */
typedef struct {
    enum { STEP_WHOLE, STEP_STRIPS, STEP_FRAGMENTS } kind;
    union {
        struct {
            const Quad *quad;
            Rect area;
        } whole;
        Strips strips;
        struct {
            const Fragment *first;
            ptrdiff_t count;
            Pixel colour;
        } fragments;
    };
} PaintStep;

struct BandScratch {
    int width;
    Pixel *texels; /* room for a whole band of sampled pixels */
    uint32_t *cover;
    PaintStep *steps; /* from the front to the back */
    ptrdiff_t count, capacity;
    Fragment *fragments; /* NULL until it is needed */
    ptrdiff_t fragment_count;
    Hulls *hulls; /* the same */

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
    g_free(scratch->fragments);
    g_free(scratch->hulls);
    g_free(scratch);
}

static void prepare(BandScratch *scratch, Canvas canvas, int top, const OverKernel *kernel)
{
    size_t columns = (size_t)canvas.width + STRIP_WIDTH;
    if (scratch->width < canvas.width) {
        scratch->width = canvas.width;
        scratch->texels = g_renew(Pixel, scratch->texels, columns * BAND_HEIGHT);
        scratch->cover = g_renew(uint32_t, scratch->cover, columns);
        g_clear_pointer(&scratch->fragments, g_free);
    }
    scratch->count = scratch->fragment_count = 0;
    memset(scratch->cover, 0, columns * sizeof(uint32_t));
    scratch->kernel = kernel;
    scratch->canvas = canvas;
    scratch->top = top;
}

static inline bool has_stencil(const Quad *quad)
{
    return !quad->region_is_opaque && quad->region.width <= LARGEST_SPRITE &&
           quad->region.height <= LARGEST_SPRITE;
}

static bool is_sprite(const Quad *quad)
{
    return has_stencil(quad) && quad->blend == BLEND_NORMAL && quad_is_at_own_size(quad);
}

static inline Rect within_band(const BandScratch *scratch, Rect rect)
{
    return rect_intersect(rect, (Rect){0, 0, scratch->canvas.width, scratch->canvas.height});
}

/* Fills in the step and adds what the quad hides to the cover. Returns false if the quad is
 * completely hidden. */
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
    step->kind = STEP_STRIPS;
    strips->target = canvas_part(scratch->canvas, area);
    strips->source = art.pixels + cutout.top * art.stride + cutout.left;
    strips->source_stride = art.stride;
    strips->colour = quad->colour;
    return scratch->kernel->add_cutout(scratch->cover, &cutout, strips->shown);
}

static inline PaintStep *next_step(BandScratch *scratch)
{
    if (scratch->count == scratch->capacity) {
        scratch->capacity = MAX(64, 2 * scratch->count);
        scratch->steps = g_renew(PaintStep, scratch->steps, (size_t)scratch->capacity);
    }
    return &scratch->steps[scratch->count];
}

static void plan_whole(BandScratch *scratch, const Quad *quad, Rect area)
{
    if (cover_hides(scratch->cover, area))
        return;
    if (replaces_all_below(quad))
        cover_add(scratch->cover, area);
    PaintStep *step = next_step(scratch);
    step->kind = STEP_WHOLE;
    step->whole.quad = quad;
    step->whole.area = area;
    scratch->count++;
}

/* Room for an opening's fragments, or NULL if there may not be enough left. */
static Fragment *room_for_fragments(BandScratch *scratch, Rect area)
{
    ptrdiff_t room = (ptrdiff_t)SAMPLED_LAYERS * BAND_HEIGHT * (scratch->width / STRIP_WIDTH + 1);
    if (scratch->fragment_count + (ptrdiff_t)(area.width / STRIP_WIDTH + 1) * area.height > room)
        return NULL;
    if (!scratch->fragments)
        scratch->fragments = g_new(Fragment, (size_t)room);
    return scratch->fragments + scratch->fragment_count;
}

static void plan_fragments(BandScratch *scratch, const Fragment *first, ptrdiff_t count,
                           Pixel colour)
{
    scratch->fragment_count += count;
    PaintStep *step = next_step(scratch);
    if (scratch->count > 0 && step[-1].kind == STEP_FRAGMENTS &&
        step[-1].fragments.colour == colour) {
        step[-1].fragments.count += count;
        return;
    }
    step->kind = STEP_FRAGMENTS;
    step->fragments.first = first;
    step->fragments.count = count;
    step->fragments.colour = colour;
    scratch->count++;
}

/* NULL where clear texels may matter, or where a hull would not repay its cost. */
static const Hull *hull_of_quad(BandScratch *scratch, const Quad *quad)
{
    if (!has_stencil(quad) || quad_is_filtered(quad) || transform_is_upright(&quad->transform))
        return NULL;
    if (!scratch->hulls)
        scratch->hulls = hulls_create();
    return hulls_get(scratch->hulls, quad->image, quad->region);
}

/* Samples only what is not hidden. */
static void plan_sampled(BandScratch *scratch, const Quad *quad, Rect area)
{
    uint32_t rows[MOST_STRIPS];
    if (!cover_find_open(scratch->cover, area, rows))
        return;
    Fragment *first = room_for_fragments(scratch, area);
    if (!first) {
        plan_whole(scratch, quad, area);
        return;
    }
    Opening opening = {area,           scratch->top,
                       rows,           hull_of_quad(scratch, quad),
                       scratch->cover, quad->colour >> 24 != 255};
    Canvas spare = {scratch->texels, area.width, area.height, area.width};
    plan_fragments(scratch, first, sample_opening(quad, &opening, spare, first) - first,
                   quad->colour);
}

static void plan_other(BandScratch *scratch, const Quad *quad)
{
    Rect bounds = quad_bounds(quad);
    bounds.y -= scratch->top;
    Rect area = within_band(scratch, bounds);
    if (rect_is_empty(area))
        return;
    if (quad_is_at_own_size(quad) || quad->blend != BLEND_NORMAL || replaces_all_below(quad) ||
        quad_is_one_colour(quad)) {
        plan_whole(scratch, quad, area);
        return;
    }
    for (int x = 0; x < area.width; x += LARGEST_SPRITE)
        plan_sampled(scratch, quad,
                     (Rect){area.x + x, area.y, MIN(LARGEST_SPRITE, area.width - x), area.height});
}

static void plan_steps(BandScratch *scratch, const Band *band)
{
    enum { AHEAD = 8 };
    for (ptrdiff_t i = band->count - 1; i >= 0; i--) {
        if (i >= AHEAD)
            prefetch(band->quads[i - AHEAD], sizeof(Quad));
        const Quad *quad = band->quads[i];
        if (is_sprite(quad))
            scratch->count += plan_sprite(scratch, quad, next_step(scratch));
        else
            plan_other(scratch, quad);
    }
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
    plan_steps(scratch, band);
    if (!cover_hides(scratch->cover, (Rect){0, 0, canvas.width, canvas.height}))
        canvas_fill(canvas, background);
    for (ptrdiff_t i = scratch->count - 1; i >= 0; i--) {
        const PaintStep *step = &scratch->steps[i];
        if (step->kind == STEP_STRIPS)
            kernel->over_strips(&step->strips);
        else if (step->kind == STEP_FRAGMENTS)
            kernel->over_fragments(canvas, step->fragments.first, step->fragments.count,
                                   step->fragments.colour);
        else
            paint_whole(scratch, step->whole.quad, step->whole.area);
    }
}
