/* A filter guesses each pixel from those to its left and above, so a row cannot be undone in
 * vectors. A batch of rows can, if each is one pixel behind the row above it. So the rows are
 * stored with that slant, and each step undoes one column, with a lane for each row.
 *
 * Filters work on pixels or, where those are indices, on bytes. Either is held here in a word, with
 * its first byte lowest; the bytes past its last mean nothing. */
#include "asset/image_unfilter.h"

#include <string.h>

#include "base/eight.h"

/* A step waits for the one before, so two vectors take little longer than one. */
enum { VECTORS = 2, BATCH_ROWS = 8 * VECTORS };

/* For each row of the batch, all ones or zero. The first three say which neighbours the filter
 * uses. With zero for the others, Paeth's guess is also that of every filter but the mean. */
typedef struct {
    uint32_t left[BATCH_ROWS], above[BATCH_ROWS], corner[BATCH_ROWS], is_mean[BATCH_ROWS];
} FilterMasks;

struct Unfilter {
    Canvas canvas;
    const PngPixels *pixels;
    int y, word_count;
    ptrdiff_t stride; /* whole vectors, with room for the slant and for one vector more */
    FilterMasks masks;
    bool is_filtered; /* any row of the batch */
    uint32_t words[]; /* the batch, and then the row above it */
};

Unfilter *unfilter_create(Canvas canvas, const PngPixels *pixels)
{
    int words = pixels->bits < 8 ? (canvas.width * pixels->bits + 7) / 8 : canvas.width;
    /* An odd number of vectors keeps the rows from competing for one set of the cache. */
    ptrdiff_t stride = (ptrdiff_t)8 * (((words + BATCH_ROWS + 7) / 8 + 1) | 1);
    Unfilter *unfilter =
        g_malloc0(sizeof(Unfilter) + (size_t)stride * (BATCH_ROWS + 1) * sizeof(uint32_t));
    *unfilter = (Unfilter){canvas, pixels, 0, words, stride};
    return unfilter;
}

void unfilter_free(Unfilter *unfilter)
{
    g_free(unfilter);
}

/* The words before it stay zero, which is what a filter takes to lie left of the image. */
static uint32_t *row_at(Unfilter *unfilter, int row)
{
    return unfilter->words + row * unfilter->stride + row;
}

static uint32_t *row_above_batch(Unfilter *unfilter)
{
    return unfilter->words + BATCH_ROWS * unfilter->stride;
}

/* By how much `a` is greater, or 0. As one expression, GCC would not compile it to vectors. */
static uint8_t excess(uint8_t a, uint8_t b)
{
    uint8_t most = MAX(a, b);
    return (uint8_t)(most - b);
}

/* The neighbour nearest to left + above - corner, worked out without leaving eight bits. */
static uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner)
{
    uint8_t low = MIN(left, above);
    uint8_t high = MAX(left, above);
    uint8_t to_low = excess(high, corner);
    uint8_t to_high = excess(corner, low);
    uint8_t nearest = to_high <= excess(to_low, to_high) ? high : corner;
    return to_low <= excess(to_high, to_low) ? low : nearest;
}

typedef union {
    Eight words;
    uint8_t bytes[sizeof(Eight)];
} Bytes;

/* A plain loop of this form is compiled to vectors. */
static Eight undo(Bytes differences, Bytes left, Bytes above, Bytes corner, Bytes is_mean)
{
    Bytes pixels;
    for (size_t i = 0; i < sizeof pixels; i++) {
        uint8_t a = left.bytes[i];
        uint8_t b = above.bytes[i];
        uint8_t mean = (uint8_t)((a & b) + ((a ^ b) >> 1));
        uint8_t nearest = paeth(a, b, corner.bytes[i]);
        pixels.bytes[i] = (uint8_t)(differences.bytes[i] + (is_mean.bytes[i] ? mean : nearest));
    }
    return pixels.words;
}

/* For eight rows, what the next step takes from the last. */
typedef struct {
    Eight left, corner;
} Neighbours;

/* The last lane of `rows_before` is the pixel above the first of these rows. */
static Eight undo_column(Eight differences, Neighbours *last, Eight rows_before,
                         const FilterMasks *masks, int vector)
{
    Eight above = EIGHT_SHUFFLE(rows_before, last->left, 7, 8, 9, 10, 11, 12, 13, 14);
    last->left =
        undo((Bytes){differences}, (Bytes){last->left & ((const Eight *)masks->left)[vector]},
             (Bytes){above & ((const Eight *)masks->above)[vector]},
             (Bytes){last->corner & ((const Eight *)masks->corner)[vector]},
             (Bytes){((const Eight *)masks->is_mean)[vector]});
    last->corner = above;
    return last->left;
}

/* Copies eight words of eight rows, so that each row becomes a column. */
static void transpose(uint32_t *target, ptrdiff_t target_stride, const uint32_t *source,
                      ptrdiff_t source_stride)
{
    Eight quarters[2][4];
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            quarters[half][i] = *(const Eight *)(source + (4 * half + i) * source_stride);
        eight_transpose_halves(quarters[half]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        *(Eight *)(target + i * target_stride) =
            EIGHT_SHUFFLE(quarters[0][i], quarters[1][i], 0, 1, 2, 3, 8, 9, 10, 11);
        *(Eight *)(target + (i + 4) * target_stride) =
            EIGHT_SHUFFLE(quarters[0][i], quarters[1][i], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

static void undo_filters(Unfilter *unfilter)
{
    ptrdiff_t stride = unfilter->stride;
    const uint32_t *above = row_above_batch(unfilter);
    Neighbours last[VECTORS] = {0};
    for (int x = 0; x < unfilter->word_count + BATCH_ROWS - 1; x += 8) {
        Eight columns[VECTORS][8];
        for (int vector = 0; vector < VECTORS; vector++)
            transpose((uint32_t *)columns[vector], 8, unfilter->words + 8 * stride * vector + x,
                      stride);
        for (int i = 0; i < 8; i++) {
            Eight rows_before = (Eight){0} + above[x + i];
#pragma GCC unroll 2
            for (int vector = 0; vector < VECTORS; vector++) {
                Eight these_rows = last[vector].left;
                columns[vector][i] = undo_column(columns[vector][i], &last[vector], rows_before,
                                                 &unfilter->masks, vector);
                rows_before = these_rows;
            }
        }
        for (int vector = 0; vector < VECTORS; vector++)
            transpose(unfilter->words + 8 * stride * vector + x, stride,
                      (uint32_t *)columns[vector], 8);
    }
}

/* As byte_multiply, for two bytes in each word. */
static Eight multiply_pairs(Eight pairs, Eight alpha)
{
    typedef uint16_t Halves __attribute__((vector_size(sizeof(Eight))));
    Halves product = (Halves)pairs * (Halves)(alpha | alpha << 16) + 128;
    return (Eight)((product + (product >> 8)) >> 8);
}

static Eight premultiplied(Eight colours)
{
    Eight blue_red = multiply_pairs(colours & 0x00ff00ff, colours >> 24);
    Eight alpha_green = multiply_pairs((colours >> 8 & 0xff) | 0xff0000, colours >> 24);
    return blue_red >> 16 | blue_red << 16 | alpha_green << 8;
}

static void read_words(uint32_t *words, int count, const uint8_t *bytes, int bits)
{
    if (bits == 32) {
        memcpy(words, bytes, (size_t)count * sizeof *words);
        for (int x = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && x < count; x++)
            words[x] = GUINT32_FROM_LE(words[x]);
    } else if (bits == 24) {
        /* Each is read with the byte before it, which for the first is the filter. */
#pragma GCC unroll 4
        for (int x = 0; x < count; x++, bytes += 3) {
            uint32_t word = 0;
            memcpy(&word, bytes - 1, sizeof word);
            words[x] = GUINT32_FROM_LE(word) >> 8;
        }
    } else {
#pragma GCC unroll 4
        for (int x = 0; x < count; x++)
            words[x] = bytes[x];
    }
}

static void write_colours(Pixel *row, int width, const uint32_t *colours, bool has_alpha)
{
    uint32_t opaque = has_alpha ? 0 : 0xff000000U;
    for (int x = 0; x < width; x += 8)
        eight_store(row + x, premultiplied(*(const Eight *)(colours + x) | opaque), width - x);
}

static bool write_indexed(Pixel *row, unsigned width, const uint32_t *words,
                          const PngPixels *pixels, unsigned bits)
{
    uint32_t highest = 0;
    for (unsigned x = 0; x < width; x++) {
        uint32_t index =
            words[(size_t)x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
        highest = MAX(highest, index);
        row[x] = pixels->palette[index];
    }
    return highest < pixels->palette_size;
}

static bool write_row(Pixel *row, int width, const uint32_t *words, const PngPixels *pixels)
{
    if (pixels->bits == 8) /* the usual index gets a loop of its own, which needs no shifts */
        return write_indexed(row, (unsigned)width, words, pixels, 8);
    if (pixels->bits < 8)
        return write_indexed(row, (unsigned)width, words, pixels, (unsigned)pixels->bits);
    write_colours(row, width, words, pixels->bits == 32);
    return true;
}

FOR_ANY_PROCESSOR static bool finish_batch(Unfilter *unfilter, int row_count)
{
    Canvas canvas = unfilter->canvas;
    if (unfilter->is_filtered)
        undo_filters(unfilter);
    unfilter->is_filtered = false;
    memcpy(row_above_batch(unfilter), row_at(unfilter, row_count - 1),
           (size_t)unfilter->word_count * sizeof(uint32_t));
    Pixel *target = canvas.pixels + (unfilter->y - row_count) * canvas.stride;
    for (int row = 0; row < row_count; row++, target += canvas.stride)
        if (!write_row(target, canvas.width, row_at(unfilter, row), unfilter->pixels))
            return false;
    return true;
}

FOR_AVX2 static bool finish_batch_avx2(Unfilter *unfilter, int row_count)
{
    return finish_batch(unfilter, row_count);
}

bool unfilter_add_row(Unfilter *unfilter, const uint8_t *row)
{
    PngFilter filter = row[0];
    g_assert(unfilter->y < unfilter->canvas.height && filter <= FILTER_PAETH);
    int index = unfilter->y++ % BATCH_ROWS;
    FilterMasks *masks = &unfilter->masks;
    masks->left[index] = filter != FILTER_NONE && filter != FILTER_ABOVE ? UINT32_MAX : 0;
    masks->above[index] = filter != FILTER_NONE && filter != FILTER_LEFT ? UINT32_MAX : 0;
    masks->corner[index] = filter == FILTER_PAETH ? UINT32_MAX : 0;
    masks->is_mean[index] = filter == FILTER_MEAN ? UINT32_MAX : 0;
    unfilter->is_filtered |= filter != FILTER_NONE;
    read_words(row_at(unfilter, index), unfilter->word_count, row + 1, unfilter->pixels->bits);
    if (index + 1 < BATCH_ROWS && unfilter->y < unfilter->canvas.height)
        return true;
    return (simd_has_avx2() ? finish_batch_avx2 : finish_batch)(unfilter, index + 1);
}
