#include "compare/renames.h"

#include <string.h>

enum { SAME_PARTS = 1, SAME_NAME = 2, SAME_MEANING = 4 };

Sketch *sketch_create(const char *path, const Item *meaning)
{
    const char *slash = strrchr(path, '/');
    Sketch *sketch = g_new(Sketch, 1);
    *sketch = (Sketch){path, slash ? slash + 1 : path, g_intern_string(meaning->kind),
                       meaning->digest, g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    for (guint i = 0; i < meaning->children->len; i++)
        if (item_child(meaning, i)->traits & ITEM_ORDERED)
            g_array_append_val(sketch->parts, item_child(meaning, i)->digest);
    g_array_sort(sketch->parts, compare_uint64);
    return sketch;
}

void sketch_free(Sketch *sketch)
{
    g_array_unref(sketch->parts);
    g_free(sketch);
}

static bool share_most(const GArray *a, const GArray *b)
{
    guint shared = 0;
    for (guint i = 0, j = 0; i < a->len && j < b->len;) {
        int order = compare_uint64(&g_array_index(a, uint64_t, i), &g_array_index(b, uint64_t, j));
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 2 * shared > MAX(a->len, b->len);
}

static bool are_alike(const Sketch *a, const Sketch *b, unsigned ways)
{
    return a->kind == b->kind && (!(ways & SAME_MEANING) || a->digest == b->digest) &&
           (!(ways & SAME_NAME) || strcmp(a->file_name, b->file_name) == 0) &&
           (!(ways & SAME_PARTS) || share_most(a->parts, b->parts));
}

void renames_find(const GPtrArray *gone, const GPtrArray *come)
{
    static const unsigned steps[] = {SAME_MEANING | SAME_NAME, SAME_MEANING, SAME_NAME | SAME_PARTS,
                                     SAME_NAME, SAME_PARTS};
    for (size_t step = 0; step < G_N_ELEMENTS(steps); step++) {
        for (guint i = 0; i < gone->len; i++) {
            Sketch *old = gone->pdata[i];
            for (guint j = 0; !old->partner && j < come->len; j++) {
                Sketch *new = come->pdata[j];
                if (!new->partner && are_alike(old, new, steps[step])) {
                    old->partner = new;
                    new->partner = old;
                }
            }
        }
    }
}
