#include "paint/turned.h"

#include "asset/image.h"
#include "base/eight.h"

/* In texels. Taking it off makes a centre that lies between two texels take the lower one. */
static const double TIE = 1e-7;

/* With more texels to a pixel than this, a quad is too thin to see, and positions would overflow.
 */
static const double LONGEST_STEP = 1 << 24;

/* Positions in the art are in fixed point. The rounding error within a strip is below TIE. */
enum { FRACTION_BITS = 31, FRACTION_MASK = INT32_MAX };

typedef struct {
    Eight whole, fraction;
} Positions;

/* One of the art's two axes. */
typedef struct {
    Positions lanes;             /* of eight pixels in a row, from the first */
    double origin, per_x, per_y; /* of the frame's pixels */
    double rows_per_texel;
    double span; /* how many texels a pixel spans */
    int length;
} Axis;

typedef struct {
    Axis u, v;
    Canvas art;
    bool is_smooth, has_soft_edges;
} Sampler;

static int64_t to_fixed(double texels)
{
    return (int64_t)(texels * (double)(INT64_C(1) << FRACTION_BITS));
}

static Positions lanes_of(double texels_apart)
{
    const Eight lane = {0, 1, 2, 3, 4, 5, 6, 7};
    /* The step is split where seven times a part still fits a word. */
    int64_t step = to_fixed(lesser(greater(texels_apart, -LONGEST_STEP), LONGEST_STEP));
    Eight low = lane * (uint32_t)(step & 0xffff);
    Eight middle = lane * (uint32_t)(step >> 16 & 0x7fff) + (low >> 16);
    return (Positions){lane * (uint32_t)(step >> FRACTION_BITS) + (middle >> 15),
                       (middle << 16 | (low & 0xffff)) & FRACTION_MASK};
}

/* The arguments give a pixel's position as a share of the art's length. */
static Axis axis_of(double origin, double per_x, double per_y, int length)
{
    Vec step = {per_x * length, per_y * length};
    return (Axis){lanes_of(step.x),
                  origin * length + (step.x + step.y) / 2 - TIE,
                  step.x,
                  step.y,
                  fabs(step.y) > 1e-30 ? 1 / step.y : 1e30,
                  sqrt(vec_dot(step, step)),
                  length};
}

static Sampler sampler_of(const Quad *quad)
{
    Transform to_unit = {.origin = {-1, -1}}; /* off the art, if the quad has no area */
    transform_invert(&quad->transform, &to_unit);
    Canvas art = canvas_part(quad->image->canvas, quad->region);
    return (Sampler){axis_of(to_unit.origin.x, to_unit.x_axis.x, to_unit.y_axis.x, art.width),
                     axis_of(to_unit.origin.y, to_unit.x_axis.y, to_unit.y_axis.y, art.height), art,
                     quad->is_smooth, quad->has_soft_edges};
}

static double position_at(const Axis *axis, int x, int y)
{
    return axis->origin + x * axis->per_x + y * axis->per_y;
}

typedef struct {
    double first, last;
} Interval;

/* Narrows a strip's rows to those that come between two opposite edges of the art. */
static Interval between_edges(Interval rows, const Axis *axis, double start, bool is_soft)
{
    double margin = axis->span * (is_soft ? 0.5 : 0) + TIE;
    double near = (-margin - start - greater(7 * axis->per_x, 0)) * axis->rows_per_texel;
    double far =
        (axis->length + margin - start - lesser(7 * axis->per_x, 0)) * axis->rows_per_texel;
    return (Interval){greater(lesser(near, far), rows.first),
                      lesser(greater(near, far), rows.last)};
}

/* A bit for each row of the strip that may touch the quad. */
static uint32_t rows_touched(const Sampler *sampler, Vec start, int height)
{
    Interval rows = {0, height - 1};
    rows = between_edges(rows, &sampler->u, start.x, sampler->has_soft_edges);
    rows = between_edges(rows, &sampler->v, start.y, sampler->has_soft_edges);
    if (!(rows.first <= rows.last && sampler->u.span < LONGEST_STEP &&
          sampler->v.span < LONGEST_STEP))
        return 0;
    int first = (int)rows.first + ((int)rows.first < rows.first);
    return UINT32_MAX << first & UINT32_MAX >> (31 - (int)rows.last);
}

static Positions positions_from(const Axis *axis, int64_t first)
{
    Eight sum = axis->lanes.fraction + (uint32_t)(first & FRACTION_MASK);
    return (Positions){axis->lanes.whole + (uint32_t)(first >> FRACTION_BITS) +
                           (sum >> FRACTION_BITS),
                       sum & FRACTION_MASK};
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

static Eight gather(const Pixel *pixels, Eight at)
{
    return (Eight){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]],
                   pixels[at[4]], pixels[at[5]], pixels[at[6]], pixels[at[7]]};
}

/* The two texels whose centres lie around each position, and the second's share in 256ths. */
typedef struct {
    Eight before, after, share;
} Neighbours;

static Neighbours neighbours_of(const Axis *axis, Positions at)
{
    Eight rounded = (((at.fraction >> (FRACTION_BITS - 9)) + 1) >> 1) + 128;
    Eight after = at.whole + (rounded >> 8);
    return (Neighbours){onto_art(axis, after - 1), onto_art(axis, after), rounded & 0xff};
}

static Eight bilinear(const Sampler *sampler, Positions u, Positions v)
{
    Neighbours across = neighbours_of(&sampler->u, u);
    Neighbours down = neighbours_of(&sampler->v, v);
    const Pixel *art = sampler->art.pixels;
    Eight above = down.before * (uint32_t)sampler->art.stride;
    Eight below = down.after * (uint32_t)sampler->art.stride;
    const Eight pixels[] = {gather(art, above + across.before), gather(art, above + across.after),
                            gather(art, below + across.before), gather(art, below + across.after)};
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

static Eight with_soft_edges(const Sampler *sampler, Eight texels, Vec first)
{
    uint32_t shares[8];
    for (int lane = 0; lane < 8; lane++) {
        double inside = share_inside(&sampler->u, first.x + lane * sampler->u.per_x) *
                        share_inside(&sampler->v, first.y + lane * sampler->v.per_x);
        shares[lane] = (uint32_t)(inside * 256 + 0.5);
    }
    return eight_mix((const Eight[4]){texels}, (const Eight[4]){eight_weights(*(Eight *)shares)},
                     128);
}

/* `first` is the position of the first of eight pixels in a row. */
static Eight sample_eight(const Sampler *sampler, Vec first)
{
    Positions u = positions_from(&sampler->u, to_fixed(first.x));
    Positions v = positions_from(&sampler->v, to_fixed(first.y));
    Eight inside =
        ~eight_is_negative(off_art(&sampler->u, u.whole) | off_art(&sampler->v, v.whole));
    uint32_t stride = (uint32_t)sampler->art.stride;
    if (!sampler->is_smooth && !sampler->has_soft_edges)
        return gather(sampler->art.pixels, (v.whole * stride + u.whole) & inside) & inside;
    Eight texels = sampler->is_smooth
                       ? bilinear(sampler, u, v)
                       : gather(sampler->art.pixels, onto_art(&sampler->v, v.whole) * stride +
                                                         onto_art(&sampler->u, u.whole));
    if (sampler->has_soft_edges)
        return with_soft_edges(sampler, texels, first);
    return texels & inside;
}

/* Returns which of the rows it has filled. */
static uint32_t sample_strip(const Sampler *sampler, int x, int y, uint32_t rows, Canvas target)
{
    Vec start = {position_at(&sampler->u, x, y), position_at(&sampler->v, x, y)};
    rows &= rows_touched(sampler, start, target.height);
    for (uint32_t rest = rows; rest; rest &= rest - 1) {
        int row = __builtin_ctz(rest);
        Eight texels = sample_eight(
            sampler, (Vec){start.x + row * sampler->u.per_y, start.y + row * sampler->v.per_y});
        eight_store(target.pixels + row * target.stride, texels, target.width);
    }
    return rows;
}

FOR_ANY_PROCESSOR static void sample(const Quad *quad, Rect area, uint32_t *wanted, Canvas target)
{
    const Sampler sampler = sampler_of(quad);
    for (int x = 0; x < area.width; x += 8) {
        uint32_t rows = wanted ? wanted[x / 8] : UINT32_MAX;
        if (rows)
            rows = sample_strip(&sampler, area.x + x, area.y, rows,
                                canvas_part(target, (Rect){x, 0, target.width - x, area.height}));
        if (wanted)
            wanted[x / 8] = rows;
    }
}

FOR_AVX2 static void sample_avx2(const Quad *quad, Rect area, uint32_t *wanted, Canvas target)
{
    sample(quad, area, wanted, target);
}

void sample_turned(const Quad *quad, Rect area, uint32_t *wanted, Canvas target)
{
    g_assert(area.height <= MOST_TURNED_ROWS);
    if (!wanted)
        canvas_fill(target, 0);
    (has_avx2() ? sample_avx2 : sample)(quad, area, wanted, target);
}
