#include "app/recorder.h"

#include "export/film/queue.h"
#include "sim/edits.h"

struct Recorder {
    const Presenter *presenter;
    RecordedView view;
    Size size;
    Screen *screen; /* only for its stage, which keeps what a far view has baked */
    FilmQueue *queue;
    Tick ticks_per_frame;
    Tick now, next_picture; /* from the film's start */
    bool is_stopped;
};

static int64_t time_of(const Recorder *recorder)
{
    return llround(ticks_to_milliseconds(recorder->now));
}

/* Returns for how many ticks its animations stay as they are. */
static Tick paint(Recorder *recorder, const Scene *scene)
{
    const Presenter *presenter = recorder->presenter;
    Camera camera = recorder->view == RECORD_WINDOW ? presenter->viewer->camera : (Camera){0};
    camera_update(&camera, scene, recorder->size);
    View view = camera_view(&camera, scene);
    Stage *stage = screen_stage(recorder->screen);
    sim_tidy(session_sim(presenter->session));
    view_draw(stage, scene, &view);
    cpu_painter_paint(presenter->painter, &stage->frame, film_queue_canvas(recorder->queue));
    film_queue_add(recorder->queue, time_of(recorder));
    recorder->next_picture = recorder->now + recorder->ticks_per_frame;
    return stage->next_change - scene->play.age;
}

Recorder *recorder_create(const Presenter *presenter, RecordedView view, const char *path,
                          GError **error)
{
    g_assert(session_scene(presenter->session));
    Size size = view == RECORD_WINDOW ? presenter->viewer->camera.size
                                      : presenter_screenshot_camera(presenter).size;
    FilmQueue *queue = film_queue_create(path, size, error);
    if (!queue)
        return NULL;
    Recorder *recorder = g_new(Recorder, 1);
    *recorder =
        (Recorder){presenter, view,
                   size,      screen_create(NULL, presenter->painter),
                   queue,     ticks_from_milliseconds(film_format_of(path)->shortest_frame_ms)};
    paint(recorder, session_scene(presenter->session));
    return recorder;
}

void recorder_free(Recorder *recorder)
{
    film_queue_free(recorder->queue);
    screen_free(recorder->screen);
    g_free(recorder);
}

/* Somebody who plays would rather the film lost a frame than that play waited for it. */
static bool must_skip(const Recorder *recorder)
{
    const PlayOptions *options = recorder->presenter->options;
    return !options->is_headless && !options->is_lockstep && !film_queue_has_room(recorder->queue);
}

Tick recorder_take_picture(Recorder *recorder)
{
    const Scene *scene = session_scene(recorder->presenter->session);
    if (!scene || recorder->is_stopped)
        return TICK_NEVER;
    if (recorder->now < recorder->next_picture)
        return recorder->next_picture - recorder->now;
    if (must_skip(recorder))
        return 1;
    Tick unchanged = paint(recorder, scene);
    return MAX(unchanged, 1);
}

void recorder_pass_ticks(Recorder *recorder, Tick ticks)
{
    /* The film would cut a longer wait short anyway, and this keeps the sum from overflowing. */
    recorder->now += MIN(ticks, ticks_from_milliseconds(FILM_LONGEST_FRAME_MS));
}

void recorder_stop(Recorder *recorder)
{
    if (recorder->is_stopped)
        return;
    const Scene *scene = session_scene(recorder->presenter->session);
    if (scene)
        paint(recorder, scene);
    film_queue_end(recorder->queue, time_of(recorder));
    recorder->is_stopped = true;
}

bool recorder_is_stopped(const Recorder *recorder)
{
    return recorder->is_stopped;
}

bool recorder_is_done(const Recorder *recorder)
{
    return film_queue_is_done(recorder->queue);
}

Output *recorder_finish(Recorder *recorder, GError **error)
{
    recorder_stop(recorder);
    return film_queue_finish(recorder->queue, error);
}
