/* Where things lie on a map. One side may have resized it, shifted its content or changed its grid,
 * while the other placed things by the old one. */
#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"
#include "compare/merge/resize.h"
#include "compare/merge/tiled/tiled.h"
#include "scene/projection.h"

Box tiled_box_of_cells(const Piece *map, Rect cells)
{
    Projection projection = {
        {MAX(1, piece_integer(map, "tilewidth", 1)), MAX(1, piece_integer(map, "tileheight", 1))},
        .staggers_columns = piece_says(map, "staggeraxis", "x"),
        .staggers_even = piece_says(map, "staggerindex", "even")};
    if (piece_says(map, "orientation", "isometric"))
        projection.cell.width = projection.cell.height;
    if (piece_says(map, "orientation", "staggered"))
        projection.orientation = ORIENTATION_STAGGERED;
    if (piece_says(map, "orientation", "hexagonal")) {
        projection.orientation = ORIENTATION_HEXAGONAL;
        projection.hex_side = piece_integer(map, "hexsidelength", 0);
    }
    return projection_bounds(&projection, cells);
}

Box tiled_box_of_object(const Piece *object, Vec usual_size)
{
    double width = piece_number(object, "width", 0);
    double height = piece_number(object, "height", 0);
    Vec size = {width > 0 ? width : usual_size.x, height > 0 ? height : usual_size.y};
    Vec corner = {piece_number(object, "x", 0), piece_number(object, "y", 0)};
    if (piece_child(object, "gid"))
        corner.y -= size.y;
    return (Box){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

static uint64_t digest_of_position(const Piece *object)
{
    return digest_of_parts(object, "x y");
}

/* Whether the side has an object where neither the base nor the other side has one. */
static bool has_placed_an_object(const Match *map, Side side)
{
    g_autoptr(GHashTable) known = digest_table_create();
    FOR_EACH_SIDE(each) {
        g_autoptr(GPtrArray) objects =
            pieces_in_scope(each == side ? NULL : map->pieces[each], "object");
        FOR_EACH_IN(object, objects)
            digest_table_set(known, digest_of_position(object), object);
    }
    g_autoptr(GPtrArray) objects = pieces_in_scope(map->pieces[side], "object");
    FOR_EACH_IN(object, objects)
        if (!digest_table_get(known, digest_of_position(object)))
            return true;
    return false;
}

static bool has_painted(const GPtrArray *layers, Side side)
{
    for (guint i = 0; i < layers->len; i++) {
        Piece *const *pieces = ((const Match *)layers->pdata[i])->pieces;
        uint64_t digests[SIDES];
        FOR_EACH_SIDE(each)
            digests[each] = grid_digest(pieces[each] ? pieces[each]->cells : NULL);
        if (pieces[side] && digests[side] != digests[SIDE_BASE] &&
            digests[side] != digests[other_side(side)])
            return true;
    }
    return false;
}

static bool has_placed_something(const Resize *resize, Side side)
{
    return has_painted(resize->layers, side) || has_placed_an_object(resize->level, side);
}

/* Objects are placed in pixels, so on another grid they lie on other cells. */
static void dispute_new_grid(Merger *merger, const Match *map)
{
    uint64_t grids[SIDES];
    FOR_EACH_SIDE(side)
        grids[side] = digest_of_parts(
            map->pieces[side],
            "orientation tilewidth tileheight hexsidelength staggeraxis staggerindex");
    Side changer = numbers_winner(grids, SIDE_OURS);
    if (grids[SIDE_OURS] == grids[SIDE_THEIRS] || !has_placed_an_object(map, other_side(changer)))
        return;
    Conflict *conflict = dispute_aspect(merger, map, "grid");
    FOR_EACH_SIDE(side) {
        const Piece *own = map->pieces[side];
        g_autofree char *orientation = piece_value_in_words(piece_child(own, "orientation"));
        conflict->values[side] = g_strdup_printf("%s, with cells of %dx%d", orientation,
                                                 piece_integer(own, "tilewidth", 0),
                                                 piece_integer(own, "tileheight", 0));
    }
    conflict->advice = g_strdup_printf("look at the objects that %s placed on the old grid",
                                       side_in_words(other_side(changer)));
    conflict->is_settled = false;
}

static void move_objects(Merger *merger, Piece *map, Vec cells)
{
    bool is_isometric = piece_says(map, "orientation", "isometric");
    Vec move = {cells.x * piece_number(map, is_isometric ? "tileheight" : "tilewidth", 0),
                cells.y * piece_number(map, "tileheight", 0)};
    g_autoptr(GPtrArray) things = pieces_in_scope(map, NULL);
    FOR_EACH_IN(thing, things) {
        if (is_a(thing, "object")) {
            resize_move_value(merger, thing, "x", move.x);
            resize_move_value(merger, thing, "y", move.y);
        } else if (is_a(thing, "layer") && piece_child(thing, "image") && !is_isometric) {
            resize_move_value(merger, thing, "offsetx", move.x);
            resize_move_value(merger, thing, "offsety", move.y);
        }
    }
}

/* On staggered and hexagonal grids, objects do not move by a whole number of cells. */
static bool is_guessed(const Resize *resize, Side side)
{
    const Piece *map = resize->level->pieces[side];
    bool is_staggered =
        piece_says(map, "orientation", "staggered") || piece_says(map, "orientation", "hexagonal");
    bool is_shifted = resize->areas[side].x != 0 || resize->areas[side].y != 0;
    return resize->is_in_doubt[side] || (is_staggered && is_shifted);
}

static void dispute_guess(Merger *merger, const Resize *resize)
{
    FOR_BOTH_SIDES(side) {
        if (is_guessed(resize, side) && has_placed_something(resize, other_side(side))) {
            resize_dispute(merger, resize,
                           "where the old content lies is a guess; look at the other side's edits")
                ->is_settled = false;
            return;
        }
    }
}

static void follow_resize(Merger *merger, Resize *resize, bool is_infinite)
{
    if (!(is_infinite ? resize_find_in_infinite(resize) : resize_find(resize)))
        return;
    dispute_guess(merger, resize);
    Vec moves[SIDES];
    if (is_infinite)
        resize_apply_in_infinite(merger, resize, moves);
    else
        resize_apply(merger, resize, moves);
    TiledState *state = merger->state;
    FOR_EACH_SIDE(side) {
        move_objects(merger, resize->level->pieces[side], moves[side]);
        state->own_areas[side] = (Rect){(int)moves[side].x, (int)moves[side].y,
                                        resize->areas[side].width, resize->areas[side].height};
    }
    state->is_resized = !is_infinite;
    meaning_update_all(merger);
}

/* Making a map infinite moves nothing, so that alone can be merged. Making it finite crops it. */
static bool was_only_made_infinite(Resize *resize)
{
    Piece *const *maps = resize->level->pieces;
    if (tiled_is_infinite(maps[SIDE_BASE]))
        return false;
    uint64_t size = digest_of_parts(maps[SIDE_BASE], "width height");
    FOR_BOTH_SIDES(side)
        if (!tiled_is_infinite(maps[side]) && digest_of_parts(maps[side], "width height") != size)
            return false;
    return !resize_find_in_infinite(resize);
}

void tiled_align_places(Merger *merger, Match *map)
{
    dispute_new_grid(merger, map);
    g_autoptr(GPtrArray) layers = matches_in_scope(map, "layer");
    Resize resize = {map, "width", "height", layers};
    int infinite_count = 0;
    FOR_EACH_SIDE(side)
        infinite_count += tiled_is_infinite(map->pieces[side]);
    if (infinite_count == 0 || infinite_count == SIDES)
        follow_resize(merger, &resize, infinite_count == SIDES);
    else
        map->is_whole = !was_only_made_infinite(&resize);
}

static bool lies_in(const Piece *object, Box area)
{
    Vec centre = box_centre(tiled_box_of_object(object, (Vec){0}));
    return centre.x >= area.left && centre.x <= area.right && centre.y >= area.top &&
           centre.y <= area.bottom;
}

static bool was_placed_by(const Match *object, Side side)
{
    FOR_EACH_SIDE(each)
        if (each != side && object->pieces[each] &&
            digest_of_position(object->pieces[each]) == digest_of_position(object->pieces[side]))
            return false;
    return true;
}

static void dispute_cut_off(Merger *merger, const Match *object, Side side)
{
    Conflict *conflict = dispute_aspect(merger, object, "position");
    conflict->values[SIDE_BASE] = g_strdup(object->pieces[SIDE_BASE] ? "elsewhere" : "none");
    conflict->values[side] = g_strdup("placed here");
    conflict->values[other_side(side)] = g_strdup("this part of the map is cut off");
    conflict->advice = g_strdup("the object now lies outside the map");
    conflict->is_settled = false;
}

void tiled_dispute_objects_cut_off(Merger *merger, const Match *map)
{
    const TiledState *state = merger->state;
    if (!state->is_resized)
        return;
    FOR_BOTH_SIDES(side) {
        const Piece *own = map->pieces[side];
        Box before = tiled_box_of_cells(own, state->own_areas[side]);
        Box after = tiled_box_of_cells(
            own, (Rect){0, 0, piece_integer(own, "width", 0), piece_integer(own, "height", 0)});
        g_autoptr(GPtrArray) objects = pieces_in_scope(own, "object");
        FOR_EACH_IN(object, objects)
            if (lies_in(object, before) && !lies_in(object, after) &&
                was_placed_by(object->match, side))
                dispute_cut_off(merger, object->match, side);
    }
}
