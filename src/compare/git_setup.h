/* Has git use Diorama to show and merge the levels below a folder. The attributes are committed
 * with the project, but git keeps the drivers' commands in each clone's own config. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fails unless the folder is in a git work tree. */
bool git_setup_is_possible(const char *folder, GError **error);

/* Adds what is missing, and leaves alone the files that have another driver. Sentences for the user
 * are added to `notes`, which must free them. */
bool git_setup(const char *folder, GPtrArray *notes, GError **error);
