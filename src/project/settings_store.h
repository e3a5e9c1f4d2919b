/* Changes a project's diorama.xml on the user's behalf, and keeps every other byte of it. */
#pragma once

#include <glib.h>

#include "base/root.h"
#include "scene/walk.h"

/* Makes the mode that of the level, in the file that it obeys or else in a new one in `folder`.
 * Returns that file's path, which the caller frees. */
char *settings_store_mode(const char *level, const char *folder, Root root, WalkMode mode,
                          GError **error);
