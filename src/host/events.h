/* What happens to the window, and sleeping until something does. */
#pragma once

#include "base/input.h"
#include "host/clock.h"
#include "host/window.h"

typedef enum {
    HOST_INPUT,
    HOST_KEY_REPEAT, /* of a held key, which is no new input */
    HOST_REDRAW,     /* the window was uncovered or resized */
    HOST_FILE_DROPPED,
} HostEventKind;

typedef struct {
    HostEventKind kind;
    InputEvent input;
    const char *path; /* valid until the next event */
} HostEvent;

typedef struct HostEvents HostEvents;

/* Borrows the window. An alarm ends a wait, and so does a stop signal. */
HostEvents *host_events_create(const Window *window, Alarms alarms);
void host_events_free(HostEvents *events);

/* False if there is none. It never waits. */
bool host_events_next(HostEvents *events, HostEvent *event);

/* `deadline` is a monotonic time, or TIME_NEVER. */
void host_events_wait(int64_t deadline);

/* The key that bears this symbol in the user's layout. */
Key host_key_with_symbol(int32_t symbol);
