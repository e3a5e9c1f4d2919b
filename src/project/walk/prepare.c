#include "project/walk/prepare.h"

#include "document/values.h"
#include "load/settings.h"
#include "project/guess/doors.h"
#include "project/guess/things.h"
#include "project/links.h"
#include "project/walk/level.h"

/* The attributes of <walk>. With "walk" before them, they are also a map's properties. */
static const char *const SETTING_NAMES[] = {
    [WALK_MODE] = "mode",   [WALK_VIEW] = "view", [WALK_SOLID] = "solid",    [WALK_SIZE] = "size",
    [WALK_SPEED] = "speed", [WALK_JUMP] = "jump", [WALK_GRAVITY] = "gravity"};

static void take_setting(Level *level, WalkSetting setting, const Attribute *given)
{
    bool is_unset =
        setting == WALK_MODE ? level->walk.mode <= WALK_AUTO : !level->walk.given[setting];
    if (!is_unset || !given || !*given->value)
        return;
    Walk changed = level->walk;
    const char *wanted = walk_set(&changed, setting, given->value);
    if (wanted)
        value_reject(level->loader->faults, given, "%s", wanted);
    else
        level->walk = changed;
}

/* An option comes before a map's property, and that before the project's file. */
static void take_settings(Level *level)
{
    for (guint i = 0; i < level->maps->len; i++) {
        const GArray *properties = ((const Node *)level->maps->pdata[i])->properties;
        for (guint j = 0; properties && j < properties->len; j++) {
            const Property *property = &g_array_index(properties, Property, j);
            for (WalkSetting setting = 0;
                 setting < G_N_ELEMENTS(SETTING_NAMES) && words_include(property->name, "walk");
                 setting++) {
                g_autofree char *name = g_strconcat("walk ", SETTING_NAMES[setting], NULL);
                if (words_are(property->name, name))
                    take_setting(level, setting,
                                 &(Attribute){property->name, property->value, property->place});
            }
        }
    }
    for (WalkSetting setting = 0; setting < G_N_ELEMENTS(SETTING_NAMES); setting++)
        take_setting(level, setting,
                     settings_value(level->settings, "walk", SETTING_NAMES[setting]));
}

static const Node *middle_map(const Node *level, const GPtrArray *maps)
{
    Vec middle = box_centre(node_scene_bounds(level));
    const Node *nearest = level;
    double least = INFINITY;
    for (guint i = 0; i < maps->len; i++) {
        double distance =
            vec_length(vec_subtract(box_centre(node_scene_bounds(maps->pdata[i])), middle));
        nearest = distance < least ? maps->pdata[i] : nearest;
        least = lesser(least, distance);
    }
    return nearest;
}

static bool holds_tall_picture(const Node *node, Size tile)
{
    bool is_found = is_tall_picture(node, tile);
    for (size_t i = 0; !is_found && i < node_child_count(node); i++)
        is_found = holds_tall_picture(node_child(node, i), tile);
    return is_found;
}

static bool is_overruled(const Guess *guess, const GPtrArray *stated)
{
    for (guint i = 0; i < stated->len; i++)
        if (guess_is_overruled(guess->kind, ((const Element *)stated->pdata[i])->name))
            return true;
    return false;
}

/* Guesses the roles that the project does not state. --solid takes the place of <walls> and
 * <floor>. */
static void guess_missing_roles(Level *level, Survey *survey, GPtrArray *guesses)
{
    GPtrArray *stated = level->settings;
    const char *solid = level->walk.given[WALK_SOLID];
    for (guint i = stated->len; solid && i-- > 0;)
        if (element_is(stated->pdata[i], "walls") || element_is(stated->pdata[i], "floor"))
            g_ptr_array_remove_index(stated, i);

    Scene *scene = level->loader->scene;
    Verdict verdict = survey_verdict(survey, scene);
    verdict.mode = level->walk.mode =
        level->walk.mode > WALK_AUTO ? level->walk.mode : verdict.mode;
    guess_roles(scene->level, &verdict, solid, guesses, level->loader->load->faults);
    for (guint i = guesses->len; i-- > 0;)
        if (is_overruled(guesses->pdata[i], stated))
            g_ptr_array_remove_index(guesses, i);
}

/* Returns whether all lead somewhere. */
static bool resolve_links(const Scene *scene, Survey *survey, const Catalogue *catalogue)
{
    bool all_lead_on = true;
    for (guint i = 0; i < scene->links->len; i++) {
        Link *link = &g_array_index(scene->links, Link, i);
        link_resolve(link, catalogue,
                     link->level && !link->to && scene->map_level
                         ? survey_open(survey, scene->map_path)
                         : scene);
        all_lead_on &= link->to != NULL;
    }
    return all_lead_on;
}

static void find_links(const Level *level, Survey *survey)
{
    Scene *scene = level->loader->scene;
    scene->links = scene_array(scene, sizeof(Link));
    links_read_of_ldtk(scene, scene->links);
    if (!settings_have(level->settings, "door"))
        return;
    links_read(level->loader, survey_catalogue(survey), level->settings, scene->links);
    if (!resolve_links(scene, survey, survey_catalogue(survey)))
        resolve_links(scene, survey, survey_recatalogue(survey)); /* the level may be a new one */
}

/* A level that its own doors lead to most likely has a door that leads back. */
static Entrance find_way_in(const Level *level, const Preparation *preparation, Survey *survey)
{
    enum { MOST_TRIED = 3 };
    const Scene *scene = level->loader->scene;
    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    g_autoptr(AssetCache) assets = survey_create_cache(survey);
    for (guint i = 0; i < scene->links->len && tried->len < MOST_TRIED; i++) {
        const char *neighbour = g_array_index(scene->links, Link, i).to;
        if (!neighbour || neighbour == scene->map_path || g_ptr_array_find(tried, neighbour, NULL))
            continue;
        g_ptr_array_add(tried, (void *)neighbour);
        Preparation for_links = {preparation->surveys, {.wants_links = true}};
        g_autoptr(Load) load = load_level(
            assets, &(LoadOptions){neighbour, .prepare = prepare_level, .context = &for_links});
        for (guint j = 0; load->scene && load->scene->links && j < load->scene->links->len; j++) {
            const Link *back = &g_array_index(load->scene->links, Link, j);
            if (back->to && file_is_same(back->to, scene->map_path) &&
                entrance_names_place(&back->entrance))
                return back->entrance;
        }
    }
    return (Entrance){0};
}

static void prepare(Level *level, const Preparation *preparation, Survey *survey)
{
    Scene *scene = level->loader->scene;
    bool is_on = preparation->walk.mode != WALK_OFF;
    bool needs_walls = is_on || level->walk.wants_walls;
    bool needs_links = needs_walls || level->walk.wants_links;
    level_apply_declarations(level);

    g_autoptr(GPtrArray) guesses = guesses_create();
    if (needs_walls)
        guess_missing_roles(level, survey, guesses);
    if (needs_links && !settings_have(level->settings, "door") &&
        level_may_have_doors(scene->level))
        survey_doors(survey, scene, guesses);
    g_autoptr(Document) guessed = guesses->len > 0 ? guesses_to_document(guesses) : NULL;
    for (const Element *each = guessed ? guessed->root->first_child : NULL; each; each = each->next)
        g_ptr_array_add(level->settings, (void *)each);

    Name unused = NULL;
    if (needs_walls || preparation->is_checking)
        level_give_roles(level);
    else if (!level->walk.given[WALK_VIEW] && holds_tall_picture(scene->level, scene->tile))
        level->start = find_start(scene->level, &unused);
    scene->walk_viewport = level->walk.view =
        level->walk.given[WALK_VIEW] ? level->walk.view : level_default_view(level);
    if (preparation->is_checking)
        level_check_sprites(level);
    if (needs_links)
        find_links(level, survey);
    if ((is_on || level->walk.given[WALK_DEPTH]) && level_keep_one_depth(level)) {
        level->middle = middle_map(scene->level, level->maps);
        level->start = level_find_start(level);
    }
    if (!needs_walls)
        return;

    scene->walls = scene_own(scene, level_describe_roles(level, guesses), g_free);
    const Attribute *pits = settings_value(level->settings, "pits", "bottom");
    add_level_edge(level, level->walk.mode == WALK_PLATFORM && pits &&
                              g_strv_contains((const char *[]){"true", "1", NULL}, pits->value));
    static const Name roles[] = {NAME_WALK_WALL, NAME_WALK_PLATFORM, NAME_WALK_LADDER,
                                 NAME_WALK_HAZARD};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        scene_add_collider(scene, roles[i]);
    if (is_on && !level->start && !level->loader->map.entrance.from)
        level->way_in = find_way_in(level, preparation, survey);
    if (is_on)
        level_add_walker(level);
}

/* Settings are for many levels, so a name in them is wrong only if no level has it. */
static void keep_faults(Load *load, const Faults *found, bool knows_all_names)
{
    load->lacking_file = NULL;
    for (size_t i = 0; i < faults_count(found); i++) {
        const Fault *fault = faults_get(found, i);
        bool is_of_name = fault->kind == FAULT_UNKNOWN_NAME;
        if (g_str_equal(fault->place.file, GUESSED_FILE))
            continue;
        if (is_of_name && !knows_all_names)
            load->lacking_file = fault->place.file;
        else
            faults_add(load->faults, fault->severity, fault->kind, fault->place, "%s",
                       fault->message);
    }
}

void prepare_level(Loader *loader, void *context)
{
    const Preparation *preparation = context;
    Scene *scene = loader->scene;
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    const Element *root = settings_open(loader, scene->map_path);
    g_autoptr(GPtrArray) settings = settings_for_level(root, scene->map_path);
    if (root && (preparation->is_checking || preparation->walk.mode != WALK_OFF))
        settings_check_paths(loader, root);
    Level level = {loader, maps, middle_map(scene->level, maps), settings, preparation->walk};
    scene->tile = level.middle->map->projection.cell;
    take_settings(&level);
    scene->reach_rule = level_reach_rule(&level);

    const Walk *asked = &preparation->walk;
    bool asks = asked->mode != WALK_OFF || asked->wants_walls || asked->wants_links;
    Survey *survey =
        asks ? surveys_get(preparation->surveys, scene->map_path, loader->assets) : NULL;
    bool checks_names = survey && settings->len > 0;
    g_autoptr(Faults) found = faults_create();
    loader->faults = found;
    loader->elsewhere = checks_names ? survey_names(survey, preparation->seeks_names) : NULL;
    g_autoptr(GPtrArray) stated = g_ptr_array_copy(settings, NULL, NULL);
    prepare(&level, preparation, survey);
    loader->settings = stated;
    if (preparation->then)
        preparation->then(loader, preparation->context);
    loader->settings = NULL;
    loader->faults = loader->load->faults;
    keep_faults(loader->load, found,
                checks_names && (preparation->seeks_names || survey_is_complete(survey)));
}
