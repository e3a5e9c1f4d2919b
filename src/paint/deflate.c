#include "paint/deflate.h"

#include <glib.h>
#include <string.h>

#include "base/simd.h"
#include "paint/huffman.h"

enum {
    END_OF_BLOCK = 256,
    LONGEST_COPY = 258,
    LONGEST_COPY_SYMBOL = 285,
    SHORTEST_COPY = 3,
    MOST_SHORT_PIXELS = LONGEST_COPY / 4,
    BORROWED = 4,
    SYMBOLS = 286,
    DISTANCES = 30,
    CODE_LENGTH_SYMBOLS = 19,
};

enum { MOST_COUNTED = 4096, SAMPLE_STEP = 5 };

typedef struct {
    uint8_t *next;
    uint64_t pending;
    unsigned pending_count;
} Bits;

/* A symbol, and the plain bits that follow its code. */
typedef struct {
    uint32_t index, extra, extra_count;
} Symbol;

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

/* Deflate writes a length or a distance like a floating-point number: the symbol gives the exponent
 * and a short mantissa, and the extra bits give the rest. */
static inline Symbol symbol_for(uint32_t value, uint32_t mantissa_bits)
{
    uint32_t extra_count =
        31 - (uint32_t)__builtin_clz(value | 1U << mantissa_bits) - mantissa_bits;
    return (Symbol){(extra_count << mantissa_bits) + (value >> extra_count),
                    value & ((1U << extra_count) - 1), extra_count};
}

static inline Symbol distance_symbol(uint32_t distance)
{
    return symbol_for(distance - 1, 1);
}

static inline Symbol length_symbol(uint32_t length)
{
    Symbol symbol = symbol_for(length - SHORTEST_COPY, 2);
    symbol.index += END_OF_BLOCK + 1;
    return symbol;
}

/* A long match is split into copies of LONGEST_COPY bytes and a rest. If the rest is below
 * SHORTEST_COPY, it takes BORROWED bytes from the copy before it. */
typedef struct {
    uint32_t longest_count, rest;
    gboolean has_shortened;
} Copies;

static inline Copies copies_for(uint32_t bytes)
{
    gboolean is_too_short = bytes % LONGEST_COPY - 1 < SHORTEST_COPY - 1;
    return (Copies){bytes / LONGEST_COPY - (uint32_t)is_too_short,
                    bytes % LONGEST_COPY + BORROWED * (uint32_t)is_too_short, is_too_short};
}

static inline void count_long_match(Match match, PngFormat format, uint32_t *symbols,
                                    uint32_t *distances)
{
    Copies copies = copies_for(match.length * format);
    symbols[LONGEST_COPY_SYMBOL] += copies.longest_count;
    symbols[length_symbol(LONGEST_COPY - BORROWED).index] += (uint32_t)copies.has_shortened;
    if (copies.rest)
        symbols[length_symbol(copies.rest).index]++;
    distances[distance_symbol(match.distance).index] +=
        copies.longest_count + (uint32_t)copies.has_shortened + (copies.rest > 0);
}

/* Whether the match fits in one copy. The start of a row does not count. */
static inline bool is_short(Match match)
{
    return match.length - 1U < MOST_SHORT_PIXELS;
}

static inline void count_literals(Tokens tokens, PngFormat format, uint32_t *symbols)
{
    uint32_t by_channel[4][256] = {0};
    size_t count = tokens.matches[tokens.match_count].literals_before;
    for (size_t i = 0; i < count; i++) {
        Pixel pixel = tokens.literals[i];
        by_channel[0][pixel & 0xff]++;
        by_channel[1][pixel >> 8 & 0xff]++;
        by_channel[2][pixel >> 16 & 0xff]++;
        by_channel[3][pixel >> 24]++;
    }
    for (unsigned channel = 0; channel < format; channel++)
        for (int byte = 0; byte < 256; byte++)
            symbols[byte] += by_channel[channel][byte];
}

/* If there are many matches it counts only a sample, which gives nearly the same codes. */
static inline void count_matches(Tokens tokens, PngFormat format, uint32_t *symbols,
                                 uint32_t *distances)
{
    uint32_t by_length[MOST_SHORT_PIXELS + 1] = {0};
    uint32_t step = tokens.match_count > MOST_COUNTED ? SAMPLE_STEP : 1;
    for (size_t i = 0; i < tokens.match_count; i += step) {
        Match match = tokens.matches[i];
        if (is_short(match)) {
            by_length[match.length]++;
            distances[distance_symbol(match.distance).index]++;
        } else if (match.length > 0) {
            count_long_match(match, format, symbols, distances);
        } else {
            symbols[0]++;
        }
    }
    for (uint32_t length = 1; length <= MOST_SHORT_PIXELS; length++)
        symbols[length_symbol(length * format).index] += by_length[length];
    if (step == 1)
        return;
    /* Any symbol may lie in a match that was passed over, so each needs a code. */
    symbols[0]++;
    for (int i = END_OF_BLOCK + 1; i < SYMBOLS; i++)
        symbols[i] = symbols[i] * step + 1;
    for (int i = 0; i < DISTANCES; i++)
        distances[i] = distances[i] * step + 1;
}

/* `codes` holds those of the symbols, then those of the distances. */
static void put_header(Bits *bits, const HuffmanCode *codes)
{
    static const uint8_t order[CODE_LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint32_t counts[CODE_LENGTH_SYMBOLS] = {0};
    for (int i = 0; i < SYMBOLS + DISTANCES; i++)
        counts[codes[i].length]++;
    HuffmanCode of_lengths[CODE_LENGTH_SYMBOLS];
    huffman_build(counts, CODE_LENGTH_SYMBOLS, 7, of_lengths);

    put(bits, 2 << 1, 3); /* not the last block, and with codes of its own */
    put(bits, SYMBOLS - 257, 5);
    put(bits, DISTANCES - 1, 5);
    put(bits, CODE_LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < CODE_LENGTH_SYMBOLS; i++, flush(bits))
        put(bits, of_lengths[order[i]].length, 3);
    for (int i = 0; i < SYMBOLS + DISTANCES; i++, flush(bits))
        put_code(bits, of_lengths[codes[i].length]);
}

static inline Bits with_code(Bits bits, HuffmanCode code)
{
    put_code(&bits, code);
    return bits;
}

static inline Bits with_symbol(Bits bits, const HuffmanCode *codes, Symbol symbol)
{
    put_code(&bits, codes[symbol.index]);
    put(&bits, symbol.extra, symbol.extra_count);
    return bits;
}

static inline Bits with_copy(Bits bits, const HuffmanCode *codes, Symbol length, Bits distance)
{
    bits = with_symbol(bits, codes, length);
    put(&bits, distance.pending, distance.pending_count);
    flush(&bits);
    return bits;
}

static inline Bits with_long_match(Bits bits, const HuffmanCode *codes, uint32_t bytes,
                                   Bits distance)
{
    Copies copies = copies_for(bytes);
    Bits longest = with_code((Bits){0}, codes[LONGEST_COPY_SYMBOL]);
    put(&longest, distance.pending, distance.pending_count);
    for (uint32_t i = 0; i < copies.longest_count; i++, flush(&bits))
        put(&bits, longest.pending, longest.pending_count);
    if (copies.has_shortened)
        bits = with_copy(bits, codes, length_symbol(LONGEST_COPY - BORROWED), distance);
    return copies.rest ? with_copy(bits, codes, length_symbol(copies.rest), distance) : bits;
}

static inline Bits with_literal(Bits bits, const HuffmanCode *codes, Pixel pixel, PngFormat format)
{
    Bits all = with_code((Bits){0}, codes[pixel >> 16 & 0xff]);
    all = with_code(with_code(all, codes[pixel >> 8 & 0xff]), codes[pixel & 0xff]);
    if (format == PNG_RGBA)
        all = with_code(all, codes[pixel >> 24]);
    put(&bits, all.pending, all.pending_count);
    flush(&bits);
    return bits;
}

static inline Bits with_tokens(Bits bits, const HuffmanCode *codes, Tokens tokens, PngFormat format)
{
    Bits lengths[MOST_SHORT_PIXELS + 1] = {0};
    for (uint32_t length = 1; length <= MOST_SHORT_PIXELS; length++)
        lengths[length] = with_symbol((Bits){0}, codes, length_symbol(length * format));
    uint32_t literal = 0;
    for (const Match *next = tokens.matches;; next++) {
        Match match = *next;
        for (; literal < match.literals_before; literal++)
            bits = with_literal(bits, codes, tokens.literals[literal], format);
        if (is_short(match)) {
            Bits copy = with_symbol(lengths[match.length], codes + SYMBOLS,
                                    distance_symbol(match.distance));
            put(&bits, copy.pending, copy.pending_count);
        } else if (match.length > 0) {
            Bits distance =
                with_symbol((Bits){0}, codes + SYMBOLS, distance_symbol(match.distance));
            bits = with_long_match(bits, codes, match.length * format, distance);
        } else if (next < tokens.matches + tokens.match_count) {
            put_code(&bits, codes[0]);
        } else {
            return bits;
        }
        flush(&bits);
    }
}

size_t deflate_bound(Canvas rows)
{
    return (size_t)(rows.stride * rows.height) * 8 + 1024;
}

static inline uint8_t *write_block(Tokens tokens, PngFormat format, uint8_t *out)
{
    uint32_t symbols[SYMBOLS] = {0};
    uint32_t distances[DISTANCES] = {0};
    count_literals(tokens, format, symbols);
    count_matches(tokens, format, symbols, distances);
    symbols[END_OF_BLOCK] = 1;
    HuffmanCode codes[SYMBOLS + DISTANCES];
    /* One bit short of the longest, so that the four codes of a pixel fit in 56 bits. */
    huffman_build(symbols, SYMBOLS, HUFFMAN_LONGEST - 1, codes);
    huffman_build(distances, DISTANCES, HUFFMAN_LONGEST, codes + SYMBOLS);

    Bits bits = {0};
    bits.next = out;
    put_header(&bits, codes);
    bits = with_tokens(bits, codes, tokens, format);
    put_code(&bits, codes[END_OF_BLOCK]);
    /* An empty stored block is deflate's way to reach a whole byte. */
    put(&bits, 0, 3);
    put(&bits, 0, -bits.pending_count % 8);
    flush(&bits);
    put(&bits, 0xffff0000U, 32);
    flush(&bits);
    return bits.next;
}

FOR_AVX2 static uint8_t *write_block_avx2(Tokens tokens, PngFormat format, uint8_t *out)
{
    return write_block(tokens, format, out);
}

uint8_t *deflate_tokens(Tokens tokens, PngFormat format, uint8_t *out)
{
    return (simd_has_avx2() ? write_block_avx2 : write_block)(tokens, format, out);
}
