#include "base/input.h"

#include <SDL_keyboard.h>
#include <glib.h>
#include <string.h>

static const char *const BUTTON_NAMES[] = {
    "Mouse Left",
    "Mouse Middle",
    "Mouse Right",
    "Mouse Back",
    "Mouse Forward",
    "Pad A",
    "Pad B",
    "Pad X",
    "Pad Y",
    "Pad Back",
    "Pad Guide",
    "Pad Start",
    "Pad Stick",
    "Pad Aim",
    "Pad Left Shoulder",
    "Pad Right Shoulder",
    "Pad Up",
    "Pad Down",
    "Pad Left",
    "Pad Right",
    "Pad Stick Left",
    "Pad Stick Right",
    "Pad Stick Up",
    "Pad Stick Down",
    "Pad Aim Left",
    "Pad Aim Right",
    "Pad Aim Up",
    "Pad Aim Down",
    "Pad Left Trigger",
    "Pad Right Trigger",
};

G_STATIC_ASSERT((int)KEY_MOUSE_LEFT == (int)SDL_NUM_SCANCODES);
G_STATIC_ASSERT(G_N_ELEMENTS(BUTTON_NAMES) == KEY_COUNT - KEY_MOUSE_LEFT);

Device key_device(Key key)
{
    return key < KEY_MOUSE_LEFT    ? DEVICE_KEYBOARD
           : key <= KEY_MOUSE_LAST ? DEVICE_MOUSE
                                   : DEVICE_PAD;
}

const char *key_name(Key key)
{
    if (key >= KEY_MOUSE_LEFT)
        return BUTTON_NAMES[key - KEY_MOUSE_LEFT];
    const char *name = SDL_GetScancodeName((SDL_Scancode)key);
    return *name ? name : "Unknown";
}

const char *key_short_name(Key key)
{
    return key >= KEY_MOUSE_LEFT ? strchr(key_name(key), ' ') + 1 : key_name(key);
}

Key key_from_name(const char *name)
{
    /* A list of keys has commas between them, so that key needs a word. */
    if (g_ascii_strcasecmp(name, "Comma") == 0)
        return SDL_SCANCODE_COMMA;
    if (g_ascii_strcasecmp(name, "Enter") == 0) /* as most keyboards have it */
        return SDL_SCANCODE_RETURN;
    for (int key = 0; key < KEY_COUNT; key++)
        if (g_ascii_strcasecmp(name, key_name((Key)key)) == 0)
            return (Key)key;
    return KEY_NONE;
}

const char **key_names(void)
{
    const char **names = g_new0(const char *, KEY_COUNT + 1);
    size_t count = 0;
    for (int key = 0; key < KEY_COUNT; key++)
        if (strcmp(key_name((Key)key), key_name(KEY_NONE)) != 0)
            names[count++] = key_name((Key)key);
    return names;
}

int32_t key_symbol_from_name(const char *name)
{
    return SDL_GetKeyFromName(name);
}
