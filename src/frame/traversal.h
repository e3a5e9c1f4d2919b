/* One walk through a scene's nodes in the order of drawing, which the files behind view.h share. */
#pragma once

#include "frame/view.h"
#include "scene/draw_order.h"

/* It draws on the stage, or else calls the visitor. */
typedef struct {
    const View *view;
    const Scene *scene;
    const DrawOrder *order; /* NULL if no node is lifted out of the order of the tree */

    Stage *stage;
    ViewVisitor visit;
    void *context;
    void (*visit_lifted)(void *context, const GPtrArray *nodes); /* NULL visits each in turn */
} Traversal;

void traversal_descend_from_root(const Traversal *traversal);

/* Turns the pen and the parallax of the node's parent into its own. False if it does not show. */
bool traversal_enter(const Traversal *traversal, const Node *node, Pen *pen, Parallax *parallax);

/* Draws the node and all below it, given its parent's parallax and pen. */
void traversal_descend(const Traversal *traversal, const Parallax *parallax, const Pen *parent,
                       const Node *node);

/* In sorted.c. The caller frees the result. */
DrawOrder *draw_order_in_view(const Scene *scene, const View *view);

/* Draws a list of lifted nodes, from the furthest to the nearest. */
void traversal_draw_sorted(const Traversal *traversal, const GPtrArray *nodes);
