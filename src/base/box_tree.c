#include "base/box_tree.h"

#include <stdlib.h>

/* The tree is a sorted array. The middle entry of a range is that subtree's root, and the halves on
 * either side of it are its children. */
typedef struct {
    Box own, subtree; /* the second bounds this box and all its descendants */
    guint index;
} Entry;

struct BoxTree {
    Entry *entries;
    size_t count;
};

static int compare_lefts(const void *first, const void *second)
{
    double a = ((const Entry *)first)->own.left;
    double b = ((const Entry *)second)->own.left;
    return (a > b) - (a < b);
}

static int compare_tops(const void *first, const void *second)
{
    double a = ((const Entry *)first)->own.top;
    double b = ((const Entry *)second)->own.top;
    return (a > b) - (a < b);
}

static void build(Entry *entries, size_t count)
{
    if (count == 0)
        return;
    Box subtree = entries[0].own;
    for (size_t i = 1; i < count; i++)
        subtree = box_union(subtree, entries[i].own);
    bool is_wide = subtree.right - subtree.left > subtree.bottom - subtree.top;
    qsort(entries, count, sizeof *entries, is_wide ? compare_lefts : compare_tops);
    size_t middle = count / 2;
    entries[middle].subtree = subtree;
    build(entries, middle);
    build(entries + middle + 1, count - middle - 1);
}

BoxTree *box_tree_create(const GArray *boxes)
{
    BoxTree tree = {g_new(Entry, boxes->len), boxes->len};
    for (guint i = 0; i < boxes->len; i++)
        tree.entries[i] = (Entry){g_array_index(boxes, Box, i), .index = i};
    build(tree.entries, tree.count);
    return g_memdup2(&tree, sizeof tree);
}

void box_tree_free(BoxTree *tree)
{
    g_free(tree->entries);
    g_free(tree);
}

static void search(const Entry *entries, size_t count, Box box, GArray *found)
{
    size_t middle = count / 2;
    if (count == 0 || !boxes_meet(entries[middle].subtree, box))
        return;
    if (boxes_meet(entries[middle].own, box))
        g_array_append_val(found, entries[middle].index);
    search(entries, middle, box, found);
    search(entries + middle + 1, count - middle - 1, box, found);
}

GArray *box_tree_find(const BoxTree *tree, Box box)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint));
    search(tree->entries, tree->count, box, found);
    return found;
}
