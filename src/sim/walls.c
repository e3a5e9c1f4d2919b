#include "sim/walls.h"

#include "scene/behaviour.h"

bool obstacles_touch(const GArray *obstacles, const Shape *shape)
{
    for (guint i = 0; i < obstacles->len; i++)
        if (shape_overlaps(shape, &g_array_index(obstacles, Obstacle, i).shape))
            return true;
    return false;
}

void obstacles_make_one_way(GArray *obstacles, guint first)
{
    for (guint i = first; i < obstacles->len; i++)
        g_array_index(obstacles, Obstacle, i).is_one_way = true;
}

double obstacle_depth(const Obstacle *obstacle, const Shape *shape, Vec *normal)
{
    double depth = shape_depth(shape, &obstacle->shape, normal);
    if (depth <= SHAPE_SKIN || !obstacle->covered_sides)
        return depth;
    Box own = shape_bounds(shape);
    Box other = shape_bounds(&obstacle->shape);
    const double depths[DIRECTION_COUNT] = {
        [LEFT] = own.right - other.left,
        [RIGHT] = other.right - own.left,
        [UP] = own.bottom - other.top,
        [DOWN] = other.bottom - own.top,
    };
    bool is_way_open = true;
    for (Direction side = 0; side < DIRECTION_COUNT; side++)
        is_way_open &=
            !(obstacle->covered_sides >> side & 1 && vec_dot(*normal, direction_vector(side)) > 0);
    if (is_way_open)
        return depth;

    /* A tile with no open side gives no way out, and holds nothing back. */
    depth = INFINITY;
    *normal = (Vec){0, 0};
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        if (!(obstacle->covered_sides >> side & 1) && depths[side] < depth) {
            depth = depths[side];
            *normal = direction_vector(side);
        }
    }
    return isinf(depth) ? 2 * SHAPE_SKIN : depth;
}
