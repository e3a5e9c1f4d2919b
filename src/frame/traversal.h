/* One walk through a scene's nodes in the order of drawing, which the files behind view.h share. */
#pragma once

#include "frame/view.h"

/* It draws on the stage, or else calls the visitor. */
typedef struct {
    const View *view;
    const Scene *scene;
    const Node *sort_anchor; /* before which all that a <sort> names is drawn; else NULL */

    Stage *stage;
    ViewVisitor visit;
    void *context;
    bool visits_sort_whole; /* by one call with a NULL node */
} Traversal;

/* It has no stage or visitor yet. */
Traversal traversal_of(const Scene *scene, const View *view);
void traversal_descend_from_root(const Traversal *traversal);

/* Turns the pen and the parallax of the node's parent into its own. False if it does not show. */
bool traversal_enter(const Traversal *traversal, const Node *node, Pen *pen, Parallax *parallax);

/* Draws the node and all below it, given its parent's parallax and pen. */
void traversal_descend(const Traversal *traversal, const Parallax *parallax, const Pen *parent,
                       const Node *node);

/* In sorted.c: draws all that the scene's <sort> names, from the furthest to the nearest. */
void traversal_draw_sorted(const Traversal *traversal);
