#include "compare/renames.h"

#include <stdlib.h>
#include <string.h>

enum { SAME_PARTS = 1, SAME_NAME = 2, SAME_DIGEST = 4 };

FileSummary *file_summary_create(const char *path, const Item *tree)
{
    const char *slash = strrchr(path, '/');
    FileSummary *summary = g_malloc(sizeof *summary + tree->children->len * sizeof(uint64_t));
    *summary =
        (FileSummary){path, slash ? slash + 1 : path, g_intern_string(tree->kind), tree->digest};
    for (guint i = 0; i < tree->children->len; i++)
        if (item_child(tree, i)->traits & ITEM_ORDERED)
            summary->parts[summary->part_count++] = item_child(tree, i)->digest;
    qsort(summary->parts, summary->part_count, sizeof(uint64_t), compare_uint64);
    return summary;
}

static bool share_most(const FileSummary *a, const FileSummary *b)
{
    guint shared = 0;
    for (guint i = 0, j = 0; i < a->part_count && j < b->part_count;) {
        int order = compare_uint64(&a->parts[i], &b->parts[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 2 * shared > MAX(a->part_count, b->part_count);
}

static bool are_alike(const FileSummary *a, const FileSummary *b, unsigned ways)
{
    return a->kind == b->kind && (!(ways & SAME_DIGEST) || a->digest == b->digest) &&
           (!(ways & SAME_NAME) || strcmp(a->file_name, b->file_name) == 0) &&
           (!(ways & SAME_PARTS) || share_most(a, b));
}

void renames_find(const GPtrArray *removed, const GPtrArray *added)
{
    static const unsigned steps[] = {SAME_DIGEST | SAME_NAME, SAME_DIGEST, SAME_NAME | SAME_PARTS,
                                     SAME_NAME, SAME_PARTS};
    for (size_t step = 0; step < G_N_ELEMENTS(steps); step++) {
        for (guint i = 0; i < removed->len; i++) {
            FileSummary *old = removed->pdata[i];
            for (guint j = 0; !old->partner && j < added->len; j++) {
                FileSummary *new = added->pdata[j];
                if (!new->partner && are_alike(old, new, steps[step])) {
                    old->partner = new;
                    new->partner = old;
                }
            }
        }
    }
}
