/* Reads the events that wait on an inotify descriptor. */
#pragma once

#include <sys/inotify.h>

typedef void (*InotifyVisitor)(void *context, const struct inotify_event *event);

/* Visits those that are there when it is called. Later ones are left for the next call, so that a
 * program that never stops writing cannot hold up the caller. */
void inotify_queue_take(int inotify, InotifyVisitor visit, void *context);
