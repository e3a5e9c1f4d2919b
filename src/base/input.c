#include "base/input.h"

#include <glib.h>
#include <string.h>

/* Keyboard keys are indexed by USB scancode. Logs and scenes hold these names: never change one. */
/* clang-format off */
static const char *const NAMES[KEY_COUNT] = {
    [4] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R",
    "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Return", "Escape", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\", "#", ";", "'", "`",
    ",", ".", "/", "CapsLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11",
    "F12", "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End",
    "PageDown", "Right", "Left", "Down", "Up", "Numlock", "Keypad /", "Keypad *", "Keypad -",
    "Keypad +", "Keypad Enter", "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5",
    "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9", "Keypad 0", "Keypad .", [101] = "Application",
    "Power", "Keypad =", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22",
    "F23", "F24", "Execute", "Help", "Menu", "Select", "Stop", "Again", "Undo", "Cut", "Copy",
    "Paste", "Find", "Mute", "VolumeUp", "VolumeDown", [133] = "Keypad ,", "Keypad = (AS400)",
    [153] = "AltErase", "SysReq", "Cancel", "Clear", "Prior", "Return", "Separator", "Out", "Oper",
    "Clear / Again", "CrSel", "ExSel", [176] = "Keypad 00", "Keypad 000", "ThousandsSeparator",
    "DecimalSeparator", "CurrencyUnit", "CurrencySubUnit", "Keypad (", "Keypad )", "Keypad {",
    "Keypad }", "Keypad Tab", "Keypad Backspace", "Keypad A", "Keypad B", "Keypad C", "Keypad D",
    "Keypad E", "Keypad F", "Keypad XOR", "Keypad ^", "Keypad %", "Keypad <", "Keypad >",
    "Keypad &", "Keypad &&", "Keypad |", "Keypad ||", "Keypad :", "Keypad #", "Keypad Space",
    "Keypad @", "Keypad !", "Keypad MemStore", "Keypad MemRecall", "Keypad MemClear",
    "Keypad MemAdd", "Keypad MemSubtract", "Keypad MemMultiply", "Keypad MemDivide", "Keypad +/-",
    "Keypad Clear", "Keypad ClearEntry", "Keypad Binary", "Keypad Octal", "Keypad Decimal",
    "Keypad Hexadecimal", [224] = "Left Ctrl", "Left Shift", "Left Alt", "Left GUI", "Right Ctrl",
    "Right Shift", "Right Alt", "Right GUI", [257] = "ModeSwitch", "AudioNext", "AudioPrev",
    "AudioStop", "AudioPlay", "AudioMute", "MediaSelect", "WWW", "Mail", "Calculator", "Computer",
    "AC Search", "AC Home", "AC Back", "AC Forward", "AC Stop", "AC Refresh", "AC Bookmarks",
    "BrightnessDown", "BrightnessUp", "DisplaySwitch", "KBDIllumToggle", "KBDIllumDown",
    "KBDIllumUp", "Eject", "Sleep", "App1", "App2", "AudioRewind", "AudioFastForward", "SoftLeft",
    "SoftRight", "Call", "EndCall",
    [KEY_MOUSE_LEFT] = "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward",
    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Guide", "Pad Start", "Pad Stick",
    "Pad Aim", "Pad Left Shoulder", "Pad Right Shoulder", "Pad Up", "Pad Down", "Pad Left",
    "Pad Right", "Pad Stick Left", "Pad Stick Right", "Pad Stick Up", "Pad Stick Down",
    "Pad Aim Left", "Pad Aim Right", "Pad Aim Up", "Pad Aim Down", "Pad Left Trigger",
    "Pad Right Trigger",
};
/* clang-format on */

Device key_device(Key key)
{
    return key < KEY_MOUSE_LEFT    ? DEVICE_KEYBOARD
           : key <= KEY_MOUSE_LAST ? DEVICE_MOUSE
                                   : DEVICE_PAD;
}

const char *key_name(Key key)
{
    g_assert(key < KEY_COUNT);
    return NAMES[key] ? NAMES[key] : "Unknown";
}

const char *key_short_name(Key key)
{
    return key >= KEY_MOUSE_LEFT ? strchr(key_name(key), ' ') + 1 : key_name(key);
}

Key key_from_name(const char *name)
{
    /* A list of keys has commas between them, so that key needs a word. */
    if (g_ascii_strcasecmp(name, "Comma") == 0)
        name = ",";
    if (g_ascii_strcasecmp(name, "Enter") == 0) /* as most keyboards have it */
        name = "Return";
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
        if (NAMES[key])
            names[count++] = NAMES[key];
    return names;
}

/* As in SDL, a symbol is the character that the key types, or else its scancode plus bit 30. */
int32_t key_symbol_from_name(const char *name)
{
    static const char *const typing[] = {['\b'] = "Backspace", ['\t'] = "Tab",  ['\r'] = "Return",
                                         [27] = "Escape",      [' '] = "Space", [127] = "Delete"};
    if (strlen(name) == 1)
        return g_ascii_tolower(*name);
    Key key = key_from_name(name);
    for (int32_t symbol = 0; symbol < (int32_t)G_N_ELEMENTS(typing); symbol++)
        if (g_strcmp0(typing[symbol], NAMES[key]) == 0 && NAMES[key])
            return symbol;
    return key != KEY_NONE && key_device(key) == DEVICE_KEYBOARD ? key | 1 << 30 : 0;
}
