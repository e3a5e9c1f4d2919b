#include "export/atlas/scene_links.h"

#include "asset/image_probe.h"
#include "load/locate.h"
#include "project/links.h"
#include "project/tour.h"
#include "sim/doors.h"

static void add_door(GArray *links, const AssetCache *assets, const char *path, const Scene *scene,
                     const Door *door)
{
    const MapChoice *map = &door->to.map;
    bool is_of_object = scene->map_path && !place_equal(&map->place, &door->go);
    bool stays_in_map =
        !door->to.scene && map->path == scene->map_path && map->level == scene->map_level;
    if (door->is_guess || (stays_in_map && !is_of_object))
        return;
    Link link = {map->place, .to = map->path ? locate_chosen_map(assets, map) : door->to.scene,
                 .to_level = map->path ? map->level : NULL, .entrance = {door->at}};
    link.target = map->level ? map->level : map->path ? door->map_text : door->scene_text;
    link.target = link.target ? link.target : scene->map_name;
    if (link.to && link.target)
        g_array_append_vals(links, &(SceneLink){is_of_object ? scene->map_path : path, link}, 1);
}

static void add_links(GArray *links, const AssetCache *assets, const LoadOptions *options,
                      Scene *scene)
{
    const char *path = g_intern_string(options->path);
    if (scene->map_path && !map_is_chosen(&options->map)) {
        Link start = {
            {path}, .target = scene->map_name, .to = scene->map_path, .to_level = scene->map_level};
        g_array_append_vals(links, &(SceneLink){path, start}, 1);
    }
    g_autoptr(GArray) doors = doors_list(scene);
    for (guint i = 0; i < doors->len; i++)
        add_door(links, assets, path, scene, &g_array_index(doors, Door, i));
}

/* If the scene shows one map of a Tiled world, notes that map's own file under its level_key. */
static void note_map_of_world(GHashTable *files, const Scene *scene)
{
    g_autoptr(GPtrArray) maps = node_list_maps(scene->root);
    const char *file =
        scene->map_level && maps->len > 0 ? ((const Node *)maps->pdata[0])->map->file : NULL;
    if (file)
        g_hash_table_insert(files, level_key(scene->map_path, scene->map_level), (void *)file);
}

GArray *scene_links_find(const GPtrArray *scenes, Root root)
{
    g_autoptr(SharedImages) sizes = shared_images_create(image_measure);
    g_autoptr(GPtrArray) caches = asset_caches_create(1, sizes, root);
    AssetCache *assets = caches->pdata[0];
    g_autoptr(Tour) tour = tour_create(assets);
    for (guint i = 0; i < scenes->len; i++)
        tour_add(tour, (Destination){scenes->pdata[i]});

    GArray *links = g_array_new(FALSE, FALSE, sizeof(SceneLink));
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (LoadOptions options = {0}; tour_next(tour, &options) && !tour_is_guessing(tour);) {
        g_autoptr(Load) load = load_level(assets, &options);
        tour_follow_doors(tour, load);
        if (load->scene && !load->scene->level) {
            add_links(links, assets, &options, load->scene);
            note_map_of_world(files, load->scene);
        }
        asset_cache_drop_unused(assets);
    }
    for (guint i = 0; i < links->len; i++) {
        Link *link = &g_array_index(links, SceneLink, i).link;
        g_autofree char *key = level_key(link->to, link->to_level);
        if (g_hash_table_contains(files, key)) {
            link->to = g_hash_table_lookup(files, key);
            link->to_level = NULL;
        }
    }
    return links;
}
