/* Detects renames: which of the files removed from a folder are which of those added. */
#pragma once

#include "compare/item.h"

/* Just enough of a file to detect its rename, so that a whole project fits in memory. */
typedef struct FileSummary FileSummary;
struct FileSummary {
    const char *path, *file_name; /* borrowed */
    const char *kind;             /* interned */
    uint64_t digest;
    const FileSummary *partner;
    guint part_count;
    uint64_t parts[]; /* the sorted digests of its layers, maps or levels */
};

/* The caller frees it with g_free. */
FileSummary *file_summary_create(const char *path, const Item *tree);

/* Sets `partner` for files of one kind that have the same digest, the same file name, or most of
 * their parts in common. The closest matches are paired first. */
void renames_find(const GPtrArray *removed, const GPtrArray *added);
