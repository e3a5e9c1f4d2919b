/* Whether a point is on a node, where the node is drawn: turned, flipped, scaled and moved by
 * parallax. Clicks, a driver's hover events and the inspector all ask here. */
#pragma once

#include "scene/scene.h"

typedef struct {
    Vec point;    /* in the view */
    double reach; /* the tolerance for hitting a line, in the view's pixels */
    Tick age;     /* which chooses the frames of animations */

    /* If true, transparent pixels are not hit, so what shows through them can be found. If false,
     * all of the node's outline is hit, or its <body> if it has one. */
    bool only_painted;
} HitProbe;

typedef struct {
    Transform place;  /* from the unit square to the box that was hit, in the view */
    const Tile *tile; /* NULL unless it is a cell or a tile object */
    Cell flips;
    int x, y; /* the cell of a tile layer */
} NodeHit;

/* `to_view` maps the node's pixels to the view's. If it returns true, `hit` says what was hit. */
bool node_hit_test(const Node *node, const Transform *to_view, const HitProbe *probe, NodeHit *hit);

/* The same for a point of the scene's viewport. A hidden or removed node is never hit. */
bool node_is_under_pointer(const Scene *scene, const Node *node, Vec pointer);
