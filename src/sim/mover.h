/* Moves a node in play by movement.h. The walls are what the node's behaviours name. */
#pragma once

#include "sim/movement.h"
#include "sim/world.h"

/* Whether other nodes can stop it, and push it. Such a node always has a body. */
bool mover_can_be_blocked(const Node *node);

/* Each does what its namesake in movement.h does, to the node. */
void mover_step(Sim *sim, Node *node, Gait gait, const MovementInput *input,
                MovementReport *report);
void mover_steer(Sim *sim, Node *node, Gait gait, MovementInput *input);

/* What mover_step hands to movement_step, for a search that steps by itself. The walls last until
 * the next call. */
MovementParameters mover_parameters(Sim *sim, Node *node, Gait gait);
MovementState mover_state(Sim *sim, Node *node);
const GArray *mover_walls(Sim *sim, Node *node, WallKind kind, Vicinity near);

/* Whether that step would begin a jump. It changes nothing. */
bool mover_would_jump(Sim *sim, Node *node, Gait gait, MovementInput input);

/* For a node with feet: whether the ground ends under its leading edge. */
bool mover_is_at_ledge(Sim *sim, Node *node, Direction way);

/* Makes the whole step or none of it. Nodes in `pushes` are pushed ahead, if they have room. */
bool mover_hop(Sim *sim, Node *node, Vec step, const Name *pushes);
