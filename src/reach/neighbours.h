/* A level that is picked from an LDtk project has edges that lead into its neighbours. The walker
 * may cross one anywhere and at any speed, and come back in somewhere else. So edges are not
 * followed as doors. The whole project is searched instead, in which the levels lie side by side.
 */
#pragma once

#include "reach/journey.h"

bool neighbours_are_reached(const Reach *reach);

/* Adds to `reach` what the walker can get to in the level by way of other levels. `scene` shows the
 * level alone, and `start` is the walker's centre there. */
void neighbours_search(Reach *reach, const Scene *scene, Vec start, const JourneyOptions *options);
