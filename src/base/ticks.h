/* Play advances in fixed ticks, and files speak of milliseconds. */
#pragma once

#include <math.h>
#include <stdint.h>

typedef int64_t Tick;

enum { TICKS_PER_SECOND = 60 };

#define TICK_NEVER INT64_MAX
#define TIME_NEVER INT64_MAX /* for times of the clock, which are in microseconds */

static inline double ticks_to_milliseconds(Tick ticks)
{
    return (double)ticks * 1000 / TICKS_PER_SECOND;
}

/* The first tick at or after that time. */
static inline Tick ticks_from_milliseconds(double milliseconds)
{
    return (Tick)ceil(milliseconds * TICKS_PER_SECOND / 1000 - 1e-6);
}
