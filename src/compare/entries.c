#include "compare/entries.h"

#include <string.h>

#include "compare/wording.h"

enum { TILE_CHANGES_SHOWN = 6, MOST_REGIONS_APART = 8, FEWEST_ALIKE = 8, WRAP_COLUMN = 96 };

const char *change_verb(ChangeKind kind)
{
    static const char *const verbs[] = {
        [CHANGE_ADDED] = "added",
        [CHANGE_REMOVED] = "removed",
        [CHANGE_RENAMED] = "renamed",
        [CHANGE_MOVED] = "moved",
        [CHANGE_TRANSFERRED] = "transferred",
        [CHANGE_REORDERED] = "reordered",
        [CHANGE_FACT] = "changed",
        [CHANGE_CELLS] = "cells",
        [CHANGE_RESIZED] = "resized",
        [CHANGE_SHIFTED] = "shifted",
        [CHANGE_ELSEWHERE] = "elsewhere",
    };
    return verbs[kind];
}

static void phrase_release(void *data)
{
    Phrase *phrase = data;
    g_free(phrase->lead);
    g_free(phrase->old);
    g_free(phrase->new);
    g_free(phrase->tail);
}

static GArray *create_details(void)
{
    GArray *details = g_array_new(FALSE, FALSE, sizeof(Phrase));
    g_array_set_clear_func(details, phrase_release);
    return details;
}

static void add_detail(Entry *entry, Phrase phrase)
{
    g_array_append_val(entry->details, phrase);
}

static void entry_release(void *data)
{
    Entry *entry = data;
    g_free(entry->subject);
    phrase_release(&entry->phrase);
    g_array_unref(entry->details);
    g_ptr_array_unref(entry->changes);
}

/* The path of an item in or above the change's subject. A shared tileset is a root of its own. */
static char *path_of(const Change *change, const Item *item)
{
    const Item *root = item;
    while (root->parent)
        root = root->parent;
    if (!(root->traits & ITEM_SHARED))
        return word_path(item);
    g_autofree char *tileset = word_path(change->tileset);
    g_autofree char *within = word_path(item);
    return item == root ? g_steal_pointer(&tileset) : g_strconcat(tileset, " > ", within, NULL);
}

/* For `count` changes in a row. */
static Entry entry_for(const Change *changes, guint count, Phrase phrase)
{
    const Item *item = change_subject(changes);
    Entry entry = {changes->kind, path_of(changes, item),      phrase, create_details(),
                   item,          g_ptr_array_sized_new(count)};
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(entry.changes, (void *)&changes[i]);
    return entry;
}

static Phrase phrase_for_tiles(char *lead, const TileChange *change)
{
    return (Phrase){lead, word_tile(change->before), word_tile(change->after)};
}

static guint tile_change_hash(const void *key)
{
    const TileChange *change = key;
    return g_direct_hash(change->before) * 31 + g_direct_hash(change->after);
}

static gboolean tile_change_equal(const void *first, const void *second)
{
    const TileChange *a = first;
    const TileChange *b = second;
    return a->before == b->before && a->after == b->after;
}

static GArray *sum_tile_changes(const Change *changes, guint count)
{
    GArray *sums = g_array_new(FALSE, FALSE, sizeof(TileChange));
    g_autoptr(GHashTable) places = g_hash_table_new(tile_change_hash, tile_change_equal);
    for (guint i = 0; i < count; i++) {
        const GArray *own = changes[i].region.tile_changes;
        for (guint j = 0; j < own->len; j++) {
            TileChange *change = &g_array_index(own, TileChange, j);
            guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, change));
            if (place) {
                g_array_index(sums, TileChange, place - 1).count += change->count;
            } else {
                g_array_append_val(sums, *change);
                g_hash_table_insert(places, change, GUINT_TO_POINTER(sums->len));
            }
        }
    }
    g_array_sort(sums, tile_change_compare);
    return sums;
}

/* For `count` regions of one layer. */
static Entry entry_for_cells(const Change *changes, guint count)
{
    Entry entry = entry_for(changes, count, (Phrase){0});
    Rect at = {0};
    size_t total = 0;
    for (guint i = 0; i < count; i++) {
        at = rect_union(at, changes[i].region.bounds);
        total += changes[i].region.cells->len;
    }
    g_autoptr(GArray) sums = sum_tile_changes(changes, count);
    if (total == 1) {
        entry.phrase = phrase_for_tiles(g_strdup_printf("cell %d,%d: ", at.x, at.y),
                                        &g_array_index(sums, TileChange, 0));
        return entry;
    }
    g_autofree char *regions = count > 1 ? g_strdup_printf(" in %u regions", count) : g_strdup("");
    entry.phrase.lead = g_strdup_printf("%zu cells%s from %d,%d to %d,%d", total, regions, at.x,
                                        at.y, at.x + at.width - 1, at.y + at.height - 1);
    size_t rest = total;
    guint shown = sums->len > TILE_CHANGES_SHOWN + 1 ? TILE_CHANGES_SHOWN : sums->len;
    for (guint i = 0; i < shown; i++) {
        const TileChange *change = &g_array_index(sums, TileChange, i);
        add_detail(&entry, phrase_for_tiles(g_strdup_printf("%7zu  ", change->count), change));
        rest -= change->count;
    }
    if (rest > 0)
        add_detail(&entry,
                   (Phrase){g_strdup_printf("%7zu  in %u other ways", rest, sums->len - shown)});
    return entry;
}

static Phrase phrase_for_resize(const Change *change)
{
    const Alignment *alignment = &change->alignment;
    GString *text = g_string_new(NULL);
    bool is_resized = change->kind == CHANGE_RESIZED;
    if (change->shift.x != 0 || change->shift.y != 0)
        g_string_append_printf(text, "%sshifted by %d,%d %s", is_resized ? ", " : "",
                               change->shift.x, change->shift.y,
                               alignment->after->area->is_in_cells ? "cells" : "pixels");
    if (alignment->leaves_objects)
        g_string_append(text, ", leaving the objects behind");
    if (change->cut_count > 0)
        g_string_append_printf(text, ", %zu cell%s cut off", change->cut_count,
                               change->cut_count == 1 ? "" : "s");
    return (Phrase){g_strdup(is_resized ? "resized: " : ""), g_strdup(change->old_value),
                    g_strdup(change->new_value), g_string_free(text, FALSE)};
}

static bool is_in_shifted_map(const Change *change)
{
    return !change->after->area && !vec_is_zero(change->alignment.object_shift);
}

/* As in "16,0". */
static char *word_distance(const Change *change)
{
    Vec by = is_in_shifted_map(change)
                 ? alignment_own_move(&change->alignment, change->before, change->after)
                 : vec_subtract(item_position(change->after), item_position(change->before));
    return g_strdup_printf("%.6g,%.6g", by.x, by.y);
}

static Phrase phrase_for(const Change *change)
{
    const char *verb = change_verb(change->kind);
    if (change->kind == CHANGE_RESIZED || change->kind == CHANGE_SHIFTED)
        return phrase_for_resize(change);
    if (change->kind == CHANGE_ELSEWHERE)
        return (Phrase){change->new_value ? g_strconcat("changed, see ", change->new_value, NULL)
                                          : g_strdup("changed, as above")};
    if (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED) {
        const char *summary = change->after ? change->new_value : change->old_value;
        return (Phrase){g_strdup(""), change->after ? NULL : g_strdup(verb),
                        change->after ? g_strdup(verb) : NULL,
                        g_strconcat(*summary ? ": " : "", summary, NULL)};
    }
    char *lead = g_strconcat(change->field ? change->field : verb, ": ", NULL);
    if (change->kind == CHANGE_TRANSFERRED)
        return (Phrase){lead, g_strdup(change->old_value), g_strdup(change->new_value)};
    Phrase phrase = {lead, word_value(change->old_value), word_value(change->new_value)};
    if (change->kind == CHANGE_MOVED && is_in_shifted_map(change)) {
        g_autofree char *distance = word_distance(change);
        phrase.tail = g_strdup_printf(" (by %s apart from the shift)", distance);
    }
    return phrase;
}

/* Whether it is a property or a field of `owner`, or a part of one. */
static bool is_detail_of(const Item *item, const Item *owner)
{
    return item->traits & ITEM_DETAIL &&
           (item->parent == owner || is_detail_of(item->parent, owner));
}

/* The entry for an item that came or went takes in the changes after it that are its details.
 * Returns how many changes it covers. */
static guint add_with_details(GArray *entries, const Change *changes, guint most)
{
    Entry entry = entry_for(changes, 1, phrase_for(changes));
    g_autofree char *summary = entry.phrase.tail;
    GString *text = g_string_new(summary);
    guint count = 1;
    for (; count < most && changes[count].kind == changes->kind &&
           is_detail_of(change_subject(&changes[count]), entry.item);
         count++) {
        g_ptr_array_add(entry.changes, (void *)&changes[count]);
        const Item *item = change_subject(&changes[count]);
        g_autofree char *detail = item->parent == entry.item ? word_detail(item) : NULL;
        if (detail)
            g_string_append_printf(text, "%s%s", count == 1 ? "; with " : ", ", detail);
    }
    entry.phrase.tail = g_string_free(text, FALSE);
    g_array_append_val(entries, entry);
    return count;
}

/* Returns how many changes it has covered. */
static guint add_regions(GArray *entries, const Change *changes, guint most, bool lists_all)
{
    guint count = 1;
    while (count < most && changes[count].kind == CHANGE_CELLS &&
           change_subject(&changes[count]) == change_subject(changes))
        count++;
    guint together = lists_all || count <= MOST_REGIONS_APART ? 1 : count;
    for (guint i = 0; i < count; i += together) {
        Entry entry = entry_for_cells(&changes[i], together);
        g_array_append_val(entries, entry);
    }
    return count;
}

/* The object, entity or tile that an item is or belongs to. NULL for a root. */
static const Item *owner_of(const Item *item)
{
    while (item->traits & ITEM_DETAIL && item->parent->parent)
        item = item->parent;
    return item->parent ? item : NULL;
}

/* What an entry says of its owner, as in: property "key": value: red -> blue. */
static Phrase phrase_for_owner(const Entry *entry)
{
    const Change *change = entry->changes->pdata[0];
    if (change->kind == CHANGE_MOVED) {
        g_autofree char *distance = word_distance(change);
        return (Phrase){g_strconcat(
            "moved by ", distance, is_in_shifted_map(change) ? " apart from the shift" : "", NULL)};
    }
    /* Tiles that gain their first property or animation come in hundreds. */
    bool is_bulk = (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED) &&
                   !(entry->item->traits & (ITEM_ORDERED | ITEM_DETAIL | ITEM_BULKY));
    GString *text = g_string_new(entry->phrase.lead);
    for (const Item *item = entry->item; item != owner_of(entry->item); item = item->parent) {
        g_autofree char *name = item->name ? word_name(item) : g_strdup(item->kind);
        g_string_prepend(g_string_prepend(text, item == entry->item ? ": " : " > "), name);
    }
    return (Phrase){g_string_free(text, FALSE), g_strdup(entry->phrase.old),
                    g_strdup(entry->phrase.new), is_bulk ? NULL : g_strdup(entry->phrase.tail)};
}

/* Makes the first of the entries at those indexes stand for all, and empties the others. */
static void join_entries(GArray *entries, const GArray *indexes)
{
    Entry *first = &g_array_index(entries, Entry, g_array_index(indexes, guint, 0));
    const Item *owner = owner_of(first->item);
    g_autofree char *parent = path_of(first->changes->pdata[0], owner->parent);
    g_autofree char *things = word_count(indexes->len, owner->kind);
    Entry joined = {first->kind,
                    g_strconcat(parent, " > ", things, NULL),
                    phrase_for_owner(first),
                    create_details(),
                    first->item,
                    g_ptr_array_new()};
    g_autoptr(GString) line = g_string_new("   ");
    for (guint i = 0; i < indexes->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, g_array_index(indexes, guint, i));
        g_autofree char *whole = word_name(owner_of(entry->item));
        const char *name = whole + strlen(owner->kind);
        if (i > 0 && line->len + strlen(name) > WRAP_COLUMN) {
            add_detail(&joined, (Phrase){g_strdup(line->str)});
            g_string_assign(line, "   ");
        }
        g_string_append_printf(line, "%s%s", name, i + 1 < indexes->len ? "," : "");
        g_ptr_array_extend(joined.changes, entry->changes, NULL, NULL);
        entry_release(entry);
        *entry = (Entry){0};
    }
    add_detail(&joined, (Phrase){g_strdup(line->str)});
    *first = joined;
}

/* Joins the entries that say the same of many siblings. */
static void join_alike(GArray *entries)
{
    g_autoptr(GHashTable) alike =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        const Item *owner = owner_of(entry->item);
        if (!owner || entry->kind == CHANGE_CELLS)
            continue;
        Phrase edit = phrase_for_owner(entry);
        g_autofree char *key = g_strdup_printf(
            "%p %s\n%s\n%s\n%s\n%s", (void *)owner->parent, owner->kind, edit.lead,
            edit.old ? edit.old : "", edit.new ? edit.new : "", edit.tail ? edit.tail : "");
        phrase_release(&edit);
        GArray *indexes = g_hash_table_lookup(alike, key);
        if (!indexes)
            g_hash_table_insert(alike, g_steal_pointer(&key),
                                indexes = g_array_new(FALSE, FALSE, sizeof(guint)));
        guint last = indexes->len ? g_array_index(indexes, guint, indexes->len - 1) : i;
        if (last == i || owner_of(g_array_index(entries, Entry, last).item) != owner)
            g_array_append_val(indexes, i);
    }
    g_autoptr(GList) groups = g_hash_table_get_values(alike);
    for (const GList *group = groups; group; group = group->next) {
        const GArray *indexes = group->data;
        if (indexes->len >= FEWEST_ALIKE)
            join_entries(entries, indexes);
    }
    guint kept = 0;
    for (guint i = 0; i < entries->len; i++)
        if (g_array_index(entries, Entry, i).item)
            g_array_index(entries, Entry, kept++) = g_array_index(entries, Entry, i);
    g_array_set_size(entries, kept);
}

GArray *entries_create(const Change *changes, guint count, bool lists_all)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0; i < count;) {
        const Change *change = &changes[i];
        bool came_or_went = change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED;
        if (change->kind == CHANGE_CELLS) {
            i += add_regions(entries, change, count - i, lists_all);
        } else if (came_or_went && !lists_all) {
            i += add_with_details(entries, change, count - i);
        } else {
            Entry entry = entry_for(change, 1, phrase_for(change));
            g_array_append_val(entries, entry);
            i++;
        }
    }
    if (!lists_all)
        join_alike(entries);
    g_array_set_clear_func(entries, entry_release);
    return entries;
}
