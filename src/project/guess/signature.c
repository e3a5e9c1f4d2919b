#include "project/guess/signature.h"

#include "project/guess/words.h"

static void note_names(Node *node, void *context)
{
    const Signature *signature = context;
    if ((node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER) && node->id)
        g_hash_table_add(signature->layers, (void *)node->id);
    const GPtrArray *tiles = node->kind == NODE_TILE_LAYER && !node->tile_layer.holds_values
                                 ? node->tile_layer.map->tiles
                                 : NULL;
    for (guint i = 1; tiles && i < tiles->len; i++) {
        const Tileset *tileset = ((const Tile *)tiles->pdata[i])->tileset;
        if (i == 1 || tileset != ((const Tile *)tiles->pdata[i - 1])->tileset)
            g_hash_table_add(signature->tilesets, (void *)g_intern_string(tileset->name));
    }
}

Signature signature_of(Node *level)
{
    Signature signature = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    node_visit(level, note_names, &signature);
    return signature;
}

void signature_release(Signature *signature)
{
    g_clear_pointer(&signature->tilesets, g_hash_table_unref);
    g_clear_pointer(&signature->layers, g_hash_table_unref);
}

/* `except` are phrases for the names that do not count, or NULL. */
static guint count_shared(GHashTable *a, GHashTable *b, const char *except)
{
    guint count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, a);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        count += g_hash_table_contains(b, name) && !(except && words_are(name, except));
    return count;
}

/* A game may have a tileset for each of its worlds, so layers that are much alike are enough. */
bool signatures_are_alike(const Signature *a, const Signature *b)
{
    guint most = MAX(g_hash_table_size(a->layers), g_hash_table_size(b->layers));
    guint fewest = MIN(g_hash_table_size(a->layers), g_hash_table_size(b->layers));
    guint layers = count_shared(a->layers, b->layers, NULL);
    if (layers > 0 && layers * 3 >= fewest && count_shared(a->tilesets, b->tilesets, NULL) > 0)
        return true;
    return layers * 3 >= most * 2 &&
           count_shared(a->layers, b->layers, "tile layer, object layer, layer") >= 2;
}
