#include "viewer/shortcuts.h"

#include <string.h>

enum { MOST_KEYS = 4 };

#define CONTROL "Ctrl+"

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
    [COMMAND_KEEP_MODE] = {"    Keep it for the project", {"K"}},
    [COMMAND_REACH] = {"Show what can be reached", {CONTROL "R"}},
    [COMMAND_ROUTE] = {"    Go to the goal pointed at", {CONTROL "G"}},
    [COMMAND_PAUSE] = {"Pause", {"P", "F6"}},
    [COMMAND_STEP] = {"Step one tick", {"N", "F7"}},
    [COMMAND_RESTART] = {"Restart from the file", {"R", "F5"}},
    [COMMAND_SCREENSHOT] = {"Save a screenshot", {"S", "F12"}},
    [COMMAND_FILM] = {"Start or stop a film", {CONTROL "M"}},
    [COMMAND_FULL_SCREEN] = {"Full screen", {"F11"}},
    [COMMAND_HELP] = {"List the keys", {"H", "F1"}},
    [COMMAND_QUIT] = {"Close a panel, or quit", {"Escape"}},
    [COMMAND_INSPECT] = {"Inspect by pointing", {"I", "F8"}},
    [COMMAND_SHAPES] = {"Shapes and names", {"E"}},
    [COMMAND_REFERENCES] = {"Object references", {"O"}},
    [COMMAND_VIEWPORT] = {"The player's viewport", {"V"}},
    [COMMAND_FRAME_TIME] = {"Frame time", {"T", "F10"}},
    [COMMAND_FLASH] = {"Flash what changes", {"B"}},
    [COMMAND_MEASURE] = {"Measure by left drag", {"U"}},
    [COMMAND_BORDERS] = {"A world's borders and names", {"Q"}},
    [COMMAND_LAYERS] = {"List the layers", {"L", "F9"}},
    [COMMAND_LAYER_ABOVE] = {"    The one above", {"[", ","}},
    [COMMAND_LAYER_BELOW] = {"    The one below", {"]", "."}},
    [COMMAND_LAYER_TOGGLE] = {"    Show or hide it", {"Return", "Y"}},
    [COMMAND_LAYER_ALONE] = {"    View it alone", {"Z"}},
    [COMMAND_LAYERS_RESET] = {"    All as in the file", {"Backspace"}},
    [COMMAND_PIN] = {"Pin the inspector's card", {"X"}},
    [COMMAND_COPY] = {"Copy its text", {CONTROL "C"}},
    [COMMAND_SEARCH] = {"Find an object", {CONTROL "F"}},
    [COMMAND_LEVELS] = {"List the folder's levels", {"J", CONTROL "J"}},
    [COMMAND_FILTER_LEVELS] = {"    Filter by name", {CONTROL "P"}},
    [COMMAND_NEXT_LEVEL] = {"    Next", {"End", CONTROL "PageDown"}},
    [COMMAND_PREVIOUS_LEVEL] = {"    Previous", {"Home", CONTROL "PageUp"}},
    [COMMAND_BACK] = {"    Back", {CONTROL "B"}},
    [COMMAND_FOLLOW_SAVES] = {"    Follow saves", {CONTROL "T"}},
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

static bool scene_takes_control(const Scene *scene)
{
    return scene_takes(scene, key_from_name("Left Ctrl")) ||
           scene_takes(scene, key_from_name("Right Ctrl"));
}

static bool is_chord(const char *name)
{
    return g_str_has_prefix(name, CONTROL);
}

static int32_t symbol_of(const char *name)
{
    return key_symbol_from_name(is_chord(name) ? name + strlen(CONTROL) : name);
}

static Command command_of(int32_t symbol, bool with_control)
{
    for (Command command = 0; command < G_N_ELEMENTS(SHORTCUTS); command++)
        for (const char *const *name = SHORTCUTS[command].keys; *name; name++)
            if (is_chord(*name) == with_control && symbol_of(*name) == symbol)
                return command;
    return with_control ? command_of(symbol, false) : COMMAND_NONE;
}

Command shortcuts_find(const Scene *scene, const InputEvent *key_event, bool with_control)
{
    if (scene_takes(scene, key_event->key))
        return COMMAND_NONE;
    Command command = command_of(key_event->symbol, with_control && !scene_takes_control(scene));
    return command == COMMAND_FULL_SCREEN || !scene || !scene->hides_viewer ? command
                                                                            : COMMAND_NONE;
}

void shortcuts_list(const Scene *scene, KeyLayout layout, Command first, Command end, GString *keys,
                    GString *meanings)
{
    for (Command command = first; command < end; command++) {
        const char *separator = NULL;
        for (const char *const *name = SHORTCUTS[command].keys; *name; name++) {
            Key key = layout(symbol_of(*name));
            if (key == KEY_NONE || scene_takes(scene, key) ||
                (is_chord(*name) && scene_takes_control(scene)))
                continue;
            g_string_append_printf(keys, "%s%s", separator ? separator : "\n", *name);
            separator = " / ";
        }
        if (separator)
            g_string_append_printf(meanings, "\n%s", SHORTCUTS[command].meaning);
    }
}
