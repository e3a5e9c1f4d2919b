/* A node's depth is how far down the scene its feet are. In a layer that the editor sorts, the z of
 * a template's copy follows its feet, until something sets it. */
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
