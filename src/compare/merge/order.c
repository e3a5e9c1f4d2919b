#include "compare/merge/order.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/meaning.h"

static bool have_same_matches(const GPtrArray *first, const GPtrArray *second)
{
    bool are_same = first->len == second->len;
    for (guint i = 0; are_same && i < first->len; i++)
        are_same = ((Piece *)first->pdata[i])->match == ((Piece *)second->pdata[i])->match;
    return are_same;
}

/* From each piece's Match to its index plus one. */
static GHashTable *positions_in(const GPtrArray *list)
{
    GHashTable *positions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_insert(positions, ((Piece *)list->pdata[i])->match, GUINT_TO_POINTER(i + 1));
    return positions;
}

static bool are_in_one_order(const GPtrArray *first, const GPtrArray *second, bool counts_all)
{
    if (have_same_matches(first, second))
        return true;
    g_autoptr(GHashTable) positions = positions_in(second);
    guint last = 0;
    FOR_EACH_IN(piece, first) {
        guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, piece->match));
        if (position == 0 || !(counts_all || has_trait(piece, KIND_ORDERED)))
            continue;
        if (position < last)
            return false;
        last = position;
    }
    return true;
}

bool orders_agree(const GPtrArray *first, const GPtrArray *second)
{
    return are_in_one_order(first, second, false);
}

static bool label_precedes(const char *first, const char *second)
{
    double a = 0;
    double b = 0;
    if (first && second && text_to_number(first, &a) && text_to_number(second, &b))
        return a < b;
    return g_strcmp0(first, second) < 0;
}

/* Decides between two things that the sides added at one place, as the editor would write them. */
static bool must_precede(const MergeFormat *format, const Piece *a, const Piece *b)
{
    if (a->kind == b->kind && has_trait(a, KIND_SORTED))
        return label_precedes(piece_value(a, a->kind->label), piece_value(b, b->kind->label));
    if (piece_is_json(a))
        return strcmp(a->name, b->name) < 0;
    int rank = words_index(format->xml_order, a->name);
    return rank >= 0 && (unsigned)rank < (unsigned)words_index(format->xml_order, b->name);
}

/* Adds the pieces of `list` that `merged`, a queue of pieces, does not have yet. */
static void weave(const MergeFormat *format, GQueue *merged, const GPtrArray *list)
{
    g_autoptr(GHashTable) positions = positions_in(list);
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    GList *last_shared = NULL;
    guint shared_end = 0;
    for (GList *link = merged->head; link; link = link->next) {
        const Piece *piece = link->data;
        guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, piece->match));
        g_hash_table_insert(links, piece->match, link);
        last_shared = position ? link : last_shared;
        shared_end = MAX(shared_end, position);
    }
    GList *previous = NULL;
    for (guint i = 0; i < list->len; i++) {
        Piece *piece = list->pdata[i];
        GList *link = g_hash_table_lookup(links, piece->match);
        if (i == shared_end) /* what was added at the end stays there, whatever has moved */
            previous = last_shared;
        if (!link) {
            GList *next = previous ? previous->next : merged->head;
            while (next && !g_hash_table_contains(positions, ((Piece *)next->data)->match) &&
                   !must_precede(format, piece, next->data))
                next = next->next;
            g_queue_insert_before(merged, next, piece);
            link = next ? next->prev : merged->tail;
        }
        previous = link;
    }
}

/* The side whose order the result starts from. */
static Side choose_leader(const Merger *merger, GPtrArray *const lists[SIDES], bool *is_disputed)
{
    const GPtrArray *base = lists[SIDE_BASE];
    bool ours_kept = orders_agree(base, lists[SIDE_OURS]);
    bool theirs_kept = orders_agree(base, lists[SIDE_THEIRS]);
    *is_disputed = ours_kept == theirs_kept && !orders_agree(lists[SIDE_OURS], lists[SIDE_THEIRS]);
    if (*is_disputed)
        return merger->request->preferred;
    if (ours_kept && theirs_kept) {
        ours_kept = are_in_one_order(base, lists[SIDE_OURS], true);
        theirs_kept = are_in_one_order(base, lists[SIDE_THEIRS], true);
    }
    return ours_kept && !theirs_kept ? SIDE_THEIRS : SIDE_OURS;
}

bool order_merge(const Merger *merger, GPtrArray *const lists[SIDES], GPtrArray *merged)
{
    bool is_disputed = false;
    Side leader = choose_leader(merger, lists, &is_disputed);
    GQueue pieces = G_QUEUE_INIT;
    FOR_EACH_IN(piece, lists[leader])
        g_queue_push_tail(&pieces, piece);
    for (int side = SIDE_THEIRS; side >= SIDE_BASE; side--)
        if (lists[side]->len > 0 && !have_same_matches(lists[leader], lists[side]))
            weave(merger->format, &pieces, lists[side]);
    for (const Piece *piece; (piece = g_queue_pop_head(&pieces));)
        g_ptr_array_add(merged, piece->match);
    return !is_disputed;
}
