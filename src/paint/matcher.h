/* Finds where a picture repeats itself. It compares whole pixels, not bytes, and knows that it is
 * looking at rows: what repeated in the row above, as a tile does, will most likely repeat here at
 * the same distance. That makes it several times as fast as a general compressor on a level. */
#pragma once

#include <glib.h>

#include "base/quad.h"

/* How far back deflate can refer, in pixels, and how far past its end the matcher may read. */
enum { MATCH_WINDOW = 8192, MATCH_SLACK = 64 };

/* A new pixel, if `length` is 0. Otherwise a copy of that many pixels, from `value` bytes back in
 * the PNG's rows, or the start of a row. */
typedef struct {
    uint32_t value, length;
} Token;

#define TOKEN_NEW_ROW UINT32_MAX

typedef struct Matcher Matcher;

Matcher *matcher_create(void);
void matcher_free(Matcher *matcher);

/* The stride is one more than the width, and the spare pixel of each row must hold a value that is
 * nowhere else, so that no match runs past a row. The tokens last until the next call. */
const Token *matcher_run(Matcher *matcher, Canvas rows, size_t *count);
