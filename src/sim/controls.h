/* Input as play sees it: a state, fed by events between ticks. */
#pragma once

#include "scene/name.h"

enum { MOST_PRESSES = 32 };

typedef struct {
    Key key;
    Vec pointer; /* at that moment */
} Press;

typedef struct {
    bool held[KEY_COUNT];
    Vec pointer;
    Vec earlier_pointer; /* as the last tick left it */

    /* Since the last tick. Presses are kept in order, so that quick ones are not lost. */
    Press presses[MOST_PRESSES];
    int press_count;
    bool released[KEY_COUNT];
    bool has_events;
} Controls;

void controls_apply(Controls *controls, const InputEvent *event);
void controls_end_tick(Controls *controls);

bool binding_has(Binding binding, Key key);

/* A tap that began and ended between two ticks counts as held for one. */
bool controls_held(const Controls *controls, Binding binding);
int controls_count_presses(const Controls *controls, Binding binding);

/* Whether the last of the keys that were held has been let go. */
bool controls_released(const Controls *controls, Binding binding);
