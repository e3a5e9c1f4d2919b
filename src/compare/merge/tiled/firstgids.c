/* The range of gids that each tileset has. */
#include "base/file.h"
#include "base/path.h"
#include "compare/merge/meaning.h"
#include "compare/merge/snippet.h"
#include "compare/merge/tiled/tiled.h"

/* For a tileset whose size nothing tells. Gids need not be dense, and Tiled's next save closes the
 * gap. */
enum { GENEROUS_TILE_COUNT = 10000 };

static int firstgid_of(const Piece *tileset)
{
    return piece_integer(tileset, "firstgid", 0);
}

static int compare_firstgids(const void *first, const void *second)
{
    return firstgid_of(*(Piece *const *)first) - firstgid_of(*(Piece *const *)second);
}

GPtrArray *tiled_tilesets_by_gid(const Piece *root)
{
    g_autoptr(GPtrArray) all = pieces_in_scope(root, "tileset");
    GPtrArray *tilesets = g_ptr_array_new();
    FOR_EACH_IN(tileset, all)
        if (firstgid_of(tileset) > 0)
            g_ptr_array_add(tilesets, tileset);
    g_ptr_array_sort(tilesets, compare_firstgids);
    return tilesets;
}

/* How many of the tilesets start at or before the gid. */
static guint count_up_to(const GPtrArray *tilesets, uint32_t gid)
{
    guint low = 0;
    for (guint high = tilesets->len; low < high;) {
        guint middle = (low + high) / 2;
        if ((uint32_t)firstgid_of(tilesets->pdata[middle]) <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Piece *tiled_tileset_of(const GPtrArray *tilesets, uint32_t gid)
{
    guint count = count_up_to(tilesets, gid);
    return count ? tilesets->pdata[count - 1] : NULL;
}

static int tiles_along(const Piece *tileset, const char *image_side, const char *tile_side)
{
    int spacing = piece_integer(tileset, "spacing", 0);
    double length =
        piece_number(tileset, image_side, 0) - piece_number(tileset, "margin", 0) + spacing;
    return MAX(0, floor_to_int(length / greater(1, piece_number(tileset, tile_side, 1) + spacing)));
}

/* How many gids a tileset's own text says it needs, or 0. */
static int stated_count(const Piece *tileset)
{
    int count = piece_integer(tileset, "tilecount", 0);
    if (count <= 0)
        count = floor_to_int((double)tiles_along(tileset, "image.width", "tilewidth") *
                             tiles_along(tileset, "image.height", "tileheight"));
    FOR_EACH_PIECE(tile, piece_is_json(tileset) ? piece_child(tileset, "tiles") : tileset)
        count = MAX(count, piece_integer(tile, "id", -1) + 1);
    return count;
}

static int count_in_file(Merger *merger, const char *source)
{
    g_autofree char *path = path_beside(merger->request->path, source);
    g_autoptr(GBytes) content =
        root_allows(merger->request->root, path) ? file_read(path, READ_AS_IS, NULL) : NULL;
    const Piece *tileset = content ? snippet_parse(merger, content) : NULL;
    return tileset ? stated_count(tileset) : 0;
}

/* The distance to the next tileset in that version, or 0 if it is the last or is not there. */
static int room_in(const GPtrArray *tilesets, const Piece *tileset)
{
    int firstgid = firstgid_of(tileset);
    guint next = firstgid > 0 ? count_up_to(tilesets, (uint32_t)firstgid) : tilesets->len;
    return next < tilesets->len ? firstgid_of(tilesets->pdata[next]) - firstgid : 0;
}

static int room_for(Merger *merger, const Piece *tileset, GPtrArray *const versions[SIDES])
{
    uint64_t rooms[SIDES];
    FOR_EACH_SIDE(side) {
        rooms[side] = (uint64_t)room_in(versions[side], tileset->match->pieces[side]);
        if (rooms[side] == 0)
            rooms[side] = rooms[SIDE_BASE];
    }
    Side roomier = rooms[SIDE_OURS] > rooms[SIDE_THEIRS] ? SIDE_OURS : SIDE_THEIRS;
    int room = (int)rooms[numbers_winner(rooms, roomier)];
    const char *source = piece_value(tileset, "source");
    if (room == 0 && source)
        room = count_in_file(merger, source);
    room = MAX(room, source ? 0 : stated_count(tileset));
    return room ? room : GENEROUS_TILE_COUNT;
}

static int use_of(GHashTable *used, const Piece *tileset)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(used, tileset->match));
}

/* Whether that version has just the result's tilesets, with room for the tiles in use and for
 * those that the other side added. */
static bool fits(const GPtrArray *version, const GPtrArray *merged, GHashTable *used)
{
    FOR_EACH_IN(tileset, version) {
        int room = room_in(version, tileset);
        const Piece *result = tileset->match->merged;
        if (!result)
            return false;
        int needed = use_of(used, tileset);
        if (stated_count(result) > stated_count(tileset))
            needed = MAX(needed, stated_count(result));
        if (room > 0 && needed > room)
            return false;
    }
    return version->len == merged->len;
}

static uint64_t digest_of_ranges(const GPtrArray *version)
{
    uint64_t digest = 0;
    FOR_EACH_IN(tileset, version)
        digest =
            digest_mix(digest_mix(digest, tileset->match->serial), (uint64_t)firstgid_of(tileset));
    return digest;
}

/* If only one side changed the ranges, they stay as it has them. Otherwise they are dealt anew, in
 * the result's order and with no gaps, as Tiled does. */
void tiled_place_tilesets(Merger *merger, GHashTable *used)
{
    g_autoptr(GPtrArray) merged = pieces_in_scope(piece_root(merger->merged), "tileset");
    GPtrArray *versions[SIDES];
    uint64_t ranges[SIDES];
    FOR_EACH_SIDE(side) {
        versions[side] = tiled_tilesets_by_gid(piece_root(merger->files[side]));
        ranges[side] = digest_of_ranges(versions[side]);
    }
    Side winner = numbers_winner(ranges, SIDE_OURS);
    bool keeps_ranges = !numbers_conflict(ranges) && fits(versions[winner], merged, used);
    int64_t next = 1;
    FOR_EACH_IN(tileset, merged) {
        if (firstgid_of(tileset) <= 0)
            continue;
        piece_set_number(merger->pool, tileset, "firstgid",
                         keeps_ranges ? firstgid_of(tileset->match->pieces[winner]) : (double)next);
        if (!keeps_ranges)
            next += MAX(room_for(merger, tileset, versions), use_of(used, tileset));
    }
    FOR_EACH_SIDE(side)
        g_ptr_array_unref(versions[side]);
}
