/* What a scene's rules make of the things that its hero touches. A door is a thing whose touch may
 * lead to another level, and a pickup is one that is no wall and whose touch may remove it. What
 * moves is neither. */
#pragma once

#include "sim/world.h"

typedef struct {
    Node *node;
    const char *leads_to; /* interned, as the rule spells it; NULL for a pickup */
} Touchable;

/* A new GArray of Touchable. */
GArray *touch_rules_list(Sim *sim, Node *hero);

/* Whether the hero's <block> names the node. */
bool node_blocks(const Node *node, const Node *hero);
