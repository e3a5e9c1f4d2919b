#include "sim/obstacles.h"

bool nodes_are_nested(const Node *a, const Node *b)
{
    return (node_encloses(a, b) && !node_is_level_of_world(a)) ||
           (node_encloses(b, a) && !node_is_level_of_world(b));
}

void obstacles_named(Sim *sim, const Node *mover, const Name *names, Vicinity near, GArray *found)
{
    if (!names)
        return;
    const GPtrArray *bodies = world_near(sim, near.box);
    for (guint i = 0; bodies && i < bodies->len; i++) {
        const Body *body = bodies->pdata[i];
        if (!node_collides_as(body->node, names) || nodes_are_nested(body->node, mover))
            continue;
        guint first = found->len;
        if (!obstacles_of_contours(body->node, near, found))
            g_array_append_vals(found, &(Obstacle){body->shape, body->node}, 1);
        if (body->node->is_one_way)
            obstacles_make_one_way(found, first);
    }
    obstacles_of_tiles(sim, names, near, found);
}

/* An edge is a wall outside the area, so thick and long that inwards is the only way out of it. */
void obstacles_of_edges(Box area, unsigned sides, Box near, GArray *found)
{
    if (near.left > area.left && near.right < area.right && near.top > area.top &&
        near.bottom < area.bottom)
        return;
    Box all = box_union(area, near);
    double more = ceil(all.right - all.left + all.bottom - all.top) + 1;
    all = (Box){floor(all.left) - more, floor(all.top) - more, ceil(all.right) + more,
                ceil(all.bottom) + more};
    const Box walls[DIRECTION_COUNT] = {
        [LEFT] = {all.left, all.top, area.left, all.bottom},
        [RIGHT] = {area.right, all.top, all.right, all.bottom},
        [UP] = {all.left, all.top, all.right, area.top},
        [DOWN] = {all.left, area.bottom, all.right, all.bottom},
    };
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        Obstacle wall = {shape_of_box(walls[side], false)};
        if (sides >> side & 1)
            g_array_append_val(found, wall);
    }
}

bool obstacles_overlap(const Context *context, const Node *mover, const Shape *shape,
                       const Name *names)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    obstacles_named(context->sim, mover, names, vicinity_of(shape), found);
    for (const Name *name = names; name && *name; name++) {
        const Node *one =
            *name == NAME_SELF || *name == NAME_OTHER ? world_first(context, *name) : NULL;
        if (one && one != mover)
            g_array_append_vals(found, &(Obstacle){node_shape(one)}, 1);
    }
    return obstacles_touch(found, shape);
}
