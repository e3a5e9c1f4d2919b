/* The two steps of `diorama new`: collect the files of a game, and write them out. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A sorted map from each path in the new project to its GBytes. The scene becomes PROJECT_SCENE.
 * `root` is the folder that --root gave, or NULL. Lines that the user should read are added to
 * `notes`, which must free them. */
GTree *gather_project(const char *scene, const char *root, GPtrArray *notes, GError **error);

/* Writes all the files or none, replaces nothing, and makes the folder if it is missing. Below it,
 * only folders made by this call are entered, so no symbolic link can lead a file elsewhere. */
bool create_files(const char *folder, GTree *files, GError **error);
