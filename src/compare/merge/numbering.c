#include "compare/merge/numbering.h"

#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/meaning.h"

#define DIGITS "0123456789"

struct IdTable {
    Pool *pool;
    GHashTable *versions[SIDES + 1]; /* from "noun id" to a Match */
};

int first_number_in(const char *text)
{
    const char *start = strpbrk(text, DIGITS);
    return start ? (int)MIN(g_ascii_strtoull(start, NULL, 10), 1000000000) : -1;
}

const char *with_first_number(Pool *pool, const char *text, int number)
{
    size_t start = strcspn(text, DIGITS);
    return pool_printf(pool, "%.*s%d%s", (int)start, text, number,
                       text + start + strspn(text + start, DIGITS));
}

/* A tile's collision shapes have ids of their own, to which nothing refers. */
static bool is_counted_apart(const Piece *thing)
{
    for (const Piece *owner = owner_of(thing); owner; owner = owner_of(owner))
        if (has_trait(owner, KIND_SCOPE) && owner_of(owner))
            return thing->kind->counter != NULL;
    return false;
}

IdTable *id_table_create(const Merger *merger)
{
    IdTable *table = g_new0(IdTable, 1);
    table->pool = merger->pool;
    for (Side side = SIDE_BASE; side <= SIDE_RESULT; side++) {
        table->versions[side] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GPtrArray) things = pieces_anywhere(merger->files[side], NULL);
        for (guint i = things->len; i-- > 0;) { /* so that the first with an id has it */
            const Piece *thing = things->pdata[i];
            const char *id = id_text_of(thing);
            if (id && thing->match && !is_counted_apart(thing))
                g_hash_table_insert(table->versions[side],
                                    g_strjoin(" ", thing->kind->noun, id, NULL), thing->match);
        }
    }
    return table;
}

void id_table_free(IdTable *table)
{
    for (Side side = SIDE_BASE; side <= SIDE_RESULT; side++)
        g_hash_table_unref(table->versions[side]);
    g_free(table);
}

Match *id_table_find(const IdTable *table, Side side, const char *noun, const char *id)
{
    g_autofree char *key = g_strjoin(" ", noun, id, NULL);
    Match *match = g_hash_table_lookup(table->versions[side], key);
    FOR_EACH_SIDE(other)
        match = match ? match : g_hash_table_lookup(table->versions[other], key);
    return match;
}

void id_table_resolve(const IdTable *table, Side side, const char *noun, Piece *reference)
{
    if (!reference || !reference->value || *reference->value == '-')
        return;
    char id[16];
    g_snprintf(id, sizeof id, "%d", first_number_in(reference->value));
    reference->target = id_table_find(table, side, noun, id);
    if (reference->target)
        reference->meaning = with_first_number(table->pool, reference->value, 0);
}

static bool is_counted_by(const Piece *piece, const char *counter)
{
    return piece->kind && g_strcmp0(piece->kind->counter, counter) == 0;
}

/* -1 if it has none. */
static int id_of(const Piece *piece)
{
    return piece ? piece_integer(piece, piece->kind->id, -1) : -1;
}

/* Above all that any version of the scope has given out. */
static int first_free_id(const Match *scope, const char *counter)
{
    int next = 1;
    const Piece *versions[] = {scope->pieces[SIDE_BASE], scope->pieces[SIDE_OURS],
                               scope->pieces[SIDE_THEIRS], scope->merged};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        next = MAX(next, piece_integer(versions[i], counter, 0));
        g_autoptr(GPtrArray) things = pieces_in_scope(versions[i], NULL);
        FOR_EACH_IN(thing, things)
            if (is_counted_by(thing, counter))
                next = MAX(next, id_of(thing) + 1);
    }
    return next;
}

/* The first version in which it had the id that it has now. The earlier has the better claim. */
static Side claim_of(const Piece *thing)
{
    FOR_EACH_SIDE(side)
        if (id_of(thing->match->pieces[side]) == id_of(thing))
            return side;
    return SIDE_RESULT;
}

static int compare_claims(const void *first, const void *second)
{
    const Piece *a = *(Piece *const *)first;
    const Piece *b = *(Piece *const *)second;
    return id_of(a) != id_of(b) ? id_of(a) - id_of(b) : (int)claim_of(a) - (int)claim_of(b);
}

/* If one side already had both with that id, the merge did not cause the clash, and leaves it. */
static bool shared_the_id_before(const Piece *a, const Piece *b)
{
    FOR_BOTH_SIDES(side)
        if (id_of(a->match->pieces[side]) == id_of(a) && id_of(b->match->pieces[side]) == id_of(b))
            return true;
    return false;
}

static bool missed_an_upgrade(const Piece *thing, const Match *scope, const char *counter)
{
    if (thing->match->pieces[SIDE_BASE] || !piece_child(scope->merged, counter))
        return false;
    FOR_BOTH_SIDES(side)
        if (thing->match->pieces[side] && piece_child(scope->pieces[side], counter))
            return false;
    return true;
}

static void renumber(Merger *merger, Piece *thing, int id)
{
    if (id_of(thing) >= 0) {
        g_autofree char *words = piece_path_in_words(thing);
        g_ptr_array_add(merger->notes,
                        g_strdup_printf("%s of %s now has the %s %d, because both sides used %d",
                                        words, side_in_words(claim_of(thing)), thing->kind->id, id,
                                        id_of(thing)));
    }
    piece_set_number(merger->pool, thing, thing->kind->id, id);
}

static void number_scope(Merger *merger, const Match *scope, const char *counter, ClashJudge judge)
{
    g_autoptr(GPtrArray) all = pieces_in_scope(scope->merged, NULL);
    g_autoptr(GPtrArray) things = g_ptr_array_new();
    FOR_EACH_IN(thing, all)
        if (is_counted_by(thing, counter))
            g_ptr_array_add(things, thing);
    g_ptr_array_sort(things, compare_claims);
    int first_free = things->len ? first_free_id(scope, counter) : 0;
    int next = first_free;
    const Piece *keeper = NULL;
    FOR_EACH_IN(thing, things) {
        bool needs_id = false;
        if (id_of(thing) < 0)
            needs_id = missed_an_upgrade(thing, scope, counter);
        else if (!keeper || id_of(keeper) != id_of(thing))
            keeper = thing;
        else if (!shared_the_id_before(keeper, thing))
            needs_id = !judge || !judge(merger, keeper, thing, next);
        if (needs_id)
            renumber(merger, thing, next++);
    }
    int most = next > first_free ? next : 0;
    FOR_BOTH_SIDES(side)
        most = MAX(most, piece_integer(scope->pieces[side], counter, 0));
    if (piece_child(scope->merged, counter) && most > 0)
        piece_set_number(merger->pool, scope->merged, counter, most);
}

static void mend_references(Pool *pool, Piece *piece, const char *counter)
{
    const Piece *target = piece->target ? piece->target->merged : NULL;
    if (target && is_counted_by(target, counter) && id_of(target) >= 0)
        piece_set_value(pool, piece, with_first_number(pool, piece->value, id_of(target)));
    FOR_EACH_PIECE(child, piece)
        mend_references(pool, child, counter);
}

void numbering_finish(Merger *merger, const char *counter, ClashJudge judge)
{
    g_autoptr(GPtrArray) things = pieces_anywhere(merger->merged, NULL);
    FOR_EACH_IN(thing, things)
        if (has_trait(thing, KIND_SCOPE))
            number_scope(merger, thing->match, counter, judge);
    mend_references(merger->pool, merger->merged, counter);
}

int numbering_take_ids(Merger *merger, const char *counter, int count)
{
    Piece *root = piece_root(merger->merged);
    int id = first_free_id(root->match, counter);
    if (piece_child(root, counter))
        piece_set_number(merger->pool, root, counter, id + count);
    return id;
}
