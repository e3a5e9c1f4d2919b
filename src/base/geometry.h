/* Points, boxes and affine transforms, with y pointing down. A Box is continuous and a Rect counts
 * whole pixels or cells; both hold their left and top edges but not their right and bottom. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double x, y;
} Vec;

typedef struct {
    int width, height;
} Size;

typedef struct {
    double left, top, right, bottom;
} Box;

typedef struct {
    int x, y, width, height;
} Rect;

/* Takes (x, y) to origin + x * x_axis + y * y_axis. */
typedef struct {
    Vec x_axis, y_axis, origin;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){{1, 0}, {0, 1}, {0, 0}})

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* Rounds down. It clamps to 1e9, so every double is safe, and so is the sum of two results. */
static inline int floor_to_int(double value)
{
    double within = lesser(greater(value, -1e9), 1e9);
    int whole = (int)within; /* floor() is a call on a plain x86-64 */
    return whole - (within < whole);
}

static inline int ceil_to_int(double value)
{
    return -floor_to_int(-value);
}

/* The nearest pixel edge. The nudge makes two tiles agree on an edge that they reach by different
 * arithmetic, so that no seam opens at half a pixel. */
static inline int snap_to_int(double value)
{
    double nudged = value + 0.500001;
    int whole = (int)nudged;
    return whole - (nudged < whole);
}

/* The same for a value that may be too large for an int. */
static inline double snap(double value)
{
    return fabs(value) < 1e9 ? snap_to_int(value) : floor(value + 0.5);
}

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_subtract(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec v, double factor)
{
    return (Vec){v.x * factor, v.y * factor};
}

static inline double vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline bool vec_is_zero(Vec v)
{
    return v.x == 0 && v.y == 0;
}

static inline Vec box_centre(Box box)
{
    return (Vec){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline Vec transform_vector(const Transform *t, Vec v)
{
    return (Vec){t->x_axis.x * v.x + t->y_axis.x * v.y, t->x_axis.y * v.x + t->y_axis.y * v.y};
}

static inline Vec transform_point(const Transform *t, Vec point)
{
    Vec turned = transform_vector(t, point);
    return (Vec){turned.x + t->origin.x, turned.y + t->origin.y};
}

/* Applies `inner` first. */
static inline Transform transform_compose(const Transform *outer, const Transform *inner)
{
    return (Transform){transform_vector(outer, inner->x_axis),
                       transform_vector(outer, inner->y_axis),
                       transform_point(outer, inner->origin)};
}

/* Takes the unit square to that box. */
static inline Transform transform_onto(double x, double y, double width, double height)
{
    return (Transform){{width, 0}, {0, height}, {x, y}};
}

static inline Transform transform_onto_box(Box box)
{
    return transform_onto(box.left, box.top, box.right - box.left, box.bottom - box.top);
}

/* Whether edges stay horizontal and vertical, as they also do in flips and quarter turns. */
static inline bool transform_is_upright(const Transform *t)
{
    return (t->x_axis.y == 0 && t->y_axis.x == 0) || (t->x_axis.x == 0 && t->y_axis.y == 0);
}

/* An x and a y in one SIMD vector. */
typedef double VecLanes __attribute__((vector_size(sizeof(Vec))));

/* Zero in each lane that is not negative. It has no branch, since the signs in a crowd of turned
 * sprites cannot be predicted. */
static inline VecLanes negative_part(VecLanes v)
{
    typedef int64_t Bits __attribute__((vector_size(sizeof(Vec))));
    return (VecLanes)((Bits)v & (Bits)(v < 0));
}

/* The bounds of the transformed unit square. */
static inline Box transform_unit_bounds(const Transform *t)
{
    VecLanes origin = {t->origin.x, t->origin.y};
    VecLanes across = {t->x_axis.x, t->x_axis.y};
    VecLanes down = {t->y_axis.x, t->y_axis.y};
    VecLanes least = origin + negative_part(across) + negative_part(down);
    VecLanes most = origin - negative_part(-across) - negative_part(-down);
    return (Box){least[0], least[1], most[0], most[1]};
}

/* Whether they overlap or touch. */
static inline bool boxes_meet(Box a, Box b)
{
    return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

static inline bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline Rect rect_intersect(Rect a, Rect b)
{
    int left = a.x > b.x ? a.x : b.x;
    int top = a.y > b.y ? a.y : b.y;
    int right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    return (Rect){left, top, right - left, bottom - top};
}

static inline bool rect_contains(Rect outer, Rect inner)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

/* The smallest Rect that holds the box. */
static inline Rect rect_around(Box box)
{
    int left = floor_to_int(box.left);
    int top = floor_to_int(box.top);
    return (Rect){left, top, ceil_to_int(box.right) - left, ceil_to_int(box.bottom) - top};
}

static inline Box box_of_rect(Rect rect)
{
    return (Box){rect.x, rect.y, (double)rect.x + rect.width, (double)rect.y + rect.height};
}

static inline Box box_intersect(Box a, Box b)
{
    return (Box){greater(a.left, b.left), greater(a.top, b.top), lesser(a.right, b.right),
                 lesser(a.bottom, b.bottom)};
}

/* An empty Rect adds nothing. */
Rect rect_union(Rect a, Rect b);
Box box_union(Box a, Box b);

/* Clockwise about the origin, and exact at quarter turns. */
Transform transform_rotation(double degrees);

/* False if the transform flattens the plane. */
static inline bool transform_invert(const Transform *t, Transform *inverse)
{
    double area = t->x_axis.x * t->y_axis.y - t->x_axis.y * t->y_axis.x;
    if (!isnormal(area))
        return false;
    Transform result = {{t->y_axis.y / area, -t->x_axis.y / area},
                        {-t->y_axis.x / area, t->x_axis.x / area},
                        {0, 0}};
    result.origin = transform_vector(&result, (Vec){-t->origin.x, -t->origin.y});
    *inverse = result;
    return true;
}

/* The bounds of the transformed box. */
Box transform_box(const Transform *t, Box box);

static inline double vec_length(Vec v)
{
    return sqrt(v.x * v.x + v.y * v.y);
}

/* Division that rounds down for negative numbers too. */
static inline int floor_divide(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}
