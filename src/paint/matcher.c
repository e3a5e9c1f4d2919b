#include "paint/deflate.h"

#include <string.h>

#if defined(__x86_64__) && !defined(WITHOUT_SIMD)
#include <emmintrin.h>
#endif

enum { FOUR_BITS = 13, ONE_BITS = 12, PROBE_PIXELS = 8, DISTANCE_BITS = 16 };

struct Matcher {
    /* Where a pixel, or four in a row, were last seen: the low bits of the position. */
    uint16_t by_four[1 << FOUR_BITS], by_one[1 << ONE_BITS];
    GArray *hints; /* for each column, how far back the last long match that began there lay */
    GArray *tokens;
};

Matcher *matcher_create(void)
{
    Matcher *matcher = g_new(Matcher, 1);
    matcher->hints = g_array_new(FALSE, TRUE, sizeof(uint16_t));
    matcher->tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    g_array_unref(matcher->hints);
    g_array_unref(matcher->tokens);
    g_free(matcher);
}

/* How many leading pixels are the same, up to PROBE_PIXELS. */
static inline uint32_t probe(const Pixel *a, const Pixel *b)
{
#if defined(__x86_64__) && !defined(WITHOUT_SIMD)
    const __m128i *first = (const __m128i *)a;
    const __m128i *second = (const __m128i *)b;
    __m128i same =
        _mm_packs_epi32(_mm_cmpeq_epi32(_mm_loadu_si128(first), _mm_loadu_si128(second)),
                        _mm_cmpeq_epi32(_mm_loadu_si128(first + 1), _mm_loadu_si128(second + 1)));
    return (uint32_t)__builtin_ctz(~(unsigned)_mm_movemask_epi8(same)) / 2;
#else
    uint32_t length = 0;
    while (length < PROBE_PIXELS && a[length] == b[length])
        length++;
    return length;
#endif
}

static inline uint32_t common_length(const Pixel *a, const Pixel *b)
{
    for (uint32_t length = PROBE_PIXELS;; length += PROBE_PIXELS) {
        uint32_t more = probe(a + length, b + length);
        if (more < PROBE_PIXELS)
            return length + more;
    }
}

/* Packs the length above the inverted distance, so that the highest score is the longest and then
 * the nearest match. It has no branch, because whether art matches is unpredictable. */
static inline uint32_t score_of(const Pixel *here, uint32_t distance, uint32_t reach)
{
    uint32_t is_valid = -(uint32_t)(distance - 1 < reach);
    return (probe(here, here - (distance & is_valid)) << DISTANCE_BITS | (uint16_t)~distance) &
           is_valid;
}

static inline uint32_t distance_of(uint32_t score)
{
    return (uint16_t)~score;
}

/* Picks the longest of the candidates that matched for a whole probe. One that differs where the
 * best so far ends cannot be longer, and is skipped. */
static inline Token longest(const Pixel *here, const uint32_t scores[3])
{
    Token best = {0, 0};
    for (int i = 0; i < 3; i++) {
        const Pixel *there = here - distance_of(scores[i]);
        if (scores[i] >> DISTANCE_BITS < PROBE_PIXELS || here[best.length] != there[best.length])
            continue;
        uint32_t length = common_length(here, there);
        if (length > best.length)
            best = (Token){distance_of(scores[i]), length};
    }
    return best;
}

/* The token's value is the distance in pixels, not yet in bytes. */
static inline Token best_match(Matcher *matcher, const Pixel *here, uint32_t position,
                               uint16_t *hint)
{
    uint64_t pairs[2];
    memcpy(pairs, here, sizeof pairs);
    uint16_t *by_four =
        &matcher->by_four[(pairs[0] * 0x9e3779b97f4a7c15U + pairs[1] * 0xc2b2ae3d27d4eb4fU) >>
                          (64 - FOUR_BITS)];
    uint16_t *by_one = &matcher->by_one[here[0] * 0x9e3779b1U >> (32 - ONE_BITS)];
    uint32_t reach = MIN(position, MATCH_WINDOW);
    const uint32_t scores[3] = {score_of(here, (uint16_t)(position - *by_one), reach),
                                score_of(here, *hint, reach),
                                score_of(here, (uint16_t)(position - *by_four), reach)};
    *by_four = *by_one = (uint16_t)position;

    uint32_t best = MAX(MAX(scores[0], scores[1]), scores[2]);
    if (best >> DISTANCE_BITS < PROBE_PIXELS)
        return (Token){distance_of(best), best >> DISTANCE_BITS};
    Token match = longest(here, scores);
    *hint = (uint16_t)match.value;
    return match;
}

const Token *matcher_run(Matcher *matcher, Canvas rows, size_t *count)
{
    g_assert(rows.stride == rows.width + 1);
    uint32_t width = (uint32_t)rows.width;
    uint32_t stride = (uint32_t)rows.stride;
    uint64_t per_stride = ((uint64_t)1 << 40) / stride + 1;
    memset(matcher->by_four, 0, sizeof matcher->by_four);
    memset(matcher->by_one, 0, sizeof matcher->by_one);
    uint16_t *hints = (uint16_t *)g_array_set_size(matcher->hints, width)->data;
    for (uint32_t x = 0; x < width; x++)
        hints[x] = (uint16_t)stride;
    Token *tokens = (Token *)g_array_set_size(matcher->tokens, stride * (guint)rows.height)->data;

    Token *next = tokens;
    for (uint32_t start = 0; start < stride * (uint32_t)rows.height; start += stride) {
        const Pixel *row = rows.pixels + start;
        *next++ = (Token){0, TOKEN_NEW_ROW};
        for (uint32_t x = 0; x < width;) {
            Token match = best_match(matcher, row + x, start + x, &hints[x]);
            /* In the file, a row's spare pixel is only one byte. */
            uint32_t rows_back = (uint32_t)((match.value + width - x) * per_stride >> 40);
            uint32_t is_new = -(uint32_t)(match.length == 0);
            *next++ = (Token){(row[x] & is_new) | ((4 * match.value - 3 * rows_back) & ~is_new),
                              match.length};
            x += MAX(match.length, 1);
        }
    }
    *count = (size_t)(next - tokens);
    return tokens;
}
