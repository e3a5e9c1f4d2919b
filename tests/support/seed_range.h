/* Which seeds a test of random cases tries. SEEDS=7 or SEEDS=7-500 picks others. */
#pragma once

#include <glib.h>

typedef struct {
    int first, last;
} Seeds;

static inline Seeds seeds_to_try(int usual_count)
{
    const char *range = g_getenv("SEEDS");
    char *end = NULL;
    int first = range ? (int)g_ascii_strtoll(range, &end, 10) : 1;
    int last = range ? (int)g_ascii_strtoll(end + (*end == '-'), NULL, 10) : usual_count;
    return (Seeds){first, MAX(first, last)};
}
