/* What the person at the window does: input for play, the viewer's keys, dropped files,
 * and going from level to level. */
#pragma once

#include "app/player.h"

/* Handles what has happened to the window, until the session wants a level or the run is over. */
void interaction_update(Player *player, int64_t now);

/* Call after any load, and whenever the loop wakes: it keeps what can be reached up to date. */
void interaction_follow_reach(Player *player, int64_t now);
