#include "sim/shape.h"

Shape shape_of_box(Box box, bool is_round)
{
    Vec half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    double radius = is_round ? lesser(half.x, half.y) : 0;
    return (Shape){box_centre(box), {half.x - radius, half.y - radius}, radius};
}

Box shape_bounds(const Shape *shape)
{
    Vec reach = {shape->half.x + shape->radius, shape->half.y + shape->radius};
    return (Box){shape->centre.x - reach.x, shape->centre.y - reach.y, shape->centre.x + reach.x,
                 shape->centre.y + reach.y};
}

static double sign_of(double value)
{
    return value > 0 ? 1 : -1;
}

double shape_depth(const Shape *shape, const Shape *obstacle, Vec *normal)
{
    Vec apart = vec_subtract(shape->centre, obstacle->centre);
    Vec gap = {fabs(apart.x) - shape->half.x - obstacle->half.x,
               fabs(apart.y) - shape->half.y - obstacle->half.y};
    double radius = shape->radius + obstacle->radius;
    if (gap.x >= 0 && gap.y >= 0 && gap.x + gap.y > SHAPE_SKIN) {
        double length = vec_length(gap);
        *normal = (Vec){sign_of(apart.x) * gap.x / length, sign_of(apart.y) * gap.y / length};
        return radius - length;
    }
    *normal = gap.x > gap.y ? (Vec){sign_of(apart.x), 0} : (Vec){0, sign_of(apart.y)};
    return radius - greater(gap.x, gap.y);
}

bool shape_overlaps(const Shape *shape, const Shape *obstacle)
{
    Vec normal;
    return shape_depth(shape, obstacle, &normal) > SHAPE_SKIN;
}

/* When a point that moves along one axis is within `reach` of zero. */
static bool slab(double start, double motion, double reach, double *enter, double *leave)
{
    if (motion == 0) {
        *enter = -INFINITY;
        *leave = INFINITY;
        return fabs(start) < reach;
    }
    *enter = (-sign_of(motion) * reach - start) / motion;
    *leave = (sign_of(motion) * reach - start) / motion;
    return true;
}

static bool ray_meets_circle(Vec start, Vec motion, double radius, Hit *hit)
{
    double a = vec_dot(motion, motion);
    double b = vec_dot(start, motion);
    double discriminant = b * b - a * (vec_dot(start, start) - radius * radius);
    if (b >= 0 || discriminant <= 0)
        return false;
    hit->time = hit->priority = (-b - sqrt(discriminant)) / a;
    hit->normal = vec_scale(vec_add(start, vec_scale(motion, hit->priority)), 1 / radius);
    return hit->priority <= 1;
}

static bool ray_meets(Vec start, Vec motion, Vec half, double radius, Hit *hit)
{
    Vec enter;
    Vec leave;
    if (!slab(start.x, motion.x, half.x + radius, &enter.x, &leave.x) ||
        !slab(start.y, motion.y, half.y + radius, &enter.y, &leave.y))
        return false;
    double first = greater(enter.x, enter.y);
    double last = lesser(leave.x, leave.y);
    if (first >= last || first > 1 || last <= 0)
        return false;

    Vec point = vec_add(start, vec_scale(motion, greater(first, 0)));
    if (radius > 0 && fabs(point.x) >= half.x && fabs(point.y) >= half.y) {
        Vec corner = {sign_of(point.x) * half.x, sign_of(point.y) * half.y};
        return ray_meets_circle(vec_subtract(start, corner), motion, radius, hit);
    }
    hit->normal = enter.x > enter.y ? (Vec){-sign_of(motion.x), 0} : (Vec){0, -sign_of(motion.y)};
    hit->time = first;
    /* Corner to corner at a seam, the neighbour's flat face is what was really hit. */
    hit->priority = first + (fabs(enter.x - enter.y) < 1e-9 ? 2e-9 : 0);
    return true;
}

bool shape_sweep(const Shape *shape, Vec motion, const Shape *obstacle, Hit *hit)
{
    Vec half = vec_add(shape->half, obstacle->half);
    double radius = shape->radius + obstacle->radius;
    if (radius > SHAPE_SKIN)
        radius -= SHAPE_SKIN;
    else
        half = (Vec){half.x - SHAPE_SKIN, half.y - SHAPE_SKIN};
    if (vec_is_zero(motion) ||
        !ray_meets(vec_subtract(shape->centre, obstacle->centre), motion, half, radius, hit))
        return false;
    /* The ray went through the skin; step back out of it. */
    hit->time = greater(0, hit->time + SHAPE_SKIN / vec_dot(motion, hit->normal));
    return true;
}
