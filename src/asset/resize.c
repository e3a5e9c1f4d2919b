/* Both ways of resizing first mix rows of the source into one row, and then mix along that. */
#include "asset/resize.h"

#include <stdlib.h>
#include <string.h>

#include "base/eight.h"
#include "base/limits.h"

/* How much of source pixel `from` lies under target pixel `to`. Lengths are in units in which a
 * source pixel is `to_count` long and a target pixel `from_count`, so they are whole numbers. */
static int overlap(int from, int from_count, int to, int to_count)
{
    return MIN((from + 1) * to_count, (to + 1) * from_count) -
           MAX(from * to_count, to * from_count);
}

/* The channels of one pixel. Their sums are whole numbers that a double holds exactly. */
typedef int32_t Channels __attribute__((vector_size(16)));
typedef double Sums __attribute__((vector_size(32)));

static void add_row(Channels *columns, const Pixel *row, int width, int weight)
{
    for (int x = 0; x < width; x++)
        columns[x] += (Channels)(((Four){0} + row[x]) >> (Four){0, 8, 16, 24} & 0xff) * weight;
}

static void average_row(Pixel *target, int width, const Channels *columns, Size source)
{
    int64_t whole = (int64_t)source.width * source.height;
    double half = (double)(whole >> 1);
    for (int x = 0, column = 0; x < width; x++) {
        Sums sums = (Sums){0} + half;
        for (column -= column * width > x * source.width; column * width < (x + 1) * source.width;
             column++)
            sums += __builtin_convertvector(columns[column], Sums) *
                    (double)overlap(column, source.width, x, width);
        Four mean = (Four) __builtin_convertvector(sums / (double)whole, Channels);
        target[x] = mean[0] | mean[1] << 8 | mean[2] << 16 | mean[3] << 24;
    }
}

static void average(const Canvas *target, const Canvas *source)
{
    g_autofree Channels *columns = g_new(Channels, (size_t)source->width);
    for (int y = 0; y < target->height; y++) {
        memset(columns, 0, (size_t)source->width * sizeof *columns);
        for (int row = y * source->height / target->height;
             row * target->height < (y + 1) * source->height; row++)
            add_row(columns, source->pixels + row * source->stride, source->width,
                    overlap(row, source->height, y, target->height));
        average_row(target->pixels + y * target->stride, target->width, columns,
                    (Size){source->width, source->height});
    }
}

FOR_AVX2 static void average_avx2(const Canvas *target, const Canvas *source)
{
    average(target, source);
}

Image *image_averaged(const Image *image, Rect region, Size size)
{
    G_STATIC_ASSERT(LIMIT_IMAGE_SIDE < 1 << 15); /* so that a product of two sides fits an int */
    g_assert(size.width <= LIMIT_IMAGE_SIDE && size.height <= LIMIT_IMAGE_SIDE);
    Canvas source = canvas_part(image->canvas, region);
    Image *result = image_create(size);
    (simd_has_avx2() ? average_avx2 : average)(&result->canvas, &source);
    return result;
}

/* A target pixel mixes up to TAPS source pixels in a row. BATCH target columns are done at once. */
enum { TAPS = MOST_SHRINKAGE + 1, BATCH = 256 };

typedef struct {
    int from, to; /* how many pixels; `to` is negative for a flip */
    double step, inverse;
} Axis;

typedef struct {
    int first;
    uint32_t shares[TAPS]; /* in 256ths */
} Taps;

static Axis axis_of(int from, int to)
{
    g_assert(from <= (int64_t)MOST_SHRINKAGE * abs(to));
    return (Axis){from, to, (double)from / abs(to), (double)abs(to) / from};
}

static uint32_t in_256ths(double share)
{
    return (uint32_t)(int)(lesser(share, 1) * 256 + 0.5);
}

static Taps taps_at(const Axis *axis, int pixel)
{
    double start = (axis->to < 0 ? -axis->to - 1 - pixel : pixel) * axis->step;
    if (axis->step <= 1) {
        double centre = lesser(greater(start + axis->step / 2 - 0.5, 0), axis->from - 1);
        uint32_t next = in_256ths(centre - (int)centre);
        return (Taps){(int)centre, {256 - next, next}};
    }
    int first = (int)start;
    uint32_t one = in_256ths((first + 1 - start) * axis->inverse);
    uint32_t two = in_256ths((first + 2 - start) * axis->inverse);
    uint32_t three = in_256ths((first + 3 - start) * axis->inverse);
    return (Taps){first, {one, two - one, three - two, 256 - three}};
}

/* The taps of a batch of target columns, eight to a vector. */
typedef struct {
    int left, width; /* the source columns that they mix */
    int firsts[BATCH];
    Eight weights[BATCH / 8][TAPS];
} Columns;

static void find_columns(Columns *columns, const Axis *axis, int x, int count)
{
    int ends[] = {taps_at(axis, x).first, taps_at(axis, x + count - 1).first};
    columns->left = MIN(ends[0], ends[1]);
    columns->width = MIN(MAX(ends[0], ends[1]) + TAPS, axis->from) - columns->left;
    for (int i = 0; i < (count + 7) / 8 * 8; i++) {
        Taps taps = taps_at(axis, x + MIN(i, count - 1));
        columns->firsts[i] = taps.first - columns->left;
#pragma GCC unroll 4
        for (int tap = 0; tap < TAPS; tap++)
            ((uint32_t *)&columns->weights[i / 8][tap])[i % 8] = taps.shares[tap] * 0x10001;
    }
}

/* A tie rounds up in one direction and down in the other, so that halving again and again does not
 * brighten an image. */
enum { ROUNDING_DOWN_COLUMNS = 128, ROUNDING_ALONG_ROWS = 127 };

static void mix_down(Pixel *mixed, Canvas source, Taps taps)
{
    enum { ROWS_AHEAD = 8 };
    const Pixel *rows[TAPS];
    Eight weights[TAPS];
    Pixel padded[TAPS][8];
#pragma GCC unroll 4
    for (int tap = 0; tap < TAPS; tap++) {
        rows[tap] = source.pixels + MIN(taps.first + tap, source.height - 1) * source.stride;
        weights[tap] = eight_weights((Eight){0} + taps.shares[tap]);
        if (source.width < 8)
            rows[tap] = memcpy(memset(padded[tap], 0, sizeof padded[tap]), rows[tap],
                               (size_t)source.width * sizeof(Pixel));
    }
    /* The rows are too short for the processor to learn to fetch the next ones by itself. */
    bool has_more = taps.first + ROWS_AHEAD + MOST_SHRINKAGE <= source.height;
    const Pixel *coming = source.pixels + (has_more ? taps.first + ROWS_AHEAD : 0) * source.stride;
    ptrdiff_t coming_stride = has_more ? source.stride : 0;
    int last = MAX(source.width - 8, 0);
    for (int next = 0; next < source.width; next += 8) {
        int x = MIN(next, last);
#pragma GCC unroll 3
        for (int row = 0; row < MOST_SHRINKAGE; row++)
            __builtin_prefetch(coming + row * coming_stride + x);
        const Eight pixels[] = {*(const Eight *)(rows[0] + x), *(const Eight *)(rows[1] + x),
                                *(const Eight *)(rows[2] + x), *(const Eight *)(rows[3] + x)};
        *(Eight *)(mixed + x) = eight_mix(pixels, weights, ROUNDING_DOWN_COLUMNS);
    }
}

/* The taps of two target pixels, four apart, in the halves of one vector. */
static Eight taps_of_pair(const Pixel *row, const int *firsts)
{
    return EIGHT_SHUFFLE(*(const Eight *)(row + firsts[0]), *(const Eight *)(row + firsts[4]), 0, 1,
                         2, 3, 8, 9, 10, 11);
}

static Eight mix_along(const Pixel *row, const int firsts[8], const Eight weights[TAPS])
{
    Eight pixels[] = {taps_of_pair(row, firsts), taps_of_pair(row, firsts + 1),
                      taps_of_pair(row, firsts + 2), taps_of_pair(row, firsts + 3)};
    eight_transpose_halves(pixels); /* so that each vector has one tap of all eight */
    return eight_mix(pixels, weights, ROUNDING_ALONG_ROWS);
}

typedef struct {
    Canvas target, source;
    int x, y;
    Axis across, down;
} Resizing;

static void resize_batch(const Resizing *resizing, int left, int count)
{
    enum { SLACK = 16 }; /* which is read, but has no weight */
    Columns columns;
    memset(columns.firsts, 0, sizeof columns.firsts);
    find_columns(&columns, &resizing->across, resizing->x + left, count);
    Canvas source = canvas_part(resizing->source,
                                (Rect){columns.left, 0, columns.width, resizing->source.height});
    Pixel mixed[MOST_SHRINKAGE * BATCH + TAPS + SLACK];
    memset(mixed + columns.width, 0, SLACK * sizeof(Pixel));
    Canvas target = resizing->target;
    for (int y = 0; y < target.height; y++) {
        mix_down(mixed, source, taps_at(&resizing->down, resizing->y + y));
        Pixel *row = target.pixels + y * target.stride + left;
        for (int x = 0; x < count; x += 8)
            eight_store(row + x, mix_along(mixed, columns.firsts + x, columns.weights[x / 8]),
                        count - x);
    }
}

FOR_ANY_PROCESSOR static void resize(const Resizing *resizing)
{
    for (int left = 0; left < resizing->target.width; left += BATCH)
        resize_batch(resizing, left, MIN(BATCH, resizing->target.width - left));
}

FOR_AVX2 static void resize_avx2(const Resizing *resizing)
{
    resize(resizing);
}

void canvas_resize(Canvas target, int x, int y, Canvas source, Size size)
{
    Resizing resizing = {target,
                         source,
                         x,
                         y,
                         axis_of(source.width, size.width),
                         axis_of(source.height, size.height)};
    (simd_has_avx2() ? resize_avx2 : resize)(&resizing);
}
