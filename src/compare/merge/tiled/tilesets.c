/* What a map's cells tell of its tilesets, whose own files a merge does not have: which tileset has
 * become which, and whether one's tiles have changed their ids. */
#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"
#include "compare/merge/tiled/tiled.h"

enum { FEWEST_MOVED_TILES = 3 };

static void count_gid(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *counts)
{
    void *gid = GUINT_TO_POINTER(cells[0] & ~CELL_FLAGS);
    g_hash_table_insert(counts, gid,
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, gid)) + 1));
}

/* From each id of the tileset to how often its map uses that. The map's cells are still gids. */
static GHashTable *count_use(const Piece *tileset)
{
    const Piece *root = owner_of(tileset);
    g_autoptr(GHashTable) by_gid = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) things = pieces_in_scope(root, NULL);
    FOR_EACH_IN(thing, things) {
        grid_visit((const TileGrid *[]){thing->cells}, 1, count_gid, by_gid);
        count_gid(0, 0, &(Cell){(Cell)(int64_t)fmod(piece_number(thing, "gid", 0), 0x1p32)},
                  by_gid);
    }
    g_autoptr(GPtrArray) tilesets = tiled_tilesets_by_gid(root);
    GHashTable *by_id = g_hash_table_new(NULL, NULL);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, by_gid);
    for (void *gid, *count; g_hash_table_iter_next(&iterator, &gid, &count);)
        if (tiled_tileset_of(tilesets, GPOINTER_TO_UINT(gid)) == tileset)
            g_hash_table_insert(
                by_id,
                GINT_TO_POINTER(GPOINTER_TO_INT(gid) - piece_integer(tileset, "firstgid", 0)),
                count);
    return by_id;
}

static double share_of_use(GHashTable *first, GHashTable *second)
{
    double shared = 0;
    double all = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, first);
    for (void *id, *count; g_hash_table_iter_next(&iterator, &id, &count);) {
        shared += MIN(GPOINTER_TO_UINT(count), GPOINTER_TO_UINT(g_hash_table_lookup(second, id)));
        all += GPOINTER_TO_UINT(count);
    }
    return shared / greater(all, 1);
}

char *tiled_tileset_name(const Piece *tileset)
{
    const char *source = piece_value(tileset, "source");
    const char *name = piece_value(tileset, "name");
    char *file = source ? g_path_get_basename(source) : g_strdup(name ? name : "");
    if (source && strrchr(file, '.'))
        *strrchr(file, '.') = '\0';
    return file;
}

double tiled_tileset_similarity(const Piece *a, const Piece *b)
{
    g_autofree char *first_name = tiled_tileset_name(a);
    g_autofree char *second_name = tiled_tileset_name(b);
    g_autoptr(GHashTable) first = count_use(a);
    g_autoptr(GHashTable) second = count_use(b);
    double share = lesser(share_of_use(first, second), share_of_use(second, first));
    return strcmp(first_name, second_name) == 0 ? 0.9 + share / 10 : share * share * 0.9;
}

typedef enum { WAS_USED = 1, HAS_STAYED = 2, HAS_MOVED = 4, IS_NEWLY_USED = 8 } Usage;

typedef struct {
    const Merger *merger;
    uint8_t *usage; /* by a tile's index */
} Survey;

/* The cells are of the base, the side that may have rearranged, and the other side. */
static void survey_cell(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *context)
{
    const Survey *survey = context;
    Cell before = cells[0] & ~CELL_FLAGS;
    Cell after = cells[1] & ~CELL_FLAGS;
    bool is_of_same_tileset =
        tiled_tile(survey->merger, before).tileset == tiled_tile(survey->merger, after).tileset;
    survey->usage[before] |= WAS_USED | (before == after      ? HAS_STAYED
                                         : is_of_same_tileset ? HAS_MOVED
                                                              : 0);
    if (cells[2] != cells[0] && cells[2] != cells[1])
        survey->usage[cells[2] & ~CELL_FLAGS] |= IS_NEWLY_USED;
}

static uint8_t *survey_tiles(const Merger *merger, const Match *map, Side side)
{
    Survey survey = {merger, g_malloc0(((TiledState *)merger->state)->tiles->len)};
    g_autoptr(GPtrArray) layers = matches_in_scope(map, "layer");
    for (guint i = 0; i < layers->len; i++) {
        Piece *const *pieces = ((const Match *)layers->pdata[i])->pieces;
        const Piece *other = pieces[other_side(side)];
        const TileGrid *grids[] = {
            pieces[SIDE_BASE] && pieces[side] ? pieces[SIDE_BASE]->cells : NULL,
            pieces[side] ? pieces[side]->cells : NULL,
            other && (pieces[side] || !pieces[SIDE_BASE]) ? other->cells : NULL};
        grid_visit(grids, 3, survey_cell, &survey);
    }
    g_autoptr(GPtrArray) objects = pieces_in_scope(map->pieces[other_side(side)], "object");
    FOR_EACH_IN(object, objects) {
        const Piece *gid = piece_child(object, "gid");
        if (gid && digest_of(gid) != digest_of(gid->match->pieces[SIDE_BASE]))
            survey.usage[gid->tile & ~CELL_FLAGS] |= IS_NEWLY_USED;
    }
    return survey.usage;
}

/* When a sheet gets wider, Tiled changes the ids of all but its first row of tiles in every cell.
 */
static bool is_used_with_old_ids(const Merger *merger, const Match *tileset, Side side,
                                 const uint8_t *usage)
{
    int used = 0;
    int moved = 0;
    int64_t highest_stayed = -1;
    int64_t lowest_moved = G_MAXINT64;
    int64_t highest_new = -1;
    for (guint i = 1; i < ((TiledState *)merger->state)->tiles->len; i++) {
        TiledTile tile = tiled_tile(merger, i);
        if (tile.tileset != tileset)
            continue;
        bool has_moved = (usage[i] & (HAS_MOVED | HAS_STAYED)) == HAS_MOVED;
        used += (usage[i] & WAS_USED) != 0;
        moved += has_moved;
        lowest_moved = has_moved ? MIN(lowest_moved, tile.id) : lowest_moved;
        highest_stayed = usage[i] & HAS_STAYED ? MAX(highest_stayed, tile.id) : highest_stayed;
        highest_new = usage[i] & IS_NEWLY_USED ? MAX(highest_new, tile.id) : highest_new;
    }
    int columns = piece_integer(tileset->pieces[other_side(side)], "columns", 0);
    int new_columns = piece_integer(tileset->pieces[side], "columns", 0);
    if (columns > 0 && new_columns > 0)
        return columns != new_columns && highest_new >= MIN(columns, new_columns) &&
               columns == piece_integer(tileset->pieces[SIDE_BASE], "columns", 0);
    return moved >= FEWEST_MOVED_TILES && 2 * moved >= used && highest_stayed < lowest_moved &&
           highest_new > highest_stayed;
}

void tiled_dispute_rearranged_tilesets(Merger *merger, const Match *map)
{
    g_autoptr(GPtrArray) tilesets = matches_in_scope(map, "tileset");
    FOR_BOTH_SIDES(side) {
        g_autofree uint8_t *usage = survey_tiles(merger, map, side);
        for (guint i = 0; i < tilesets->len; i++) {
            if (!is_used_with_old_ids(merger, tilesets->pdata[i], side, usage))
                continue;
            Conflict *conflict = dispute_aspect(merger, tilesets->pdata[i], "tile ids");
            conflict->values[SIDE_BASE] = g_strdup("the old ids");
            conflict->values[side] = g_strdup("new ids, as when its image changes width");
            conflict->values[other_side(side)] = g_strdup("more tiles placed by the old ids");
            conflict->advice = g_strdup("look at those tiles, which may show other art now");
            conflict->is_settled = false;
        }
    }
}
