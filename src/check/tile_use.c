#include "check/tile_use.h"

#include "base/path.h"
#include "base/text.h"

struct TileUse {
    GPtrArray *tilesets;
    GHashTable *by_key;
    GHashTable *sheets;     /* from a sheet and its tiles' size to the set of ids in use */
    GHashTable *real_paths; /* by interned path, since many maps name the same few files */
};

static void used_tileset_free(void *tileset)
{
    g_array_unref(((UsedTileset *)tileset)->ids);
    g_free(tileset);
}

TileUse *tile_use_create(void)
{
    TileUse use = {
        g_ptr_array_new_with_free_func(used_tileset_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    return g_memdup2(&use, sizeof use);
}

void tile_use_free(TileUse *use)
{
    g_ptr_array_unref(use->tilesets);
    g_hash_table_unref(use->by_key);
    g_hash_table_unref(use->sheets);
    g_hash_table_unref(use->real_paths);
    g_free(use);
}

void tile_use_add(TileUse *use, const Load *load)
{
    tile_use_add_tiled(use, load);
    tile_use_add_ldtk(use, load);
}

const GPtrArray *tile_use_tilesets(const TileUse *use)
{
    return use->tilesets;
}

UsedTileset *tile_use_tileset(TileUse *use, const char *name, Place place, const char *sheet,
                              Size tile)
{
    const char *file = g_intern_string(sheet ? sheet : place.file);
    if (!g_hash_table_contains(use->real_paths, file))
        g_hash_table_insert(use->real_paths, (void *)file, path_real(file));
    const char *real = g_hash_table_lookup(use->real_paths, file);
    g_autofree char *art = sheet ? g_strdup_printf("%s\n%dx%d", real, tile.width, tile.height)
                                 : g_strdup_printf("%s\n%d:%d", real, place.line, place.column);
    g_autofree char *key = g_strconcat(art, "\n", name, NULL);
    UsedTileset *tileset = g_hash_table_lookup(use->by_key, key);
    if (tileset)
        return tileset;
    if (!g_hash_table_contains(use->sheets, art))
        g_hash_table_insert(use->sheets, g_strdup(art), g_hash_table_new(NULL, NULL));
    tileset = g_new(UsedTileset, 1);
    *tileset = (UsedTileset){g_intern_string(name),
                             place,
                             sheet ? real : NULL,
                             false,
                             g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                             g_hash_table_lookup(use->sheets, art)};
    g_ptr_array_add(use->tilesets, tileset);
    g_hash_table_insert(use->by_key, g_steal_pointer(&key), tileset);
    return tileset;
}

void used_tileset_set_count(UsedTileset *tileset, uint32_t count)
{
    for (uint32_t id = tileset->ids->len; id < MIN(count, MOST_LISTED_TILES); id++)
        g_array_append_val(tileset->ids, id);
}

/* -1 unless it is a number that is not negative. */
static int natural_in(const char *text)
{
    double number = 0;
    return text_to_number(text, &number) && number >= 0 && number <= G_MAXINT ? (int)number : -1;
}

int tile_use_number(const Element *element, const char *name)
{
    int number = natural_in(element_value_or(element, name, ""));
    return MAX(0, number);
}

void used_tileset_mark(UsedTileset *tileset, const char *ids)
{
    g_auto(GStrv) items = ids ? g_strsplit(ids, ",", -1) : NULL;
    for (char **item = items; item && *item; item++)
        if (natural_in(*item) >= 0)
            g_hash_table_add(tileset->used, GINT_TO_POINTER(natural_in(*item)));
}
