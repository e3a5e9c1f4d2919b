#include "scene/automaton.h"

#include <stdatomic.h>
#include <string.h>

enum { WORD_BITS = 64 };

static void mark_changed(Cells *cells)
{
    static atomic_uint_fast64_t last_serial;
    cells->serial = atomic_fetch_add(&last_serial, 1) + 1;
}

static size_t word_count(const Cells *cells)
{
    return cells->words_per_row * (size_t)cells->size.height;
}

static uint64_t *row_of(const Cells *cells, int y)
{
    return cells->words + (size_t)y * cells->words_per_row;
}

Cells *cells_create(Size size)
{
    Cells *cells = g_new0(Cells, 1);
    cells->size = size;
    cells->words_per_row = (size_t)(size.width + WORD_BITS - 1) / WORD_BITS;
    cells->words = g_new0(uint64_t, word_count(cells));
    mark_changed(cells);
    return cells;
}

Cells *cells_copy(const Cells *cells)
{
    Cells *copy = g_memdup2(cells, sizeof *cells);
    copy->words = g_memdup2(cells->words, word_count(cells) * sizeof(uint64_t));
    return copy;
}

void cells_free(Cells *cells)
{
    g_free(cells->words);
    g_free(cells);
}

static uint64_t bit_at(const uint64_t *row, int x)
{
    return row[x / WORD_BITS] >> x % WORD_BITS & 1;
}

bool cells_get(const Cells *cells, int x, int y)
{
    return bit_at(row_of(cells, y), x);
}

void cells_set(Cells *cells, int x, int y, bool lives)
{
    if (cells_get(cells, x, y) == lives)
        return;
    row_of(cells, y)[x / WORD_BITS] ^= (uint64_t)1 << x % WORD_BITS;
    mark_changed(cells);
}

bool cells_equal(const Cells *a, const Cells *b)
{
    return a->size.width == b->size.width && a->size.height == b->size.height &&
           memcmp(a->words, b->words, word_count(a) * sizeof(uint64_t)) == 0;
}

int64_t cells_population(const Cells *cells)
{
    int64_t count = 0;
    for (size_t i = 0; i < word_count(cells); i++)
        count += __builtin_popcountll(cells->words[i]);
    return count;
}

/* 64 counters side by side: `sums[n]` holds bit n of each. */
static void add_to_counts(uint64_t sums[4], uint64_t neighbours)
{
    for (int bit = 0; bit < 4; bit++) {
        uint64_t carry = sums[bit] & neighbours;
        sums[bit] ^= neighbours;
        neighbours = carry;
    }
}

static void count_left_and_right(const Cells *cells, const uint64_t *row, size_t word,
                                 uint64_t sums[4])
{
    int last_x = cells->size.width - 1;
    bool is_last = word + 1 == cells->words_per_row;
    add_to_counts(sums, row[word] << 1 |
                            (word > 0 ? row[word - 1] >> (WORD_BITS - 1) : bit_at(row, last_x)));
    add_to_counts(sums, row[word] >> 1 | (is_last ? (row[0] & 1) << last_x % WORD_BITS
                                                  : row[word + 1] << (WORD_BITS - 1)));
}

static uint64_t where_count_is_in(const uint64_t sums[4], unsigned counts)
{
    uint64_t found = 0;
    for (; counts; counts &= counts - 1) {
        int count = __builtin_ctz(counts);
        uint64_t matches = UINT64_MAX;
        for (int bit = 0; bit < 4; bit++)
            matches &= count >> bit & 1 ? sums[bit] : ~sums[bit];
        found |= matches;
    }
    return found;
}

void cells_advance(Cells *cells, const Automaton *automaton)
{
    int height = cells->size.height;
    uint64_t *next = g_new(uint64_t, word_count(cells));
    uint64_t *out = next;
    for (int y = 0; y < height; y++) {
        const uint64_t *above = row_of(cells, (y + height - 1) % height);
        const uint64_t *row = row_of(cells, y);
        const uint64_t *below = row_of(cells, (y + 1) % height);
        for (size_t word = 0; word < cells->words_per_row; word++) {
            uint64_t sums[4] = {above[word] ^ below[word], above[word] & below[word]};
            count_left_and_right(cells, above, word, sums);
            count_left_and_right(cells, row, word, sums);
            count_left_and_right(cells, below, word, sums);
            *out++ = (row[word] & where_count_is_in(sums, automaton->survives)) |
                     (~row[word] & where_count_is_in(sums, automaton->born));
        }
        out[-1] &= UINT64_MAX >> (WORD_BITS - 1 - (cells->size.width - 1) % WORD_BITS);
    }
    g_free(cells->words);
    cells->words = next;
    cells->generation++;
    mark_changed(cells);
}

Image *cells_picture(const Cells *cells)
{
    Image *image = image_create(cells->size);
    for (int y = 0; y < cells->size.height; y++) {
        Pixel *pixels = image->canvas.pixels + y * image->canvas.stride;
        for (size_t word = 0; word < cells->words_per_row; word++)
            for (uint64_t bits = row_of(cells, y)[word]; bits; bits &= bits - 1)
                pixels[word * WORD_BITS + (size_t)__builtin_ctzll(bits)] = PIXEL_WHITE;
    }
    return image;
}
