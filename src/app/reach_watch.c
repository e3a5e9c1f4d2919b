#include "app/reach_watch.h"

#include "host/events.h"
#include "reach/words.h"

struct ReachJob {
    GThread *thread; /* NULL once it has been joined */
    Journey *journey;
    LoadOptions level;
    gint is_cancelled, is_done;
};

static void *run_job(void *data)
{
    ReachJob *job = data;
    journey_start_at(job->journey, job->level);
    g_atomic_int_set(&job->is_done, true);
    host_events_wake();
    return NULL;
}

static ReachJob *job_start(const Session *session, Root root)
{
    const LoadOptions *source = session_source(session);
    ReachJob *job = g_new0(ReachJob, 1);
    job->level = (LoadOptions){g_intern_string(source->path),
                               .level = g_intern_string(source->level), .map = source->map};
    if (source->walk->has_point)
        job->level.map.entrance = (Entrance){0};
    job->journey = journey_create(
        &(JourneyOptions){*source->walk, {.is_cancelled = &job->is_cancelled}, root});
    job->thread = g_thread_new("reach", run_job, job);
    return job;
}

static void job_free(ReachJob *job)
{
    g_atomic_int_set(&job->is_cancelled, true);
    if (job->thread)
        g_thread_join(job->thread);
    journey_free(job->journey);
    g_free(job);
}

void reach_watch_release(ReachWatch *watch)
{
    g_clear_pointer(&watch->running, job_free);
    g_clear_pointer(&watch->shown, job_free);
}

static void start_over(ReachWatch *watch, Viewer *viewer, bool keeps_picture)
{
    watch->is_due = true;
    if (watch->running)
        g_atomic_int_set(&watch->running->is_cancelled, true);
    viewer->needs_drawing |= viewer->reach && !keeps_picture;
    viewer->reach = keeps_picture ? viewer->reach : NULL;
}

void reach_watch_note_load(ReachWatch *watch, const Session *session, Viewer *viewer)
{
    const Scene *scene = session_scene(session);
    const Reach *shown = viewer->reach;
    start_over(watch, viewer,
               scene && shown && shown->path == scene->map_path &&
                   shown->level == scene->map_level);
}

void reach_watch_toggle(ReachWatch *watch, Viewer *viewer)
{
    watch->is_on = !watch->is_on;
    start_over(watch, viewer, false);
}

static char *show_result(ReachWatch *watch, Viewer *viewer)
{
    ReachJob *job = g_steal_pointer(&watch->running);
    g_thread_join(g_steal_pointer(&job->thread));
    const GPtrArray *levels = journey_levels(job->journey);
    if (watch->is_due || levels->len == 0) {
        job_free(job);
        return NULL;
    }
    g_clear_pointer(&watch->shown, job_free);
    watch->shown = job;
    viewer->reach = levels->pdata[0];
    viewer->needs_drawing = true;
    return reach_summarise(&viewer->reach, 1);
}

char *reach_watch_update(ReachWatch *watch, const Session *session, Root root, Viewer *viewer)
{
    char *summary = watch->running && g_atomic_int_get(&watch->running->is_done)
                        ? show_result(watch, viewer)
                        : NULL;
    const Scene *scene = session_scene(session);
    if (watch->is_on && watch->is_due && !watch->running && scene && scene->level &&
        !session_wants_level(session)) {
        watch->is_due = false;
        watch->running = job_start(session, root);
    }
    return summary;
}

static void add_step(Replay *replay, ReplayStep step)
{
    g_array_append_val(replay->steps, step);
}

Replay *reach_watch_replay(const Session *session, const Route *route, WalkMode mode)
{
    Replay *replay = replay_create();
    Tick now = session_tick(session);
    for (int key = 0; key < KEY_MOUSE_LEFT; key++)
        if (session_controls(session)->held[key])
            add_step(replay, (ReplayStep){now, REPLAY_INPUT, {INPUT_RELEASE, (Key)key}});
    if (route->has_start || session_scene(session)->walk_mode != mode)
        add_step(replay, (ReplayStep){now, REPLAY_WALK, .walk_mode = mode,
                                      .has_point = route->has_start, .point = route->start});
    add_step(replay, (ReplayStep){now, REPLAY_RESTART});
    g_autoptr(GArray) events = route_events(route, true);
    for (guint i = 0; i < events->len; i++) {
        const RouteEvent *event = &g_array_index(events, RouteEvent, i);
        add_step(replay, (ReplayStep){now + event->tick, REPLAY_INPUT, event->input});
    }
    return replay;
}
