/* Whether a tile or a node of one load is the same as one of another. What counts is how it looks,
 * and its name, class, properties, variables, behaviours and rules. Only the part of an image that
 * the art uses is compared. */
#pragma once

#include "scene/node.h"

/* Remembers what it has compared, so it must not outlive either load. */
typedef struct SceneCompare SceneCompare;

SceneCompare *scene_compare_create(void);
void scene_compare_free(SceneCompare *comparer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SceneCompare, scene_compare_free)

/* Each load numbers its tiles afresh. This gives, for each of a map's own numbers, one that all
 * like tiles of any map share; 0 stays 0. It lasts as long as the SceneCompare. */
const Cell *scene_compare_tile_numbers(SceneCompare *comparer, const Map *map);

/* True if they are the same, not counting labels, children and the cells of tile layers. */
bool scene_compare_nodes(SceneCompare *comparer, const Node *a, const Node *b);

/* True if they have the same labels: the name, class and properties, none of which is drawn. */
bool scene_compare_labels(const Node *a, const Node *b);
