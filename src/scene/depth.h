/* Which node is drawn over which. Siblings go by z, and then by their order in the document. In a
 * layer that the editor sorts, the z of a template's copy follows its feet, until something sets
 * it.
 *
 * A scene's <sort> takes nodes and layers out of that order. All that is in them is drawn at one
 * place, by depth: how far down the scene its feet are. */
#pragma once

#include "scene/scene.h"

/* Call after a node has moved or changed its size. */
void node_follow_feet(Node *node);

/* In the scene's pixels. A z that was set stands in for the feet. */
double node_depth(const Node *node);

typedef struct {
    double depth;
    size_t index; /* of what has that depth */
} DepthKey;

/* From the furthest to the nearest. Equals keep their order. */
void depth_sort(DepthKey *keys, size_t count);

/* Whether a <sort> that names it sorts what is in it, and not the node as a whole. */
static inline bool node_is_sorted_in_parts(const Node *node)
{
    return node->kind == NODE_MAP || node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER;
}

/* The node in play just before which all that is sorted is drawn. NULL if nothing is sorted. */
const Node *scene_sort_anchor(const Scene *scene);

/* For two nodes in play. */
bool node_is_drawn_over(const Scene *scene, const Node *a, const Node *b);
