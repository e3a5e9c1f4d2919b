/* How long a film must be for all of a level's animations to come round together. */
#pragma once

#include "scene/animation.h"

typedef struct {
    int milliseconds; /* 0 if nothing moves */
    bool is_seamless;
} LoopLength;

/* Takes an Animation for each tile or sprite that has one. If they come round together only past
 * LIMIT_LOOP_MS, it gives the shortest length within that limit at which most of them do. One that
 * does not loop is given the time to play once. */
LoopLength loop_length_of(GPtrArray *animations);
