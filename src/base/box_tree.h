/* A spatial index of boxes that never move. A search looks only at those near the place. */
#pragma once

#include <glib.h>

#include "base/geometry.h"

typedef struct BoxTree BoxTree;

/* `boxes` is a GArray of Box, which it copies. */
BoxTree *box_tree_create(const GArray *boxes);
void box_tree_free(BoxTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoxTree, box_tree_free)

/* The indexes of those that meet the box, in no particular order, as a new GArray of guint. */
GArray *box_tree_find(const BoxTree *tree, Box box);
