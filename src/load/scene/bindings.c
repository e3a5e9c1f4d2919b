#include <string.h>

#include "base/text.h"
#include "load/scene/reader.h"

/* A scene may declare any of these anew. */
static const struct {
    const char *name, *keys;
} STANDARD_ACTIONS[] = {
    {"left", "Left, Pad Left, Pad Stick Left"},
    {"right", "Right, Pad Right, Pad Stick Right"},
    {"up", "Up, Pad Up, Pad Stick Up"},
    {"down", "Down, Pad Down, Pad Stick Down"},
    {"jump", "Space, Up, Pad A"},
};

static void report_unknown(SceneReader *reader, const char *word, Place place, bool takes_actions)
{
    g_autofree const char **keys = key_names();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GList) actions =
        g_list_sort(g_hash_table_get_keys(reader->actions), (GCompareFunc)strcmp);
    for (const GList *action = actions; takes_actions && action; action = action->next)
        g_ptr_array_add(names, action->data);
    for (const char **key = keys; *key; key++)
        g_ptr_array_add(names, (void *)*key);
    g_autofree char *hint = suggest_from(word, names);
    g_autofree char *quoted = text_quoted(word);
    faults_error(reader->faults, FAULT_UNKNOWN_NAME, place, "there is no key%s %s%s",
                 takes_actions ? " or action" : "", quoted,
                 !*hint && strchr(word, ' ') ? "; put commas between keys" : hint);
}

static void add_keys(SceneReader *reader, const char *text, Place place, bool takes_actions,
                     GArray *keys);

static bool add_action(SceneReader *reader, const char *name, Place place, GArray *keys)
{
    const Element *action = g_hash_table_lookup(reader->actions, name_intern(name));
    const char *text = action ? element_value(action, "keys")
                              : g_hash_table_lookup(reader->scene->actions, name_intern(name));
    for (size_t i = 0; !action && !text && i < G_N_ELEMENTS(STANDARD_ACTIONS); i++)
        if (strcmp(name, STANDARD_ACTIONS[i].name) == 0)
            text = STANDARD_ACTIONS[i].keys;
    if (text)
        add_keys(reader, text, action ? element_place_of(action, "keys") : place, false, keys);
    return action || text;
}

static void add_keys(SceneReader *reader, const char *text, Place place, bool takes_actions,
                     GArray *keys)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    for (char **word = words; *word; word++) {
        if (!*g_strstrip(*word) || (takes_actions && add_action(reader, *word, place, keys)))
            continue;
        Key key = key_from_name(*word);
        if (key == KEY_NONE)
            report_unknown(reader, *word, place, takes_actions);
        else
            g_array_append_val(keys, key);
    }
}

Binding parse_binding(SceneReader *reader, const char *text, Place place)
{
    g_autoptr(GArray) keys = g_array_new(TRUE, FALSE, sizeof(Key));
    add_keys(reader, text, place, true, keys);
    for (guint i = 0; i < keys->len; i++)
        reader->scene->uses_key[g_array_index(keys, Key, i)] = true;
    return scene_copy(reader->scene, keys->data, (keys->len + 1) * sizeof(Key));
}

Binding read_binding(SceneReader *reader, const Element *element, const char *name,
                     const char *fallback)
{
    const char *text = element_value_or(element, name, fallback);
    return parse_binding(reader, text, element_place_of(element, name));
}

void check_input_action(SceneReader *reader, const Element *action)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    const char *name = element_value(action, "name");
    if (name)
        add_action(reader, name, action->place, keys);
}
