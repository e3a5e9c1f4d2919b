#include "player/player.h"

#include <unistd.h>

#include "base/error.h"
#include "host/signals.h"
#include "player/run.h"
#include "sim/sim.h"

/* After a stall, play falls behind the clock instead of racing to catch it up. */
enum { MOST_LATE_TICKS = 4 };

static bool should_end(const Run *run)
{
    return run->is_over || run->tick >= run->options->ticks || signals_ask_to_stop();
}

static bool is_watched(const Run *run)
{
    return run->window && !window_is_minimised(run->window);
}

/* How many ticks may pass before anything needs doing. */
static Tick idle_ticks(const Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    if (run->is_paused)
        return TICK_NEVER;
    if (scene && !sim_is_still(scene, &run->controls))
        return 1;
    Tick until_end = run->options->ticks - run->tick;
    if (!scene || !is_watched(run))
        return until_end;
    return MIN(until_end, screen_stage(run->screen)->next_change - scene->age);
}

static void play_by_the_clock(Run *run)
{
    TickClock clock = tick_clock_start(g_get_monotonic_time());
    for (int64_t viewer_deadline = 0; !should_end(run);) {
        Tick idle = idle_ticks(run);
        int64_t deadline = MIN(tick_clock_time_of(&clock, idle), live_level_deadline(run->level));
        if (run->window)
            host_events_wait(MIN(deadline, viewer_deadline));
        else
            clock_sleep(deadline, live_level_descriptor(run->level));

        /* Ticks come first: they passed before whatever ended the wait. */
        int64_t now = g_get_monotonic_time();
        Tick due = tick_clock_take(&clock, now);
        if (!run->is_paused)
            run_advance(run, due - MOST_LATE_TICKS > idle ? idle + MOST_LATE_TICKS : due);
        if (run->window)
            run_take_events(run, now);
        run_follow_level(run, now);
        viewer_deadline = viewer_update(run->viewer, now);
        if (run->news != LEVEL_UNCHANGED || (run->viewer->needs_drawing && is_watched(run)))
            run_draw(run);
    }
}

static void play_at_once(Run *run)
{
    while (!should_end(run))
        run_advance(run, idle_ticks(run));
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static void play_as_benchmark(Run *run)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    int64_t start = g_get_monotonic_time();
    int64_t now = start;
    while (!should_end(run)) {
        if (run->window)
            run_take_events(run, now);
        run_follow_level(run, now);
        viewer_update(run->viewer, now);
        run_advance(run, !run->is_paused);
        run_draw(run);
        int64_t before = now;
        now = g_get_monotonic_time();
        double milliseconds = (double)(now - before) / 1000;
        g_array_append_val(times, milliseconds);
    }
    if (times->len == 0)
        return;
    g_array_sort(times, compare_times);
    const double *sorted = (const double *)times->data;
    g_autofree char *painter = screen_describe(run->screen);
    g_autofree char *line = g_strdup_printf(
        "%u frames, %.0f a second: median %.2f ms, 99th percentile %.2f ms, longest %.2f ms; %s",
        times->len, times->len * 1e6 / (double)MAX(1, now - start), sorted[times->len / 2],
        sorted[(size_t)times->len * 99 / 100], sorted[times->len - 1], painter);
    run_say(run, line);
}

static bool open_window(Run *run, GError **error)
{
    const PlayOptions *options = run->options;
    const Scene *scene = live_level_scene(run->level);
    g_autofree char *name = g_filename_display_basename(options->path);
    run->window =
        window_open(scene ? scene->title : name,
                    options->size.width ? options->size : camera_window_size(scene, run->desktop),
                    options->renderer, !options->is_benchmark, error);
    if (run->window)
        run->events = host_events_create(run->window, live_level_descriptor(run->level));
    return run->window != NULL;
}

static bool play(Run *run, bool follows_saves, GError **error)
{
    const PlayOptions *options = run->options;
    if (!options->is_headless && !display_open(&run->desktop, error))
        return false;

    live_level_open(run->level, options->path);
    while (run->news == LEVEL_UNCHANGED && !signals_ask_to_stop()) {
        clock_sleep(live_level_deadline(run->level), live_level_descriptor(run->level));
        run_follow_level(run, g_get_monotonic_time());
    }
    if (!follows_saves && !live_level_scene(run->level))
        return fail(error, "%s cannot be played", options->path);
    if (!run_may_write_results(run, error) || (!options->is_headless && !open_window(run, error)))
        return false;
    run->screen = screen_create(run->window, run->painter);
    run_draw(run);

    if (options->is_benchmark)
        play_as_benchmark(run);
    else if (follows_saves)
        play_by_the_clock(run);
    else
        play_at_once(run);

    /* Whoever reads `quit` may count on the files being there. */
    bool has_written = run_write_results(run, error);
    event_log_input(run->log, run->tick, &(InputEvent){.kind = INPUT_QUIT}, (Vec){0});
    return has_written;
}

bool player_run(const PlayOptions *options, GError **error)
{
    bool follows_saves = !options->is_headless || options->ticks == TICK_NEVER;
    Run run = {
        .options = options,
        .level = live_level_create(follows_saves),
        .desktop = {1920, 1080},
        .painter = cpu_painter_create(0),
        .viewer = viewer_create(),
        .log = event_log_create(STDOUT_FILENO, options->events),
        .messages = outlet_create(STDERR_FILENO),
    };
    bool has_played = play(&run, follows_saves, error);

    g_clear_pointer(&run.screen, screen_free);
    g_clear_pointer(&run.events, host_events_free);
    g_clear_pointer(&run.window, window_close);
    display_close();
    viewer_free(run.viewer);
    cpu_painter_free(run.painter);
    live_level_free(run.level);
    event_log_close(run.log);
    outlet_close(run.messages);
    return has_played;
}
