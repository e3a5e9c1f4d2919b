/* Writes rows of a PNG as one block of deflate (RFC 1951), with Huffman codes made for them. A
 * block ends on a whole byte and refers to nothing before it, so blocks can be made on any core and
 * joined. */
#pragma once

#include "paint/png_rows.h"

/* How many bytes back a match can refer. */
enum { DEFLATE_WINDOW = 32768 };

/* `length` pixels that were seen `distance` bytes earlier in the file's rows. One with a length of
 * 0 starts a row instead, and is written as PNG's filter byte for "none". */
typedef struct {
    uint32_t literals_before; /* counted from the first row */
    uint16_t distance, length;
} Match;

/* Rows as matches, and as literals: the pixels that no match covers. One more match follows those
 * that are counted, only to give the number of literals. */
typedef struct {
    const Pixel *literals;
    const Match *matches;
    size_t match_count;
} Tokens;

/* The most bytes that deflate_tokens can write for those rows. */
size_t deflate_bound(Canvas rows);

/* Returns the end of what it wrote. */
uint8_t *deflate_tokens(Tokens tokens, PngFormat format, uint8_t *out);
