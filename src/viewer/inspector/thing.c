#include "viewer/inspector/thing.h"

bool thing_is_part(const Node *node)
{
    const Node *parent = node->parent;
    if (!parent || node->id || node->editor_id)
        return false;
    if (node->kind == NODE_TILE_OBJECT)
        return parent->kind == NODE_SHAPE;
    bool shares_place =
        node->place.line == parent->place.line && node->place.column == parent->place.column;
    return parent->kind == NODE_LAYER &&
           (node->kind == NODE_IMAGE_LAYER || (node->kind == NODE_TILE_LAYER && shares_place));
}

const Node *thing_of(const Node *node)
{
    return thing_is_part(node) ? node->parent : node;
}

bool thing_is_container(const Node *node)
{
    return node->kind == NODE_GROUP || node->kind == NODE_LAYER || node->kind == NODE_MAP;
}

const Node *thing_map(const Node *node)
{
    while (node && node->kind != NODE_MAP)
        node = node->parent;
    return node;
}

Box thing_bounds(const Node *node)
{
    Box box = node_own_bounds(node);
    if (node->kind == NODE_TEXT && node->text.block) {
        Vec size = text_block_size(node->text.block);
        return (Box){0, 0, size.x, size.y};
    }
    if (node->kind == NODE_TILE_OBJECT) {
        const Tile *tile = node->tile_object.tile;
        Transform place = tileset_place(tile->tileset, tile->size, box, node->tile_object.flips);
        return transform_unit_bounds(&place);
    }
    if (node->kind == NODE_SHAPE) {
        Transform slant = node_slant(node);
        Outline outline = {node->shape.kind, {node->now.width, node->now.height}, node->points};
        return transform_box(&slant, outline_bounds(&outline));
    }
    return box;
}
