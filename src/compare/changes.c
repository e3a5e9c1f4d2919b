#include "compare/changes.h"

#include <string.h>

#include "compare/wording.h"

typedef struct {
    Pairing *pairing;
    GArray *changes;
} Comparison;

static void add(const Comparison *comparison, Change change)
{
    g_array_append_val(comparison->changes, change);
}

static void add_cells(const Comparison *comparison, const Item *before, const Item *after)
{
    g_autoptr(GArray) regions = regions_between(comparison->pairing, before, after);
    for (guint i = 0; i < regions->len; i++)
        add(comparison,
            (Change){CHANGE_CELLS, before, after, .region = g_array_index(regions, Region, i)});
}

static const Fact *coordinate(const Item *item, const char *axis)
{
    static const Fact zero = {.value = "0"};
    const Fact *fact = item_find_fact(item, axis);
    return fact ? fact : &zero;
}

static char *position_of(const Item *item)
{
    return g_strjoin(",", coordinate(item, "x")->value, coordinate(item, "y")->value, NULL);
}

/* Returns whether it moved. */
static bool add_move(const Comparison *comparison, const Item *before, const Item *after)
{
    if (facts_have_one_value(coordinate(before, "x"), coordinate(after, "x")) &&
        facts_have_one_value(coordinate(before, "y"), coordinate(after, "y")))
        return false;
    add(comparison,
        (Change){CHANGE_MOVED, before, after, NULL, position_of(before), position_of(after)});
    return true;
}

static void compare_fact(const Comparison *comparison, const Item *before, const Item *after,
                         const Fact *old, const Fact *new)
{
    const Fact *either = old ? old : new;
    if (old && new ? facts_agree(comparison->pairing, old, new) : either->is_optional)
        return;
    bool reads_alike = old && !old->tileset && new != NULL &&strcmp(old->value, new->value) == 0;
    char *(*word)(const Fact *) = reads_alike ? word_content : word_fact;
    add(comparison, (Change){CHANGE_FACT, before, after, either->name, old ? word(old) : NULL,
                             new ? word(new) : NULL});
}

static void compare_facts(const Comparison *comparison, const Item *before, const Item *after)
{
    bool has_moved = after->traits & ITEM_PLACED && add_move(comparison, before, after);
    for (guint i = 0, j = 0; i < before->facts->len || j < after->facts->len;) {
        int order = i == before->facts->len ? 1 : -1;
        if (i < before->facts->len && j < after->facts->len)
            order = strcmp(item_fact(before, i)->name, item_fact(after, j)->name);
        const char *name = (order <= 0 ? item_fact(before, i) : item_fact(after, j))->name;
        const Fact *old = order <= 0 ? item_fact(before, i++) : NULL;
        const Fact *new = order >= 0 ? item_fact(after, j++) : NULL;
        if (!has_moved || (strcmp(name, "x") != 0 && strcmp(name, "y") != 0))
            compare_fact(comparison, before, after, old, new);
    }
}

/* Marks the members of a longest increasing subsequence of `positions`. Those can be said to have
 * stayed, so that as few as possible are reported as reordered. The caller frees the result. */
static bool *find_unmoved(const guint *positions, guint count)
{
    g_autofree guint *ends = g_new0(guint, count + 1); /* of the best run of each length */
    g_autofree guint *previous = g_new0(guint, count + 1);
    guint longest = 0;
    for (guint i = 0; i < count; i++) {
        guint low = 0;
        guint high = longest;
        while (low < high) {
            guint middle = (low + high) / 2;
            if (positions[ends[middle + 1]] < positions[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = ends[low];
        ends[low + 1] = i;
        longest = MAX(longest, low + 1);
    }
    bool *has_stayed = g_new0(bool, count + 1);
    for (guint i = ends[longest]; longest > 0; longest--, i = previous[i])
        has_stayed[i] = true;
    return has_stayed;
}

static void compare_order(const Comparison *comparison, const Item *before, const Item *after)
{
    g_autoptr(GHashTable) old_positions = g_hash_table_new(NULL, NULL);
    for (guint i = 0, position = 0; i < before->children->len; i++)
        if (item_child(before, i)->traits & ITEM_ORDERED)
            g_hash_table_insert(old_positions, item_child(before, i), GUINT_TO_POINTER(++position));

    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autofree guint *from = g_new0(guint, after->children->len + 1);
    g_autofree guint *to = g_new0(guint, after->children->len + 1);
    for (guint i = 0, position = 0; i < after->children->len; i++) {
        Item *item = item_child(after, i);
        to[kept->len] = position += (item->traits & ITEM_ORDERED) != 0;
        from[kept->len] = GPOINTER_TO_UINT(
            g_hash_table_lookup(old_positions, partner_of(comparison->pairing, item)));
        if (from[kept->len])
            g_ptr_array_add(kept, item);
    }
    g_autofree bool *has_stayed = find_unmoved(from, kept->len);
    for (guint i = 0; i < kept->len; i++)
        if (!has_stayed[i])
            add(comparison,
                (Change){CHANGE_REORDERED, partner_of(comparison->pairing, kept->pdata[i]),
                         kept->pdata[i], NULL, g_strdup_printf("%u", from[i]),
                         g_strdup_printf("%u", to[i])});
}

/* LDtk omits a layer's list of tiles until the first is drawn. So when such a grid appears or
 * vanishes, it is reported as changed cells and not as a new or removed item. */
static bool is_bare_grid(const Comparison *comparison, const Item *item)
{
    return item->cell_side > 0 && partner_of(comparison->pairing, item->parent);
}

static void list_removed(const Comparison *comparison, const Item *item)
{
    if (partner_of(comparison->pairing, item) || item->traits & ITEM_OPTIONAL)
        return;
    if (is_bare_grid(comparison, item))
        add_cells(comparison, item, NULL);
    else
        add(comparison, (Change){CHANGE_REMOVED, item, .old_value = word_summary(item)});
    for (guint i = 0; !(item->traits & ITEM_BULKY) && i < item->children->len; i++)
        list_removed(comparison, item_child(item, i));
}

static void compare_pair(const Comparison *comparison, const Item *before, const Item *after)
{
    g_assert(!before->parent == !after->parent); /* a root is paired only with a root */
    if (g_strcmp0(before->name, after->name) != 0)
        add(comparison, (Change){CHANGE_RENAMED, before, after, NULL, g_strdup(before->name),
                                 g_strdup(after->name)});
    if (partner_of(comparison->pairing, before->parent) != after->parent)
        add(comparison, (Change){CHANGE_TRANSFERRED, before, after, NULL, word_path(before->parent),
                                 word_path(after->parent)});
    compare_facts(comparison, before, after);
    if (before->grid || after->grid)
        add_cells(comparison, before, after);
    if (after->children->len > 1)
        compare_order(comparison, before, after);
    for (guint i = 0; i < before->children->len; i++)
        list_removed(comparison, item_child(before, i));
}

/* `is_implied` if an ancestor was reported as added, and that report covers this item. */
static void visit(const Comparison *comparison, const Item *item, bool is_implied)
{
    const Item *before = partner_of(comparison->pairing, item);
    if (!before && item->traits & ITEM_OPTIONAL)
        return;
    if (before)
        compare_pair(comparison, before, item);
    else if (is_bare_grid(comparison, item))
        add_cells(comparison, NULL, item);
    else if (!is_implied)
        add(comparison, (Change){CHANGE_ADDED, NULL, item, .new_value = word_summary(item)});
    for (guint i = 0; i < item->children->len; i++)
        visit(comparison, item_child(item, i),
              !before && (is_implied || item->traits & ITEM_BULKY));
}

static void change_release(void *data)
{
    Change *change = data;
    g_free(change->old_value);
    g_free(change->new_value);
    region_release(&change->region);
}

GArray *changes_between(const Version *before, const Version *after)
{
    if (version_is_broken(before) || version_is_broken(after))
        return NULL;
    g_autoptr(GHashTable) pairing = pairing_create(before->tree, after->tree);
    Comparison comparison = {pairing, g_array_new(FALSE, FALSE, sizeof(Change))};
    g_array_set_clear_func(comparison.changes, change_release);
    if (before->tree)
        list_removed(&comparison, before->tree);
    if (after->tree)
        visit(&comparison, after->tree, false);
    return comparison.changes;
}
