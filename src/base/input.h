/* What a user does, as the host reports it and as the log and play receive it. A Key is anything
 * that is held or not: a place on the keyboard (a USB scancode, whatever is printed on it), a mouse
 * button, a gamepad's button, or one direction of its stick. A symbol is what the layout prints. */
#pragma once

#include <stdint.h>

#include "base/geometry.h"

typedef uint16_t Key;

enum {
    KEY_NONE = 0,
    KEY_MOUSE_LEFT = 512,
    KEY_MOUSE_LAST = KEY_MOUSE_LEFT + 4,
    KEY_PAD_FIRST, /* the buttons, in SDL's order */
    KEY_PAD_LAST_BUTTON = KEY_PAD_FIRST + 14,
    KEY_PAD_AXES, /* two for each stick's axis, then one for each trigger */
    KEY_COUNT = KEY_PAD_AXES + 10,
};

typedef enum { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_PAD } Device;

typedef enum { INPUT_PRESS, INPUT_RELEASE, INPUT_MOTION, INPUT_WHEEL, INPUT_QUIT } InputKind;

typedef struct {
    InputKind kind;
    Key key;
    int32_t symbol;
    Vec pointer;  /* in the window's pixels */
    Vec in_scene; /* the pointer in the scene's pixels, which is what play uses */
    Vec in_world; /* the pointer through the scene's camera, for a driver */
    Vec wheel;    /* in notches; y is positive away from the user */
} InputEvent;

Device key_device(Key key);

/* As in "Right", "A", "Mouse Left" and "Pad A". A key without a name gives "Unknown". */
const char *key_name(Key key);

/* The name without "Mouse " or "Pad ". */
const char *key_short_name(Key key);

/* In any letter case. KEY_NONE if no key has that name. */
Key key_from_name(const char *name);

/* Every key's name, NULL-ended. The caller frees the array but not the names. */
const char **key_names(void);

/* The symbol of a keyboard's key named like a Key, as in "F" or "F11". */
int32_t key_symbol_from_name(const char *name);

static inline bool input_has_pointer(const InputEvent *event)
{
    return event->kind == INPUT_MOTION || event->kind == INPUT_WHEEL ||
           (event->kind != INPUT_QUIT && key_device(event->key) == DEVICE_MOUSE);
}
