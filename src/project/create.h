/* Writes files into a folder, all or none, and replaces nothing. Below that folder it enters only
 * folders that it has made itself, so no link there can lead it elsewhere. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `files` leads from relative paths to GBytes. The folder is made if it is missing. */
bool create_files(const char *folder, GTree *files, GError **error);
