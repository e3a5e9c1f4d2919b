#include "export/atlas/level.h"

#include "base/text.h"

static void fault_clear(void *fault)
{
    g_free(((AtlasFault *)fault)->text);
}

static void part_clear(void *part)
{
    g_free(((AtlasPart *)part)->key);
}

AtlasLevel *atlas_level_create(const Task *task, const char *name)
{
    AtlasLevel level = {task,
                        text_printable(name),
                        .keys = g_ptr_array_new_with_free_func(g_free),
                        .tilings = g_array_new(FALSE, FALSE, sizeof(Tiling)),
                        .objects = g_array_new(FALSE, FALSE, sizeof(AtlasObject)),
                        .doors = g_array_new(FALSE, FALSE, sizeof(AtlasDoor)),
                        .faults = g_array_new(FALSE, FALSE, sizeof(AtlasFault)),
                        .parts = g_array_new(FALSE, FALSE, sizeof(AtlasPart)),
                        .arrivals = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_array_set_clear_func(level.faults, fault_clear);
    g_array_set_clear_func(level.parts, part_clear);
    return g_memdup2(&level, sizeof level);
}

char *atlas_tile_path(const AtlasLevel *level, int shrink, int column, int row)
{
    return g_strdup_printf("%s/%d-%d-%d.png", level->tiles, shrink, column, row);
}

void atlas_level_free(AtlasLevel *level)
{
    g_free(level->name);
    g_free(level->title);
    g_free(level->only_level);
    g_ptr_array_unref(level->keys);
    g_free(level->picture);
    g_free(level->thumbnail);
    g_free(level->tiles);
    g_array_unref(level->tilings);
    g_array_unref(level->objects);
    g_array_unref(level->doors);
    g_array_unref(level->faults);
    g_array_unref(level->parts);
    g_hash_table_unref(level->arrivals);
    g_free(level);
}

char *atlas_url(const char *path)
{
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    return g_strconcat("./", escaped, NULL);
}
