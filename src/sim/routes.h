/* The way round walls to a target. It is searched for on a lattice of points half a tile apart,
 * outwards from the target and only as far as is needed. So all the chasers of one size and one
 * target share a search. What is kept between ticks is only a cache: the way depends on the scene
 * alone. */
#pragma once

#include "sim/world.h"

typedef struct Routes Routes;

void routes_free(Routes *routes);

/* How the node moves, in the scene's pixels, if it goes `distance` along the way to `goal`. The
 * walls are what `around` names, but for nodes that can themselves be stopped. Returns false if it
 * should head straight there, because it is close or no way is found. */
bool routes_follow(Sim *sim, const Node *node, const Name *around, Vec goal, double distance,
                   Vec *motion);
