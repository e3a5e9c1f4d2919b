#include "scene/node.h"

Node *node_create(NodeKind kind, Place place)
{
    Node *node = g_new0(Node, 1);
    node->kind = kind;
    node->place = place;
    node->now = node->written = DEFAULT_FIELDS;
    return node;
}

void node_free(Node *node)
{
    if (node->children)
        g_ptr_array_unref(node->children);
    if (node->behaviours)
        g_array_unref(node->behaviours);
    g_free(node);
}

void node_add_child(Node *parent, Node *child)
{
    if (!parent->children)
        parent->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    g_ptr_array_add(parent->children, child);
    child->parent = parent;
}

void node_add_behaviour(Node *node, const Behaviour *behaviour)
{
    if (!node->behaviours)
        node->behaviours = g_array_new(FALSE, FALSE, sizeof(Behaviour));
    guint index = node->behaviours->len;
    while (index > 0 && node_behaviour(node, index - 1)->kind > behaviour->kind)
        index--;
    g_array_insert_vals(node->behaviours, index, behaviour, 1);
}

const char *node_kind_name(NodeKind kind)
{
    static const char *const names[] = {
        [NODE_GROUP] = "group",
        [NODE_RECT] = "rect",
        [NODE_ELLIPSE] = "ellipse",
        [NODE_SPRITE] = "sprite",
        [NODE_TEXT] = "text",
        [NODE_MAP] = "map",
        [NODE_TILE_LAYER] = "tile-layer",
        [NODE_IMAGE_LAYER] = "image-layer",
        [NODE_TILE_OBJECT] = "tile-object",
        [NODE_MARKER] = "marker",
    };
    return names[kind];
}

void node_visit(Node *node, void (*visit)(Node *node, void *context), void *context)
{
    visit(node, context);
    for (size_t i = 0; i < node_child_count(node); i++)
        node_visit(node_child(node, i), visit, context);
}

Transform node_transform(const Node *node)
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
    t.origin.x += now->x;
    t.origin.y += now->y;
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

Box node_own_bounds(const Node *node)
{
    if (node->kind == NODE_MAP)
        return node->map->bounds;
    if (node->kind == NODE_TILE_LAYER)
        return projection_bounds(&node->tile_layer.map->projection, node->tile_layer.map->cells);
    Box bounds = {0, 0, node->now.width, node->now.height};
    for (size_t i = 0; node->kind == NODE_GROUP && i < node_child_count(node); i++) {
        Transform place = node_transform(node_child(node, i));
        Box child = transform_box(&place, node_own_bounds(node_child(node, i)));
        bounds = i == 0 ? child : box_union(bounds, child);
    }
    return bounds;
}

Box node_scene_bounds(const Node *node)
{
    Transform place = node_scene_transform(node);
    return transform_box(&place, node_own_bounds(node));
}

bool node_is_shown(const Node *node)
{
    return !node || (node->now.visible && node_is_shown(node->parent));
}
