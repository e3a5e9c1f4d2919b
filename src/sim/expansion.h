/* A formula with its variables written out, as far as its own rule decides them. After
 * <set var="to" value="other.target"/>, "{to}.tmx" is "{other.target}.tmx", which can be worked out
 * without playing. */
#pragma once

#include "sim/world.h"

typedef struct {
    Sim *sim;
    const Rule *rule;
    GPtrArray *parts; /* takes the new formulas, which are freed with g_free */
    bool has_unknown; /* a variable had to be left in */
} Expansion;

/* `formula` belongs to the rule's action at `index`. NULL gives NULL. */
const Formula *expand_variables(Expansion *expansion, const Formula *formula, guint index);
