#include "app/filming.h"

/* Animations go on in a still scene, and their pictures must not pile up. */
enum { MOST_IDLE_TICKS = TICKS_PER_SECOND / 4 };

enum { CLIP_POLL_US = 50000 };

void filming_release(Filming *filming)
{
    g_clear_pointer(&filming->whole_run, recorder_free);
    g_clear_pointer(&filming->clip, recorder_free);
    g_clear_error(&filming->failure);
}

void filming_begin(Filming *filming, const Presenter *presenter)
{
    const char *path = presenter->options->film;
    if (path && !filming->whole_run && !filming->failure && session_scene(presenter->session))
        filming->whole_run = recorder_create(presenter, RECORD_WHOLE_VIEW, path, &filming->failure);
}

Tick filming_take_pictures(Filming *filming, const Presenter *presenter)
{
    if (!filming->awaits_driver)
        filming_begin(filming, presenter);
    Tick for_run = filming->whole_run ? recorder_take_picture(filming->whole_run) : TICK_NEVER;
    Tick for_clip = filming->clip ? recorder_take_picture(filming->clip) : TICK_NEVER;
    return MIN(for_run, for_clip);
}

void filming_pass_ticks(Filming *filming, Tick ticks)
{
    if (filming->whole_run)
        recorder_pass_ticks(filming->whole_run, ticks);
    if (filming->clip)
        recorder_pass_ticks(filming->clip, ticks);
}

Tick filming_idle_ticks(const Filming *filming)
{
    return filming->whole_run || filming->clip ? MOST_IDLE_TICKS : TICK_NEVER;
}

int64_t filming_deadline(const Filming *filming)
{
    return filming->clip && recorder_is_stopped(filming->clip)
               ? g_get_monotonic_time() + CLIP_POLL_US
               : TIME_NEVER;
}

bool filming_records_clip(const Filming *filming)
{
    return filming->clip && !recorder_is_stopped(filming->clip);
}
