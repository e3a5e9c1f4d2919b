/* Moves a node as far as what blocks it allows. The whole path is tested, so nothing is too fast to
 * be stopped. */
#pragma once

#include "sim/world.h"

/* Whether other nodes can stop it, and push it. Such a node always has a body. */
bool mover_gives_way(const Node *node);

/* `step` is in the parent's pixels, as is `gain`, the part of its velocity that builds up during
 * the tick. The node slides along what blocks it and rebounds from what it bounces off, and its
 * velocity changes to match. Returns the node that it landed on, if any. */
Node *mover_move(Sim *sim, Node *node, Vec step, Vec gain);

/* Makes the whole step at once or none of it, shoving aside what `pushes` names if that can go. */
bool mover_hop(Sim *sim, Node *node, Vec step, const Name *pushes);
