#include "paint/turned.h"

#include "paint/turned_strips.h"

/* In texels. Taking it off makes a centre that lies between two texels take the lower one. */
static const double TIE = 1e-7;

/* With more texels to a pixel than this, a quad is too thin to see, and positions would overflow.
 */
static const double LONGEST_STEP = 1 << 24;

/* Positions in the art are in fixed point, with a word for the texel and a word for the fraction.
 * The rounding error within a strip is below TIE. */
enum { FRACTION_BITS = 32 };

/* Four positions, or eight words taken two at a time. */
typedef uint64_t Pairs __attribute__((vector_size(sizeof(Eight)), aligned(8)));
enum { HIGH = G_BYTE_ORDER == G_LITTLE_ENDIAN, LOW = !HIGH };

/* Of eight pixels in a row. The first half has pixels 0, 1, 4 and 5, which is the order that one
 * instruction can pick words in. */
typedef struct {
    Pairs halves[2];
} Positions;

/* One of the art's two axes. Its positions are in texels. */
typedef struct {
    Positions lanes; /* from the first of the eight */
    Vec step;        /* to the next column, and to the next row */
    double span;     /* of a pixel, if the edges are soft */
    int length;
} Axis;

typedef struct {
    Axis u, v;
    Footprint footprint;
    Canvas art;
    bool is_smooth, has_soft_edges;
} Sampler;

static int64_t to_fixed(double texels)
{
    return (int64_t)(texels * (double)(INT64_C(1) << FRACTION_BITS));
}

static Positions moved(Positions at, int64_t by)
{
    return (Positions){{at.halves[0] + (uint64_t)by, at.halves[1] + (uint64_t)by}};
}

/* The HIGH or the LOW word of each. */
static Eight words_of(Positions at, uint32_t word)
{
    return eight_every_other((Eight)at.halves[0], (Eight)at.halves[1], word);
}

/* `origin` is where the frame's corner lies along the axis. It and `step` are given as shares of
 * the art's length. */
static Coordinate coordinate_of(double origin, Vec step, int length)
{
    step = vec_scale(step, length);
    return (Coordinate){origin * length + (step.x + step.y) / 2 - TIE, step};
}

static Axis axis_of(Vec step, int length, bool is_soft)
{
    uint64_t next = (uint64_t)to_fixed(step.x);
    Pairs first_half = {0, next, 4 * next, 5 * next};
    return (Axis){
        {{first_half, first_half + 2 * next}}, step, is_soft ? vec_length(step) : 0, length};
}

/* A soft edge reaches half a pixel further than the art. */
static Hull hull_of_all(const Axis *u, const Axis *v)
{
    const Interval any = {-1e20, 1e20};
    return (Hull){
        {-u->span / 2, u->length + u->span / 2}, {-v->span / 2, v->length + v->span / 2}, any, any};
}

/* Returns false if the quad is too thin to see. `hull` may be NULL. */
static bool find_sampler(Sampler *sampler, const Quad *quad, const Hull *hull)
{
    Transform to_unit;
    if (!transform_invert(&quad->transform, &to_unit))
        return false;
    Canvas art = canvas_part(quad->image->canvas, quad->region);
    Coordinate u =
        coordinate_of(to_unit.origin.x, (Vec){to_unit.x_axis.x, to_unit.y_axis.x}, art.width);
    Coordinate v =
        coordinate_of(to_unit.origin.y, (Vec){to_unit.x_axis.y, to_unit.y_axis.y}, art.height);
    if (!(vec_dot(u.step, u.step) + vec_dot(v.step, v.step) < LONGEST_STEP * LONGEST_STEP))
        return false;
    Axis across = axis_of(u.step, art.width, quad->has_soft_edges);
    Axis down = axis_of(v.step, art.height, quad->has_soft_edges);
    Hull shown = hull ? *hull : hull_of_all(&across, &down);
    *sampler = (Sampler){across,
                         down,
                         footprint_of(&shown, u, v),
                         art,
                         quad->is_smooth && art.width * art.height > 1,
                         quad->has_soft_edges};
    return true;
}

/* How far along each axis each row of a strip lies from the first. Reading this table is quicker
 * than moving a product into a vector. */
typedef struct {
    int64_t u[STENCIL_ROWS], v[STENCIL_ROWS];
} RowOffsets;

static void fill_with_multiples(int64_t multiples[STENCIL_ROWS], int64_t step)
{
    Pairs four = {0, (uint64_t)step, 2 * (uint64_t)step, 3 * (uint64_t)step};
#pragma GCC unroll 8
    for (int row = 0; row < STENCIL_ROWS; row += 4, four += 4 * (uint64_t)step)
        *(Eight *)(multiples + row) = (Eight)four;
}

static void find_row_offsets(RowOffsets *offsets, const Sampler *sampler)
{
    fill_with_multiples(offsets->u, to_fixed(sampler->u.step.y));
    fill_with_multiples(offsets->v, to_fixed(sampler->v.step.y));
}

/* Where a strip's top left pixel lies. */
typedef struct {
    int64_t u, v;
} Strip;

/* It must have rows, or else it may lie too far off the art for fixed point. */
static Strip strip_of(const StripGroup *group, int index)
{
    return (Strip){to_fixed(group->u[index]), to_fixed(group->v[index])};
}

/* Negative in each lane that is off the art. */
static Eight off_art(const Axis *axis, Eight texel)
{
    return texel | ((uint32_t)axis->length - 1 - texel);
}

/* So that no neighbour in a sheet bleeds in. */
static Eight onto_art(const Axis *axis, Eight texel)
{
    texel &= ~eight_is_negative(texel);
    Eight past = (uint32_t)axis->length - 1 - texel;
    return texel + (past & eight_is_negative(past));
}

/* Offsets leave the vector two at a time, which takes half the instructions. */
enum { EVEN = 32 * LOW, ODD = 32 * HIGH };

static Eight gather(const Pixel *pixels, Eight offsets)
{
    Pairs at = (Pairs)offsets;
    return (Eight){pixels[(uint32_t)(at[0] >> EVEN)], pixels[(uint32_t)(at[0] >> ODD)],
                   pixels[(uint32_t)(at[1] >> EVEN)], pixels[(uint32_t)(at[1] >> ODD)],
                   pixels[(uint32_t)(at[2] >> EVEN)], pixels[(uint32_t)(at[2] >> ODD)],
                   pixels[(uint32_t)(at[3] >> EVEN)], pixels[(uint32_t)(at[3] >> ODD)]};
}

/* Of the two texels whose centres lie around each position, the first, and the second's share in
 * 256ths. Both are on the art, unless it is one texel long. */
typedef struct {
    Eight first, share;
} Neighbours;

static Neighbours neighbours_of(const Axis *axis, Positions at)
{
    Eight rounded = (((words_of(at, LOW) >> (FRACTION_BITS - 9)) + 1) >> 1) + 128;
    Eight first = words_of(at, HIGH) + (rounded >> 8) - 1;
    Eight is_before = eight_is_negative(first);
    Eight room = (uint32_t)MAX(axis->length - 2, 0) - (first & ~is_before);
    Eight is_past = eight_is_negative(room);
    return (Neighbours){(first & ~is_before) + (room & is_past),
                        (rounded & 0xff & ~(is_before | is_past)) | (is_past & 256)};
}

/* The pixel at each offset, and the one to its right. One load fetches both. */
static void gather_pairs(const Pixel *pixels, const uint32_t *at, Eight pair[2])
{
    typedef uint64_t Pair __attribute__((aligned(4), may_alias));
    Eight halves[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++, at += 2)
        halves[i] =
            (Eight)(Pairs){*(const Pair *)(pixels + at[0]), *(const Pair *)(pixels + at[1]),
                           *(const Pair *)(pixels + at[4]), *(const Pair *)(pixels + at[5])};
    pair[0] = eight_every_other(halves[0], halves[1], 0);
    pair[1] = eight_every_other(halves[0], halves[1], 1);
}

static Eight bilinear(const Sampler *sampler, Positions u, Positions v)
{
    Neighbours across = neighbours_of(&sampler->u, u);
    Neighbours down = neighbours_of(&sampler->v, v);
    const Pixel *above = sampler->art.pixels;
    const Pixel *below = above + (sampler->art.height > 1 ? sampler->art.stride : 0);
    Eight at = down.first * (uint32_t)sampler->art.stride + across.first;
    Eight pixels[4];
    if (sampler->art.width > 1) {
        gather_pairs(above, (const uint32_t *)&at, pixels);
        gather_pairs(below, (const uint32_t *)&at, pixels + 2);
    } else {
        pixels[0] = pixels[1] = gather(above, at);
        pixels[2] = pixels[3] = gather(below, at);
    }
    Eight both = (across.share * down.share + 128) >> 8;
    const Eight weights[] = {eight_weights(256 - across.share - down.share + both),
                             eight_weights(across.share - both), eight_weights(down.share - both),
                             eight_weights(both)};
    return eight_mix(pixels, weights, 128);
}

/* How much of a pixel lies between the two edges. */
static double share_inside(const Axis *axis, double at)
{
    double half = axis->span / 2;
    return at > half && at < axis->length - half
               ? 1
               : greater(lesser(at + half, axis->length) - greater(at - half, 0), 0) / axis->span;
}

static Eight with_soft_edges(const Sampler *sampler, Eight texels, int64_t u, int64_t v)
{
    Vec first = vec_scale((Vec){(double)u, (double)v}, 1.0 / (INT64_C(1) << FRACTION_BITS));
    uint32_t shares[8];
    for (int lane = 0; lane < 8; lane++) {
        double inside = share_inside(&sampler->u, first.x + lane * sampler->u.step.x) *
                        share_inside(&sampler->v, first.y + lane * sampler->v.step.x);
        shares[lane] = (uint32_t)(inside * 256 + 0.5);
    }
    return eight_mix((const Eight[4]){texels}, (const Eight[4]){eight_weights(*(Eight *)shares)},
                     128);
}

static Eight sample_row(const Sampler *sampler, const RowOffsets *offsets, Strip strip, int row)
{
    Positions u = moved(moved(sampler->u.lanes, strip.u), offsets->u[row]);
    Positions v = moved(moved(sampler->v.lanes, strip.v), offsets->v[row]);
    Eight across = words_of(u, HIGH);
    Eight down = words_of(v, HIGH);
    Eight inside = ~eight_is_negative(off_art(&sampler->u, across) | off_art(&sampler->v, down));
    uint32_t stride = (uint32_t)sampler->art.stride;
    if (!sampler->is_smooth && !sampler->has_soft_edges)
        return gather(sampler->art.pixels, (down * stride + across) & inside) & inside;
    Eight texels = sampler->is_smooth
                       ? bilinear(sampler, u, v)
                       : gather(sampler->art.pixels, onto_art(&sampler->v, down) * stride +
                                                         onto_art(&sampler->u, across));
    if (sampler->has_soft_edges)
        return with_soft_edges(sampler, texels, strip.u + offsets->u[row],
                               strip.v + offsets->v[row]);
    return texels & inside;
}

FOR_ANY_PROCESSOR static void sample_all(const Quad *quad, Rect area, Canvas target)
{
    Sampler sampler;
    if (!find_sampler(&sampler, quad, NULL))
        return;
    RowOffsets offsets;
    find_row_offsets(&offsets, &sampler);
    StripGroup group;
    for (int y = 0; y < area.height; y += STENCIL_ROWS) {
        for (int x = 0; x < area.width; x += STRIP_WIDTH) {
            int index = x / STRIP_WIDTH % GROUP_STRIPS;
            if (index == 0)
                find_strips(&group, &sampler.footprint, area.x + x, area.y + y,
                            MIN(STENCIL_ROWS, area.height - y));
            for (uint32_t rows = group.rows[index]; rows; rows &= rows - 1) {
                int row = __builtin_ctz(rows);
                eight_store(target.pixels + (y + row) * target.stride + x,
                            sample_row(&sampler, &offsets, strip_of(&group, index), row),
                            area.width - x);
            }
        }
    }
}

FOR_AVX2 static void sample_all_avx2(const Quad *quad, Rect area, Canvas target)
{
    sample_all(quad, area, target);
}

void sample_turned(const Quad *quad, Rect area, Canvas target)
{
    canvas_fill(target, 0);
    (simd_has_avx2() ? sample_all_avx2 : sample_all)(quad, area, target);
}

static Fragment *sample_strips(const Sampler *sampler, const Opening *opening, Fragment *next)
{
    Rect area = opening->area;
    RowOffsets offsets;
    find_row_offsets(&offsets, sampler);
    for (int left = 0; left < area.width; left += GROUP_STRIPS * STRIP_WIDTH) {
        StripGroup group;
        find_strips(&group, &sampler->footprint, area.x + left, opening->top + area.y, area.height);
        group.rows &= *(const Eight *)(opening->rows + left / STRIP_WIDTH);
        for (uint32_t strips = eight_lanes_in_use(group.rows); strips; strips &= strips - 1) {
            int index = __builtin_ctz(strips);
            Strip strip = strip_of(&group, index);
            StripWriter writer = strip_writer_at(opening, left + index * STRIP_WIDTH);
            for (uint32_t rows = group.rows[index]; rows; rows &= rows - 1) {
                int row = __builtin_ctz(rows);
                strip_writer_add(&writer, next++, row, sample_row(sampler, &offsets, strip, row));
            }
            strip_writer_finish(&writer, opening);
        }
    }
    return next;
}

FOR_ANY_PROCESSOR static Fragment *sample_open(const Quad *quad, const Opening *opening,
                                               Fragment *next)
{
    Sampler sampler;
    if (!find_sampler(&sampler, quad, opening->hull))
        return next;
    if (sampler.is_smooth || sampler.has_soft_edges)
        return sample_strips(&sampler, opening, next);
    /* The usual case is compiled apart, which leaves no test in its loop. */
    sampler.is_smooth = sampler.has_soft_edges = false;
    return sample_strips(&sampler, opening, next);
}

FOR_AVX2 static Fragment *sample_open_avx2(const Quad *quad, const Opening *opening, Fragment *next)
{
    return sample_open(quad, opening, next);
}

Fragment *sample_turned_opening(const Quad *quad, const Opening *opening, Fragment *next)
{
    return (simd_has_avx2() ? sample_open_avx2 : sample_open)(quad, opening, next);
}
