/* Loads a level and plays it for a while with no input, no clock and no window, as for a picture.
 */
#pragma once

#include "load/load.h"

typedef struct {
    LoadOptions first;
    Tick ticks;
    uint64_t seed;
    bool (*should_stop)(void);
} Rehearsal;

/* The load of the scene in which play ends up, or NULL after an interruption or an error
 * that would spoil any picture. */
Load *rehearse(AssetCache *assets, const Rehearsal *rehearsal, Faults *faults);
