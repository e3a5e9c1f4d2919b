#include "app/presenter.h"

#include <string.h>

#include "host/pads.h"
#include "sim/edits.h"

enum { FRAME_US = G_USEC_PER_SEC / TICKS_PER_SECOND };

Presenter presenter_start(const PlayOptions *options, const Session *session, EventLog *log)
{
    return (Presenter){options,
                       session,
                       log,
                       viewer_create(host_key_with_symbol),
                       cpu_painter_create(0),
                       .desktop = {1920, 1080}};
}

void presenter_release(Presenter *presenter)
{
    g_clear_pointer(&presenter->audio, audio_free);
    g_clear_pointer(&presenter->screen, screen_free);
    g_clear_pointer(&presenter->events, host_events_free);
    g_clear_pointer(&presenter->window, window_close);
    display_close();
    viewer_free(presenter->viewer);
    cpu_painter_free(presenter->painter);
    g_free(presenter->title);
}

static Size frame_size(const Presenter *presenter, const Scene *scene)
{
    if (presenter->window)
        return window_size(presenter->window);
    Size size = presenter->options->size;
    if (size.width)
        return size;
    if (!presenter->viewer->sidebar->lists_levels || (scene && scene->hides_viewer))
        return camera_window_size(scene, presenter->desktop);
    /* The first of a folder's levels says nothing of the size of the others. */
    return (Size){MIN(presenter->desktop.width * 9 / 10, 1120 + SIDEBAR_WIDTH),
                  MIN(presenter->desktop.height * 9 / 10, 840)};
}

bool presenter_open(Presenter *presenter, Alarms alarms, GError **error)
{
    const PlayOptions *options = presenter->options;
    const Scene *scene = session_scene(presenter->session);
    presenter->title = scene
                           ? g_strdup(scene->title)
                           : g_filename_display_basename(session_source(presenter->session)->path);
    presenter->scene_size = scene ? scene_picture_size(scene) : (Size){0};
    if (!options->is_headless) {
        presenter->window = window_open(presenter->title, frame_size(presenter, scene),
                                        options->renderer, !options->is_benchmark, error);
        if (!presenter->window)
            return false;
        presenter->events = host_events_create(presenter->window, alarms);
    }
    presenter->screen = screen_create(presenter->window, presenter->painter);
    return true;
}

void presenter_note_new_scene(Presenter *presenter, const Scene *before)
{
    Viewer *viewer = presenter->viewer;
    if (!presenter->options->is_headless)
        inspector_note_load(viewer->inspector, session_scene(presenter->session), before);
    if (!before) {
        viewer->camera.was_moved = false;
        jump_trail_clear(&viewer->trail);
    }
    if (presenter->screen)
        screen_forget(presenter->screen);
    if (presenter->audio)
        audio_forget(presenter->audio);
    presenter->has_reported_limit = false;
}

void presenter_note_play_started(Presenter *presenter)
{
    const Scene *scene = session_scene(presenter->session);
    if (presenter->window &&
        memchr(scene->uses_key + KEY_PAD_FIRST, true, KEY_COUNT - KEY_PAD_FIRST))
        pads_start();
    jump_trail_follow(&presenter->viewer->trail, scene);
    presenter->viewer->needs_drawing = true;
}

/* A map leaves the size as the user has it, and so does any scene beside the list of levels. */
static void fit_window(Presenter *presenter, const Scene *scene)
{
    if (g_strcmp0(presenter->title, scene->title) != 0) {
        g_free(presenter->title);
        presenter->title = g_strdup(scene->title);
        window_set_title(presenter->window, scene->title);
    }
    Size size = scene_picture_size(scene);
    if (presenter->options->size.width == 0 && !scene->level &&
        (scene->hides_viewer || !presenter->viewer->sidebar->lists_levels) &&
        (size.width != presenter->scene_size.width || size.height != presenter->scene_size.height))
        window_resize(presenter->window, size);
    presenter->scene_size = size;
}

static bool has_audio(Presenter *presenter)
{
    if (!presenter->audio && presenter->window && session_scene(presenter->session)->has_sound)
        presenter->audio = audio_create();
    return presenter->audio != NULL;
}

void presenter_update(Presenter *presenter, bool is_paused)
{
    const Scene *scene = session_scene(presenter->session);
    Sim *sim = session_sim(presenter->session);
    if (!scene && presenter->audio)
        audio_pause(presenter->audio, is_paused);
    if (!scene || !presenter->screen)
        return;
    presenter->viewer->needs_drawing |=
        sim_take_change(sim) || scene->play.age >= screen_stage(presenter->screen)->next_change;
    if (!presenter->window)
        return;
    fit_window(presenter, scene);
    if (!has_audio(presenter))
        return;
    const Playback *music = sim_music(sim);
    g_autoptr(GError) error = NULL;
    if (!audio_set_music(presenter->audio, music ? music->sound : NULL, music ? music->volume : 0,
                         &error))
        event_log_say(presenter->log, "%s", error->message);
    audio_pause(presenter->audio, is_paused);
}

void presenter_play_sound(Presenter *presenter, Playback sound)
{
    g_autoptr(GError) error = NULL;
    if (has_audio(presenter) && !audio_play(presenter->audio, sound.sound, sound.volume, &error))
        event_log_say(presenter->log, "%s", error->message);
}

void presenter_notify(Presenter *presenter, const char *words, int64_t now)
{
    event_log_say(presenter->log, "%s", words);
    viewer_notify(presenter->viewer, words, now);
}

bool presenter_is_watched(const Presenter *presenter)
{
    return presenter->window && !window_is_minimised(presenter->window);
}

bool presenter_wants_frame(const Presenter *presenter)
{
    return presenter->unlogged_load != LOAD_NONE ||
           (presenter->viewer->needs_drawing && presenter_is_watched(presenter));
}

static void report_limit(Presenter *presenter, const Scene *scene)
{
    g_autoptr(GError) error = NULL;
    if (!scene || presenter->has_reported_limit ||
        stage_is_within_limits(screen_stage(presenter->screen), &error))
        return;
    presenter->has_reported_limit = true;
    g_autoptr(Faults) faults = faults_create();
    faults_error(faults, FAULT_LIMIT, (Place){scene->written->place.file},
                 "%s; the rest is left out", error->message);
    event_log_faults(presenter->log, session_tick(presenter->session), faults);
}

static void log_load(Presenter *presenter)
{
    const Session *session = presenter->session;
    if (presenter->unlogged_load == LOAD_FAILED)
        event_log_reload_failed(presenter->log, session_tick(session), presenter->unlogged_path,
                                faults_first_error(session_faults(session))->line);
    else if (presenter->unlogged_load != LOAD_NONE)
        event_log_level(presenter->log, session_tick(session),
                        presenter->unlogged_load == LOAD_AGAIN ? "reloaded" : "loaded",
                        presenter->unlogged_path, session_load(session)->hash,
                        session_scene(session));
    presenter->unlogged_load = LOAD_NONE;
}

/* A frame may come a little early, so that a driver's limit does not beat against the ticks. */
static void schedule_next_frame(Presenter *presenter, int64_t now)
{
    double fps = presenter->fps > 0 ? greater(presenter->fps, 0.01) : TICKS_PER_SECOND;
    int64_t period = (int64_t)(G_USEC_PER_SEC / fps);
    if (presenter->options->is_driven && presenter->window && !presenter->options->is_benchmark)
        presenter->frame_due = MAX(presenter->frame_due, now - MIN(period, FRAME_US)) + period;
}

void presenter_draw(Presenter *presenter, bool is_paused, bool is_filming)
{
    const Scene *scene = session_scene(presenter->session);
    Sim *sim = session_sim(presenter->session);
    Viewer *viewer = presenter->viewer;
    Stage *stage = screen_stage(presenter->screen);
    if (sim)
        sim_tidy(sim);
    if (presenter->window)
        window_show(presenter->window);
    viewer->density = presenter->window ? window_density(presenter->window) : 1;
    viewer_lay_out(viewer, scene, frame_size(presenter, scene));
    g_autofree char *paused =
        g_strdup_printf("Paused at tick %" G_GINT64_FORMAT, session_tick(presenter->session));
    const char *filming = is_filming ? "Filming; the same key stops and saves" : NULL;
    const Faults *faults = session_faults(presenter->session);
    if (sim && !faults_first_error(faults))
        faults = sim_faults(sim);

    int64_t began = g_get_monotonic_time();
    viewer_draw(viewer, stage, scene, sim,
                (OverlayContent){faults, presenter->is_stale, is_paused ? paused : filming});
    report_limit(presenter, scene);
    int64_t built = g_get_monotonic_time();
    screen_show(presenter->screen);
    int64_t shown = g_get_monotonic_time();
    frame_times_add(&viewer->inspector->times, built - began, shown - built, stage->frame.count);
    log_load(presenter);
    schedule_next_frame(presenter, shown);
}

Camera presenter_screenshot_camera(const Presenter *presenter)
{
    const Scene *scene = session_scene(presenter->session);
    Camera camera = {0};
    Size size = presenter->options->size;
    camera_update(&camera, scene, size.width || !scene ? size : scene_picture_size(scene));
    return camera;
}
