/* One stretch of a node's move: what lies in its way, and how it slides or rebounds. */
#pragma once

#include "sim/obstacles.h"

typedef struct {
    Context context;
    const Name *blockers;
    const Behaviour *bounce, *stay;
    const Behaviour *feet; /* its <platformer>, with which it keeps its speed on slopes */
    bool is_dropping;      /* through one-way platforms */
    Shape shape;
    Vec velocity, gain; /* in the scene's pixels, like the shape */
    const Node *ram;    /* what is pushing it, and so is not in its way */
    Node *ground;
    bool has_hit;
} Mover;

/* Whether feet can stand on a surface: up to 60 degrees steep. */
static inline bool is_floor(Vec normal)
{
    return normal.y < -0.5;
}

/* The caller fills in its shape and its speed. */
Mover mover_for(Sim *sim, Node *node);

/* The array of Obstacle, and the obstacle, last until the next search. NULL is no hit. */
const GArray *mover_gather(const Mover *mover, Vec motion);
const Obstacle *mover_first_hit(const Mover *mover, Vec motion, Hit *first);

/* Only its own motion changes its velocity and counts as a touch. */
void mover_travel(Mover *mover, Vec motion, bool is_own_motion);
