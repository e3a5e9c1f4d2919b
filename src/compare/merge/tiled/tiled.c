/* The steps of a merge, for Tiled's maps, tilesets, templates and worlds. */
#include "compare/merge/tiled/tiled.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"
#include "compare/merge/numbering.h"
#include "compare/merge/order.h"

static void free_state(void *block)
{
    TiledState *state = block;
    g_array_unref(state->tiles);
    g_hash_table_unref(state->indexes);
    g_hash_table_unref(state->tile_counts);
    g_free(state);
}

static bool read_gids(Merger *merger, Side side)
{
    g_autoptr(GPtrArray) layers = pieces_in_scope(piece_root(merger->files[side]), "layer");
    TiledState *state = merger->state;
    state->cell_counts[side] = 0;
    FOR_EACH_IN(layer, layers) {
        if (!tiled_read_gids(merger, side, layer))
            return false;
        if (layer->cells)
            state->top_layers[side] = layer;
    }
    return true;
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
    state->tile_counts =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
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
    if (is_map) {
        tiled_align_places(merger, root);
        FOR_BOTH_SIDES(side)
            merger->is_renumbered[side] = tiled_is_renumbered(root, side);
    }
    match_everything(merger);
    tiled_resolve_references(merger, SIDE_BASE, SIDE_THEIRS);
    meaning_update_all(merger);
    for (guint i = 0; i < merger->matches->len; i++)
        keep_whole(merger->matches->pdata[i]);
    if (is_map) {
        tiled_dispute_rearranged_tilesets(merger, root);
        tiled_dispute_objects_cut_off(merger, root);
    }
    return true;
}

static void finish(Merger *merger)
{
    tiled_count_collections(merger);
    tiled_write_tiles(merger);
    numbering_finish(merger, "nextlayerid", NULL);
    tiled_number_objects(merger);
}

static bool read_back(Merger *merger)
{
    if (!read_gids(merger, SIDE_RESULT))
        return false;
    tiled_name_tiles(merger, SIDE_RESULT);
    tiled_resolve_references(merger, SIDE_RESULT, SIDE_RESULT);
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
