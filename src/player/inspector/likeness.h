/* Whether a tile or a node of one load is the same as one of another. What counts is how it looks,
 * and its name, class, properties and variables; of behaviours and rules, only how many there are.
 * Whatever uses an image whose pixels differ anywhere is unlike. */
#pragma once

#include "scene/node.h"

/* Remembers the pairs of images that it has compared, so it must not outlive either load. */
typedef GHashTable Likeness;

Likeness *likeness_create(void);

bool likeness_of_tiles(Likeness *likeness, const Tile *a, const Tile *b);

/* It leaves out their children, and the cells of tile layers. */
bool likeness_of_nodes(Likeness *likeness, const Node *a, const Node *b);
