#include "sim/obstacles.h"

bool node_collides_as(const Node *node, const Name *names)
{
    if (node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER || node->kind == NODE_MAP)
        return false;
    return node_answers_to_any(node, names) || (node->parent && node->parent->kind == NODE_LAYER &&
                                                node_answers_to_any(node->parent, names));
}

static bool encloses(const Node *outer, const Node *inner)
{
    return inner && (inner == outer || encloses(outer, inner->parent));
}

bool nodes_are_kin(const Node *a, const Node *b)
{
    return encloses(a, b) || encloses(b, a);
}

static bool boxes_meet(Box a, Box b)
{
    return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

static void add_near(Obstacle obstacle, Vicinity near, GArray *found)
{
    if (boxes_meet(shape_bounds(&obstacle.shape), near.box))
        g_array_append_val(found, obstacle);
}

static void add_polygon(Node *node, const Vec *corners, size_t count, bool is_closed, Vicinity near,
                        GArray *found)
{
    Box box;
    if (is_closed && corners_make_box(corners, count, &box))
        add_near((Obstacle){shape_of_box(box, false), node}, near, found);
    else if (is_closed && corners_enclose(corners, count, near.centre))
        add_near((Obstacle){{near.centre, .radius = 2 * SHAPE_SKIN}, node, ALL_DIRECTIONS}, near,
                 found);
    else
        for (size_t i = 0; i + !is_closed < count; i++)
            add_near((Obstacle){shape_of_line(corners[i], corners[(i + 1) % count]), node}, near,
                     found);
}

/* `place` takes the tile, as a unit square, to the scene. */
static void add_tile_contours(Node *node, const Tile *tile, Transform place, Vicinity near,
                              GArray *found)
{
    Transform to_unit = transform_onto(0, 0, 1.0 / tile->size.width, 1.0 / tile->size.height);
    place = transform_compose(&place, &to_unit);
    for (guint i = 0; i < tile->contours->len; i++) {
        const Contour *contour = &g_array_index(tile->contours, Contour, i);
        g_autofree Vec *corners = g_new(Vec, contour->corners->len);
        for (guint corner = 0; corner < contour->corners->len; corner++)
            corners[corner] = transform_point(&place, g_array_index(contour->corners, Vec, corner));
        add_polygon(node, corners, contour->corners->len, contour->is_closed, near, found);
    }
}

static bool is_plain(const Node *node, const Transform *place)
{
    Transform slant = node_slant(node);
    bool has_own_curve =
        node->kind == NODE_SHAPE && (node->points || (node->shape.kind == OUTLINE_ELLIPSE &&
                                                      node->now.width != node->now.height));
    return transform_is_upright(place) && transform_is_upright(&slant) && !has_own_curve;
}

bool obstacles_of_contours(Node *node, Vicinity near, GArray *found)
{
    if ((node->kind != NODE_SHAPE && node->kind != NODE_TILE_OBJECT) || node->hit_area)
        return false;
    Transform place = node_scene_transform(node);
    const Tile *tile = node->kind == NODE_TILE_OBJECT ? node->tile_object.tile : NULL;
    if (tile && tile->contours && !near.takes_whole_cells) {
        Transform art = tileset_place(tile->tileset, tile->size, node_own_bounds(node),
                                      node->tile_object.flips);
        add_tile_contours(node, tile, transform_compose(&place, &art), near, found);
        return true;
    }
    if (is_plain(node, &place))
        return false;
    Contour contour = contour_of_node(node, &place);
    g_autoptr(GArray) corners = contour.corners;
    add_polygon(node, (const Vec *)corners->data, corners->len, contour.is_closed, near, found);
    return true;
}

typedef struct {
    const Node *layer;
    const Name *names;
    Vicinity near;
    bool takes_all, takes_solid;
    Transform to_scene;
} TileSearch;

static const Tile *tile_at(const TileSearch *search, int x, int y, Cell *cell)
{
    *cell = tile_grid_get(search->layer->tile_layer.grid, x, y);
    const Tile *tile = *cell ? map_tile(search->layer->tile_layer.map, *cell) : NULL;
    const Name *roles = search->layer->tile_layer.roles;
    bool is_wanted = tile && (search->takes_all || (search->takes_solid && tile->is_solid) ||
                              names_contain(search->names, tile->class_name) ||
                              (roles && names_contain(search->names, roles[*cell & ~CELL_FLAGS])));
    return is_wanted ? tile : NULL;
}

static bool is_whole(const TileSearch *search, const Tile *tile)
{
    return tile && (!tile->contours || search->near.takes_whole_cells);
}

static unsigned buried_sides(const TileSearch *search, int x, int y)
{
    unsigned sides = 0;
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        Vec way = direction_vector(side);
        Cell cell = 0;
        sides |= (unsigned)is_whole(search, tile_at(search, x + (int)way.x, y + (int)way.y, &cell))
                 << side;
    }
    return sides;
}

static void add_tile(const TileSearch *search, int x, int y, GArray *found)
{
    Cell cell = 0;
    const Tile *tile = tile_at(search, x, y, &cell);
    if (!tile)
        return;
    const Projection *projection = &search->layer->tile_layer.map->projection;
    Box box = projection_cell_box(projection, x, y);
    if (!is_whole(search, tile)) {
        Transform art = tileset_place(tile->tileset, tile->size, tile_box(tile, box), cell);
        add_tile_contours(NULL, tile, transform_compose(&search->to_scene, &art), search->near,
                          found);
    } else if (projection->orientation == ORIENTATION_ORTHOGONAL) {
        Obstacle whole = {shape_of_box(transform_box(&search->to_scene, box), false),
                          .buried_sides = buried_sides(search, x, y)};
        g_array_append_val(found, whole);
    } else {
        Vec corners[PROJECTION_MOST_CORNERS];
        int count = projection_outline(projection, x, y, corners);
        for (int i = 0; i < count; i++)
            corners[i] = transform_point(&search->to_scene, corners[i]);
        add_polygon(NULL, corners, (size_t)count, true, search->near, found);
    }
}

void obstacles_of_tiles(const Sim *sim, const Name *names, Vicinity near, GArray *found)
{
    for (guint i = 0; names && i < sim->tile_layers->len; i++) {
        const Node *layer = sim->tile_layers->pdata[i];
        TileSearch search = {layer,
                             names,
                             near,
                             node_answers_to_any(layer, names),
                             names_contain(names, NAME_SOLID),
                             node_scene_transform(layer)};
        Transform to_layer;
        if (layer->is_removed || !transform_invert(&search.to_scene, &to_layer))
            continue;
        Rect cells = rect_intersect(
            map_cells_reaching(layer->tile_layer.map, transform_box(&to_layer, near.box)),
            tile_grid_extent(layer->tile_layer.grid));
        for (int y = cells.y; y < cells.y + cells.height; y++)
            for (int x = cells.x; x < cells.x + cells.width; x++)
                add_tile(&search, x, y, found);
    }
}

void obstacles_named(Sim *sim, const Node *mover, const Name *names, Vicinity near, GArray *found)
{
    if (!names)
        return;
    const GPtrArray *bodies = bodies_near(sim->bodies, near.box);
    for (guint i = 0; i < bodies->len; i++) {
        const Body *body = bodies->pdata[i];
        if (node_collides_as(body->node, names) && !nodes_are_kin(body->node, mover) &&
            !obstacles_of_contours(body->node, near, found)) {
            Obstacle obstacle = {body->shape, body->node};
            g_array_append_val(found, obstacle);
        }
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

bool obstacles_touch(const GArray *obstacles, const Shape *shape)
{
    for (guint i = 0; i < obstacles->len; i++)
        if (shape_overlaps(shape, &g_array_index(obstacles, Obstacle, i).shape))
            return true;
    return false;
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

double obstacle_depth(const Obstacle *obstacle, const Shape *shape, Vec *normal)
{
    double depth = shape_depth(shape, &obstacle->shape, normal);
    if (depth <= SHAPE_SKIN || !obstacle->buried_sides)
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
            !(obstacle->buried_sides >> side & 1 && vec_dot(*normal, direction_vector(side)) > 0);
    if (is_way_open)
        return depth;

    /* A tile with no open side gives no way out, and holds nothing back. */
    depth = INFINITY;
    *normal = (Vec){0, 0};
    for (Direction side = 0; side < DIRECTION_COUNT; side++) {
        if (!(obstacle->buried_sides >> side & 1) && depths[side] < depth) {
            depth = depths[side];
            *normal = direction_vector(side);
        }
    }
    return isinf(depth) ? 2 * SHAPE_SKIN : depth;
}
