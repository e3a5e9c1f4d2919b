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

static void add_events(GArray *events, Tick tick, InputKind kind, unsigned keys)
{
    static const char *const names[] = {"Left", "Right", "Up", "Down", "Space"};
    for (size_t bit = 0; bit < G_N_ELEMENTS(names); bit++)
        if (keys >> bit & 1)
            g_array_append_vals(events, &(RouteEvent){tick, {kind, key_from_name(names[bit])}}, 1);
}

GArray *route_events(const Route *route, bool lets_go)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(RouteEvent));
    unsigned held = 0;
    for (guint tick = 0; tick < route->keys->len + lets_go; tick++) {
        unsigned keys = tick < route->keys->len ? route->keys->data[tick] : 0;
        unsigned kept = held & keys & ~(keys & PRESS_JUMP ? (unsigned)HOLD_JUMP : 0);
        add_events(events, tick, INPUT_RELEASE, held & ~kept);
        add_events(events, tick, INPUT_PRESS, keys & ~kept);
        held = keys;
    }
    return events;
}
