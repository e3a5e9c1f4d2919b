/* Doors that arrive inside a wall. A level's WallSketch clears most of its doors at once. If any
 * are left, the level is loaded again with the very walls that the walker would meet. */
#pragma once

#include "check/level_batch.h"

/* Adds a warning to the file of each such door. */
void arrivals_check(const LevelBatch *batch);
