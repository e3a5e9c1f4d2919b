#include "sim/controls.h"

#include <string.h>

void controls_apply(Controls *controls, const InputEvent *event)
{
    controls->has_events = true;
    if (input_has_pointer(event))
        controls->pointer = event->in_scene;
    if (event->kind == INPUT_PRESS && !controls->held[event->key]) {
        controls->held[event->key] = true;
        if (controls->press_count < MOST_PRESSES)
            controls->presses[controls->press_count++] = (Press){event->key, controls->pointer};
    } else if (event->kind == INPUT_RELEASE && controls->held[event->key]) {
        controls->held[event->key] = false;
        controls->released[event->key] = true;
    }
}

void controls_end_tick(Controls *controls)
{
    if (controls->has_events)
        memset(controls->released, 0, sizeof controls->released);
    controls->earlier_pointer = controls->pointer;
    controls->press_count = 0;
    controls->has_events = false;
}

bool binding_has(Binding binding, Key key)
{
    for (; binding && *binding; binding++)
        if (*binding == key)
            return true;
    return false;
}

static bool any_is_set(const bool flags[KEY_COUNT], Binding binding)
{
    for (; binding && *binding; binding++)
        if (flags[*binding])
            return true;
    return false;
}

int controls_count_presses(const Controls *controls, Binding binding)
{
    int count = 0;
    for (int i = 0; i < controls->press_count; i++)
        count += binding_has(binding, controls->presses[i].key);
    return count;
}

bool controls_held(const Controls *controls, Binding binding)
{
    return any_is_set(controls->held, binding) || controls_count_presses(controls, binding) > 0;
}

bool controls_released(const Controls *controls, Binding binding)
{
    return any_is_set(controls->released, binding) && !any_is_set(controls->held, binding);
}
