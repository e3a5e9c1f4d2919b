#include "compare/merge/combine.h"

#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/layout.h"
#include "compare/merge/meaning.h"
#include "compare/merge/order.h"

typedef enum { AGREED, REMOVED_AND_CHANGED, REMOVED_AND_USED, MOVED_TWO_WAYS } Disagreement;

/* Where a thing goes. */
typedef struct {
    const Match *parent; /* NULL if it is gone */
    Disagreement disagreement;
} Fate;

static Match *parent_in(const Match *match, Side side)
{
    return match->pieces[side] ? match->pieces[side]->parent->match : NULL;
}

static bool is_wrapper(const Match *match)
{
    return has_trait(match_piece(match), KIND_WRAPPER);
}

/* Whether the side lacks it only because it removed something that holds it. If the merge keeps the
 * holder after all, it keeps this too. */
static bool went_with_its_parent(const Match *match, Side side)
{
    const Piece *base = match->pieces[SIDE_BASE];
    const Piece *holder = base ? base->parent : NULL;
    while (holder && has_trait(holder, KIND_WRAPPER))
        holder = holder->parent;
    return holder && !match->pieces[side] && !holder->match->pieces[side];
}

static const Piece *version_of(const Match *match, Side side)
{
    return match->pieces[went_with_its_parent(match, side) ? SIDE_BASE : side];
}

static Fate fate_of_removed(const Merger *merger, const Match *match, Side remover)
{
    Side keeper = other_side(remover);
    const Piece *base = match->pieces[SIDE_BASE];
    const Piece *kept = match->pieces[keeper];
    const Match *parent = parent_in(match, kept ? keeper : SIDE_BASE);
    bool has_moved = parent != parent_in(match, SIDE_BASE);
    if (kept && !has_moved && went_with_its_parent(match, remover))
        return (Fate){parent};
    if (match->is_needed)
        return (Fate){parent, REMOVED_AND_USED};
    if (!kept ||
        (!has_moved && meaning_left_behind(kept, remover) == meaning_left_behind(base, remover)))
        return (Fate){NULL};
    return (Fate){parent_in(match, merger->request->preferred),
                  has_moved ? MOVED_TWO_WAYS : REMOVED_AND_CHANGED};
}

static Fate fate_of(const Merger *merger, const Match *match)
{
    FOR_BOTH_SIDES(side)
        if (!match->pieces[side])
            return match->pieces[SIDE_BASE] ? fate_of_removed(merger, match, side)
                                            : (Fate){parent_in(match, other_side(side))};
    uint64_t parents[SIDES];
    FOR_EACH_SIDE(side)
        parents[side] = (uintptr_t)parent_in(match, side);
    Side preferred =
        match->pieces[merger->request->preferred] ? merger->request->preferred : SIDE_OURS;
    if (match->is_pinned || numbers_conflict(parents))
        return (Fate){parent_in(match, preferred), MOVED_TWO_WAYS};
    return (Fate){parent_in(match, numbers_winner(parents, preferred))};
}

static bool is_within_derived(const Match *match)
{
    for (const Piece *piece = match_piece(match); piece; piece = piece->parent)
        if (piece->is_derived)
            return true;
    return false;
}

/* Derived values may disagree in silence. */
static bool may_conflict(const Match *match)
{
    return !is_within_derived(match) && !match->is_disputed;
}

static void dispute_fate(Merger *merger, Match *match, Disagreement disagreement)
{
    if (disagreement == AGREED || !may_conflict(match))
        return;
    Conflict *conflict = disagreement == MOVED_TWO_WAYS ? dispute_parent(merger, match)
                                                        : dispute_thing(merger, match);
    if (disagreement == REMOVED_AND_USED)
        conflict->advice = g_strdup("it is kept, because the other side's edits use it");
}

/* Leaves out what has moved to another parent, unless that cannot hold it. */
static Piece *copy_version(Merger *merger, const Piece *piece)
{
    if (is_encoded(piece))
        return piece_copy(merger->pool, piece);
    Piece *copy = piece_copy_alone(merger->pool, piece);
    if (piece->match)
        piece->match->merged = copy;
    FOR_EACH_PIECE(child, piece) {
        const Match *parent =
            has_trait(child, KIND_MOVABLE) ? fate_of(merger, child->match).parent : NULL;
        if (!parent || parent == piece->match)
            piece_insert(copy, -1, copy_version(merger, child));
    }
    return copy;
}

static uint64_t digest_of_group(const Match *owner, Side side, const ValueGroup *group)
{
    uint64_t sum = 0;
    FOR_EACH_PIECE(piece, owner->pieces[owner->pieces[side] ? side : SIDE_BASE])
        sum += piece->value && group_of(piece) == group ? piece->digest : 0;
    return sum;
}

/* The version of something that is merged as one value, or NULL if it is left out. */
static const Piece *choose_version(Merger *merger, Match *match)
{
    const Piece *sample = match_piece(match);
    const ValueGroup *group = group_of(sample);
    const Piece *versions[SIDES];
    uint64_t digests[SIDES];
    FOR_EACH_SIDE(side) {
        versions[side] = version_of(match, side);
        digests[side] =
            group ? digest_of_group(sample->parent->match, side, group) : digest_of(versions[side]);
    }
    if (digests[SIDE_OURS] == digests[SIDE_THEIRS]) { /* only the spelling is left to merge */
        bool is_ours_as_it_was = pieces_are_spelt_alike(versions[SIDE_BASE], versions[SIDE_OURS]);
        return versions[is_ours_as_it_was ? SIDE_THEIRS : SIDE_OURS];
    }
    if (numbers_conflict(digests) && may_conflict(match)) {
        if (group)
            dispute_group(merger, sample->parent->match, group);
        else
            dispute_thing(merger, match);
    }
    Side preferred = is_within_derived(match) ? SIDE_OURS : merger->request->preferred;
    const Piece *winner = versions[numbers_winner(digests, preferred)];
    return winner || sample != piece_root(merger->files[SIDE_OURS]) ? winner : sample;
}

/* Whether it may be left out without anything being removed, as a default or an empty list may. */
static bool is_optional(const Match *match)
{
    const Piece *sample = match_piece(match);
    return is_wrapper(match) || is_encoded(sample) || (!sample->kind && is_whole(match));
}

static Piece *combine_match(Merger *merger, Match *match);

static void combine_list(Merger *merger, const Match *parent, bool of_attributes)
{
    GPtrArray *lists[SIDES];
    FOR_EACH_SIDE(side) {
        lists[side] = g_ptr_array_new();
        FOR_EACH_PIECE(piece, parent->pieces[side]) {
            if ((piece->type == PIECE_ATTRIBUTE) != of_attributes)
                continue;
            Fate fate = is_optional(piece->match) ? (Fate){parent} : fate_of(merger, piece->match);
            dispute_fate(merger, piece->match, fate.disagreement);
            if (fate.parent == parent)
                g_ptr_array_add(lists[side], piece);
        }
    }
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    if (!order_merge(merger, lists, matches) && may_conflict(parent))
        dispute_order(merger, parent, lists);
    for (guint i = 0; i < matches->len; i++) {
        Piece *child = combine_match(merger, matches->pdata[i]);
        if (child)
            piece_insert(parent->merged, -1, child);
    }
    FOR_EACH_SIDE(side)
        g_ptr_array_unref(lists[side]);
}

static TileGrid *combine_cells(Merger *merger, const Match *match)
{
    const TileGrid *grids[SIDES];
    FOR_EACH_SIDE(side) {
        const Piece *piece = match->pieces[match->pieces[side] ? side : SIDE_BASE];
        grids[side] = piece ? piece->cells : NULL;
    }
    return grids[SIDE_OURS] || grids[SIDE_THEIRS] ? grid_merge(merger, match, grids) : NULL;
}

/* An empty wrapper stays only if a side wants it so. */
static bool is_wanted_empty(const Match *wrapper)
{
    bool is_wanted = false;
    FOR_BOTH_SIDES(side) {
        const Piece *piece = version_of(wrapper, side);
        if (!piece && wrapper->pieces[SIDE_BASE])
            return false;
        is_wanted |= piece && (piece->children->len == 0 || piece_is_json(piece));
    }
    return is_wanted;
}

/* The one version that is taken as it is, or NULL if its parts are merged. */
static const Piece *whole_version(Merger *merger, Match *match)
{
    const Piece *base = match->pieces[SIDE_BASE];
    bool is_removed = base && !(match->pieces[SIDE_OURS] && match->pieces[SIDE_THEIRS]);
    if (is_removed && !is_optional(match) && match->is_disputed &&
        merger->request->preferred == SIDE_BASE)
        return base;
    if (!match->pieces[SIDE_OURS] && !match->pieces[SIDE_THEIRS] && match->is_needed)
        return base;
    return is_removed && !is_optional(match) && is_whole(match) ? match_piece(match) : NULL;
}

static Piece *combine_match(Merger *merger, Match *match)
{
    const Piece *version = whole_version(merger, match);
    if (version || is_whole(match)) {
        version = version ? version : choose_version(merger, match);
        match->merged = version ? copy_version(merger, version) : NULL;
        if (match->merged)
            layout_merge_start(match->merged);
        return match->merged;
    }
    Piece *merged = match->merged = piece_copy_alone(merger->pool, match_piece(match));
    layout_merge_start(merged);
    merged->cells = combine_cells(merger, match);
    if (merged->type == PIECE_ELEMENT)
        combine_list(merger, match, true);
    combine_list(merger, match, false);
    layout_merge_children(merger, merged);
    if (is_wrapper(match) && merged->children->len == 0 && !is_wanted_empty(match))
        match->merged = NULL;
    return match->merged;
}

void combine_needs(Merger *merger, Match *match)
{
    while (match && !match->merged && !match->is_needed) {
        match->is_needed = true;
        merger->merged = NULL;
        match = match_piece(match)->parent->match;
    }
}

/* A reference that one side made, to something that the other side removed. */
static void find_needs_of_references(Merger *merger, const Piece *piece)
{
    const Piece *base = piece->match ? piece->match->pieces[SIDE_BASE] : NULL;
    const Match *target = piece->target;
    if (target && (!base || base->target != target) &&
        (target->pieces[SIDE_OURS] || target->pieces[SIDE_THEIRS]))
        combine_needs(merger, piece->target);
    FOR_EACH_PIECE(child, piece)
        find_needs_of_references(merger, child);
}

/* Something that both sides kept may have been moved into what is gone, or into its own child. */
static void pin_if_lost(Merger *merger, Match *match)
{
    if (match->merged || !has_trait(match_piece(match), KIND_MOVABLE) ||
        !match->pieces[SIDE_OURS] || !match->pieces[SIDE_THEIRS])
        return;
    if (match->is_pinned) {
        combine_needs(merger, (Match *)fate_of(merger, match).parent);
    } else if (parent_in(match, SIDE_OURS) != parent_in(match, SIDE_THEIRS)) {
        match->is_pinned = true;
        merger->merged = NULL;
    }
}

void combine(Merger *merger)
{
    guint earlier_disputes = merger->disputes->len;
    Match *files = merger->files[SIDE_OURS]->match;
    /* Each round that must be repeated has pinned or needed one more Match, so this ends. */
    while (!merger->merged) {
        disputes_keep(merger, earlier_disputes);
        for (guint i = 0; i < merger->matches->len; i++) {
            Match *match = merger->matches->pdata[i];
            match->merged = NULL;
            match->is_disputed = false;
        }
        merger->merged = combine_match(merger, files);
        for (guint i = 0; i < merger->matches->len; i++)
            pin_if_lost(merger, merger->matches->pdata[i]);
        find_needs_of_references(merger, files->merged);
        if (merger->format->find_needs)
            merger->format->find_needs(merger);
    }
}
