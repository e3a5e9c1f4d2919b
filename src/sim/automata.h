/* An <automaton> in play: its random start, its generations, and drawing on it with the pointer. */
#pragma once

#include "sim/sim.h"

/* Only the first call for a node does anything. */
void automaton_randomise(Sim *sim, Node *node);

void automaton_tick(Sim *sim, Node *node);
