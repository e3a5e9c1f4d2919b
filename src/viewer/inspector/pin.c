#include "viewer/inspector/pin.h"

#include "viewer/inspector/context.h"

Pin pin_of_node(const Node *node)
{
    if (node->state.was_spawned || !node->identity)
        return (Pin){.serial = node->state.serial};
    return (Pin){g_strdup(node->identity)};
}

Pin pin_of_pick(const Pick *pick)
{
    Pin pin = pin_of_node(pick->node);
    pin.x = pick->hit.x;
    pin.y = pick->hit.y;
    return pin;
}

Pin pin_copy(const Pin *pin)
{
    return (Pin){g_strdup(pin->identity), pin->serial, pin->x, pin->y};
}

void pin_clear(Pin *pin)
{
    g_free(pin->identity);
    *pin = (Pin){0};
}

static const Node *find_node(const Pin *pin, const Node *node)
{
    if (pin->identity ? !node->state.was_spawned && g_strcmp0(node->identity, pin->identity) == 0
                      : node->state.serial == pin->serial)
        return node;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = find_node(pin, node_child(node, i));
    return found;
}

/* Completes the pick of a tile layer. False if the cell is empty. */
static bool pick_cell(Pick *pick, int x, int y)
{
    const Map *map = pick->node->tile_layer.map;
    Cell cell = tile_grid_get(pick->node->tile_layer.grid, x, y);
    const Tile *tile = map_tile(map, cell);
    if (!tile)
        return false;
    Box box = tile_box(tile, projection_cell_box(&map->projection, x, y));
    Transform place = tileset_place(tile->tileset, tile->size, box, cell & CELL_FLAGS);
    pick->hit =
        (NodeHit){transform_compose(&pick->transform, &place), tile, cell & CELL_FLAGS, x, y};
    return true;
}

Pick pin_pick(const Pin *pin, const Scene *scene, const View *view)
{
    const Node *node = pin_is_set(pin) ? find_node(pin, scene->root) : NULL;
    if (!node)
        return (Pick){0};
    Pick pick = {node, view_place(view, scene, node)};
    if (node->kind == NODE_TILE_LAYER)
        return pick_cell(&pick, pin->x, pin->y) ? pick : (Pick){0};
    Transform box = transform_onto_box(thing_bounds(node));
    pick.hit.place = transform_compose(&pick.transform, &box);
    if (node->kind == NODE_TILE_OBJECT) {
        pick.hit.tile = node->tile_object.tile;
        pick.hit.flips = node->tile_object.flips;
    }
    return pick;
}
