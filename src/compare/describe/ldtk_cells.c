/* The cells of an LDtk layer: its IntGrid values, its tiles and the tiles that its rules made. */
#include <string.h>

#include "base/text.h"
#include "compare/describe/describer.h"
#include "document/values.h"

static Cell cell_for(Item *item, GHashTable *cells, const char *tile)
{
    Cell cell = GPOINTER_TO_UINT(g_hash_table_lookup(cells, tile));
    if (!cell) {
        const char *name = item_string(item, tile);
        cell = item_add_tile(item, NULL, name);
        g_hash_table_insert(cells, (void *)name, GUINT_TO_POINTER(cell));
    }
    return cell;
}

static Item *add_grid(Item *layer, const char *kind, const Element *instance, int side)
{
    Item *item = item_create(layer, kind, NULL, 0, instance->place);
    item_add_grid(item);
    item->cell_side = side;
    return item;
}

/* Scattered cells take a whole chunk each, which counts towards the limit. */
static bool has_room_for(Describer *describer, const Item *item, const Element *entry, int x, int y)
{
    return tile_grid_chunk_row(item->grid, floor_divide(x, CHUNK_SIDE), y) ||
           loader_count_cells(describer->loader, entry->place, "a layer",
                              (Size){CHUNK_SIDE, CHUNK_SIDE});
}

static void name_values(Item *item, GHashTable *cells, const Element *definition)
{
    const Element *values = definition ? element_child(definition, "intGridValues") : NULL;
    for (const Element *entry = values ? values->first_child : NULL; entry; entry = entry->next) {
        g_autofree char *by_place = g_strdup_printf("%u", entry->index + 1); /* before LDtk 0.8 */
        const char *value = element_value(entry, "value");
        Cell cell = GPOINTER_TO_UINT(g_hash_table_lookup(cells, value ? value : by_place));
        if (cell)
            item->palette.data[cell].label = item_string(item, element_value(entry, "identifier"));
    }
}

static void add_values(Describer *describer, Item *layer, const Element *instance,
                       const Element *definition, int side)
{
    Faults *faults = describer->loader->faults;
    const char *csv = element_value(instance, "intGridCsv");
    const Element *list = csv ? NULL : element_child(instance, "intGrid"); /* before LDtk 0.8 */
    if (!list && (!csv || csv[strspn(csv, " \t\r\n")] == '\0'))
        return;
    int columns = (int)value_integer(faults, instance, "__cWid", 1, 1, 1 << 20);
    Item *item = add_grid(layer, "values", instance, side);
    g_autoptr(GHashTable) cells = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *copy = g_strdup(csv);
    char *rest = copy;
    for (int i = 0; rest; i++) {
        const char *value = g_strstrip(strsep(&rest, ","));
        if (strcmp(value, "0") != 0)
            tile_grid_set_row(item->grid, i % columns, i / columns,
                              (Cell[]){cell_for(item, cells, value)}, 1);
    }
    for (const Element *entry = list ? list->first_child : NULL; entry; entry = entry->next) {
        int i = (int)value_integer(faults, entry, "coordId", 0, 0, G_MAXINT);
        g_autofree char *value =
            g_strdup_printf("%d", (int)value_integer(faults, entry, "v", 0, 0, 1 << 30) + 1);
        if (!has_room_for(describer, item, entry, i % columns, i / columns))
            return;
        tile_grid_set_row(item->grid, i % columns, i / columns,
                          (Cell[]){cell_for(item, cells, value)}, 1);
    }
    name_values(item, cells, definition);
}

static Vec read_pair(Faults *faults, const Element *element, const char *name)
{
    const Attribute *pair = value_required(faults, element, name);
    g_auto(GStrv) numbers = g_strsplit(pair ? pair->value : "0,0", ",", 2);
    Vec at = {0};
    if (!numbers[0] || !numbers[1] || !text_to_number(numbers[0], &at.x) ||
        !text_to_number(numbers[1], &at.y))
        value_reject(faults, pair, "two numbers");
    return at;
}

static void append_tile(GString *stack, Faults *faults, const Element *tile, Vec within)
{
    Vec source = read_pair(faults, tile, "src");
    int64_t flips = value_integer(faults, tile, "f", 0, 0, 3);
    double alpha = value_number(faults, tile, "a", 1);
    g_string_append_printf(stack, "%s%d (%.15g,%.15g)%s%s", stack->len ? " + " : "",
                           (int)value_integer(faults, tile, "t", 0, 0, G_MAXINT), source.x,
                           source.y, flips & 1 ? " flip-x" : "", flips & 2 ? " flip-y" : "");
    if (alpha != 1)
        g_string_append_printf(stack, " alpha %.15g", alpha);
    if (!vec_is_zero(within))
        g_string_append_printf(stack, " offset %.15g,%.15g", within.x, within.y);
}

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

/* A cell may hold a stack of tiles, which counts as one. */
static void add_tiles(Describer *describer, Item *layer, const Element *instance,
                      const Element *list, int side)
{
    Faults *faults = describer->loader->faults;
    Item *item =
        add_grid(layer, element_is(list, "gridTiles") ? "tiles" : "auto-tiles", instance, side);
    item->traits = element_is(list, "gridTiles") ? 0 : ITEM_DERIVED;
    g_autoptr(GPtrArray) stacks = g_ptr_array_new_with_free_func(free_text);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));
    FOR_EACH_CHILD(tile, list) {
        Vec at = read_pair(faults, tile, "px");
        Rect cell = {floor_to_int(at.x / side), floor_to_int(at.y / side), 1, 1};
        if (!has_room_for(describer, item, tile, cell.x, cell.y))
            return;
        Cell number = tile_grid_get(item->grid, cell.x, cell.y);
        if (!number) {
            g_ptr_array_add(stacks, g_string_new(NULL));
            g_array_append_val(places, cell);
            number = stacks->len;
            tile_grid_set_row(item->grid, cell.x, cell.y, &number, 1);
        }
        append_tile(stacks->pdata[number - 1], faults, tile,
                    (Vec){at.x - (double)cell.x * side, at.y - (double)cell.y * side});
    }
    g_autoptr(GHashTable) cells = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < stacks->len; i++) {
        Cell cell = cell_for(item, cells, ((GString *)stacks->pdata[i])->str);
        Rect at = g_array_index(places, Rect, i);
        tile_grid_set_row(item->grid, at.x, at.y, &cell, 1);
    }
}

void describe_ldtk_cells(Describer *describer, Item *layer, const Element *instance,
                         const Element *definition)
{
    int side = (int)value_integer(describer->loader->faults, instance, "__gridSize", 1, 1, 1 << 20);
    add_values(describer, layer, instance, definition, side);
    FOR_EACH_CHILD(list, instance)
        if (element_is(list, "gridTiles") || element_is(list, "autoLayerTiles"))
            add_tiles(describer, layer, instance, list, side);
}
