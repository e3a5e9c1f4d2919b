/* Whether a tile or a node of one load is the same as one of another. What counts is how it looks,
 * and its name, class, properties, variables, behaviours and rules.
 * Art is judged by its own part of its image. */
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

/* It leaves out their labels, their children, and the cells of tile layers. */
bool scene_compare_nodes(SceneCompare *comparer, const Node *a, const Node *b);

/* Their names, classes and properties, which do not show. */
bool scene_compare_labels(const Node *a, const Node *b);
