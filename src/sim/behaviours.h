/* What behaviours do. Each is a function of one node for one tick, listed in behaviours.c. */
#pragma once

#include "sim/evaluate.h"

typedef struct {
    Context context;
    Node *node;
    const Behaviour *behaviour;
    BehaviourMemory *memory;
    Vec start;  /* its position before this tick */
    Vec *gain;  /* what steady acceleration adds to its velocity over this tick */
    Vec *extra; /* what it moves by in this tick besides its velocity, in the parent's pixels */
} Turn;

/* Runs a node's behaviours and tweens, and moves it. */
void behaviours_tick(Sim *sim, Node *node);

/* The node has been put somewhere else, so trails and paths go on from there. */
void behaviours_restart_from_here(Node *node, Vec moved_by);

/* Moves the view with the node that has the camera. After its first sight, one that lags moves only
 * with a tick. */
typedef enum { SIGHT_FIRST, SIGHT_AFTER_TICK, SIGHT_AFTER_CHANGE } Sight;
void camera_follow(Sim *sim, Sight sight);

/* In walking.c: those that keys drive. */
void behave_steer(const Turn *turn);
void behave_walk(const Turn *turn);
void behave_platformer(const Turn *turn);
void behave_step(const Turn *turn);
void platformer_landed(const Turn *turn, const Node *ground);

/* In paths.c: those that find their own way. */
void behave_chase(const Turn *turn);
void behave_patrol(const Turn *turn);
void behave_trail(const Turn *turn);

/* In tween.c. */
void behave_tween(const Turn *turn);
void tween_start(const Context *context, Node *node, const Tween *tween);
void tweens_tick(Sim *sim, Node *node);

/* Does nothing if the node has no such animation, or is already looping it. */
void node_animate(Sim *sim, Node *node, Name name);
