/* Rules about tiles and cells. Those that break one side by side are one mistake, with one message.
 */
#include <string.h>

#include "base/text.h"
#include "check/rules/rule.h"
#include "scene/selector.h"

enum { MOST_PATCHES = 20 };

/* The flags of a cell or of a tile. */
enum { IS_OF = 1, IS_NAMED = 2, IS_WRONG = 4 };

typedef struct {
    Trial *trial;
    Node *layer; /* NULL for the cells of the whole map */
    Rect cells;
    uint8_t *flags;
    Node tile; /* stands for the tile that is being tested, so that formulas can read it */
} Sheet;

static uint8_t *flags_at(const Sheet *sheet, int x, int y)
{
    return &sheet->flags[(size_t)(y - sheet->cells.y) * (size_t)sheet->cells.width +
                         (size_t)(x - sheet->cells.x)];
}

/* The flags of each tile of the layer's map. The caller frees them. */
static uint8_t *flag_tiles(const TeamRule *rule, const Node *layer)
{
    guint count = layer->tile_layer.map->tiles->len;
    uint8_t *of_tile = g_new0(uint8_t, count);
    if (!rule->of)
        memset(of_tile + 1, IS_OF, count - 1);
    layer_flag_tiles(layer, rule->of, IS_OF, of_tile);
    layer_flag_tiles(layer, rule->be, IS_NAMED, of_tile);
    return of_tile;
}

static void paint_layer(const Sheet *sheet, const Node *layer)
{
    const TeamRule *rule = sheet->trial->rule;
    const Map *map = layer->tile_layer.map;
    g_autofree uint8_t *of_tile = flag_tiles(rule, layer);

    /* Without "of", a rule is about every cell, whatever is in it. */
    uint8_t wanted = IS_NAMED | (sheet->layer || rule->of ? IS_OF : 0);
    bool has_any = false;
    for (guint i = 1; i < map->tiles->len && !has_any; i++)
        has_any = (of_tile[i] & wanted) != 0;
    if (has_any)
        tile_grid_flag_cells(layer->tile_layer.grid, map->projection.cell, sheet->cells,
                             (sheet->layer ? map : sheet->trial->map->map)->projection.cell,
                             of_tile, sheet->flags);
}

/* An object lends its names to the cells whose middles lie in its box. */
static void paint_object(const Sheet *sheet, const Node *object)
{
    const TeamRule *rule = sheet->trial->rule;
    uint8_t flags = (object_answers_to(object, rule->of) ? IS_OF : 0) |
                    (object_answers_to(object, rule->be) ? IS_NAMED : 0);
    if (!flags)
        return;
    const Map *map = sheet->trial->map->map;
    Box box = trial_box_in_map(sheet->trial, object);
    Rect near = rect_intersect(map_cells_reaching(map, box), sheet->cells);
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            Vec middle = box_centre(projection_cell_box(&map->projection, x, y));
            if (boxes_meet(box, (Box){middle.x, middle.y, middle.x, middle.y}))
                *flags_at(sheet, x, y) |= flags;
        }
    }
}

static void paint(Node *node, void *sheet)
{
    if (is_own_tile_layer(node))
        paint_layer(sheet, node);
    else if (node_is_object(node))
        paint_object(sheet, node);
}

/* Makes the cell the one that formulas are about. */
static void turn_to(Sheet *sheet, int x, int y)
{
    trial_set_cell(sheet->trial, x, y);
    sheet->trial->context.self = sheet->layer ? &sheet->tile : sheet->trial->map;
    if (!sheet->layer)
        return;
    const Tile *tile =
        map_tile(sheet->layer->tile_layer.map, tile_grid_get(sheet->layer->tile_layer.grid, x, y));
    sheet->tile.id = sheet->tile.class_name = tile->class_name;
    sheet->tile.properties = tile->properties;
    sheet->tile.tile_object.tile = tile;
}

/* Takes the mark off all the wrong cells that join this one, and returns how many those are. */
static guint clear_patch(const Sheet *sheet, int x, int y)
{
    guint count = 0;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (g_array_append_vals(waiting, &(Rect){x, y, 1, 1}, 1); waiting->len > 0;) {
        Rect cell = g_array_index(waiting, Rect, waiting->len - 1);
        g_array_set_size(waiting, waiting->len - 1);
        if (!rect_contains(sheet->cells, cell) || !(*flags_at(sheet, cell.x, cell.y) & IS_WRONG))
            continue;
        *flags_at(sheet, cell.x, cell.y) = 0;
        count++;
        g_array_append_vals(waiting,
                            (Rect[]){{cell.x - 1, cell.y, 1, 1},
                                     {cell.x + 1, cell.y, 1, 1},
                                     {cell.x, cell.y - 1, 1, 1},
                                     {cell.x, cell.y + 1, 1, 1}},
                            4);
    }
    return count;
}

static void report_patch(Sheet *sheet, int x, int y, bool is_last)
{
    Trial *trial = sheet->trial;
    const Node *layer =
        sheet->layer && sheet->layer->tile_layer.is_stacked ? sheet->layer->parent : sheet->layer;
    turn_to(sheet, x, y);
    bool lacks_name = trial->rule->be && !(*flags_at(sheet, x, y) & IS_NAMED);
    g_autofree char *cause = trial_judge(trial, lacks_name);
    guint others = clear_patch(sheet, x, y) - 1;
    for (size_t i = 0; is_last && i < (size_t)sheet->cells.width * (size_t)sheet->cells.height;
         i++) {
        others += (sheet->flags[i] & IS_WRONG) != 0;
        sheet->flags[i] = 0;
    }
    g_autoptr(GString) subject = g_string_new(NULL);
    g_autofree char *name = text_quoted(layer && layer->id ? layer->id : "");
    g_string_printf(subject, layer ? "the tile at %d, %d" : "the cell %d, %d", x, y);
    if (layer)
        g_string_append_printf(subject, " of layer %s", name);
    if (others > 0)
        g_string_append_printf(subject, is_last ? " (like %u more)" : " (like %u beside it)",
                               others);
    g_autofree char *located = trial_locate(trial, subject->str, NULL);
    trial_report(
        trial, (layer ? layer : trial->map)->place,
        (Breach){.layer = layer ? layer->id : NULL, .has_cell = true, .column = x, .row = y},
        located, cause ? cause : "breaks this rule", lacks_name);
}

/* Returns whether the cell breaks the rule. */
static bool test_cell(Sheet *sheet, int x, int y)
{
    Trial *trial = sheet->trial;
    const TeamRule *rule = trial->rule;
    unsigned flags = *flags_at(sheet, x, y);
    bool lacks_name = rule->be && !(flags & IS_NAMED);
    if ((!(flags & IS_OF) && (sheet->layer || rule->of)) ||
        !(lacks_name || rule->must || rule->value || rule->has_count))
        return false;
    if (rule_has_formulas(rule))
        turn_to(sheet, x, y);
    if (!trial_applies(trial))
        return false;
    trial->count++;
    g_autofree char *cause = lacks_name ? NULL : trial_judge(trial, false);
    return lacks_name || cause || (rule->has_count && rule->most == 0);
}

static void test_sheet(Trial *trial, Node *layer, Rect cells)
{
    if (!loader_count_cells(&(Loader){.faults = trial->loader->load->faults}, trial->map->place,
                            "the area of this rule", (Size){cells.width, cells.height}))
        return;
    g_autofree uint8_t *flags = g_new0(uint8_t, (size_t)cells.width * (size_t)cells.height + 1);
    Sheet sheet = {
        trial, layer, cells, flags, {NODE_TILE_OBJECT, .now = DEFAULT_FIELDS, .parent = layer}};
    if (layer)
        paint_layer(&sheet, layer);
    else
        node_visit(trial->map, paint, &sheet);
    bool has_wrong = false;
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            if (test_cell(&sheet, x, y)) {
                *flags_at(&sheet, x, y) |= IS_WRONG;
                has_wrong = true;
            }
        }
    }
    for (int y = cells.y, patches = 0; has_wrong && y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            if (*flags_at(&sheet, x, y) & IS_WRONG)
                report_patch(&sheet, x, y, ++patches == MOST_PATCHES);
    trial->context.self = NULL;
}

static void test_layer(Node *layer, void *context)
{
    Trial *trial = context;
    const TeamRule *rule = trial->rule;
    if (!is_own_tile_layer(layer))
        return;

    /* Most layers have no tile that could break the rule, and need not be gone through. */
    g_autofree uint8_t *of_tile = flag_tiles(rule, layer);
    bool may_matter = false;
    for (guint i = 1; i < layer->tile_layer.map->tiles->len && !may_matter; i++)
        may_matter = (of_tile[i] & IS_OF) &&
                     (rule->must || rule->value || rule->has_count || !(of_tile[i] & IS_NAMED));
    if (may_matter)
        test_sheet(trial, layer, tile_grid_extent(layer->tile_layer.grid));
}

void trial_of_cells(Trial *trial)
{
    if (trial->rule->each == EACH_TILE)
        node_visit(trial->map, test_layer, trial);
    else
        test_sheet(trial, NULL, trial->map->map->cells);
    if (trial->rule->has_count && trial->rule->most == 0) /* each has been reported */
        trial->count = 0;
}
