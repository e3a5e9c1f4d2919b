/* Changes to play that come from outside it, between ticks. Each is cheap, because its consequences
 * wait for sim_catch_up. That must run before the state is next read. */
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

/* Call after any other change. It is structural if it affects rules, colliders or node order. */
void sim_note_scene_change(Sim *sim, bool is_structural);

/* Makes the name stand for this node alone, or none, until the tree is next tidied. */
void sim_lend_name(Sim *sim, Name name, Node *node);

/* Runs a rule's actions now, with `self` as its node. Returns what they spawned, as a new array. */
GPtrArray *sim_perform(Sim *sim, const Rule *rule, Node *self);

/* Whether a node has the camera, and so moves the view in every tick. */
bool sim_has_camera(const Sim *sim);

/* Frees the removed nodes and lists the rest again, if the tree has changed. Call it before
 * drawing. When it is called makes no difference to play. */
void sim_tidy(Sim *sim);

/* It counts removed nodes until they are freed. */
size_t sim_node_count(const Sim *sim);

/* Also runs the rules that have come due, and brings texts up to date. */
void sim_catch_up(Sim *sim);
