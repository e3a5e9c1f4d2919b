#include "export/gallery.h"

#include "base/path.h"
#include "export/atlas/cards.h"
#include "export/atlas/data.h"
#include "export/atlas/markers.h"
#include "export/atlas/pyramid.h"
#include "export/atlas/site.h"
#include "export/framing.h"
#include "project/links.h"

enum { MOST_STEM_LETTERS = 50 };

struct Gallery {
    const RenderSettings *settings;
    const GArray *tasks;
    Manifest *manifest;
    Inspection *inspection;
    GHashTable *task_keys; /* the level_key of each task's file */
    GPtrArray **levels;    /* for each task: its own AtlasLevel, and then those within it */
};

char *gallery_thumbnail_name(const Task *task)
{
    g_assert(task->name); /* a gallery always goes to a folder */
    return g_strconcat(task->name, ".thumb.png", NULL);
}

static AtlasLevel *level_of_task(const RenderSettings *settings, const Task *task)
{
    AtlasLevel *level = atlas_level_create(task, task->name);
    g_autofree char *file = g_strconcat(task->name, ".png", NULL);
    level->title = g_path_get_basename(task->name);
    level->picture = plan_frame_path(settings, file, 0);
    level->thumbnail = gallery_thumbnail_name(task);
    level->tiles = g_strconcat(SITE_FOLDER "/", task->name, ".tiles", NULL);
    g_ptr_array_add(level->keys, level_key(task->input, NULL));
    return level;
}

Gallery *gallery_start(const RenderSettings *settings, const GArray *tasks, GError **error)
{
    Manifest *manifest =
        site_claim(settings->output, error) ? manifest_open(settings, tasks, error) : NULL;
    if (!manifest)
        return NULL;
    Gallery gallery = {settings,
                       tasks,
                       manifest,
                       inspection_run(settings, tasks),
                       g_hash_table_new(g_str_hash, g_str_equal),
                       g_new(GPtrArray *, tasks->len)};
    for (guint i = 0; i < tasks->len; i++) {
        AtlasLevel *level = level_of_task(settings, &g_array_index(tasks, Task, i));
        gallery.levels[i] = g_ptr_array_new_with_free_func((GDestroyNotify)atlas_level_free);
        g_ptr_array_add(gallery.levels[i], level);
        g_hash_table_add(gallery.task_keys, level->keys->pdata[0]);
    }
    return g_memdup2(&gallery, sizeof gallery);
}

void gallery_free(Gallery *gallery)
{
    for (guint i = 0; i < gallery->tasks->len; i++)
        g_ptr_array_unref(gallery->levels[i]);
    g_free(gallery->levels);
    g_hash_table_unref(gallery->task_keys);
    inspection_free(gallery->inspection);
    manifest_free(gallery->manifest);
    g_free(gallery);
}

Manifest *gallery_manifest(const Gallery *gallery)
{
    return gallery->manifest;
}

/* Returns the text, with a number added if it is in the set already, in whatever letter case. */
static char *unique_in(GHashTable *taken, const char *text)
{
    char *unique = g_strdup(text);
    for (int number = 2; !g_hash_table_add(taken, path_fold_name(unique)); number++) {
        g_free(unique);
        unique = g_strdup_printf("%s-%d", text, number);
    }
    return unique;
}

/* A level may be called anything, but its files must stay in their folder, on any system. */
static char *file_stem(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    char *stem = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MOST_STEM_LETTERS));
    for (char *byte = stem; *byte; byte++)
        if (!g_ascii_isalnum(*byte) && *byte != '-' && (unsigned char)*byte < 0x80)
            *byte = '_';
    return stem;
}

static AtlasLevel *level_of_map(const Task *task, const Node *map, GHashTable *stems)
{
    const char *title = map->id && *map->id ? map->id : "level";
    g_autofree char *wanted = file_stem(title);
    g_autofree char *stem = unique_in(stems, wanted);
    g_autofree char *name = g_strconcat(task->name, "/", stem, NULL);
    AtlasLevel *level = atlas_level_create(task, name);
    level->title = g_strdup(title);
    level->picture = g_strconcat(SITE_FOLDER "/", name, ".png", NULL);
    level->thumbnail = g_strconcat(SITE_FOLDER "/", name, ".thumb.png", NULL);
    level->tiles = g_strconcat(SITE_FOLDER "/", name, ".tiles", NULL);
    level->is_part = true;
    return level;
}

static char *key_of_map(const Task *task, const Node *map)
{
    return map->map->file ? level_key(map->map->file, NULL) : level_key(task->input, map->id);
}

/* For View.opacity_of: hides every level of the world but one. */
static double opacity_of_one_map(const void *map, const Node *node)
{
    bool is_other = node != map && node_is_level_of_world(node);
    return node->now.visible && !is_other ? node->now.opacity : 0;
}

/* A map that is in the batch by itself is drawn there, and the world only points to it. */
static void add_parts(Gallery *gallery, GPtrArray *levels, const Scene *scene, const View *view,
                      const GPtrArray *maps, GArray *views, Sources *sources)
{
    AtlasLevel *world = levels->pdata[0];
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < maps->len; i++) {
        const Node *map = maps->pdata[i];
        Transform place = view_place(view, scene, map);
        AtlasPart part = {.box = transform_box(&place, node_own_bounds(map)), .depth = map->now.z};
        g_autofree char *key = key_of_map(world->task, map);
        if (map->map->file && g_hash_table_contains(gallery->task_keys, key)) {
            part.key = g_steal_pointer(&key);
        } else {
            View own = framing_view_of_box(scene, gallery->settings, node_scene_bounds(map));
            own.animation_lead = view->animation_lead;
            own.opacity_of = opacity_of_one_map;
            own.opacity_context = map;
            AtlasLevel *level = level_of_map(world->task, map, stems);
            g_ptr_array_add(levels, level);
            g_ptr_array_add(level->keys, g_steal_pointer(&key));
            g_array_append_vals(views, &(LevelView){level, own}, 1);
            markers_add(level, gallery->inspection, sources, scene, &own, map);
            part.level = level;
        }
        g_array_append_val(world->parts, part);
    }
}

/* Where a world is not shown in parts, doors to its levels lead to the file's one picture. */
static void stand_for(AtlasLevel *level, const Node *map, bool is_only)
{
    if (!map->map->file && !map->map->neighbours) /* it is a Tiled map by itself */
        return;
    g_ptr_array_add(level->keys, key_of_map(level->task, map));
    if (is_only)
        level->only_level = g_strdup(map->id);
}

bool gallery_draw(Gallery *gallery, Task *task, const View *view, const PictureWriter *writer,
                  GError **error)
{
    const Scene *scene = writer->scene;
    GPtrArray *levels = gallery->levels[task - &g_array_index(gallery->tasks, Task, 0)];
    AtlasLevel *level = levels->pdata[0];
    g_autoptr(GArray) views = g_array_new(FALSE, FALSE, sizeof(LevelView));
    g_array_append_vals(views, &(LevelView){level, *view}, 1);
    g_autoptr(GPtrArray) maps = node_list_maps(scene->root);
    g_autoptr(Sources) sources = sources_create();
    if (scene->level && maps->len > 1 && !gallery->settings->has_camera) {
        add_parts(gallery, levels, scene, view, maps, views, sources);
    } else {
        for (guint i = 0; scene->level && i < maps->len; i++)
            stand_for(level, maps->pdata[i], maps->len == 1);
    }
    markers_add(level, gallery->inspection, sources, scene, view, scene->root);
    bool is_drawn = pyramid_draw(views, gallery->settings->output, writer, error);
    task->bytes += level->bytes;
    return is_drawn;
}

bool gallery_write(Gallery *gallery, GError **error)
{
    g_autoptr(GPtrArray) levels = g_ptr_array_new();
    for (guint i = 0; i < gallery->tasks->len; i++) {
        AtlasLevel *level = gallery->levels[i]->pdata[0];
        if (level->task->is_drawn) {
            g_ptr_array_extend(levels, gallery->levels[i], NULL, NULL);
        } else {
            g_ptr_array_add(levels, level);
            markers_explain_failure(level, gallery->settings);
        }
    }
    g_autofree char *cards = cards_markup(levels);
    g_autofree char *data = data_script(levels);
    return site_write(gallery->settings->output, cards, data, error) &&
           manifest_remove_stale(gallery->manifest, error);
}
