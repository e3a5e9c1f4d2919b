#include "paint/png_rows.h"

#include <glib.h>

#include "base/simd.h"

/* A block's sums fit in 16 bits, and a run's in 32. */
enum { ADLER_MODULUS = 65521, LANES = 8, BLOCK_VECTORS = 16, RUN_PIXELS = 8192 };

typedef uint32_t Eight __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint16_t Halves __attribute__((vector_size(4 * LANES)));
typedef int32_t Integers __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));

/* Each lane sums the pixels that pass through it. */
typedef struct {
    Eight bytes;
    Eight bytes_so_far; /* `bytes` as it was before each pixel */
    Eight offsets;      /* each byte times its place within its pixel */
} Sums;

uint32_t adler_join(uint32_t first, uint32_t second, uint64_t second_size)
{
    uint64_t first_sum = (first & 0xffff) + ADLER_MODULUS - 1;
    uint64_t sum = (first_sum + (second & 0xffff)) % ADLER_MODULUS;
    uint64_t weighted = ((first >> 16) + (second >> 16) + first_sum * second_size) % ADLER_MODULUS;
    return (uint32_t)(weighted << 16 | sum);
}

static inline uint32_t in_any_lane(const Eight *lanes)
{
    Four half = ((const Four *)lanes)[0] | ((const Four *)lanes)[1];
    return half[0] | half[1] | half[2] | half[3];
}

/* As colour_from_pixel. A float is precise enough for the whole part of these quotients. */
static inline void straighten(Eight *pixels)
{
    Integers alpha = (Integers)(*pixels >> 24);
    Floats divisor = __builtin_convertvector(alpha - (alpha == 0), Floats);
    Eight straight = *pixels & 0xff000000U;
#pragma GCC unroll 3
    for (int shift = 0; shift < 24; shift += 8) {
        Integers scaled = (Integers)(*pixels >> shift & 0xff) * 255 + (alpha >> 1);
        Integers channel =
            __builtin_convertvector(__builtin_convertvector(scaled, Floats) / divisor, Integers);
        straight |= (Eight)((channel | (channel > 255)) & 255) << shift;
    }
    *pixels = straight;
}

/* Most blocks have no translucent pixel, and are only read. */
static inline void straighten_block(Eight *block, uint32_t count)
{
    const uint32_t one = 1U << 24; /* added to an alpha of 0 or 255, it leaves at most itself */
    Eight alphas = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++)
        alphas |= block[i] + one;
    if (in_any_lane(&alphas) >> 25)
        for (uint32_t i = 0; i < count; i++)
            straighten(&block[i]);
}

static inline void add_block(Sums *sums, Eight *block, uint32_t count, PngFormat format)
{
    if (format == PNG_RGBA)
        straighten_block(block, count);

    /* Each of these holds two sums of 16 bits in a lane. */
    Eight red_blue = {0};
    Eight alpha_green = {0};
    Eight so_far = {0};
    uint32_t kept = format == PNG_RGBA ? UINT32_MAX : 0xff;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        so_far += red_blue + alpha_green;
        red_blue += block[i] & 0x00ff00ff;
        alpha_green += (Eight)((Halves)block[i] >> 8) & kept;
    }
    Eight both = red_blue + alpha_green;
    sums->bytes_so_far += sums->bytes * count + (so_far >> 16) + (so_far & 0xffff);
    sums->bytes += (both >> 16) + (both & 0xffff);
    sums->offsets += (alpha_green & 0xffff) + 2 * (red_blue & 0xffff) + 3 * (alpha_green >> 16);
}

/* The checksum of up to RUN_PIXELS pixels. Adler-32 is the sum of the bytes, and the sum of each
 * byte times its distance from the end. */
static inline uint32_t prepare_run(Pixel *pixels, uint32_t count, PngFormat format)
{
    Sums sums = {0};
    uint32_t odd = count % LANES;
    if (odd) { /* zeros in front of them add nothing to either sum */
        Eight first = {0};
        for (uint32_t i = 0; i < odd; i++)
            first[LANES - odd + i] = pixels[i];
        add_block(&sums, &first, 1, format);
        for (uint32_t i = 0; i < odd; i++)
            pixels[i] = first[LANES - odd + i];
    }
    Eight *next = (Eight *)(pixels + odd);
    uint32_t rest = count / LANES;
    for (; rest >= BLOCK_VECTORS; rest -= BLOCK_VECTORS, next += BLOCK_VECTORS)
        add_block(&sums, next, BLOCK_VECTORS, format);
    add_block(&sums, next, rest, format);

    uint64_t sum = 1;
    uint64_t weighted = (uint64_t)count * format;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint64_t bytes = sums.bytes[lane];
        uint64_t by_pixel = (uint64_t)sums.bytes_so_far[lane] * LANES + bytes * (LANES - lane);
        sum += bytes;
        weighted += by_pixel * format - sums.offsets[lane];
    }
    return (uint32_t)(weighted % ADLER_MODULUS << 16 | sum % ADLER_MODULUS);
}

/* Passes each format as a constant, so that the compiler makes a separate loop for it. */
FOR_AVX2 static uint32_t prepare_run_avx2(Pixel *pixels, uint32_t count, PngFormat format)
{
    return format == PNG_RGB ? prepare_run(pixels, count, PNG_RGB)
                             : prepare_run(pixels, count, PNG_RGBA);
}

uint32_t png_row_prepare(Pixel *row, int width, PngFormat format, uint32_t checksum)
{
    const uint32_t of_a_zero = 1 << 16 | ADLER_START;
    checksum = adler_join(checksum, of_a_zero, 1);
    for (int x = 0; x < width; x += RUN_PIXELS) {
        uint32_t count = (uint32_t)MIN(RUN_PIXELS, width - x);
        uint32_t of_run =
            (simd_has_avx2() ? prepare_run_avx2 : prepare_run)(row + x, count, format);
        checksum = adler_join(checksum, of_run, (uint64_t)count * format);
    }
    return checksum;
}
