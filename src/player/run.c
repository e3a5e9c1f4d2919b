#include "player/run.h"

#include "base/text.h"
#include "host/signals.h"
#include "player/drive/driver.h"
#include "sim/direction.h"

void run_say(Run *run, const char *line)
{
    g_autofree char *safe = text_printable(line);
    g_autofree char *ended = g_strconcat(safe, "\n", NULL);
    if (outlet_backlog(run->messages) < OUTLET_BACKLOG_BYTES)
        outlet_send(run->messages, ended);
}

static void say_fault(Run *run, const Fault *fault)
{
    run_say(run, fault->line);
    if (run->driver)
        driver_note_fault(run->driver, fault);
}

void run_say_faults(Run *run, const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        say_fault(run, faults_get(faults, i));
}

/* An error is repeated for as long as it lasts, but a warning is given once. */
static void report_faults(Run *run, int64_t now)
{
    const Faults *faults = live_level_faults(run->level);
    bool has_warned = false;
    for (size_t i = 0; i < faults_count(faults); i++) {
        const Fault *fault = faults_get(faults, i);
        bool is_warning = fault->severity == SEVERITY_WARNING;
        if (is_warning && faults_contain(live_level_earlier_faults(run->level), fault))
            continue;
        say_fault(run, fault);
        if (is_warning && !has_warned)
            viewer_notify(run->viewer, fault->line, now);
        has_warned |= is_warning;
    }
}

/* A map leaves the size as the user has it. */
void run_fit_window(Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    Size size = scene_size(scene);
    bool has_new_size =
        size.width != run->scene_size.width || size.height != run->scene_size.height;
    run->scene_size = size;
    if (!run->window)
        return;
    window_set_title(run->window, scene->title);
    if (run->options->size.width == 0 && !scene_is_editors(scene) && has_new_size)
        window_resize(run->window, size);
}

LevelNews run_update_level(Run *run, int64_t now)
{
    LevelNews news = live_level_update(run->level, now);
    if (news == LEVEL_UNCHANGED)
        return news;
    run->news = news;
    run->is_stale = news == LEVEL_FAILED;
    run->viewer->needs_drawing = true;
    report_faults(run, now);
    if (news == LEVEL_FAILED)
        return news;
    run->has_reported_excess = false;
    run_announce_walk(run);
    run_fit_window(run);
    if (run->screen)
        screen_forget(run->screen);
    if (run->audio)
        audio_forget(run->audio);
    if (news == LEVEL_LOADED)
        run->viewer->camera.was_moved = false;
    return news;
}

void run_leave_level(Run *run)
{
    g_clear_pointer(&run->sim, sim_free);
    jump_trail_clear(&run->trail);
}

LevelNews run_open_level(Run *run, const char *path)
{
    run_leave_level(run);
    live_level_open(run->level, path, path == run->options->path ? run->options->level : NULL);
    return run_await_level(run);
}

LevelNews run_await_level(Run *run)
{
    LevelNews news = LEVEL_UNCHANGED;
    while (news == LEVEL_UNCHANGED && !signals_ask_to_stop()) {
        clock_sleep(live_level_deadline(run->level),
                    (Alarms){live_level_descriptor(run->level), -1});
        news = run_update_level(run, g_get_monotonic_time());
    }
    return news;
}

void run_load_again(Run *run)
{
    uint64_t hash = live_level_hash(run->level);
    LevelNews unlogged = run->news;
    live_level_walk(run->level, &run->walk);
    LevelNews news = run_await_level(run);
    if (news == LEVEL_RELOADED && hash == live_level_hash(run->level))
        run->news = unlogged;
    run_start_play(run, news);
}

static void log_news(Run *run)
{
    const char *path = live_level_path(run->level);
    if (run->news == LEVEL_FAILED)
        event_log_reload_failed(run->log, run->tick, path,
                                faults_first_error(live_level_faults(run->level))->line);
    else if (run->news != LEVEL_UNCHANGED)
        event_log_level(run->log, run->tick, run->news == LEVEL_RELOADED ? "reloaded" : "loaded",
                        path, live_level_hash(run->level));
    run->news = LEVEL_UNCHANGED;
}

static Size view_size(const Run *run, const Scene *scene)
{
    if (run->window)
        return window_size(run->window);
    return run->options->size.width ? run->options->size : camera_window_size(scene, run->desktop);
}

static void report_excess(Run *run)
{
    g_autoptr(GError) error = NULL;
    if (run->has_reported_excess || stage_is_within_limits(screen_stage(run->screen), &error))
        return;
    run->has_reported_excess = true;
    g_autoptr(Faults) faults = faults_create();
    faults_error(faults, FAULT_LIMIT, (Place){g_intern_string(live_level_path(run->level))},
                 "%s; the rest is left out", error->message);
    run_say_faults(run, faults);
}

void run_draw(Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    if (run->sim)
        sim_tidy(run->sim);
    if (run->window)
        window_show(run->window);
    run->viewer->density = run->window ? window_density(run->window) : 1;
    camera_update(&run->viewer->camera, scene, view_size(run, scene));
    g_autofree char *paused = g_strdup_printf("Paused at tick %" G_GINT64_FORMAT, run->tick);
    g_autofree char *walk = run_describe_walk(run);
    const Faults *faults = live_level_faults(run->level);
    if (run->sim && !faults_first_error(faults))
        faults = sim_faults(run->sim);
    viewer_draw(run->viewer, screen_stage(run->screen),
                (OverlayContent){.faults = faults,
                                 .is_stale = run->is_stale,
                                 .status = run->is_paused ? paused : walk,
                                 .scene = scene,
                                 .mark = run_mark_play,
                                 .mark_context = run});
    report_excess(run);
    screen_show(run->screen);
    viewer_note_shown(run->viewer);
    log_news(run);
    if (run->driver)
        driver_note_frame(run->driver, g_get_monotonic_time());
}
