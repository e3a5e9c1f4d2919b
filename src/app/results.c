#include "app/results.h"

#include <string.h>

#include "base/error.h"
#include "base/output.h"
#include "export/film/film.h"
#include "export/png_renderer.h"
#include "host/signals.h"
#include "load/protect.h"
#include "project/tour.h"
#include "wire/state_dump.h"

/* A stream or a device takes one result after another, and loses none. */
static bool is_stream(const char *path)
{
    return g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/dev/fd/") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

/* Refuses a file that this level reads, or that any other level of the game does. */
static bool may_write(const Player *player, const char *path, GError **error)
{
    if (!may_overwrite(path, live_level_assets(player->level), error))
        return false;
    const Scene *scene = session_scene(player->session);
    if (!scene || scene->level || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Tour) tour = tour_create(assets);
    LoadOptions options = *session_source(player->session);
    tour_add(tour, (Destination){options.path, options.map});
    for (; tour_next(tour, &options); options = (LoadOptions){0}) {
        g_autoptr(Load) load = load_level(assets, &options);
        if (!may_overwrite(path, assets, error))
            return false;
        tour_follow_doors(tour, load);
        asset_cache_drop_unused(assets);
    }
    return true;
}

bool results_may_write(const Player *player, GError **error)
{
    const PlayOptions *options = player->options;
    const char *paths[] = {options->screenshot, options->film, options->state, options->record,
                           options->replay};
    OutputType film_type = options->film ? film_format_of(options->film)->type : OUTPUT_GIF;
    const OutputType types[] = {OUTPUT_PNG, film_type, OUTPUT_STATE, OUTPUT_LOG};
    const size_t outputs = G_N_ELEMENTS(types);
    for (size_t i = 0; i < outputs; i++) {
        for (size_t other = i + 1; paths[i] && other <= outputs; other++)
            if (paths[other] && file_is_same(paths[i], paths[other]) &&
                (other == outputs || !is_stream(paths[i])))
                return fail(error,
                            "two options name the file %s, and one would overwrite the other",
                            paths[i]);
        if (paths[i] &&
            (!may_write(player, paths[i], error) || !output_may_replace(paths[i], types[i], error)))
            return false;
    }
    return true;
}

static bool write_view(const Player *player, const Camera *camera, const char *path, GError **error)
{
    const Scene *scene = session_scene(player->session);
    View view = camera_view(camera, scene);
    return render_to_png(scene, &view, path, signals_ask_to_stop, error);
}

bool results_write_picture(const Player *player, const char *path, GError **error)
{
    const char *logs[] = {player->options->record, player->options->replay};
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++)
        if (logs[i] && file_is_same(path, logs[i]))
            return fail(error, "will not write over %s, which is this run's log", path);
    Camera camera = presenter_screenshot_camera(&player->presenter);
    return may_write(player, path, error) && write_view(player, &camera, path, error);
}

static bool write_state(const Session *session, const char *path, GError **error)
{
    g_autofree char *text =
        state_dump(session_scene(session), session_tick(session), session_source(session)->path);
    return output_save(path, OUTPUT_STATE, text, strlen(text), error);
}

static bool fail_unloaded(const Player *player, GError **error)
{
    return fail(error, "%s could not be loaded, so there is nothing to write",
                session_source(player->session)->path);
}

static bool write_film(Player *player, GError **error)
{
    Filming *filming = &player->filming;
    filming_begin(filming, &player->presenter);
    if (filming->failure)
        return fail(error, "%s", filming->failure->message);
    if (!filming->whole_run)
        return fail_unloaded(player, error);
    g_autoptr(Output) output = recorder_finish(filming->whole_run, error);
    return output && output_commit(output, error);
}

bool results_write(Player *player, GError **error)
{
    const PlayOptions *options = player->options;
    const Scene *scene = session_scene(player->session);
    /* A save may have made the level read other files since the start. */
    if ((options->film || options->screenshot || options->state) &&
        !results_may_write(player, error))
        return false;
    /* A film is worth having even if play ended at a level that would not load. */
    if (options->film && !write_film(player, error))
        return false;
    if (!options->screenshot && !options->state)
        return true;
    if (!scene || (session_wants_level(player->session) && !session_reload_base(player->session)))
        return fail_unloaded(player, error);

    Camera camera = presenter_screenshot_camera(&player->presenter);
    return (!options->state || write_state(player->session, options->state, error)) &&
           (!options->screenshot || write_view(player, &camera, options->screenshot, error));
}

/* In the working folder, named after the level, with the first number that is free. */
static char *free_path(const Player *player, const char *extension)
{
    g_autofree char *name = g_path_get_basename(session_source(player->session)->path);
    char *dot = strrchr(name, '.');
    g_autofree char *folder = g_get_current_dir();
    for (unsigned number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("%s/%.*s-%u%s", folder,
                                                (int)(dot ? (size_t)(dot - name) : strlen(name)),
                                                name, number, extension);
        const char *film = player->options->film;
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !(film && file_is_same(path, film)) &&
            !asset_cache_knows(live_level_assets(player->level), path))
            return g_steal_pointer(&path);
    }
}

void results_save_screenshot(Player *player, int64_t now)
{
    if (!session_scene(player->session))
        return;
    g_autofree char *path = free_path(player, ".png");
    g_autoptr(GError) error = NULL;
    g_autofree char *words = write_view(player, &player->presenter.viewer->camera, path, &error)
                                 ? g_strconcat("Saved ", path, NULL)
                                 : g_strdup(error->message);
    presenter_notify(&player->presenter, words, now);
}

void results_toggle_clip(Player *player, int64_t now)
{
    Filming *filming = &player->filming;
    player->presenter.viewer->needs_drawing = true;
    if (filming_records_clip(filming)) {
        recorder_stop(filming->clip);
        return;
    }
    results_save_clip(player, now);
    if (!session_scene(player->session))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = free_path(player, FILM_GIF.extension);
    filming->clip = recorder_create(&player->presenter, RECORD_WINDOW, path, &error);
    if (!filming->clip)
        presenter_notify(&player->presenter, error->message, now);
}

void results_save_clip(Player *player, int64_t now)
{
    Filming *filming = &player->filming;
    if (!filming->clip)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Output) output = recorder_finish(filming->clip, &error);
    g_clear_pointer(&filming->clip, recorder_free);
    /* Another window may have taken the name since the clip began. */
    g_autofree char *path = free_path(player, FILM_GIF.extension);
    g_autofree char *words = output && output_commit_as(output, path, &error)
                                 ? g_strconcat("Saved ", path, NULL)
                                 : g_strdup(error->message);
    presenter_notify(&player->presenter, words, now);
}
