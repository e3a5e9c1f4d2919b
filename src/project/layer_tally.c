#include "project/layer_tally.h"

#include "project/guess/things.h"

bool scene_is_tiled_map(const Scene *scene)
{
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    return maps->len == 1 && maps->pdata[0] == scene->level && !scene->level->map->neighbours;
}

static void add_layer(Node *node, void *layers)
{
    if ((node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER) && node->id)
        g_ptr_array_add(layers, node);
}

GPtrArray *map_list_layers(Node *map)
{
    GPtrArray *layers = g_ptr_array_new();
    node_visit(map, add_layer, layers);
    return layers;
}

static Name tileset_name(const Map *map, guint index)
{
    return g_intern_string(((const Tileset *)map->tilesets->pdata[index])->name);
}

bool layer_use_shares_tileset(const LayerUse *use, const Map *map)
{
    for (guint i = 0; i < map->tilesets->len; i++)
        if (g_hash_table_contains(use->tilesets, tileset_name(map, i)))
            return true;
    return false;
}

static void layer_use_release(void *use)
{
    g_hash_table_unref(((LayerUse *)use)->tilesets);
}

/* `indexes` gives each name's index in the tally, plus one. */
static LayerUse *use_of(LayerTally *tally, GHashTable *indexes, const Node *layer)
{
    if (!g_hash_table_contains(indexes, layer->id)) {
        LayerUse use = {layer->id, layer_wall_evidence(layer), 0, g_hash_table_new(NULL, NULL)};
        g_array_append_val(tally->layers, use);
        g_hash_table_insert(indexes, (void *)layer->id, GUINT_TO_POINTER(tally->layers->len));
    }
    return &g_array_index(tally->layers, LayerUse,
                          GPOINTER_TO_UINT(g_hash_table_lookup(indexes, layer->id)) - 1);
}

static void count_map(LayerTally *tally, GHashTable *indexes, Node *map)
{
    g_autoptr(GPtrArray) layers = map_list_layers(map);
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    tally->maps++;
    for (guint i = 0; i < layers->len; i++) {
        const Node *layer = layers->pdata[i];
        if (!g_hash_table_add(counted, (void *)layer->id))
            continue;
        LayerUse *use = use_of(tally, indexes, layer);
        use->maps++;
        for (guint j = 0; j < map->map->tilesets->len; j++)
            g_hash_table_add(use->tilesets, (void *)tileset_name(map->map, j));
    }
}

LayerTally *layer_tally_of_levels(const GPtrArray *scenes)
{
    LayerTally tally = {g_array_new(FALSE, FALSE, sizeof(LayerUse))};
    g_array_set_clear_func(tally.layers, layer_use_release);
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < scenes->len; i++) {
        const Scene *scene = scenes->pdata[i];
        if (scene_is_tiled_map(scene))
            count_map(&tally, indexes, scene->level);
    }
    return g_memdup2(&tally, sizeof tally);
}

void layer_tally_free(LayerTally *tally)
{
    g_array_unref(tally->layers);
    g_free(tally);
}

bool layer_tally_is_common(const LayerTally *tally, Name name)
{
    for (guint i = 0; i < tally->layers->len; i++)
        if (g_array_index(tally->layers, LayerUse, i).name == name)
            return g_array_index(tally->layers, LayerUse, i).maps * 2 >= tally->maps;
    return tally->maps == 0;
}
