/* The tiles that Tiled's files use: in cells, objects and templates, and in the animations and the
 * terrain brushes of their tileset. */
#include "check/tile_use.h"
#include "load/tiled/encodings.h"

typedef struct {
    TileUse *use;
    GHashTable *paths;    /* from the place of a reference to the file that it leads to */
    GHashTable *roots;    /* by file */
    GHashTable *tilesets; /* from the place of each <tileset> to its UsedTileset */
} Reading;

static const char *file_named(const Reading *reading, const Element *element)
{
    const Attribute *source = element ? element_attribute(element, "source") : NULL;
    return source ? g_hash_table_lookup(reading->paths, &source->place) : NULL;
}

static void mark_needed_by_tileset(UsedTileset *tileset, const Element *element)
{
    used_tileset_mark(tileset, element_value(element, "tileid")); /* a frame, or a brush's tile */
    used_tileset_mark(tileset, element_value(element, "tile"));   /* the icon of a brush */
    if (element_is(element, "tile") && element_attribute(element, "terrain"))
        used_tileset_mark(tileset, element_value(element, "id"));
    if (element_is(element, "property") &&
        g_str_has_prefix(element_value_or(element, "name", ""), "animation-frame"))
        used_tileset_mark(tileset, element_value(element, "value"));
    FOR_EACH_CHILD(child, element)
        mark_needed_by_tileset(tileset, child);
}

static int compare_ids(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void list_collection(UsedTileset *tileset, const Element *definition)
{
    FOR_EACH_CHILD(tile, definition)
        if (element_is(tile, "tile") && element_child(tile, "image"))
            g_array_append_vals(tileset->ids, &(uint32_t){(uint32_t)tile_use_number(tile, "id")},
                                1);
    g_array_sort(tileset->ids, compare_ids);
}

/* NULL if its file could not be read. */
static UsedTileset *note_tileset(const Reading *reading, const Element *element)
{
    const Element *definition =
        element_attribute(element, "source")
            ? g_hash_table_lookup(reading->roots, file_named(reading, element))
            : element;
    if (!definition)
        return NULL;
    const char *sheet = file_named(reading, element_child(definition, "image"));
    UsedTileset *tileset = tile_use_tileset(reading->use, element_value_or(definition, "name", ""),
                                            definition->place, sheet,
                                            (Size){tile_use_number(definition, "tilewidth"),
                                                   tile_use_number(definition, "tileheight")});
    if (!sheet && tileset->ids->len == 0)
        list_collection(tileset, definition);
    mark_needed_by_tileset(tileset, definition);
    g_hash_table_insert(reading->tilesets, (void *)&element->place, tileset);
    return tileset;
}

static void mark_placed(UsedTileset *tileset, uint32_t id)
{
    if (!tileset)
        return;
    tileset->is_placed = true;
    g_hash_table_add(tileset->used, GUINT_TO_POINTER(id));
}

/* A template counts even if no map has it yet, and then it is in no scene. */
static void note_tilesets_of(const Reading *reading, const Element *root)
{
    const Element *object = element_is(root, "template") ? element_child(root, "object") : NULL;
    uint32_t gid = 0;
    if (object)
        encoding_parse_id(element_value_or(object, "gid", "0"), &gid);
    gid &= ~CELL_FLAGS;
    FOR_EACH_CHILD(element, root) {
        UsedTileset *tileset =
            element_is(element, "tileset") ? note_tileset(reading, element) : NULL;
        uint32_t first = (uint32_t)tile_use_number(element, "firstgid");
        if (gid > 0 && gid >= first)
            mark_placed(tileset, gid - first);
    }
}

static void note_map(Node *node, void *context)
{
    const Reading *reading = context;
    const Map *map = node->kind == NODE_MAP ? node->map : NULL;
    for (guint i = 0; map && i < map->listings->len; i++) {
        const TilesetListing *listing = &g_array_index(map->listings, TilesetListing, i);
        UsedTileset *tileset = g_hash_table_lookup(reading->tilesets, &listing->place);
        if (!tileset)
            continue;
        used_tileset_set_count(tileset, tileset_sheet_count(listing->tileset));
        for (guint index = 1; index < map->tiles->len; index++)
            if (map_tile(map, index)->tileset == listing->tileset)
                mark_placed(tileset, map_tile(map, index)->id);
    }
}

void tile_use_add_tiled(TileUse *use, const Load *load)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(place_hash, place_equal);
    g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tilesets = g_hash_table_new(place_hash, place_equal);
    Reading reading = {use, paths, roots, tilesets};
    for (guint i = 0; i < load->references->len; i++) {
        FileReference *reference = &g_array_index(load->references, FileReference, i);
        g_hash_table_insert(paths, &reference->attribute.place, (void *)reference->path);
    }
    for (guint i = 0; i < load->documents->len; i++) {
        Element *root = ((const Document *)load->documents->pdata[i])->root;
        g_hash_table_insert(roots, (void *)root->place.file, root);
    }
    for (guint i = 0; i < load->documents->len; i++) {
        const Element *root = ((const Document *)load->documents->pdata[i])->root;
        if (element_is(root, "map") || element_is(root, "template"))
            note_tilesets_of(&reading, root);
    }
    if (load->scene)
        scene_visit_written(load->scene, note_map, &reading);
}
