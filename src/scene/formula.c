#include "scene/formula.h"

const char *const MEASURE_NAMES[] = {"left",       "top",        "right",   "bottom",
                                     "center-x",   "center-y",   "heading", "grounded",
                                     "population", "generation", NULL};

G_STATIC_ASSERT(G_N_ELEMENTS(MEASURE_NAMES) == MEASURE_GENERATION + 2);

const char *const QUERY_NAMES[] = {"name", "class", "facing", "moving", "climbing", "typing", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(QUERY_NAMES) == QUERY_NONE + 1);

Query query_named(const char *name)
{
    Query query = 0;
    while (query < QUERY_NONE && strcmp(name, QUERY_NAMES[query]) != 0)
        query++;
    return query;
}
