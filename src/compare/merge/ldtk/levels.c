/* Undoes the resize of a level, whose layers may have cells of several sizes. */
#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"
#include "compare/merge/resize.h"

static int cell_side_of(const Piece *layer)
{
    return MAX(1, piece_integer(layer, "__gridSize", 1));
}

static void move_pair(Merger *merger, Piece *value, Vec move)
{
    const char *comma = value && value->value ? strchr(value->value, ',') : NULL;
    if (!comma)
        return;
    bool is_list = *value->value == '[';
    piece_set_value(merger->pool, value,
                    pool_printf(merger->pool, is_list ? "[%d,%d]" : "%d,%d",
                                floor_to_int(g_ascii_strtod(value->value + is_list, NULL) + move.x),
                                floor_to_int(g_ascii_strtod(comma + 1, NULL) + move.y)));
}

/* A point is "x,y" in what LDtk reads, and cx and cy in what games read. */
static void move_points(Merger *merger, Piece *piece, Vec cells)
{
    if (piece_child(piece, "cx")) {
        resize_move_value(merger, piece, "cx", cells.x);
        resize_move_value(merger, piece, "cy", cells.y);
    }
    FOR_EACH_PIECE(child, piece) {
        if (strcmp(piece->name, "params") == 0)
            move_pair(merger, child, cells);
        move_points(merger, child, cells);
    }
}

static void move_entities(Merger *merger, const Piece *level, Vec move)
{
    g_autoptr(GPtrArray) entities = pieces_in_scope(level, "entity");
    FOR_EACH_IN(entity, entities) {
        move_pair(merger, piece_child(entity, "px"), move);
        FOR_EACH_PIECE(field, piece_child(entity, "fieldInstances"))
            if (piece_says(field, "__type", "Point") || piece_says(field, "__type", "Array<Point>"))
                move_points(merger, field, vec_scale(move, 1.0 / cell_side_of(owner_of(entity))));
    }
}

/* LDtk keeps a shift by part of a cell as the layer's offset. */
static bool is_by_whole_cells(const Resize *resize, Side side)
{
    Rect area = resize->areas[side];
    for (guint i = 0; i < resize->layers->len; i++) {
        const Match *layer = resize->layers->pdata[i];
        int cell_side = cell_side_of(match_piece(layer));
        const Piece *own = layer->pieces[side];
        Size size = ldtk_level_size(resize->level->pieces[side], cell_side);
        bool fills_level = !own || (ldtk_layer_size(own).width == size.width &&
                                    ldtk_layer_size(own).height == size.height);
        if (!fills_level || area.x % cell_side || area.y % cell_side ||
            piece_integer(own, "pxOffsetX", 0) || piece_integer(own, "pxOffsetY", 0) ||
            layer->is_whole)
            return false;
    }
    return true;
}

void ldtk_undo_resize(Merger *merger, Match *level)
{
    g_autoptr(GPtrArray) layers = matches_in_scope(level, "layer");
    Resize resize = {level, "pxWid", "pxHei", layers, cell_side_of};
    if (layers->len == 0 || !resize_find(&resize))
        return;
    FOR_BOTH_SIDES(side)
        level->is_whole |= resize.is_in_doubt[side] || !is_by_whole_cells(&resize, side) ||
                           digest_of(level->pieces[side]) == digest_of(level->pieces[SIDE_BASE]);
    if (level->is_whole)
        return;
    Vec moves[SIDES];
    resize_apply(merger, &resize, moves);
    LdtkState *state = merger->state;
    FOR_EACH_SIDE(side) {
        g_hash_table_add(state->resized, level->pieces[side]);
        if (vec_is_zero(moves[side]))
            continue;
        g_hash_table_add(state->moved, level->pieces[side]);
        move_entities(merger, level->pieces[side], moves[side]);
    }
}

Size ldtk_level_size(const Piece *level, int cell_side)
{
    return (Size){MAX(1, ceil_to_int(piece_number(level, "pxWid", 0) / cell_side)),
                  MAX(1, ceil_to_int(piece_number(level, "pxHei", 0) / cell_side))};
}

/* A layer reaches from its offset to the level's far edges. */
void ldtk_fit_layer(Merger *merger, Piece *layer)
{
    const Piece *level = owner_of(layer);
    Vec size = {piece_number(level, "pxWid", 0) - piece_number(layer, "pxOffsetX", 0),
                piece_number(level, "pxHei", 0) - piece_number(layer, "pxOffsetY", 0)};
    piece_set_number(merger->pool, layer, "__cWid", ceil(size.x / cell_side_of(layer)));
    piece_set_number(merger->pool, layer, "__cHei", ceil(size.y / cell_side_of(layer)));
}

void ldtk_dispute_entities_cut_off(Merger *merger, const Piece *layer)
{
    const Piece *level = owner_of(layer);
    Box bounds = {0, 0, piece_number(level, "pxWid", 0), piece_number(level, "pxHei", 0)};
    g_autoptr(GPtrArray) entities = pieces_in_scope(layer, "entity");
    FOR_EACH_IN(entity, entities) {
        Vec at = ldtk_pair(entity, "px");
        const Piece *base = entity->match->pieces[SIDE_BASE];
        if (boxes_meet(bounds, (Box){at.x, at.y, at.x, at.y}) || entity->match->is_disputed ||
            (base && vec_is_zero(vec_subtract(at, ldtk_pair(base, "px")))))
            continue;
        Conflict *conflict = dispute_aspect(merger, entity->match, "position");
        FOR_EACH_SIDE(side) {
            const Piece *own = entity->match->pieces[side];
            Vec place = ldtk_pair(own, "px");
            conflict->values[side] =
                own ? g_strdup_printf("%d,%d", floor_to_int(place.x), floor_to_int(place.y))
                    : g_strdup("none");
        }
        conflict->advice = g_strdup("that is outside the level at its new size; move it");
        conflict->is_settled = false;
    }
}
