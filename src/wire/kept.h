/* The variables that outlast a run, such as a high score. They belong to the scene that the run
 * began with, and live in one small file for each such scene under the XDG state folder. */
#pragma once

#include "scene/scene.h"

enum { KEPT_VERSION = 1 };

/* The caller frees it. */
char *kept_path(const char *scene_path);

/* `kept` is a GArray of Variable. A file that does not exist holds none. Do not write to a file
 * that could not be read: it may be a later version's. */
bool kept_read(const char *path, GArray *kept, GError **error);
bool kept_write(const char *path, const GArray *kept, GError **error);

/* Takes the values of the scene's variables that are marked to keep. True if any was new. */
bool kept_collect(GArray *kept, const Scene *scene);
