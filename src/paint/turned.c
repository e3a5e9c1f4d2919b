#include "paint/turned.h"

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

/* One of the art's two axes. Its positions are in texels. */
typedef struct {
    Positions lanes;             /* of eight pixels in a row, from the first */
    double origin, per_x, per_y; /* of the frame's pixels */
    int64_t fixed_per_y;
    double rows_per_texel;
    double least, most; /* between which the first of eight pixels lies if any of them may show */
    double span;        /* of a pixel */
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

static int64_t fixed_step(double texels)
{
    return to_fixed(lesser(greater(texels, -LONGEST_STEP), LONGEST_STEP));
}

static Positions lanes_of(int64_t step)
{
    const Eight lane = {0, 1, 2, 3, 4, 5, 6, 7};
    /* The step is split where seven times a part still fits a word. */
    Eight low = lane * (uint32_t)(step & 0xffff);
    Eight middle = lane * (uint32_t)(step >> 16 & 0x7fff) + (low >> 16);
    return (Positions){lane * (uint32_t)(step >> FRACTION_BITS) + (middle >> 15),
                       (middle << 16 | (low & 0xffff)) & FRACTION_MASK};
}

/* The arguments give a pixel's position as a share of the art's length. */
static Axis axis_of(double origin, double per_x, double per_y, int length, bool is_soft)
{
    Vec step = {per_x * length, per_y * length};
    double span = sqrt(vec_dot(step, step));
    double margin = span / 2 * is_soft + TIE;
    double middle = 3.5 * step.x; /* of the eight, from the first */
    return (Axis){lanes_of(fixed_step(step.x)),
                  origin * length + (step.x + step.y) / 2 - TIE,
                  step.x,
                  step.y,
                  fixed_step(step.y),
                  fabs(step.y) > 1e-30 ? 1 / step.y : 1e30,
                  -margin - middle - fabs(middle),
                  length + margin - middle + fabs(middle),
                  span,
                  length};
}

static Sampler sampler_of(const Quad *quad)
{
    Transform to_unit = {.origin = {-1, -1}}; /* off the art, if the quad has no area */
    transform_invert(&quad->transform, &to_unit);
    Canvas art = canvas_part(quad->image->canvas, quad->region);
    bool is_soft = quad->has_soft_edges;
    return (Sampler){
        axis_of(to_unit.origin.x, to_unit.x_axis.x, to_unit.y_axis.x, art.width, is_soft),
        axis_of(to_unit.origin.y, to_unit.x_axis.y, to_unit.y_axis.y, art.height, is_soft), art,
        quad->is_smooth && art.width * art.height > 1, is_soft};
}

typedef struct {
    double first, last;
} Interval;

/* Narrows a strip's rows to those that come between two opposite edges of the art. */
static Interval between_edges(Interval rows, const Axis *axis, double start)
{
    double near = (axis->least - start) * axis->rows_per_texel;
    double far = (axis->most - start) * axis->rows_per_texel;
    return (Interval){greater(lesser(near, far), rows.first),
                      lesser(greater(near, far), rows.last)};
}

/* Eight columns of up to STENCIL_ROWS. */
typedef struct {
    uint32_t rows; /* a bit for each that may touch the quad */
    int64_t u, v;  /* of the top left pixel; 0 if there are no rows */
} Strip;

static Strip strip_at(const Sampler *sampler, int x, int y, int height)
{
    const Axis *u = &sampler->u;
    const Axis *v = &sampler->v;
    Vec start = {u->origin + x * u->per_x + y * u->per_y, v->origin + x * v->per_x + y * v->per_y};
    Interval rows = between_edges(between_edges((Interval){0, height - 1}, u, start.x), v, start.y);
    if (!(rows.first <= rows.last && u->span < LONGEST_STEP && v->span < LONGEST_STEP))
        return (Strip){0};
    int first = STENCIL_ROWS - (int)(STENCIL_ROWS - rows.first); /* which rounds up */
    return (Strip){UINT32_MAX << first & UINT32_MAX >> (STENCIL_ROWS - 1 - (int)rows.last),
                   to_fixed(start.x), to_fixed(start.y)};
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

static Eight with_soft_edges(const Sampler *sampler, Eight texels, int64_t u, int64_t v)
{
    Vec first = vec_scale((Vec){(double)u, (double)v}, 1.0 / (INT64_C(1) << FRACTION_BITS));
    uint32_t shares[8];
    for (int lane = 0; lane < 8; lane++) {
        double inside = share_inside(&sampler->u, first.x + lane * sampler->u.per_x) *
                        share_inside(&sampler->v, first.y + lane * sampler->v.per_x);
        shares[lane] = (uint32_t)(inside * 256 + 0.5);
    }
    return eight_mix((const Eight[4]){texels}, (const Eight[4]){eight_weights(*(Eight *)shares)},
                     128);
}

static Eight sample_row(const Sampler *sampler, const Strip *strip, int row)
{
    int64_t first_u = strip->u + row * sampler->u.fixed_per_y;
    int64_t first_v = strip->v + row * sampler->v.fixed_per_y;
    Positions u = positions_from(&sampler->u, first_u);
    Positions v = positions_from(&sampler->v, first_v);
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
        return with_soft_edges(sampler, texels, first_u, first_v);
    return texels & inside;
}

FOR_ANY_PROCESSOR static void sample_all(const Quad *quad, Rect area, Canvas target)
{
    const Sampler sampler = sampler_of(quad);
    for (int y = 0; y < area.height; y += STENCIL_ROWS) {
        for (int x = 0; x < area.width; x += STRIP_WIDTH) {
            Strip strip =
                strip_at(&sampler, area.x + x, area.y + y, MIN(STENCIL_ROWS, area.height - y));
            for (uint32_t rows = strip.rows; rows; rows &= rows - 1) {
                int row = __builtin_ctz(rows);
                eight_store(target.pixels + (y + row) * target.stride + x,
                            sample_row(&sampler, &strip, row), area.width - x);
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

FOR_ANY_PROCESSOR static void sample_open(const Quad *quad, const Opening *opening)
{
    const Sampler sampler = sampler_of(quad);
    Rect area = opening->area;
    Pixel *pixels = opening->pixels;
    ptrdiff_t stride = opening->stride;
    for (int x = 0; x < area.width; x += STRIP_WIDTH) {
        uint32_t rows = opening->shown[x / STRIP_WIDTH];
        if (!rows)
            continue;
        Strip strip = strip_at(&sampler, area.x + x, opening->top + area.y, area.height);
        Findings findings = {{0}, {0}};
        for (rows &= strip.rows; rows; rows &= rows - 1) {
            int row = __builtin_ctz(rows);
            Eight texels = sample_row(&sampler, &strip, row);
            *(Eight *)(pixels + row * stride + x) = texels;
            findings_add(&findings, texels, rows & -rows);
        }
        opening_take(opening, x, &findings);
    }
}

FOR_AVX2 static void sample_open_avx2(const Quad *quad, const Opening *opening)
{
    sample_open(quad, opening);
}

void sample_turned_opening(const Quad *quad, const Opening *opening)
{
    (simd_has_avx2() ? sample_open_avx2 : sample_open)(quad, opening);
}
