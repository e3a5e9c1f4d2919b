/* Where a node is seen. That is its place in the scene, moved by the camera unless it is fixed to
 * the viewport, and held back by the parallax of the layers above it. */
#pragma once

#include "scene/scene.h"

/* The state that is passed from parent to child. All zero means no parallax. */
typedef struct {
    bool is_on;
    Vec focus;        /* the point of the scene that is in the middle of the view */
    Vec factor;       /* the product of the layers' factors so far */
    Vec scrolled;     /* how far the focus is from the map's parallax origin, in the map's pixels */
    Transform of_map; /* from the map's pixels to the view's */
    Vec origin;       /* of the parallax, in the view */
} Parallax;

/* For a view of that size, and the transform from the scene to it. */
Parallax parallax_about(Transform to_view, Vec size);

/* For the scene's own viewport and camera. */
Parallax parallax_of_viewport(const Scene *scene);

/* Call on entering a map or a layer: updates the state, and applies parallax to `to_view`. */
void parallax_enter(Parallax *parallax, const Node *node, Transform *to_view);

static inline bool node_affects_parallax(const Node *node)
{
    return node->kind == NODE_MAP || node->parallax.x != 1 || node->parallax.y != 1;
}

/* From a node's own pixels to a view's, in which `viewport` says where the viewport lies. */
Transform node_view_transform(const Scene *scene, const Node *node, const Transform *viewport,
                              Parallax parallax);
