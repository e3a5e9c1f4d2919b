#include "paint/deflate.h"

#include <string.h>

#include "paint/huffman.h"

enum {
    END_OF_BLOCK = 256,
    LONGEST_COPY = 258,
    LONGEST_COPY_SYMBOL = 285,
    SHORTEST_COPY = 3,
    SYMBOLS = 286,
    DISTANCES = 30,
    LONGEST_CODE = 15,
    LENGTH_SYMBOLS = 19,
};

typedef struct {
    uint8_t *next;
    uint64_t pending;
    unsigned pending_count;
} Bits;

/* A symbol, and the plain bits that follow its code. */
typedef struct {
    uint32_t symbol, extra, extra_count;
} Spelling;

/* Up to 56 bits may be put between flushes. */
static inline void put(Bits *bits, uint64_t value, unsigned count)
{
    bits->pending |= value << bits->pending_count;
    bits->pending_count += count;
}

static inline void flush(Bits *bits)
{
    uint64_t bytes = GUINT64_TO_LE(bits->pending);
    memcpy(bits->next, &bytes, sizeof bytes);
    bits->next += bits->pending_count / 8;
    bits->pending >>= bits->pending_count & ~7U;
    bits->pending_count %= 8;
}

static inline void put_code(Bits *bits, HuffmanCode code)
{
    put(bits, code.bits, code.length);
}

/* Lengths and distances are both spelled as floating-point numbers with a short mantissa. */
static inline Spelling spell(uint32_t value, uint32_t mantissa_bits)
{
    uint32_t extra_count =
        31 - (uint32_t)__builtin_clz(value | 1U << mantissa_bits) - mantissa_bits;
    return (Spelling){(extra_count << mantissa_bits) + (value >> extra_count),
                      value & ((1U << extra_count) - 1), extra_count};
}

static inline Spelling spell_distance(uint32_t distance)
{
    return spell(distance - 1, 1);
}

static inline Spelling spell_length(uint32_t length)
{
    Spelling spelling = spell(length - SHORTEST_COPY, 2);
    spelling.symbol += END_OF_BLOCK + 1;
    return spelling;
}

/* A match is some copies of the longest length, then the rest. That is an even number of bytes, so
 * only a rest of 2 is too short, and it takes 4 from the copy before. */
typedef struct {
    uint32_t longest_count, rest;
    gboolean has_shortened;
} Copies;

static inline Copies copies_for(uint32_t pixels)
{
    uint32_t bytes = 4 * pixels;
    if (bytes < LONGEST_COPY)
        return (Copies){0, bytes, FALSE};
    gboolean is_too_short = bytes % LONGEST_COPY == 2;
    return (Copies){bytes / LONGEST_COPY - (uint32_t)is_too_short,
                    bytes % LONGEST_COPY + 4 * (uint32_t)is_too_short, is_too_short};
}

static void count_symbols(Canvas rows, const MatchStep *step, uint32_t *symbols,
                          uint32_t *distances)
{
    /* Apart, so that equal bytes in a row do not wait for each other. */
    uint32_t by_channel[4][256] = {0};
    for (int y = 0; y < rows.height; y++, step++) {
        for (const uint8_t *byte = (const uint8_t *)(rows.pixels + y * rows.stride);; step++) {
            for (uint32_t i = 0; i < step->literals; i++, byte += 4) {
                by_channel[0][byte[0]]++;
                by_channel[1][byte[1]]++;
                by_channel[2][byte[2]]++;
                by_channel[3][byte[3]]++;
            }
            if (step->length == 0)
                break;
            byte += (size_t)4 * step->length;
            Copies copies = copies_for(step->length);
            uint32_t *distance = &distances[spell_distance(step->distance).symbol];
            if (copies.rest != 4 * step->length) {
                symbols[LONGEST_COPY_SYMBOL] += copies.longest_count;
                symbols[spell_length(LONGEST_COPY - 4).symbol] += (uint32_t)copies.has_shortened;
                *distance += copies.longest_count + (uint32_t)copies.has_shortened;
            }
            if (copies.rest) {
                symbols[spell_length(copies.rest).symbol]++;
                ++*distance;
            }
        }
    }
    for (int byte = 0; byte < 256; byte++)
        symbols[byte] =
            by_channel[0][byte] + by_channel[1][byte] + by_channel[2][byte] + by_channel[3][byte];
    symbols[0] += (uint32_t)rows.height;
    symbols[END_OF_BLOCK] = 1;
}

/* `codes` holds those of the symbols, then those of the distances. */
static void put_header(Bits *bits, const HuffmanCode *codes)
{
    static const uint8_t order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[LENGTH_SYMBOLS] = {0};
    for (int i = 0; i < SYMBOLS + DISTANCES; i++)
        counts[codes[i].length]++;
    HuffmanCode of_lengths[LENGTH_SYMBOLS];
    huffman_build(counts, LENGTH_SYMBOLS, 7, of_lengths);

    put(bits, 2 << 1, 3); /* not the last block, and with codes of its own */
    put(bits, SYMBOLS - 257, 5);
    put(bits, DISTANCES - 1, 5);
    put(bits, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++, flush(bits))
        put(bits, of_lengths[order[i]].length, 3);
    for (int i = 0; i < SYMBOLS + DISTANCES; i++, flush(bits))
        put_code(bits, of_lengths[codes[i].length]);
}

static inline void put_copy(Bits *bits, const HuffmanCode *codes, Spelling length,
                            Spelling distance)
{
    put_code(bits, codes[length.symbol]);
    put(bits, length.extra, length.extra_count);
    put_code(bits, codes[SYMBOLS + distance.symbol]);
    put(bits, distance.extra, distance.extra_count);
    flush(bits);
}

static Bits put_rows(Bits bits, Canvas rows, const MatchStep *step, const HuffmanCode *codes)
{
    for (int y = 0; y < rows.height; y++, step++) {
        put_code(&bits, codes[0]);
        flush(&bits);
        for (const uint8_t *byte = (const uint8_t *)(rows.pixels + y * rows.stride);; step++) {
            for (uint32_t i = 0; i < step->literals; i++, byte += 4) {
                put_code(&bits, codes[byte[0]]);
                put_code(&bits, codes[byte[1]]);
                put_code(&bits, codes[byte[2]]);
                put_code(&bits, codes[byte[3]]);
                flush(&bits);
            }
            if (step->length == 0)
                break;
            byte += (size_t)4 * step->length;
            Copies copies = copies_for(step->length);
            Spelling distance = spell_distance(step->distance);
            for (uint32_t i = 0; i < copies.longest_count; i++)
                put_copy(&bits, codes, (Spelling){LONGEST_COPY_SYMBOL, 0, 0}, distance);
            if (copies.has_shortened)
                put_copy(&bits, codes, spell_length(LONGEST_COPY - 4), distance);
            if (copies.rest)
                put_copy(&bits, codes, spell_length(copies.rest), distance);
        }
    }
    return bits;
}

size_t deflate_bound(Canvas rows)
{
    return (size_t)(rows.stride * rows.height) * 8 + 1024;
}

uint8_t *deflate_rows(Canvas rows, const MatchStep *steps, uint8_t *out)
{
    uint32_t symbols[SYMBOLS] = {0};
    uint32_t distances[DISTANCES] = {0};
    count_symbols(rows, steps, symbols, distances);
    HuffmanCode codes[SYMBOLS + DISTANCES];
    huffman_build(symbols, SYMBOLS, LONGEST_CODE - 1,
                  codes); /* so that a whole pixel fits 56 bits */
    huffman_build(distances, DISTANCES, LONGEST_CODE, codes + SYMBOLS);

    Bits bits = {out};
    put_header(&bits, codes);
    bits = put_rows(bits, rows, steps, codes);
    put_code(&bits, codes[END_OF_BLOCK]);
    /* An empty stored block is deflate's way to reach a whole byte. */
    put(&bits, 0, 3);
    put(&bits, 0, -bits.pending_count % 8);
    flush(&bits);
    put(&bits, 0xffff0000U, 32);
    flush(&bits);
    return bits.next;
}
