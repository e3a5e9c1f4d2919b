/* Where each colliding node is and has been during this tick, and a grid that finds those near a
 * box without looking at the rest. Bodies are in the scene's pixels, and do not turn. */
#pragma once

#include "scene/scene.h"
#include "sim/shape.h"

typedef struct {
    Node *node;
    Shape shape; /* now */
    Vec start;   /* its centre when the tick began, or when it last jumped */
    Box swept;   /* all that it has covered since */
    int bend_count;
    Bend bends[MOST_BENDS];

    bool is_findable, is_large;
    Rect cells;
    uint64_t last_search;
} Body;

typedef struct Bodies Bodies;

Bodies *bodies_create(void);
void bodies_free(Bodies *bodies);

/* Forgets all bodies; add those that are left, then begin a tick. */
void bodies_clear(Bodies *bodies);

/* Searches return only findable bodies. If the node has a body, only that flag changes. */
void bodies_add(Bodies *bodies, Node *node, bool is_findable);
void bodies_begin_tick(Bodies *bodies);

/* NULL if the node has none. It lasts until a body is added. */
Body *bodies_of(const Bodies *bodies, const Node *node);

/* Call after the node has changed. If it has jumped, it touches nothing on the way. */
void bodies_follow(Bodies *bodies, const Node *node, bool has_jumped);
void bodies_bend(Bodies *bodies, const Node *node, Bend bend);

/* The bodies that have been in the box this tick, in document order. The array of Body lasts until
 * the next search. */
const GPtrArray *bodies_near(Bodies *bodies, Box box);

/* How many bodies and children of groups it has looked at since it was last asked. */
int64_t bodies_take_work(Bodies *bodies);

Collider node_collider(const Node *node);
Shape node_shape(const Node *node);
Vec body_centre_at(const Body *body, double time);
