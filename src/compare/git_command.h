/* Runs git. */
#pragma once

#include <glib.h>

/* What it printed, which the caller frees; NULL if it failed. `folder` is NULL for the working
 * folder. Names in the answer are in quotes only if they hold quotes or control characters. */
char *git_run(const char *folder, const char *const *arguments, GError **error);

#define GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
