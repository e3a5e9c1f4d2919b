#include "paint/sample.h"

#include <stdlib.h>
#include <string.h>

#include "asset/image.h"
#include "base/limits.h"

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

static Transform transform_to_texels(const Transform *t, Canvas art)
{
    static const double TIE = 1e-7;
    Transform to_unit = {{0, 0}, {0, 0}, {-1, -1}};
    transform_invert(t, &to_unit);
    Transform scale = transform_onto(-TIE, -TIE, art.width, art.height);
    return transform_compose(&scale, &to_unit);
}

/* A position in the art, in fixed point. The rounding error over the longest row is below TIE. */
typedef struct {
    int64_t u, v;
} FixedPoint;

enum { FRACTION_BITS = 42 };

static inline FixedPoint to_fixed(Vec at)
{
    const double far = 2.0 * LIMIT_IMAGE_SIDE;
    const double unit = (double)(INT64_C(1) << FRACTION_BITS);
    return (FixedPoint){(int64_t)(lesser(greater(at.x, -far), far) * unit),
                        (int64_t)(lesser(greater(at.y, -far), far) * unit)};
}

static inline FixedPoint advance(FixedPoint at, FixedPoint step, int steps)
{
    return (FixedPoint){at.u + steps * step.u, at.v + steps * step.v};
}

static inline bool is_on_art(Canvas art, FixedPoint at)
{
    return (uint64_t)at.u >> FRACTION_BITS < (uint64_t)art.width &&
           (uint64_t)at.v >> FRACTION_BITS < (uint64_t)art.height;
}

typedef struct {
    double first, end;
} Interval;

/* Narrows an interval of pixels to those between two opposite edges of the art, plus EPSILON. */
static inline Interval between_edges(Interval interval, double start, double step, int length)
{
    static const double EPSILON = 1e-6;
    if (step == 0)
        return interval;
    double near = -start / step;
    double far = (length - start) / step;
    return (Interval){greater(lesser(near, far) - EPSILON, interval.first),
                      lesser(greater(near, far) + EPSILON, interval.end)};
}

/* Each row's ends are found first, so that no branch depends on a pixel. */
static void sample_turned(const Transform *t, Canvas art, Rect area, Canvas target)
{
    Transform to_texel = transform_to_texels(t, art);
    Vec along = to_texel.x_axis;
    FixedPoint step = to_fixed(along);
    for (int y = 0; y < area.height; y++) {
        Pixel *row = target.pixels + y * target.stride;
        memset(row, 0, (size_t)area.width * sizeof *row);
        Vec start = transform_point(&to_texel, (Vec){area.x + 0.5, area.y + y + 0.5});
        if (!isfinite(start.x + start.y + along.x + along.y)) /* far thinner than a pixel */
            continue;
        Interval across = between_edges((Interval){0, area.width}, start.x, along.x, art.width);
        across = between_edges(across, start.y, along.y, art.height);
        int x = ceil_to_int(across.first);
        int end = ceil_to_int(across.end);
        FixedPoint at = to_fixed(vec_add(start, vec_scale(along, x)));
        for (; x < end && !is_on_art(art, at); x++)
            at = advance(at, step, 1);
        while (x < end && !is_on_art(art, advance(at, step, end - 1 - x)))
            end--;
        for (; x < end; x++, at = advance(at, step, 1))
            row[x] = art.pixels[(at.v >> FRACTION_BITS) * art.stride + (at.u >> FRACTION_BITS)];
    }
}

/* `share` of the way from one pixel to the other, in 256ths. Two channels go in each product. */
static Pixel mix(Pixel from, Pixel to, uint32_t share)
{
    const uint32_t pairs = 0x00ff00ff;
    uint32_t even = (from & pairs) * (256 - share) + (to & pairs) * share + 0x00800080;
    uint32_t odd = (from >> 8 & pairs) * (256 - share) + (to >> 8 & pairs) * share + 0x00800080;
    return (even >> 8 & pairs) | (odd & ~pairs);
}

/* It never reads outside the art, so no neighbour in a sheet bleeds in. */
static Pixel bilinear(Canvas art, Vec at)
{
    int u = (int)(lesser(greater(at.x - 0.5, 0), art.width - 1) * 256 + 0.5);
    int v = (int)(lesser(greater(at.y - 0.5, 0), art.height - 1) * 256 + 0.5);
    const Pixel *above = art.pixels + v / 256 * art.stride + u / 256;
    const Pixel *below = above + (v % 256 ? art.stride : 0);
    uint32_t across = (uint32_t)u % 256;
    return mix(mix(above[0], above[across > 0], across), mix(below[0], below[across > 0], across),
               (uint32_t)v % 256);
}

/* How much of a pixel lies between two edges, given how many texels it spans. */
static double share_inside(double at, int length, double span)
{
    return greater(lesser(at + span / 2, length) - greater(at - span / 2, 0), 0) / span;
}

static void sample_filtered(const Quad *quad, Canvas art, Rect area, Canvas target)
{
    Transform to_texel = transform_to_texels(&quad->transform, art);
    Vec span = {hypot(to_texel.x_axis.x, to_texel.y_axis.x),
                hypot(to_texel.x_axis.y, to_texel.y_axis.y)};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Vec at = transform_point(&to_texel, (Vec){area.x + x + 0.5, area.y + y + 0.5});
            double inside =
                quad->has_soft_edges
                    ? share_inside(at.x, art.width, span.x) * share_inside(at.y, art.height, span.y)
                    : at.x >= 0 && at.x < art.width && at.y >= 0 && at.y < art.height;
            at = quad->is_smooth ? at : (Vec){floor(at.x) + 0.5, floor(at.y) + 0.5};
            target.pixels[y * target.stride + x] =
                inside > 0 ? mix(0, bilinear(art, at), (uint32_t)(inside * 256 + 0.5)) : 0;
        }
    }
}

Texels sample_quad(const Quad *quad, Rect area, Canvas scratch)
{
    const Transform *t = &quad->transform;
    Canvas art = canvas_part(quad->image->canvas, quad->region);
    if (quad_is_filtered(quad)) {
        sample_filtered(quad, art, area, scratch);
    } else if (!transform_is_upright(t)) {
        sample_turned(t, art, area, scratch);
    } else if (quad_is_at_own_size(quad)) {
        return (Texels){art.pixels + (area.y - (int)t->origin.y) * art.stride +
                            (area.x - (int)t->origin.x),
                        art.stride};
    } else if (art.width == 1 && art.height == 1) {
        canvas_fill(canvas_part(scratch, (Rect){0, 0, area.width, 1}), art.pixels[0]);
        return (Texels){scratch.pixels, 0};
    } else {
        sample_upright(t, art, area, scratch);
    }
    return (Texels){scratch.pixels, scratch.stride};
}
