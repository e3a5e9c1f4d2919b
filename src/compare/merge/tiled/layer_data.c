/* The gids of a tile layer, finite or in chunks. The result's layer is spelt as the side has it
 * that changed the encoding, or else as the side whose cells it has. */
#include <string.h>

#include "base/limits.h"
#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/layout.h"
#include "compare/merge/meaning.h"
#include "compare/merge/snippet.h"
#include "compare/merge/tiled/cell_text.h"
#include "compare/merge/tiled/tiled.h"

enum { USUAL_CHUNK_SIDE = 16 };

bool tiled_is_infinite(const Piece *map)
{
    return piece_says(map, "infinite", "1") || piece_says(map, "infinite", "true");
}

/* What has the layer's encoding; NULL if it is no tile layer. */
static Piece *data_of(const Piece *layer)
{
    if (layer && piece_is_json(layer))
        return piece_says(layer, "type", "tilelayer") ? (Piece *)layer : NULL;
    return layer && strcmp(layer->name, "layer") == 0 ? piece_child(layer, "data") : NULL;
}

/* What has the layer's chunks as its children. */
static Piece *chunk_list_of(const Piece *data)
{
    return piece_is_json(data) ? piece_child(data, "chunks") : (Piece *)data;
}

static bool is_chunk(const Piece *piece)
{
    return piece->type == PIECE_OBJECT || (piece->children && strcmp(piece->name, "chunk") == 0);
}

static const Piece *first_chunk(const Piece *data)
{
    FOR_EACH_PIECE(piece, chunk_list_of(data))
        if (is_chunk(piece))
            return piece;
    return NULL;
}

/* -1 if it is unknown. */
static int encoding_of(const Piece *data)
{
    const char *encoding = piece_value(data, "encoding");
    const char *compression = piece_value(data, "compression");
    if (!encoding || !*encoding)
        return piece_is_json(data) ? ENCODING_CSV : ENCODING_ELEMENTS;
    if (strcmp(encoding, "base64") != 0)
        return strcmp(encoding, "csv") == 0 ? ENCODING_CSV : -1;
    if (!compression || !*compression)
        return ENCODING_BASE64;
    int index = words_index("zlib gzip zstd", compression);
    return index >= 0 ? ENCODING_ZLIB + index : -1;
}

static Rect area_of(const Piece *piece, const Piece *fallback)
{
    return (Rect){is_a(piece, "layer") ? 0 : piece_integer(piece, "x", 0),
                  is_a(piece, "layer") ? 0 : piece_integer(piece, "y", 0),
                  piece_integer(piece, "width", piece_integer(fallback, "width", 0)),
                  piece_integer(piece, "height", piece_integer(fallback, "height", 0))};
}

static CellBlock block_at(Piece *piece, const Piece *data, Rect area)
{
    return (CellBlock){piece, (Encoding)encoding_of(data), {area.width, area.height}};
}

/* Counts a block of a layer against the limits. False after adding an error. */
static bool admit_block(Merger *merger, Side side, const Piece *layer, const Piece *piece,
                        Rect area)
{
    TiledState *state = merger->state;
    int64_t count = (int64_t)MAX(area.width, CHUNK_SIDE) * MAX(area.height, 1);
    state->cell_counts[side] += count;
    if (area.width >= 0 && area.height >= 0 && count <= LIMIT_LAYER_CELLS &&
        state->cell_counts[side] <= LIMIT_LEVEL_CELLS && abs(area.x) <= LIMIT_COORDINATE &&
        abs(area.y) <= LIMIT_COORDINATE)
        return true;
    g_autofree char *name = piece_in_words(layer);
    return merger_fail(merger, side, piece, FAULT_LIMIT,
                       "%s lies past the limits of %d cells in a layer and %d in a level", name,
                       LIMIT_LAYER_CELLS, LIMIT_LEVEL_CELLS);
}

static bool read_block(Merger *merger, Side side, Piece *layer, Piece *piece, Rect area)
{
    if (!admit_block(merger, side, layer, piece, area))
        return false;
    g_autoptr(GError) error = NULL;
    CellBlock block = block_at(piece, data_of(layer), area);
    g_autofree Cell *gids = cell_text_read(&block, &error);
    if (!gids) {
        g_autofree char *name = piece_in_words(layer);
        return merger_fail(merger, side, piece, FAULT_LAYER_DATA, "%s: %s", name, error->message);
    }
    for (int row = 0; row < area.height; row++)
        tile_grid_set_row(layer->cells, area.x, area.y + row,
                          gids + (size_t)row * (size_t)area.width, area.width);
    return true;
}

bool tiled_read_gids(Merger *merger, Side side, Piece *layer)
{
    Piece *data = data_of(layer);
    if (!data)
        return true;
    if (encoding_of(data) < 0)
        return merger_fail(merger, side, data, FAULT_LAYER_DATA,
                           "this layer's encoding or compression is unknown");
    layer->cells = grid_create(merger->pool);
    const Piece *map = enclosing(layer, "map");
    if (!first_chunk(data))
        return read_block(merger, side, layer, data, area_of(layer, map));
    FOR_EACH_PIECE(chunk, chunk_list_of(data))
        if (is_chunk(chunk) && !read_block(merger, side, layer, chunk, area_of(chunk, NULL)))
            return false;
    return true;
}

static bool is_spelt_as_in_base(const Match *layer, Side side)
{
    const Piece *own = layer->pieces[side];
    const Piece *base = layer->pieces[SIDE_BASE];
    return pieces_are_spelt_alike(piece_child(own, "data"), piece_child(base, "data")) &&
           pieces_are_spelt_alike(piece_child(own, "chunks"), piece_child(base, "chunks"));
}

/* The version whose spelling the result's layer starts from. */
static const Piece *choose_model(const Piece *layer)
{
    const Match *match = layer->match;
    uint64_t encodings[SIDES];
    FOR_EACH_SIDE(side) {
        const Piece *data = data_of(match->pieces[match->pieces[side] ? side : SIDE_BASE]);
        encodings[side] = data ? (uint64_t)encoding_of(data) + 1 : 0;
    }
    uint64_t encoding = encodings[numbers_winner(encodings, SIDE_OURS)];
    bool is_infinite = tiled_is_infinite(enclosing(layer, "map"));
    uint64_t digest = grid_digest(layer->cells);
    const Piece *best = NULL;
    int most = -1;
    FOR_EACH_SIDE(side) {
        const Piece *own = match->pieces[side];
        if (!own || !own->cells)
            continue;
        /* Each reason outweighs all the later ones together. */
        int merit = 16 * (side != SIDE_BASE) +
                    8 * (tiled_is_infinite(enclosing(own, "map")) == is_infinite) +
                    4 * (encodings[side] == encoding) + 2 * (grid_digest(own->cells) == digest) +
                    !is_spelt_as_in_base(match, side);
        best = merit > most ? own : best;
        most = MAX(most, merit);
    }
    return best;
}

/* Tiled takes the last layer's encoding for the whole map. So if one side changed it, the other's
 * new layer is spelt like that side's last. NULL if that does not apply. */
static const Piece *choose_model_for_new(const Merger *merger, const Piece *layer)
{
    const Piece *const *tops = ((const TiledState *)merger->state)->top_layers;
    uint64_t encodings[SIDES];
    FOR_EACH_SIDE(side) {
        if (!tops[side])
            return NULL;
        encodings[side] = (uint64_t)encoding_of(data_of(tops[side]));
    }
    Side changer = numbers_winner(encodings, SIDE_OURS);
    bool applies = !layer->match->pieces[SIDE_BASE] && !layer->match->pieces[changer] &&
                   !piece_root(merger->merged)->match->is_whole &&
                   encodings[changer] != encodings[other_side(changer)] &&
                   tiled_is_infinite(enclosing(tops[changer], "map")) ==
                       tiled_is_infinite(enclosing(layer, "map"));
    return applies ? tops[changer] : NULL;
}

static void write_block(Merger *merger, CellBlock block, const TileGrid *gids, Rect area)
{
    g_autofree Cell *cells = grid_flatten(gids, area);
    cell_text_write(merger->pool, &block, cells, (Size){area.width, area.height},
                    piece_integer(piece_root(merger->merged), "compressionlevel", -1));
}

typedef struct {
    Size size;
    TileGrid *marks; /* a cell for each chunk */
} ChunkUse;

static void mark_chunk(int x, int y, G_GNUC_UNUSED const Cell *cells, void *context)
{
    const ChunkUse *use = context;
    grid_set(use->marks, floor_divide(x, use->size.width), floor_divide(y, use->size.height), 1);
}

static Piece *new_chunk(Merger *merger, const Piece *data)
{
    return snippet_of(merger, "",
                      piece_is_json(data)
                          ? "{\"data\":[], \"height\":0, \"width\":0, \"x\":0, \"y\":0}"
                          : "<chunk x=\"0\" y=\"0\" width=\"0\" height=\"0\"/>");
}

/* `old` maps a chunk's place, counted in chunks, to its index in `chunks` plus one. */
static Piece *chunk_for(Merger *merger, const Piece *data, const GPtrArray *chunks,
                        const TileGrid *old, Rect place)
{
    Cell index = MAX(1, grid_get(old, place.x, place.y));
    return chunks->len ? piece_copy(merger->pool, chunks->pdata[index - 1])
                       : new_chunk(merger, data);
}

/* Like Tiled, it writes the chunks that have tiles, by rows. Returns their bounds. */
static Rect write_chunks(Merger *merger, Piece *data, const TileGrid *gids)
{
    Piece *list = chunk_list_of(data);
    Rect first = area_of(first_chunk(data), NULL);
    ChunkUse use = {rect_is_empty(first) ? (Size){USUAL_CHUNK_SIDE, USUAL_CHUNK_SIDE}
                                         : (Size){first.width, first.height},
                    grid_create(merger->pool)};
    grid_visit(&gids, 1, mark_chunk, &use);
    g_autoptr(GPtrArray) chunks = g_ptr_array_new();
    g_autoptr(GPtrArray) children = g_ptr_array_copy(list->children, NULL, NULL);
    TileGrid *old = grid_create(merger->pool);
    g_ptr_array_set_size(list->children, 0);
    FOR_EACH_IN(piece, children) {
        g_ptr_array_add(is_chunk(piece) ? chunks : list->children, piece);
        Rect area = area_of(piece, NULL);
        if (is_chunk(piece))
            grid_set(old, floor_divide(area.x, use.size.width),
                     floor_divide(area.y, use.size.height), chunks->len);
    }
    g_autoptr(GArray) places = grid_list(use.marks);
    Rect bounds = {0};
    for (guint i = 0; i < places->len; i++) {
        Rect place = g_array_index(places, Rect, i);
        Rect area = {place.x * use.size.width, place.y * use.size.height, use.size.width,
                     use.size.height};
        Piece *chunk = chunk_for(merger, data, chunks, old, place);
        snippet_insert(merger, list, -1, chunk);
        if (i < chunks->len)
            chunk->lead = ((const Piece *)chunks->pdata[i])->lead;
        write_block(merger, block_at(chunk, data, area_of(chunk, NULL)), gids, area);
        piece_set_number(merger->pool, chunk, "x", area.x);
        piece_set_number(merger->pool, chunk, "y", area.y);
        piece_set_number(merger->pool, chunk, "width", area.width);
        piece_set_number(merger->pool, chunk, "height", area.height);
        bounds = rect_union(bounds, area);
    }
    return bounds;
}

static bool has_gids(Merger *merger, Piece *layer, const TileGrid *gids)
{
    Piece *copy = piece_copy_alone(merger->pool, layer);
    copy->children = layer->children;
    copy->parent = layer->parent;
    return tiled_read_gids(merger, SIDE_RESULT, copy) &&
           grid_digest(copy->cells) == grid_digest(gids);
}

static void set_size(Merger *merger, Piece *layer, Rect area)
{
    if (piece_child(layer, "width"))
        piece_set_number(merger->pool, layer, "width", area.width);
    if (piece_child(layer, "height"))
        piece_set_number(merger->pool, layer, "height", area.height);
}

void tiled_write_gids(Merger *merger, Piece *layer, const TileGrid *gids)
{
    const Piece *model = choose_model_for_new(merger, layer);
    if (!model)
        model = choose_model(layer);
    g_auto(GStrv) names = g_strsplit(layer->kind->encoded, " ", -1);
    for (char **name = names; *name; name++) {
        Piece *copy = snippet_replace(merger, layer, *name, piece_child(model, *name));
        if (copy)
            layout_fit_copy(merger->pool, copy, model);
    }
    Piece *data = data_of(layer);
    const Piece *map = enclosing(layer, "map");
    Rect own = area_of(model, enclosing(model, "map"));
    if (!first_chunk(data) && !(tiled_is_infinite(map) && chunk_list_of(data))) {
        Rect area =
            ((TiledState *)merger->state)->is_resized ? area_of(map, NULL) : area_of(layer, map);
        if (!admit_block(merger, SIDE_RESULT, layer, NULL, area))
            return;
        if (data && piece_child(layer, "data"))
            write_block(merger, block_at(data, data, own), gids, area);
        set_size(merger, layer, area);
    } else if (has_gids(merger, layer, gids)) {
        if (piece_is_json(layer))
            set_size(merger, layer, own);
    } else {
        Rect bounds = write_chunks(merger, data, gids);
        if (piece_is_json(layer)) {
            set_size(merger, layer, bounds);
            piece_set_number(merger->pool, layer, "startx", bounds.x);
            piece_set_number(merger->pool, layer, "starty", bounds.y);
        }
    }
}
