#include "export/atlas/data.h"

#include "base/json_writer.h"
#include "export/html.h"
#include "project/links.h"

typedef struct {
    JsonWriter *json;
    GHashTable *by_key;  /* the levels that were drawn */
    GHashTable *indexes; /* of those, in the list */
} Data;

/* As [x, y, width, height], in whole pixels unless it `is_exact`. */
static void write_box(JsonWriter *json, const char *key, Box box, bool is_exact)
{
    const double numbers[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    json_open_array(json, key);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        json_number(json, NULL, is_exact ? numbers[i] : round(numbers[i]));
    json_close_array(json);
}

static void write_index(const Data *data, const char *key, const AtlasLevel *level)
{
    json_number(data->json, key, GPOINTER_TO_UINT(g_hash_table_lookup(data->indexes, level)));
}

static void write_url(JsonWriter *json, const char *key, const char *path)
{
    g_autofree char *url = atlas_url(path);
    json_string(json, key, url);
}

static void write_object(const Data *data, const void *item)
{
    const AtlasObject *object = item;
    if (object->name)
        json_string(data->json, "name", object->name);
    if (object->class_name)
        json_string(data->json, "class", object->class_name);
    write_box(data->json, "box", object->box, false);
}

static void write_door(const Data *data, const void *item)
{
    const AtlasDoor *door = item;
    const Link *link = door->link;
    g_autofree char *key = link->to ? level_key(link->to, link->to_level) : NULL;
    const AtlasLevel *to = key ? g_hash_table_lookup(data->by_key, key) : NULL;
    const Box *arrival = to ? g_hash_table_lookup(to->arrivals, link) : NULL;
    if (to) {
        write_index(data, "to", to);
    } else {
        g_autofree char *target = html_public_text(door->is_hidden ? "a level" : link->target);
        json_string(data->json, "target", target);
    }
    if (door->name)
        json_string(data->json, "name", door->name);
    if (arrival)
        write_box(data->json, "arrival", *arrival, false);
    if (door->has_box)
        write_box(data->json, "box", door->box, false);
    if (link->is_edge)
        json_flag(data->json, "isEdge", true);
}

static void write_fault(const Data *data, const void *item)
{
    const AtlasFault *fault = item;
    json_string(data->json, "text", fault->text);
    json_string(data->json, "kind",
                fault->is_lost_goal                 ? "lost"
                : fault->severity == SEVERITY_ERROR ? "error"
                                                    : "warning");
    if (fault->has_box)
        write_box(data->json, "box", fault->box, false);
}

static void write_tiling(const Data *data, const void *item)
{
    const Tiling *tiling = item;
    json_number(data->json, "shrink", tiling->shrink);
    json_number(data->json, "width", tiling->tile.width);
    json_number(data->json, "height", tiling->tile.height);
}

static void write_part(const Data *data, const void *item)
{
    const AtlasPart *part = item;
    const AtlasLevel *level =
        part->level ? part->level : g_hash_table_lookup(data->by_key, part->key);
    if (level)
        write_index(data, "level", level);
    write_box(data->json, "box", part->box, true);
    json_number(data->json, "depth", part->depth);
}

static void write_list(const Data *data, const char *key, GArray *items,
                       void (*write_item)(const Data *data, const void *item))
{
    json_open_array(data->json, key);
    for (size_t i = 0; i < items->len; i++) {
        json_open_object(data->json, NULL);
        write_item(data, items->data + i * g_array_get_element_size(items));
        json_close_object(data->json);
    }
    json_close_array(data->json);
}

static void write_level(const Data *data, const AtlasLevel *level)
{
    JsonWriter *json = data->json;
    json_open_object(json, NULL);
    json_string(json, "name", level->name);
    json_string(json, "title", level->only_level ? level->only_level : level->title);
    json_number(json, "width", level->size.width);
    json_number(json, "height", level->size.height);
    write_url(json, "picture", level->picture);
    write_url(json, "thumbnail", level->thumbnail);
    write_url(json, "tiles", level->tiles);
    json_number(json, "thumbnailWidth", level->thumbnail_width);
    write_list(data, "tilings", level->tilings, write_tiling);
    write_list(data, "parts", level->parts, write_part);
    write_list(data, "objects", level->objects, write_object);
    write_list(data, "doors", level->doors, write_door);
    write_list(data, "faults", level->faults, write_fault);
    json_close_object(json);
}

/* A file's own level comes before the same map as the only one of a world. */
static void index_level(const Data *data, AtlasLevel *level, guint index)
{
    g_hash_table_insert(data->indexes, level, GUINT_TO_POINTER(index));
    for (guint i = 0; i < level->keys->len; i++)
        if ((i == 0 && !level->is_part) ||
            !g_hash_table_contains(data->by_key, level->keys->pdata[i]))
            g_hash_table_insert(data->by_key, level->keys->pdata[i], level);
}

char *data_script(const GPtrArray *levels)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    Data data = {json_begin(false), by_key, indexes};
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    for (guint i = 0; i < levels->len; i++) {
        AtlasLevel *level = levels->pdata[i];
        if (level->task->is_drawn) {
            index_level(&data, level, drawn->len);
            g_ptr_array_add(drawn, level);
        }
    }
    json_open_array(data.json, "levels");
    for (guint i = 0; i < drawn->len; i++)
        write_level(&data, drawn->pdata[i]);
    json_close_array(data.json);
    g_autofree char *json = json_end(data.json);
    return g_strconcat("const ATLAS = ", json, NULL);
}
