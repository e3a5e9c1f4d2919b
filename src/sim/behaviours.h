/* What behaviours do. Each is a function that is called once a tick for its node, and is listed in
 * behaviours.c.
 *
 * One that runs before the move (see BehaviourKind) does not set the node's position. It adds to
 * `input->shift` or `input->gain`, so that walls still stop the node. One that runs after the move
 * may change any field, and must call world_changed if that moves or resizes the node's body.
 *
 * Play skips ticks once a tick has changed no field. So a behaviour that counts time, or may act
 * later without a new cause, must set `sim->needs_next_tick` or use world_timer. */
#pragma once

#include "sim/evaluate.h"
#include "sim/movement.h"

typedef struct {
    Context context;
    Node *node;
    const Behaviour *behaviour;
    BehaviourMemory *memory;
    Vec start;      /* its position before this tick */
    bool is_active; /* its "if" holds. Only <walk>, <platformer> and <pace> are called if not. */

    /* Behaviours fill these in, and then the node moves once for all of them. They are pointers
     * because zeroing one large struct for each node is measurably slower. */
    Gait *gait;
    MovementInput *input;
} BehaviourCall;

/* Runs a node's behaviours and tweens, and moves it. */
void behaviours_tick(Sim *sim, Node *node);

/* Call when a node has been put somewhere else, so that its trail and patrol go on from there. */
void behaviours_restart_from_here(Node *node, Vec was_at);

/* In walking.c. */
void behave_steer(const BehaviourCall *call);
void behave_walk(const BehaviourCall *call);
void behave_platformer(const BehaviourCall *call);
void behave_step(const BehaviourCall *call);
void behave_pace(const BehaviourCall *call);

/* Call after the move of a node that has a <walk>, a <platformer> or a <pace>. */
void gait_finish(const BehaviourCall *call, const Node *ground);

/* In paths.c: those that find their own way. */
void behave_chase(const BehaviourCall *call);
void behave_patrol(const BehaviourCall *call);
void behave_trail(const BehaviourCall *call);

/* In tween.c. */
void behave_tween(const BehaviourCall *call);
void tween_start(const Context *context, Node *node, const Tween *tween);
void tweens_tick(Sim *sim, Node *node);
