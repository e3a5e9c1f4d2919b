#include "scene/layout.h"

Transform node_pose(const Node *node)
{
    const Fields *now = &node->now;
    Transform t = transform_onto(0, 0, now->scale_x, now->scale_y);
    if (now->flip_x || now->flip_y) {
        Transform mirror = transform_onto(now->flip_x * now->width, now->flip_y * now->height,
                                          now->flip_x ? -1 : 1, now->flip_y ? -1 : 1);
        t = transform_compose(&t, &mirror);
    }
    if (now->rotation != 0) {
        Vec pivot = {now->pivot_x * now->width * now->scale_x,
                     now->pivot_y * now->height * now->scale_y};
        Transform turn = transform_rotation(now->rotation);
        Vec turned = transform_vector(&turn, pivot);
        turn.origin = (Vec){pivot.x - turned.x, pivot.y - turned.y};
        t = transform_compose(&turn, &t);
    }
    return t;
}

Transform node_transform(const Node *node)
{
    Transform t = node_pose(node);
    t.origin = vec_add(t.origin, (Vec){node->now.x, node->now.y});
    return t;
}

Transform node_scene_transform(const Node *node)
{
    if (!node || !node->parent) /* the root never moves */
        return TRANSFORM_IDENTITY;
    Transform own = node_transform(node);
    if (!node->parent->parent)
        return own;
    Transform above = node_scene_transform(node->parent);
    return transform_compose(&above, &own);
}

Transform node_slant(const Node *node)
{
    if (node->kind != NODE_SHAPE || !node->shape.projection || node->shape.kind == OUTLINE_POINT)
        return TRANSFORM_IDENTITY;
    Transform slant = projection_of_objects(node->shape.projection);
    slant.origin = (Vec){0, 0};
    return slant;
}

Box node_own_bounds(const Node *node)
{
    if (node->kind == NODE_MAP)
        return node->map->bounds;
    if (node->kind == NODE_TILE_LAYER)
        return projection_bounds(&node->tile_layer.map->projection, node->tile_layer.map->cells);
    Box bounds = {0, 0, node->now.width, node->now.height};
    if (node->kind == NODE_SHAPE) {
        for (guint i = 0; node->points && i < node->points->len; i++) {
            Vec point = g_array_index(node->points, Vec, i);
            Box corner = {point.x, point.y, point.x, point.y};
            bounds = i == 0 ? corner : box_union(bounds, corner); /* its origin may lie outside */
        }
        Transform slant = node_slant(node);
        return transform_box(&slant, bounds);
    }
    bool has_own_size = node->hit_area && node->now.width > 0 &&
                        !node->template; /* as a walker with a sprite has */
    bool is_container = (node->kind == NODE_GROUP && !has_own_size) || node->kind == NODE_LAYER;
    for (size_t i = 0; is_container && i < node_child_count(node); i++) {
        Transform place = node_transform(node_child(node, i));
        Box child = transform_box(&place, node_own_bounds(node_child(node, i)));
        bounds = i == 0 ? child : box_union(bounds, child);
    }
    return bounds;
}

Box node_scene_bounds(const Node *node)
{
    const Fields *now = &node->now;
    bool is_box =
        node->kind == NODE_SPRITE || node->kind == NODE_RECT || node->kind == NODE_ELLIPSE;
    if (is_box && node_is_straight(node) && node->parent && !node->parent->parent) {
        Transform box =
            transform_onto(now->x, now->y, now->width * now->scale_x, now->height * now->scale_y);
        return transform_unit_bounds(&box);
    }
    Transform place = node_scene_transform(node);
    return transform_box(&place, node_own_bounds(node));
}

void node_centre_on(Node *node, Vec point)
{
    Vec centre = box_centre(node_own_bounds(node));
    node->now.x = point.x - centre.x * node->now.scale_x;
    node->now.y = point.y - centre.y * node->now.scale_y;
}

static bool holds_maps(const Node *node)
{
    for (size_t i = 0; i < node_child_count(node); i++)
        if (node_child(node, i)->kind == NODE_MAP || holds_maps(node_child(node, i)))
            return true;
    return false;
}

static void add_map(Node *node, void *maps)
{
    if (node->kind == NODE_MAP && !holds_maps(node))
        g_ptr_array_add(maps, node);
}

GPtrArray *node_list_maps(Node *node)
{
    GPtrArray *maps = g_ptr_array_new();
    node_visit(node, add_map, maps);
    return maps;
}
