#include "check/file_report.h"

#include <stdio.h>

#include "base/console.h"
#include "base/json_writer.h"

void file_list_print_text(const FileList *list)
{
    g_autoptr(GList) paths = file_list_all(list);
    for (const GList *path = paths; path; path = path->next)
        console_print("%s", (const char *)path->data);
}

static void add_paths(JsonWriter *json, const char *key, const GPtrArray *paths)
{
    json_open_array(json, key);
    for (guint i = 0; i < paths->len; i++)
        json_string(json, NULL, paths->pdata[i]);
    json_close_array(json);
}

void file_list_print_json(const FileList *list)
{
    JsonWriter *json = json_begin(true);
    json_open_array(json, "levels");
    for (guint i = 0; i < list->levels->len; i++) {
        const LevelFiles *level = &g_array_index(list->levels, LevelFiles, i);
        json_open_object(json, NULL);
        json_string(json, "file", level->path);
        add_paths(json, "reads", level->reads);
        json_close_object(json);
    }
    json_close_array(json);
    json_print(json);
}

/* As in "0, 4-7". The caller frees it. */
static char *ids_in_words(const GArray *list)
{
    const uint32_t *ids = (const uint32_t *)list->data;
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++) {
        bool follows = i > 0 && ids[i - 1] + 1 == ids[i];
        if (!follows)
            g_string_append_printf(words, "%s%u", i ? ", " : "", ids[i]);
        else if (i + 1 == list->len || ids[i] + 1 != ids[i + 1])
            g_string_append_printf(words, "-%u", ids[i]);
    }
    return g_string_free(words, FALSE);
}

void unused_print_text(const Unused *unused)
{
    for (guint i = 0; i < unused->tileset_files->len; i++)
        console_print("%s: no level uses this tileset",
                      (const char *)unused->tileset_files->pdata[i]);
    for (guint i = 0; i < unused->images->len; i++)
        console_print("%s: no level uses this image", (const char *)unused->images->pdata[i]);
    for (guint i = 0; i < unused->tilesets->len; i++) {
        const UsedTileset *tileset = unused->tilesets->pdata[i];
        console_print("%s:%d: levels list the tileset \"%s\", but place none of its tiles",
                      tileset->place.file, tileset->place.line, tileset->name);
    }
    for (guint i = 0; i < unused->tiles->len; i++) {
        const UnusedTiles *tiles = &g_array_index(unused->tiles, UnusedTiles, i);
        const UsedTileset *tileset = tiles->tileset;
        g_autofree char *ids = ids_in_words(tiles->ids);
        console_print("%s:%d: no level uses %u of the %u tiles of \"%s\": %s", tileset->place.file,
                      tileset->place.line, tiles->ids->len, tileset->ids->len, tileset->name, ids);
    }
}

/* `ids` may be NULL. */
static void add_tileset(JsonWriter *json, const UsedTileset *tileset, const GArray *ids)
{
    json_open_object(json, NULL);
    json_string(json, "file", tileset->place.file);
    json_number(json, "line", tileset->place.line);
    json_string(json, "name", tileset->name);
    if (ids) {
        json_open_array(json, "ids");
        for (guint i = 0; i < ids->len; i++)
            json_number(json, NULL, g_array_index(ids, uint32_t, i));
        json_close_array(json);
    }
    json_close_object(json);
}

void unused_print_json(const Unused *unused)
{
    JsonWriter *json = json_begin(true);
    add_paths(json, "tileset_files", unused->tileset_files);
    add_paths(json, "images", unused->images);
    json_open_array(json, "tilesets");
    for (guint i = 0; i < unused->tilesets->len; i++)
        add_tileset(json, unused->tilesets->pdata[i], NULL);
    json_close_array(json);
    json_open_array(json, "tiles");
    for (guint i = 0; i < unused->tiles->len; i++) {
        const UnusedTiles *tiles = &g_array_index(unused->tiles, UnusedTiles, i);
        add_tileset(json, tiles->tileset, tiles->ids);
    }
    json_close_array(json);
    json_print(json);
}
