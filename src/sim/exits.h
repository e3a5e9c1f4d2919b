/* A hero often arrives on top of the door that leads back. That touch must not fire its rules, but
 * a coin in the same place must be taken. So the rules are read ahead, to tell which of the things
 * under the hero are exits: things that would send it away. */
#pragma once

#include "sim/world.h"

/* Counts the hero as already touching each exit that it overlaps. `anchor` is the object that it
 * has arrived at, or NULL. That counts as an exit too, unless its rules remove it. */
void exits_assume_touched(Sim *sim, const Node *hero, const Node *anchor);
