/* Plays a level until it is told to stop: in a window or without one, following every save. */
#pragma once

#include "app/options.h"

/* Faults in the level go to stderr and do not fail the run. */
bool app_run(const PlayOptions *given, GError **error);
