/* What is drawn at a point of a view: the topmost thing, seen through any clear pixels of the art
 * above it. Text is hit anywhere in its box, and a line from a little way off. */
#pragma once

#include "frame/view.h"
#include "scene/hit_test.h"

typedef struct {
    const Node *node;    /* NULL if there is nothing; never a piece of an entity */
    Transform transform; /* from the node's pixels to the view's */
    NodeHit hit;
} Pick;

/* `pixel` is one of the view's, and `reach` is how many of them a line may be away. */
Pick pick_at(const Scene *scene, const View *view, Vec pixel, double reach);
