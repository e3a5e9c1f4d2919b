#include "compare/merge/verify.h"

#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/meaning.h"
#include "compare/merge/order.h"

static bool reject(Merger *merger, const Piece *piece)
{
    g_autofree char *words = piece_path_in_words(piece);
    faults_error(merger->faults, FAULT_MERGE_CONFLICT,
                 (Place){g_intern_string(merger->request->path)},
                 "the merge would be wrong at %s; merge this file by hand", words);
    return false;
}

/* Gives the pieces that were read the matches of those that were printed. */
static bool pair_up(Merger *merger, const Piece *printed, Piece *read)
{
    if (!printed->match || is_encoded(read) || read->is_derived)
        return true;
    guint count = printed->children ? printed->children->len : 0;
    if (printed->match->pieces[SIDE_RESULT] || strcmp(printed->name, read->name) != 0 ||
        count != (read->children ? read->children->len : 0))
        return reject(merger, printed);
    read->match = printed->match;
    read->match->pieces[SIDE_RESULT] = read;
    for (guint i = 0; i < count; i++)
        if (!pair_up(merger, printed->children->pdata[i], read->children->pdata[i]))
            return false;
    return true;
}

/* Whether the last of the four is right. Where the sides disagree, none is. */
static bool is_right(const uint64_t values[SIDES + 1])
{
    FOR_BOTH_SIDES(side)
        if (values[side] != values[SIDE_BASE] && values[side] != values[SIDE_RESULT])
            return false;
    return values[SIDE_RESULT] == values[SIDE_OURS] || values[SIDE_RESULT] == values[SIDE_THEIRS];
}

static bool is_exempt(const Match *match)
{
    FOR_EACH_SIDE(side)
        for (const Piece *piece = match->pieces[side]; piece; piece = piece->parent)
            if (piece->is_derived || piece->match->is_disputed ||
                (piece->match != match && piece->match->is_whole))
                return true;
    return false;
}

typedef struct {
    bool allows_conflicts, is_wrong;
} CellCheck;

static void check_cell(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *context)
{
    CellCheck *check = context;
    uint64_t values[] = {cells[0], cells[1], cells[2], cells[3]};
    check->is_wrong |= !is_right(values) && !(check->allows_conflicts && numbers_conflict(values));
}

static bool has_right_cells(const Merger *merger, const Match *match)
{
    const TileGrid *grids[SIDES + 1];
    for (Side side = SIDE_BASE; side <= SIDE_RESULT; side++)
        grids[side] = match->pieces[side] ? match->pieces[side]->cells : NULL;
    CellCheck check = {merger->disputes->len > 0};
    if (match_piece(match)->cells)
        grid_visit(grids, SIDES + 1, check_cell, &check);
    return !check.is_wrong;
}

static bool has_right_order(const Merger *merger, const Match *match)
{
    const GPtrArray *base = piece_children(match->pieces[SIDE_BASE]);
    const GPtrArray *result = piece_children(match->pieces[SIDE_RESULT]);
    FOR_BOTH_SIDES(side) {
        const GPtrArray *own = piece_children(match->pieces[side]);
        if (base && result && own && merger->disputes->len == 0 && !orders_agree(base, own) &&
            !order_is_between(base, own, result))
            return false;
    }
    return true;
}

static bool is_merged_rightly(const Merger *merger, const Match *match)
{
    const Piece *sample = match_piece(match);
    uint64_t digests[SIDES + 1];
    uint64_t parents[SIDES + 1];
    for (Side side = SIDE_BASE; side <= SIDE_RESULT; side++) {
        const Piece *piece = match->pieces[side];
        digests[side] = digest_of(piece);
        parents[side] = piece && piece->parent ? (uintptr_t)piece->parent->match : 0;
    }
    if (is_whole(match) && !is_right(digests))
        return false;
    if (!sample->value && sample->type != PIECE_ARRAY && !has_trait(sample, KIND_WRAPPER) &&
        !is_right(parents))
        return false;
    return is_whole(match) || (has_right_cells(merger, match) && has_right_order(merger, match));
}

/* The parts of something that is merged as one value are judged with it. */
static bool verify_match(Merger *merger, const Match *match, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (Match *)match) || match_piece(match)->is_derived)
        return true;
    if (!is_merged_rightly(merger, match) && !is_exempt(match))
        return reject(merger, match_piece(match));
    FOR_EACH_SIDE(side)
        FOR_EACH_PIECE(child, is_whole(match) ? NULL : match->pieces[side])
            if (child->match && !verify_match(merger, child->match, seen))
                return false;
    return true;
}

bool verify(Merger *merger)
{
    if (!pair_up(merger, merger->merged, merger->files[SIDE_RESULT]) ||
        !merger->format->read_back(merger))
        return false;
    meaning_update(merger->files[SIDE_RESULT]);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return verify_match(merger, merger->files[SIDE_OURS]->match, seen);
}
