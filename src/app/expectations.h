/* The formulas of --expect, which make a test of a replayed run. */
#pragma once

#include "app/player.h"

/* Call when the run has ended. Says which formulas do not hold, and fails if there is one. It also
 * fails if the level has an error, or one has stopped play, since the formulas then prove little.
 */
bool expectations_check(Player *player, GError **error);
