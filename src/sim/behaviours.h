/* What behaviours do. Each is a function of one node for one tick, listed in behaviours.c. */
#pragma once

#include "sim/evaluate.h"
#include "sim/movement.h"

typedef struct {
    Context context;
    Node *node;
    const Behaviour *behaviour;
    BehaviourMemory *memory;
    Vec start;      /* its position before this tick */
    bool is_active; /* its condition holds; only what walks is called when it does not */

    /* Behaviours fill these in, and then the node moves once for all of them. They are pointers
     * because zeroing one large struct for each node is measurably slower. */
    Gait *gait;
    MovementInput *input;
} BehaviourCall;

/* Runs a node's behaviours and tweens, and moves it. */
void behaviours_tick(Sim *sim, Node *node);

/* Call when a node has been put somewhere else, so that its trail and patrol go on from there. */
void behaviours_restart_from_here(Node *node, Vec was_at);

/* Moves the view with the node that has the camera. After the start, a camera that lags moves only
 * with a tick. */
typedef enum { FOLLOW_AT_START, FOLLOW_AFTER_TICK, FOLLOW_AFTER_EDIT } FollowMoment;
void camera_follow(Sim *sim, FollowMoment moment);

/* In walking.c: those that keys drive. */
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

/* In displays.c. Only the first call of automaton_randomise does anything. */
void automaton_randomise(Sim *sim, Node *node);
void automaton_tick(Sim *sim, Node *node);
void text_refresh(Sim *sim, Node *node, bool has_ticked);
bool text_is_typing(Sim *sim, Node *node);
void text_set_typing(Sim *sim, Node *node, bool is_typing);
void visibility_refresh(Sim *sim, Node *node);

/* In animations.c. The first is a rule's choice, and does nothing if the node has no such
 * animation. The second is the sprite's own: by its animations' conditions, or else by what it is
 * doing. */
void node_animate(Sim *sim, Node *node, Name name);
void animation_choose(Sim *sim, Node *node);

/* In pause.c. The first gives the last node whose <pause> holds, or NULL. */
const Node *pause_find(Sim *sim);
void pause_update(Sim *sim);
void pause_tick(Sim *sim);
