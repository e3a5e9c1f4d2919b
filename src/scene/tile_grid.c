#include "scene/tile_grid.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    int x, y;
} ChunkKey;

typedef struct {
    ChunkKey key;
    Cell rows[CHUNK_SIDE][CHUNK_SIDE];
} Chunk;

struct TileGrid {
    GHashTable *chunks;
    Rect extent;
    Cell last_tile;
    uint64_t serial;
};

static guint key_hash(const void *data)
{
    const ChunkKey *key = data;
    return (guint)key->x * 40503U + (guint)key->y;
}

static gboolean key_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(ChunkKey)) == 0;
}

static uint64_t next_serial(void)
{
    static atomic_uint_fast64_t last;
    return atomic_fetch_add(&last, 1) + 1;
}

TileGrid *tile_grid_create(void)
{
    TileGrid *grid = g_new0(TileGrid, 1);
    grid->chunks = g_hash_table_new_full(key_hash, key_equal, g_free, NULL);
    grid->serial = next_serial();
    return grid;
}

TileGrid *tile_grid_copy(const TileGrid *grid)
{
    TileGrid *copy = tile_grid_create();
    GHashTableIter each;
    g_hash_table_iter_init(&each, grid->chunks);
    for (void *chunk; g_hash_table_iter_next(&each, &chunk, NULL);)
        g_hash_table_add(copy->chunks, g_memdup2(chunk, sizeof(Chunk)));
    copy->extent = grid->extent;
    copy->last_tile = grid->last_tile;
    return copy;
}

void tile_grid_free(TileGrid *grid)
{
    g_hash_table_unref(grid->chunks);
    g_free(grid);
}

static int within_chunk(int position)
{
    return (int)((unsigned)position % CHUNK_SIDE);
}

static void set_run(TileGrid *grid, int x, int y, const Cell *cells, int count)
{
    g_assert(within_chunk(x) + count <= CHUNK_SIDE);
    int first = 0;
    int end = count;
    while (first < end && !cells[first])
        first++;
    while (first < end && !cells[end - 1])
        end--;

    ChunkKey key = {floor_divide(x, CHUNK_SIDE), floor_divide(y, CHUNK_SIDE)};
    Chunk *chunk = g_hash_table_lookup(grid->chunks, &key);
    if (!chunk && first == end)
        return;
    if (!chunk) {
        chunk = g_new0(Chunk, 1);
        chunk->key = key;
        g_hash_table_add(grid->chunks, chunk);
    }
    memcpy(&chunk->rows[within_chunk(y)][within_chunk(x)], cells, (size_t)count * sizeof(Cell));
    grid->extent = rect_union(grid->extent, (Rect){x + first, y, end - first, 1});
    Cell last_tile = grid->last_tile;
    for (int i = first; i < end; i++)
        last_tile = MAX(last_tile, cells[i] & ~CELL_FLAGS);
    grid->last_tile = last_tile;
}

void tile_grid_set_row(TileGrid *grid, int x, int y, const Cell *cells, int count)
{
    for (int done = 0, run = 0; done < count; done += run) {
        run = MIN(count - done, CHUNK_SIDE - within_chunk(x + done));
        set_run(grid, x + done, y, cells + done, run);
    }
    grid->serial = next_serial();
}

const Cell *tile_grid_chunk_row(const TileGrid *grid, int chunk_x, int y)
{
    ChunkKey key = {chunk_x, floor_divide(y, CHUNK_SIDE)};
    const Chunk *chunk = g_hash_table_lookup(grid->chunks, &key);
    return chunk ? chunk->rows[within_chunk(y)] : NULL;
}

Cell tile_grid_get(const TileGrid *grid, int x, int y)
{
    const Cell *row = tile_grid_chunk_row(grid, floor_divide(x, CHUNK_SIDE), y);
    return row ? row[within_chunk(x)] : 0;
}

size_t tile_grid_chunk_count(const TileGrid *grid)
{
    return g_hash_table_size(grid->chunks);
}

GArray *tile_grid_chunks(const TileGrid *grid)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Rect));
    GHashTableIter each;
    g_hash_table_iter_init(&each, grid->chunks);
    for (void *chunk; g_hash_table_iter_next(&each, &chunk, NULL);) {
        ChunkKey key = ((const Chunk *)chunk)->key;
        Rect cells = {key.x * CHUNK_SIDE, key.y * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE};
        g_array_append_val(list, cells);
    }
    return list;
}

void tile_grid_mark_tiles(const TileGrid *grid, bool *is_used)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, grid->chunks);
    for (void *chunk; g_hash_table_iter_next(&each, &chunk, NULL);)
        for (int y = 0; y < CHUNK_SIDE; y++)
            for (int x = 0; x < CHUNK_SIDE; x++)
                is_used[((const Chunk *)chunk)->rows[y][x] & ~CELL_FLAGS] = true;
}

Rect tile_grid_extent(const TileGrid *grid)
{
    return grid->extent;
}

Cell tile_grid_last_tile(const TileGrid *grid)
{
    return grid->last_tile;
}

uint64_t tile_grid_serial(const TileGrid *grid)
{
    return grid->serial;
}

void tile_grid_flag_cells(const TileGrid *grid, Size own, Rect area, Size cell,
                          const uint8_t *of_tile, uint8_t *flags)
{
    g_assert(of_tile[0] == 0); /* so an empty cell needs no test of its own */
    Vec ratio = {(double)cell.width / own.width, (double)cell.height / own.height};
    for (int y = area.y; y < area.y + area.height; y++) {
        int row = floor_to_int((y + 0.5) * ratio.y);
        const Cell *cells = NULL;
        for (int x = area.x, first = 0, end = INT_MIN; x < area.x + area.width; x++, flags++) {
            int column = ratio.x == 1 ? x : floor_to_int((x + 0.5) * ratio.x);
            if (column >= end) {
                int chunk = floor_to_int((double)column / CHUNK_SIDE);
                cells = tile_grid_chunk_row(grid, chunk, row);
                first = chunk * CHUNK_SIDE;
                end = first + CHUNK_SIDE;
            }
            if (cells)
                *flags |= of_tile[cells[column - first] & ~CELL_FLAGS];
        }
    }
}
