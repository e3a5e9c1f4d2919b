#include "paint/matcher.h"

#include <string.h>

enum { LONG_BITS = 13, SHORT_BITS = 12, LONG_ENOUGH = 12 };

struct Matcher {
    /* Where a pixel, or four in a row, were last seen: the low bits of the position. */
    uint16_t by_four[1 << LONG_BITS], by_one[1 << SHORT_BITS];
    GArray *hints; /* for each column, how far back the last long match that began there lay */
    GArray *steps;
};

typedef struct {
    uint32_t length, back;
} Match;

Matcher *matcher_create(void)
{
    Matcher *matcher = g_new(Matcher, 1);
    matcher->hints = g_array_new(FALSE, TRUE, sizeof(uint16_t));
    matcher->steps = g_array_new(FALSE, FALSE, sizeof(MatchStep));
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    g_array_unref(matcher->hints);
    g_array_unref(matcher->steps);
    g_free(matcher);
}

static inline uint64_t pair_at(const Pixel *pixels)
{
    uint64_t pair = 0;
    memcpy(&pair, pixels, sizeof pair);
    return pair;
}

static inline uint32_t common_length(const Pixel *here, const Pixel *there)
{
    enum { BLOCK = 16 };
    uint32_t length = 0;
    while (length < BLOCK / 2 && pair_at(here + length) == pair_at(there + length))
        length += 2;
    if (length == BLOCK / 2) {
        for (uint64_t differences = 0; !differences; length += differences ? 0 : BLOCK)
            for (int i = 0; i < BLOCK; i += 2)
                differences |= pair_at(here + length + i) ^ pair_at(there + length + i);
        while (pair_at(here + length) == pair_at(there + length))
            length += 2;
    }
    return length + (here[length] == there[length]);
}

static inline void try_match(Match *best, const Pixel *here, uint32_t back, uint32_t reach)
{
    if (back - 1 >= reach || here[best->length] != (here - back)[best->length])
        return;
    uint32_t length = common_length(here, here - back);
    if (length > best->length)
        *best = (Match){length, back};
}

static inline Match best_match(Matcher *matcher, const Pixel *here, uint32_t position,
                               uint32_t hint, uint32_t stride)
{
    uint32_t reach = MIN(position, MATCH_WINDOW);
    uint64_t mixed = (pair_at(here) + pair_at(here + 2) * 0x9e3779b1U) * 0x9e3779b97f4a7c15U;
    uint16_t *by_four = &matcher->by_four[mixed >> (64 - LONG_BITS)];
    uint16_t *by_one = &matcher->by_one[here[0] * 0x9e3779b1U >> (32 - SHORT_BITS)];
    uint32_t four_back = (uint16_t)(position - *by_four);
    uint32_t one_back = (uint16_t)(position - *by_one);
    *by_four = *by_one = (uint16_t)position;

    Match best = {0, 0};
    try_match(&best, here, one_back, reach);
    if (best.length == 0)
        return best;
    try_match(&best, here, hint, reach);
    try_match(&best, here, four_back, reach);
    try_match(&best, here, stride, reach);
    return best;
}

const MatchStep *matcher_run(Matcher *matcher, Canvas rows)
{
    uint32_t width = (uint32_t)rows.width;
    uint32_t stride = (uint32_t)rows.stride;
    memset(matcher->by_four, 0, sizeof matcher->by_four);
    memset(matcher->by_one, 0, sizeof matcher->by_one);
    uint16_t *hints =
        (uint16_t *)g_array_set_size(g_array_set_size(matcher->hints, 0), width)->data;
    MatchStep *step =
        (MatchStep *)g_array_set_size(matcher->steps, stride * (guint)rows.height)->data;

    for (uint32_t start = 0; start < stride * (uint32_t)rows.height; start += stride) {
        uint32_t covered = 0;
        for (uint32_t x = 0; x < width;) {
            Match match = best_match(matcher, rows.pixels + start + x, start + x, hints[x], stride);
            if (match.length == 0) {
                x++;
                continue;
            }
            if (match.length >= LONG_ENOUGH)
                hints[x] = (uint16_t)match.back;
            /* In the file, a row's spare pixel is only one byte. */
            uint32_t rows_back = match.back <= x ? 0 : (match.back - x + stride - 1) / stride;
            *step++ = (MatchStep){x - covered, match.length, 4 * match.back - 3 * rows_back};
            covered = x += match.length;
        }
        *step++ = (MatchStep){width - covered, 0, 0};
    }
    return (const MatchStep *)matcher->steps->data;
}
