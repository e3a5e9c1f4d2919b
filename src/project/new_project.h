/* The two steps of `diorama new`: collect the files of a shipped game, and write them out. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A sorted map from each path in the new project to its GBytes. The scene becomes PROJECT_SCENE, at
 * the top with the files that were beside it; other files keep their folders. Files are found by
 * trying each attribute's value as a path, which is enough for shipped games only. */
GTree *gather_project(const char *scene, GError **error);

/* Writes all the files or none, replaces nothing, and makes the folder if it is missing. Below it,
 * only folders made by this call are entered, so no symbolic link can lead a file elsewhere. */
bool create_files(const char *folder, GTree *files, GError **error);
