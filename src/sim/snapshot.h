/* A moment of play, from which a scene can go on any number of times. */
#pragma once

#include "sim/sim.h"

typedef struct Snapshot Snapshot;

/* Take it between ticks. It must be freed before its scene is. */
Snapshot *snapshot_take(Sim *sim);
void snapshot_free(Snapshot *snapshot);

/* Puts the scene and the controls back as they were, and returns a new Sim that goes on from there.
 * Any other Sim of that scene may then only be freed. */
Sim *snapshot_resume(const Snapshot *snapshot, Controls *controls);
