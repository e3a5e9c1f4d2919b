/* Finds saves by looking, on file systems that tell of none: network shares, a virtual machine's
 * shared folders, and Windows drives under WSL. A thread of its own does the looking, since each
 * look may wait on a network. A change counts once the file has stopped changing. */
#pragma once

#include <stdbool.h>

typedef struct Poller Poller;

/* Whether the folder's file system is one of those known to tell of every change. */
bool poller_is_needless(const char *folder);

/* It writes to the eventfd `alarm` when there is something to take. */
Poller *poller_create(int alarm);
void poller_free(Poller *poller);

void poller_clear(Poller *poller);
bool poller_is_empty(Poller *poller);

/* `route` is the absolute path to look at, and `path` what to report. A last name of a star and an
 * extension stands for such files coming and going. */
void poller_add(Poller *poller, const char *route, const char *path);

void poller_take(Poller *poller, void (*touched)(void *context, const char *path), void *context);
