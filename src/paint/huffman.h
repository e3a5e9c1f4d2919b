/* Huffman codes, in the form that deflate uses. */
#pragma once

#include <stdint.h>

enum { HUFFMAN_MOST_SYMBOLS = 286, HUFFMAN_LONGEST = 15 };

typedef struct {
    uint16_t bits; /* reversed, ready to be written from the lowest up */
    uint8_t length;
} HuffmanCode;

/* Makes a complete code of at most `longest` bits, close to the best for those counts. An unused
 * symbol gets no code, except to make up the two that a complete code needs. */
void huffman_build(const uint32_t *counts, int symbol_count, int longest, HuffmanCode *codes);
