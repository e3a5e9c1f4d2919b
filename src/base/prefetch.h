/* Asks for memory that will soon be needed. Any address will do, since nothing is read. */
#pragma once

#include <stddef.h>

/* Unless forced inline, a function that only prefetches is dropped by GCC as having no effect. */
#define PREFETCHER static inline __attribute__((always_inline))

PREFETCHER void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}
