/* Turns a version's gids into tiles, and the result's tiles back into gids. */
#include "compare/merge/combine.h"
#include "compare/merge/grid.h"
#include "compare/merge/meaning.h"
#include "compare/merge/tiled/tiled.h"
#include "load/tiled/encodings.h"

enum { REMEMBERED_GIDS = 1024 };

typedef struct {
    TiledState *state;
    const GPtrArray *tilesets;
    Cell gids[REMEMBERED_GIDS], indexes[REMEMBERED_GIDS];
} Naming;

static uint64_t key_of(TiledTile tile)
{
    return digest_mix(tile.tileset ? tile.tileset->serial : 0, tile.id);
}

static Cell name_tile(Cell gid_and_flags, void *context)
{
    Naming *naming = context;
    Cell gid = gid_and_flags & ~CELL_FLAGS;
    Cell slot = gid % REMEMBERED_GIDS;
    if (naming->gids[slot] != gid || !naming->indexes[slot]) {
        const Piece *tileset = tiled_tileset_of(naming->tilesets, gid);
        TiledTile tile = {tileset ? tileset->match : NULL,
                          gid - (uint32_t)piece_integer(tileset, "firstgid", 0)};
        TiledState *state = naming->state;
        uint64_t key = key_of(tile);
        Cell index = GPOINTER_TO_UINT(g_hash_table_lookup(state->indexes, &key));
        if (!index) {
            index = state->tiles->len;
            g_array_append_val(state->tiles, tile);
            g_hash_table_insert(state->indexes, g_memdup2(&key, sizeof key),
                                GUINT_TO_POINTER(index));
        }
        naming->gids[slot] = gid;
        naming->indexes[slot] = index;
    }
    return naming->indexes[slot] | (gid_and_flags & CELL_FLAGS);
}

/* An object's gid, or NULL. */
static Piece *gid_of(const Piece *thing)
{
    Piece *gid =
        is_a(thing, "object") || is_a(thing, "the object") ? piece_child(thing, "gid") : NULL;
    return gid && gid->value ? gid : NULL;
}

void tiled_name_tiles(Merger *merger, Side side)
{
    const Piece *root = piece_root(merger->files[side]);
    g_autoptr(GPtrArray) tilesets = tiled_tilesets_by_gid(root);
    g_autoptr(GPtrArray) things = pieces_in_scope(root, NULL);
    Naming naming = {merger->state, tilesets};
    FOR_EACH_IN(thing, things) {
        Piece *gid = gid_of(thing);
        uint32_t number = 0;
        if (thing->cells)
            thing->cells = grid_map(merger->pool, thing->cells, name_tile, &naming);
        if (gid && encoding_parse_id(gid->value, &number) && number != 0) {
            gid->tile = name_tile(number, &naming);
            gid->meaning = pool_printf(merger->pool, "tile %u", gid->tile);
        }
    }
}

/* By a tile's index. The caller frees it. */
static bool *find_used_tiles(const Merger *merger, const Piece *root)
{
    bool *is_used = g_new0(bool, ((TiledState *)merger->state)->tiles->len);
    g_autoptr(GPtrArray) things = pieces_in_scope(root, NULL);
    FOR_EACH_IN(thing, things) {
        if (thing->cells)
            tile_grid_mark_tiles(thing->cells, is_used);
        if (gid_of(thing))
            is_used[gid_of(thing)->tile & ~CELL_FLAGS] = true;
    }
    return is_used;
}

/* From the Match of each tileset that the result uses to one more than its highest id in use. */
static GHashTable *find_use(const Merger *merger, const Piece *root)
{
    guint count = ((TiledState *)merger->state)->tiles->len;
    g_autofree bool *is_used = find_used_tiles(merger, root);
    GHashTable *use = g_hash_table_new(NULL, NULL);
    for (guint i = 1; i < count; i++) {
        TiledTile tile = tiled_tile(merger, i);
        if (is_used[i] && tile.tileset &&
            tile.id >= GPOINTER_TO_UINT(g_hash_table_lookup(use, tile.tileset)))
            g_hash_table_insert(use, tile.tileset, GUINT_TO_POINTER(tile.id + 1));
    }
    return use;
}

/* The tiles that a side removed from a collection, and that only the other side's edits use. */
static void need_removed_tiles(Merger *merger, const Piece *result, Side remover)
{
    g_autoptr(GPtrArray) tiles = pieces_in_scope(piece_root(merger->files[SIDE_BASE]), "tile");
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    FOR_EACH_IN(tile, tiles)
        if (tile->match && !tile->match->pieces[remover] && !tile->match->merged)
            g_ptr_array_add(removed, tile);
    if (removed->len == 0)
        return;
    g_autofree bool *is_used = find_used_tiles(merger, result);
    g_autofree bool *is_used_by_remover =
        find_used_tiles(merger, piece_root(merger->files[remover]));
    FOR_EACH_IN(tile, removed) {
        Match *tileset = owner_of(tile)->match;
        uint64_t key = key_of((TiledTile){tileset, (uint32_t)piece_integer(tile, "id", 0)});
        guint index =
            GPOINTER_TO_UINT(g_hash_table_lookup(((TiledState *)merger->state)->indexes, &key));
        if (is_used[index] && !is_used_by_remover[index] && index > 0 && tileset->pieces[remover] &&
            tiled_is_collection(tileset->pieces[remover]))
            combine_needs(merger, tile->match);
    }
}

void tiled_need_tilesets(Merger *merger)
{
    const Piece *result = piece_root(merger->files[SIDE_OURS])->match->merged;
    FOR_BOTH_SIDES(side)
        need_removed_tiles(merger, result, side);
    g_autoptr(GHashTable) use = find_use(merger, result);
    g_autoptr(GList) tilesets = g_hash_table_get_keys(use);
    for (const GList *link = tilesets; link; link = link->next)
        combine_needs(merger, link->data);
}

static Cell number_tile(Cell cell, void *gids)
{
    return ((const Cell *)gids)[cell & ~CELL_FLAGS] | (cell & CELL_FLAGS);
}

void tiled_write_tiles(Merger *merger)
{
    const Piece *root = piece_root(merger->merged);
    g_autoptr(GHashTable) use = find_use(merger, root);
    tiled_place_tilesets(merger, use);
    guint count = ((TiledState *)merger->state)->tiles->len;
    g_autofree Cell *gids = g_new0(Cell, count);
    for (guint i = 1; i < count; i++) {
        TiledTile tile = tiled_tile(merger, i);
        gids[i] = tile.id +
                  (Cell)piece_integer(tile.tileset ? tile.tileset->merged : NULL, "firstgid", 0);
    }
    g_autoptr(GPtrArray) things = pieces_in_scope(root, NULL);
    FOR_EACH_IN(thing, things) {
        if (thing->cells && !faults_first_error(merger->faults))
            tiled_write_gids(merger, thing,
                             grid_map(merger->pool, thing->cells, number_tile, gids));
        const Piece *gid = gid_of(thing);
        uint32_t written = 0;
        if (gid && gid->tile && encoding_parse_id(gid->value, &written) &&
            written != number_tile(gid->tile, gids))
            piece_set_number(merger->pool, thing, "gid", number_tile(gid->tile, gids));
    }
}
