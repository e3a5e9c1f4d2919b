/* The keys that take the walker from its start to somewhere, tick by tick. */
#pragma once

#include "scene/scene.h"
#include "sim/controls.h"
#include "sim/movement.h"

/* A bit for each key that is held. The first four are in the order of Direction. */
typedef uint8_t Keys;

enum {
    HOLD_LEFT = 1 << LEFT,
    HOLD_RIGHT = 1 << RIGHT,
    HOLD_UP = 1 << UP,
    HOLD_DOWN = 1 << DOWN,
    HOLD_JUMP = 1 << DIRECTION_COUNT,
    PRESS_JUMP = HOLD_JUMP << 1, /* afresh in this tick, even if it was held already */
    HOLD_RETURN = PRESS_JUMP << 1,
};

typedef struct {
    GByteArray *keys; /* the Keys of each tick */
    bool has_start;   /* other than the level's own, as after a door */
    Vec start;
    const char *depth; /* of that start, as in Depths; or NULL */

    /* So it replays in the whole project, and not in the level that was picked. */
    bool leaves_level;
} Route;

typedef struct {
    Tick tick;
    InputEvent input;
} RouteEvent;

/* It copies the keys. */
Route *route_create(const Keys *keys, guint ticks);
void route_free(Route *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Route, route_free)

/* A new GArray of RouteEvent. With `lets_go`, it ends by releasing what is still held. */
GArray *route_events(const Route *route, bool lets_go);

/* Presses and releases what must change for `keys` to be held, after `before` were. */
void keys_apply(Keys keys, Keys before, Controls *controls);

/* What the walker makes of `keys`, if `before` were held in the tick before. Up also jumps. */
static inline MovementInput input_of_keys(Keys keys, Keys before)
{
    bool pressed_up = keys & ~before & HOLD_UP;
    return (MovementInput){
        .held = {keys & HOLD_LEFT, keys & HOLD_RIGHT, keys & HOLD_UP, keys & HOLD_DOWN},
        .holds_jump = keys & (HOLD_JUMP | HOLD_UP),
        .pressed_jump = pressed_up || keys & PRESS_JUMP || keys & ~before & HOLD_JUMP,
        .pressed_up = pressed_up};
}
