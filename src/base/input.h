/* What a user does, as the host reports it and as the log and play receive it. A Key is a place on
 * the keyboard (a USB scancode), whatever is printed on it; a symbol is what the layout prints. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"

typedef uint16_t Key;

enum { KEY_NONE = 0, KEY_COUNT = 512 };

typedef enum {
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
    INPUT_BUTTON_DOWN,
    INPUT_BUTTON_UP,
    INPUT_MOTION,
    INPUT_WHEEL,
    INPUT_QUIT,
} InputKind;

typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT, BUTTON_BACK, BUTTON_FORWARD } Button;

typedef struct {
    InputKind kind;
    Key key;
    int32_t symbol;
    Button button;
    Vec pointer; /* in the view's pixels */
    Vec wheel;   /* in notches; y is positive away from the user */
} InputEvent;

/* Names are SDL's: "Right", "A", "Space". A key without one gives "Unknown". */
const char *key_name(Key key);

/* In any letter case. KEY_NONE if no key has that name. */
Key key_from_name(const char *name);

/* Every key's name, NULL-ended. The caller frees the array but not the names. */
const char **key_names(void);

/* The symbol of a key named like a Key, as in "F" or "F11". */
int32_t key_symbol_from_name(const char *name);

const char *button_name(Button button);
