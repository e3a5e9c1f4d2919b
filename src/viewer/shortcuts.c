#include "viewer/shortcuts.h"

#include <string.h>

enum { MOST_KEYS = 4 };

static const struct {
    const char *meaning;
    const char *keys[MOST_KEYS + 1];
} SHORTCUTS[] = {
    [COMMAND_PAN_LEFT] = {"Pan left", {"Left"}},
    [COMMAND_PAN_RIGHT] = {"Pan right", {"Right"}},
    [COMMAND_PAN_UP] = {"Pan up", {"Up"}},
    [COMMAND_PAN_DOWN] = {"Pan down", {"Down"}},
    [COMMAND_ZOOM_IN] = {"Zoom in", {"+", "=", "Keypad +", "PageUp"}},
    [COMMAND_ZOOM_OUT] = {"Zoom out", {"-", "Keypad -", "PageDown"}},
    [COMMAND_FIT] = {"Fit to the window", {"F", "F2"}},
    [COMMAND_GRID] = {"Show the grid", {"G", "F3"}},
    [COMMAND_COLLISION] = {"Show what collides", {"C"}},
    [COMMAND_WALK] = {"Walk through a map", {"Tab", "F4"}},
    [COMMAND_WALK_MODE] = {"Top-down or platform", {"M"}},
    [COMMAND_PAUSE] = {"Pause", {"P", "F6"}},
    [COMMAND_STEP] = {"Step one tick", {"N", "F7"}},
    [COMMAND_RESTART] = {"Restart from the file", {"R", "F5"}},
    [COMMAND_SCREENSHOT] = {"Save a screenshot", {"S", "F12"}},
    [COMMAND_FULL_SCREEN] = {"Full screen", {"F11"}},
    [COMMAND_HELP] = {"List the keys", {"H", "F1"}},
    [COMMAND_QUIT] = {"Close this list, or quit", {"Escape"}},
    [COMMAND_INSPECT] = {"Inspect by pointing", {"I", "F8"}},
    [COMMAND_SHAPES] = {"Shapes and names", {"E"}},
    [COMMAND_REFERENCES] = {"Object references", {"O"}},
    [COMMAND_VIEWPORT] = {"The player's viewport", {"V"}},
    [COMMAND_FRAME_TIME] = {"Frame time", {"T", "F10"}},
    [COMMAND_FLASH] = {"Flash what changes", {"B"}},
    [COMMAND_MEASURE] = {"Measure by left drag", {"U"}},
    [COMMAND_LAYERS] = {"List the layers", {"L", "F9"}},
    [COMMAND_LAYER_ABOVE] = {"    The one above", {"[", ","}},
    [COMMAND_LAYER_BELOW] = {"    The one below", {"]", "."}},
    [COMMAND_LAYER_TOGGLE] = {"    Show or hide it", {"Return", "Y"}},
    [COMMAND_LAYER_ALONE] = {"    View it alone", {"Z"}},
    [COMMAND_LAYERS_RESET] = {"    All as in the file", {"Backspace"}},
};

static bool scene_takes(const Scene *scene, Key key)
{
    if (!scene)
        return false;
    /* A stray arrow must not push a game out of its window. */
    bool is_arrow =
        g_strv_contains((const char *[]){"Left", "Right", "Up", "Down", NULL}, key_name(key));
    return scene->uses_key[key] || (is_arrow && memchr(scene->uses_key, true, KEY_MOUSE_LEFT));
}

Command shortcuts_find(const Scene *scene, const InputEvent *key_event)
{
    if (scene_takes(scene, key_event->key))
        return COMMAND_NONE;
    for (Command command = 0; command < G_N_ELEMENTS(SHORTCUTS); command++)
        for (const char *const *name = SHORTCUTS[command].keys; *name; name++)
            if (key_symbol_from_name(*name) == key_event->symbol &&
                (command == COMMAND_FULL_SCREEN || !scene || !scene->hides_viewer))
                return command;
    return COMMAND_NONE;
}

void shortcuts_list(const Scene *scene, KeyLayout layout, Command first, Command end, GString *keys,
                    GString *meanings)
{
    for (Command command = first; command < end; command++) {
        const char *separator = NULL;
        for (const char *const *name = SHORTCUTS[command].keys; *name; name++) {
            Key key = layout(key_symbol_from_name(*name));
            if (key == KEY_NONE || scene_takes(scene, key))
                continue;
            g_string_append_printf(keys, "%s%s", separator ? separator : "\n", *name);
            separator = " / ";
        }
        if (separator)
            g_string_append_printf(meanings, "\n%s", SHORTCUTS[command].meaning);
    }
}
