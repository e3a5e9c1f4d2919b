/* What is drawn at a point of a view: the topmost thing, seen through any clear pixels of the art
 * above it. Text is hit anywhere in its box, and a line from a little way off. */
#pragma once

#include "frame/view.h"

typedef struct {
    const Node *node;    /* NULL if there is nothing; never a piece of an entity */
    Transform transform; /* from the node's pixels to the view's */
    Transform place;     /* from the unit square to the box in which it is drawn, in the view */
    const Tile *tile;    /* NULL unless it is a cell or a tile object */
    Cell flips;
    int x, y; /* the cell of a tile layer */
} Pick;

/* `pixel` is one of the view's, and `reach` is how many of them a line may be away. */
Pick pick_at(const Scene *scene, const View *view, Vec pixel, double reach);
