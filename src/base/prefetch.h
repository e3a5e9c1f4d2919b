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

/* For memory that another core has read, and that this one will write. Compilers use the
 * instruction only when building for a named processor, though the others ignore it. */
PREFETCHER void prefetch_to_write(const void *line)
{
#ifdef __x86_64__
    __asm__("prefetchw (%0)" : : "r"(line));
#else
    __builtin_prefetch(line, 1);
#endif
}
