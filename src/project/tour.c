#include "project/tour.h"

#include <string.h>

#include "base/folder.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "load/locate.h"
#include "load/recognise.h"
#include "project/name_set.h"
#include "sim/doors.h"
#include "sim/travel.h"

typedef struct {
    Destination to;
    bool is_guess, is_visited;
    const char *name;    /* for a message */
    GHashTable *objects; /* the set of texts that name something in it; NULL if it was not read */
} Stop;

typedef struct {
    const Stop *stop;
    const char *at;
    Place door;
} DoorArrival;

struct Tour {
    const AssetCache *assets;
    GPtrArray *stops;
    GHashTable *by_key; /* a stop may have two keys */
    GQueue sure, guessed;
    GHashTable *patterns; /* those that have been searched for */
    GArray *arrivals;
    Stop *present;
};

static void stop_free(void *data)
{
    Stop *stop = data;
    g_clear_pointer(&stop->objects, g_hash_table_unref);
    g_free(stop);
}

Tour *tour_create(const AssetCache *assets)
{
    Tour tour = {assets, g_ptr_array_new_with_free_func(stop_free),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .arrivals = g_array_new(FALSE, FALSE, sizeof(DoorArrival))};
    return g_memdup2(&tour, sizeof tour);
}

void tour_free(Tour *tour)
{
    g_queue_clear(&tour->sure);
    g_queue_clear(&tour->guessed);
    g_ptr_array_unref(tour->stops);
    g_hash_table_unref(tour->by_key);
    g_hash_table_unref(tour->patterns);
    g_array_unref(tour->arrivals);
    g_free(tour);
}

/* Each door to a missing map is a stop of its own, so that each gets its error. */
static char *key_of(Destination to)
{
    g_autofree char *scene = path_real(to.scene);
    g_autofree char *map = to.map.path ? path_real(to.map.path) : g_strdup("");
    Place door = *map && !g_file_test(map, G_FILE_TEST_EXISTS) ? to.map.place : (Place){""};
    return g_strdup_printf("%s\n%s\n%s\n%s:%d", scene, map, to.map.level ? to.map.level : "",
                           door.file, door.line);
}

static Stop *add_stop(Tour *tour, Destination to, bool is_guess)
{
    to.map.path = to.map.path ? locate_chosen_map(tour->assets, &to.map) : NULL;
    to.map.second_path = NULL;
    g_autofree char *key = key_of(to);
    Stop *stop = g_hash_table_lookup(tour->by_key, key);
    if (stop && (is_guess || !stop->is_guess))
        return stop;
    if (!stop) {
        g_ptr_array_add(tour->stops, stop = g_new0(Stop, 1));
        g_hash_table_insert(tour->by_key, g_steal_pointer(&key), stop);
    }
    stop->to = to;
    stop->is_guess = is_guess;
    g_queue_push_tail(is_guess ? &tour->guessed : &tour->sure, stop);
    return stop;
}

void tour_add(Tour *tour, Destination start)
{
    start.scene = g_intern_string(start.scene);
    add_stop(tour, start, false);
}

bool tour_next(Tour *tour, LoadOptions *options)
{
    do
        tour->present = g_queue_pop_head(tour->sure.length > 0 ? &tour->sure : &tour->guessed);
    while (tour->present && tour->present->is_visited);
    if (!tour->present)
        return false;
    tour->present->is_visited = true;
    options->path = tour->present->to.scene;
    options->map = tour->present->to.map;
    return true;
}

bool tour_is_guessing(const Tour *tour)
{
    return tour->present->is_guess;
}

/* The levels that match a path with a * in its last part, as interned paths; or the path itself. */
static GPtrArray *levels_like(const Tour *tour, const char *pattern, bool wants_scenes)
{
    GPtrArray *paths = g_ptr_array_new();
    if (!pattern || !strchr(pattern, '*')) {
        g_ptr_array_add(paths, (void *)pattern);
        return paths;
    }
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autofree char *wanted = g_path_get_basename(pattern);
    g_auto(GStrv) names = folder_list(folder, "");
    for (char **name = names; *name; name++) {
        g_autofree char *path = path_beside(pattern, *name);
        if (!text_matches(wanted, *name) || !asset_cache_allows(tour->assets, path))
            continue;
        Recognition found = recognise(path);
        if (found.role == FILE_LEVEL && found.is_like_a_scene == wants_scenes)
            g_ptr_array_add(paths, (void *)g_intern_string(path));
    }
    return paths;
}

static void add_guesses(Tour *tour, Destination pattern)
{
    if (pattern.map.level && strchr(pattern.map.level, '*')) /* no level stands for all of them */
        pattern.map.level = NULL;
    if (!g_hash_table_add(tour->patterns,
                          g_strjoin("\n", pattern.scene, pattern.map.path ? pattern.map.path : "",
                                    pattern.map.level, NULL)))
        return;
    g_autoptr(GPtrArray) scenes = levels_like(tour, pattern.scene, true);
    g_autoptr(GPtrArray) maps = levels_like(tour, pattern.map.path, false);
    if (pattern.map.second_path)
        g_ptr_array_extend_and_steal(maps, levels_like(tour, pattern.map.second_path, false));
    for (guint i = 0; i < scenes->len; i++)
        for (guint j = 0; j < maps->len; j++)
            add_stop(tour,
                     (Destination){scenes->pdata[i],
                                   {maps->pdata[j], NULL, pattern.map.level, pattern.map.place}},
                     true);
}

void tour_stop_here(Tour *tour, const Load *load)
{
    const Scene *scene = load->scene;
    Stop *stop = tour->present;
    if (!scene || scene->level || !load->symbols ||
        (map_is_chosen(&stop->to.map) && !scene->map_path))
        return;
    stop->name = travel_name_of(scene);
    stop->objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    node_list_object_names(scene->written, stop->objects);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    symbols_list(load->symbols, SYMBOL_NODE, names);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(stop->objects, g_strdup(names->pdata[i]));
    if (scene->map_path) /* a door may lead back to the map that the scene starts with */
        g_hash_table_replace(
            tour->by_key,
            key_of((Destination){stop->to.scene, {scene->map_path, .level = scene->map_level}}),
            stop);
}

void tour_follow_doors(Tour *tour, const Load *load)
{
    tour_stop_here(tour, load);
    const Stop *here = tour->present;
    g_autoptr(GArray) doors = here->objects ? doors_list(load->scene) : NULL;
    for (guint i = 0; doors && i < doors->len; i++) {
        Door door = g_array_index(doors, Door, i);
        door.to.scene = door.to.scene ? door.to.scene : here->to.scene;
        if (door.is_guess) {
            add_guesses(tour, door.to);
            continue;
        }
        DoorArrival arrival = {add_stop(tour, door.to, here->is_guess), door.at, door.to.map.place};
        if (door.at && !here->is_guess)
            g_array_append_val(tour->arrivals, arrival);
    }
}

void tour_check_arrivals(const Tour *tour, Faults *faults)
{
    for (guint i = 0; i < tour->arrivals->len && faults_count(faults) <= LIMIT_FAULTS; i++) {
        const DoorArrival *arrival = &g_array_index(tour->arrivals, DoorArrival, i);
        GHashTable *objects = arrival->stop->objects;
        bool names_a_cell = strchr(arrival->at, ',') != NULL;
        if (!objects || names_a_cell || g_hash_table_contains(objects, arrival->at))
            continue;
        g_autoptr(GList) sorted = name_set_sorted(objects);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (const GList *name = sorted; name; name = name->next)
            g_ptr_array_add(names, name->data);
        travel_report_no_arrival(faults, arrival->door, arrival->stop->name, arrival->at, names);
    }
}
