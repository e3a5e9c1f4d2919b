/* Random numbers that are the same on every machine: SplitMix64, whose state starts as the seed. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(Random *random)
{
    return (double)(random_bits(random) >> 11) / (double)((uint64_t)1 << 53);
}
