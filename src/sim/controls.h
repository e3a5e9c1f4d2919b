/* Input as play sees it: a state, fed by events between ticks. */
#pragma once

#include "base/input.h"

typedef struct {
    bool held[KEY_COUNT];
    bool pressed[KEY_COUNT]; /* since the last tick */
} Controls;

void controls_apply(Controls *controls, const InputEvent *event);
void controls_end_tick(Controls *controls);

/* A tap that began and ended between two ticks counts for one. */
bool controls_is_down(const Controls *controls, Key key);
