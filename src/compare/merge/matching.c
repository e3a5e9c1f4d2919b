#include "compare/merge/matching.h"

#include <string.h>

#include "compare/merge/meaning.h"

/* Past this many pairs in one group, CLUE_SIMILAR pairs none of them. */
enum { MOST_MEASURED_PAIRS = 4096 };

static const double LEAST_SIMILARITY = 0.5;

/* For elements that no format knows. */
static const Clue PLAIN_CLUES[] = {
    {CLUE_WITH_BASE | CLUE_BOTH_NEW | CLUE_SAME_CONTENT},
    {CLUE_WITH_BASE | CLUE_BOTH_NEW | CLUE_ONLY_PAIR},
    {CLUE_WITH_BASE | CLUE_DOUBTFUL},
    {0},
};

typedef struct {
    uint64_t key; /* equal for pieces that fit each other by one clue */
    bool is_second;
    guint index;
    Piece *piece;
} Candidate;

typedef struct {
    Merger *merger;
    const Clue *clue;
    Side first, second; /* the first's pieces have matches, which the second's join */
} Round;

static void join(Match *match, Side side, Piece *piece)
{
    match->pieces[side] = piece;
    if (piece)
        piece->match = match;
}

static Match *match_alone(Merger *merger, Side side, Piece *piece)
{
    Match *match = g_new0(Match, 1);
    g_ptr_array_add(merger->matches, match);
    match->serial = merger->matches->len;
    join(match, side, piece);
    return match;
}

static bool is_free(const Round *round, const Candidate *candidate)
{
    const Match *match = candidate->piece->match;
    if (candidate->is_second)
        return !match;
    return !match->pieces[round->second] &&
           (round->first == SIDE_BASE || !match->pieces[SIDE_BASE]);
}

/* False if the clue does not apply to the piece. */
static bool find_key(const Round *round, const Piece *piece, uint64_t *key)
{
    const Clue *clue = round->clue;
    const char *name = clue->values[0] ? piece_value(piece, clue->values[0]) : NULL;
    bool (*is_made_up)(const char *) = round->merger->format->is_made_up_name;
    if ((clue->demands & CLUE_NAMED) && (!name || !*name || (is_made_up && is_made_up(name))))
        return false;
    *key = digest_of_text(piece->name);
    if (piece_is_json(piece) && is_a(piece, "layer"))
        *key += digest_of_text(piece_value(piece, "type")); /* which XML has as the tag */
    if (clue->demands & CLUE_SAME_ID)
        *key = digest_mix(*key, digest_of_text(id_text_of(piece)));
    if (clue->demands & CLUE_SAME_SHORT_NAME) {
        g_autofree char *short_name = piece->kind->short_name(piece);
        *key = digest_mix(*key, digest_of_text(short_name));
    }
    if (clue->demands & CLUE_SAME_CONTENT)
        *key = digest_mix(*key, piece->digest);
    if (clue->demands & CLUE_SAME_OWNER)
        *key = digest_mix(*key, owner_of(piece)->match ? owner_of(piece)->match->serial : 0);
    for (size_t i = 0; i < G_N_ELEMENTS(clue->values) && clue->values[i]; i++)
        *key = digest_mix(*key, digest_of(piece_child(piece, clue->values[i])));
    return !(clue->demands & CLUE_SAME_ID) || id_text_of(piece);
}

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->is_second != b->is_second)
        return a->is_second - b->is_second;
    return (a->index > b->index) - (a->index < b->index);
}

static void pair(const Round *round, const Candidate *first, const Candidate *second)
{
    Match *match = first->piece->match;
    join(match, round->second, second->piece);
    match->is_whole |= (round->clue->demands & CLUE_DOUBTFUL) != 0;
}

static void pair_most_similar(const Round *round, const Candidate *first, const Candidate *seconds,
                              const Candidate *end)
{
    const Candidate *best = NULL;
    double most = LEAST_SIMILARITY;
    for (const Candidate *second = seconds; second < end; second++) {
        if (!is_free(round, second))
            continue;
        double similarity =
            first->piece->kind->similarity(round->merger, first->piece, second->piece);
        if (similarity > most) {
            most = similarity;
            best = second;
        }
    }
    if (best)
        pair(round, first, best);
}

/* All of them have one key. Those of the first version come before `seconds`. */
static void pair_group(const Round *round, const Candidate *firsts, const Candidate *seconds,
                       const Candidate *end)
{
    unsigned demands = round->clue->demands;
    if ((demands & (CLUE_LAST_PAIR | CLUE_ONLY_PAIR)) &&
        (seconds - firsts != 1 || end - seconds != 1))
        return;
    if ((demands & CLUE_SIMILAR) && (seconds - firsts) * (end - seconds) > MOST_MEASURED_PAIRS)
        return;
    const Candidate *next = seconds;
    const Candidate *next_without_id = seconds;
    for (const Candidate *first = firsts; first < seconds; first++) {
        if (!is_free(round, first))
            continue;
        if (demands & CLUE_SIMILAR) {
            pair_most_similar(round, first, seconds, end);
            continue;
        }
        bool must_lack_id = (demands & CLUE_LACKS_ID) && id_text_of(first->piece);
        const Candidate **second = must_lack_id ? &next_without_id : &next;
        while (*second < end &&
               (!is_free(round, *second) || (must_lack_id && id_text_of((*second)->piece))))
            ++*second;
        if (*second < end)
            pair(round, first, *second);
    }
}

static void add_candidates(const Round *round, const GPtrArray *pieces, bool is_second,
                           GArray *candidates)
{
    FOR_EACH_IN(piece, pieces) {
        Candidate candidate = {0, is_second, candidates->len, piece};
        if (((round->clue->demands & CLUE_ONLY_PAIR) || is_free(round, &candidate)) &&
            find_key(round, piece, &candidate.key))
            g_array_append_val(candidates, candidate);
    }
}

static guint count_unmatched(const GPtrArray *pieces)
{
    guint count = 0;
    FOR_EACH_IN(piece, pieces)
        count += !piece->match;
    return count;
}

static void pair_by_clue(const Round *round, GPtrArray *const pieces[SIDES])
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    add_candidates(round, pieces[round->first], false, candidates);
    if (candidates->len == 0)
        return;
    add_candidates(round, pieces[round->second], true, candidates);
    g_array_sort(candidates, compare_candidates);
    const Candidate *last = &g_array_index(candidates, Candidate, candidates->len);
    for (const Candidate *start = (Candidate *)candidates->data, *end; start < last; start = end) {
        const Candidate *seconds = start;
        for (end = start; end < last && end->key == start->key; end++)
            seconds += !end->is_second;
        pair_group(round, start, seconds, end);
    }
}

static void match_leftovers(Merger *merger, Side side, const GPtrArray *pieces)
{
    FOR_EACH_IN(piece, pieces)
        if (!piece->match)
            match_alone(merger, side, piece);
}

static void pair_versions(Merger *merger, const Clue *clues, GPtrArray *const pieces[SIDES],
                          Side first, Side second)
{
    unsigned wanted = first == SIDE_BASE ? CLUE_WITH_BASE : CLUE_BOTH_NEW;
    unsigned unwanted = merger->is_renumbered[second] ? CLUE_IDS_KEPT : CLUE_RENUMBERED;
    guint left = count_unmatched(pieces[second]);
    for (const Clue *clue = clues; clue->demands; clue++) {
        bool applies = (clue->demands & wanted) && !(clue->demands & unwanted);
        while (applies && left > 0) {
            guint before = left;
            pair_by_clue(&(Round){merger, clue, first, second}, pieces);
            left = count_unmatched(pieces[second]);
            /* Once two groups are paired, the layers in them have the same owner. */
            applies = left < before && (clue->demands & CLUE_SAME_OWNER);
        }
    }
}

/* Matches pieces of one kind, and frees the arrays. */
static void match_by_clues(Merger *merger, const Kind *kind, GPtrArray *pieces[SIDES])
{
    const Clue *clues = kind && kind->clues ? kind->clues : PLAIN_CLUES;
    match_leftovers(merger, SIDE_BASE, pieces[SIDE_BASE]);
    FOR_BOTH_SIDES(side)
        pair_versions(merger, clues, pieces, SIDE_BASE, side);
    match_leftovers(merger, SIDE_OURS, pieces[SIDE_OURS]);
    pair_versions(merger, clues, pieces, SIDE_OURS, SIDE_THEIRS);
    match_leftovers(merger, SIDE_THEIRS, pieces[SIDE_THEIRS]);
    FOR_EACH_SIDE(side)
        g_ptr_array_unref(pieces[side]);
}

void match_kind(Merger *merger, const Match *scope, const char *noun)
{
    GPtrArray *pieces[SIDES];
    const Kind *kind = NULL;
    FOR_EACH_SIDE(side) {
        pieces[side] = pieces_in_scope(scope->pieces[side], noun);
        FOR_EACH_IN(piece, pieces[side])
            kind = piece->kind;
    }
    match_by_clues(merger, kind, pieces);
}

static bool goes_by_name(const Piece *piece)
{
    return piece->type == PIECE_ATTRIBUTE || piece->parent->type == PIECE_OBJECT;
}

/* The search starts at `*index`, since versions mostly have their values in one order. */
static Piece *find_namesake(const Piece *parent, const Piece *piece, guint *index)
{
    guint count = piece_children(parent) ? parent->children->len : 0;
    for (guint tried = 0; tried < count; tried++) {
        Piece *other = parent->children->pdata[(*index + tried) % count];
        if (!other->match && goes_by_name(other) && strcmp(other->name, piece->name) == 0) {
            *index += tried + 1;
            return other;
        }
    }
    return NULL;
}

static void match_namesakes(Merger *merger, const Match *parent, Side side)
{
    guint indexes[SIDES] = {0};
    FOR_EACH_PIECE(piece, parent->pieces[side]) {
        if (piece->match || !goes_by_name(piece))
            continue;
        Match *match = match_alone(merger, side, piece);
        for (Side later = side + 1; later < SIDE_RESULT; later++)
            join(match, later, find_namesake(parent->pieces[later], piece, &indexes[later]));
    }
}

static void match_siblings_of_kind(Merger *merger, const Match *parent, const Kind *kind)
{
    GPtrArray *pieces[SIDES];
    FOR_EACH_SIDE(side) {
        pieces[side] = g_ptr_array_new();
        FOR_EACH_PIECE(piece, parent->pieces[side])
            if (!piece->match && piece->kind == kind)
                g_ptr_array_add(pieces[side], piece);
    }
    match_by_clues(merger, kind, pieces);
}

static void match_children(Merger *merger, Match *parent)
{
    if (parent->are_children_matched || is_encoded(match_piece(parent)))
        return;
    parent->are_children_matched = true;
    for (const Kind *kind = merger->format->kinds; kind->noun; kind++)
        if ((kind->traits & KIND_MOVABLE) && has_trait(match_piece(parent), KIND_SCOPE))
            match_kind(merger, parent, kind->noun);
    FOR_EACH_SIDE(side)
        match_namesakes(merger, parent, side);
    FOR_EACH_SIDE(side)
        FOR_EACH_PIECE(piece, parent->pieces[side])
            if (!piece->match)
                match_siblings_of_kind(merger, parent, piece->kind);
    FOR_EACH_SIDE(side)
        FOR_EACH_PIECE(piece, parent->pieces[side])
            if (piece->children)
                match_children(merger, piece->match);
}

Match *match_roots(Merger *merger)
{
    Match *files = match_alone(merger, SIDE_BASE, NULL);
    Match *roots = match_alone(merger, SIDE_BASE, NULL);
    FOR_EACH_SIDE(side) {
        join(files, side, merger->files[side]);
        join(roots, side, piece_root(merger->files[side]));
    }
    roots->is_whole = !merger->files[SIDE_BASE]; /* nothing tells what either side removed */
    return roots;
}

void match_everything(Merger *merger)
{
    match_children(merger, merger->files[SIDE_OURS]->match);
}

GPtrArray *matches_in_scope(const Match *scope, const char *noun)
{
    GPtrArray *matches = g_ptr_array_new();
    FOR_EACH_SIDE(side) {
        g_autoptr(GPtrArray) pieces = pieces_in_scope(scope->pieces[side], noun);
        FOR_EACH_IN(piece, pieces)
            if (match_piece(piece->match) == piece)
                g_ptr_array_add(matches, piece->match);
    }
    return matches;
}
