/* What a scene says of the tiles of one layer, beyond what their tileset says: more names, and
 * another shape. A layer's `tile_traits` has an entry, or NULL, for each tile of its map. It is
 * short if tiles have come into use since the selectors were applied. */
#pragma once

#include "scene/node.h"

typedef struct {
    GArray *names; /* of Name, NULL-ended */
    Tile *shaped;  /* a copy of the tile that collides differently, or NULL */
} TileTraits;

/* `index` is a Cell without its flips. The first gives NULL if there are none. */
static inline const TileTraits *layer_tile_traits(const Node *layer, guint index)
{
    return layer->tile_traits && index < layer->tile_traits->len ? layer->tile_traits->pdata[index]
                                                                 : NULL;
}

void layer_name_tile(Node *layer, guint index, Name name);

/* Makes the list of traits as long as the map's list of tiles. */
void layer_extend_traits(Node *layer);

/* Gives the tile that shape. `corners`, in the tile's pixels, may be NULL to keep its outline. */
void layer_shape_tile(Node *layer, guint index, GArray *corners, bool is_one_way);
void object_shape_tile(Node *object, GArray *corners);

/* Whether the tile itself answers to one of the names, whatever its layer is called. */
static inline bool layer_tile_answers_to(const Node *layer, guint index, const Name *names)
{
    const Tile *tile = map_tile(layer->tile_layer.map, index);
    const TileTraits *traits = layer_tile_traits(layer, index);
    for (; names && *names; names++)
        if (*names == tile->class_name || (*names == NAME_SOLID && tile->is_solid) ||
            (traits && names_contain((const Name *)traits->names->data, *names)))
            return true;
    return false;
}
