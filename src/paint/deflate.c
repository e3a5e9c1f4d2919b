#include "paint/deflate.h"

#include <string.h>

enum {
    END_OF_BLOCK = 256,
    LONGEST_COPY = 258,
    LONGEST_COPY_SYMBOL = 285,
    SHORTEST_COPY = 3,
    MOST_SHORT_PIXELS = LONGEST_COPY / 4,
    FARTHEST_MASK = 32767,
    SYMBOLS = 286,
    DISTANCES = 30,
    LONGEST_CODE = 15,
    CODE_LENGTH_SYMBOLS = 19,
};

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

/* A long match is split into copies of LONGEST_COPY bytes and a rest. The rest is even, so only a
 * rest of 2 is below SHORTEST_COPY. It then takes 4 bytes from the copy before it. */
typedef struct {
    uint32_t longest_count, rest;
    gboolean has_shortened;
} Copies;

static inline Copies copies_for(uint32_t pixels)
{
    uint32_t bytes = 4 * pixels;
    gboolean is_too_short = bytes % LONGEST_COPY == 2;
    return (Copies){bytes / LONGEST_COPY - (uint32_t)is_too_short,
                    bytes % LONGEST_COPY + 4 * (uint32_t)is_too_short, is_too_short};
}

/* New pixels and short copies alternate unpredictably, so a branch would be slow. The loops below
 * compute both results for each token and keep one with this mask. Only rare tokens branch. */
static inline uint32_t mask_if_new(Token token)
{
    return -(uint32_t)(token.length == 0);
}

static void count_long_copy(Token token, uint32_t *symbols, uint32_t *distances)
{
    Copies copies = copies_for(token.length);
    symbols[LONGEST_COPY_SYMBOL] += copies.longest_count;
    symbols[length_symbol(LONGEST_COPY - 4).index] += (uint32_t)copies.has_shortened;
    if (copies.rest)
        symbols[length_symbol(copies.rest).index]++;
    distances[distance_symbol(token.value).index] +=
        copies.longest_count + (uint32_t)copies.has_shortened + (copies.rest > 0);
}

static void count_symbols(const Token *tokens, size_t count, uint32_t *symbols, uint32_t *distances)
{
    uint32_t by_channel[4][256] = {0};
    uint32_t by_length[MOST_SHORT_PIXELS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        Token token = tokens[i];
        if (token.length > MOST_SHORT_PIXELS) {
            if (token.length == TOKEN_NEW_ROW)
                symbols[0]++;
            else
                count_long_copy(token, symbols, distances);
            continue;
        }
        uint32_t is_new = mask_if_new(token);
        by_channel[0][token.value & 0xff] -= is_new;
        by_channel[1][token.value >> 8 & 0xff] -= is_new;
        by_channel[2][token.value >> 16 & 0xff] -= is_new;
        by_channel[3][token.value >> 24] -= is_new;
        by_length[token.length]++;
        distances[distance_symbol(((token.value - 1) & FARTHEST_MASK) + 1).index] += is_new + 1;
    }
    for (int byte = 0; byte < 256; byte++)
        symbols[byte] +=
            by_channel[0][byte] + by_channel[1][byte] + by_channel[2][byte] + by_channel[3][byte];
    for (uint32_t length = 1; length <= MOST_SHORT_PIXELS; length++)
        symbols[length_symbol(4 * length).index] += by_length[length];
    symbols[END_OF_BLOCK] = 1;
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

static inline Bits with_copy(Bits bits, const HuffmanCode *codes, Symbol length, Symbol distance)
{
    bits = with_symbol(with_symbol(bits, codes, length), codes + SYMBOLS, distance);
    flush(&bits);
    return bits;
}

static Bits put_rare_token(Bits bits, Token token, const HuffmanCode *codes)
{
    if (token.length == TOKEN_NEW_ROW) {
        put_code(&bits, codes[0]);
        flush(&bits);
        return bits;
    }
    Copies copies = copies_for(token.length);
    Symbol distance = distance_symbol(token.value);
    for (uint32_t i = 0; i < copies.longest_count; i++)
        bits = with_copy(bits, codes, (Symbol){LONGEST_COPY_SYMBOL, 0, 0}, distance);
    if (copies.has_shortened)
        bits = with_copy(bits, codes, length_symbol(LONGEST_COPY - 4), distance);
    return copies.rest ? with_copy(bits, codes, length_symbol(copies.rest), distance) : bits;
}

static Bits put_tokens(Bits bits, const Token *tokens, size_t count, const HuffmanCode *codes)
{
    Bits lengths[MOST_SHORT_PIXELS + 1] = {0};
    for (uint32_t length = 1; length <= MOST_SHORT_PIXELS; length++)
        lengths[length] = with_symbol((Bits){0}, codes, length_symbol(4 * length));
    for (size_t i = 0; i < count; i++) {
        Token token = tokens[i];
        if (token.length > MOST_SHORT_PIXELS) {
            bits = put_rare_token(bits, token, codes);
            continue;
        }
        uint32_t bytes = GUINT32_FROM_LE(token.value);
        Bits pixel = with_code(with_code((Bits){0}, codes[bytes & 0xff]), codes[bytes >> 8 & 0xff]);
        pixel = with_code(with_code(pixel, codes[bytes >> 16 & 0xff]), codes[bytes >> 24]);
        Bits copy = with_symbol(lengths[token.length], codes + SYMBOLS,
                                distance_symbol(((token.value - 1) & FARTHEST_MASK) + 1));
        uint64_t is_new = (uint64_t)(int32_t)mask_if_new(token);
        put(&bits, (pixel.pending & is_new) | (copy.pending & ~is_new),
            (unsigned)((pixel.pending_count & is_new) | (copy.pending_count & ~is_new)));
        flush(&bits);
    }
    return bits;
}

size_t deflate_bound(Canvas rows)
{
    return (size_t)(rows.stride * rows.height) * 8 + 1024;
}

uint8_t *deflate_tokens(const Token *tokens, size_t count, uint8_t *out)
{
    uint32_t symbols[SYMBOLS] = {0};
    uint32_t distances[DISTANCES] = {0};
    count_symbols(tokens, count, symbols, distances);
    HuffmanCode codes[SYMBOLS + DISTANCES];
    /* One bit short of the longest, so that the four codes of a pixel fit in 56 bits. */
    huffman_build(symbols, SYMBOLS, LONGEST_CODE - 1, codes);
    huffman_build(distances, DISTANCES, LONGEST_CODE, codes + SYMBOLS);

    Bits bits = {0};
    bits.next = out;
    put_header(&bits, codes);
    bits = put_tokens(bits, tokens, count, codes);
    put_code(&bits, codes[END_OF_BLOCK]);
    /* An empty stored block is deflate's way to reach a whole byte. */
    put(&bits, 0, 3);
    put(&bits, 0, -bits.pending_count % 8);
    flush(&bits);
    put(&bits, 0xffff0000U, 32);
    flush(&bits);
    return bits.next;
}
