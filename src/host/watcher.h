/* Tells when files are saved, however an editor goes about it. Editors replace and move files, so
 * it never watches a file itself. It watches each name on the way to one, in that name's folder,
 * through symbolic links and up to the first name that is missing. Where inotify would report
 * nothing, as on a network share, it polls as well.
 *
 * The set of files is given afresh in each round, and what a round leaves out is dropped. The way
 * to a file is followed again only if something on it has changed. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* How long a program may hold a file open without writing before its save counts as done. */
enum { WRITER_PATIENCE_US = 2 * G_USEC_PER_SEC };

typedef struct Watcher Watcher;

Watcher *watcher_create(void);
void watcher_free(Watcher *watcher);

/* If the working folder has been removed and made again, this moves into the new one. */
void watcher_begin_round(Watcher *watcher);

/* A last part like "*.tmx" watches for such files being added or removed. */
void watcher_add(Watcher *watcher, const char *path);

void watcher_end_round(Watcher *watcher);

/* Stops watching every path. A later round may add some again. */
void watcher_drop_all(Watcher *watcher);

/* Whether a path of this round has changed since the last take, or a program is writing it. */
bool watcher_sees_save(Watcher *watcher, const char *path);

/* Whether any path is polled. Polling cannot tell a writer that pauses from one that is done. */
bool watcher_polls(const Watcher *watcher);

/* Readable when there may be something to take. */
int watcher_descriptor(const Watcher *watcher);

/* Calls `touched` for each path, as it was added, that has changed or begun to. Returns whether
 * there was any. It never waits. */
bool watcher_take(Watcher *watcher, void (*touched)(void *context, const char *path),
                  void *context);

/* The monotonic time until which to wait for a program that has written to a file and not yet
 * closed it, or 0. */
int64_t watcher_busy_until(const Watcher *watcher);
