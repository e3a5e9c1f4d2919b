/* Which node is drawn over which. Siblings go by z, and then by their order in the document. Two
 * kinds of node are lifted out of that order, and drawn at another place in the tree, by depth:
 *
 * - What a scene's <sort> names. In a world, each level sorts the things that are in it.
 * - An object that has moved into another level of a world. Levels are drawn one after another, so
 *   a later one would hide it.
 *
 * A DrawOrder holds for one moment of play. NULL stands for one in which nothing is lifted. */
#pragma once

#include "scene/scene.h"

typedef struct DrawOrder DrawOrder;

/* It is right within `area`, in the scene's pixels, or everywhere if that is NULL. */
DrawOrder *draw_order_create(const Scene *scene, const Box *area);
void draw_order_free(DrawOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawOrder, draw_order_free)

/* Whether the node, with all that it holds, is left out at its own place in the tree. */
bool draw_order_lifts(const DrawOrder *order, const Node *node);

/* The lifted nodes that are drawn just before a node, or just after the last layer of a level. Each
 * gives NULL if there are none. They are not yet sorted. A tile layer stands for its cells. */
const GPtrArray *draw_order_before(const DrawOrder *order, const Node *node);
const GPtrArray *draw_order_atop(const DrawOrder *order, const Node *level);

bool node_is_drawn_over(const DrawOrder *order, const Node *a, const Node *b);
