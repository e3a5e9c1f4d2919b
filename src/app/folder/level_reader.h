/* Loads levels that are not in the window, for their faults or a thumbnail. It has caches of its
 * own, which hold little more than the files of the last level. */
#pragma once

#include "asset/cache.h"

typedef struct LevelReader LevelReader;

/* `observer` hears of each file that level_reader_check reads. */
LevelReader *level_reader_create(const char *folder, Root root, AssetObserver observer,
                                 void *context);
void level_reader_free(LevelReader *reader);

/* Counts the faults that `check` finds in the level itself. */
void level_reader_check(LevelReader *reader, const char *path, size_t *errors, size_t *warnings);

/* NULL if the level cannot be drawn. */
Image *level_reader_draw(LevelReader *reader, const char *path, Size size);
