/* The outer loop of a run: waiting, ticks, news and frames, in turn. Only this waits. */
#pragma once

#include "app/driving.h"

/* Plays until the run is over. With no saves to follow, it does not wait for the clock. */
void loop_run(Driving *driving, bool follows_saves);

/* Each waits for any save in progress, or for a stop signal. The first ends once one load has been
 * swapped in. The second goes on until the session wants no more. */
void loop_await_load(Player *player);
void loop_await_play(Player *player);

Alarms loop_alarms(const Driving *driving);
