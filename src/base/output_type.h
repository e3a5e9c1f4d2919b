/* What Diorama writes, and which files each output may take the place of. Every output is opened
 * through this check. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { OUTPUT_PNG, OUTPUT_LOG, OUTPUT_STATE, OUTPUT_GALLERY } OutputType;

/* Fails on a file that is read-only, or whose content is of another type, whatever its name. An
 * empty file, a device and a pipe have nothing to lose. */
bool output_may_replace(const char *path, OutputType type, GError **error);

/* The descriptor of stdout or stderr, if the path leads to the same file as that; otherwise -1. */
int output_standard_stream(const char *path);
