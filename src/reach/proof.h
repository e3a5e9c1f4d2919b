/* Plays a route that the search has found, with all the rules of the level. */
#pragma once

#include "reach/reach.h"

/* Starts the scene afresh. Each goal without a route that the walker touches on the way gets the
 * part of this one that leads there. */
void proof_play(Reach *reach, Scene *scene, const Route *route);
