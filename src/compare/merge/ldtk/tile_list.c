#include "compare/merge/ldtk/tile_list.h"

#include <string.h>

#include "compare/merge/grid.h"
#include "compare/merge/ldtk/ldtk.h"
#include "compare/merge/snippet.h"

#define NUMBER_LETTERS "-0123456789"

static const char *find_number(const char *tile, const char *member, int index)
{
    char key[16];
    g_snprintf(key, sizeof key, "\"%s\"", member);
    const char *at = strstr(tile, key);
    if (!at)
        return NULL;
    at += strlen(key);
    for (at += strspn(at, ":[ \t\r\n"); index > 0 && g_ascii_isdigit(at[*at == '-']); index--) {
        at += strspn(at, NUMBER_LETTERS ".");
        at += strspn(at, ", \t\r\n");
    }
    return g_ascii_isdigit(at[*at == '-']) ? at : NULL;
}

int tile_number(const char *tile, const char *member, int index)
{
    const char *at = find_number(tile, member, index);
    return at ? floor_to_int((double)g_ascii_strtoll(at, NULL, 10)) : -1;
}

const char *tile_with_number(Pool *pool, const char *tile, const char *member, int index,
                             int number)
{
    const char *at = find_number(tile, member, index);
    if (!at || tile_number(tile, member, index) == number)
        return tile;
    return pool_printf(pool, "%.*s%d%s", (int)(at - tile), tile, number,
                       at + strspn(at, NUMBER_LETTERS));
}

const GPtrArray *tile_list_items(const Piece *list)
{
    return list && list->type == PIECE_ARRAY ? list->children : NULL;
}

TileStacks tile_stacks_read(Pool *pool, const Piece *layer, bool of_rules)
{
    GPtrArray *stacks = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    TileStacks read = {grid_create(pool),
                       pool_keep(pool, stacks, (GDestroyNotify)g_ptr_array_unref)};
    int width = MAX(1, ldtk_layer_size(layer).width);
    int side = MAX(1, piece_integer(layer, "__gridSize", 1));
    const Piece *list = piece_child(layer, of_rules ? "autoLayerTiles" : "gridTiles");
    FOR_EACH_IN(tile, tile_list_items(list)) {
        int cell = of_rules ? tile_number(tile->text, "d", 1) : 0;
        int x = of_rules ? cell % width : floor_divide(tile_number(tile->text, "px", 0), side);
        int y = of_rules ? cell / width : floor_divide(tile_number(tile->text, "px", 1), side);
        if (!grid_get(read.indexes, x, y)) {
            g_ptr_array_add(stacks, g_ptr_array_new());
            grid_set(read.indexes, x, y, stacks->len);
        }
        g_ptr_array_add(stacks->pdata[grid_get(read.indexes, x, y) - 1], tile);
    }
    return read;
}

const GPtrArray *tile_stacks_at(const TileStacks *stacks, int x, int y)
{
    Cell index = grid_get(stacks->indexes, x, y);
    return index ? stacks->stacks->pdata[index - 1] : NULL;
}

static const char *join(Pool *pool, const GPtrArray *items, const char *first, const char *later,
                        const char *tail)
{
    GString *text = g_string_new("[");
    for (guint i = 0; i < items->len; i++)
        g_string_append_printf(text, "%s%s%s", i ? "," : "", i ? later : first,
                               (const char *)items->pdata[i]);
    return pool_keep(pool, g_string_free(g_string_append(text, tail), FALSE), g_free);
}

const char *list_on_one_line(Pool *pool, const GPtrArray *items)
{
    return items->len > 1 ? join(pool, items, " ", " ", " ]") : join(pool, items, "", "", "]");
}

static bool holds(const Piece *list, const GPtrArray *tiles)
{
    bool are_same = tile_list_items(list) && list->children->len == tiles->len;
    for (guint i = 0; are_same && i < tiles->len; i++)
        are_same = strcmp(((const Piece *)list->children->pdata[i])->text, tiles->pdata[i]) == 0;
    return are_same;
}

void tile_list_write(Merger *merger, Piece *layer, const char *name, const GPtrArray *tiles)
{
    Piece *list = piece_child(layer, name);
    if (holds(list, tiles) || !list)
        return;
    const Piece *model = NULL;
    FOR_BOTH_SIDES(side) {
        const Piece *own = piece_child(ldtk_version(layer->match, side), name);
        if (holds(own, tiles)) {
            snippet_replace(merger, layer, name, own);
            return;
        }
        model = !model && tile_list_items(own) && own->children->len > 1 ? own : model;
    }
    Piece **items = pieces_start(piece_children(model));
    piece_set_raw(list, tiles->len > 1 && items
                            ? join(merger->pool, tiles, items[0]->lead, items[1]->lead, model->tail)
                            : list_on_one_line(merger->pool, tiles));
}
