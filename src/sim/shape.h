/* The geometry of collision. A shape is a box with rounded corners: a plain box has no radius, and
 * a circle no half sides. An obstacle may also have a slant, which sweeps the box along a line to
 * make the sloping edge of a polygon. The Minkowski sum of two such shapes is a third, so every
 * test is of a point or a ray against that sum.
 *
 * Shapes that only lie side by side do not overlap, so things slide along walls and past the seams
 * between tiles. */
#pragma once

#include "base/geometry.h"

typedef struct {
    Vec centre, half;
    double radius;
    Vec slant; /* from the middle of the line to one end; zero, or diagonal */
} Shape;

/* An overlap of less than this is rounding. */
#define SHAPE_SKIN 1e-6

typedef struct {
    double time;     /* the fraction of the motion that brings the shapes flush */
    double priority; /* of several hits, the one with the least comes first */
    Vec normal;      /* out of the obstacle */
} Hit;

/* All that gives a thing its shape, but for its position. */
typedef struct {
    Box box; /* in its own pixels */
    bool is_round;
    Transform pose;     /* from its own pixels to its parent's, if its position were 0,0 */
    Transform to_scene; /* from its parent's pixels */
} Collider;

/* A point at which a moving thing's path changed direction, because it hit something. */
typedef struct {
    Vec centre;          /* just inside what it hit, so that the two count as touching */
    double time;         /* as a fraction of the tick */
    struct Node *struck; /* NULL for a tile or an edge */
} Bend;

enum { MOST_BENDS = 8 };

Shape shape_of_collider(const Collider *collider, Vec position);
Shape shape_of_box(Box box, bool is_round);
Shape shape_of_line(Vec from, Vec to);

static inline Box shape_bounds(const Shape *shape)
{
    Vec reach = {shape->half.x + shape->radius + fabs(shape->slant.x),
                 shape->half.y + shape->radius + fabs(shape->slant.y)};
    return (Box){shape->centre.x - reach.x, shape->centre.y - reach.y, shape->centre.x + reach.x,
                 shape->centre.y + reach.y};
}

/* How deep `shape` is in `obstacle`, and the shortest way out. Negative if they are apart. */
double shape_depth(const Shape *shape, const Shape *obstacle, Vec *normal);
bool shape_overlaps(const Shape *shape, const Shape *obstacle);

/* Whether a shape that does not overlap the obstacle would enter it during the motion. */
bool shape_sweep(const Shape *shape, Vec motion, const Shape *obstacle, Hit *hit);
