#include "compare/changes.h"

#include <string.h>

#include "base/path.h"
#include "compare/order.h"
#include "compare/wording.h"

typedef struct {
    Pairing *pairing;
    GArray *changes;
    const ChangeOptions *options;
    SharedFiles *shared;    /* the new version's */
    GHashTable *alignments; /* from each new map or level to its Alignment */
    GHashTable *listed;     /* the keys of the pairs of shared tilesets that have been listed */

    /* These three depend on where in the tree the comparison is. */
    Alignment alignment;
    size_t *cut_count; /* NULL outside a map or a level */
    const Item *tileset;
} Comparison;

static void visit(const Comparison *comparison, const Item *item, bool is_implied);

static void add(const Comparison *comparison, Change change)
{
    change.alignment = comparison->alignment;
    change.tileset = comparison->tileset;
    g_array_append_val(comparison->changes, change);
}

static void add_cells(const Comparison *comparison, const Item *before, const Item *after)
{
    Alignment own = before && after
                        ? alignment_of_grid(comparison->pairing, &comparison->alignment, after)
                        : comparison->alignment;
    size_t cut_count = 0;
    g_autoptr(GArray) regions =
        regions_between(comparison->pairing, &own, before, after, &cut_count);
    if (alignment_is_shifted(&own) && !alignment_is_shifted(&comparison->alignment))
        add(comparison,
            (Change){CHANGE_SHIFTED, before, after, .shift = own.shift, .cut_count = cut_count});
    else if (before && comparison->cut_count && !(before->traits & ITEM_DERIVED))
        *comparison->cut_count += cut_count;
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

/* Returns whether that accounts for its x and y. */
static bool add_move(const Comparison *comparison, const Item *before, const Item *after)
{
    /* A map's own position, in a world, has no part in the shift of its content. */
    if (!after->area && !vec_is_zero(comparison->alignment.object_shift)) {
        if (vec_is_zero(alignment_own_move(&comparison->alignment, before, after)))
            return true;
    } else if (facts_have_one_value(coordinate(before, "x"), coordinate(after, "x")) &&
               facts_have_one_value(coordinate(before, "y"), coordinate(after, "y"))) {
        return false;
    }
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
    if (alignment_explains(&comparison->alignment, old, new))
        return;
    bool reads_alike = old && !old->tileset && new != NULL &&strcmp(old->value, new->value) == 0;
    char *(*word)(const Fact *) = reads_alike ? word_content : word_fact;
    add(comparison, (Change){CHANGE_FACT, before, after, either->name, old ? word(old) : NULL,
                             new ? word(new) : NULL, .is_derived = either->is_derived});
}

static void compare_facts(const Comparison *comparison, const Item *before, const Item *after)
{
    bool has_moved = after->traits & ITEM_PLACED && add_move(comparison, before, after);
    for (guint i = 0, j = 0; i < before->facts.len || j < after->facts.len;) {
        int order = i == before->facts.len ? 1 : -1;
        if (i < before->facts.len && j < after->facts.len)
            order = strcmp(item_fact(before, i)->name, item_fact(after, j)->name);
        const char *name = (order <= 0 ? item_fact(before, i) : item_fact(after, j))->name;
        const Fact *old = order <= 0 ? item_fact(before, i++) : NULL;
        const Fact *new = order >= 0 ? item_fact(after, j++) : NULL;
        if (!has_moved || (strcmp(name, "x") != 0 && strcmp(name, "y") != 0))
            compare_fact(comparison, before, after, old, new);
    }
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
    g_autofree bool *has_stayed = order_find_unmoved(from, kept->len);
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
    return item->cell_side > 0 &&
           (item->cell_count == 0 || partner_of(comparison->pairing, item->parent));
}

static const Item *survivor_above(const Comparison *comparison, const Item *item)
{
    while (item && !partner_of(comparison->pairing, item))
        item = item->parent;
    return partner_of(comparison->pairing, item);
}

static void list_removed(const Comparison *comparison, const Item *item)
{
    if (partner_of(comparison->pairing, item) || item->traits & ITEM_OPTIONAL)
        return;
    if (is_bare_grid(comparison, item))
        add_cells(comparison, item, NULL);
    else
        add(comparison, (Change){CHANGE_REMOVED, item, .old_value = word_summary(item),
                                 .survivor = survivor_above(comparison, item)});
    for (guint i = 0; !(item->traits & ITEM_BULKY) && i < item->children->len; i++)
        list_removed(comparison, item_child(item, i));
}

static GArray *create_list(void)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(changes, (GDestroyNotify)change_release);
    return changes;
}

static void compare_children(const Comparison *comparison, const Item *before, const Item *after)
{
    if (after->children->len > 1)
        compare_order(comparison, before, after);
    for (guint i = 0; i < before->children->len; i++)
        list_removed(comparison, item_child(before, i));
    for (guint i = 0; i < after->children->len; i++)
        visit(comparison, item_child(after, i), false);
}

typedef struct {
    const Comparison *outer;
    const Item *before, *after;
} TilesetPair;

/* Shared items have a pairing of their own, since a world's maps may pair them differently. */
static void compare_contents(const TilesetPair *pair, GArray *changes)
{
    const Item *before = item_content(pair->before);
    const Item *after = item_content(pair->after);
    g_autoptr(GHashTable) pairing = pairing_create(before, after, NULL);
    Comparison inner = *pair->outer;
    inner.pairing = pairing;
    inner.changes = changes;
    inner.tileset = pair->after;
    compare_children(&inner, before, after);
}

static void *count_changes_within(const void *pair)
{
    g_autoptr(GArray) changes = create_list();
    compare_contents(pair, changes);
    return GUINT_TO_POINTER(changes->len);
}

/* The name that a file has in both checkouts, or NULL. */
static char *name_in_both(const ChangeOptions *options, const char *old_path, const char *new_path)
{
    if (!options->old_folder)
        return NULL;
    g_autofree char *old = path_from_folder(options->old_folder, old_path);
    g_autofree char *new = path_from_folder(options->new_folder, new_path);
    return strcmp(old, new) == 0 ? g_steal_pointer(&new) : NULL;
}

static void compare_shared(const Comparison *comparison, const Item *before, const Item *after)
{
    TilesetPair pair = {comparison, before, after};
    if (!before->shared || !after->shared) {
        compare_contents(&pair, comparison->changes);
        return;
    }
    g_autofree char *key = g_strdup_printf("%p %p", (void *)before->shared, (void *)after->shared);
    if (!shared_files_once(comparison->shared, key, count_changes_within, &pair, NULL))
        return;
    char *name =
        name_in_both(comparison->options, before->shared->place.file, after->shared->place.file);
    if (!name && g_hash_table_add(comparison->listed, g_steal_pointer(&key)))
        compare_contents(&pair, comparison->changes);
    else
        add(comparison, (Change){CHANGE_ELSEWHERE, before, after, .new_value = name});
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
    if (before->shared || after->shared)
        compare_shared(comparison, before, after);
    else
        compare_children(comparison, before, after);
}

static char *size_of(const Item *item)
{
    return g_strdup_printf("%dx%d", item->area->size.width, item->area->size.height);
}

static void compare_areas(const Comparison *outer, const Alignment *alignment)
{
    size_t cut_count = 0;
    Comparison comparison = *outer;
    comparison.alignment = *alignment;
    comparison.cut_count = &cut_count;
    const Item *before = alignment->before;
    const Item *after = alignment->after;
    guint index = comparison.changes->len;
    if (alignment_is_resized(alignment))
        add(&comparison, (Change){CHANGE_RESIZED, before, after, NULL, size_of(before),
                                  size_of(after), .shift = alignment->shift});
    else if (alignment_is_shifted(alignment))
        add(&comparison, (Change){CHANGE_SHIFTED, before, after, .shift = alignment->shift});
    compare_pair(&comparison, before, after);
    if (cut_count > 0)
        g_array_index(comparison.changes, Change, index).cut_count = cut_count;
}

/* Of the changes from `first` on, which are those of an included level, this keeps only those to
 * the item itself, if that level's file is compared too. */
static void refer_to_source(const Comparison *comparison, const Item *before, const Item *after,
                            guint first)
{
    GArray *changes = comparison->changes;
    g_autofree char *name = name_in_both(comparison->options, before->source, after->source);
    guint end = first;
    while (end < changes->len && g_array_index(changes, Change, end).after == after)
        end++;
    if (!name || end == changes->len)
        return;
    g_array_set_size(changes, end);
    add(comparison, (Change){CHANGE_ELSEWHERE, before, after, .new_value = g_steal_pointer(&name)});
}

/* Whether it stands for an included level whose file was not found. */
static bool is_lost(const Item *item)
{
    for (guint i = 0; !item->source && i < item->facts.len; i++)
        if (item_fact(item, i)->file && !item_fact(item, i)->checksum)
            return true;
    return false;
}

/* `is_implied` if an ancestor was reported as added, and that report covers this item. */
static void visit(const Comparison *comparison, const Item *item, bool is_implied)
{
    const Item *before = partner_of(comparison->pairing, item);
    const Alignment *alignment =
        item->area ? g_hash_table_lookup(comparison->alignments, item) : NULL;
    guint first = comparison->changes->len;
    if (alignment) {
        compare_areas(comparison, alignment);
    } else if (before && (before->source ? is_lost(item) : item->source && is_lost(before))) {
        add(comparison, (Change){CHANGE_FACT, before, item, "file",
                                 g_strdup(before->source ? "found" : "missing"),
                                 g_strdup(item->source ? "found" : "missing")});
        add_move(comparison, before, item);
    } else if (before && item->traits & ITEM_SCOPE) { /* a tileset does not shift with its map */
        Comparison unshifted = *comparison;
        unshifted.alignment = (Alignment){0};
        compare_pair(&unshifted, before, item);
    } else if (before) {
        compare_pair(comparison, before, item);
    } else if (!(item->traits & ITEM_OPTIONAL)) {
        if (is_bare_grid(comparison, item))
            add_cells(comparison, NULL, item);
        else if (!is_implied)
            add(comparison, (Change){CHANGE_ADDED, NULL, item, .new_value = word_summary(item)});
        for (guint i = 0; i < item->children->len; i++)
            visit(comparison, item_child(item, i), is_implied || item->traits & ITEM_BULKY);
    }
    if (before && before->source && item->source)
        refer_to_source(comparison, before, item, first);
}

void change_release(Change *change)
{
    g_clear_pointer(&change->old_value, g_free);
    g_clear_pointer(&change->new_value, g_free);
    region_release(&change->region);
}

/* `shifts` gets the Vec by which each level's objects were shifted, unless that is zero. */
static void align_areas(const Comparison *comparison, const Item *item, GHashTable *shifts)
{
    const Item *before = partner_of(comparison->pairing, item);
    if (!before || !before->area || !item->area) {
        for (guint i = 0; i < item->children->len; i++)
            align_areas(comparison, item_child(item, i), shifts);
        return;
    }
    Alignment found = alignment_find(comparison->pairing, before, item);
    Alignment *alignment = g_memdup2(&found, sizeof found);
    g_hash_table_insert(comparison->alignments, (void *)item, alignment);
    if (!vec_is_zero(alignment->object_shift))
        g_hash_table_insert(shifts, (void *)item, &alignment->object_shift);
}

GArray *changes_between(const Version *before, const Version *after, const ChangeOptions *options)
{
    if (version_is_broken(before) || version_is_broken(after))
        return NULL;
    g_autoptr(GHashTable) alignments = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shifts = g_hash_table_new(NULL, NULL);
    Comparison comparison = {pairing_create(before->tree, after->tree, NULL),
                             create_list(),
                             options,
                             after->shared,
                             alignments,
                             listed};
    if (after->tree)
        align_areas(&comparison, after->tree, shifts);
    if (g_hash_table_size(shifts) > 0) { /* objects without ids can now be found where they went */
        g_hash_table_unref(comparison.pairing);
        comparison.pairing = pairing_create(before->tree, after->tree, shifts);
    }
    if (before->tree)
        list_removed(&comparison, before->tree);
    if (after->tree)
        visit(&comparison, after->tree, false);
    if (!options->keeps_derived)
        changes_drop_derived(comparison.changes, comparison.pairing);
    g_hash_table_unref(comparison.pairing);
    return comparison.changes;
}

const Item *change_object(const Change *change)
{
    const Item *item = change_subject(change);
    if (item->traits & ITEM_DETAIL && change->survivor && change->survivor->traits & ITEM_PLACED)
        item = change->survivor;
    while (item->traits & ITEM_DETAIL && item->parent)
        item = item->parent;
    return item->traits & ITEM_PLACED && !item->area ? item : NULL;
}
