#include "paint/sample.h"

#include <stdlib.h>
#include <string.h>

#include "asset/resize.h"
#include "paint/turned.h"

/* One axis of an upright quad: `length` pixels from `start`, which show `count` texels that lie
 * `step` apart in memory. A negative length runs backwards. */
typedef struct {
    int64_t start, length, count, step;
} Axis;

static int32_t texel_offset(const Axis *axis, int pixel)
{
    int64_t along = axis->length > 0 ? pixel - axis->start : axis->start - 1 - pixel;
    return (int32_t)(((2 * along + 1) * axis->count - 1) / (2 * llabs(axis->length)) * axis->step);
}

static void gather(const Pixel *texels, const Axis *across, const Axis *down, Rect area,
                   Canvas target)
{
    enum { BATCH = 256 };
    for (int left = 0; left < area.width; left += BATCH) {
        int count = MIN(BATCH, area.width - left);
        int32_t offsets[BATCH];
        for (int x = 0; x < count; x++)
            offsets[x] = texel_offset(across, area.x + left + x);

        const Pixel *previous = NULL;
        for (int y = 0; y < area.height; y++) {
            const Pixel *source = texels + texel_offset(down, area.y + y);
            Pixel *row = target.pixels + y * target.stride + left;
            if (y > 0 && source == previous)
                memcpy(row, row - target.stride, (size_t)count * sizeof *row);
            else
                for (int x = 0; x < count; x++)
                    row[x] = source[offsets[x]];
            previous = source;
        }
    }
}

static void sample_upright(const Transform *t, Canvas art, Rect area, Canvas target)
{
    Axis across = {(int64_t)t->origin.x, (int64_t)(t->x_axis.x + t->y_axis.x), art.width, 1};
    Axis down = {(int64_t)t->origin.y, (int64_t)(t->x_axis.y + t->y_axis.y), art.height,
                 art.stride};
    if (t->x_axis.x == 0) {
        across = (Axis){across.start, across.length, art.height, art.stride};
        down = (Axis){down.start, down.length, art.width, 1};
    }
    gather(art.pixels, &across, &down, area, target);
}

/* Whether canvas_resize can do it. */
static bool is_resized(const Quad *quad)
{
    const Transform *t = &quad->transform;
    return quad->is_smooth && !quad->has_soft_edges && t->x_axis.y == 0 && t->y_axis.x == 0 &&
           quad->region.width <= MOST_SHRINKAGE * fabs(t->x_axis.x) &&
           quad->region.height <= MOST_SHRINKAGE * fabs(t->y_axis.y);
}

static bool needs_any_angle(const Quad *quad)
{
    return !transform_is_upright(&quad->transform) || (quad_is_filtered(quad) && !is_resized(quad));
}

static void sample_into(const Quad *quad, Rect area, Canvas target)
{
    const Transform *t = &quad->transform;
    Canvas art = canvas_part(quad->image->canvas, quad->region);
    if (needs_any_angle(quad)) {
        sample_turned(quad, area, target);
    } else if (quad_is_filtered(quad)) {
        Box bounds = transform_unit_bounds(t);
        canvas_resize(target, area.x - (int)bounds.left, area.y - (int)bounds.top, art,
                      (Size){(int)t->x_axis.x, (int)t->y_axis.y});
    } else {
        sample_upright(t, art, area, target);
    }
}

Texels sample_quad(const Quad *quad, Rect area, Canvas scratch)
{
    const Transform *t = &quad->transform;
    Canvas art = canvas_part(quad->image->canvas, quad->region);
    if (quad_is_at_own_size(quad))
        return (Texels){art.pixels + (area.y - (int)t->origin.y) * art.stride +
                            (area.x - (int)t->origin.x),
                        art.stride};
    if (quad_is_one_colour(quad)) {
        canvas_fill(canvas_part(scratch, (Rect){0, 0, area.width, 1}), art.pixels[0]);
        return (Texels){scratch.pixels, 0};
    }
    sample_into(quad, area, scratch);
    return (Texels){scratch.pixels, scratch.stride};
}

/* Resized art is often wide. Its fragments go row by row, since going down a strip is slow to paint
 * where rows lie a multiple of 4 KB apart. Those that are clear are left out. */
static Fragment *cut_up(const Opening *opening, Canvas sampled, Fragment *next)
{
    StripWriter writers[MOST_STRIPS];
    int count = (sampled.width + STRIP_WIDTH - 1) / STRIP_WIDTH;
    for (int i = 0; i < count; i++)
        writers[i] = strip_writer_at(opening, i * STRIP_WIDTH);
    for (int row = 0; row < sampled.height; row++) {
        const Eight *pixels = (const Eight *)(sampled.pixels + row * sampled.stride);
        for (int i = 0; i < count; i++) {
            if (!(opening->rows[i] >> row & 1))
                continue;
            Eight within = pixels[i] & writers[i].columns;
            if (eight_bits_in_any(&within))
                strip_writer_add(&writers[i], next++, row, within);
        }
    }
    for (int i = 0; i < count; i++)
        strip_writer_finish(&writers[i], opening);
    return next;
}

FOR_AVX2 static Fragment *cut_up_avx2(const Opening *opening, Canvas sampled, Fragment *next)
{
    return cut_up(opening, sampled, next);
}

Fragment *sample_opening(const Quad *quad, const Opening *opening, Canvas scratch, Fragment *next)
{
    if (needs_any_angle(quad))
        return sample_turned_opening(quad, opening, next);
    /* Strips side by side are sampled as one rectangle. */
    Rect area = opening->area;
    for (int x = 0; x < area.width; x += STRIP_WIDTH) {
        int left = x;
        uint32_t rows = 0;
        for (; x < area.width && opening->rows[x / STRIP_WIDTH]; x += STRIP_WIDTH)
            rows |= opening->rows[x / STRIP_WIDTH];
        if (!rows)
            continue;
        int first = __builtin_ctz(rows);
        Rect part = {left, first, MIN(x, area.width) - left, 32 - __builtin_clz(rows) - first};
        sample_into(quad,
                    (Rect){area.x + left, opening->top + area.y + first, part.width, part.height},
                    canvas_part(scratch, part));
    }
    return (simd_has_avx2() ? cut_up_avx2 : cut_up)(opening, scratch, next);
}
