/* Eight pixels or words at a time, in whatever vectors the processor has. Code that uses them is
 * written once and compiled twice, as simd.h describes, so both give the same bytes. It avoids
 * comparing them, which GCC does a lane at a time unless the processor has vectors this wide. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/simd.h"

/* Only static functions take or return these by value, so their calling convention is no matter. */
#pragma GCC diagnostic ignored "-Wpsabi"

/* They may lie at any pixel's address. */
typedef uint32_t Eight __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t EightSigned __attribute__((vector_size(32), aligned(4), may_alias));

/* Marks the version for any processor, so that all it calls is compiled into it too. */
#define FOR_ANY_PROCESSOR __attribute__((flatten))

/* Eight lanes picked from two vectors by their numbers, of which the second's start at 8. */
#ifdef __clang__
#define EIGHT_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define EIGHT_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Eight){__VA_ARGS__})
#endif

/* Each half of the four vectors is a square of four lanes a side. This swaps its rows and columns.
 */
static inline void eight_transpose_halves(Eight rows[4])
{
    Eight early_ab = EIGHT_SHUFFLE(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
    Eight late_ab = EIGHT_SHUFFLE(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
    Eight early_cd = EIGHT_SHUFFLE(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
    Eight late_cd = EIGHT_SHUFFLE(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
    rows[0] = EIGHT_SHUFFLE(early_ab, early_cd, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[1] = EIGHT_SHUFFLE(early_ab, early_cd, 2, 3, 10, 11, 6, 7, 14, 15);
    rows[2] = EIGHT_SHUFFLE(late_ab, late_cd, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[3] = EIGHT_SHUFFLE(late_ab, late_cd, 2, 3, 10, 11, 6, 7, 14, 15);
}

/* The even lanes of two vectors, or the odd ones if `first` is 1. Each half of the result has two
 * from that half of `a`, and then two from that half of `b`. */
static inline Eight eight_every_other(Eight a, Eight b, uint32_t first)
{
    /* x86 has an instruction for this, which GCC uses only for floats. */
    typedef float Floats __attribute__((vector_size(sizeof(Eight))));
    return (Eight)(first ? EIGHT_SHUFFLE((Floats)a, (Floats)b, 1, 3, 9, 11, 5, 7, 13, 15)
                         : EIGHT_SHUFFLE((Floats)a, (Floats)b, 0, 2, 8, 10, 4, 6, 12, 14));
}

/* Stores the first `count` lanes, or all if there is room. */
static inline void eight_store(uint32_t *target, Eight values, int count)
{
    if (count >= 8) {
        *(Eight *)target = values;
        return;
    }
    const uint32_t *lanes = (const uint32_t *)(const Eight[]){values};
    int done = 0;
#pragma GCC unroll 3
    for (int part = 4; part > 0; part /= 2) {
        if (count & part)
            memcpy(target + done, lanes + done, (size_t)part * sizeof *target);
        done += count & part;
    }
}

/* All ones in each lane that is negative, and zero in the others. */
static inline Eight eight_is_negative(Eight values)
{
    return (Eight)((EightSigned)values >> 31);
}

static inline Eight eight_is_not_zero(Eight values)
{
    return eight_is_negative(values | -values);
}

/* The same for each pixel that is opaque. */
static inline Eight eight_is_opaque(Eight pixels)
{
    return eight_is_negative(254 - (pixels >> 24));
}

static inline uint32_t eight_bits_in_any(const Eight *words)
{
    typedef uint64_t Half __attribute__((vector_size(sizeof(Eight) / 2), aligned(4), may_alias));
    Half half = ((const Half *)words)[0] | ((const Half *)words)[1];
    uint64_t pair = half[0] | half[1];
    return (uint32_t)(pair | pair >> 32);
}

/* A bit for each lane that is not zero. */
static inline uint32_t eight_lanes_in_use(Eight values)
{
    Eight bits = eight_is_not_zero(values) & (Eight){1, 2, 4, 8, 16, 32, 64, 128};
    return eight_bits_in_any(&bits);
}

/* A weight is in 256ths, and is repeated in both halves of its word. */
static inline Eight eight_weights(Eight shares)
{
    return shares | shares << 16;
}

/* In each lane, the weighted sum of four pixels. The weights add up to 256 at most. `rounding` is
 * added before the sum is divided by that. */
static inline Eight eight_mix(const Eight pixels[4], const Eight weights[4], uint16_t rounding)
{
    typedef uint16_t Channels __attribute__((vector_size(sizeof(Eight))));
    Channels even = (Channels){0} + rounding;
    Channels odd = even;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        even += ((Channels)pixels[i] & 0xff) * (Channels)weights[i];
        odd += ((Channels)pixels[i] >> 8) * (Channels)weights[i];
    }
    return (Eight)(even >> 8 | (odd & 0xff00));
}
