#include "scene/destination.h"

#include <string.h>

#include "base/text.h"
#include "scene/layout.h"

bool object_is_called(const Node *object, const char *text)
{
    if (!node_is_object(object))
        return false;
    if (g_strcmp0(object->id, text) == 0 || g_strcmp0(object->class_name, text) == 0)
        return true;
    const char *equals = strchr(text, '=');
    g_autofree char *key = equals ? g_strndup(text, (size_t)(equals - text)) : NULL;
    const Property *property = property_find(object->properties, key ? key : "iid");
    if (property)
        return strcmp(property->value, equals ? equals + 1 : text) == 0;
    return object->editor_id > 0 && g_ascii_isdigit(*text) &&
           text_value(text).number == object->editor_id;
}

void node_list_object_names(const Node *node, GHashTable *names)
{
    for (size_t i = 0; i < node_child_count(node); i++)
        node_list_object_names(node_child(node, i), names);
    if (!node_is_object(node))
        return;
    if (node->id)
        g_hash_table_add(names, g_strdup(node->id));
    if (node->class_name)
        g_hash_table_add(names, g_strdup(node->class_name));
    const Property *iid = property_find(node->properties, "iid");
    if (iid || node->editor_id)
        g_hash_table_add(names,
                         iid ? g_strdup(iid->value) : g_strdup_printf("%u", node->editor_id));
    for (guint i = 0; node->properties && i < node->properties->len; i++) {
        const Property *property = &g_array_index(node->properties, Property, i);
        g_hash_table_add(names, g_strconcat(property->name, "=", property->value, NULL));
    }
}

const Node *node_find_object(const Node *node, const char *text)
{
    if (object_is_called(node, text))
        return node;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = node_find_object(node_child(node, i), text);
    return found;
}

bool text_to_cell(const char *text, int *column, int *row)
{
    enum { FURTHEST = 1 << 20 };
    g_auto(GStrv) parts = g_strsplit(text, ",", 2);
    Vec at;
    if (!parts[0] || !parts[1] || !text_to_number(parts[0], &at.x) ||
        !text_to_number(parts[1], &at.y))
        return false;
    *column = floor_to_int(CLAMP(at.x, -FURTHEST, FURTHEST));
    *row = floor_to_int(CLAMP(at.y, -FURTHEST, FURTHEST));
    return true;
}

bool cell_is_called(const Node *map, const char *text, Box *cell)
{
    int column = 0;
    int row = 0;
    if (!text_to_cell(text, &column, &row))
        return false;
    Transform place = node_scene_transform(map);
    *cell = transform_box(&place, projection_cell_box(&map->map->projection, column, row));
    return true;
}
