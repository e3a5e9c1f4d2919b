/* Tells when a folder gains or loses a subfolder, which a Watcher's patterns cannot match. It does
 * not poll, so on a network share it tells of nothing. */
#pragma once

#include <stdbool.h>

/* Returns a descriptor that is readable when there may be news, or -1. The caller closes it. */
int subfolder_watcher_open(void);

void subfolder_watcher_add(int watcher, const char *folder);

/* Whether a subfolder has come or gone since the last call. It never waits. */
bool subfolder_watcher_take(int watcher);
