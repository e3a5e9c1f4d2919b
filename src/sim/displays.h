/* What formulas decide about how a node looks: the words of a text, how many of its letters have
 * appeared, and whether the node is visible. */
#pragma once

#include "sim/sim.h"

void visibility_refresh(Sim *sim, Node *node);

/* More letters appear only if a tick has passed. */
void text_refresh(Sim *sim, Node *node, bool has_ticked);

/* A text is typing while it has letters left to reveal. Other nodes never are. */
bool text_is_typing(Sim *sim, Node *node);
void text_set_typing(Sim *sim, Node *node, bool is_typing);
