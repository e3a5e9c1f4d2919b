/* Lines to a descriptor whose reader may be slow or gone. A thread of the outlet's own does the
 * writing, so sending never waits. SIGPIPE must be ignored. */
#pragma once

#include <stdbool.h>

typedef struct Outlet Outlet;

enum { OUTLET_BACKLOG_BYTES = 1 << 20 };

Outlet *outlet_create(int descriptor);

/* Waits for the backlog to be read, but only while the reader keeps reading. */
void outlet_close(Outlet *outlet);

/* Whether the backlog is under its limit. The sender decides what to drop if not. */
bool outlet_has_room(Outlet *outlet);

/* `line` ends in a newline. */
void outlet_send(Outlet *outlet, const char *line);
