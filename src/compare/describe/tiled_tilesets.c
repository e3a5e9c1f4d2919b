/* Tiled's tilesets. One that has a file of its own is described once, for all the maps that use it.
 */
#include "base/path.h"
#include "compare/describe/tiled_describer.h"
#include "document/values.h"

static void add_tiles(TiledDescriber *tiled, Item *tileset, const Element *root)
{
    g_autoptr(GHashTable) tiles = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_CHILD(element, root) {
        if (!element_is(element, "tile"))
            continue;
        const char *id = element_value(element, "id");
        Item *tile = id ? g_hash_table_lookup(tiles, id) : NULL;
        tile = tile ? tile : item_create(tileset, "tile", id, ITEM_SCOPE, element->place);
        if (id)
            g_hash_table_insert(tiles, (void *)id, tile);
        describe_tiled_attributes(tile, element, NULL, WORDS(JSON_IMAGE, "id"));
        describe_tiled_children(tiled->describer, tile, element, WORDS("objectgroup"));
        FOR_EACH_CHILD(shapes, element)
            if (element_is(shapes, "objectgroup") && shapes->first_child)
                tiled_add_layer(tiled, tile, shapes, "collision");
    }
}

void tiled_fill_tileset(TiledDescriber *tiled, Item *item, const Element *root)
{
    item->name = item_string(item, element_value(root, "name"));
    describe_tiled_attributes(item, root, NULL, WORDS(BOOKKEEPING, JSON_IMAGE, "name", "firstgid"));
    describe_tiled_children(tiled->describer, item, root, WORDS("tile"));
    add_tiles(tiled, item, root);
}

/* A tileset's file, with all that describing it did, so that each use can do the same. */
typedef struct {
    Item *item; /* NULL if the file cannot be read */
    TileSizes *sizes;
    GPtrArray *types, *refused;
    Faults *faults, *lost;
} SharedTileset;

static void shared_tileset_free(void *data)
{
    SharedTileset *shared = data;
    item_free(shared->item);
    g_clear_pointer(&shared->sizes, tile_sizes_free);
    g_ptr_array_unref(shared->types);
    g_ptr_array_unref(shared->refused);
    faults_free(shared->faults);
    faults_free(shared->lost);
    g_free(shared);
}

typedef struct {
    const Describer *describer;
    const Attribute *source;
} TilesetRequest;

static void *describe_shared_tileset(const void *context)
{
    const TilesetRequest *request = context;
    SharedTileset shared = {.types = g_ptr_array_new(),
                            .refused = g_ptr_array_new_with_free_func(g_free),
                            .faults = faults_create(),
                            .lost = faults_create()};
    Describer describer = *request->describer;
    g_autoptr(GHashTable) tile_names = g_hash_table_new(NULL, NULL);
    describer.tile_names = tile_names;
    describer.lost = shared.lost;
    describer.refused = shared.refused;
    Faults *outer = describer.loader->faults;
    describer.loader->faults = shared.faults;
    g_autoptr(Item) item =
        item_create(NULL, "tileset", NULL, ITEM_SCOPE | ITEM_SHARED, request->source->place);
    const Element *root = describe_follow(&describer, item, request->source, "tileset");
    if (root) {
        TiledDescriber tiled = tiled_describer_open(&describer, item);
        item->place = root->place;
        tiled_fill_tileset(&tiled, item, root);
        tiled_describer_close(&tiled);
        item_finish(item);
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        describe_gather_types(item, seen, shared.types);
        shared.sizes = tile_sizes_measure(describer.loader->assets, root);
        shared.item = g_steal_pointer(&item);
    }
    describer.loader->faults = outer;
    return g_memdup2(&shared, sizeof shared);
}

/* NULL if it cannot be read, or if a shared tileset names it, which it might do in a circle. Its
 * paths are spelt from the level's folder, so the way from there is a part of its key. */
static const SharedTileset *share_tileset(Describer *describer, const Attribute *source)
{
    if (describer->refused)
        return NULL;
    const Attribute *reference = references_resolve(describer->references, source);
    g_autofree char *target = describe_target(reference);
    g_autofree char *relative = path_from_folder(describer->folder, target);
    g_autofree char *key = g_strconcat(target, "\n", relative, NULL);
    const SharedTileset *shared =
        shared_files_once(describer->shared, key, describe_shared_tileset,
                          &(TilesetRequest){describer, source}, shared_tileset_free);
    if (!shared->item)
        return NULL;
    references_note(describer->references, reference, "tileset", relative, false);
    faults_add_all(describer->loader->faults, shared->faults);
    faults_add_all(describer->lost, shared->lost);
    for (guint i = 0; i < shared->refused->len; i++)
        describe_touch(describer, shared->refused->pdata[i]);
    return shared;
}

/* A new reference to one that accepts any tile id. The maps of a world use the same for a shared
 * tileset, so that each of its tiles is made once. `shared` may be NULL. */
static Tileset *blank_tileset_for(const Describer *describer, const SharedTileset *shared)
{
    Tileset *tileset = g_hash_table_lookup(describer->blank_tilesets, shared);
    if (tileset)
        return tileset_ref(tileset);
    tileset = tileset_create();
    tileset->is_missing = true;
    if (shared)
        g_hash_table_insert(describer->blank_tilesets, (void *)shared, tileset_ref(tileset));
    return tileset;
}

static Tileset *add_tileset(TiledDescriber *tiled, const Element *element)
{
    Item *item = item_create(tiled->root, "tileset", NULL, ITEM_SCOPE | ITEM_RENAMABLE | ITEM_BULKY,
                             element->place);
    const Attribute *source = element_attribute(element, "source");
    const SharedTileset *shared = source ? share_tileset(tiled->describer, source) : NULL;
    const Element *root = source ? NULL : element;
    if (source && !shared)
        root = describe_follow(tiled->describer, item, source, "tileset");
    const void *key = shared ? (const void *)shared : root;
    Tileset *tileset = key ? g_hash_table_lookup(tiled->reader.tilesets, key) : NULL;
    if (tileset) { /* described already, so drop the item just made */
        g_ptr_array_set_size(tiled->root->children, (int)tiled->root->children->len - 1);
        return tileset;
    }
    tileset = blank_tileset_for(tiled->describer, shared);
    g_ptr_array_add(tiled->reader.map->tilesets, tileset);
    g_hash_table_insert(tiled->items, tileset, item);
    if (key)
        g_hash_table_insert(tiled->reader.tilesets, (void *)key, tileset);
    if (shared) {
        item->shared = shared->item;
        item->name = item_string(item, shared->item->name);
        for (guint i = 0; i < shared->item->facts.len; i++)
            item_add_lasting_fact(item, *item_fact(shared->item, i));
        g_ptr_array_extend(tiled->shared_types, shared->types, NULL, NULL);
        g_hash_table_insert(tiled->sizes, tileset, shared->sizes);
    } else if (root) {
        tiled_fill_tileset(tiled, item, root);
        TileSizes *sizes = tile_sizes_measure(tiled->describer->loader->assets, root);
        scene_own(tiled->describer->loader->scene, sizes, (GDestroyNotify)tile_sizes_free);
        g_hash_table_insert(tiled->sizes, tileset, sizes);
    } else {
        g_assert(item->facts.len == 1); /* the path, which describe_follow left */
        g_autofree char *name = g_path_get_basename(item_fact(item, 0)->value);
        item->name = item_string(item, name);
    }
    return tileset;
}

/* A map may embed a tileset that one of its templates names by file. If the newest tileset is such
 * a duplicate, this drops it in favour of the earlier one. */
static void merge_if_duplicate(TiledDescriber *tiled, Tileset *tileset)
{
    GPtrArray *all = tiled->root->children;
    Item *item = g_hash_table_lookup(tiled->items, tileset);
    g_assert(item == all->pdata[all->len - 1]);
    for (guint i = 0; i + 1 < all->len; i++) {
        Item *earlier = all->pdata[i];
        if (earlier->kind != item->kind || earlier->name != item->name) /* both are interned */
            continue;
        item_finish(earlier);
        item_finish(item);
        if (earlier->digest == item->digest) {
            g_hash_table_insert(tiled->items, tileset, earlier);
            g_ptr_array_set_size(all, (int)all->len - 1);
            return;
        }
    }
}

void tiled_add_tilesets(TiledDescriber *tiled, const Element *parent, TileIds *ids)
{
    FOR_EACH_CHILD(element, parent) {
        if (!element_is(element, "tileset"))
            continue;
        int64_t first = value_integer(tiled->reader.faults, element, "firstgid", 1, 1, ~CELL_FLAGS);
        guint known = tiled->root->children->len;
        Tileset *tileset = add_tileset(tiled, element);
        if (ids != tiled->reader.ids && tiled->root->children->len == known + 1)
            merge_if_duplicate(tiled, tileset);
        tile_ids_add(ids, (uint32_t)first, tileset);
    }
}
