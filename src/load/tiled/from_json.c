/* Tiled's JSON and its XML describe one model. This converts ("respells") a tree of the JSON into
 * the shape of the XML, keeping every place, so that one reader serves both. */
#include <string.h>

#include "base/text.h"
#include "load/tiled/tiled.h"

/* The most attributes that the conversion adds to any one element. */
enum { SPARE_ATTRIBUTES = 4 };

typedef struct {
    Document *document;
    Element *element, *last_child;
} ElementBuilder;

static ElementBuilder begin(Document *document, const char *name, Place place,
                            size_t attribute_count)
{
    Element *element =
        document_add_element(document, name, place, attribute_count + SPARE_ATTRIBUTES);
    element->is_from_json = true;
    return (ElementBuilder){document, element};
}

static void add_attribute(ElementBuilder *builder, const char *name, const char *value, Place place)
{
    builder->element->attributes[builder->element->attribute_count++] =
        (Attribute){name, value, place, SPELT_AS_JSON_STRING};
}

static void add_renamed(ElementBuilder *builder, const char *name, Attribute member)
{
    member.key = strcmp(member.name, name) != 0 ? member.name : NULL;
    member.name = name;
    builder->element->attributes[builder->element->attribute_count++] = member;
}

static void copy_attribute(ElementBuilder *builder, const Element *from, const char *name,
                           const char *new_name)
{
    const Attribute *attribute = element_attribute(from, name);
    if (attribute)
        add_renamed(builder, new_name, *attribute);
}

/* An element with the object's plain members as its attributes, except `left_out`. */
static ElementBuilder begin_from(Document *document, const char *name, const Element *from,
                                 const char *left_out)
{
    ElementBuilder builder = begin(document, name, from->place, from->attribute_count);
    builder.element->json = from;
    for (size_t i = 0; i < from->attribute_count; i++)
        if (g_strcmp0(from->attributes[i].name, left_out) != 0)
            add_renamed(&builder, from->attributes[i].name, from->attributes[i]);
    return builder;
}

static void append(ElementBuilder *parent, ElementBuilder child)
{
    *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) =
        child.element;
    parent->last_child = child.element;
}

static void set_text(ElementBuilder *builder, const Element *from, const char *name)
{
    builder->element->text = element_value_or(from, name, "");
    builder->element->text_length = strlen(builder->element->text);
}

static void append_each(ElementBuilder *parent, const Element *from, const char *list,
                        ElementBuilder (*respell)(Document *document, const Element *item))
{
    FOR_EACH_ITEM(item, from, list)
        append(parent, respell(parent->document, item));
}

static ElementBuilder respell_property(Document *document, const Element *from);

/* A class's value, and all properties before Tiled 1.2, are an object of names and values. */
static ElementBuilder respell_members(Document *document, const Element *object,
                                      const Element *types)
{
    ElementBuilder properties = begin(document, "properties", object->place, 0);
    for (size_t i = 0; i < object->attribute_count; i++) {
        const Attribute *member = &object->attributes[i];
        ElementBuilder property = begin(document, "property", member->place, 0);
        add_attribute(&property, "name", member->name, member->place);
        add_attribute(&property, "value", member->value, member->place);
        if (types)
            copy_attribute(&property, types, member->name, "type");
        append(&properties, property);
    }
    FOR_EACH_CHILD(member, object) {
        ElementBuilder property = begin(document, "property", member->place, 0);
        add_attribute(&property, "name", member->name, member->place);
        if (member->is_array)
            append_each(&property, object, member->name, respell_property);
        else
            append(&property, respell_members(document, member, NULL));
        append(&properties, property);
    }
    return properties;
}

static ElementBuilder respell_property(Document *document, const Element *from)
{
    ElementBuilder property =
        begin_from(document, element_attribute(from, "name") ? "property" : "item", from, NULL);
    copy_attribute(&property, from, "propertyType", "propertytype"); /* as a project spells it */
    const Element *value = element_child(from, "value");
    if (value && value->is_array)
        append_each(&property, from, "value", respell_property);
    else if (value)
        append(&property, respell_members(document, value, NULL));
    return property;
}

static void add_properties(ElementBuilder *owner, const Element *from, const char *list)
{
    const Element *given = element_child(from, list);
    if (given && !given->is_array) {
        append(owner,
               respell_members(owner->document, given, element_child(from, "propertytypes")));
    } else if (given) {
        ElementBuilder properties = begin(owner->document, "properties", given->place, 0);
        append_each(&properties, from, list, respell_property);
        append(owner, properties);
    }
}

static void add_image(ElementBuilder *owner, const Element *from)
{
    if (!element_attribute(from, "image"))
        return;
    ElementBuilder image = begin(owner->document, "image", element_place_of(from, "image"), 0);
    copy_attribute(&image, from, "image", "source");
    copy_attribute(&image, from, "imagewidth", "width");
    copy_attribute(&image, from, "imageheight", "height");
    copy_attribute(&image, from, "transparentcolor", "trans");
    append(owner, image);
}

static void add_points(ElementBuilder *object, const Element *list)
{
    g_autoptr(GString) points = g_string_new(NULL);
    FOR_EACH_CHILD(point, list)
        g_string_append_printf(points, "%s%s,%s", points->len ? " " : "",
                               element_value_or(point, "x", ""), element_value_or(point, "y", ""));
    ElementBuilder shape = begin(object->document, list->name, list->place, 0);
    add_attribute(&shape, "points", g_string_chunk_insert(object->document->strings, points->str),
                  list->place);
    append(object, shape);
}

static ElementBuilder respell_object(Document *document, const Element *from)
{
    static const char *const flags[] = {"ellipse", "capsule", "point"};
    ElementBuilder object = begin_from(document, "object", from, NULL);
    add_properties(&object, from, "properties");
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (g_strcmp0(element_value(from, flags[i]), "true") == 0)
            append(&object, begin(document, flags[i], element_place_of(from, flags[i]), 0));
    FOR_EACH_CHILD(member, from) {
        if (element_is(member, "polygon") || element_is(member, "polyline")) {
            add_points(&object, member);
        } else if (element_is(member, "text")) {
            ElementBuilder text = begin_from(document, "text", member, "text");
            set_text(&text, member, "text");
            append(&object, text);
        }
    }
    return object;
}

static ElementBuilder respell_chunk(Document *document, const Element *from)
{
    ElementBuilder chunk = begin_from(document, "chunk", from, "data");
    set_text(&chunk, from, "data");
    return chunk;
}

static void add_data(ElementBuilder *layer, const Element *from)
{
    const Element *mixed = element_child(from, "data");
    if (mixed) {
        Faults *faults = layer->document->faults;
        Subject outer = faults_set_subject(faults, (Subject){SUBJECT_NODE, from->place});
        faults_error(faults, FAULT_LAYER_DATA,
                     mixed->first_child ? mixed->first_child->place : mixed->place,
                     "a layer's data should hold only tile ids");
        faults_set_subject(faults, outer);
        return;
    }
    ElementBuilder data = begin(layer->document, "data", element_place_of(from, "data"), 0);
    copy_attribute(&data, from, "encoding", "encoding");
    if (!element_attribute(from, "encoding"))
        add_attribute(&data, "encoding", "csv", from->place);
    copy_attribute(&data, from, "compression", "compression");
    set_text(&data, from, "data");
    append_each(&data, from, "chunks", respell_chunk);
    append(layer, data);
}

static ElementBuilder respell_layer(Document *document, const Element *from)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    const char *type =
        element_is(from, "objectgroup") ? "objectgroup" : element_value(from, "type");
    bool is_tiles = g_strcmp0(type, "tilelayer") == 0;
    if (!type || !g_strv_contains(types, type)) {
        g_autofree char *quoted = type ? text_quoted(type) : g_strdup("missing");
        faults_warning(
            document->faults, FAULT_UNKNOWN_ELEMENT, element_place_of(from, "type"),
            "this layer's type is %s, not tilelayer, objectgroup, imagelayer or group, so "
            "it is left out",
            quoted);
        type = "unknown";
    }
    ElementBuilder layer = begin_from(document, is_tiles ? "layer" : type, from, "type");
    add_properties(&layer, from, "properties");
    add_image(&layer, from);
    if (is_tiles)
        add_data(&layer, from);
    append_each(&layer, from, "objects", respell_object);
    append_each(&layer, from, "layers", respell_layer);
    return layer;
}

static ElementBuilder respell_frame(Document *document, const Element *from)
{
    return begin_from(document, "frame", from, NULL);
}

static ElementBuilder respell_tile(Document *document, const Element *from)
{
    ElementBuilder tile = begin_from(document, "tile", from, NULL);
    if (!element_is(from, "tiles")) /* before Tiled 1.2, its id was its key */
        add_attribute(&tile, "id", from->name, from->place);
    add_properties(&tile, from, "properties");
    add_image(&tile, from);
    const Element *shapes = element_child(from, "objectgroup");
    if (shapes)
        append(&tile, respell_layer(document, shapes));
    if (element_child(from, "animation")) {
        ElementBuilder animation = begin(document, "animation", from->place, 0);
        append_each(&animation, from, "animation", respell_frame);
        append(&tile, animation);
    }
    return tile;
}

static ElementBuilder respell_old_tile_properties(Document *document, const Element *from)
{
    ElementBuilder tile = begin(document, "tile", from->place, 0);
    add_attribute(&tile, "id", from->name, from->place);
    append(&tile, respell_members(document, from, NULL));
    return tile;
}

/* One of a list of terrains, of Wang sets, or of their colours or tiles. */
static ElementBuilder respell_terrain(Document *document, const Element *from)
{
    g_autofree char *singular = g_strndup(from->name, strlen(from->name) - 1);
    g_autofree char *name =
        g_strconcat(g_str_has_suffix(singular, "color") ? "wang" : "", singular, NULL);
    ElementBuilder terrain = begin_from(document, name, from, NULL);
    add_properties(&terrain, from, "properties");
    append_each(&terrain, from, "colors", respell_terrain);
    append_each(&terrain, from, "cornercolors", respell_terrain); /* before Tiled 1.5 */
    append_each(&terrain, from, "edgecolors", respell_terrain);
    append_each(&terrain, from, "wangtiles", respell_terrain);
    return terrain;
}

static void add_terrains(ElementBuilder *tileset, const Element *from, const char *list,
                         const char *name)
{
    const Element *given = element_child(from, list);
    if (!given)
        return;
    ElementBuilder holder = begin(tileset->document, name, given->place, 0);
    append_each(&holder, from, list, respell_terrain);
    append(tileset, holder);
}

static ElementBuilder respell_tileset(Document *document, const Element *from)
{
    static const char *const plain_members[] = {"tileoffset", "grid", "transformations", NULL};
    ElementBuilder tileset = begin_from(document, "tileset", from, "type");
    add_properties(&tileset, from, "properties");
    add_image(&tileset, from);
    FOR_EACH_CHILD(member, from)
        if (g_strv_contains(plain_members, member->name))
            append(&tileset, begin_from(document, member->name, member, NULL));
    add_terrains(&tileset, from, "terrains", "terraintypes");
    add_terrains(&tileset, from, "wangsets", "wangsets");
    append_each(&tileset, from, "tiles", respell_tile);
    append_each(&tileset, from, "tileproperties", respell_old_tile_properties);
    return tileset;
}

static ElementBuilder respell_map_or_template(Document *document, const Element *from)
{
    ElementBuilder root = begin_from(document, from->name, from, "type");
    add_properties(&root, from, "properties");
    append_each(&root, from, "tilesets", respell_tileset);
    append_each(&root, from, "layers", respell_layer);
    FOR_EACH_CHILD(member, from) {
        if (element_is(member, "tileset"))
            append(&root, respell_tileset(document, member));
        else if (element_is(member, "object"))
            append(&root, respell_object(document, member));
    }
    return root;
}

/* A project has no XML. Its classes become elements like any that has properties. */
static ElementBuilder respell_class(Document *document, const Element *from)
{
    ElementBuilder class = begin_from(document, "class", from, NULL);
    add_properties(&class, from, "members");
    return class;
}

void tiled_respell_json(Document *document)
{
    const Element *root = document->root;
    if (element_is(root, "tileset")) {
        document->root = respell_tileset(document, root).element;
    } else if (element_is(root, "map") || element_is(root, "template")) {
        document->root = respell_map_or_template(document, root).element;
    } else if (element_is(root, "project")) {
        ElementBuilder project = begin(document, "project", root->place, 0);
        copy_attribute(&project, root, "extensionsPath", "extensionsPath");
        append_each(&project, root, "propertyTypes", respell_class);
        document->root = project.element;
    }
}
