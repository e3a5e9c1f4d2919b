/* The variables that outlast a run, such as a high score. They belong to the scene that the run
 * began with, and live in one small file for each such scene under the XDG state folder. Several
 * runs may share a file: each writes only what it has changed, under a lock. */
#pragma once

#include "scene/scene.h"

enum { KEPT_VERSION = 1 };

/* The caller frees it. */
char *kept_path(const char *scene_path);

/* `kept` and `changed` are GArrays of Variable. A file that does not exist holds none. A damaged
 * one is set aside, and replaced by what could be read of it. A later version's is left alone.
 * `*warning`, which the caller frees, tells of damage or of why the result is false. */
bool kept_read(const char *path, GArray *kept, char **warning);
bool kept_write(const char *path, const GArray *changed, char **warning);
