/* A level alone does not say what its lifts, springs and gates do, and for the walker they do
 * nothing. So if the walker comes to one, the search cannot know what lies beyond. They are told by
 * their names. */
#pragma once

#include "reach/reach.h"
#include "sim/world.h"

/* Sets `reach->mechanism`, if one lies next to a cell that is reached. */
void mechanism_find(Reach *reach, Sim *sim);
