#include "player/player.h"

#include <unistd.h>

#include "base/error.h"
#include "host/signals.h"
#include "load/recognise.h"
#include "player/drive/driver.h"

static bool open_window(Run *run, GError **error)
{
    const PlayOptions *options = run->options;
    const Scene *scene = live_level_scene(run->level);
    g_autofree char *name = g_filename_display_basename(live_level_path(run->level));
    run->window =
        window_open(scene ? scene->title : name,
                    options->size.width ? options->size : camera_window_size(scene, run->desktop),
                    options->renderer, !options->is_benchmark, error);
    if (run->window)
        run->events = host_events_create(run->window, run_alarms(run));
    return run->window != NULL;
}

static bool load_replay(Run *run, GError **error)
{
    const PlayOptions *options = run->options;
    g_autoptr(Faults) faults = faults_create();
    run->replay = replay_read(options->replay, faults);
    run_say_faults(run, faults);
    if (!run->replay)
        return fail(error, "%s cannot be replayed", options->replay);
    for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++)
        if (run->replay->walk.given[setting] &&
            (!run->walk.given[setting] || (setting == WALK_MODE && run->walk.mode == WALK_AUTO)))
            walk_set(&run->walk, setting, run->replay->walk.given[setting]);
    const GArray *steps = run->replay->steps;
    const ReplayStep *last = steps->len ? &g_array_index(steps, ReplayStep, steps->len - 1) : NULL;
    if (last &&
        (last->kind == REPLAY_BREAK || (last->kind == REPLAY_QUIT && options->ticks == TICK_NEVER)))
        run->last_tick = MIN(run->last_tick, last->tick);
    return true;
}

/* Only a person at a window gets a different game each time. */
static uint64_t choose_seed(const Run *run)
{
    if (run->options->seed >= 0)
        return (uint64_t)run->options->seed;
    if (run->replay)
        return run->replay->seed;
    return run->options->is_headless || run->options->is_lockstep ? 0 : g_random_int();
}

/* No save will make a level of a tileset. A level with a mistyped root is merely broken. */
static bool is_wrong_file(const Run *run)
{
    const Fault *fault = faults_first_error(live_level_faults(run->level));
    if (run->driver || !fault || fault->kind != FAULT_WRONG_FILE)
        return false;
    FileRole role = recognise_file(run->options->path);
    return role == FILE_LEVEL_PART || role == FILE_OF_A_PROJECT;
}

static bool begin(Run *run, bool follows_saves, GError **error)
{
    const PlayOptions *options = run->options;
    if (!options->is_headless && !display_open(&run->desktop, error))
        return false;
    run->seed = choose_seed(run);
    run_read_kept(run, options->path);
    live_level_walk(run->level, &run->walk);
    if (!options->path)
        driver_open_blank(run->driver);
    LevelNews news = options->path ? run_open_level(run, options->path) : run_await_level(run);
    /* The log has the mode that was chosen, so that a replay does not depend on the guess. */
    Walk logged = run->walk;
    if (news == LEVEL_LOADED && live_level_scene(run->level)->walk_mode != WALK_OFF)
        walk_set(&logged, WALK_MODE, WALK_MODES[live_level_scene(run->level)->walk_mode]);
    event_log_describe_run(run->log, run->seed, run->kept, &logged);

    if (news != LEVEL_LOADED && (!follows_saves || is_wrong_file(run)))
        return fail(error, "%s cannot be played", options->path);
    if (run->replay && run->replay->has_hash && run->replay->hash != live_level_hash(run->level)) {
        g_autofree char *line = g_strconcat(
            options->replay,
            ": warning: the log was recorded on another version of the level, so play may differ",
            NULL);
        run_say(run, line);
    }
    if (!run_may_write_results(run, error) || (!options->is_headless && !open_window(run, error)) ||
        (options->record && !event_log_record(run->log, options->record, error)))
        return false;
    run->screen = screen_create(run->window, run->painter);
    run_start_play(run, news);
    if (run->frame_due == 0)
        run_draw(run);
    run_advance(run, 0);
    return true;
}

static bool play(Run *run, GError **error)
{
    const PlayOptions *options = run->options;
    if (options->replay && !load_replay(run, error))
        return false;
    bool follows_saves =
        options->is_driven || !options->is_headless || run->last_tick == TICK_NEVER;
    run->level = live_level_create(follows_saves);
    if (!options->is_headless)
        live_level_observe(run->level, inspector_note_load, run->viewer->inspector);
    if (options->is_driven)
        run->driver = driver_create(run);
    if (!begin(run, follows_saves, error))
        return false;

    run_loop(run, follows_saves);
    signals_take_request();

    /* Whoever reads `quit` may count on the files being there. */
    bool has_written = !run->driver || driver_finish(run->driver, error);
    run_write_kept(run, TIME_NEVER);
    has_written = run_write_results(run, has_written ? error : NULL) && has_written;
    event_log_input(run->log, run->tick, &(InputEvent){.kind = INPUT_QUIT});
    const ReplayStep *stop = run->replay_break;
    return has_written &&
           (!stop || fail(error, "%s:%d: the replay stops at tick %" G_GINT64_FORMAT ": %s",
                          stop->place.file, stop->place.line, stop->tick, stop->reason));
}

bool player_run(const PlayOptions *given, GError **error)
{
    PlayOptions settled = *given;
    settled.is_headless |= given->is_lockstep && !display_exists();
    const PlayOptions *options = &settled;
    Run run = {
        .options = options,
        .walk = options->walk,
        .last_tick = options->ticks,
        .kept = g_array_new(FALSE, FALSE, sizeof(Variable)),
        .unsaved = g_array_new(FALSE, FALSE, sizeof(Variable)),
        .kept_due = TIME_NEVER,
        .desktop = {1920, 1080},
        .painter = cpu_painter_create(0),
        .viewer = viewer_create(),
        .log = event_log_create(STDOUT_FILENO, options->events, options->is_driven),
        .messages = outlet_create(STDERR_FILENO),
    };
    bool has_played = play(&run, error);

    g_clear_pointer(&run.audio, audio_free);
    g_clear_pointer(&run.screen, screen_free);
    g_clear_pointer(&run.events, host_events_free);
    g_clear_pointer(&run.window, window_close);
    display_close();
    viewer_free(run.viewer);
    cpu_painter_free(run.painter);
    sim_free(run.sim);
    replay_free(run.replay);
    g_clear_pointer(&run.level, live_level_free);
    g_clear_pointer(&run.driver, driver_free);
    g_array_unref(run.kept);
    g_array_unref(run.unsaved);
    g_free(run.kept_path);
    g_free(run.announced_walk);
    has_played = event_log_close(run.log, has_played ? error : NULL) && has_played;
    outlet_close(run.messages, 1);
    return has_played;
}
