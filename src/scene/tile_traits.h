/* What a scene says of the tiles of one layer, beyond what their tileset says: more names, and
 * another shape. A layer's `tile_traits` has an entry for each tile of its map. It is short if
 * tiles have come into use since the selectors were applied. */
#pragma once

#include "scene/node.h"

/* A list that never changes, so that the tiles which have the same names can share it. */
typedef struct TileName {
    Name name;
    const struct TileName *next;
} TileName;

typedef struct {
    const TileName *names;
    Tile *shaped; /* a copy of the tile that collides differently, or NULL */
} TileTraits;

typedef struct TraitTable {
    GArray *traits;   /* of TileTraits */
    GPtrArray *names; /* owns each TileName in those */
} TraitTable;

/* Both take NULL. */
TraitTable *trait_table_ref(TraitTable *table);
void trait_table_unref(TraitTable *table);

/* `index` is a Cell without its flips. */
static inline TileTraits layer_tile_traits(const Node *layer, guint index)
{
    return layer->tile_traits && index < layer->tile_traits->traits->len
               ? g_array_index(layer->tile_traits->traits, TileTraits, index)
               : (TileTraits){0};
}

void layer_name_tile(Node *layer, guint index, Name name);

/* Makes the list of traits as long as the map's list of tiles. */
void layer_extend_traits(Node *layer);

/* Gives the tile that shape. `corners`, in the tile's pixels, may be NULL to keep its outline. */
void layer_shape_tile(Node *layer, guint index, GArray *corners, bool is_one_way);
void object_shape_tile(Node *object, GArray *corners);

static inline bool tile_names_contain(const TileName *names, Name name)
{
    while (names && names->name != name)
        names = names->next;
    return names != NULL;
}

/* Whether the tile itself answers to one of the names, whatever its layer is called. */
static inline bool layer_tile_answers_to(const Node *layer, guint index, const Name *names)
{
    const Tile *tile = map_tile(layer->tile_layer.map, index);
    const TileName *given = layer_tile_traits(layer, index).names;
    for (; names && *names; names++)
        if (*names == tile->class_name || (*names == NAME_SOLID && tile->is_solid) ||
            tile_names_contain(given, *names))
            return true;
    return false;
}
