#include "base/input.h"

#include <SDL_keyboard.h>
#include <glib.h>

G_STATIC_ASSERT((int)KEY_COUNT == (int)SDL_NUM_SCANCODES);

const char *key_name(Key key)
{
    const char *name = SDL_GetScancodeName((SDL_Scancode)key);
    return *name ? name : "Unknown";
}

Key key_from_name(const char *name)
{
    return (Key)SDL_GetScancodeFromName(name);
}

const char **key_names(void)
{
    const char **names = g_new0(const char *, KEY_COUNT + 1);
    size_t count = 0;
    for (int key = 0; key < KEY_COUNT; key++) {
        const char *name = SDL_GetScancodeName((SDL_Scancode)key);
        if (*name)
            names[count++] = name;
    }
    return names;
}

int32_t key_symbol_from_name(const char *name)
{
    return SDL_GetKeyFromName(name);
}

const char *button_name(Button button)
{
    static const char *const names[] = {"Left", "Middle", "Right", "Back", "Forward"};
    return names[button];
}
