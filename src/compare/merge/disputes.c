#include "compare/merge/disputes.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/grid.h"
#include "compare/merge/meaning.h"

enum { MOST_PARTS_LISTED = 6, LONGEST_VALUE = 200 };

const char *side_in_words(Side side)
{
    static const char *const NAMES[] = {"base", "ours", "theirs", "the result"};
    return NAMES[side];
}

static const char *label_of(const Piece *piece)
{
    g_auto(GStrv) names = g_strsplit(piece->kind->label ? piece->kind->label : "", " ", -1);
    for (char **name = names; *name; name++) {
        const char *label = piece_value(piece, *name);
        if (label && *label)
            return label;
    }
    return NULL;
}

char *piece_in_words(const Piece *piece)
{
    if (!piece->kind)
        return text_printable(piece->name + (*piece->name == '#'));
    GString *words = g_string_new(piece->kind->noun);
    if (label_of(piece)) {
        g_autofree char *label = text_quoted(label_of(piece));
        g_string_append_printf(words, " %s", label);
    }
    const Piece *place = piece->kind->place ? piece_child(piece, piece->kind->place) : NULL;
    if (place && place->value && *place->text == '[') {
        g_autofree char *numbers = text_on_one_line(place->text);
        g_string_append_printf(words, " at %.*s", (int)strlen(numbers) - 2, numbers + 1);
    }
    bool shows_id = piece->kind->counter && (!label_of(piece) || is_a(piece, "object"));
    if (shows_id && piece_integer(piece, piece->kind->id, 0) > 0)
        g_string_append_printf(words, " #%d", piece_integer(piece, piece->kind->id, 0));
    return g_string_free(words, FALSE);
}

static bool is_worth_naming(const Piece *piece)
{
    if (piece->kind)
        return !has_trait(piece, KIND_WRAPPER);
    FOR_EACH_PIECE(item, piece->type == PIECE_ARRAY ? piece : NULL)
        return !item->kind;
    return *piece->name;
}

/* Names the pieces below `top`, down to this one. */
static void append_path(GString *words, const Piece *piece, const Piece *top)
{
    if (!piece || piece == top || piece->type == PIECE_FILE)
        return;
    append_path(words, piece->parent, top);
    if (is_worth_naming(piece)) {
        g_autofree char *own = piece_in_words(piece);
        g_string_append_printf(words, "%s%s", words->len ? " > " : "", own);
    }
}

char *piece_path_in_words(const Piece *piece)
{
    const Piece *root = piece;
    while (root->parent && root->parent->parent)
        root = root->parent;
    GString *words = g_string_new(NULL);
    append_path(words, piece, root);
    if (words->len > 0)
        return g_string_free(words, FALSE);
    g_string_free(words, TRUE);
    return piece_in_words(root);
}

static Conflict *add_dispute(Merger *merger, const Match *match, const char *aspect, Rect cells)
{
    Conflict *conflict = g_new0(Conflict, 1);
    g_autofree char *path = piece_path_in_words(match_piece(match));
    conflict->subject = g_strjoin(" > ", path, aspect, NULL);
    conflict->is_settled = merger->request->settles_conflicts;
    Dispute dispute = {conflict, match, cells};
    g_array_append_val(merger->disputes, dispute);
    return conflict;
}

Conflict *dispute_aspect(Merger *merger, const Match *match, const char *aspect)
{
    return add_dispute(merger, match, aspect, (Rect){0});
}

Conflict *dispute_cells(Merger *merger, const Match *layer, Rect cells)
{
    g_autofree char *aspect =
        cells.width == 1 && cells.height == 1
            ? g_strdup_printf("cell %d,%d", cells.x, cells.y)
            : g_strdup_printf("cells %d,%d to %d,%d", cells.x, cells.y, cells.x + cells.width - 1,
                              cells.y + cells.height - 1);
    return add_dispute(merger, layer, aspect, cells);
}

/* A value as the file spells it, or all the values within a piece. */
static void append_values(GString *words, const Piece *piece)
{
    if (piece->kind && piece->kind->in_words) {
        piece->kind->in_words(words, piece);
        return;
    }
    if (piece->value) {
        double number = 0;
        bool is_bare =
            text_to_number(piece->value, &number) || (piece_is_json(piece) && *piece->text != '"');
        g_autofree char *line = text_on_one_line(piece->value);
        g_autofree char *printable = text_printable(is_bare ? line : piece->value);
        g_string_append_printf(words, is_bare ? "%s" : "\"%s\"", printable);
        return;
    }
    size_t start = words->len;
    FOR_EACH_PIECE(child, piece) {
        if (child->is_derived || words->len > LONGEST_VALUE || digest_of(child) == 0)
            continue;
        g_string_append(words, words->len > start ? ", " : "");
        if (child->value && *child->name) {
            g_autofree char *name = piece_in_words(child);
            g_string_append_printf(words, "%s ", name);
        }
        append_values(words, child);
    }
}

static char *finish_words(GString *words, const char *if_empty)
{
    if (g_utf8_strlen(words->str, -1) > LONGEST_VALUE) {
        g_string_truncate(
            words, (size_t)(g_utf8_offset_to_pointer(words->str, LONGEST_VALUE) - words->str));
        g_string_append(words, "...");
    }
    return g_string_free(words->len ? words : g_string_assign(words, if_empty), FALSE);
}

char *piece_value_in_words(const Piece *piece)
{
    GString *words = g_string_new(NULL);
    if (piece)
        append_values(words, piece);
    return finish_words(words, "none");
}

/* Whether the versions that have `top` disagree on this part of it. */
static bool is_at_issue(const Match *part, const Match *top)
{
    const Piece *sample = match_piece(part);
    FOR_EACH_SIDE(side)
        if (top->pieces[side] && digest_of(part->pieces[side]) != digest_of(sample))
            return !sample->is_derived;
    return false;
}

/* Adds the smallest parts of `match` that are at issue. */
static void find_issues(Match *match, const Match *top, GPtrArray *parts)
{
    guint count = parts->len;
    bool is_in_all = true;
    FOR_EACH_SIDE(side)
        is_in_all &= match->pieces[side] || !top->pieces[side];
    bool is_divisible = has_trait(match_piece(match), KIND_WRAPPER) ||
                        (is_in_all && (match == top || !is_whole(match)));
    FOR_EACH_SIDE(side)
        FOR_EACH_PIECE(child, is_divisible ? match->pieces[side] : NULL)
            if (parts->len <= MOST_PARTS_LISTED && child->match && is_at_issue(child->match, top) &&
                !g_ptr_array_find(parts, child->match, NULL) && match_piece(child->match) == child)
                find_issues(child->match, top, parts);
    if (parts->len == count && match != top)
        g_ptr_array_add(parts, match);
}

static void count_cell(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *count)
{
    *(size_t *)count += cells[0] != cells[1];
}

static void append_part(GString *words, const Match *part, const Match *top, Side side)
{
    const Piece *piece = part->pieces[side];
    const Piece *sample = piece ? piece : match_piece(part);
    const Piece *own_top = sample;
    while (own_top && own_top->match != top)
        own_top = own_top->parent;
    g_autoptr(GString) path = g_string_new(NULL);
    append_path(path, sample, own_top);
    g_string_append_printf(words, "%s%s%s", words->len ? "; " : "", piece ? "" : "no ", path->str);
    if (piece && (piece->value || !piece->kind || has_trait(piece, KIND_WHOLE)))
        append_values(g_string_append_c(words, ' '), piece);
}

static char *version_in_words(const Match *match, Side side, const GPtrArray *parts)
{
    const Piece *piece = match->pieces[side];
    const Piece *base = match->pieces[SIDE_BASE];
    GString *words = g_string_new(NULL);
    if (!piece)
        return finish_words(words, base ? "removed" : "none");
    if (piece->value || piece->type == PIECE_ARRAY || (piece->kind && piece->kind->in_words)) {
        append_values(words, piece);
        return finish_words(words, "none");
    }
    size_t painted = 0;
    grid_visit((const TileGrid *[]){base ? base->cells : NULL, piece->cells}, 2, count_cell,
               &painted);
    if (painted)
        g_string_append_printf(words, "%zu cell%s painted", painted, painted == 1 ? "" : "s");
    for (guint i = 0; i < MIN(parts->len, MOST_PARTS_LISTED); i++)
        append_part(words, parts->pdata[i], match, side);
    g_string_append(words, parts->len > MOST_PARTS_LISTED ? "; and more" : "");
    if (!base)
        return finish_words(words, "added");
    return finish_words(words, piece->digest == base->digest ? "as it was" : "changed");
}

Conflict *dispute_thing(Merger *merger, Match *match)
{
    Conflict *conflict = dispute_aspect(merger, match, NULL);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    find_issues(match, match, parts);
    FOR_EACH_SIDE(side)
        conflict->values[side] = version_in_words(match, side, parts);
    match->is_disputed = true;
    return conflict;
}

void dispute_group(Merger *merger, const Match *owner, const ValueGroup *group)
{
    Conflict *conflict = dispute_aspect(merger, owner, group->noun);
    FOR_EACH_SIDE(side) {
        GString *words = g_string_new(NULL);
        FOR_EACH_PIECE(piece, owner->pieces[side]) {
            if (group_of(piece) != group)
                continue;
            append_values(g_string_append(words, words->len ? ", " : ""), piece);
            piece->match->is_disputed = true;
        }
        conflict->values[side] = finish_words(words, "none");
    }
}

Conflict *dispute_parent(Merger *merger, Match *match)
{
    Conflict *conflict = dispute_aspect(merger, match, NULL);
    FOR_EACH_SIDE(side) {
        const Piece *piece = match->pieces[side];
        if (piece) {
            g_autofree char *path = piece_path_in_words(owner_of(piece));
            conflict->values[side] = g_strconcat("in ", path, NULL);
        } else {
            conflict->values[side] = g_strdup(match->pieces[SIDE_BASE] ? "removed" : "none");
        }
    }
    match->is_disputed = true;
    return conflict;
}

void dispute_order(Merger *merger, const Match *parent, GPtrArray *const lists[SIDES])
{
    Conflict *conflict = dispute_aspect(merger, parent, "order");
    FOR_EACH_SIDE(side) {
        GString *words = g_string_new(NULL);
        FOR_EACH_IN(piece, lists[side]) {
            if (!has_trait(piece, KIND_ORDERED) || words->len > LONGEST_VALUE)
                continue;
            g_autofree char *name = piece_in_words(piece);
            g_string_append_printf(words, "%s%s", words->len ? ", " : "", name);
        }
        conflict->values[side] = finish_words(words, "none");
    }
}

void conflict_free(Conflict *conflict)
{
    g_free(conflict->subject);
    FOR_EACH_SIDE(side)
        g_free(conflict->values[side]);
    g_free(conflict->advice);
    g_free(conflict);
}

void disputes_keep(Merger *merger, guint count)
{
    for (guint i = count; i < merger->disputes->len; i++)
        conflict_free(g_array_index(merger->disputes, Dispute, i).conflict);
    g_array_set_size(merger->disputes, count);
}
