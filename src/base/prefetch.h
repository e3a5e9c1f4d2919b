/* Asks for memory that will soon be needed. Any address will do, since nothing is read. */
#pragma once

#include <stddef.h>

/* Left to itself, GCC finds that a function which only prefetches does nothing, and drops it. */
#define PREFETCHER static inline __attribute__((always_inline))

PREFETCHER void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}
