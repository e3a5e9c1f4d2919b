#include "asset/image_unfilter.h"

#include <string.h>

#include "base/simd.h"

/* Filters work on pixels or, where those are indices, on bytes. Either is held here in a word, with
 * its first byte lowest; the bytes past its last mean nothing. Words are worked on in whole groups,
 * so a row has some spare ones at its end. */
enum { GROUP = 4 };

struct Unfilter {
    Canvas canvas;
    const PngPixels *pixels;
    int y, word_count, group_count;
    Four *differences; /* from what the filter guesses */
    Four *row;         /* the last one that was added */
};

typedef uint8_t Bytes __attribute__((vector_size(sizeof(Four))));
typedef uint16_t Halves __attribute__((vector_size(sizeof(Four))));

/* A pixel's four bytes, each widened to 16 bits so that sums fit. */
typedef int16_t Channels __attribute__((vector_size(8)));

Unfilter *unfilter_create(Canvas canvas, const PngPixels *pixels)
{
    int words = pixels->bits < 8 ? (canvas.width * pixels->bits + 7) / 8 : canvas.width;
    int groups = (words + GROUP - 1) / GROUP;
    Unfilter *unfilter = g_new(Unfilter, 1);
    *unfilter = (Unfilter){canvas,
                           pixels,
                           0,
                           words,
                           groups,
                           g_new0(Four, (size_t)groups),
                           g_new0(Four, (size_t)groups)};
    return unfilter;
}

void unfilter_free(Unfilter *unfilter)
{
    g_free(unfilter->differences);
    g_free(unfilter->row);
    g_free(unfilter);
}

static inline Channels spread(uint32_t bytes)
{
    return (Channels)((bytes & 0x00ff00ffU) | (uint64_t)(bytes & 0xff00ff00U) << 24);
}

static inline uint32_t packed(Channels channels)
{
    return (uint32_t)((uint64_t)channels | (uint64_t)channels >> 24);
}

static inline Channels distance(Channels a)
{
    return (a ^ a >> 15) - (a >> 15);
}

static inline Channels choose(Channels condition, Channels yes, Channels no)
{
    return (condition & yes) | (~condition & no);
}

/* The neighbour nearest to left + above - corner. */
static inline Channels paeth(Channels left, Channels above, Channels corner)
{
    Channels to_left = distance(above - corner);
    Channels to_above = distance(left - corner);
    Channels to_corner = distance(left + above - corner - corner);
    return choose((to_left > to_above) | (to_left > to_corner),
                  choose(to_above > to_corner, corner, above), left);
}

static inline bool is_zero(Four four)
{
    typedef uint64_t Two __attribute__((vector_size(sizeof(Four))));
    return (((Two)four)[0] | ((Two)four)[1]) == 0;
}

static inline Four add_bytes(Four a, Four b)
{
    return (Four)((Bytes)a + (Bytes)b);
}

/* Each pixel is the sum of the differences up to it. */
static inline Four undo_left(Four differences, uint32_t left)
{
    Four sums = add_bytes(differences, (Four){0, differences[0], differences[1], differences[2]});
    sums = add_bytes(sums, (Four){0, 0, sums[0], sums[1]});
    return add_bytes(sums, (Four){left, left, left, left});
}

/* The slow way, in which each pixel waits for the one before. */
static inline Four undo_one_by_one(PngFilter filter, Four differences, Four above, uint32_t left,
                                   uint32_t corner)
{
    Four pixels = {0};
    Channels last = spread(left);
#pragma GCC unroll 4
    for (int i = 0; i < GROUP; i++) {
        Channels guess = filter == FILTER_MEAN ? (last + spread(above[i])) >> 1
                                               : paeth(last, spread(above[i]), spread(corner));
        last = (guess + spread(differences[i])) & 255;
        corner = above[i];
        pixels[i] = packed(last);
    }
    return pixels;
}

/* Most of a sheet is flat, and there Paeth's guess is always the same neighbour. */
static inline Four undo_paeth(Four differences, Four above, uint32_t left, uint32_t corner)
{
    if (left == corner && is_zero(differences))
        return above;
    if (is_zero(above ^ corner))
        return undo_left(differences, left);
    return undo_one_by_one(FILTER_PAETH, differences, above, left, corner);
}

static void undo_filter(PngFilter filter, const Four *differences, Four *row, int count)
{
    uint32_t left = 0;
    uint32_t corner = 0;
    for (int i = 0; i < count; i++) {
        Four above = row[i];
        Four pixels = differences[i];
        if (filter == FILTER_ABOVE)
            pixels = add_bytes(pixels, above);
        else if (filter == FILTER_PAETH)
            pixels = undo_paeth(pixels, above, left, corner);
        else if (filter == FILTER_LEFT)
            pixels = undo_left(pixels, left);
        else if (filter == FILTER_MEAN)
            pixels = undo_one_by_one(FILTER_MEAN, pixels, above, left, corner);
        row[i] = pixels;
        left = pixels[GROUP - 1];
        corner = above[GROUP - 1];
    }
}

/* As byte_multiply, for two bytes in each word. */
static inline Four multiply_pairs(Four pairs, Four alpha)
{
    Halves product = (Halves)pairs * (Halves)(alpha | alpha << 16) + 128;
    return (Four)((product + (product >> 8)) >> 8);
}

static inline Four premultiplied(Four colours)
{
    Four blue_red = multiply_pairs(colours & 0x00ff00ff, colours >> 24);
    Four alpha_green = multiply_pairs((colours >> 8 & 0xff) | 0xff0000, colours >> 24);
    return blue_red >> 16 | blue_red << 16 | alpha_green << 8;
}

static void read_words(uint32_t *words, int count, const uint8_t *bytes, int bits)
{
    if (bits == 32) {
        memcpy(words, bytes, (size_t)count * sizeof *words);
        for (int x = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && x < count; x++)
            words[x] = GUINT32_FROM_LE(words[x]);
    } else if (bits == 24) {
        for (int x = 0; x < count; x++, bytes += 3)
            words[x] = (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16);
    } else {
        for (int x = 0; x < count; x++)
            words[x] = bytes[x];
    }
}

static void write_colours(Pixel *next, int width, const Four *colours, bool has_alpha)
{
    uint32_t opaque = has_alpha ? 0 : 0xff000000U;
    for (; width >= GROUP; width -= GROUP, next += GROUP)
        *(Four *)next = premultiplied(*colours++ | opaque);
    for (int x = 0; x < width; x++)
        next[x] = premultiplied(*colours | opaque)[x];
}

static inline bool write_indexed(Pixel *row, unsigned width, const uint32_t *words,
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

static inline bool unfilter_row(Unfilter *unfilter, const uint8_t *row)
{
    Canvas canvas = unfilter->canvas;
    int bits = unfilter->pixels->bits;
    g_assert(unfilter->y < canvas.height && row[0] <= FILTER_PAETH);
    read_words((uint32_t *)unfilter->differences, unfilter->word_count, row + 1, bits);
    undo_filter(row[0], unfilter->differences, unfilter->row, unfilter->group_count);

    Pixel *target = canvas.pixels + unfilter->y++ * canvas.stride;
    const uint32_t *words = (const uint32_t *)unfilter->row;
    if (bits == 8) /* the usual index gets a loop of its own, which needs no shifts */
        return write_indexed(target, (unsigned)canvas.width, words, unfilter->pixels, 8);
    if (bits < 8)
        return write_indexed(target, (unsigned)canvas.width, words, unfilter->pixels,
                             (unsigned)bits);
    write_colours(target, canvas.width, unfilter->row, bits == 32);
    return true;
}

FOR_AVX2 static bool unfilter_row_avx2(Unfilter *unfilter, const uint8_t *row)
{
    return unfilter_row(unfilter, row);
}

bool unfilter_add_row(Unfilter *unfilter, const uint8_t *row)
{
    return (simd_has_avx2() ? unfilter_row_avx2 : unfilter_row)(unfilter, row);
}
