/* Plays a level until it is told to stop: in a window or without one, following every save. */
#pragma once

#include "app/options.h"

/* Faults in the level go to stderr and do not fail the run. */
bool app_run(const PlayOptions *given, GError **error);

/* Whether a load for the list of levels is still going on. If so, the process must end without its
 * exit handlers, which would take libraries away from under that load. */
bool app_has_left_a_thread(void);
