/* What `diorama init` writes: the guesses at a project's settings, as a file to correct. */
#pragma once

#include <glib.h>

/* The text of a diorama.xml for the folder, which has none. NULL if it has no level that can be
 * read. The caller frees it. */
char *settings_draft(const char *folder, GError **error);
