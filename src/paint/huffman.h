/* Prefix codes as deflate has them (RFC 1951). */
#pragma once

#include <stdint.h>

enum { HUFFMAN_MOST_SYMBOLS = 286 };

typedef struct {
    uint16_t bits; /* reversed, ready to be written from the lowest up */
    uint8_t length;
} HuffmanCode;

/* A complete code of at most `longest` bits, near the best for those counts. A symbol that is never
 * used gets none, unless fewer than two are. */
void huffman_build(const uint32_t *counts, int symbol_count, int longest, HuffmanCode *codes);
