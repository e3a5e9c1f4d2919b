/* Finds where a picture repeats itself, for deflate.h. It compares whole pixels, not bytes, and
 * knows that it is looking at rows: what repeated in the row above, as a tile does, will most
 * likely repeat here at the same distance. That makes it several times as fast as a general
 * compressor on a level. */
#pragma once

#include "paint/deflate.h"

typedef struct Matcher Matcher;

Matcher *matcher_create(void);
void matcher_free(Matcher *matcher);

/* Forgets all earlier rows, and returns where to paint the next ones. */
Canvas matcher_begin(Matcher *matcher, Size size);

/* Rows are added in order, and with one format. A clear pixel must be all zero. */
void matcher_add_row(Matcher *matcher, PngFormat format);

/* The tokens last until the next matcher_begin. */
Tokens matcher_tokens(Matcher *matcher);
