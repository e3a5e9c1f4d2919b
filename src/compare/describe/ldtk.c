/* LDtk's projects and levels. Each JSON object is an item, but tiles and IntGrid values are cells,
 * and what the editor works out from the rest or keeps for itself is left out. */
#include <string.h>

#include "base/text.h"
#include "compare/describe/describer.h"
#include "document/values.h"

#define LEFT_OUT                                                                                   \
    WORDS("__header__", "appBuildId", "jsonVersion", "nextUid", "minifyJson", "externalLevels",    \
          "cachedPixelData", "realEditorValues", "__neighbours", "__grid", "__worldX", "__worldY", \
          "toc", "identifier", "__identifier", "intGridCsv", "gridTiles", "autoLayerTiles")

static void fill(Describer *describer, Item *item, const Element *element);

static const char *either(const Element *element, const char *name, const char *other)
{
    const char *value = element_value(element, name);
    return value ? value : element_value(element, other);
}

static bool is_free_text(const Element *element, const char *name)
{
    const char *type = element_value(element, "__type");
    if (strcmp(name, "__value") == 0)
        return !type || !g_str_has_prefix(type, "Array<");
    if (strcmp(name, "value") == 0)
        return element_is(element, "__value");
    return g_strv_contains(WORDS("data", "doc", "name"), name);
}

static void add_attribute(Describer *describer, Item *item, const Element *element,
                          const Attribute *attribute)
{
    const char *name = attribute->name;
    /* Moving a level into a file of its own is no change. */
    if (g_strv_contains(LEFT_OUT, name) ||
        (element_is(element, "levels") && strcmp(name, "externalRelPath") == 0))
        return;
    const char *value =
        is_free_text(element, name) ? attribute->value : describe_numbers(item, attribute->value);
    if (!*value && !is_free_text(element, name)) /* an empty list */
        return;
    const char *comma = strchr(value, ',');
    if (strcmp(name, "relPath") == 0 || strcmp(name, "bgRelPath") == 0) {
        describe_content(describer, item, name, attribute);
    } else if (strcmp(name, "px") == 0 && comma) {
        g_autofree char *x = g_strndup(value, (size_t)(comma - value));
        item_add_fact(item, "x", x);
        item_add_fact(item, "y", comma + 1);
    } else if (strcmp(name, "__value") == 0) {
        item_add_fact(item, "value", value);
    } else {
        /* Copies of a definition, and ids, would only clutter the summary of an added item. */
        item_add_fact(item, name, value)->is_default = g_str_has_prefix(name, "__") ||
                                                       g_str_has_suffix(name, "Uid") ||
                                                       strcmp(name, "iid") == 0;
    }
}

static Item *add_object(Describer *describer, Item *parent, const Element *element)
{
    static const struct {
        const char *list, *kind;
        unsigned traits;
    } kinds[] = {
        {"worlds", "world", ITEM_ORDERED | ITEM_RENAMABLE},
        {"levels", "level", ITEM_ORDERED | ITEM_RENAMABLE | ITEM_BULKY | ITEM_SCOPE},
        {"layerInstances", "layer", ITEM_ORDERED | ITEM_RENAMABLE},
        {"entityInstances", "entity", ITEM_ORDERED | ITEM_ID_MATTERS | ITEM_PLACED},
        {"fieldInstances", "field", 0},
        {"defs", "definitions", ITEM_BULKY},
        {"layers", "layer", ITEM_ORDERED | ITEM_BULKY},
        {"entities", "entity", ITEM_BULKY},
        {"tilesets", "tileset", ITEM_BULKY},
        {"enums", "enum", 0},
        {"fieldDefs", "field", 0},
    };
    const char *kind = element->name;
    unsigned traits = ITEM_ORDERED;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (element_is(element, kinds[i].list)) {
            kind = kinds[i].kind;
            traits = kinds[i].traits;
        }
    }
    Item *item = item_create(parent, kind, either(element, "identifier", "__identifier"), traits,
                             element->place);
    item->id = item_string(item, either(element, "iid", "uid"));
    const Attribute *file =
        element_is(element, "levels") ? element_attribute(element, "externalRelPath") : NULL;
    const Element *external = file ? describe_follow(describer, item, file, "ldtkl") : NULL;
    /* As in the loader, a level's position and background come from the project, even if the level
     * has a file of its own. */
    for (size_t i = 0; external && i < element->attribute_count; i++)
        if (g_str_has_prefix(element->attributes[i].name, "world") ||
            g_str_has_prefix(element->attributes[i].name, "bg"))
            add_attribute(describer, item, element, &element->attributes[i]);
    fill(describer, item, external ? external : element);
    return item;
}

static Cell cell_for(Item *item, GHashTable *cells, const char *tile)
{
    Cell cell = GPOINTER_TO_UINT(g_hash_table_lookup(cells, tile));
    if (!cell) {
        cell = item_add_tile(item, NULL, tile);
        g_hash_table_insert(cells, (void *)item_string(item, tile), GUINT_TO_POINTER(cell));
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

static void add_values(Describer *describer, Item *layer, const Element *instance, int side)
{
    const char *csv = element_value(instance, "intGridCsv");
    if (!csv || csv[strspn(csv, " \t\r\n")] == '\0')
        return;
    int columns = (int)value_integer(describer->loader->faults, instance, "__cWid", 1, 1, 1 << 20);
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
    g_autoptr(GPtrArray) stacks = g_ptr_array_new_with_free_func(free_text);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));
    FOR_EACH_CHILD(tile, list) {
        Vec at = read_pair(faults, tile, "px");
        Rect cell = {floor_to_int(at.x / side), floor_to_int(at.y / side), 1, 1};
        if (!tile_grid_chunk_row(item->grid, floor_divide(cell.x, CHUNK_SIDE), cell.y) &&
            !loader_count_cells(describer->loader, tile->place, "a layer",
                                (Size){CHUNK_SIDE, CHUNK_SIDE}))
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

static void add_cells(Describer *describer, Item *layer, const Element *instance)
{
    int side = (int)value_integer(describer->loader->faults, instance, "__gridSize", 1, 1, 1 << 20);
    add_values(describer, layer, instance, side);
    FOR_EACH_CHILD(list, instance)
        if (element_is(list, "gridTiles") || element_is(list, "autoLayerTiles"))
            add_tiles(describer, layer, instance, list, side);
}

/* A null in a field's array is an entry like any other, since it moves those after it. */
static void add_entries(Describer *describer, Item *item, const Element *array)
{
    const Element *entry = array->first_child;
    for (uint32_t index = 0; index < array->length; index++) {
        if (entry && entry->index == index) {
            add_object(describer, item, entry);
            entry = entry->next;
        } else if (element_is(array, "__value") &&
                   loader_count_copied(describer->loader, sizeof(Item))) {
            item_add_fact(item_create(item, array->name, NULL, ITEM_ORDERED, array->place), "value",
                          "null");
        }
    }
}

static void fill(Describer *describer, Item *item, const Element *element)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        add_attribute(describer, item, element, &element->attributes[i]);
    if (element_is(element, "layerInstances"))
        add_cells(describer, item, element);
    FOR_EACH_CHILD(member, element) {
        if (g_strv_contains(LEFT_OUT, member->name))
            continue;
        if (member->is_array) {
            add_entries(describer, item, member);
            continue;
        }
        Item *child = add_object(describer, item, member);
        if (!element->is_array) /* the members of an object have no order */
            child->traits &= ~(unsigned)ITEM_ORDERED;
    }
}

void describe_ldtk(Describer *describer, Item *item, const Element *root)
{
    item->name = item_string(item, element_value(root, "identifier"));
    fill(describer, item, root);
}
