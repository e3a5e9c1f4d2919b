/* Where a scene's own hero can get, in all the levels that its doors lead to. Lifts, springs, keys
 * and enemies are whatever its rules make of them, so nothing is modelled: the search plays the
 * game.
 *
 * It keeps a moment for each place that the hero has stood in, goes back to one, and tries keys at
 * random from there. This is the method known as Go-Explore. The random numbers are seeded, so the
 * result is always the same. Each route is played again, without a break, before it counts. */
#pragma once

#include "load/load.h"
#include "reach/reach.h"

/* Adds a Reach to `levels` for each level that it enters, and to `faults` what has stopped play. It
 * adds no level if the scene starts with no node that keys steer. It finds no traps or leaks. */
void scene_search(const LoadOptions *scene, AssetCache *assets, const ReachOptions *options,
                  GPtrArray *levels, Faults *faults);
