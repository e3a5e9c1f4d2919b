/* A map's walls and art as a coarse picture, with one value for each cell. */
#include "project/guess/things.h"

enum { LONGEST_SIDE = 256 };

static const Node *map_of(const Node *node)
{
    return node->kind == NODE_MAP ? node : map_of(node->parent);
}

static unsigned flags_of(const Thing *thing, Evidence weakest)
{
    Role role = thing->match.role;
    bool is_wall =
        (role == ROLE_WALL || role == ROLE_GROUND || role == ROLE_PLATFORM || role == ROLE_MASK) &&
        thing->match.evidence <= weakest;
    return (is_wall ? PLAN_WALL : 0U) | (role == ROLE_MASK ? PLAN_MASK : 0U);
}

/* In the map's cells, not rounded. */
static Box in_cells(const Plan *plan, Box box)
{
    Vec corner = node_scene_transform(plan->map).origin;
    Size cell = plan->map->map->projection.cell;
    return (Box){(box.left - corner.x) / cell.width, (box.top - corner.y) / cell.height,
                 (box.right - corner.x) / cell.width, (box.bottom - corner.y) / cell.height};
}

/* A large polygon or polyline may be the outline of a whole room, so its box says nothing. */
static void paint_object(Plan *plan, const Node *object, unsigned flags)
{
    const double margin = 0.25;
    Box box = in_cells(plan, node_scene_bounds(object));
    if (object->points && box.right - box.left > 4 && box.bottom - box.top > 4)
        return;
    Rect cells = rect_around((Box){box.left + margin, box.top + margin,
                                   greater(box.right - margin, box.left + 2 * margin),
                                   greater(box.bottom - margin, box.top + 2 * margin)});
    cells = rect_intersect(cells, plan->cells);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            plan->flags[(y - plan->cells.y) * plan->cells.width + x - plan->cells.x] |=
                (uint8_t)flags;
}

Plan plan_of_map(const Node *map, const GArray *things, Evidence weakest)
{
    Rect all = map->map->cells;
    Rect cells = {all.x, all.y + MAX(0, all.height - LONGEST_SIDE), MIN(all.width, LONGEST_SIDE),
                  MIN(all.height, LONGEST_SIDE)};
    Plan plan = {map, cells, g_new0(uint8_t, (size_t)cells.width * (size_t)cells.height + 1)};
    if (things->len == 0)
        return plan;
    const Thing *end = (const Thing *)things->data + things->len;
    for (const Thing *thing = (const Thing *)things->data; thing < end;) {
        const Node *layer = thing->layer;
        bool is_here = map_of(layer) == map;
        if (thing->object || !is_here) {
            if (is_here && flags_of(thing, weakest))
                paint_object(&plan, thing->object, flags_of(thing, weakest));
            thing++;
            continue;
        }
        g_autofree uint8_t *flags = g_new0(uint8_t, layer->tile_layer.map->tiles->len);
        for (; thing < end && thing->layer == layer; thing++)
            flags[thing->index] =
                (uint8_t)(flags_of(thing, weakest) | (node_is_shown(layer) ? PLAN_ART : 0U));
        tile_grid_flag_cells(layer->tile_layer.grid, layer->tile_layer.map->projection.cell, cells,
                             map->map->projection.cell, flags, plan.flags);
    }
    return plan;
}

void plan_release(Plan *plan)
{
    g_free(plan->flags);
}

unsigned plan_at_point(const Plan *plan, Vec point)
{
    Box at = in_cells(plan, (Box){point.x, point.y, point.x, point.y});
    return plan_at(plan, floor_to_int(at.left), floor_to_int(at.top));
}
