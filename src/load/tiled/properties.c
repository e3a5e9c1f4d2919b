#include <string.h>

#include "base/limits.h"
#include "load/tiled/reader.h"

Name tiled_class(const Element *element, Inheritance inheritance)
{
    Name name = name_intern(element_value(element, "class"));
    name = name ? name : name_intern(element_value(element, "type"));
    if (!name && inheritance.template)
        name = tiled_class(inheritance.template, (Inheritance){0});
    return name || !inheritance.tile ? name : inheritance.tile->class_name;
}

typedef struct {
    TiledReader *reader;
    GArray *list;
    GHashTable *names;
    bool is_inherited;
    int classes_left; /* a limit, since classes may contain each other in a cycle */
} PropertyBuilder;

/* What is added first wins, so the most particular source goes first. */
static void add_property(PropertyBuilder *builder, Property property)
{
    property.is_inherited = builder->is_inherited;
    if (property.name && g_hash_table_add(builder->names, (void *)property.name))
        g_array_append_val(builder->list, property);
}

static void add_members(PropertyBuilder *builder, const Element *holder, const char *prefix);

static void add_defaults(PropertyBuilder *builder, const char *class_name, const char *prefix)
{
    const Element *class = tiled_find_class(builder->reader, class_name);
    if (!class || builder->classes_left-- <= 0)
        return;
    bool was_inherited = builder->is_inherited;
    builder->is_inherited = true;
    add_members(builder, class, prefix);
    builder->is_inherited = was_inherited;
}

static void add_members(PropertyBuilder *builder, const Element *holder, const char *prefix)
{
    int index = 0;
    Loader *loader = builder->reader->loader;
    FOR_EACH_CHILD(element, holder) {
        if (!loader_count_copied(loader, sizeof(Property) + strlen(prefix)))
            return;
        if (element_is(element, "properties"))
            add_members(builder, element, prefix);
        if (!element_is(element, "property") && !element_is(element, "item"))
            continue;
        const char *own = element_value(element, "name");
        g_autofree char *name =
            own ? g_strconcat(prefix, own, NULL) : g_strdup_printf("%s%d", prefix, index++);
        const char *type = element_value_or(element, "type", "string");
        const char *value = element_value_or(element, "value", element->text);
        if (element->first_child || strcmp(type, "class") == 0) {
            g_autofree char *inner = g_strconcat(name, ".", NULL);
            add_members(builder, element, inner);
            add_defaults(builder, element_value(element, "propertytype"), inner);
        } else if (loader_count_copied(loader, strlen(name) + strlen(value))) {
            add_property(builder, (Property){name_intern(name), name_intern(type),
                                             scene_string(loader->scene, value), element->place});
        }
    }
}

const GArray *tiled_read_properties(TiledReader *reader, const Element *element,
                                    Inheritance inheritance)
{
    const GArray *tiles = inheritance.tile ? inheritance.tile->properties : NULL;
    Name class_name = reader->project ? tiled_class(element, inheritance) : NULL;
    if (!element_child(element, "properties") && !inheritance.template && !tiles && !class_name)
        return NULL;
    if (tiles && !loader_count_copied(reader->loader, tiles->len * sizeof(Property)))
        return NULL;
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    PropertyBuilder builder = {reader, scene_array(reader->loader->scene, sizeof(Property)), names,
                               false, LIMIT_NESTING};
    add_members(&builder, element, "");
    if (inheritance.template)
        add_members(&builder, inheritance.template, "");
    builder.is_inherited = true;
    for (guint i = 0; tiles && i < tiles->len; i++)
        add_property(&builder, g_array_index(tiles, Property, i));
    add_defaults(&builder, class_name, "");
    return builder.list;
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
