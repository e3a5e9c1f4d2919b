/* Before and after, side by side at one scale, with the changes outlined and the rest dimmed. */
#pragma once

#include "cmd/diff/version.h"

/* Whether either is a level, rather than a part of one. */
bool picture_is_possible(const Version *before, const Version *after);

bool picture_write(const GArray *changes, const Version *before, const Version *after,
                   const char *path, GError **error);
