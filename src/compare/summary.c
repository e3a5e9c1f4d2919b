/* The sentence with which a list of changes opens. */
#include "compare/entries.h"
#include "compare/wording.h"

/* How many things of one kind had one thing done to them. */
typedef struct {
    const char *kind, *verb;
    GHashTable *counted; /* the paths of the items, which are the same in both versions */
    size_t count;
} Tally;

static void tally_free(void *data)
{
    g_hash_table_unref(((Tally *)data)->counted);
    g_free(data);
}

static Tally *find_tally(GPtrArray *tallies, GHashTable *by_words, const char *kind,
                         const char *verb)
{
    g_autofree char *key = g_strconcat(verb, " ", kind, NULL);
    Tally *tally = g_hash_table_lookup(by_words, key);
    if (!tally) {
        tally = g_memdup2(
            &(Tally){kind, verb, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
            sizeof *tally);
        g_ptr_array_add(tallies, tally);
        g_hash_table_insert(by_words, g_steal_pointer(&key), tally);
    }
    return tally;
}

/* A change to a property counts as one to its object, and a change to a part of a tileset or a
 * definition as one to that. */
static const Item *counted_item(const Item *item)
{
    const Item *counted = item;
    while (counted->traits & ITEM_DETAIL && counted->parent)
        counted = counted->parent;
    for (; item; item = item->parent)
        if (item->traits & ITEM_DEFINITION)
            counted = item;
    return counted;
}

static void append_part(GString *text, const Tally *tally)
{
    bool is_cells = g_str_equal(tally->verb, change_verb(CHANGE_CELLS));
    g_autofree char *things = word_count(tally->count, tally->kind);
    g_autofree char *layers = word_count(g_hash_table_size(tally->counted), "layer");
    g_string_append_printf(text, "%s%s %s%s", text->len ? ", " : "", things,
                           is_cells ? "in " : tally->verb, is_cells ? layers : "");
}

char *entries_summarise(const GArray *entries)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(tally_free);
    g_autoptr(GHashTable) by_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        bool is_cells = entry->kind == CHANGE_CELLS;
        const Item *item = counted_item(entry->item);
        bool is_own = item == entry->item && entry->kind != CHANGE_ELSEWHERE;
        const char *kind = item->traits & ITEM_DEFINITION ? "definition" : item->kind;
        Tally *tally = find_tally(tallies, by_words, is_cells ? "cell" : kind,
                                  change_verb(is_own ? entry->kind : CHANGE_FACT));
        bool is_first = g_hash_table_add(tally->counted, word_path(item));
        if (is_first || is_cells || (is_own && entry->kind != CHANGE_FACT))
            tally->count += item->traits & ITEM_DEFINITION && !is_own ? 1 : entry->count;
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < tallies->len; i++)
        append_part(text, tallies->pdata[i]);
    return g_string_free(text, FALSE);
}
