#include "load/symbols.h"

#include <string.h>

#include "scene/selector.h"
#include "scene/tile_traits.h"

struct Symbols {
    GHashTable *files[SYMBOL_KIND_COUNT]; /* by name */
};

Symbols *symbols_create(void)
{
    Symbols *symbols = g_new(Symbols, 1);
    for (SymbolKind kind = 0; kind < SYMBOL_KIND_COUNT; kind++)
        symbols->files[kind] = g_hash_table_new(NULL, NULL);
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    for (SymbolKind kind = 0; symbols && kind < SYMBOL_KIND_COUNT; kind++)
        g_hash_table_unref(symbols->files[kind]);
    g_free(symbols);
}

typedef struct {
    Symbols *symbols;
    const Scene *scene;
    const char *file;     /* of the node that is being visited */
    GHashTable *tilesets; /* those done, since many maps may share one */
} Collector;

static void add(const Collector *collector, SymbolKind kind, Name name)
{
    if (name)
        g_hash_table_insert(collector->symbols->files[kind], (void *)name, (void *)collector->file);
}

static void add_list(const Collector *collector, SymbolKind kind, const Name *names)
{
    for (; names && *names; names++)
        add(collector, kind, *names);
}

static void add_properties(const Collector *collector, const GArray *properties)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        add(collector, SYMBOL_PROPERTY, property->name);
        if (strcmp(property->value, "true") == 0 || strcmp(property->value, "false") == 0)
            add(collector, SYMBOL_FLAG, property->name);
    }
}

static void add_tile(const Collector *collector, const Tile *tile)
{
    add(collector, SYMBOL_TILE, tile->class_name);
    add_properties(collector, tile->properties);
    for (guint i = 0; i < collector->scene->selectors->len; i++) {
        const Selector *selector = collector->scene->selectors->pdata[i];
        if (selector->kind != SELECT_BY_NAMES && selector_picks_tile(selector, NULL, tile))
            add(collector, SYMBOL_TILE, selector->name);
    }
}

/* A tile that its tileset describes counts even if no layer uses it. */
static void add_if_described(G_GNUC_UNUSED void *id, void *tile, void *collector)
{
    if (((const Tile *)tile)->place.file)
        add_tile(collector, tile);
}

static void add_tilesets(const Collector *collector, const Map *map)
{
    for (Cell cell = 1; cell < map->tiles->len; cell++)
        if (!map_tile(map, cell)->place.file)
            add_tile(collector, map_tile(map, cell));
    for (guint i = 0; i < map->tilesets->len; i++) {
        const Tileset *tileset = map->tilesets->pdata[i];
        if (!g_hash_table_add(collector->tilesets, (void *)tileset))
            continue;
        add(collector, SYMBOL_TILESET, name_intern(tileset->name));
        g_hash_table_foreach(tileset->tiles, add_if_described, (void *)collector);
    }
}

static void add_tile_layer(const Collector *collector, const Node *layer)
{
    if (layer->tile_layer.is_stacked) /* its tilesets are its own, and not the level's */
        add_tilesets(collector, layer->tile_layer.map);
    if (layer->tile_layer.holds_values)
        add_list(collector, SYMBOL_TILESET, layer->tags);
    for (guint i = 0; layer->tile_traits && i < layer->tile_traits->names->len; i++)
        add(collector, SYMBOL_TILE, ((const TileName *)layer->tile_traits->names->pdata[i])->name);
}

static void add_node(Node *node, void *context)
{
    Collector *collector = context;
    collector->file = node->place.file;
    add(collector, SYMBOL_NODE, node->id);
    add(collector, SYMBOL_NODE, node->template);
    add(collector, SYMBOL_TEMPLATE, node->template);
    add_list(collector, SYMBOL_NODE, node->tags);
    add_list(collector, SYMBOL_NODE, node->aliases ? (const Name *)node->aliases->data : NULL);
    const GArray *named = node->kind == NODE_SPRITE ? node->sprite.named : NULL;
    for (guint i = 0; named && i < named->len; i++)
        add(collector, SYMBOL_ANIMATION, g_array_index(named, NamedAnimation, i).name);

    /* A <map> stands in the scene's file, but its properties and tiles are those of its layers. */
    if (node->kind == NODE_MAP && node_child_count(node) > 0)
        collector->file = node_child(node, 0)->place.file;
    add_properties(collector, node->properties);
    if (node->kind == NODE_MAP)
        add_tilesets(collector, node->map);
    if (node->kind == NODE_TILE_LAYER)
        add_tile_layer(collector, node);
}

void symbols_add_tree(Symbols *symbols, const Scene *scene, Node *root)
{
    g_autoptr(GHashTable) tilesets = g_hash_table_new(NULL, NULL);
    node_visit(root, add_node, &(Collector){symbols, scene, .tilesets = tilesets});
}

void symbols_add_scene(Symbols *symbols, const Scene *scene)
{
    g_autoptr(GHashTable) tilesets = g_hash_table_new(NULL, NULL);
    scene_visit_written(scene, add_node, &(Collector){symbols, scene, .tilesets = tilesets});
}

static void insert(void *name, void *file, void *table)
{
    g_hash_table_insert(table, name, file);
}

void symbols_add_all(Symbols *symbols, const Symbols *more)
{
    for (SymbolKind kind = 0; kind < SYMBOL_KIND_COUNT; kind++)
        g_hash_table_foreach(more->files[kind], insert, symbols->files[kind]);
}

const char *symbols_find(const Symbols *symbols, SymbolKind kind, Name name)
{
    return symbols ? g_hash_table_lookup(symbols->files[kind], name) : NULL;
}

static void append(void *name, G_GNUC_UNUSED void *file, void *names)
{
    g_ptr_array_add(names, name);
}

void symbols_list(const Symbols *symbols, SymbolKind kind, GPtrArray *names)
{
    if (symbols)
        g_hash_table_foreach(symbols->files[kind], append, names);
}
