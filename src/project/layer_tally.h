/* Which layers the Tiled maps of a project have in common. */
#pragma once

#include "project/guess/guess.h"

typedef struct {
    Name name;
    Evidence evidence;    /* that it holds the walls */
    guint maps;           /* how many have it */
    GHashTable *tilesets; /* the set of the names of those maps' tilesets */
} LayerUse;

typedef struct {
    GArray *layers; /* of LayerUse, in the order in which they were met */
    guint maps;
} LayerTally;

/* Of a GPtrArray of Scene. LDtk projects are left out, since LDtk gives all levels the same layers.
 */
LayerTally *layer_tally_of_levels(const GPtrArray *scenes);
void layer_tally_free(LayerTally *tally);

/* Whether at least half of the maps have a layer of that name. It is true if there are none. */
bool layer_tally_is_common(const LayerTally *tally, Name name);

/* Whether the scene is a single Tiled map. */
bool scene_is_tiled_map(const Scene *scene);

/* The layers and groups of a map that have names, as a new list. */
GPtrArray *map_list_layers(Node *map);

/* Whether the map has a tileset in common with those that have the layer. */
bool layer_use_shares_tileset(const LayerUse *use, const Map *map);
