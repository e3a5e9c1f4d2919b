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
    HOST_TEXT, /* as the layout or an input method makes it; it may come unasked */
} HostEventKind;

typedef struct {
    HostEventKind kind;
    InputEvent input;
    bool with_control;       /* a key was pressed while Ctrl was down */
    const char *path, *text; /* valid until the next event */
} HostEvent;

typedef struct HostEvents HostEvents;

/* Borrows the window. An alarm ends a wait, and so does a stop signal. */
HostEvents *host_events_create(const Window *window, Alarms alarms);
void host_events_free(HostEvents *events);

/* False if there is none. It never waits. */
bool host_events_next(HostEvents *events, HostEvent *event);

/* Text is off unless it is wanted, since an input method would take a game's keys. */
void host_events_want_text(HostEvents *events, bool is_wanted);

/* Ends a wait. Any thread may call it while the display is open. */
void host_events_wake(void);

/* `deadline` is a monotonic time, or TIME_NEVER. */
void host_events_wait(int64_t deadline);

/* The key that bears this symbol in the user's layout. */
Key host_key_with_symbol(int32_t symbol);
