#include "paint/matcher.h"

#include <glib.h>
#include <string.h>

#include "base/simd.h"

enum { FOUR_BITS = 13, ONE_BITS = 12, CANDIDATES = 5 };

/* Pixels are compared a probe at a time. A repeat of a whole probe or more is called long. */
enum { PROBE = 8, ALL_SAME = (1 << PROBE) - 1, SHORTEST_RUN = 128, LONGEST = UINT16_MAX };

/* The pixels that may be read before the first row and after the last. */
enum { LEAD = DEFLATE_WINDOW / PNG_RGB, SLACK = 8 * PROBE };

/* Fills the lead. It matches no real pixel, since none has colour but no alpha. For the same reason
 * the row's number, which is stored after each row, stops a repeat from running into the next. */
static const Pixel IN_LEAD = 0x00ffffff;

struct Matcher {
    /* Where a pixel, or four in a row, were last seen: the low bits of the position. */
    uint16_t by_four[1 << FOUR_BITS], by_one[1 << ONE_BITS];
    GArray *hints; /* for every PROBE columns, the distance of the last long repeat over them */
    GArray *pixels, *literals, *matches;
    Canvas rows;
    uint32_t row_count, literal_count, match_count;
};

/* Both are in pixels. */
typedef struct {
    uint32_t distance, length;
} Repeat;

/* The row that is being added, and the tokens so far. */
typedef struct {
    const Pixel *pixels;
    uint32_t start; /* the position of its first pixel */
    uint32_t x, width, to_above;
    uint64_t per_stride; /* 2^40 over the stride, to divide by multiplying */
    PngFormat format;
    uint16_t *hints;
    Pixel *literals;
    uint32_t literal_count;
    Match *next;
} Row;

/* A bit for each pixel of a probe, set if it is the same in both. */
typedef uint32_t (*Comparison)(const Pixel *a, const Pixel *b);

Matcher *matcher_create(void)
{
    Matcher *matcher = g_new(Matcher, 1);
    matcher->hints = g_array_new(FALSE, FALSE, sizeof(uint16_t));
    matcher->pixels = g_array_new(FALSE, FALSE, sizeof(Pixel));
    matcher->literals = g_array_new(FALSE, FALSE, sizeof(Pixel));
    matcher->matches = g_array_new(FALSE, FALSE, sizeof(Match));
    canvas_fill((Canvas){(Pixel *)g_array_set_size(matcher->pixels, LEAD)->data, LEAD, 1, LEAD},
                IN_LEAD);
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    g_array_unref(matcher->hints);
    g_array_unref(matcher->pixels);
    g_array_unref(matcher->literals);
    g_array_unref(matcher->matches);
    g_free(matcher);
}

/* If the row above is further back than deflate can refer, this gives the pixel before. */
static inline uint32_t distance_to_above(uint32_t stride, PngFormat format)
{
    return stride <= DEFLATE_WINDOW / format ? stride : 1;
}

Canvas matcher_begin(Matcher *matcher, Size size)
{
    g_assert((Pixel)size.height < IN_LEAD);
    guint stride = (guint)size.width + 1;
    guint count = stride * (guint)size.height;
    Pixel *pixels = (Pixel *)g_array_set_size(matcher->pixels, LEAD + count + SLACK)->data + LEAD;
    memset(pixels + count, 0, SLACK * sizeof(Pixel));
    g_array_set_size(matcher->literals, count);
    g_array_set_size(matcher->matches, count + 1);
    matcher->row_count = matcher->literal_count = matcher->match_count = 0;

    memset(matcher->by_four, 0, sizeof matcher->by_four);
    memset(matcher->by_one, 0, sizeof matcher->by_one);
    uint16_t *hints = (uint16_t *)g_array_set_size(matcher->hints, stride / PROBE + 2)->data;
    for (guint i = 0; i < matcher->hints->len; i++)
        hints[i] = (uint16_t)distance_to_above(stride, PNG_RGBA);
    return matcher->rows = (Canvas){pixels, size.width, size.height, stride};
}

static inline uint64_t pair_at(const Pixel *pixels)
{
    uint64_t pair = 0;
    memcpy(&pair, pixels, sizeof pair);
    return pair;
}

static inline uint64_t hash_of_four(const Pixel *pixels)
{
    return (pair_at(pixels) * 0x9e3779b97f4a7c15U + pair_at(pixels + 2) * 0xc2b2ae3d27d4eb4fU) >>
           (64 - FOUR_BITS);
}

static inline uint32_t hash_of_one(Pixel pixel)
{
    return pixel * 0x9e3779b1U >> (32 - ONE_BITS);
}

/* Puts the position in the slot, and returns how far back the one before lay. If that is out of
 * reach it returns some other distance, which is cheaper than a branch: all are checked anyway. */
static inline uint32_t exchange(uint16_t *slot, uint32_t position, PngFormat format)
{
    uint32_t between = (uint16_t)(position - 1 - *slot);
    *slot = (uint16_t)position;
    return MIN(between, DEFLATE_WINDOW / format - 1) + 1;
}

static inline Match match_for(const Row *row, Repeat repeat)
{
    /* In the file, rows have one byte between them instead of one pixel. */
    uint32_t rows_back =
        (uint32_t)((repeat.distance + row->width - row->x) * row->per_stride >> 40);
    return (Match){row->literal_count,
                   (uint16_t)(row->format * repeat.distance - (row->format - 1) * rows_back),
                   (uint16_t)repeat.length};
}

static inline void add_repeat(Row *row, Repeat repeat)
{
    *row->next++ = match_for(row, repeat);
    row->x += repeat.length;
}

/* Whether a lone pixel repeats is unpredictable, so it is written both ways and one is kept. */
static inline void add_pixel(Row *row, uint32_t distance)
{
    const Pixel *here = row->pixels + row->x;
    uint32_t is_new = *here != *(here - distance);
    row->literals[row->literal_count] = *here;
    *row->next = match_for(row, (Repeat){distance, 1});
    row->literal_count += is_new;
    row->next += 1 - is_new;
    row->x++;
}

/* The length of a repeat whose first probe is known to match. */
static inline uint32_t long_length(const Pixel *here, uint32_t distance, Comparison compare)
{
    for (uint32_t length = PROBE;; length += 4 * PROBE) {
        uint32_t same = 0;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4 * PROBE; i += PROBE)
            same |= compare(here + length + i, here - distance + length + i) << i;
        if (same != UINT32_MAX)
            return MIN(length + (uint32_t)__builtin_ctz(~same), LONGEST);
    }
}

/* How many pixels after this one have its colour, or 0 if they are too few to make a run. */
static inline uint32_t run_after(const Pixel *here, Comparison compare)
{
    if (here[0] != here[SHORTEST_RUN] || compare(here, here + 1) != ALL_SAME)
        return 0;
    uint32_t length = long_length(here + 1, 1, compare);
    return length < SHORTEST_RUN ? 0 : length;
}

/* Deflate states the distance again for every 258 bytes, and a short one takes far fewer bits. So a
 * run of one colour within the repeat is written as a repeat of the pixel before. */
static inline void add_long_repeat(Row *row, Repeat repeat, Comparison compare)
{
    uint32_t end = row->x + repeat.length;
    for (uint32_t x = row->x; x + SHORTEST_RUN < end && repeat.distance > 1;) {
        uint32_t run = run_after(row->pixels + x, compare);
        if (run > 0) {
            add_repeat(row, (Repeat){repeat.distance, x + 1 - row->x});
            add_repeat(row, (Repeat){1, run});
        }
        x = MAX(row->x, x + SHORTEST_RUN / 4);
    }
    if (row->x < end)
        add_repeat(row, (Repeat){repeat.distance, end - row->x});
}

/* A repeat is often found a few pixels late. This takes back the tokens that it would also have
 * covered, and returns how many pixels they held. */
static inline uint32_t take_back(Row *row, uint32_t distance, uint32_t most)
{
    const Pixel *last = row->pixels + row->x - 1;
    uint32_t covered = 0;
    while (covered < most && *(last - covered) == *(last - covered - distance))
        covered++;
    for (uint32_t rest = covered;; row->next--) {
        Match before = row->next[-1];
        uint32_t literals = MIN(rest, row->literal_count - before.literals_before);
        row->literal_count -= literals;
        rest -= literals;
        if (before.length == 0 || before.length > rest)
            return covered - rest;
        rest -= before.length;
    }
}

static inline void add_new_long_repeat(Row *row, uint32_t distance, Comparison compare)
{
    uint32_t length = long_length(row->pixels + row->x, distance, compare);
    uint32_t earlier = take_back(row, distance, LONGEST - length);
    row->x -= earlier;
    length += earlier;
    for (uint32_t x = row->x + PROBE / 2; x <= row->x + length - PROBE / 2; x += PROBE)
        row->hints[x / PROBE] = (uint16_t)distance;
    add_long_repeat(row, (Repeat){distance, length}, compare);
}

/* The longest repeat within one probe, or the nearest if several are as long. Branches would be
 * mispredicted too often here, so it takes the greatest of scores that hold the length in their
 * upper half and the inverted distance in their lower. */
static inline Repeat best_of(const Pixel *here, const uint32_t distances[CANDIDATES],
                             Comparison compare)
{
    uint32_t best = 0;
#pragma GCC unroll 5
    for (int i = 0; i < CANDIDATES; i++) {
        uint32_t length = (uint32_t)__builtin_ctz(~compare(here, here - distances[i]));
        uint32_t score = length << 16 | (uint16_t)~distances[i];
        best = MAX(best, score);
    }
    return (Repeat){(uint16_t)~best, best >> 16};
}

static inline void add_token(Matcher *matcher, Row *row, Comparison compare)
{
    const Pixel *here = row->pixels + row->x;
    uint32_t position = row->start + row->x;
    uint32_t hint = row->hints[(row->x + PROBE / 2) / PROBE];
    uint32_t same_at_hint = compare(here, here - hint);
    uint32_t to_four = exchange(&matcher->by_four[hash_of_four(here)], position, row->format);
    uint32_t to_one = exchange(&matcher->by_one[hash_of_one(*here)], position, row->format);
    uint64_t pair = pair_at(here);
    if (same_at_hint == ALL_SAME) {
        add_long_repeat(row, (Repeat){hint, long_length(here, hint, compare)}, compare);
    } else if ((same_at_hint & 3) != 3 && pair != pair_at(here - to_four) &&
               pair != pair_at(here - to_one)) {
        /* Not even two pixels repeat. The nearer the source of one, the fewer bits it takes. */
        add_pixel(row, here[0] == here[-1] ? 1 : to_one);
        return;
    } else {
        Repeat best = best_of(here, (uint32_t[]){hint, to_four, to_one, row->to_above, 1}, compare);
        if (best.length < PROBE)
            add_repeat(row, best);
        else
            add_new_long_repeat(row, best.distance, compare);
    }
    /* Groups of four that straddle the end of a repeat are likely to be new, so note them too. */
#pragma GCC unroll 3
    for (uint32_t back = 1; back < 4; back++)
        matcher->by_four[hash_of_four(row->pixels + row->x - back)] =
            (uint16_t)(row->start + row->x - back);
}

static inline void add_row(Matcher *matcher, PngFormat format, Comparison compare)
{
    uint32_t width = (uint32_t)matcher->rows.width;
    uint32_t start = matcher->row_count * (width + 1);
    matcher->rows.pixels[start + width] = ++matcher->row_count;
    Match *matches = (Match *)matcher->matches->data;
    Row row = {matcher->rows.pixels + start,
               start,
               .width = width,
               .to_above = distance_to_above(width + 1, format),
               .per_stride = ((uint64_t)1 << 40) / (width + 1) + 1,
               .format = format,
               .hints = (uint16_t *)matcher->hints->data,
               .literals = (Pixel *)matcher->literals->data,
               .literal_count = matcher->literal_count,
               .next = matches + matcher->match_count};
    *row.next++ = (Match){row.literal_count};
    while (row.x < width)
        add_token(matcher, &row, compare);
    matcher->literal_count = row.literal_count;
    matcher->match_count = (uint32_t)(row.next - matches);
}

static inline uint32_t compare_anywhere(const Pixel *a, const Pixel *b)
{
    const Four *first = (const Four *)a;
    const Four *second = (const Four *)b;
    Four bits = ((Four)(first[0] == second[0]) & (Four){1, 2, 4, 8}) |
                ((Four)(first[1] == second[1]) & (Four){16, 32, 64, 128});
    return bits[0] | bits[1] | bits[2] | bits[3];
}

#ifdef WITH_X86
FOR_AVX2 static inline uint32_t compare_avx2(const Pixel *a, const Pixel *b)
{
    return (uint32_t)_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(
        _mm256_loadu_si256((const __m256i *)a), _mm256_loadu_si256((const __m256i *)b)));
}

/* Passes each format as a constant, so that the compiler makes a separate loop for it. */
FOR_AVX2 static void add_row_avx2(Matcher *matcher, PngFormat format)
{
    if (format == PNG_RGB)
        add_row(matcher, PNG_RGB, compare_avx2);
    else
        add_row(matcher, PNG_RGBA, compare_avx2);
}
#endif

__attribute__((flatten)) void matcher_add_row(Matcher *matcher, PngFormat format)
{
    g_assert(matcher->row_count < (uint32_t)matcher->rows.height);
#ifdef WITH_X86
    if (simd_has_avx2()) {
        add_row_avx2(matcher, format);
        return;
    }
#endif
    add_row(matcher, format, compare_anywhere);
}

Tokens matcher_tokens(Matcher *matcher)
{
    Match *matches = (Match *)matcher->matches->data;
    matches[matcher->match_count] = (Match){matcher->literal_count};
    return (Tokens){(Pixel *)matcher->literals->data, matches, matcher->match_count};
}
