#include "sim/obstacles.h"

static void add_near(Obstacle obstacle, Vicinity near, GArray *found)
{
    if (boxes_meet(shape_bounds(&obstacle.shape), near.box))
        g_array_append_val(found, obstacle);
}

void obstacles_of_polygon(Node *node, const Vec *corners, size_t count, bool is_closed,
                          Vicinity near, GArray *found)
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

void obstacles_of_tile_contours(Node *node, const Tile *tile, Transform place, Vicinity near,
                                GArray *found)
{
    Transform to_unit = transform_onto(0, 0, 1.0 / tile->size.width, 1.0 / tile->size.height);
    place = transform_compose(&place, &to_unit);
    for (guint i = 0; i < tile->contours->len; i++) {
        const Contour *contour = &g_array_index(tile->contours, Contour, i);
        size_t count = contour->corners->len;
        g_autofree Vec *corners = g_memdup2(contour->corners->data, count * sizeof(Vec));
        corners_transform(corners, count, &place);
        obstacles_of_polygon(node, corners, count, contour->is_closed, near, found);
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
        obstacles_of_tile_contours(node, tile, transform_compose(&place, &art), near, found);
        return true;
    }
    if (is_plain(node, &place))
        return false;
    Contour contour = contour_of_node(node, &place);
    g_autoptr(GArray) corners = contour.corners;
    obstacles_of_polygon(node, (const Vec *)corners->data, corners->len, contour.is_closed, near,
                         found);
    return true;
}
