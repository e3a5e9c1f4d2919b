/* <layout>: copies of templates, laid out as a picture in letters. */
#include <string.h>

#include "load/scene/reader.h"

/* "#=wall *=goal+box" into the names for each character. */
static GHashTable *read_key(SceneReader *reader, const Attribute *key)
{
    GHashTable *meanings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
    g_auto(GStrv) entries = g_strsplit_set(key->value, " \t\r\n", -1);
    for (char **entry = entries; *entry; entry++) {
        if (!**entry)
            continue;
        char **names = g_strsplit(g_utf8_next_char(*entry) + 1, "+", -1);
        if (g_strv_contains((const char *const *)names, "")) {
            value_reject(reader->faults, key, "a template's name on each side of every +");
            g_strfreev(names);
            names = g_new0(char *, 1);
        }
        for (char **name = names; *name; name++)
            refer(reader, (NameUse){REFER_TO_TEMPLATE, name_intern(*name), key->place});
        g_hash_table_insert(meanings, GUINT_TO_POINTER(g_utf8_get_char(*entry)), names);
    }
    return meanings;
}

static size_t common_indentation(char **lines)
{
    size_t least = SIZE_MAX;
    for (; *lines; lines++)
        if (*g_strchomp(*lines))
            least = MIN(least, strspn(*lines, " \t"));
    return least;
}

static void add_copies(SceneReader *reader, Node *group, char **names, Vec centre)
{
    for (; *names; names++) {
        const Node *template = template_named(reader, name_intern(*names), group->place);
        Node *node = template ? loader_copy_node(reader->loader, template, group->place) : NULL;
        if (!node)
            continue;
        node->qualifier = reader->qualifier;
        node_add_child(group, node);
        node_centre_on(node, centre);
    }
}

void read_layout(SceneReader *reader, const Element *element, Node *node)
{
    const Attribute *key = element_attribute(element, "key");
    if (!key)
        return;
    g_autoptr(GHashTable) meanings = read_key(reader, key);
    double cell = value_number(reader->faults, element, "cell", 0);
    g_auto(GStrv) lines = g_strsplit(element->text, "\n", -1);
    size_t indentation = common_indentation(lines);
    char **first = lines;
    while (*first && !**first)
        first++;
    for (char **line = first; *line; line++) {
        int column = 0;
        for (const char *at = **line ? *line + indentation : ""; *at;
             at = g_utf8_next_char(at), column++) {
            char **names = g_hash_table_lookup(meanings, GUINT_TO_POINTER(g_utf8_get_char(at)));
            if (names)
                add_copies(reader, node, names,
                           (Vec){(column + 0.5) * cell, ((double)(line - first) + 0.5) * cell});
            else if (*at != ' ' && *at != '.')
                faults_error(reader->faults, FAULT_UNKNOWN_NAME, key->place,
                             "the layout has \"%.*s\", which its key does not explain",
                             (int)(g_utf8_next_char(at) - at), at);
        }
    }
}
