#include "sim/controls.h"

#include <string.h>

void controls_apply(Controls *controls, const InputEvent *event)
{
    if (event->kind == INPUT_KEY_DOWN)
        controls->held[event->key] = controls->pressed[event->key] = true;
    else if (event->kind == INPUT_KEY_UP)
        controls->held[event->key] = false;
}

void controls_end_tick(Controls *controls)
{
    memset(controls->pressed, 0, sizeof controls->pressed);
}

bool controls_is_down(const Controls *controls, Key key)
{
    return key != KEY_NONE && (controls->held[key] || controls->pressed[key]);
}
