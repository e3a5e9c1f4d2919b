#include "app/loop.h"

#include "app/interaction.h"
#include "host/signals.h"

/* After a stall, play falls behind the clock instead of racing to catch it up. */
enum { MOST_LATE_TICKS = 4 };

void loop_await_load(Player *player)
{
    while (session_wants_level(player->session) && !signals_ask_to_stop()) {
        clock_sleep(live_level_deadline(player->level),
                    (Alarms){live_level_descriptor(player->level), -1});
        player_poll_level(player, g_get_monotonic_time());
    }
}

void loop_await_play(Player *player)
{
    while (session_wants_level(player->session) && !signals_ask_to_stop()) {
        loop_await_load(player);
        player_take_events(player);
        player_advance(player, 0);
    }
}

static bool goes_on(const Driving *driving)
{
    loop_await_play(driving->player);
    return !driving_is_over(driving);
}

/* How many ticks may pass before anything needs doing. */
static Tick idle_ticks(const Driving *driving)
{
    const Player *player = driving->player;
    const Presenter *presenter = &player->presenter;
    const Scene *scene = session_scene(player->session);
    if (player->is_paused || driver_controls_ticks(player->options))
        return TICK_NEVER;
    Tick idle = MIN(player_idle_ticks(player), driving_idle_ticks(driving));
    if (!scene || !presenter_is_watched(presenter) || presenter->viewer->needs_drawing)
        return idle;
    return MIN(idle, screen_stage(presenter->screen)->next_change - scene->play.age);
}

Alarms loop_alarms(const Driving *driving)
{
    return (Alarms){live_level_descriptor(driving->player->level),
                    driving->inbox ? inbox_descriptor(driving->inbox) : -1};
}

static void wait_for_work(const Driving *driving, int64_t deadline)
{
    const Player *player = driving->player;
    const Presenter *presenter = &player->presenter;
    deadline = MIN(deadline, MIN(live_level_deadline(player->level), player->keeper.due));
    deadline = MIN(deadline, presenter_wants_frame(presenter) ? presenter->frame_due : TIME_NEVER);
    deadline = MIN(deadline, driving_deadline(driving));
    deadline = MIN(deadline, filming_deadline(&player->filming));
    if (presenter->window)
        host_events_wait(deadline);
    else
        clock_sleep(deadline, loop_alarms(driving));
}

/* Returns when the viewer next needs it. */
static int64_t take_news(Driving *driving, int64_t now)
{
    Player *player = driving->player;
    if (player->presenter.window)
        interaction_update(player, now);
    player_poll_level(player, now);
    player_take_events(player);
    if (driving->inbox)
        driving_update(driving, g_get_monotonic_time());
    if (now >= player->keeper.due)
        keeper_write(&player->keeper);
    loop_await_play(player);
    interaction_follow_reach(player, now);
    return viewer_update(player->presenter.viewer, now);
}

static void play_by_the_clock(Driving *driving)
{
    Player *player = driving->player;
    const Presenter *presenter = &player->presenter;
    TickClock clock = tick_clock_start(g_get_monotonic_time());
    for (int64_t viewer_deadline = 0; goes_on(driving);) {
        Tick idle = idle_ticks(driving);
        wait_for_work(driving, MIN(tick_clock_time_of(&clock, idle),
                                   presenter->window ? viewer_deadline : TIME_NEVER));

        /* Ticks come first: they passed before whatever ended the wait. */
        int64_t now = g_get_monotonic_time();
        Tick due = tick_clock_take(&clock, now);
        if (!player->is_paused && !driver_controls_ticks(player->options) && idle > 0)
            player_advance(player, due - MOST_LATE_TICKS > idle ? idle + MOST_LATE_TICKS : due);
        loop_await_play(player);
        viewer_deadline = take_news(driving, now);
        if (presenter_wants_frame(presenter) && now >= presenter->frame_due)
            player_draw(player);
    }
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static void play_as_benchmark(Driving *driving)
{
    Player *player = driving->player;
    bool is_timed_by_driver = driver_controls_ticks(player->options);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    int64_t start = g_get_monotonic_time();
    int64_t now = start;
    while (goes_on(driving)) {
        if (is_timed_by_driver)
            wait_for_work(driving, TIME_NEVER);
        take_news(driving, g_get_monotonic_time());
        if (!is_timed_by_driver)
            player_advance(player, !player->is_paused);
        else if (!player->presenter.viewer->needs_drawing)
            continue;
        player_draw(player);
        int64_t before = now;
        now = g_get_monotonic_time();
        double milliseconds = (double)(now - before) / 1000;
        g_array_append_val(times, milliseconds);
    }
    if (times->len == 0)
        return;
    g_array_sort(times, compare_times);
    const double *sorted = (const double *)times->data;
    g_autofree char *painter = screen_describe(player->presenter.screen);
    event_log_say(
        player->log,
        "%u frames, %.0f a second: median %.2f ms, 99th percentile %.2f ms, longest %.2f ms; %s",
        times->len, times->len * 1e6 / (double)MAX(1, now - start), sorted[times->len / 2],
        sorted[(size_t)times->len * 99 / 100], sorted[times->len - 1], painter);
}

void loop_run(Driving *driving, bool follows_saves)
{
    if (driving->player->options->is_benchmark)
        play_as_benchmark(driving);
    else if (follows_saves)
        play_by_the_clock(driving);
    else
        while (goes_on(driving))
            player_advance(driving->player, idle_ticks(driving));
}
