/* Changes to play that come from outside it, between ticks. They are cheap one by one: what follows
 * from them waits for sim_catch_up, which comes before the next tick or any look at the state. */
#pragma once

#include "sim/sim.h"

/* The nodes that answer to a name, in document order, as a new array; and the node of a serial
 * number, or NULL. */
GPtrArray *sim_select(Sim *sim, Name name);
Node *sim_find(Sim *sim, uint64_t serial);

/* Whether that many copies would stay within the limit. */
bool sim_has_room(Sim *sim, const Node *written, size_t count);

/* A copy of `written` as the last child of `parent`. NULL past a limit, and play goes on. */
Node *sim_add(Sim *sim, const Node *written, Node *parent, GError **error);
void sim_remove(Sim *sim, Node *node);
void sim_rename(Sim *sim, Node *node, Name id);

/* Call after changing a node, with the position that it had. It jumps from there. */
void sim_note_change(Sim *sim, Node *node, Vec was_at);

/* Call after changing anything else. Rules, colliders and the order of nodes are its structure. */
void sim_note_scene_change(Sim *sim, bool is_structural);

/* Makes the name stand for this node alone, or none, until the tree is next tidied. */
void sim_lend_name(Sim *sim, Name name, Node *node);

/* Runs a rule's actions now, with `self` as its node. Returns what they spawned, as a new array. */
GPtrArray *sim_perform(Sim *sim, const Rule *rule, Node *self);

/* Whether a node has the camera, and so moves the view in every tick. */
bool sim_has_camera(const Sim *sim);

/* Frees the removed nodes, so that the scene can be drawn. Play does not depend on when. */
void sim_tidy(Sim *sim);

/* Also runs the rules that have come due, and brings texts up to date. */
void sim_catch_up(Sim *sim);
