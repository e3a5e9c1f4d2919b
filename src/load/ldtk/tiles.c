/* Tile layers, auto-layers and IntGrid layers. */
#include <stdlib.h>

#include "base/text.h"
#include "load/ldtk/stack.h"
#include "load/tiled/encodings.h"

typedef struct {
    LdtkReader *reader;
    const Image *sheet;
    const char *name;
    int cell_side, tile_side;
    Vec pivot;
    bool has_reported; /* only the first tile outside the sheet is reported */
} TileReader;

/* A tile of another size than its cell is aligned by the layer's pivot, which a flip mirrors. */
static int corner_along(const TileReader *tiles, double cell, double pivot, bool is_flipped,
                        int length)
{
    double corner = cell + (is_flipped ? 1 - pivot : pivot) * (tiles->cell_side - tiles->tile_side);
    return floor_to_int(snap(corner)) + (is_flipped ? tiles->tile_side - length : 0);
}

static void clip_to_sheet(TileReader *tiles, const Element *tile, PlacedTile *placed)
{
    Rect sheet = image_rect(tiles->sheet);
    if (rect_contains(sheet, (Rect){placed->region.x, placed->region.y, 1, 1})) {
        placed->region = rect_intersect(placed->region, sheet); /* the last row may be short */
        return;
    }
    if (!tiles->has_reported)
        value_reject(tiles->reader->faults, element_attribute(tile, "src"),
                     "within the tileset's image, which is %dx%d", sheet.width, sheet.height);
    tiles->has_reported = true;
    placed->image = NULL;
}

static bool read_tile(TileReader *tiles, const Element *tile, PlacedTile *placed)
{
    LdtkReader *reader = tiles->reader;
    double at[2];
    double source[2];
    if (!ldtk_numbers(reader, tile, "px", at, 2) || !ldtk_numbers(reader, tile, "src", source, 2))
        return false;
    int64_t flips = value_integer(reader->faults, tile, "f", 0, 0, 3);
    *placed = (PlacedTile){
        tiles->sheet,
        {floor_to_int(source[0]), floor_to_int(source[1]), tiles->tile_side, tiles->tile_side},
        .flips = (flips & 1 ? CELL_FLIP_X : 0) | (flips & 2 ? CELL_FLIP_Y : 0),
        .alpha = value_fraction(reader->faults, tile, "a", 1),
        .id = (uint32_t)value_integer(reader->faults, tile, "t", 0, 0, G_MAXINT),
        .tileset_name = tiles->name,
    };
    if (tiles->sheet)
        clip_to_sheet(tiles, tile, placed);
    Size size = {placed->region.width, placed->region.height};
    placed->box = (Rect){corner_along(tiles, at[0], tiles->pivot.x, flips & 1, size.width),
                         corner_along(tiles, at[1], tiles->pivot.y, flips & 2, size.height),
                         size.width, size.height};
    return true;
}

static void add_tiles(LdtkReader *reader, const LdtkLayer *layer, const Element *tileset, int side)
{
    const char *list = layer->type == LDTK_TILES ? "gridTiles" : "autoLayerTiles";
    if (!element_first_item(layer->instance, list))
        return;
    if (!ldtk_has_sheet(tileset)) {
        faults_warning(reader->faults, FAULT_EDITOR_ART,
                       element_place_of(layer->instance, "__tilesetDefUid"),
                       "this layer's tileset has no image file, so its tiles are left out");
        return;
    }
    TileReader tiles = {reader, ldtk_sheet(reader, tileset), element_value(tileset, "identifier"),
                        side};
    tiles.tile_side = ldtk_size(reader, tileset, "tileGridSize");
    tiles.pivot = (Vec){value_fraction(reader->faults, layer->definition, "tilePivotX", 0),
                        value_fraction(reader->faults, layer->definition, "tilePivotY", 0)};
    g_autoptr(TileStack) stack =
        tile_stack_create(reader, layer->node, layer->level_size, (Size){side, side});
    FOR_EACH_ITEM(tile, layer->instance, list) {
        PlacedTile placed;
        if (!stack || (read_tile(&tiles, tile, &placed) && !tile_stack_add(stack, placed)))
            break;
    }
}

/* From each IntGrid value to a PlacedTile of its colour. */
static GHashTable *read_palette(LdtkReader *reader, const Element *definition)
{
    GHashTable *palette = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    int64_t position = 0;
    FOR_EACH_ITEM(value, definition, "intGridValues") {
        Image *pixel = scene_own(reader->loader->scene, image_create((Size){1, 1}),
                                 (GDestroyNotify)image_unref);
        *pixel->canvas.pixels = colour_to_pixel(ldtk_colour(reader, value, "color", COLOUR_BLACK));
        PlacedTile placed = {
            pixel,
            image_rect(pixel),
            .alpha = 1,
            .id = (uint32_t)value_integer(reader->faults, value, "value", ++position, 0, G_MAXINT),
            .class_name = name_intern(element_value(value, "identifier")),
        };
        g_hash_table_insert(palette, GUINT_TO_POINTER(placed.id),
                            g_memdup2(&placed, sizeof placed));
    }
    return palette;
}

/* NULL after an error. The caller frees it. */
static uint32_t *read_csv(LdtkReader *reader, const Attribute *csv, const char *owner, Size size)
{
    if (!loader_count_cells(reader->loader, csv->place, owner, size))
        return NULL;
    size_t wanted = (size_t)size.width * (size_t)size.height;
    size_t found = 0;
    g_autofree uint32_t *values = g_new0(uint32_t, wanted);
    g_autoptr(GError) error = NULL;
    if (!encoding_decode(ENCODING_CSV, csv->value, 0, values, wanted, &found, &error))
        faults_error(reader->faults, FAULT_LAYER_DATA, csv->place, "%s: %s", owner, error->message);
    else if (found != wanted)
        faults_error(reader->faults, FAULT_LAYER_DATA, csv->place,
                     "%s has %zu cells, but %dx%d takes %zu", owner, found, size.width, size.height,
                     wanted);
    else
        return g_steal_pointer(&values);
    return NULL;
}

static void add_values(LdtkReader *reader, const LdtkLayer *layer, int side)
{
    g_autofree char *quoted = text_quoted(layer->node->id ? layer->node->id : "");
    g_autofree char *owner = g_strconcat("layer ", quoted, NULL);
    const Attribute *csv = value_required(reader->faults, layer->instance, "intGridCsv");
    Size size = {0};
    size.width = ldtk_size(reader, layer->instance, "__cWid");
    size.height = ldtk_size(reader, layer->instance, "__cHei");
    g_autofree uint32_t *values =
        csv && size.width && size.height ? read_csv(reader, csv, owner, size) : NULL;
    if (!values)
        return;

    g_autoptr(GHashTable) palette = read_palette(reader, layer->definition);
    g_autoptr(TileStack) stack =
        tile_stack_create(reader, layer->node, layer->level_size, (Size){side, side});
    uint32_t unknown = 0;
    for (int i = 0; stack && i < size.width * size.height; i++) {
        if (!values[i])
            continue;
        const PlacedTile *known = g_hash_table_lookup(palette, GUINT_TO_POINTER(values[i]));
        PlacedTile placed = known ? *known : (PlacedTile){.region = {0, 0, side, side}, .alpha = 1};
        div_t at = div(i, size.width);
        placed.box = (Rect){floor_to_int((double)at.rem * side),
                            floor_to_int((double)at.quot * side), side, side};
        unknown = known || unknown ? unknown : values[i];
        if (!tile_stack_add(stack, placed))
            break;
    }
    if (unknown)
        faults_error(reader->faults, FAULT_LAYER_DATA, csv->place,
                     "%s holds the value %u, which it does not define", owner, unknown);
}

/* Tags the layer's grids so far with its name, so that colliding with that name finds them. */
static void tag_grids(LdtkReader *reader, const Node *layer, bool are_visible)
{
    const Name *tags = loader_join_names(reader->loader, NULL, (Name[]){layer->id, NULL});
    for (size_t i = 0; i < node_child_count(layer); i++) {
        node_child(layer, i)->tags = tags;
        node_child(layer, i)->now.visible = are_visible;
    }
}

void ldtk_read_tiles(LdtkReader *reader, const LdtkLayer *layer)
{
    int side = ldtk_size(reader, layer->instance, "__gridSize");
    if (!side)
        return;
    const Element *tileset =
        element_value(layer->instance, "__tilesetDefUid")
            ? ldtk_definition(reader, LDTK_TILESET, layer->instance, "__tilesetDefUid")
            : NULL;
    if (layer->type == LDTK_INT_GRID) {
        add_values(reader, layer, side);
        for (size_t i = 0; i < node_child_count(layer->node); i++)
            node_child(layer->node, i)->tile_layer.holds_values = true;
        tag_grids(reader, layer->node, !tileset || !ldtk_has_sheet(tileset));
    }
    if (tileset)
        add_tiles(reader, layer, tileset, side);
    if (layer->type != LDTK_INT_GRID)
        tag_grids(reader, layer->node, true);
}
