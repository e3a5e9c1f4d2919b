/* Generated maps, such as the rooms of a maze, often keep doors to a numbered series of levels that
 * were never made. That is one cause, so it gets one warning. */
#pragma once

#include "check/level_batch.h"

/* Takes out the guessed doors to each long series of missing levels, and warns at the first of
 * them. */
void link_series_report(const LevelBatch *batch);
