/* Finds which rows of which strips a turned quad may touch. It is a header so that turned.c can
 * compile it for each instruction set. */
#pragma once

#include "paint/opening.h"

/* One of the art's coordinates, in texels: its value at the frame's first pixel, and how it grows
 * with each column and each row. */
typedef struct {
    double origin;
    Vec step;
} Coordinate;

/* The space between two parallel edges of a hull, measured across them. */
typedef struct {
    Interval interval; /* in which the first of eight pixels lies, if any of them may show */
    double rows_per_texel;
} Slab;

typedef struct {
    Coordinate u, v;
    Slab along_u, along_v, along_sum, along_difference;
} Footprint;

/* Strips side by side. */
typedef struct {
    Eight rows;                              /* a bit for each that may touch the quad */
    double u[GROUP_STRIPS], v[GROUP_STRIPS]; /* of each one's top left pixel */
} StripGroup;

static inline Slab slab_of(Interval interval, Vec step)
{
    const double rounding = 1e-6;
    double middle = (STRIP_WIDTH - 1) / 2.0 * step.x; /* of the eight, from the first */
    double reach = fabs(middle) + rounding;
    return (Slab){{interval.least - middle - reach, interval.most - middle + reach},
                  fabs(step.y) > 1e-30 ? 1 / step.y : 1e30};
}

static inline Footprint footprint_of(const Hull *hull, Coordinate u, Coordinate v)
{
    return (Footprint){u,
                       v,
                       slab_of(hull->x, u.step),
                       slab_of(hull->y, v.step),
                       slab_of(hull->sum, vec_add(u.step, v.step)),
                       slab_of(hull->difference, vec_subtract(u.step, v.step))};
}

/* Narrows a strip's rows to those in the slab. `start` is where its top left pixel lies across
 * that. */
static inline Interval rows_in_slab(Interval rows, const Slab *slab, double start)
{
    double near = (slab->interval.least - start) * slab->rows_per_texel;
    double far = (slab->interval.most - start) * slab->rows_per_texel;
    return (Interval){greater(lesser(near, far), rows.least),
                      lesser(greater(near, far), rows.most)};
}

/* The strips start at that pixel of the frame. The loop has no branch, so that the compiler makes
 * vectors of it. */
static inline void find_strips(StripGroup *group, const Footprint *footprint, int x, int y,
                               int height)
{
    const Coordinate *u = &footprint->u;
    const Coordinate *v = &footprint->v;
    uint32_t found[GROUP_STRIPS];
    for (int i = 0; i < GROUP_STRIPS; i++) {
        Vec pixel = {x + i * STRIP_WIDTH, y};
        Vec start = {u->origin + vec_dot(pixel, u->step), v->origin + vec_dot(pixel, v->step)};
        Interval rows = rows_in_slab((Interval){0, height - 1}, &footprint->along_u, start.x);
        rows = rows_in_slab(rows, &footprint->along_v, start.y);
        rows = rows_in_slab(rows, &footprint->along_sum, start.x + start.y);
        rows = rows_in_slab(rows, &footprint->along_difference, start.x - start.y);
        int first = STENCIL_ROWS -
                    (int)(STENCIL_ROWS - lesser(rows.least, height - 1)); /* which rounds up */
        int last = (int)greater(rows.most, 0);
        found[i] = UINT32_MAX << first & UINT32_MAX >> (STENCIL_ROWS - 1 - last) &
                   -(uint32_t)(rows.least <= rows.most);
        group->u[i] = start.x;
        group->v[i] = start.y;
    }
    group->rows = *(const Eight *)found;
}
