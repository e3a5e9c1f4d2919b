/* Finds where a picture repeats itself. It compares whole pixels, not bytes, and knows that it is
 * looking at rows: what repeated in the row above, as a tile does, will most likely repeat here at
 * the same distance. That makes it several times as fast as a general compressor on a level. */
#pragma once

#include <glib.h>

#include "base/quad.h"

/* How far back deflate can refer, in pixels, and how far past its end the matcher may read. */
enum { MATCH_WINDOW = 8192, MATCH_SLACK = 64 };

/* New pixels, then a copy of those `distance` bytes back in the PNG's rows. A row ends with a step
 * whose length is 0. */
typedef struct {
    uint32_t literals, length, distance;
} MatchStep;

typedef struct Matcher Matcher;

Matcher *matcher_create(void);
void matcher_free(Matcher *matcher);

/* The stride is one more than the width, and the spare pixel of each row must hold a value that is
 * nowhere else, so that no match runs past a row. The steps last until the next call. */
const MatchStep *matcher_run(Matcher *matcher, Canvas rows);
