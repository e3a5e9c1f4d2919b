/* Nodes that keep their own content up to date: automata, and text that shows values. */
#pragma once

#include "sim/world.h"

/* Fills a new automaton with its random cells. */
void automaton_sow(Sim *sim, Node *node);
void automaton_tick(Sim *sim, Node *node);

void text_refresh(Sim *sim, Node *node);
