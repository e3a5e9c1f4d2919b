/* Tiled's maps and templates. A tile is identified by its tileset and its id there, never
 * by its gid. An object is described with its template filled in. */
#include <string.h>

#include "compare/describe/tiled_describer.h"
#include "document/values.h"

#define SHAPES "ellipse", "capsule", "point", "polygon", "polyline", "text"
#define LAYERS "layer", "objectgroup", "imagelayer", "group"

TiledDescriber tiled_describer_open(Describer *describer, Item *root)
{
    TiledDescriber tiled = {describer,
                            root,
                            tiled_reader_open(describer->loader),
                            g_hash_table_new(NULL, NULL),
                            g_hash_table_new(NULL, NULL),
                            g_ptr_array_new(),
                            g_array_new(FALSE, TRUE, sizeof(PaletteEntry))};
    Tileset *unknown_tiles = tileset_create();
    unknown_tiles->is_missing = true;
    g_ptr_array_add(tiled.reader.map->tilesets, unknown_tiles);
    tiled.reader.ids = tile_ids_create(tiled.reader.map);
    tile_ids_add(tiled.reader.ids, 0, unknown_tiles);
    return tiled;
}

void tiled_describer_close(TiledDescriber *tiled)
{
    tiled_reader_close(&tiled->reader);
    g_array_unref(tiled->entries);
    g_ptr_array_unref(tiled->shared_types);
    g_hash_table_unref(tiled->sizes);
    g_hash_table_unref(tiled->items);
}

/* It lasts as long as the tree. */
static const char *name_of_cell(const TiledDescriber *tiled, Cell cell, const Item **tileset)
{
    const Tile *tile = map_tile(tiled->reader.map, cell);
    *tileset = g_hash_table_lookup(tiled->items, tile->tileset);
    void *key = GUINT_TO_POINTER(tile->id | (cell & CELL_FLAGS));
    const char *known = g_hash_table_lookup(tiled->describer->tile_names, key);
    if (known)
        return known;
    g_autofree char *name = g_strdup_printf(
        "%u%s%s%s%s", tile->id, cell & CELL_FLIP_X ? " flip-x" : "",
        cell & CELL_FLIP_Y ? " flip-y" : "", cell & CELL_FLIP_DIAGONAL ? " flip-diagonal" : "",
        cell & CELL_TURN_120 ? " turn-120" : "");
    known = item_string(tiled->root, name);
    g_hash_table_insert(tiled->describer->tile_names, key, (void *)known);
    return known;
}

static Cell add_to_palette(const TiledDescriber *tiled, Item *layer, Cell cell)
{
    const Item *tileset = NULL;
    const char *name = name_of_cell(tiled, cell, &tileset);
    return item_add_tile(layer, tileset, name);
}

/* Few tiles are flipped, so only those need a hash table. */
static inline Cell palette_index(const TiledDescriber *tiled, Item *layer, Cell cell,
                                 GHashTable *flipped)
{
    if (cell & CELL_FLAGS) {
        void *key = GUINT_TO_POINTER(cell);
        if (!g_hash_table_contains(flipped, key))
            g_hash_table_insert(flipped, key, GUINT_TO_POINTER(add_to_palette(tiled, layer, cell)));
        return GPOINTER_TO_UINT(g_hash_table_lookup(flipped, key));
    }
    PaletteEntry *entry = &g_array_index(tiled->entries, PaletteEntry, cell);
    if (entry->layer != layer)
        *entry = (PaletteEntry){layer, add_to_palette(tiled, layer, cell)};
    return entry->index;
}

static void add_cells(TiledDescriber *tiled, Item *item, const Element *layer)
{
    item_add_grid(item);
    tiled_read_cells(&tiled->reader, layer, item->grid);
    g_array_set_size(tiled->entries, tiled->reader.map->tiles->len);
    g_autoptr(GHashTable) flipped = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) chunks = tile_grid_chunks(item->grid);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        const Cell *cells = tile_grid_chunk_row(item->grid, chunk.x / CHUNK_SIDE, chunk.y);
        for (int y = chunk.y; y < chunk.y + CHUNK_SIDE; y++, cells += CHUNK_SIDE) {
            Cell row[CHUNK_SIDE];
            Cell any = 0;
            for (int x = 0; x < CHUNK_SIDE; x++)
                any |= row[x] = cells[x] ? palette_index(tiled, item, cells[x], flipped) : 0;
            if (any)
                tile_grid_set_row(item->grid, chunk.x, y, row, CHUNK_SIDE);
        }
    }
}

static const Tile *add_tile_of_object(TiledDescriber *tiled, Item *item, const Element *object,
                                      TileIds *ids)
{
    Cell cell = tiled_read_gid(tiled->reader.faults, object);
    tile_ids_resolve(ids, &cell, 1);
    if (cell) {
        const Item *tileset = NULL;
        const char *name = name_of_cell(tiled, cell, &tileset);
        item_add_fact(item, "tile", name)->tileset = tileset;
    }
    return cell ? map_tile(tiled->reader.map, cell) : NULL;
}

/* An object with no width or height takes that of its tile. */
static void add_length(Item *item, const Element *object, const char *name, int of_tile)
{
    g_autofree char *natural = g_strdup_printf("%d", of_tile);
    const char *given = element_value(object, name);
    const char *length = given && *given ? describe_number(item, given) : "0";
    describe_real(item_add_fact(item, name, strcmp(length, "0") == 0 ? natural : length), object);
}

static void add_points(Item *item, const Element *shape)
{
    g_autoptr(GString) spelt = g_string_new(NULL);
    g_auto(GStrv) numbers = g_strsplit_set(element_value(shape, "points"), ", \t\r\n", -1);
    int count = 0;
    for (char **number = numbers; *number; number++)
        if (**number)
            g_string_append_printf(spelt, "%s%c", describe_number(item, *number),
                                   count++ % 2 ? ' ' : ',');
    describe_real(item_add_fact(item, "points", g_strchomp(spelt->str)), shape);
}

static bool add_shape(Item *item, const Element *object)
{
    FOR_EACH_CHILD(shape, object) {
        if (!g_strv_contains(WORDS(SHAPES), shape->name))
            continue;
        item_add_fact(item, "shape", shape->name);
        describe_tiled_attributes(item, shape, NULL, WORDS("points"));
        if (element_value(shape, "points"))
            add_points(item, shape);
        if (element_is(shape, "text"))
            item_add_fact(item, "text", shape->text);
        return true;
    }
    return false;
}

/* The template's object, and the numbering of its tiles; or NULL. */
static const Element *open_template(TiledDescriber *tiled, Item *item, const Element *object,
                                    TileIds **ids)
{
    const Attribute *source = element_attribute(object, "template");
    const Element *root =
        source ? describe_follow(tiled->describer, item, source, "template") : NULL;
    if (!root)
        return NULL;
    *ids = g_hash_table_lookup(tiled->reader.templates, root);
    if (!*ids) {
        *ids = tile_ids_create(tiled->reader.map);
        g_hash_table_insert(tiled->reader.templates, (void *)root, *ids);
        tile_ids_add(*ids, 0, tiled->reader.map->tilesets->pdata[0]);
        tiled_add_tilesets(tiled, root, *ids);
    }
    return element_child(root, "object");
}

static void add_object(TiledDescriber *tiled, Item *layer, const Element *element)
{
    Item *item =
        item_create(layer, "object", element_value(element, "name"),
                    ITEM_ORDERED | ITEM_ID_MATTERS | ITEM_RENAMABLE | ITEM_PLACED, element->place);
    item->id = item_string(item, element_value(element, "id"));
    TileIds *inherited_ids = NULL;
    const Element *inherited = open_template(tiled, item, element, &inherited_ids);
    if (inherited && !item->name && g_strcmp0(element_value(inherited, "name"), "") != 0)
        item->name = item_string(item, element_value(inherited, "name"));
    const Tile *tile = add_tile_of_object(tiled, item, element, tiled->reader.ids);
    if (!tile && inherited)
        tile = add_tile_of_object(tiled, item, inherited, inherited_ids);
    const Element *sized = tiled_size_giver(element, inherited);
    const TileSizes *sizes = tile ? g_hash_table_lookup(tiled->sizes, tile->tileset) : NULL;
    Size natural = sizes ? tile_sizes_get(sizes, tile->id) : (Size){0};
    add_length(item, sized, "width", natural.width);
    add_length(item, sized, "height", natural.height);
    describe_tiled_attributes(
        item, element, inherited,
        WORDS("id", "name", "gid", "template", "width", "height", "ellipse", "capsule", "point"));
    if (!add_shape(item, element) && !(inherited && add_shape(item, inherited)))
        item_add_fact(item, "shape", "rectangle")->is_default = true;
    describe_tiled_properties(tiled->describer, item, element, inherited);
    describe_tiled_children(tiled->describer, item, element, WORDS(SHAPES, "properties"));
}

static void add_contents(TiledDescriber *tiled, Item *item, const Element *element)
{
    describe_tiled_children(tiled->describer, item, element,
                            WORDS(LAYERS, "object", "data", "tileset"));
    FOR_EACH_CHILD(child, element) {
        if (element_is(child, "object"))
            add_object(tiled, item, child);
        else if (g_strv_contains(WORDS(LAYERS), child->name))
            tiled_add_layer(tiled, item, child, element_is(child, "group") ? "group" : "layer");
    }
}

void tiled_add_layer(TiledDescriber *tiled, Item *parent, const Element *element, const char *kind)
{
    Item *item = item_create(parent, kind, element_value(element, "name"),
                             ITEM_ORDERED | ITEM_RENAMABLE, element->place);
    if (strcmp(kind, "collision") == 0) /* a tile has only one */
        item->traits = ITEM_RENAMABLE;
    else
        item->id = item_string(item, element_value(element, "id"));
    if (strcmp(kind, "layer") == 0)
        item_add_fact(item, "type", element_is(element, "layer") ? "tilelayer" : element->name);
    describe_tiled_attributes(item, element, NULL,
                              WORDS("id", "name", "width", "height", "startx", "starty", "data",
                                    "encoding", "compression", JSON_IMAGE));
    if (element_is(element, "layer"))
        add_cells(tiled, item, element);
    if (element_is(element, "imagelayer")) {
        describe_axis(item, "offsetx", AXIS_X, 1);
        describe_axis(item, "offsety", AXIS_Y, 1);
    }
    add_contents(tiled, item, element);
}

void describe_tiled(Describer *describer, Item *item, const Element *root)
{
    Loader *loader = describer->loader;
    /* What the reader makes is freed after each map of a world, and not after the last. */
    g_autoptr(Scene) scratch = scene_create(root->place);
    Scene *outer = loader->scene;
    loader->scene = scratch;
    TiledDescriber tiled = tiled_describer_open(describer, item);
    tiled.reader.size =
        (Size){(int)value_integer(loader->faults, root, "width", 0, 0, TILED_LARGEST_SIZE),
               (int)value_integer(loader->faults, root, "height", 0, 0, TILED_LARGEST_SIZE)};
    tiled.reader.is_infinite = value_flag(loader->faults, root, "infinite", false);
    tiled_add_tilesets(&tiled, root, tiled.reader.ids);
    if (element_is(root, "tileset")) {
        tiled_fill_tileset(&tiled, item, root);
    } else {
        describe_tiled_attributes(item, root, NULL, WORDS(BOOKKEEPING));
        add_contents(&tiled, item, root);
    }
    if (element_is(root, "map"))
        describe_tiled_area(item, root);
    describe_tiled_types(describer, item, root, tiled.shared_types);
    tiled_describer_close(&tiled);
    loader->scene = outer;
}
