/* Samples a quad at any angle, eight pixels at a time. */
#pragma once

#include "base/quad.h"

enum { MOST_TURNED_ROWS = 32 };

/* Fills the target with `area` of the frame, which has MOST_TURNED_ROWS at most. Pixels outside the
 * quad are transparent.
 *
 * Unless it is NULL, `wanted` has a word for each strip of eight columns, with a bit for each row
 * to fill. Rows that miss the quad are then taken out of it instead of being filled. */
void sample_turned(const Quad *quad, Rect area, uint32_t *wanted, Canvas target);
