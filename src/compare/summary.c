/* The sentence with which a list of changes opens. */
#include "compare/entries.h"
#include "compare/wording.h"

/* How many things of one kind had one thing done to them. */
typedef struct {
    const char *kind, *verb;
    GHashTable *counted; /* the items */
    size_t cells;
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
        tally = g_memdup2(&(Tally){kind, verb, g_hash_table_new(NULL, NULL)}, sizeof *tally);
        g_ptr_array_add(tallies, tally);
        g_hash_table_insert(by_words, g_steal_pointer(&key), tally);
    }
    return tally;
}

/* A change to a property counts as one to its object, and a change to a part of a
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
    g_autofree char *things = word_count(g_hash_table_size(tally->counted), tally->kind);
    g_autofree char *cells = word_count(tally->cells, "cell");
    g_string_append(text, text->len ? ", " : "");
    if (tally->cells > 0)
        g_string_append_printf(text, "%s in %s", cells, things);
    else
        g_string_append_printf(text, "%s %s", things, tally->verb);
}

char *changes_summarise(const GArray *changes)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(tally_free);
    g_autoptr(GHashTable) by_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) came_or_went = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        const Item *item = counted_item(change_subject(change));
        bool is_own = item == change_subject(change) && change->kind != CHANGE_ELSEWHERE;
        if (g_hash_table_contains(came_or_went, item))
            continue;
        if (is_own && (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED))
            g_hash_table_add(came_or_went, (void *)item);
        if (!is_own && change->survivor)
            item = counted_item(change->survivor);
        bool is_cells = change->kind == CHANGE_CELLS;
        const char *kind = item->traits & ITEM_DEFINITION ? "definition" : item->kind;
        Tally *tally = find_tally(tallies, by_words, is_cells ? "layer" : kind,
                                  change_verb(is_own ? change->kind : CHANGE_FACT));
        g_hash_table_add(tally->counted, (void *)item);
        tally->cells += is_cells ? change->region.cells->len : 0;
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < tallies->len; i++)
        append_part(text, tallies->pdata[i]);
    return g_string_free(text, FALSE);
}
