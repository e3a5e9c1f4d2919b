/* Lines to a descriptor whose reader may be slow or gone. A thread of the outlet's own does the
 * writing, so sending never waits. SIGPIPE must be ignored. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Outlet Outlet;

/* The backlog past which senders usually drop their lines. */
enum { OUTLET_BACKLOG_BYTES = 1 << 20 };

Outlet *outlet_create(int descriptor);

typedef struct {
    size_t unwritten; /* bytes that a slow reader never took */
    int failure;      /* the errno of a write that failed, unless the reader had just gone; or 0 */
} OutletEnd;

/* Waits for the backlog to be read, but gives up on a reader that reads nothing for that many
 * seconds. */
OutletEnd outlet_close(Outlet *outlet, int timeout_s);

/* In bytes. The sender decides what to drop. */
size_t outlet_backlog(Outlet *outlet);

/* Whether nobody can read it any more. */
bool outlet_is_broken(const Outlet *outlet);

/* `line` ends in a newline. */
void outlet_send(Outlet *outlet, const char *line);
