#include "host/clock.h"

#include <glib.h>
#include <poll.h>

#include "host/signals.h"

TickClock tick_clock_start(int64_t now)
{
    return (TickClock){now, 0};
}

Tick tick_clock_take(TickClock *clock, int64_t now)
{
    Tick due = (now - clock->start) * TICKS_PER_SECOND / G_USEC_PER_SEC - clock->counted;
    clock->counted += due;
    return due;
}

int64_t tick_clock_time_of(const TickClock *clock, Tick ahead)
{
    if (ahead > INT64_MAX / 2 / G_USEC_PER_SEC)
        return TIME_NEVER;
    return clock->start + (clock->counted + ahead) * G_USEC_PER_SEC / TICKS_PER_SECOND + 1;
}

void clock_sleep(int64_t deadline, Alarms alarms)
{
    struct pollfd sources[] = {
        {alarms.saves, POLLIN, 0}, {alarms.messages, POLLIN, 0}, {signals_descriptor(), POLLIN, 0}};
    int64_t left = MAX(0, deadline - g_get_monotonic_time());
    struct timespec timeout = {left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000};
    ppoll(sources, G_N_ELEMENTS(sources), deadline == TIME_NEVER ? NULL : &timeout, NULL);
}
