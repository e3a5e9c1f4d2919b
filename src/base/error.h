/* The GError domain of everything that fails with one message rather than a list of faults. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ERROR_FAILED,
    ERROR_MISSING, /* there is no such file */
    ERROR_BUSY,    /* another program is writing the file; try again soon */
    ERROR_LFS_POINTER,
    ERROR_OUTSIDE_ROOT,
    ERROR_LIMIT,
    ERROR_NOT_AN_IMAGE,
} ErrorCode;

/* All set `*error` and return false, so that a caller can return them. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_past_limit(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_as(GError **error, ErrorCode code, const char *message);

bool error_is(const GError *error, ErrorCode code);
