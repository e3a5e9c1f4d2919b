/* One walk through a scene's nodes in the order of drawing, which view.c and sorted.c share. */
#pragma once

#include "frame/view.h"

/* It draws on the stage, or else calls the visitor. */
typedef struct {
    const View *view;
    bool paints_backgrounds; /* of the maps in a world */
    Stage *stage;
    ViewVisitor visit;
    void *context;

    /* For a <sort>: the nodes to pass over, and the one before which they are drawn. Else NULL. */
    const Scene *scene;
    const Node *sort_anchor;
} Traversal;

/* Turns the pen and the parallax of the node's parent into its own. False if it does not show. */
bool traversal_enter(const Traversal *traversal, const Node *node, Pen *pen, Parallax *parallax);

/* Draws the node and all below it, given its parent's parallax and pen. */
void traversal_descend(const Traversal *traversal, const Parallax *parallax, const Pen *parent,
                       const Node *node);

/* In sorted.c: draws all that the scene's <sort> names, from the furthest to the nearest. */
void traversal_draw_sorted(const Traversal *traversal);
