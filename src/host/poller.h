/* Finds saves by polling, on file systems that send no notifications: network shares, a virtual
 * machine's shared folders, and Windows drives under WSL. It polls on a thread of its own, since
 * each call may wait on a network. A change is reported once the file has stopped changing. */
#pragma once

#include <stdbool.h>

typedef struct Poller Poller;

/* Whether the folder is on a file system that is known to notify inotify of every change. */
bool poller_is_needless(const char *folder);

/* It sets `wakeup` (see base/system.h) when there is something to take. */
Poller *poller_create(int wakeup);
void poller_free(Poller *poller);

void poller_clear(Poller *poller);
bool poller_is_empty(Poller *poller);

/* `route` is the absolute path to poll, and `path` is what to report. A last part like "*.tmx"
 * watches for such files being added or removed. */
void poller_add(Poller *poller, const char *route, const char *path);

void poller_take(Poller *poller, void (*touched)(void *context, const char *path), void *context);
