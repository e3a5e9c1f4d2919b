/* The wall clock, counted out in ticks. Times are microseconds of g_get_monotonic_time. */
#pragma once

#include "base/ticks.h"

typedef struct {
    int64_t start;
    Tick counted;
} TickClock;

TickClock tick_clock_start(int64_t now);

/* How many ticks have come due since the last call. */
Tick tick_clock_take(TickClock *clock, int64_t now);

/* When that many more will have come due. TICK_NEVER gives TIME_NEVER. */
int64_t tick_clock_time_of(const TickClock *clock, Tick ahead);

/* Descriptors that end a wait when there is something to read on them; -1 for none. */
typedef struct {
    int saves, messages;
} Alarms;

/* Sleeps until the deadline, a stop signal or an alarm. */
void clock_sleep(int64_t deadline, Alarms alarms);
