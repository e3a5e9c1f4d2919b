/* The loop of a run: waiting, ticks, news and frames, in turn. */
#include "host/signals.h"
#include "player/drive/driver.h"

/* After a stall, play falls behind the clock instead of racing to catch it up. */
enum { MOST_LATE_TICKS = 4 };

static bool keeps_the_clock(const Run *run)
{
    return !run->driver || !driver_keeps_time(run->driver);
}

bool run_should_end(const Run *run)
{
    /* A driver that runs its ticks at once still has its say when they are over. */
    bool heeds_ticks = keeps_the_clock(run) || run->options->is_lockstep;
    return run->is_over || (heeds_ticks && run->tick >= run->last_tick) || signals_ask_to_stop();
}

static bool is_watched(const Run *run)
{
    return run->window && !window_is_minimised(run->window);
}

static bool wants_frame(const Run *run)
{
    return run->news != LEVEL_UNCHANGED || (run->viewer->needs_drawing && is_watched(run));
}

/* How many ticks may pass before anything needs doing. */
static Tick idle_ticks(const Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    if (run->is_paused || !keeps_the_clock(run))
        return TICK_NEVER;
    Tick idle = MIN(run_idle_ticks(run), run->driver ? driver_idle_ticks(run->driver) : TICK_NEVER);
    if (!scene || !is_watched(run) || run->viewer->needs_drawing)
        return idle;
    return MIN(idle, screen_stage(run->screen)->next_change - scene->play.age);
}

Alarms run_alarms(const Run *run)
{
    return (Alarms){live_level_descriptor(run->level),
                    run->driver ? driver_descriptor(run->driver) : -1};
}

static void wait_for_work(Run *run, int64_t deadline)
{
    deadline = MIN(deadline, MIN(live_level_deadline(run->level), run->kept_due));
    deadline = MIN(deadline, wants_frame(run) ? run->frame_due : TIME_NEVER);
    deadline = MIN(deadline, run->driver ? driver_deadline(run->driver) : TIME_NEVER);
    if (run->window)
        host_events_wait(deadline);
    else
        clock_sleep(deadline, run_alarms(run));
}

/* Returns when the viewer next needs it. */
static int64_t take_news(Run *run, int64_t now)
{
    if (run->window)
        run_take_events(run, now);
    run_start_play(run, run_update_level(run, now));
    if (run->driver)
        driver_update(run->driver, g_get_monotonic_time());
    run_write_kept(run, now);
    return viewer_update(run->viewer, now);
}

static void play_by_the_clock(Run *run)
{
    TickClock clock = tick_clock_start(g_get_monotonic_time());
    for (int64_t viewer_deadline = 0; !run_should_end(run);) {
        Tick idle = idle_ticks(run);
        wait_for_work(
            run, MIN(tick_clock_time_of(&clock, idle), run->window ? viewer_deadline : TIME_NEVER));

        /* Ticks come first: they passed before whatever ended the wait. */
        int64_t now = g_get_monotonic_time();
        Tick due = tick_clock_take(&clock, now);
        if (!run->is_paused && keeps_the_clock(run))
            run_advance(run, due - MOST_LATE_TICKS > idle ? idle + MOST_LATE_TICKS : due);
        viewer_deadline = take_news(run, now);
        if (wants_frame(run) && now >= run->frame_due)
            run_draw(run);
    }
}

static void play_at_once(Run *run)
{
    while (!run_should_end(run))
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
    while (!run_should_end(run)) {
        if (!keeps_the_clock(run))
            wait_for_work(run, TIME_NEVER);
        take_news(run, g_get_monotonic_time());
        if (keeps_the_clock(run))
            run_advance(run, !run->is_paused);
        else if (!run->viewer->needs_drawing)
            continue;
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

void run_loop(Run *run, bool follows_saves)
{
    if (run->options->is_benchmark)
        play_as_benchmark(run);
    else if (follows_saves)
        play_by_the_clock(run);
    else
        play_at_once(run);
}
