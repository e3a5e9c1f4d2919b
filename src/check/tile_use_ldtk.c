/* The tiles that an LDtk project uses: in layers, rules, entities, enums and fields. A list of tile
 * ids is of the tileset that the nearest object round it names. */
#include <math.h>

#include "base/path.h"
#include "check/tile_use.h"

typedef struct {
    UsedTileset *tileset;
    const Element *definition;
} Sheet;

typedef struct {
    GHashTable *sheets; /* by uid, as it is written */
    const Element *definitions;
} Project;

/* The column or the row that holds a pixel, of the sheet's `count`. */
static uint32_t cell_at(const Sheet *sheet, double pixel, const char *count)
{
    const Element *definition = sheet->definition;
    double step = (double)tile_use_number(definition, "tileGridSize") +
                  tile_use_number(definition, "spacing");
    double cell = floor((pixel - tile_use_number(definition, "padding")) / fmax(1, step));
    return (uint32_t)fmax(
        0, fmin(cell, fmin(tile_use_number(definition, count), MOST_LISTED_TILES) - 1));
}

static void mark_rectangle(const Sheet *sheet, const Element *rectangle)
{
    double x = tile_use_number(rectangle, "x");
    double y = tile_use_number(rectangle, "y");
    uint64_t columns = (uint64_t)cell_at(sheet, INFINITY, "__cWid") + 1;
    uint32_t left = cell_at(sheet, x, "__cWid");
    uint32_t right = cell_at(sheet, x + tile_use_number(rectangle, "w") - 1, "__cWid");
    uint32_t bottom = cell_at(sheet, y + tile_use_number(rectangle, "h") - 1, "__cHei");
    for (uint64_t row = cell_at(sheet, y, "__cHei");
         row <= bottom && row * columns < MOST_LISTED_TILES; row++)
        for (uint32_t column = left; column <= right; column++)
            g_hash_table_add(sheet->tileset->used, GUINT_TO_POINTER(row * columns + column));
}

static const Sheet *sheet_named(const Project *project, const Element *element, const char *key)
{
    return g_hash_table_lookup(project->sheets, element_value_or(element, key, ""));
}

static void mark_tiles(const Project *project, const Element *element, const Sheet *sheet);

/* A level may give a layer another tileset, to which the layer's rules then apply. They are
 * searched without the definitions, so that no file can lead back here. */
static void mark_rules_of(const Project *project, const Element *layer, const Sheet *sheet)
{
    FOR_EACH_ITEM(definition, project->definitions, "layers")
        if (g_strcmp0(element_value(definition, "uid"), element_value(layer, "layerDefUid")) == 0)
            FOR_EACH_ITEM(group, definition, "autoRuleGroups")
                mark_tiles(&(Project){project->sheets}, group, sheet);
}

static void mark_tiles(const Project *project, const Element *element, const Sheet *sheet)
{
    static const char *const uid_keys[] = {"__tilesetDefUid", "tilesetDefUid", "autoTilesetDefUid",
                                           "tilesetId",       "tilesetUid",    "iconTilesetUid"};
    static const char *const id_keys[] = {"t", "tileId", "tileIds"};
    for (size_t i = 0; i < G_N_ELEMENTS(uid_keys); i++) {
        const Sheet *named = sheet_named(project, element, uid_keys[i]);
        if (named) {
            sheet = named;
            sheet->tileset->is_placed = true;
        }
    }
    if (element_is(element, "tilesets") && !element->is_array) /* its tags and its custom data */
        sheet = sheet_named(project, element, "uid");
    if (sheet && element_attribute(element, "overrideTilesetUid"))
        mark_rules_of(project, element, sheet);
    if (sheet_named(project, element, "tilesetUid") && element_attribute(element, "w"))
        mark_rectangle(sheet_named(project, element, "tilesetUid"), element);
    if (sheet && element_is(element, "tileRectsIds"))
        used_tileset_mark(sheet->tileset, element_value(element, "value"));
    for (size_t i = 0; sheet && i < G_N_ELEMENTS(id_keys); i++)
        used_tileset_mark(sheet->tileset, element_value(element, id_keys[i]));
    FOR_EACH_CHILD(child, element)
        mark_tiles(project, child, sheet);
}

static void open_project(Project *project, TileUse *use, const Element *root)
{
    g_hash_table_remove_all(project->sheets);
    project->definitions = element_child(root, "defs");
    FOR_EACH_ITEM(definition, project->definitions, "tilesets") {
        const char *image = element_value(definition, "relPath");
        if (!image || !element_value(definition, "uid")) /* such as LDtk's own icons */
            continue;
        g_autofree char *path = path_beside(root->place.file, image);
        int side = tile_use_number(definition, "tileGridSize");
        Sheet sheet = {tile_use_tileset(use, element_value_or(definition, "identifier", ""),
                                        definition->place, path, (Size){side, side}),
                       definition};
        double count =
            (double)tile_use_number(definition, "__cWid") * tile_use_number(definition, "__cHei");
        used_tileset_set_count(sheet.tileset, (uint32_t)fmin(count, MOST_LISTED_TILES));
        g_hash_table_insert(project->sheets, (void *)element_value(definition, "uid"),
                            g_memdup2(&sheet, sizeof sheet));
    }
}

/* A project's level files follow it in the list of documents. */
void tile_use_add_ldtk(TileUse *use, const Load *load)
{
    g_autoptr(GHashTable) sheets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Project project = {sheets};
    for (guint i = 0; i < load->documents->len; i++) {
        const Element *root = ((const Document *)load->documents->pdata[i])->root;
        if (element_is(root, "ldtk"))
            open_project(&project, use, root);
        if (element_is(root, "ldtk") || element_is(root, "ldtkl"))
            mark_tiles(&project, root, NULL);
    }
}
