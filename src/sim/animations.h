/* Which of its animations a sprite shows. */
#pragma once

#include "sim/sim.h"

/* A rule's choice. It does nothing if the node has no such animation. */
void node_animate(Sim *sim, Node *node, Name name);

/* The sprite's own choice: by its animations' conditions, or else by what it is doing. */
void animation_choose(Sim *sim, Node *node);
