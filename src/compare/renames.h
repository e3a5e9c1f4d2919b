/* Which of the files that went from a folder are which of those that came. */
#pragma once

#include "compare/item.h"

/* The little of a file's meaning that this needs, so that a whole project fits in memory. */
typedef struct Sketch Sketch;
struct Sketch {
    const char *path, *file_name; /* borrowed */
    const char *kind;             /* interned */
    uint64_t digest;
    GArray *parts; /* the sorted digests of its layers, maps or levels */
    const Sketch *partner;
};

Sketch *sketch_create(const char *path, const Item *meaning);
void sketch_free(Sketch *sketch);

/* Gives partners to sketches of one kind that have the same meaning, the same file name, or most
 * of their parts in common. The likest go first. */
void renames_find(const GPtrArray *gone, const GPtrArray *come);
