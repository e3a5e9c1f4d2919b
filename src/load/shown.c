#include "load/shown.h"

/* A fault is harmless only if its subject is known and not seen. An unknown one counts as seen. */
struct Shown {
    GHashTable *known, *seen; /* of Place */
    GHashTable *noted;        /* the maps and tilesets that are in `known` */
    GHashTable *visited;      /* the tilesets that are in `seen` whole */
    bool was_played, shows_missing_frame;
};

static void note_tileset(GHashTable *places, const Tileset *tileset)
{
    g_hash_table_add(places, (void *)&tileset->place);
    GHashTableIter each;
    g_hash_table_iter_init(&each, tileset->tiles);
    for (void *tile; g_hash_table_iter_next(&each, NULL, &tile);)
        g_hash_table_add(places, &((Tile *)tile)->place);
}

static void note_known(Node *node, void *context)
{
    Shown *shown = context;
    g_hash_table_add(shown->known, &node->place);
    if (node->kind != NODE_MAP || !g_hash_table_add(shown->noted, (void *)node->map))
        return;
    for (guint i = 0; i < node->map->tilesets->len; i++)
        if (g_hash_table_add(shown->noted, node->map->tilesets->pdata[i]))
            note_tileset(shown->known, node->map->tilesets->pdata[i]);
}

static bool lacks_a_frame(const Animation *animation)
{
    for (size_t i = 0; animation && i < animation->frames->len; i++)
        if (!animation_frame(animation, i)->art.image)
            return true;
    return false;
}

static void note_seen_tile(Shown *shown, const Tile *tile)
{
    g_hash_table_add(shown->seen, (void *)&tile->place);
    g_hash_table_add(shown->seen, (void *)&tile->tileset->place);
    /* A missing frame may come from any tile of the tileset, so they all count as seen. */
    if (lacks_a_frame(tile->animation) && g_hash_table_add(shown->visited, (void *)tile->tileset))
        note_tileset(shown->seen, tile->tileset);
}

static void note_seen_tiles(Shown *shown, const Node *layer)
{
    const GPtrArray *tiles = layer->tile_layer.map->tiles;
    g_autofree bool *is_used = g_new0(bool, tiles->len);
    tile_grid_mark_tiles(layer->tile_layer.grid, is_used);
    for (guint i = 1; i < tiles->len; i++)
        if (is_used[i])
            note_seen_tile(shown, tiles->pdata[i]);
}

static void note_seen(Shown *shown, const Node *node)
{
    if (!shown->was_played && (!node->now.visible || node->now.opacity <= 0))
        return;
    g_hash_table_add(shown->seen, (void *)&node->place);
    if (node->kind == NODE_TILE_LAYER)
        note_seen_tiles(shown, node);
    else if (node->kind == NODE_TILE_OBJECT)
        note_seen_tile(shown, node->tile_object.tile);
    else if (node->kind == NODE_SPRITE)
        shown->shows_missing_frame |= lacks_a_frame(node->sprite.animation);
    for (size_t i = 0; i < node_child_count(node); i++)
        note_seen(shown, node_child(node, i));
}

Shown *shown_in_scene(const Scene *scene, bool was_played)
{
    Shown *shown = g_new(Shown, 1);
    *shown = (Shown){g_hash_table_new(place_hash, place_equal),
                     g_hash_table_new(place_hash, place_equal), g_hash_table_new(NULL, NULL),
                     g_hash_table_new(NULL, NULL), was_played};
    scene_visit_written(scene, note_known, shown);
    note_seen(shown, was_played ? scene->written : scene->root);
    for (guint i = 0; was_played && i < scene->templates->len; i++)
        note_seen(shown, scene->templates->pdata[i]);
    return shown;
}

void shown_free(Shown *shown)
{
    g_hash_table_unref(shown->known);
    g_hash_table_unref(shown->seen);
    g_hash_table_unref(shown->noted);
    g_hash_table_unref(shown->visited);
    g_free(shown);
}

static bool shows(const Shown *shown, const Subject *subject)
{
    switch (subject->kind) {
    case SUBJECT_LEVEL:
        break;
    case SUBJECT_NODE:
    case SUBJECT_TILESET:
    case SUBJECT_TILE:
        return g_hash_table_contains(shown->seen, &subject->place) ||
               !g_hash_table_contains(shown->known, &subject->place);
    case SUBJECT_SPRITE_ART:
        return shown->shows_missing_frame || shown->was_played;
    case SUBJECT_COLLISION:
        return shown->was_played;
    case SUBJECT_UNSEEN:
        return false;
    }
    return true;
}

/* A limit always counts, because loading leaves out whatever comes after it. */
bool fault_spoils_level(const Fault *fault)
{
    bool is_general = fault->kind == FAULT_LIMIT;
    for (guint i = 0; i < fault->subjects->len; i++)
        is_general |= g_array_index(fault->subjects, Subject, i).kind == SUBJECT_LEVEL;
    return is_general && fault->severity == SEVERITY_ERROR;
}

bool shown_is_spoilt_by(const Shown *shown, const Fault *fault)
{
    for (guint i = 0; fault->severity == SEVERITY_ERROR && i < fault->subjects->len; i++)
        if (shows(shown, &g_array_index(fault->subjects, Subject, i)))
            return true;
    return fault_spoils_level(fault);
}
