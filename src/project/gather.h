/* A shipped game as the files of a project that stands alone. Its scene becomes PROJECT_SCENE, at
 * the top with the files that were beside it; the rest keep their folders. A file is taken if an
 * attribute of one already taken names it, which holds for shipped games, but not for all levels.
 */
#pragma once

#include <glib.h>

/* From each path within the project, in order, to its GBytes. */
GTree *gather_project(const char *scene, GError **error);
