/* A route as an event log, which `play --replay` shows with no other option. */
#pragma once

#include "reach/route.h"

/* `walk` has the options that it was found with, and `mode` is what they came to. `level` may be
 * NULL. */
bool route_log_write(const Route *route, const Walk *walk, WalkMode mode, const char *level,
                     const char *path, GError **error);
