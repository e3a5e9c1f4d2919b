#include "app/route_log.h"

#include "wire/event_log.h"

bool route_log_write(const Route *route, const Walk *walk, WalkMode mode, const char *level,
                     const char *path, GError **error)
{
    /* A walker that starts elsewhere is turned on by an event, which can say where. */
    Walk logged = *walk;
    walk_set(&logged, WALK_MODE, WALK_MODES[route->has_start ? WALK_OFF : mode]);
    if (route->depth)
        walk_set(&logged, WALK_DEPTH, route->depth);
    EventLog *log = event_log_create(EVENTS_NONE, false);
    g_autoptr(GArray) kept = variables_create();
    event_log_describe_run(log, 0, kept, &logged, level);
    bool is_open = event_log_record(log, path, error);
    if (route->has_start)
        event_log_walk(log, 0, mode, &route->start);
    g_autoptr(GArray) events = route_events(route, false);
    for (guint i = 0; i < events->len; i++) {
        const RouteEvent *event = &g_array_index(events, RouteEvent, i);
        event_log_input(log, event->tick, &event->input);
    }
    event_log_input(log, route->keys->len, &(InputEvent){.kind = INPUT_QUIT});
    return event_log_close(log, is_open ? error : NULL) && is_open;
}
