/* Fields as properties. The items of an array are "name.0", "name.1", and the members of a point or
 * a tile "name.cx" and so on. A reference is the "iid" property of the entity that it points to,
 * and "name.level" the level that holds that. */
#include <string.h>

#include "load/ldtk/reader.h"

typedef struct {
    Loader *loader;
    GArray *list;
    GHashTable *levels;
    Name type; /* of the field being read */
} PropertyBuilder;

/* In Tiled's words, so that a property means the same from either editor. */
static Name type_of(const char *type)
{
    static const char *const types[][2] = {
        {"Int", "int"},   {"Float", "float"}, {"Bool", "bool"},     {"Color", "color"},
        {"Point", "int"}, {"Tile", "int"},    {"FilePath", "file"}, {"EntityRef", "object"},
    };
    type += g_str_has_prefix(type, "Array<") ? strlen("Array<") : 0;
    g_autofree char *item = g_strndup(type, strcspn(type, ">"));
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (strcmp(item, types[i][0]) == 0)
            return name_intern(types[i][1]);
    return name_intern("string");
}

static void add(PropertyBuilder *builder, const char *name, const char *value, Place place)
{
    Property property = {name_intern(name), builder->type,
                         scene_string(builder->loader->scene, value), place};
    g_array_append_val(builder->list, property);
}

/* Each item and member copies the field's name, which counts towards the level's size limit. */
static bool has_room_for(const PropertyBuilder *builder, const char *name)
{
    return loader_count_copied(builder->loader, sizeof(Property) + strlen(name));
}

static void add_numbers(PropertyBuilder *builder, const char *name, const Attribute *list)
{
    g_auto(GStrv) items = g_strsplit(list->value, ",", -1);
    for (size_t i = 0; items[i] && has_room_for(builder, name); i++) {
        g_autofree char *inner = g_strdup_printf("%s.%zu", name, i);
        if (*g_strstrip(items[i]) && strcmp(items[i], "null") != 0)
            add(builder, inner, items[i], list->place);
    }
}

static void add_level_of_reference(const PropertyBuilder *builder, const char *name,
                                   const Element *reference)
{
    const Element *level =
        g_hash_table_lookup(builder->levels, element_value_or(reference, "levelIid", ""));
    g_autofree char *inner = g_strconcat(name, ".level", NULL);
    PropertyBuilder as_text = *builder;
    as_text.type = name_intern("string");
    if (level)
        add(&as_text, inner, element_value_or(level, "identifier", ""), reference->place);
}

static void add_item(PropertyBuilder *builder, const char *name, const Element *item)
{
    const Attribute *whole = element_attribute(item, "value");
    whole = whole ? whole : element_attribute(item, "entityIid");
    if (whole)
        add(builder, name, whole->value, whole->place);
    if (element_attribute(item, "entityIid"))
        add_level_of_reference(builder, name, item);
    for (size_t i = 0; !whole && i < item->attribute_count && has_room_for(builder, name); i++) {
        const Attribute *member = &item->attributes[i];
        g_autofree char *inner = g_strconcat(name, ".", member->name, NULL);
        add(builder, inner, member->value, member->place);
    }
}

static void add_field(PropertyBuilder *builder, const Element *field)
{
    const char *name = element_value(field, "__identifier");
    const char *type = element_value(field, "__type");
    if (!name || !*name || !type)
        return;
    builder->type = type_of(type);
    const Attribute *plain = element_attribute(field, "__value");
    const Element *compound = element_child(field, "__value");
    if (plain && g_str_has_prefix(type, "Array<"))
        add_numbers(builder, name, plain);
    else if (plain)
        add(builder, name, plain->value, plain->place);
    else if (compound && !compound->is_array)
        add_item(builder, name, compound);

    FOR_EACH_ITEM(item, field, "__value") {
        if (!has_room_for(builder, name))
            return;
        g_autofree char *inner = g_strdup_printf("%s.%u", name, item->index);
        add_item(builder, inner, item);
    }
}

const GArray *ldtk_read_fields(LdtkReader *reader, const Element *owner)
{
    Scene *scene = reader->loader->scene;
    PropertyBuilder builder = {reader->loader, scene_array(scene, sizeof(Property)),
                               reader->levels};
    FOR_EACH_ITEM(field, owner, "fieldInstances")
        add_field(&builder, field);
    const Attribute *iid = element_attribute(owner, "iid");
    builder.type = name_intern("string");
    if (iid)
        add(&builder, iid->name, iid->value, iid->place);
    return builder.list;
}
