#include <string.h>

#include "base/error.h"
#include "base/output.h"
#include "load/protect.h"
#include "player/run.h"
#include "player/snapshot.h"
#include "wire/kept.h"
#include "wire/state_dump.h"

/* A stream or a device takes one result after another, and loses none. */
static bool is_stream(const char *path)
{
    return g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/dev/fd/") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

static bool may_write(const Run *run, const char *path, GError **error)
{
    return may_overwrite_in_play(path, live_level_load(run->level), live_level_assets(run->level),
                                 error);
}

bool run_may_write_results(const Run *run, GError **error)
{
    const PlayOptions *options = run->options;
    const char *paths[] = {options->screenshot, options->state, options->record, options->replay};
    const OutputType types[] = {OUTPUT_PNG, OUTPUT_STATE, OUTPUT_LOG};
    const size_t outputs = G_N_ELEMENTS(types);
    for (size_t i = 0; i < outputs; i++) {
        for (size_t other = i + 1; paths[i] && other <= outputs; other++)
            if (paths[other] && file_is_same(paths[i], paths[other]) &&
                (other == outputs || !is_stream(paths[i])))
                return fail(error,
                            "two options name the file %s, and one would overwrite the other",
                            paths[i]);
        if (paths[i] &&
            (!may_write(run, paths[i], error) || !output_may_replace(paths[i], types[i], error)))
            return false;
    }
    return true;
}

static bool write_view(const Run *run, const Camera *camera, const char *path, GError **error)
{
    const Scene *scene = live_level_scene(run->level);
    View view = camera_view(camera, scene);
    return snapshot_write(scene, &view, path, error);
}

Camera run_plain_camera(const Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    Camera camera = {0};
    Size size = run->options->size;
    camera_update(&camera, scene, size.width || !scene ? size : scene_size(scene));
    return camera;
}

bool run_write_picture(const Run *run, const char *path, GError **error)
{
    const char *logs[] = {run->options->record, run->options->replay};
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++)
        if (logs[i] && file_is_same(path, logs[i]))
            return fail(error, "will not write over %s, which is this run's log", path);
    Camera camera = run_plain_camera(run);
    return may_write(run, path, error) && write_view(run, &camera, path, error);
}

static bool write_state(const Scene *scene, Tick tick, const char *path, GError **error)
{
    g_autoptr(Output) output = output_open(path, OUTPUT_STATE, error);
    if (!output)
        return false;
    g_autofree char *text = state_dump(scene, tick);
    output_write(output, text, strlen(text));
    return output_commit(output, error);
}

bool run_write_results(const Run *run, GError **error)
{
    const PlayOptions *options = run->options;
    const Scene *scene = live_level_scene(run->level);
    if (!options->screenshot && !options->state)
        return true;
    if (!scene)
        return fail(error, "%s could not be loaded, so there is nothing to write",
                    live_level_path(run->level));
    /* A save may have made the level read other files since the start. */
    if (!run_may_write_results(run, error))
        return false;

    Camera camera = run_plain_camera(run);
    return (!options->state || write_state(scene, run->tick, options->state, error)) &&
           (!options->screenshot || write_view(run, &camera, options->screenshot, error));
}

/* In the working folder, named after the level, with the first number that is free. */
static char *free_screenshot_path(const Run *run)
{
    g_autofree char *name = g_path_get_basename(live_level_path(run->level));
    char *dot = strrchr(name, '.');
    g_autofree char *folder = g_get_current_dir();
    for (unsigned number = 1;; number++) {
        g_autofree char *path =
            g_strdup_printf("%s/%.*s-%u.png", folder,
                            (int)(dot ? (size_t)(dot - name) : strlen(name)), name, number);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
            !asset_cache_knows(live_level_assets(run->level), path))
            return g_steal_pointer(&path);
    }
}

void run_save_screenshot(Run *run, int64_t now)
{
    if (!live_level_scene(run->level))
        return;
    g_autofree char *path = free_screenshot_path(run);
    g_autoptr(GError) error = NULL;
    g_autofree char *words = write_view(run, &run->viewer->camera, path, &error)
                                 ? g_strconcat("Saved ", path, NULL)
                                 : g_strdup(error->message);
    run_say(run, words);
    viewer_notify(run->viewer, words, now);
}

/* A failure that lasts is told once. Takes the warning. */
static void note_keeping(Run *run, bool has_worked, char *warning)
{
    if (warning && (has_worked || !run->has_failed_to_keep))
        run_say(run, warning);
    run->has_failed_to_keep = !has_worked;
    g_free(warning);
}

void run_read_kept(Run *run, const char *scene_path)
{
    run_write_kept(run, TIME_NEVER);
    g_clear_pointer(&run->kept_path, g_free);
    g_array_set_size(run->kept, 0);
    g_array_set_size(run->unsaved, 0);
    if (run->replay)
        g_array_append_vals(run->kept, run->replay->kept->data, run->replay->kept->len);
    if (run->replay || run->options->is_headless || run->options->is_lockstep || !scene_path)
        return;
    run->kept_path = kept_path(scene_path);
    char *warning = NULL;
    bool has_read = kept_read(run->kept_path, run->kept, &warning);
    note_keeping(run, has_read, warning);
    if (!has_read) /* play starts from nothing, and must not put that over what the file holds */
        g_clear_pointer(&run->kept_path, g_free);
}

void run_write_kept(Run *run, int64_t now)
{
    if (now < run->kept_due)
        return;
    run->kept_due = TIME_NEVER;
    if (!run->kept_path || run->unsaved->len == 0)
        return;
    char *warning = NULL;
    bool has_written = kept_write(run->kept_path, run->unsaved, &warning);
    note_keeping(run, has_written, warning);
    if (has_written) /* or else the next change, or the end of the run, tries again */
        g_array_set_size(run->unsaved, 0);
}
