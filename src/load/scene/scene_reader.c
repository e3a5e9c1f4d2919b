#include "load/scene/scene_reader.h"

#include "load/tiled/tiled.h"
#include "load/values.h"

static void read_colour(const Element *element, const char *name, Colour *colour)
{
    const char *text = element_value(element, name);
    if (text)
        colour_parse_css(text, colour);
}

void scene_read_fields(Loader *loader, const Element *element, Fields *fields)
{
    for (const Field *field = FIELDS; field->name; field++) {
        void *value = field_in(fields, field);
        switch (field->type) {
        case FIELD_NUMBER:
            *(double *)value = value_number(loader->faults, element, field->name, *(double *)value);
            break;
        case FIELD_FLAG:
            *(bool *)value = value_flag(loader->faults, element, field->name, *(bool *)value);
            break;
        case FIELD_COLOUR:
            read_colour(element, field->name, value);
            break;
        }
    }
    double scale = value_number(loader->faults, element, "scale", 1);
    fields->scale_x *= scale;
    fields->scale_y *= scale;
}

static void read_map(Loader *loader, const Element *element, Node *node)
{
    const Attribute *source = element_attribute(element, "src");
    const Element *root = source ? loader_document(loader, source, "map") : NULL;
    if (root && tiled_read_map(loader, root, node))
        return;
    node->kind = NODE_MARKER;
    node->written.width = node->written.height = MARKER_SIDE;
}

static const struct {
    const char *name;
    NodeKind kind;
    void (*read)(Loader *loader, const Element *element, Node *node);
} NODE_READERS[] = {
    {"group", NODE_GROUP, NULL},          {"rect", NODE_RECT, NULL},
    {"ellipse", NODE_ELLIPSE, NULL},      {"sprite", NODE_SPRITE, scene_read_sprite},
    {"text", NODE_TEXT, scene_read_text}, {"map", NODE_MAP, read_map},
};

static void read_children(Loader *loader, const Element *element, Node *node);

static void read_node(Loader *loader, const Element *element, Node *parent)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NODE_READERS); i++) {
        if (!element_is(element, NODE_READERS[i].name))
            continue;
        Node *node = loader_add_node(loader, parent, NODE_READERS[i].kind, element);
        if (!node)
            return;
        node->id = scene_string(loader->scene, element_value(element, "id"));
        scene_read_fields(loader, element, &node->written);
        if (NODE_READERS[i].read)
            NODE_READERS[i].read(loader, element, node);
        read_children(loader, element, node);
    }
}

static void read_children(Loader *loader, const Element *element, Node *node)
{
    FOR_EACH_CHILD(child, element)
        if (!scene_read_behaviour(loader, child, node))
            read_node(loader, child, node);
}

bool scene_read(Loader *loader, const Element *root)
{
    Scene *scene = loader->scene;
    const char *title = element_value(root, "title");
    if (title)
        scene->title = scene_string(scene, title);
    scene->bounds.right = value_number(loader->faults, root, "width", 0);
    scene->bounds.bottom = value_number(loader->faults, root, "height", 0);
    scene->background = COLOUR_BLACK;
    read_colour(root, "background", &scene->background);
    read_children(loader, root, scene->root);
    return scene->bounds.right > 0 && scene->bounds.bottom > 0;
}
