#include "compare/merge/layout.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/meaning.h"

/* Each starts with a line break. */
typedef struct {
    const char *old, *new;
} Indents;

static const char *indented(Pool *pool, const char *text, Indents indents)
{
    if (!text || !strstr(text, indents.old))
        return text;
    g_autofree char *result = text_replace(text, indents.old, indents.new);
    return pool_text(pool, result, strlen(result));
}

/* Of all values, only cells may have their lines indented without a change of meaning. */
static void indent(Pool *pool, Piece *piece, Indents indents, bool holds_cells)
{
    holds_cells |= is_encoded(piece);
    piece->lead = indented(pool, piece->lead, indents);
    piece->tail = indented(pool, piece->tail, indents);
    if (holds_cells)
        piece->text = indented(pool, piece->text, indents);
    FOR_EACH_PIECE(child, piece)
        indent(pool, child, indents, holds_cells);
}

void layout_fit_copy(Pool *pool, Piece *copy, const Piece *source)
{
    if (!*piece_indent(source) || !*piece_indent(copy->parent))
        return;
    Indents indents = {strrchr(source->lead, '\n'), strrchr(copy->parent->lead, '\n')};
    const char *lead = copy->lead;
    if (strcmp(indents.old, indents.new) != 0)
        indent(pool, copy, indents, false);
    copy->lead = lead;
}

static bool is_within_whole(const Piece *piece)
{
    for (const Piece *holder = piece->parent; holder; holder = holder->parent)
        if (holder->match && holder->match->is_whole)
            return true;
    return false;
}

static void follow_move(Merger *merger, const Match *match)
{
    uint64_t parents[SIDES];
    const char *starts[SIDES];
    FOR_EACH_SIDE(side) {
        const Piece *piece = match->pieces[side];
        if (!has_trait(piece, KIND_MOVABLE) || !*piece_indent(piece) || is_within_whole(piece))
            return;
        parents[side] = (uintptr_t)piece->parent->match;
        starts[side] = strrchr(piece->lead, '\n');
    }
    Side mover = numbers_winner(parents, merger->request->preferred);
    FOR_EACH_SIDE(side)
        if (parents[side] != parents[mover] && strcmp(starts[side], starts[mover]) != 0)
            indent(merger->pool, match->pieces[side], (Indents){starts[side], starts[mover]},
                   false);
}

void layout_follow_moves(Merger *merger)
{
    for (guint i = 0; i < merger->matches->len; i++)
        follow_move(merger, merger->matches->pdata[i]);
}

const char *layout_later_lead(const Merger *merger, const Piece *list, const char *first)
{
    if (*first == '\n' && list->type == PIECE_ARRAY)
        return pool_printf(merger->pool, "%s%s", merger->format->dialect.after_comma, first);
    return *first ? first : " ";
}

typedef struct {
    bool is_known;
    const char *text;
} Spacing;

/* A version that does not know has left it as it was. */
static const char *merge_spacing(const Spacing versions[SIDES], const char *fallback)
{
    const Spacing *base = &versions[SIDE_BASE];
    FOR_BOTH_SIDES(side)
        if (versions[side].is_known &&
            (!base->is_known || g_strcmp0(versions[side].text, base->text) != 0))
            return versions[side].text;
    return base->is_known ? base->text : fallback;
}

static bool is_first_in_json(const Piece *piece)
{
    return piece_is_json(piece) && piece->parent->children->pdata[0] == piece;
}

/* The version's piece, if it is of the same type as the merged one. */
static const Piece *comparable(const Piece *merged, Side side)
{
    const Piece *piece = merged->match->pieces[side];
    return piece && piece->type == merged->type ? piece : NULL;
}

void layout_merge_start(Piece *merged)
{
    Spacing leads[SIDES] = {0};
    Spacing heads[SIDES] = {0};
    Spacing gaps[SIDES] = {0};
    FOR_EACH_SIDE(side) {
        const Piece *piece = comparable(merged, side);
        if (piece) {
            leads[side] = (Spacing){piece->parent && !is_first_in_json(piece), piece->lead};
            heads[side] = (Spacing){true, piece->head};
            gaps[side] = (Spacing){true, piece->gap};
        }
    }
    /* In JSON the first child has a lead of its own, so NULL asks for the parent's usual one. */
    merged->lead = merge_spacing(leads, piece_is_json(merged) ? NULL : merged->lead);
    merged->head = merge_spacing(heads, merged->head);
    merged->gap = merge_spacing(gaps, merged->gap);
}

static guint content_count(const Piece *piece)
{
    guint count = 0;
    FOR_EACH_PIECE(child, piece)
        count += child->type != PIECE_ATTRIBUTE;
    return count;
}

static const char *lead_at(const Piece *parent, guint index)
{
    return ((const Piece *)parent->children->pdata[index])->lead;
}

/* Editors lay a list out by its length, so the versions that count are those like the result. */
static void find_models(const Piece *merged, const Piece *models[SIDES])
{
    guint count = content_count(merged);
    for (guint cap = piece_is_json(merged) ? 2 : 1; cap > 0; cap--) {
        bool has_model = false;
        FOR_EACH_SIDE(side) {
            const Piece *piece = comparable(merged, side);
            models[side] =
                piece && MIN(content_count(piece), cap) == MIN(count, cap) ? piece : NULL;
            has_model |= models[side] != NULL;
        }
        if (has_model)
            return;
    }
}

static void space_json_children(const Merger *merger, Piece *merged, const Piece *models[SIDES])
{
    Spacing firsts[SIDES] = {0};
    Spacing seconds[SIDES] = {0};
    FOR_EACH_SIDE(side) {
        guint count = models[side] ? models[side]->children->len : 0;
        firsts[side] = (Spacing){count > 0, count > 0 ? lead_at(models[side], 0) : NULL};
        seconds[side] = (Spacing){count > 1, count > 1 ? lead_at(models[side], 1) : NULL};
    }
    const char *first = merge_spacing(firsts, "");
    const char *later = merge_spacing(seconds, NULL);
    if (!later)
        later = layout_later_lead(merger, merged, first);
    FOR_EACH_PIECE(child, merged)
        if (child == merged->children->pdata[0])
            child->lead = first;
        else if (!child->lead)
            child->lead = later;
}

static const char *plain_tail(const Merger *merger, const Piece *merged)
{
    if (piece_is_json(merged))
        return merged->type == PIECE_ARRAY ? "]" : "}";
    if (merged->type == PIECE_FILE)
        return "";
    return content_count(merged) ? pool_printf(merger->pool, "</%s>", merged->head + 1) : NULL;
}

void layout_merge_children(const Merger *merger, Piece *merged)
{
    const Piece *models[SIDES];
    find_models(merged, models);
    Spacing tails[SIDES] = {0};
    bool has_text = piece_child(merged, "#text") != NULL;
    FOR_EACH_SIDE(side)
        if (models[side] && has_text == (piece_child(models[side], "#text") != NULL))
            tails[side] = (Spacing){true, models[side]->tail};
    merged->tail = merge_spacing(tails, plain_tail(merger, merged));
    if (piece_is_json(merged) || (merged->type == PIECE_FILE && piece_is_json(piece_root(merged))))
        space_json_children(merger, merged, models);
}
