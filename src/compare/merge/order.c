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

static guint position_of(GHashTable *positions, const Piece *piece)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(positions, piece->match));
}

static bool order_matters(const Piece *piece)
{
    return has_trait(piece, KIND_ORDERED) &&
           !(has_trait(piece, KIND_APPENDED) && piece->match && !piece->match->pieces[SIDE_BASE]);
}

static bool are_in_one_order(const GPtrArray *first, const GPtrArray *second, bool counts_all)
{
    if (have_same_matches(first, second))
        return true;
    g_autoptr(GHashTable) positions = positions_in(second);
    guint last = 0;
    FOR_EACH_IN(piece, first) {
        guint position = position_of(positions, piece);
        if (position == 0 || !(counts_all || order_matters(piece)))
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

/* Those of the pieces whose order matters, and that both lists have. */
static GPtrArray *shared_pieces(const GPtrArray *pieces, const GPtrArray *a, const GPtrArray *b)
{
    g_autoptr(GHashTable) in_a = positions_in(a);
    g_autoptr(GHashTable) in_b = positions_in(b);
    GPtrArray *shared = g_ptr_array_new();
    FOR_EACH_IN(piece, pieces)
        if (order_matters(piece) && position_of(in_a, piece) && position_of(in_b, piece))
            g_ptr_array_add(shared, piece);
    return shared;
}

/* How many pairs of `part` are in the other order in `whole`. It counts in a Fenwick tree. */
static uint64_t count_swaps(const GPtrArray *part, const GPtrArray *whole)
{
    g_autoptr(GHashTable) positions = positions_in(whole);
    g_autofree guint *seen = g_new0(guint, whole->len + 1);
    uint64_t swaps = 0;
    FOR_EACH_IN(piece, part) {
        guint position = position_of(positions, piece);
        for (guint i = position; i <= whole->len; i += i & -i)
            swaps += seen[i];
        for (guint i = position; i > 0; i -= i & -i)
            seen[i]++;
    }
    return swaps;
}

bool order_is_between(const GPtrArray *first, const GPtrArray *middle, const GPtrArray *last)
{
    g_autoptr(GPtrArray) start = shared_pieces(first, middle, last);
    g_autoptr(GPtrArray) halfway = shared_pieces(middle, first, last);
    return count_swaps(start, middle) + count_swaps(halfway, last) == count_swaps(start, last);
}

static int compare_by_merged_order(const void *first, const void *second, void *context)
{
    GHashTable **positions = context;
    uint64_t precedes[SIDES];
    FOR_EACH_SIDE(side)
        precedes[side] = position_of(positions[side], *(Piece *const *)first) <
                         position_of(positions[side], *(Piece *const *)second);
    return precedes[numbers_winner(precedes, SIDE_OURS)] ? -1 : 1;
}

/* The old pieces, with each pair swapped that a side swapped. NULL if no order is like that, or if
 * the sides put a piece here that the base lacks. The caller frees the array. */
static GPtrArray *merge_rearrangements(GPtrArray *const lists[SIDES])
{
    const GPtrArray *base = lists[SIDE_BASE];
    const GPtrArray *ours = lists[SIDE_OURS];
    const GPtrArray *theirs = lists[SIDE_THEIRS];
    g_autoptr(GPtrArray) merged = shared_pieces(ours, theirs, base);
    g_autoptr(GPtrArray) in_both_sides = shared_pieces(ours, theirs, theirs);
    GHashTable *positions[SIDES];
    FOR_EACH_SIDE(side)
        positions[side] = positions_in(lists[side]);
    g_ptr_array_sort_with_data(merged, compare_by_merged_order, (void *)positions);
    FOR_EACH_SIDE(side)
        g_hash_table_unref(positions[side]);
    bool is_right = merged->len == in_both_sides->len && order_is_between(base, ours, merged) &&
                    order_is_between(base, theirs, merged) &&
                    order_is_between(ours, merged, theirs);
    return is_right ? g_steal_pointer(&merged) : NULL;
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
        guint position = position_of(positions, piece);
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
    g_autoptr(GPtrArray) rearranged = is_disputed ? merge_rearrangements(lists) : NULL;
    const GPtrArray *start = rearranged ? rearranged : lists[leader];
    GQueue pieces = G_QUEUE_INIT;
    FOR_EACH_IN(piece, start)
        g_queue_push_tail(&pieces, piece);
    const GPtrArray *others[] = {lists[SIDE_THEIRS], lists[SIDE_OURS], lists[SIDE_BASE]};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i]->len > 0 && !have_same_matches(start, others[i]))
            weave(merger->format, &pieces, others[i]);
    for (const Piece *piece; (piece = g_queue_pop_head(&pieces));)
        g_ptr_array_add(merged, piece->match);
    return !is_disputed || rearranged;
}
