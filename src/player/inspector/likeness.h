/* Whether a tile or a node of one load is the same as one of another. What counts is how it looks,
 * and its name, class, properties, variables, behaviours and rules.
 * Art is judged by its own part of its image. */
#pragma once

#include "scene/node.h"

/* Remembers what it has compared, so it must not outlive either load. */
typedef struct Likeness Likeness;

Likeness *likeness_create(void);
void likeness_free(Likeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Likeness, likeness_free)

/* Each load numbers its tiles afresh. This gives, for each of a map's own numbers, one that all
 * like tiles of any map share; 0 stays 0. It lasts as long as the Likeness. */
const Cell *likeness_numbers(Likeness *likeness, const Map *map);

/* It leaves out their labels, their children, and the cells of tile layers. */
bool likeness_of_nodes(Likeness *likeness, const Node *a, const Node *b);

/* Their names, classes and properties, which do not show. */
bool likeness_of_labels(const Node *a, const Node *b);
