/* A scene, seen through a view at its present age, into a frame. */
#pragma once

#include "frame/stage.h"
#include "scene/parallax.h"

typedef struct ViewIndex ViewIndex;

typedef struct {
    Size size;
    Transform transform; /* from the scene's pixels to the view's */
    Colour background;   /* within scene_picture_box */
    Colour surround;     /* outside it */

    Sampling sampling;
    double animation_lead;      /* milliseconds */
    bool shows_shapes;          /* those that only editors show */
    bool hides_map_backgrounds; /* of the maps in a world */
    bool shows_outside;         /* of a scene's viewport */
    Parallax parallax;

    /* Overrules a node's own visibility and opacity, unless it is NULL. 0 hides the node. */
    double (*opacity_of)(const void *opacity_context, const Node *node);
    const void *opacity_context;

    /* Draws marks over the scene, unless it is NULL. */
    void (*draw_over)(const void *over_context, Stage *stage, const Transform *to_view);
    const void *over_context;

    /* NULL, or the index of a view that this one is a part of. The two may differ only in `size`,
     * in `animation_lead` and in the origin of `transform`. */
    const ViewIndex *index;
} View;

static inline double view_opacity_of(const View *view, const Node *node)
{
    if (view->opacity_of)
        return view->opacity_of(view->opacity_context, node);
    return node->now.visible ? node->now.opacity : 0;
}

/* The whole scene at its own size and on its own background. */
View view_of_whole(const Scene *scene);

/* Turns on parallax about the view as it is now, or about the scene's viewport if it has one. */
void view_add_parallax(View *view, const Scene *scene);

/* From the scene's pixels to the view's, for what is not fixed to the view. */
Transform view_through_camera(const View *view, const Scene *scene);

/* Begins a new frame on the stage. A scene that has a viewport is cut off at its edges. */
void view_draw(Stage *stage, const Scene *scene, const View *view);

/* Calls `visit` for each node that view_draw would come to, in the same order and with its pen. */
typedef void (*ViewVisitor)(void *context, const Node *node, const Pen *pen);
void view_visit(const Scene *scene, const View *view, ViewVisitor visit, void *context);

/* From a node's own pixels to the view's, whether or not it is shown. */
Transform view_place(const View *view, const Scene *scene, const Node *node);
