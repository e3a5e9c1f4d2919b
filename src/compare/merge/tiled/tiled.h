/* What the files that merge Tiled's formats share. XML and JSON go through the same code: a kind
 * names its pieces in both. While a merge works, a Cell is the index of a TiledTile under the flip
 * bits, so it means the same in all versions whatever their firstgids are. */
#pragma once

#include "compare/merge/merger.h"

typedef struct {
    Match *tileset; /* NULL if none holds the gid */
    uint32_t id;    /* within the tileset, or else the gid */
} TiledTile;

typedef struct {
    GArray *tiles;                  /* of TiledTile; the first stands for no tile */
    GHashTable *indexes;            /* from a tile's tileset and id to its index there */
    int64_t cell_counts[SIDES + 1]; /* read so far, for the limits */
    GHashTable *tile_counts;        /* from a tileset's Piece to how often its map uses each id */
    GHashTable *new_members; /* from a text to the members of classes that a side set to it */
    const Piece *top_layers[SIDES + 1]; /* the last tile layer of each version, or NULL */
    bool is_resized;
    Rect own_areas[SIDES]; /* if so, where each version's own cells lie in the result */
} TiledState;

static inline TiledTile tiled_tile(const Merger *merger, Cell cell)
{
    return g_array_index(((TiledState *)merger->state)->tiles, TiledTile, cell & ~CELL_FLAGS);
}

/* kinds.c */
extern const Kind TILED_KINDS[];
const char *tiled_meaning(Pool *pool, Piece *value);
bool tiled_is_made_up_name(const char *name);

/* layer_data.c. The first sets a tile layer's cells to its gids, and the second writes gids into a
 * layer of the result. */
bool tiled_read_gids(Merger *merger, Side side, Piece *layer);
void tiled_write_gids(Merger *merger, Piece *layer, const TileGrid *gids);
bool tiled_is_infinite(const Piece *map);

/* tiles.c. Between gids and tiles, in cells and in objects. The tilesets must be matched. */
void tiled_name_tiles(Merger *merger, Side side);
void tiled_need_tilesets(Merger *merger);
void tiled_write_tiles(Merger *merger);

/* tilesets.c */
/* The name of its file or else its own, without folders or an ending. The caller frees it. */
char *tiled_tileset_name(const Piece *tileset);
double tiled_tileset_similarity(Merger *merger, const Piece *a, const Piece *b);
void tiled_dispute_rearranged_tilesets(Merger *merger, const Match *map);

/* Whether it is a collection of images whose tiles are in this file. */
bool tiled_is_collection(const Piece *tileset);

/* Sets the tilecount of each such tileset in the result. */
void tiled_count_collections(Merger *merger);

/* firstgids.c. `used` gives, for a tileset's Match, one more than its highest id in use. */
void tiled_place_tilesets(Merger *merger, GHashTable *used);

/* The tilesets of a version, by rising firstgid. The caller frees the array. */
GPtrArray *tiled_tilesets_by_gid(const Piece *root);

/* The one of those that holds the gid, or NULL. */
Piece *tiled_tileset_of(const GPtrArray *tilesets, uint32_t gid);

/* placement.c. The first comes before objects are matched, and the second after. */
void tiled_align_places(Merger *merger, Match *map);
void tiled_dispute_objects_cut_off(Merger *merger, const Match *map);

/* In the coordinates of objects. `usual_size` is for an object that states none. */
Box tiled_box_of_cells(const Piece *map, Rect cells);
Box tiled_box_of_object(const Piece *object, Vec usual_size);

/* object_ids.c. Tiled never changes an id or lowers its counter, but people and scripts do. */
bool tiled_is_renumbered(const Match *map, Side side);
void tiled_resolve_references(Merger *merger, Side first, Side last);
void tiled_number_objects(Merger *merger);

/* markers.c */
bool tiled_mark(Merger *merger);
