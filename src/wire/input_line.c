#include "wire/input_line.h"

#include <string.h>

#include "base/text.h"
#include "wire/event_log.h"

static bool read_pointer(yajl_val line, Place place, Faults *faults, InputEvent *input)
{
    bool is_in_window = json_to_point(line, "x", "y", &input->pointer);
    bool is_in_scene = json_to_point(line, "scene_x", "scene_y", &input->in_scene);
    if (!is_in_window && !is_in_scene)
        faults_error(faults, FAULT_MISSING_ATTRIBUTE, place,
                     "this action needs the numbers \"x\" and \"y\"");
    input->pointer = is_in_window ? input->pointer : input->in_scene;
    input->in_scene = is_in_scene ? input->in_scene : input->pointer;
    json_to_point(line, "dx", "dy", &input->wheel);
    return is_in_window || is_in_scene;
}

static bool report_unknown(Faults *faults, Place place, const char *noun, const char *name,
                           const char *const *names)
{
    g_autofree char *hint = text_suggestion(name, names);
    g_autofree char *quoted = text_quoted(name);
    faults_error(faults, FAULT_UNKNOWN_NAME, place, "there is no %s %s%s", noun, quoted, hint);
    return false;
}

bool input_of_key(InputKind kind, const char *name, Place place, Faults *faults, InputEvent *input)
{
    *input = (InputEvent){kind, key_from_name(name)};
    if (key_device(input->key) == DEVICE_KEYBOARD)
        input->symbol = key_symbol_from_name(key_name(input->key));
    if (input->key != KEY_NONE || strcmp(name, key_name(KEY_NONE)) == 0)
        return true;
    g_autofree const char **names = key_names();
    bool is_button = g_str_has_prefix(name, "Mouse ") || g_str_has_prefix(name, "Pad ");
    return report_unknown(faults, place, is_button ? "button" : "key", name, names);
}

static bool read_key(yajl_val line, Device device, Place place, Faults *faults, InputEvent *input)
{
    static const char *const prefixes[] = {
        [DEVICE_KEYBOARD] = "", [DEVICE_MOUSE] = "Mouse ", [DEVICE_PAD] = "Pad "};
    const char *field = device == DEVICE_KEYBOARD ? "key" : "button";
    yajl_val key = json_member(line, field, yajl_t_string);
    if (!key) {
        faults_error(faults, FAULT_MISSING_ATTRIBUTE, place, "this action needs a \"%s\"", field);
        return false;
    }
    g_autofree char *name = g_strconcat(prefixes[device], key->u.string, NULL);
    return input_of_key(input->kind, name, place, faults, input);
}

bool input_line_read(yajl_val line, Place place, Faults *faults, InputEvent *input)
{
    yajl_val member = json_member(line, "action", yajl_t_string);
    const char *action = member ? member->u.string : "";
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (InputKind kind = 0; kind <= INPUT_QUIT; kind++) {
        for (Device device = 0; device <= DEVICE_PAD; device++) {
            g_ptr_array_add(names, (void *)event_log_action(kind, device));
            if (strcmp(action, event_log_action(kind, device)) != 0)
                continue;
            *input = (InputEvent){kind};
            return (kind > INPUT_RELEASE || read_key(line, device, place, faults, input)) &&
                   (!input_has_pointer(input) || read_pointer(line, place, faults, input));
        }
    }
    g_ptr_array_add(names, NULL);
    return report_unknown(faults, place, "action", action, (const char *const *)names->pdata);
}
