/* The commands that write and read a block of tiles. */
#include <string.h>

#include "drive/parts.h"
#include "scene/tile_edits.h"
#include "wire/map_dump.h"

typedef struct {
    int x, y;
    const Tile *tile;
} TileEdit;

/* The layer as its editor has it, or NULL if the node is no part of one. */
static const Node *layer_of(const Node *node)
{
    if (node->kind == NODE_TILE_LAYER)
        return node->tile_layer.is_stacked ? node->parent : node;
    const Node *first = node_child_count(node) > 0 ? node_child(node, 0) : NULL;
    return first && first->kind == NODE_TILE_LAYER && first->tile_layer.is_stacked ? node : NULL;
}

static const Node *select_layer(Call *call)
{
    g_autoptr(GPtrArray) nodes = call_select(call, "layer");
    const Node *layer = NULL;
    for (guint i = 0; nodes && i < nodes->len; i++) {
        const Node *found = layer_of(nodes->pdata[i]);
        if (found && layer && found != layer) {
            message_fail(call->message, "\"layer\" names several layers; give the serial number of "
                                        "one, as \"tile\" tells it");
            return NULL;
        }
        layer = found ? found : layer;
    }
    if (nodes && !layer)
        message_fail(call->message, "\"layer\" should name a layer of tiles");
    return layer;
}

/* One layer of Tiled's is one grid. One of LDtk's is a stack: any of values, then those of art. */
static GPtrArray *select_grids(Call *call, bool wants_art)
{
    const Node *layer = select_layer(call);
    if (!layer)
        return NULL;
    g_autoptr(GPtrArray) grids = g_ptr_array_new();
    if (layer->kind == NODE_TILE_LAYER)
        g_ptr_array_add(grids, (void *)layer);
    for (size_t i = 0; i < node_child_count(layer); i++) {
        Node *grid = node_child(layer, i);
        bool wants_values = !wants_art && node_child(layer, 0)->tile_layer.holds_values;
        if (grid->kind == NODE_TILE_LAYER && grid->tile_layer.holds_values == wants_values)
            g_ptr_array_add(grids, grid);
    }
    if (grids->len == 0)
        message_fail(call->message, "this layer has only values, so it takes no \"tileset\"");
    return grids->len > 0 ? g_steal_pointer(&grids) : NULL;
}

/* NULL for the values of an IntGrid, or after an error. */
static const char *choose_tileset(Message *message, const Node *grid, const char *wanted)
{
    const GPtrArray *tilesets = grid->tile_layer.map->tilesets;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < tilesets->len && !grid->tile_layer.holds_values; i++) {
        const char *name = ((const Tileset *)tilesets->pdata[i])->name;
        if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (void *)name);
    }
    guint count = names->len;
    g_ptr_array_add(names, NULL);
    if (wanted && !g_strv_contains((const char *const *)names->pdata, wanted))
        message_fail_unknown(message, "tileset", wanted, (const char *const *)names->pdata);
    g_autofree char *list = !wanted && count > 1 ? g_strjoinv(", ", (char **)names->pdata) : NULL;
    if (list)
        message_fail(message, "set_tiles needs the key \"tileset\" here, for one of %s", list);
    return wanted ? wanted : names->pdata[0];
}

static bool read_edit(Message *message, const Map *map, const char *tileset, yajl_val value,
                      TileEdit *edit)
{
    double id = 0;
    if (!json_to_number(value, &id) || id != floor(id) || id < -1 || id >= CELL_TURN_120)
        return message_fail(message, "a tile should be its id, -1 for none, or null to leave it");
    if (!rect_contains(map->cells, (Rect){edit->x, edit->y, 1, 1}))
        return message_fail(
            message, "column %d, row %d is outside the map, which is %dx%d from %d, %d", edit->x,
            edit->y, map->cells.width, map->cells.height, map->cells.x, map->cells.y);
    edit->tile = id < 0 ? NULL : map_find_tile(map, tileset, (uint32_t)id);
    return edit->tile || id < 0 ||
           message_fail(message, "there is no tile %.0f in %s", id,
                        tileset ? tileset : "this level's values");
}

static GArray *read_edits(Message *message, const Map *map, const char *tileset)
{
    int column = (int)message_integer(message, "column", 0, -LIMIT_COORDINATE, LIMIT_COORDINATE);
    int row = (int)message_integer(message, "row", 0, -LIMIT_COORDINATE, LIMIT_COORDINATE);
    yajl_val rows = message_value(message, "tiles");
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(TileEdit));
    for (size_t y = 0; y < (YAJL_IS_ARRAY(rows) ? rows->u.array.len : 1); y++) {
        yajl_val tiles = YAJL_IS_ARRAY(rows) ? rows->u.array.values[y] : NULL;
        if (!YAJL_IS_ARRAY(tiles))
            message_fail(message, "\"tiles\" should be a list of rows, such as [[1, 2], [3, 4]]");
        for (size_t x = 0;
             YAJL_IS_ARRAY(tiles) && x < tiles->u.array.len && !message_has_failed(message); x++) {
            TileEdit edit = {column + (int)x, row + (int)y};
            yajl_val value = tiles->u.array.values[x];
            if (!YAJL_IS_NULL(value) && read_edit(message, map, tileset, value, &edit))
                g_array_append_val(edits, edit);
        }
    }
    return edits;
}

static Cell read_flips(Message *message)
{
    const char *letters = message_text(message, "flip");
    if (letters && letters[strspn(letters, "xyd")])
        message_fail(message, "\"flip\" should be some of the letters x, y and d");
    return !letters ? 0
                    : (strchr(letters, 'x') ? CELL_FLIP_X : 0) |
                          (strchr(letters, 'y') ? CELL_FLIP_Y : 0) |
                          (strchr(letters, 'd') ? CELL_FLIP_DIAGONAL : 0);
}

void op_set_tiles(Call *call)
{
    Message *message = call->message;
    const char *wanted = message_text(message, "tileset");
    g_autoptr(GPtrArray) grids = select_grids(call, wanted != NULL);
    if (!grids)
        return;
    const Node *lowest = grids->pdata[0];
    Cell flips = read_flips(message);
    g_autoptr(GArray) edits =
        read_edits(message, lowest->tile_layer.map, choose_tileset(message, lowest, wanted));
    for (guint i = 0; i < edits->len && !message_has_failed(message); i++) {
        const TileEdit *edit = &g_array_index(edits, TileEdit, i);
        for (guint grid = 0; grid < grids->len; grid++)
            layer_set_tile(grids->pdata[grid], edit->x, edit->y, grid == 0 ? edit->tile : NULL,
                           flips);
    }
    sim_note_scene_change(call->sim, false);
}

void op_tiles(Call *call)
{
    Message *message = call->message;
    g_autoptr(GPtrArray) grids = select_grids(call, false);
    if (!grids)
        return;
    Rect all = ((const Node *)grids->pdata[0])->tile_layer.map->cells;
    Rect block = {
        (int)message_integer(message, "column", all.x, -LIMIT_COORDINATE, LIMIT_COORDINATE),
        (int)message_integer(message, "row", all.y, -LIMIT_COORDINATE, LIMIT_COORDINATE)};
    block.width = (int)message_integer(message, "columns", MAX(0, all.x + all.width - block.x), 0,
                                       LIMIT_COORDINATE);
    block.height = (int)message_integer(message, "rows", MAX(0, all.y + all.height - block.y), 0,
                                        LIMIT_COORDINATE);
    if ((int64_t)MAX(1, block.width) * block.height > LIMIT_MESSAGE_VALUES)
        message_fail(message, "%dx%d is past the limit of %d cells; ask for a part", block.width,
                     block.height, LIMIT_MESSAGE_VALUES);
    if (!message_has_failed(message))
        dump_block(call->reply, grids, block);
}
