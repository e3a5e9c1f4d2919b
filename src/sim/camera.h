/* Moves the view with the node that has the <camera>. */
#pragma once

#include "sim/sim.h"

/* After the start, a camera that lags moves only with a tick. */
typedef enum { FOLLOW_AT_START, FOLLOW_AFTER_TICK, FOLLOW_AFTER_EDIT } FollowMoment;

void camera_follow(Sim *sim, FollowMoment moment);
