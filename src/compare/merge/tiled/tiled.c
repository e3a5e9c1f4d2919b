/* The steps of a merge, for Tiled's maps, tilesets, templates and worlds. */
#include "compare/merge/tiled/tiled.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"
#include "compare/merge/numbering.h"
#include "compare/merge/order.h"
#include "compare/merge/resize.h"

static void free_state(void *block)
{
    TiledState *state = block;
    g_array_unref(state->tiles);
    g_hash_table_unref(state->indexes);
    g_free(state);
}

static bool read_gids(Merger *merger, Side side)
{
    g_autoptr(GPtrArray) layers = pieces_in_scope(piece_root(merger->files[side]), "layer");
    ((TiledState *)merger->state)->cell_counts[side] = 0;
    FOR_EACH_IN(layer, layers)
        if (!tiled_read_gids(merger, side, layer))
            return false;
    return true;
}

static uint64_t digest_of_position(const Piece *object)
{
    return digest_mix(digest_of(piece_child(object, "x")), digest_of(piece_child(object, "y")));
}

/* Whether it has painted, or put an object, where the base and the other side have not. */
static bool has_placed_something(const Resize *resize, Side side)
{
    for (guint i = 0; i < resize->layers->len; i++) {
        Piece *const *pieces = ((const Match *)resize->layers->pdata[i])->pieces;
        uint64_t digests[SIDES];
        FOR_EACH_SIDE(each)
            digests[each] = grid_digest(pieces[each] ? pieces[each]->cells : NULL);
        if (pieces[side] && digests[side] != digests[SIDE_BASE] &&
            digests[side] != digests[other_side(side)])
            return true;
    }
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (const Side *each = (Side[]){SIDE_BASE, other_side(side), side, SIDE_RESULT};
         *each != SIDE_RESULT; each++) {
        g_autoptr(GPtrArray) objects = pieces_in_scope(resize->level->pieces[*each], "object");
        FOR_EACH_IN(object, objects)
            if (g_hash_table_add(
                    known, g_memdup2(&(uint64_t){digest_of_position(object)}, sizeof(uint64_t))) &&
                *each == side)
                return true;
    }
    return false;
}

/* On the other grids, objects do not move by a whole number of cells. */
static bool has_plain_grid(const Piece *map)
{
    return !piece_says(map, "orientation", "staggered") &&
           !piece_says(map, "orientation", "hexagonal");
}

static void move_objects(Merger *merger, Piece *map, Vec cells)
{
    bool is_isometric = piece_says(map, "orientation", "isometric");
    Vec move = {cells.x * piece_number(map, is_isometric ? "tileheight" : "tilewidth", 0),
                cells.y * piece_number(map, "tileheight", 0)};
    g_autoptr(GPtrArray) things = pieces_in_scope(map, NULL);
    FOR_EACH_IN(thing, things) {
        bool is_image = is_a(thing, "layer") && piece_child(thing, "image") && !is_isometric;
        if (is_image || is_a(thing, "object")) {
            resize_move_value(merger, thing, is_image ? "offsetx" : "x", move.x);
            resize_move_value(merger, thing, is_image ? "offsety" : "y", move.y);
        }
    }
}

/* Making a map infinite moves nothing. Making it finite crops it, so that is not merged. */
static void align_infinite(Match *map)
{
    const Piece *base = map->pieces[SIDE_BASE];
    FOR_BOTH_SIDES(side) {
        const Piece *own = map->pieces[side];
        map->is_whole |= !tiled_is_infinite(own) &&
                         (tiled_is_infinite(base) ||
                          piece_integer(own, "width", 0) != piece_integer(base, "width", 0) ||
                          piece_integer(own, "height", 0) != piece_integer(base, "height", 0));
    }
}

static void undo_resize(Merger *merger, Match *map)
{
    FOR_EACH_SIDE(side) {
        if (tiled_is_infinite(map->pieces[side])) {
            align_infinite(map);
            return;
        }
    }
    g_autoptr(GPtrArray) layers = matches_in_scope(map, "layer");
    Resize resize = {map, "width", "height", layers};
    if (!resize_find(&resize))
        return;
    FOR_BOTH_SIDES(side) {
        bool is_shifted = resize.areas[side].x != 0 || resize.areas[side].y != 0;
        if ((resize.is_in_doubt[side] || (is_shifted && !has_plain_grid(map->pieces[side]))) &&
            has_placed_something(&resize, other_side(side))) {
            resize_dispute(merger, &resize,
                           "where the old content lies is a guess; look at the other side's edits")
                ->is_settled = false;
            break;
        }
    }
    Vec moves[SIDES];
    resize_apply(merger, &resize, moves);
    FOR_EACH_SIDE(side)
        move_objects(merger, map->pieces[side], moves[side]);
    ((TiledState *)merger->state)->is_resized = true;
    meaning_update_all(merger);
}

static void resolve_object_references(Merger *merger, const IdTable *ids, Side side)
{
    g_autoptr(GPtrArray) things = pieces_in_scope(piece_root(merger->files[side]), NULL);
    FOR_EACH_IN(thing, things)
        if ((is_a(thing, "property") || is_a(thing, "item")) && piece_says(thing, "type", "object"))
            id_table_resolve(ids, side, "object", piece_child(thing, "value"));
}

static bool differs_between_sides(const Match *match, const char *name)
{
    const char *ours = piece_value(match->pieces[SIDE_OURS], name);
    const char *theirs = piece_value(match->pieces[SIDE_THEIRS], name);
    return ours && theirs && strcmp(ours, theirs) != 0;
}

/* Some things cannot be merged part by part, because their parts refer to each other by position or
 * one version has no parts. */
static void keep_whole(Match *match)
{
    const Piece *sample = match_piece(match);
    const Piece *ours = match->pieces[SIDE_OURS];
    const Piece *theirs = match->pieces[SIDE_THEIRS];
    if (is_a(sample, "item"))
        owner_of(sample)->match->is_whole = true;
    if (is_a(sample, "terrain") &&
        (!ours || !theirs || !orders_agree(ours->parent->children, theirs->parent->children)))
        owner_of(sample)->match->is_whole = true;
    if (is_a(sample, "tileset") && ours && theirs)
        match->is_whole |=
            !piece_child(ours, "source") != !piece_child(theirs, "source") ||
            (piece_child(sample, "image") && differs_between_sides(match, "columns"));
}

static bool align(Merger *merger)
{
    TiledState *state = merger->state = pool_keep(merger->pool, g_new0(TiledState, 1), free_state);
    state->tiles = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(TiledTile)), 1);
    state->indexes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    FOR_EACH_SIDE(side)
        if (!read_gids(merger, side))
            return false;
    Match *root = match_roots(merger);
    bool is_map = is_a(match_piece(root), "map") && !root->is_whole;
    match_kind(merger, root, "tileset");
    FOR_EACH_SIDE(side)
        tiled_name_tiles(merger, side);
    meaning_update_all(merger);
    match_kind(merger, root, "layer");
    if (is_map)
        undo_resize(merger, root);
    match_everything(merger);
    g_autoptr(IdTable) ids = id_table_create(merger);
    FOR_EACH_SIDE(side)
        resolve_object_references(merger, ids, side);
    meaning_update_all(merger);
    for (guint i = 0; i < merger->matches->len; i++)
        keep_whole(merger->matches->pdata[i]);
    if (is_map)
        tiled_dispute_rearranged_tilesets(merger, root);
    return true;
}

static bool has_new_number(const Piece *value, const Piece *object)
{
    FOR_EACH_PIECE(member, value)
        if (has_new_number(member, object))
            return true;
    return value->type == PIECE_JSON_VALUE && value->parent->type == PIECE_OBJECT &&
           !value->parent->kind && piece_says(object, "id", value->text) && value->match &&
           digest_of(value->match->pieces[object->side]) == value->digest &&
           digest_of(value->match->pieces[SIDE_BASE]) != value->digest;
}

/* JSON does not say which members of a class refer to objects. */
static bool judge_clash(Merger *merger, G_GNUC_UNUSED const Piece *keeper, const Piece *object,
                        int new_id)
{
    if (!piece_is_json(object))
        return false;
    g_autoptr(GPtrArray) properties = pieces_in_scope(piece_root(merger->merged), "property");
    FOR_EACH_IN(property, properties) {
        const Piece *value = piece_child(property, "value");
        if (!value || !has_new_number(value, object))
            continue;
        Conflict *conflict = dispute_thing(merger, property->match);
        conflict->advice = g_strdup_printf("if its %s means an object, make that %d",
                                           piece_value(object, "id"), new_id);
        conflict->is_settled = false;
    }
    return false;
}

static void finish(Merger *merger)
{
    tiled_write_tiles(merger);
    numbering_finish(merger, "nextlayerid", NULL);
    numbering_finish(merger, "nextobjectid", judge_clash);
}

static bool read_back(Merger *merger)
{
    if (!read_gids(merger, SIDE_RESULT))
        return false;
    tiled_name_tiles(merger, SIDE_RESULT);
    g_autoptr(IdTable) ids = id_table_create(merger);
    resolve_object_references(merger, ids, SIDE_RESULT);
    return true;
}

static char *cell_in_words(const Merger *merger, G_GNUC_UNUSED const Piece *layer, Cell cell)
{
    TiledTile tile = tiled_tile(merger, cell);
    g_autofree char *name = tile.tileset ? tiled_tileset_name(match_piece(tile.tileset)) : NULL;
    g_autofree char *printable = text_printable(name ? name : "gid");
    return g_strdup_printf("%s:%u%s%s%s", printable, tile.id, cell & CELL_FLIP_X ? " flip-x" : "",
                           cell & CELL_FLIP_Y ? " flip-y" : "",
                           cell & (CELL_FLIP_DIAGONAL | CELL_TURN_120) ? " turned" : "");
}

const MergeFormat TILED_MERGE = {
    .dialect = {.blank_texts = "property text", .after_comma = " "},
    .kinds = TILED_KINDS,
    .xml_order =
        "version tiledversion firstgid source id template name type class gid propertytype "
        "value orientation renderorder x y width height tilewidth tileheight rotation "
        "visible locked opacity tintcolor offsetx offsety parallaxx parallaxy infinite "
        "backgroundcolor nextlayerid nextobjectid editorsettings tileoffset grid "
        "properties image tileset terraintypes tile wangsets wangcolor wangtile",
    .meaning = tiled_meaning,
    .is_made_up_name = tiled_is_made_up_name,
    .cell_in_words = cell_in_words,
    .align = align,
    .find_needs = tiled_need_tilesets,
    .finish = finish,
    .mark = tiled_mark,
    .read_back = read_back,
};
