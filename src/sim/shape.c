#include "sim/shape.h"

Shape shape_of_box(Box box, bool is_round)
{
    Vec half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    double radius = is_round ? lesser(half.x, half.y) : 0;
    return (Shape){box_centre(box), {half.x - radius, half.y - radius}, radius};
}

Shape shape_of_collider(const Collider *collider, Vec position)
{
    Transform own = collider->pose;
    own.origin = vec_add(own.origin, position);
    Transform place = transform_compose(&collider->to_scene, &own);
    return shape_of_box(transform_box(&place, collider->box), collider->is_round);
}

Shape shape_of_line(Vec from, Vec to)
{
    Vec half = vec_scale(vec_subtract(to, from), 0.5);
    Vec centre = vec_add(from, half);
    if (lesser(fabs(half.x), fabs(half.y)) < SHAPE_SKIN / 8)
        return (Shape){centre, {fabs(half.x), fabs(half.y)}};
    return (Shape){centre, .slant = half};
}

static double sign_of(double value)
{
    return value > 0 ? 1 : -1;
}

/* A box dragged along a line has three pairs of sides. */
enum { SIDE_PAIRS = 3 };

typedef struct {
    Vec edges[SIDE_PAIRS]; /* half of each */
    Vec normals[SIDE_PAIRS];
    double reaches[SIDE_PAIRS];
} Hexagon;

static Hexagon hexagon_between(const Shape *shape, const Shape *obstacle)
{
    Vec half = vec_add(shape->half, obstacle->half);
    Vec slant = obstacle->slant;
    Vec across = vec_scale((Vec){slant.y, -slant.x}, 1 / vec_length(slant));
    return (Hexagon){{slant, {half.x, 0}, {0, half.y}},
                     {across, {0, 1}, {1, 0}},
                     {half.x * fabs(across.x) + half.y * fabs(across.y), half.y + fabs(slant.y),
                      half.x + fabs(slant.x)}};
}

/* For a point outside it. */
static Vec nearest_on_hexagon(const Hexagon *hexagon, Vec point)
{
    Vec nearest = {0, 0};
    for (int side = 0; side < SIDE_PAIRS; side++) {
        Vec out =
            vec_scale(hexagon->normals[side], sign_of(vec_dot(point, hexagon->normals[side])));
        Vec middle = {0, 0};
        for (int other = (side + 1) % SIDE_PAIRS; other != side; other = (other + 1) % SIDE_PAIRS)
            middle = vec_add(middle, vec_scale(hexagon->edges[other],
                                               sign_of(vec_dot(hexagon->edges[other], out))));
        Vec edge = hexagon->edges[side];
        double along = vec_is_zero(edge)
                           ? 0
                           : vec_dot(vec_subtract(point, middle), edge) / vec_dot(edge, edge);
        Vec candidate = vec_add(middle, vec_scale(edge, lesser(greater(along, -1), 1)));
        if (side == 0 ||
            vec_length(vec_subtract(point, candidate)) < vec_length(vec_subtract(point, nearest)))
            nearest = candidate;
    }
    return nearest;
}

static double depth_in_slant(const Shape *shape, const Shape *obstacle, Vec *normal)
{
    Hexagon hexagon = hexagon_between(shape, obstacle);
    Vec apart = vec_subtract(shape->centre, obstacle->centre);
    double gap = -INFINITY;
    *normal = hexagon.normals[0];
    for (int side = 0; side < SIDE_PAIRS; side++) {
        double along = vec_dot(apart, hexagon.normals[side]);
        if (fabs(along) - hexagon.reaches[side] > gap) {
            gap = fabs(along) - hexagon.reaches[side];
            *normal = vec_scale(hexagon.normals[side], sign_of(along));
        }
    }
    if (gap > SHAPE_SKIN) {
        Vec out = vec_subtract(apart, nearest_on_hexagon(&hexagon, apart));
        gap = vec_length(out);
        *normal = vec_scale(out, 1 / gap);
    }
    return shape->radius + obstacle->radius - gap;
}

double shape_depth(const Shape *shape, const Shape *obstacle, Vec *normal)
{
    if (!vec_is_zero(obstacle->slant))
        return depth_in_slant(shape, obstacle, normal);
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

static bool ray_meets_hexagon(Vec start, Vec motion, const Hexagon *hexagon, double radius,
                              Hit *hit)
{
    double first = -INFINITY;
    double last = INFINITY;
    for (int side = 0; side < SIDE_PAIRS; side++) {
        Vec normal = hexagon->normals[side];
        double enter = 0;
        double leave = 0;
        if (!slab(vec_dot(start, normal), vec_dot(motion, normal), hexagon->reaches[side] + radius,
                  &enter, &leave))
            return false;
        if (enter > first) {
            first = hit->time = hit->priority = enter;
            hit->normal = vec_scale(normal, -sign_of(vec_dot(motion, normal)));
        }
        last = lesser(last, leave);
    }
    if (first >= last || first > 1 || last <= 0)
        return false;
    Vec point = vec_add(start, vec_scale(motion, greater(first, 0)));
    Vec corner = nearest_on_hexagon(hexagon, point);
    if (radius > 0 && vec_length(vec_subtract(point, corner)) > radius + 1e-9)
        return ray_meets_circle(vec_subtract(start, corner), motion, radius, hit);
    return true;
}

static bool ray_meets_obstacle(const Shape *shape, Vec motion, const Shape *obstacle, Hit *hit)
{
    Vec start = vec_subtract(shape->centre, obstacle->centre);
    Vec half = vec_add(shape->half, obstacle->half);
    double radius = shape->radius + obstacle->radius - SHAPE_SKIN;
    if (!vec_is_zero(obstacle->slant)) {
        Hexagon hexagon = hexagon_between(shape, obstacle);
        return ray_meets_hexagon(start, motion, &hexagon, radius, hit);
    }
    return radius > 0
               ? ray_meets(start, motion, half, radius, hit)
               : ray_meets(start, motion, (Vec){half.x - SHAPE_SKIN, half.y - SHAPE_SKIN}, 0, hit);
}

bool shape_sweep(const Shape *shape, Vec motion, const Shape *obstacle, Hit *hit)
{
    if (vec_is_zero(motion) || !ray_meets_obstacle(shape, motion, obstacle, hit))
        return false;
    /* The ray went through the skin; step back out of it. */
    hit->time = greater(0, hit->time + SHAPE_SKIN / vec_dot(motion, hit->normal));
    return true;
}
