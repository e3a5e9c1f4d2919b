/* A Tiled map that lacks the layer in which the rest of its project keeps its walls. The usual
 * cause is a misspelt name, and the result is that nothing blocks. */
#pragma once

#include "check/level_batch.h"

/* Call it from LoadOptions.prepare. Unless `file` is NULL, a map with nothing like a layer of walls
 * is only marked there. If the whole batch turns out to be so, no other map need be read. */
void missing_walls_check(Loader *loader, Surveys *surveys, BatchFile *file);

/* Checks the marked files, once all have been loaded. */
void missing_walls_finish(const LevelBatch *batch);
