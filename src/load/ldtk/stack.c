#include "load/ldtk/stack.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"

struct TileStack {
    Loader *loader;
    Node *layer;
    char *name; /* as in: layer "ground" */
    Map *map;
    Rect clip;  /* the level, in the layer's pixels */
    Rect cells; /* those that `clip` touches */
    GPtrArray *grids;
    GHashTable *known; /* from TileKey to Cell */

    /* Cells are numbered in drawing order: those of the first grid, then of the second, and so on.
     * For each cell, this is the first number after those of all tiles that touch it. */
    int64_t *next_order;
};

/* All that makes one tile differ from another. It has no padding, so it compares as bytes. */
typedef struct {
    const Image *image;
    Name class_name;
    Rect region;
    Rect box; /* from the corner of its cell */
} TileKey;
G_STATIC_ASSERT(sizeof(TileKey) == 2 * sizeof(void *) + 2 * sizeof(Rect));

static guint key_hash(const void *key)
{
    uint32_t words[sizeof(TileKey) / sizeof(uint32_t)];
    memcpy(words, key, sizeof words);
    guint hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = hash * 1021 + words[i];
    return hash;
}

static gboolean key_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(TileKey)) == 0;
}

static Rect cells_under(Rect box, Size cell)
{
    int left = floor_divide(box.x, cell.width);
    int top = floor_divide(box.y, cell.height);
    return (Rect){left, top, floor_divide(box.x + box.width - 1, cell.width) + 1 - left,
                  floor_divide(box.y + box.height - 1, cell.height) + 1 - top};
}

static bool count_cells(const TileStack *stack)
{
    Size size = {MAX(stack->cells.width, CHUNK_SIDE), MAX(stack->cells.height, CHUNK_SIDE)};
    return loader_count_cells(stack->loader, stack->layer->place, stack->name, size);
}

TileStack *tile_stack_create(LdtkReader *reader, Node *layer, Size level_size, Size cell)
{
    g_autofree char *quoted = text_quoted(layer->id ? layer->id : "");
    g_autoptr(TileStack) stack = g_new0(TileStack, 1);
    stack->loader = reader->loader;
    stack->layer = layer;
    stack->name = g_strconcat("layer ", quoted, NULL);
    stack->map = ldtk_create_map(reader, level_size, cell);
    stack->clip = (Rect){-floor_to_int(layer->now.x), -floor_to_int(layer->now.y), level_size.width,
                         level_size.height};
    stack->cells = cells_under(stack->clip, cell);
    stack->grids = g_ptr_array_new();
    stack->known = g_hash_table_new_full(key_hash, key_equal, g_free, NULL);
    if (!count_cells(stack))
        return NULL;
    stack->next_order = g_new0(int64_t, (size_t)stack->cells.width * (size_t)stack->cells.height);
    return g_steal_pointer(&stack);
}

void tile_stack_free(TileStack *stack)
{
    g_free(stack->name);
    g_ptr_array_unref(stack->grids);
    g_hash_table_unref(stack->known);
    g_free(stack->next_order);
    g_free(stack);
}

static PlacedTile cut_to(PlacedTile placed, Rect clip)
{
    Rect box = rect_intersect(placed.box, clip);
    Rect *region = &placed.region;
    if (region->width == placed.box.width && region->height == placed.box.height) {
        int left = box.x - placed.box.x;
        int top = box.y - placed.box.y;
        *region = (Rect){
            region->x + (placed.flips & CELL_FLIP_X ? region->width - box.width - left : left),
            region->y + (placed.flips & CELL_FLIP_Y ? region->height - box.height - top : top),
            box.width, box.height};
    }
    placed.box = box;
    return placed;
}

/* An offset belongs to a tileset, so only tiles with the same one can share it. */
static Tileset *tileset_for(const TileStack *stack, Vec offset, const PlacedTile *placed)
{
    Map *map = stack->map;
    Tileset *last = map->tilesets->len > 0 ? map->tilesets->pdata[map->tilesets->len - 1] : NULL;
    if (last && vec_is_zero(vec_subtract(last->offset, offset)) && !tileset_find(last, placed->id))
        return last;
    Tileset *tileset = tileset_create();
    tileset->name = g_strdup(placed->tileset_name);
    tileset->tile_size = map->projection.cell;
    tileset->offset = offset;
    g_ptr_array_add(map->tilesets, tileset);
    return tileset;
}

static Cell cell_for(TileStack *stack, const TileKey *key, const PlacedTile *placed)
{
    Cell cell = GPOINTER_TO_UINT(g_hash_table_lookup(stack->known, key));
    if (cell)
        return cell;
    /* A tile stands on the bottom of its cell, and its offset counts the pixels of its art. */
    Rect box = key->box;
    double down = box.y + box.height - stack->map->projection.cell.height;
    Vec offset = {(double)box.x * key->region.width / box.width,
                  down * key->region.height / box.height};
    Art art = key->image ? image_art(key->image, key->region) : (Art){0};
    Tile *tile = tileset_define(tileset_for(stack, offset, placed), placed->id, art,
                                (Size){box.width, box.height});
    tile->class_name = key->class_name;
    cell = map_use_tile(stack->map, tile);
    g_hash_table_insert(stack->known, g_memdup2(key, sizeof *key), GUINT_TO_POINTER(cell));
    return cell;
}

static bool add_grid(TileStack *stack, double alpha)
{
    Loader *loader = stack->loader;
    if (stack->grids->len == LIMIT_TILE_STACK) {
        faults_error(loader->faults, FAULT_LIMIT, stack->layer->place,
                     "%s stacks its tiles past the limit of %d deep", stack->name,
                     LIMIT_TILE_STACK);
        return false;
    }
    if (stack->grids->len > 0 && !count_cells(stack)) /* the first is counted from the start */
        return false;
    Node *node = loader_add_node(loader, stack->layer, NODE_TILE_LAYER,
                                 &(Element){.place = stack->layer->place});
    if (!node)
        return false;
    node->now.opacity = alpha;
    node->tile_layer.map = stack->map;
    node->tile_layer.is_stacked = true;
    node->tile_layer.grid =
        scene_own(loader->scene, tile_grid_create(), (GDestroyNotify)tile_grid_free);
    g_ptr_array_add(stack->grids, node);
    return true;
}

static int64_t index_of(const TileStack *stack, int x, int y)
{
    return (int64_t)(y - stack->cells.y) * stack->cells.width + x - stack->cells.x;
}

/* The lowest grid in which a tile over `cells`, stored in the top left one, is drawn after the
 * tiles that it covers. NULL past a limit. */
static const Node *choose_grid(TileStack *stack, Rect cells, double alpha)
{
    int64_t earliest = 0;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            earliest = MAX(earliest, stack->next_order[index_of(stack, x, y)]);

    int64_t area = (int64_t)stack->cells.width * stack->cells.height;
    int64_t home = index_of(stack, cells.x, cells.y);
    guint grid = (guint)((earliest - home + area - 1) / area);
    while (grid < stack->grids->len && ((Node *)stack->grids->pdata[grid])->now.opacity != alpha)
        grid++;
    if (grid == stack->grids->len && !add_grid(stack, alpha))
        return NULL;

    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            stack->next_order[index_of(stack, x, y)] = grid * area + home + 1;
    return stack->grids->pdata[grid];
}

bool tile_stack_add(TileStack *stack, PlacedTile placed)
{
    if (rect_is_empty(rect_intersect(placed.box, stack->clip)))
        return true;
    placed = cut_to(placed, stack->clip);
    Size size = stack->map->projection.cell;
    Rect cells = cells_under(placed.box, size);
    if (cells.width * cells.height > CHUNK_SIDE * CHUNK_SIDE && /* it costs as much as a grid */
        !loader_count_cells(stack->loader, stack->layer->place, stack->name,
                            (Size){cells.width, cells.height}))
        return false;
    const Node *grid = choose_grid(stack, cells, placed.alpha);
    if (!grid)
        return false;
    TileKey key = {placed.image, placed.class_name, placed.region, placed.box};
    key.box.x -= cells.x * size.width;
    key.box.y -= cells.y * size.height;
    Cell cell = cell_for(stack, &key, &placed) | placed.flips;
    tile_grid_set_row(grid->tile_layer.grid, cells.x, cells.y, &cell, 1);
    return true;
}
