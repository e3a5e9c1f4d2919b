/* The PNG writer's compressor. matcher.c turns rows of pixels into tokens, and deflate.c writes
 * those as one block of deflate (RFC 1951), with codes that huffman.c makes for them. A block ends
 * on a whole byte and refers to nothing before it, so blocks can be made on any core and joined. */
#pragma once

#include <glib.h>

#include "base/quad.h"

/* How far back deflate can refer, in pixels, and how far past its end the matcher may read. */
enum { MATCH_WINDOW = 8192, MATCH_SLACK = 64 };

/* If `length` is 0, `value` is a new pixel. If it is TOKEN_NEW_ROW, a row starts. Otherwise the
 * token is a copy of `length` pixels, from `value` bytes back in the PNG's rows. */
typedef struct {
    uint32_t value, length;
} Token;

#define TOKEN_NEW_ROW UINT32_MAX

/* Finds where a picture repeats itself. It compares whole pixels, not bytes, and knows that it is
 * looking at rows: what repeated in the row above, as a tile does, will most likely repeat here at
 * the same distance. That makes it several times as fast as a general compressor on a level. */
typedef struct Matcher Matcher;

Matcher *matcher_create(void);
void matcher_free(Matcher *matcher);

/* The stride is one more than the width, and the spare pixel of each row must hold a value that is
 * nowhere else, so that no match runs past a row. The tokens last until the next call. */
const Token *matcher_run(Matcher *matcher, Canvas rows, size_t *count);

/* The most bytes that deflate_tokens can write for those rows. */
size_t deflate_bound(Canvas rows);

/* New pixels have their bytes in the file's order, and each row is given PNG's filter byte for
 * "none". Returns the end of what it wrote. */
uint8_t *deflate_tokens(const Token *tokens, size_t count, uint8_t *out);

enum { HUFFMAN_MOST_SYMBOLS = 286 };

typedef struct {
    uint16_t bits; /* reversed, ready to be written from the lowest up */
    uint8_t length;
} HuffmanCode;

/* Makes a complete code of at most `longest` bits, close to the best for those counts. An unused
 * symbol gets no code, except to make up the two that a complete code needs. */
void huffman_build(const uint32_t *counts, int symbol_count, int longest, HuffmanCode *codes);
