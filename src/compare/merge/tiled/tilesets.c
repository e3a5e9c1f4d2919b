/* What a map's cells tell of its tilesets, whose own files a merge does not have: which tileset has
 * become which, and whether one's tiles have changed their ids. */
#include <string.h>

#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/matching.h"
#include "compare/merge/meaning.h"
#include "compare/merge/tiled/tiled.h"
#include "load/tiled/encodings.h"

enum { FEWEST_MOVED_TILES = 3 };

static void count_gid(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, const Cell *cells, void *counts)
{
    void *gid = GUINT_TO_POINTER(cells[0] & ~CELL_FLAGS);
    g_hash_table_insert(counts, gid,
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, gid)) + 1));
}

/* Counts for all the tilesets of a version at once. Its cells are still gids. */
static void count_tiles(GHashTable *by_tileset, const Piece *root)
{
    g_autoptr(GHashTable) by_gid = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) things = pieces_in_scope(root, NULL);
    FOR_EACH_IN(thing, things) {
        grid_visit((const TileGrid *[]){thing->cells}, 1, count_gid, by_gid);
        const char *text = piece_value(thing, "gid");
        Cell gid = 0;
        if (text && encoding_parse_id(text, &gid))
            count_gid(0, 0, &gid, by_gid);
        if (is_a(thing, "tileset"))
            g_hash_table_insert(by_tileset, thing, g_hash_table_new(NULL, NULL));
    }
    g_autoptr(GPtrArray) tilesets = tiled_tilesets_by_gid(root);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, by_gid);
    for (void *gid, *count; g_hash_table_iter_next(&iterator, &gid, &count);) {
        const Piece *tileset = tiled_tileset_of(tilesets, GPOINTER_TO_UINT(gid));
        int id = GPOINTER_TO_INT(gid) - piece_integer(tileset, "firstgid", 0);
        if (tileset)
            g_hash_table_insert(g_hash_table_lookup(by_tileset, tileset), GINT_TO_POINTER(id),
                                count);
    }
}

/* From each id of the tileset to how often its map uses that. */
static GHashTable *use_of(const Merger *merger, const Piece *tileset)
{
    GHashTable *by_tileset = ((TiledState *)merger->state)->tile_counts;
    if (!g_hash_table_contains(by_tileset, tileset))
        count_tiles(by_tileset, owner_of(tileset));
    return g_hash_table_lookup(by_tileset, tileset);
}

/* The share of the tiles counted in `whole` that `other` has too. */
static double share_of_use(GHashTable *whole, GHashTable *other)
{
    double shared = 0;
    double all = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, whole);
    for (void *id, *count; g_hash_table_iter_next(&iterator, &id, &count);) {
        shared += MIN(GPOINTER_TO_UINT(count), GPOINTER_TO_UINT(g_hash_table_lookup(other, id)));
        all += GPOINTER_TO_UINT(count);
    }
    return shared / greater(all, 1);
}

char *tiled_tileset_name(const Piece *tileset)
{
    const char *source = piece_value(tileset, "source");
    const char *name = piece_value(tileset, "name");
    if (!source)
        return g_strdup(name ? name : "");
    char *file = g_path_get_basename(source);
    char *ending = strrchr(file, '.');
    if (ending)
        *ending = '\0';
    return file;
}

bool tiled_is_collection(const Piece *tileset)
{
    return !piece_child(tileset, "source") && !piece_child(tileset, "image");
}

static int count_own_tiles(const Piece *tileset)
{
    g_autoptr(GPtrArray) tiles = pieces_in_scope(tileset, "tile");
    return (int)tiles->len;
}

void tiled_count_collections(Merger *merger)
{
    g_autoptr(GPtrArray) tilesets = pieces_anywhere(merger->merged, "tileset");
    FOR_EACH_IN(tileset, tilesets) {
        const Piece *version = match_piece(tileset->match);
        bool was_right = piece_integer(version, "tilecount", -1) == count_own_tiles(version);
        if (tiled_is_collection(tileset) && was_right)
            piece_set_number(merger->pool, tileset, "tilecount", count_own_tiles(tileset));
    }
}

double tiled_tileset_similarity(Merger *merger, const Piece *a, const Piece *b)
{
    g_autofree char *first_name = tiled_tileset_name(a);
    g_autofree char *second_name = tiled_tileset_name(b);
    GHashTable *first = use_of(merger, a);
    GHashTable *second = use_of(merger, b);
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
    survey->usage[before] |= WAS_USED;
    if (before == after)
        survey->usage[before] |= HAS_STAYED;
    else if (is_of_same_tileset)
        survey->usage[before] |= HAS_MOVED;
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

/* What a side did with the ids of one tileset. */
typedef struct {
    int used, moved;
    int64_t highest_stayed, lowest_moved;
    int64_t highest_new; /* that the other side has placed */
} Tally;

/* From the Match of each tileset in use to its Tally. The caller frees the table. */
static GHashTable *tally_tilesets(const Merger *merger, const uint8_t *usage)
{
    GHashTable *tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 1; i < ((TiledState *)merger->state)->tiles->len; i++) {
        TiledTile tile = tiled_tile(merger, i);
        Tally *tally = g_hash_table_lookup(tallies, tile.tileset);
        if (!tally) {
            tally = g_new(Tally, 1);
            *tally = (Tally){.highest_stayed = -1, .lowest_moved = G_MAXINT64, .highest_new = -1};
            g_hash_table_insert(tallies, tile.tileset, tally);
        }
        tally->used += (usage[i] & WAS_USED) != 0;
        if (usage[i] & HAS_STAYED) {
            tally->highest_stayed = MAX(tally->highest_stayed, tile.id);
        } else if (usage[i] & HAS_MOVED) {
            tally->moved++;
            tally->lowest_moved = MIN(tally->lowest_moved, tile.id);
        }
        if (usage[i] & IS_NEWLY_USED)
            tally->highest_new = MAX(tally->highest_new, tile.id);
    }
    return tallies;
}

/* When a sheet gets wider, Tiled changes the ids of all but its first row of tiles. */
static bool is_used_with_old_ids(const Match *tileset, Side side, const Tally *tally)
{
    int columns = piece_integer(tileset->pieces[other_side(side)], "columns", 0);
    int new_columns = piece_integer(tileset->pieces[side], "columns", 0);
    if (columns > 0 && new_columns > 0)
        return columns != new_columns && tally->highest_new >= MIN(columns, new_columns) &&
               columns == piece_integer(tileset->pieces[SIDE_BASE], "columns", 0);
    return tally->moved >= FEWEST_MOVED_TILES && 2 * tally->moved >= tally->used &&
           tally->highest_stayed < tally->lowest_moved &&
           tally->highest_new > tally->highest_stayed;
}

void tiled_dispute_rearranged_tilesets(Merger *merger, const Match *map)
{
    g_autoptr(GPtrArray) tilesets = matches_in_scope(map, "tileset");
    FOR_BOTH_SIDES(side) {
        g_autofree uint8_t *usage = survey_tiles(merger, map, side);
        g_autoptr(GHashTable) tallies = tally_tilesets(merger, usage);
        for (guint i = 0; i < tilesets->len; i++) {
            const Tally *tally = g_hash_table_lookup(tallies, tilesets->pdata[i]);
            if (!tally || !is_used_with_old_ids(tilesets->pdata[i], side, tally))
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
