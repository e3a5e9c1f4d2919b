#include "reach/route.h"

Route *route_create(const Keys *keys, guint ticks)
{
    Route *route = g_new0(Route, 1);
    route->keys = g_byte_array_append(g_byte_array_new(), keys, ticks);
    return route;
}

void route_free(Route *route)
{
    if (route)
        g_byte_array_unref(route->keys);
    g_free(route);
}

static const char *const KEY_NAMES[] = {"Left", "Right", "Up", "Down", "Space", NULL, "Return"};

enum { MOST_EVENTS = 2 * G_N_ELEMENTS(KEY_NAMES) };

static int list_events(InputKind kind, unsigned keys, InputEvent *events)
{
    int count = 0;
    for (size_t bit = 0; bit < G_N_ELEMENTS(KEY_NAMES); bit++)
        if (keys >> bit & 1 && KEY_NAMES[bit])
            events[count++] = (InputEvent){kind, key_from_name(KEY_NAMES[bit])};
    return count;
}

/* Returns how many. */
static int list_changes(unsigned keys, unsigned before, InputEvent events[MOST_EVENTS])
{
    unsigned kept = before & keys & ~(keys & PRESS_JUMP ? (unsigned)HOLD_JUMP : 0);
    int releases = list_events(INPUT_RELEASE, before & ~kept, events);
    return releases + list_events(INPUT_PRESS, keys & ~kept, events + releases);
}

void keys_apply(Keys keys, Keys before, Controls *controls)
{
    InputEvent changes[MOST_EVENTS];
    for (int i = 0, count = list_changes(keys, before, changes); i < count; i++)
        controls_apply(controls, &changes[i]);
}

GArray *route_events(const Route *route, bool lets_go)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(RouteEvent));
    Keys held = 0;
    for (guint tick = 0; tick < route->keys->len + lets_go; tick++) {
        Keys keys = tick < route->keys->len ? route->keys->data[tick] : 0;
        InputEvent changes[MOST_EVENTS];
        for (int i = 0, count = list_changes(keys, held, changes); i < count; i++)
            g_array_append_vals(events, &(RouteEvent){tick, changes[i]}, 1);
        held = keys;
    }
    return events;
}
