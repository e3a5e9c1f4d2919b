/* A <pause> stops the scene's clock, and so every animation, wait and cooldown. A pause begins and
 * ends between ticks, so play outside it goes on as if there had been none. */
#pragma once

#include "sim/sim.h"

/* The last node whose <pause> holds now, or NULL. */
const Node *pause_find(Sim *sim);

/* Call between ticks: it begins or ends the pause. */
void pause_update(Sim *sim);

/* Call in place of advancing the scene's clock. Time then passes only inside the pausing node. */
void pause_tick(Sim *sim);
