/* What a search has found, as sentences. Places are given as a column and a row, counted in tiles
 * from the level's origin. The caller frees each text. */
#pragma once

#include "reach/reach.h"

/* Whether it is reached and how soon, or else how near the walker came. */
char *reach_describe_goal(const Reach *reach, const Goal *goal);
char *reach_describe_trap(const Reach *reach, Box trap);
char *reach_describe_leak(const Reach *reach, Box leak);

/* As in "3 of 4 goals reached, 1 trap", for that many levels together. */
char *reach_summarise(const Reach *const *levels, guint count);
