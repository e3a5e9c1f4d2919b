#include <string.h>

#include "load/tiled/reader.h"
#include "load/values.h"

Name tiled_class(const Element *element, Inheritance inheritance)
{
    Name name =
        name_intern(element_value(element, element_attribute(element, "class") ? "class" : "type"));
    if (!name && inheritance.template)
        name = tiled_class(inheritance.template, (Inheritance){0});
    return name || !inheritance.tile ? name : inheritance.tile->class_name;
}

/* What is added first wins, so the most particular source goes first. */
static void add_property(GArray *list, GHashTable *names, Property property)
{
    if (property.name && g_hash_table_add(names, (void *)property.name))
        g_array_append_val(list, property);
}

static void add_members(Scene *scene, const Element *holder, const char *prefix, GArray *list,
                        GHashTable *names)
{
    int index = 0;
    FOR_EACH_CHILD(element, holder) {
        if (element_is(element, "properties"))
            add_members(scene, element, prefix, list, names);
        if (!element_is(element, "property") && !element_is(element, "item"))
            continue;
        const char *own = element_value(element, "name");
        g_autofree char *name =
            own ? g_strconcat(prefix, own, NULL) : g_strdup_printf("%s%d", prefix, index++);
        const char *type = element_value(element, "type");
        const char *value = element_value(element, "value");
        if (element->first_child) {
            g_autofree char *inner = g_strconcat(name, ".", NULL);
            add_members(scene, element, inner, list, names);
        } else {
            add_property(list, names,
                         (Property){name_intern(name), name_intern(type ? type : "string"),
                                    scene_string(scene, value ? value : element->text),
                                    element->place});
        }
    }
}

const GArray *tiled_read_properties(TiledReader *reader, const Element *element,
                                    Inheritance inheritance)
{
    const Element *own = element_child(element, "properties");
    const Element *templates =
        inheritance.template ? element_child(inheritance.template, "properties") : NULL;
    const GArray *tiles = inheritance.tile ? inheritance.tile->properties : NULL;
    if (!own && !templates && !tiles)
        return NULL;
    Scene *scene = reader->loader->scene;
    GArray *list = scene_array(scene, sizeof(Property));
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    if (own)
        add_members(scene, own, "", list, names);
    if (templates)
        add_members(scene, templates, "", list, names);
    for (guint i = 0; tiles && i < tiles->len; i++) {
        Property property = g_array_index(tiles, Property, i);
        property.is_inherited = true;
        add_property(list, names, property);
    }
    return list;
}

bool tiled_marks_solid(const GArray *properties)
{
    const Property *solid = property_find(properties, "solid");
    solid = solid ? solid : property_find(properties, "collides");
    return solid && (strcmp(solid->value, "true") == 0 || strcmp(solid->value, "1") == 0);
}

void tiled_describe(TiledReader *reader, Node *node, const Element *element,
                    Inheritance inheritance)
{
    node->id = name_intern(element_value(element, "name"));
    if (!node->id && inheritance.template)
        node->id = name_intern(element_value(inheritance.template, "name"));
    node->editor_id = (uint32_t)value_integer(reader->faults, element, "id", 0, 0, G_MAXINT);
    node->class_name = tiled_class(element, inheritance);
    node->properties = tiled_read_properties(reader, element, inheritance);
    bool is_solid =
        tiled_marks_solid(node->properties) || (inheritance.tile && inheritance.tile->is_solid);
    node->tags = loader_join_names(reader->loader, is_solid ? (Name[]){NAME_SOLID, NULL} : NULL,
                                   (Name[]){node->class_name, NULL});
}
