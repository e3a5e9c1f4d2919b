/* The levels below a folder, kept up to date: it watches them, the files that they read, and the
 * folders in which others may appear. A level's name is its path in the folder. It reads the disk
 * and may wait, so it belongs to the scout's thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/root.h"

typedef struct LevelIndex LevelIndex;

typedef struct {
    char **names;       /* of all the levels, NULL-ended */
    GPtrArray *changed; /* the names of those that have changed, or read a file that has */
    char *saved;        /* the name of the one that was saved last since the last scan, or NULL */
} LevelScan;

LevelIndex *level_index_create(const char *folder, Root root);
void level_index_free(LevelIndex *index);

/* Lists the levels afresh, if files have changed and have since been quiet. The first call always
 * does. The caller releases the scan. */
bool level_index_scan(LevelIndex *index, LevelScan *scan);
void level_scan_release(LevelScan *scan);

/* Sleeps until the deadline, until `wakeup` is readable, or until it may be time to scan. */
void level_index_wait(const LevelIndex *index, int wakeup, int64_t deadline);

/* The name of a level that has not been checked since it last changed, or NULL. It lasts until the
 * next scan. Unless `only` is NULL, no other level is considered. */
const char *level_index_begin_check(LevelIndex *index, const char *only);

/* An AssetObserver, for the files that are read while that level is checked. */
void level_index_note_read(void *index, const char *path);

/* The caller frees it. */
char *level_index_path(const char *folder, const char *name);
