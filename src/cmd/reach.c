#include <string.h>

#include "app/route_log.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"
#include "check/reach_report.h"
#include "cmd/walk_options.h"
#include "export/png_renderer.h"
#include "export/reach_picture.h"
#include "load/find_levels.h"
#include "load/protect.h"
#include "load/recognise.h"
#include "project/game.h"
#include "project/games.h"
#include "reach/journey.h"
#include "reach/words.h"

static const char *const FORMATS[] = {"text", "json", NULL};
static void (*const PRINTERS[])(const ReachReport *) = {reach_report_as_text, reach_report_as_json};

typedef struct {
    JourneyOptions journey;
    const char *operand, *level, *from, *routes, *picture;
    bool is_folder, is_scene;
    int format;
} Request;

/* The level's path below the folder that was named, or else its name. */
static char *output_for(const Request *request, const char *folder, const Reach *reach,
                        const char *ending)
{
    g_autofree char *below = path_from_folder(request->operand, reach->path);
    g_autofree char *name = request->is_folder && !g_str_has_prefix(below, "../")
                                ? g_strdup(below)
                                : g_path_get_basename(reach->path);
    g_autofree char *level =
        g_strdup(reach->level && g_strcmp0(reach->level, request->level) != 0 ? reach->level : "");
    g_autofree char *depth = g_strconcat(reach->depth ? ".depth" : "", reach->depth, NULL);
    g_autofree char *file =
        g_strconcat(name, *level ? "." : "", g_strdelimit(level, "/", '_'), depth, ending, NULL);
    return g_build_filename(folder, file, NULL);
}

static bool write_routes(const Request *request, const Journey *journey, const Reach *reach,
                         GHashTable *paths, GError **error)
{
    for (guint i = 0; i < reach->goals->len; i++) {
        const Goal *goal = reach_goal(reach, i);
        if (!goal->is_wanted || !goal->route)
            continue;
        g_autofree char *ending = g_strdup_printf(".%u.jsonl", i + 1);
        char *path = output_for(request, request->routes, reach, ending);
        g_hash_table_insert(paths, goal->route, path);
        const char *level = request->is_scene           ? request->level
                            : goal->route->leaves_level ? NULL
                                                        : reach->level;
        if (!may_overwrite(path, journey_assets(journey), error) ||
            !route_log_write(goal->route, &request->journey.walk, reach->mode, level, path, error))
            return false;
    }
    return true;
}

static bool has_many_pictures(const Request *request)
{
    return request->is_folder ||
           (request->is_scene && !path_has_extension(request->picture, ".png"));
}

static bool write_picture(const Request *request, const Journey *journey, const Reach *reach,
                          AssetCache *assets, GError **error)
{
    g_autofree char *path = has_many_pictures(request)
                                ? output_for(request, request->picture, reach, ".png")
                                : g_strdup(request->picture);
    g_autoptr(Game) game = game_create(reach->path, journey_surveys(journey));
    Walk walk = {0};
    if (reach->depth)
        walk_set(&walk, WALK_DEPTH, reach->depth);
    g_autoptr(Load) load =
        game_load(game, assets,
                  &(LoadOptions){reach->path, .level = reach->level, .walk = &walk,
                                 .draw_map = render_map_as_image});
    if (!load->scene)
        return fail(error, "%s can no longer be read", reach->path);
    return may_overwrite(path, assets, error) &&
           may_overwrite(path, journey_assets(journey), error) &&
           reach_draw_to_png(reach, load->scene, path, error);
}

static bool write_files(const Request *request, const Journey *journey, const ReachReport *report,
                        GError **error)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    asset_cache_confine(assets, request->journey.root);
    for (guint i = 0; i < report->levels->len; i++) {
        const Reach *reach = report->levels->pdata[i];
        if ((request->routes &&
             !write_routes(request, journey, reach, report->route_paths, error)) ||
            (request->picture && (has_many_pictures(request) || i == 0) &&
             !write_picture(request, journey, reach, assets, error)))
            return false;
    }
    return true;
}

static bool search(const Request *request, Journey *journey, GPtrArray *cut_off, GError **error)
{
    if (request->is_scene) {
        journey_play_scene(journey, request->operand, request->level);
        return journey_levels(journey)->len > 0 ||
               fail(error, "%s %s", request->operand,
                    faults_first_error(journey_faults(journey))
                        ? "cannot be played"
                        : "does not start with a node that keys steer");
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Faults) doubts = faults_create();
    if (!find_levels(request->operand,
                     &(LevelSearch){false, paths, doubts, .root = request->journey.root}, error))
        return false;
    surveys_add_folder(journey_surveys(journey), request->operand);
    if (request->from && !journey_start(journey, request->from, request->level))
        return fail(error, "%s is no Tiled or LDtk level that can be walked", request->from);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (request->is_folder && !journey_takes(path))
            continue;
        if (!request->from)
            journey_start(journey, path, request->level);
        else if (!journey_has_entered(journey, path))
            g_ptr_array_add(cut_off, g_strdup(path));
    }
    return journey_levels(journey)->len > 0 ||
           fail(error, "%s has no Tiled or LDtk level that can be walked", request->operand);
}

/* Without it, "3 of 3 goals reached" would seem to cover pickups that were never recognised. */
static const char *note_on_missing_goals(const Journey *journey, bool is_scene)
{
    bool has_doors = journey_has_goals(journey, GOAL_DOOR);
    bool has_pickups = journey_has_goals(journey, GOAL_PICKUP);
    if (!has_doors && !has_pickups)
        return is_scene
                   ? "Name a goal with --goal.\n"
                   : "Name a goal with --goal, or describe the doors and pickups in diorama.xml.\n";
    if (is_scene || (has_doors && has_pickups))
        return "";
    return has_doors ? "No pickups were found. If there are some, describe them in diorama.xml.\n"
                     : "No doors were found. If there are some, describe them in diorama.xml.\n";
}

static ExitStatus run(const Request *request)
{
    g_autoptr(Journey) journey = journey_create(&request->journey);
    g_autoptr(GPtrArray) cut_off = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) route_paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const GPtrArray *levels = journey_levels(journey);
    ReachReport report = {levels, cut_off, route_paths};
    g_autoptr(GError) error = NULL;
    bool is_well =
        search(request, journey, cut_off, &error) && write_files(request, journey, &report, &error);
    const Faults *faults = journey_faults(journey);
    console_say_faults(faults);
    if (!is_well)
        return command_fail("%s", error->message);

    PRINTERS[request->format](&report);
    is_well = command_flush() == EXIT_FINE && cut_off->len == 0 && !faults_first_error(faults);
    is_well &= !journey_has_lost_goals(journey);
    if (journey_unknown_goal(journey))
        is_well = !command_fail("nothing is called \"%s\"", journey_unknown_goal(journey));
    g_autofree char *summary = reach_summarise((const Reach *const *)levels->pdata, levels->len);
    const Reach *first = levels->pdata[0];
    if (levels->len == 1 && request->is_scene)
        fprintf(stderr, "%s\n", summary);
    else if (levels->len == 1)
        fprintf(stderr, "%s walk: %s\n", WALK_MODES[first->mode], summary);
    else
        fprintf(stderr, "%u %s: %s\n", levels->len,
                first->depth && !request->journey.leaves_files ? "depths" : "levels", summary);
    if (!request->journey.reach.goals)
        fputs(note_on_missing_goals(journey, request->is_scene), stderr);
    return is_well ? EXIT_FINE : EXIT_FAULT;
}

/* A folder with a scene is that game, as it is for `play`, unless an option asks for the walker. */
static char *game_in_folder(const Request *request, const char *folder)
{
    bool wants_walker = request->from != NULL;
    for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++)
        wants_walker |= request->journey.walk.given[setting] != NULL;
    g_autofree char *scene = g_build_filename(folder, PROJECT_SCENE, NULL);
    return !wants_walker && recognise(scene).is_like_a_scene ? g_steal_pointer(&scene) : NULL;
}

ExitStatus command_reach(char **arguments)
{
    Request request = {0};
    char **goals = NULL;
    char *walk[WALK_SETTING_COUNT] = {0};
    const char *format_name = NULL;
    const char *states = NULL;
    const char *root = NULL;
    const GOptionEntry entries[] = {
        {"goal", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &goals,
         "Seek this object, class or cell, and not the doors and pickups", "NAME"},
        TEXT_OPTION("from", 0, &request.from, "Start in this level only, and go on by doors",
                    "FILE"),
        TEXT_OPTION("routes", 0, &request.routes, "Write a log to replay for each goal reached",
                    "DIR"),
        TEXT_OPTION("output", 'o', &request.picture, "Draw what can be reached", "PNG"),
        TEXT_OPTION("format", 0, &format_name, "The form of the report", "text|json"),
        TEXT_OPTION("states", 0, &states, "Give up after this many states in one search", "N"),
        WALK_OPTION_ENTRIES(&request.level, walk),
        TEXT_OPTION("root", 0, &root, "Let levels read nothing outside this folder", "DIR"),
        {0},
    };
    g_auto(Usage) usage = {"reach", "FILE|DIR",
                           "  diorama reach level.tmx -o reach.png\n"
                           "  diorama reach maps/ --from maps/town.tmx\n"
                           "  diorama reach game.xml --routes routes/\n\n"
                           "Finds whether the walker can get to each door and pickup.",
                           entries, "--walk"};
    g_autofree char **spelled_out = with_walk_spelled_out(arguments);
    g_auto(GStrv) operands = usage_parse(&usage, spelled_out);
    int64_t most = LIMIT_REACH_STATES;
    if (!operands || !option_choice(&usage, "--format", format_name, FORMATS, &request.format) ||
        !option_range(&usage, "--states", states, 1, 16 * (int64_t)LIMIT_REACH_STATES, &most) ||
        !option_walk(&usage, walk, &request.journey.walk))
        return EXIT_USAGE;
    if (g_strv_length(operands) != 1)
        return usage_error(&usage, "reach takes one level or folder");
    request.journey.root = root_given(root);
    g_autofree char *game = game_in_folder(&request, operands[0]);
    request.operand = game ? game : operands[0];
    request.is_folder = g_file_test(request.operand, G_FILE_TEST_IS_DIR);
    request.is_scene = !request.is_folder && recognise(request.operand).is_like_a_scene;
    if (request.is_scene && request.from)
        return usage_error(&usage, "--from is not for a scene, which says where it starts");
    request.journey.leaves_files = request.is_folder || request.from;
    request.journey.reach = (ReachOptions){(const char *const *)goals, (size_t)most};
    return run(&request);
}
