/* An error about one place in a file, for the commands that stop at their first. */
#pragma once

#include "base/fault.h"

/* Sets an error that begins with the place, and returns false. */
bool fail_at(GError **error, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
