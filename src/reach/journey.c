#include "reach/journey.h"

#include "base/path.h"
#include "load/recognise.h"
#include "project/game.h"
#include "project/links.h"
#include "reach/goals.h"
#include "reach/neighbours.h"
#include "reach/scene_search.h"

/* One depth of a level. */
typedef struct {
    const char *path, *level, *depth;
} Floor;

struct Journey {
    JourneyOptions options;
    SharedImages *images;
    GPtrArray *caches; /* just one */
    Surveys *own_surveys;
    Faults *faults;
    GPtrArray *levels;
    GHashTable *by_name; /* the same, by their real path, level and depth */
    GHashTable *files;   /* the real paths of those */
    GHashTable *tried;   /* a text for each way in that has been queued */
    GArray *queue;       /* of LoadOptions */
    GArray *floors;      /* of Floor: all those of the files that were entered */
};

Journey *journey_create(const JourneyOptions *options)
{
    /* Pixels are needed, because a blank tile in a layer of walls does not block. */
    SharedImages *images = shared_images_create(image_decode);
    Journey journey = {*options,
                       images,
                       asset_caches_create(1, images, options->root),
                       surveys_create(),
                       faults_create(),
                       g_ptr_array_new_with_free_func((GDestroyNotify)reach_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_array_new(FALSE, FALSE, sizeof(LoadOptions)),
                       g_array_new(FALSE, FALSE, sizeof(Floor))};
    journey.options.walk.mode = MAX(options->walk.mode, WALK_AUTO);
    journey.options.surveys = options->surveys ? options->surveys : journey.own_surveys;
    journey.options.assets = options->assets ? options->assets : journey.caches->pdata[0];
    return g_memdup2(&journey, sizeof journey);
}

void journey_free(Journey *journey)
{
    g_array_unref(journey->floors);
    g_array_unref(journey->queue);
    g_hash_table_unref(journey->tried);
    g_hash_table_unref(journey->files);
    g_hash_table_unref(journey->by_name);
    g_ptr_array_unref(journey->levels);
    faults_free(journey->faults);
    surveys_free(journey->own_surveys);
    g_ptr_array_unref(journey->caches);
    shared_images_free(journey->images);
    g_free(journey);
}

static char *name_of(const LoadOptions *level)
{
    return level_key(level->path, level->level);
}

/* The caller frees it. */
static char *key_of_floor(Floor floor)
{
    g_autofree char *level = level_key(floor.path, floor.level);
    return g_strjoin("\n\n", level, floor.depth, NULL);
}

static void queue_door(Journey *journey, const Reach *reach, const Goal *goal)
{
    const Link *door = &goal->door;
    LoadOptions way = {door->to, .level = link_level_to_open(door, reach->level),
                       .map.entrance = door->entrance};
    Entrance *entrance = &way.map.entrance;
    entrance->from = reach->path;
    entrance->from_level = door->level;
    if (door->is_edge || (way.level && journey->options.reach.more_goals))
        return; /* see neighbours.h */
    g_autofree char *name = name_of(&way);
    bool names_place = entrance_names_place(entrance);
    char *text = g_strdup_printf("%s\n%s\n%d,%d\n%s", name, entrance->at ? entrance->at : "",
                                 floor_to_int(entrance->point.x / reach->tile.width),
                                 floor_to_int(entrance->point.y / reach->tile.height),
                                 names_place ? "" : reach->path);
    if (g_hash_table_add(journey->tried, text))
        g_array_append_val(journey->queue, way);
}

/* NULL unless it has a walker. */
static Load *load_to_walk(Journey *journey, LoadOptions level, const Walk *walk)
{
    level.walk = walk;
    g_autoptr(Game) game = game_create(level.path, journey->options.surveys);
    g_autoptr(Load) load = game_load(game, journey->options.assets, &level);
    if (!load->scene)
        faults_add_all(journey->faults, load->faults);
    return load->scene && load->scene->walker ? g_steal_pointer(&load) : NULL;
}

static Vec starting_point(Scene *scene)
{
    Controls controls = {0};
    sim_free(sim_create(scene, &controls)); /* which runs the rules that place the walker */
    return node_shape(scene_find_in_play(scene, scene->walker)).centre;
}

static void note_reach(Journey *journey, Floor floor, Reach *known, Reach *reach)
{
    for (guint i = 0; i < reach->goals->len; i++) {
        const Goal *goal = reach_goal(reach, i);
        if (goal->route && goal->kind == GOAL_DOOR && goal->door.to &&
            (journey->options.leaves_files || file_is_same(goal->door.to, reach->path)))
            queue_door(journey, reach, goal);
    }
    if (known) {
        reach_merge(known, reach);
        reach_free(reach);
        return;
    }
    g_ptr_array_add(journey->levels, reach);
    g_hash_table_insert(journey->by_name, key_of_floor(floor), reach);
    g_hash_table_add(journey->files, path_real(floor.path));
}

/* A log can say at which point the walker starts, but not by which door. So after a door, the level
 * is loaded again as the replay of a route will load it. */
static bool enter(Journey *journey, LoadOptions level)
{
    Walk walk = journey->options.walk;
    walk.has_point &= !level.map.entrance.from;
    g_autoptr(Load) load = load_to_walk(journey, level, &walk);
    if (!load)
        return false;
    const Depths *depths = &load->scene->depths;
    Floor floor = {level.path, level.level, depths->present};
    g_autofree char *key = key_of_floor(floor);
    Reach *known = g_hash_table_lookup(journey->by_name, key);
    for (guint i = 0; !known && depths->all && i < depths->all->len; i++)
        g_array_append_vals(journey->floors,
                            &(Floor){level.path, level.level, depths->all->pdata[i]}, 1);
    Vec start = starting_point(load->scene);
    if (known && known->mode == WALK_TOP_DOWN && known->cells[grid_index(&known->grid, start)])
        return true; /* it could walk here from where it has been */
    if (level.map.entrance.from) {
        walk.has_point = true;
        walk.point = start;
        if (floor.depth)
            walk_set(&walk, WALK_DEPTH, floor.depth);
        load_free(load);
        load = load_to_walk(journey, (LoadOptions){level.path, .level = level.level}, &walk);
        if (!load)
            return false;
    }
    Reach *reach = reach_search(load->scene, &journey->options.reach);
    for (guint i = 0; i < reach->goals->len; i++) {
        Route *route = reach_goal(reach, i)->route;
        if (route)
            *route = (Route){route->keys, walk.has_point, walk.point, floor.depth};
    }
    if (neighbours_are_reached(reach))
        neighbours_search(reach, load->scene, start, &journey->options);
    note_reach(journey, floor, known, reach);
    return true;
}

/* The goals at a depth count even if the walker never gets there. */
static void note_if_unvisited(Journey *journey, Floor floor)
{
    g_autofree char *key = key_of_floor(floor);
    if (g_hash_table_contains(journey->by_name, key))
        return;
    Walk walk = journey->options.walk;
    walk.has_point = false;
    walk_set(&walk, WALK_DEPTH, floor.depth);
    g_autoptr(Load) load =
        load_to_walk(journey, (LoadOptions){floor.path, .level = floor.level}, &walk);
    if (load)
        note_reach(journey, floor, NULL, reach_of_unvisited(load->scene, &journey->options.reach));
}

bool journey_start(Journey *journey, const char *path, const char *level)
{
    LoadOptions start = {g_intern_string(path), .level = g_intern_string(level)};
    return !g_hash_table_add(journey->tried, name_of(&start)) || journey_start_at(journey, start);
}

bool journey_start_at(Journey *journey, LoadOptions level)
{
    bool is_level = enter(journey, level);
    for (guint i = 0; i < journey->queue->len; i++)
        enter(journey, g_array_index(journey->queue, LoadOptions, i));
    g_array_set_size(journey->queue, 0);
    for (guint i = 0; i < journey->floors->len; i++)
        note_if_unvisited(journey, g_array_index(journey->floors, Floor, i));
    g_array_set_size(journey->floors, 0);
    return is_level;
}

void journey_play_scene(Journey *journey, const char *path, const char *level)
{
    scene_search(&(LoadOptions){path, .level = level}, journey->options.assets,
                 &journey->options.reach, journey->levels, journey->faults);
}

bool journey_has_entered(const Journey *journey, const char *path)
{
    g_autofree char *real = path_real(path);
    return g_hash_table_contains(journey->files, real);
}

bool journey_takes(const char *path)
{
    return !path_has_extension(path, ".world") && !recognise(path).is_like_a_scene;
}

static bool knows_goal(const Journey *journey, const char *name)
{
    for (guint i = 0; i < journey->levels->len; i++) {
        const Reach *reach = journey->levels->pdata[i];
        for (guint j = 0; j < reach->goals->len; j++)
            if (goal_is_called(reach_goal(reach, j), name))
                return true;
    }
    return g_str_equal(name, "doors") || g_str_equal(name, "pickups");
}

const char *journey_unknown_goal(const Journey *journey)
{
    for (const char *const *name = journey->options.reach.goals; name && *name; name++)
        if (!knows_goal(journey, *name))
            return *name;
    return NULL;
}

bool journey_has_goals(const Journey *journey, GoalKind kind)
{
    for (guint i = 0; i < journey->levels->len; i++) {
        const Reach *reach = journey->levels->pdata[i];
        for (guint j = 0; j < reach->goals->len; j++)
            if (reach_goal(reach, j)->is_wanted && reach_goal(reach, j)->kind == kind)
                return true;
    }
    return false;
}

bool journey_has_lost_goals(const Journey *journey)
{
    for (guint i = 0; i < journey->levels->len; i++)
        if (reach_count_lost(journey->levels->pdata[i]) > 0)
            return true;
    return false;
}

bool journey_may_lead_further(const Journey *journey)
{
    for (guint i = 0; i < journey->levels->len; i++) {
        const Reach *reach = journey->levels->pdata[i];
        for (guint j = 0; reach_is_in_doubt(reach) && j < reach->goals->len; j++)
            if (reach_goal(reach, j)->kind == GOAL_DOOR && !reach_goal(reach, j)->route)
                return true;
    }
    return false;
}

Surveys *journey_surveys(const Journey *journey)
{
    return journey->options.surveys;
}

const AssetCache *journey_assets(const Journey *journey)
{
    return journey->options.assets;
}

const GPtrArray *journey_levels(const Journey *journey)
{
    return journey->levels;
}

const Faults *journey_faults(const Journey *journey)
{
    return journey->faults;
}
