/* The viewer's keys. They go by the symbol on the key, so they follow the layout, and they give way
 * to any key that the scene uses. Most have a function key as well, for when that happens. */
#pragma once

#include "scene/scene.h"

typedef enum {
    COMMAND_NONE,
    COMMAND_PAN_LEFT,
    COMMAND_PAN_RIGHT,
    COMMAND_PAN_UP,
    COMMAND_PAN_DOWN,
    COMMAND_ZOOM_IN,
    COMMAND_ZOOM_OUT,
    COMMAND_FIT,
    COMMAND_GRID,
    COMMAND_COLLISION,
    COMMAND_WALK,
    COMMAND_WALK_MODE,
    COMMAND_KEEP_MODE,
    COMMAND_REACH,
    COMMAND_ROUTE,
    COMMAND_PAUSE,
    COMMAND_STEP,
    COMMAND_RESTART,
    COMMAND_SCREENSHOT,
    COMMAND_FILM,
    COMMAND_FULL_SCREEN,
    COMMAND_HELP,
    COMMAND_QUIT,

    COMMAND_INSPECT, /* the inspector's */
    COMMAND_SHAPES,
    COMMAND_REFERENCES,
    COMMAND_VIEWPORT,
    COMMAND_FRAME_TIME,
    COMMAND_FLASH,
    COMMAND_MEASURE,
    COMMAND_BORDERS,
    COMMAND_LAYERS,
    COMMAND_LAYER_ABOVE,
    COMMAND_LAYER_BELOW,
    COMMAND_LAYER_TOGGLE,
    COMMAND_LAYER_ALONE,
    COMMAND_LAYERS_RESET,
    COMMAND_PIN,
    COMMAND_COPY,

    COMMAND_SEARCH, /* the sidebar's */
    COMMAND_LEVELS,
    COMMAND_FILTER_LEVELS,
    COMMAND_NEXT_LEVEL,
    COMMAND_PREVIOUS_LEVEL,
    COMMAND_BACK,
    COMMAND_FOLLOW_SAVES,
    COMMAND_COUNT,
} Command;

/* Gives the key that has this symbol on the user's keyboard. */
typedef Key (*KeyLayout)(int32_t symbol);

/* In both, the scene may be NULL. A key that has no command with Ctrl keeps its plain one. */
Command shortcuts_find(const Scene *scene, const InputEvent *key_event, bool with_control);

/* Appends a line to each for every command that still has a key, from `first` up to `end`. */
void shortcuts_list(const Scene *scene, KeyLayout layout, Command first, Command end, GString *keys,
                    GString *meanings);
