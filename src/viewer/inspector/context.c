#include "viewer/inspector/context.h"

#include "base/text.h"

enum { MOST_CHARACTERS = 160 };

Transform context_in_points(const InspectorContext *context, Transform onto_view)
{
    Transform shrink = transform_onto(0, 0, 1 / context->hud->scale, 1 / context->hud->scale);
    return transform_compose(&shrink, &onto_view);
}

Box context_window(const InspectorContext *context)
{
    return (Box){0, 0, context->hud->room.x, context->hud->room.y};
}

void context_outline(const InspectorContext *context, Transform place, Colour colour)
{
    Vec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    corners_transform(corners, G_N_ELEMENTS(corners), &place);
    hud_path(context->hud, corners, G_N_ELEMENTS(corners), true, colour);
}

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

const char *thing_name(const Node *node)
{
    return node->id ? node->id : node->class_name ? node->class_name : node->template;
}

char *label_text(const char *text)
{
    g_autofree char *safe = text_printable(text);
    if (g_utf8_strlen(safe, -1) <= MOST_CHARACTERS)
        return g_steal_pointer(&safe);
    g_autofree char *start = g_utf8_substring(safe, 0, MOST_CHARACTERS);
    return g_strconcat(start, "…", NULL);
}
