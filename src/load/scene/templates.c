#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "load/scene/reader.h"

static Node *read_template(SceneReader *reader, const Element *element)
{
    const Element *content = element->first_child;
    if (!content || content->next)
        faults_error(reader->faults, FAULT_STRUCTURE,
                     content ? content->next->place : element->place,
                     "a <template> holds exactly one node; put several in a <group>");
    const char *outer = g_steal_pointer(&reader->qualifier);
    Node *node = content ? read_node(reader, content, NULL) : NULL;
    reader->qualifier = outer;
    return node;
}

const Node *template_named(SceneReader *reader, Name name, Place used_at)
{
    const Node *known = scene_template(reader->scene, name);
    const Element *element = g_hash_table_lookup(reader->templates, name);
    if (known || !element)
        return known;
    if (g_ptr_array_find(reader->open_templates, name, NULL)) {
        faults_error(reader->faults, FAULT_INCLUDE_CYCLE, used_at,
                     "the template \"%s\" contains itself", name);
        return NULL;
    }
    if (reader->open_templates->len >= LIMIT_INCLUDE_DEPTH) {
        faults_error(reader->faults, FAULT_LIMIT, used_at,
                     "templates are nested deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
        return NULL;
    }
    g_ptr_array_add(reader->open_templates, (void *)name);
    Node *node = read_template(reader, element);
    g_ptr_array_remove(reader->open_templates, (void *)name);
    if (node) {
        node->template = name;
        scene_add_template(reader->scene, node);
    }
    return node;
}

static char *suggest_setting(const Node *node, const char *name, bool takes_fields)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_variable_names(names, node);
    for (const Field *field = FIELDS; takes_fields && field->name; field++)
        g_ptr_array_add(names, (void *)field->name);
    return suggest_from(name, names);
}

static void override_variables(SceneReader *reader, const Element *use, Node *node)
{
    FOR_EACH_CHILD(element, use) {
        loader_count_copied(reader->loader, sizeof(Variable));
        Name name = name_intern(element_value(element, "name"));
        Variable *variable = node_find_variable(node, name);
        g_autofree char *hint = variable || !name ? NULL : suggest_setting(node, name, false);
        if (variable)
            variable->value = value_number(reader->faults, element, "value", 0);
        else if (name)
            faults_error(reader->faults, FAULT_UNKNOWN_NAME, element_place_of(element, "name"),
                         "the template \"%s\" has no variable \"%s\"%s", node->template, name,
                         hint);
    }
}

void read_use(SceneReader *reader, const Element *element, Node *parent)
{
    Name name = read_name(reader, element, "template", REFER_TO_TEMPLATE);
    const Node *template = template_named(reader, name, element->place);
    int columns = (int)value_number(reader->faults, element, "columns", 1);
    int rows = (int)value_number(reader->faults, element, "rows", 1);
    double gap = value_number(reader->faults, element, "gap", 0);
    for (int row = 0; template && row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Node *node = loader_copy_node(reader->loader, template, element->place);
            if (!node)
                return;
            node_add_child(parent, node);
            read_common(reader, element, node);
            override_variables(reader, element, node);
            Box box = node_own_bounds(node);
            node->now.x += column * ((box.right - box.left) * node->now.scale_x + gap);
            node->now.y += row * ((box.bottom - box.top) * node->now.scale_y + gap);
        }
    }
}

static bool parse_setting(const char *text, double *number)
{
    *number = strcmp(text, "true") == 0;
    return *number != 0 || strcmp(text, "false") == 0 || text_to_number(text, number);
}

/* Properties may be meant for the user's own engine, so one that means nothing here only warns. */
static void apply_property(SceneReader *reader, Node *node, const Property *property)
{
    Variable *variable = node_find_variable(node, property->name);
    const Field *field = field_named(property->name);
    bool is_colour = field && field->type == FIELD_COLOUR;
    double number = 0;
    if (!variable && !field) {
        g_autofree char *hint = suggest_setting(node, property->name, true);
        if (!property->is_inherited && property->name != NAME_SOLID)
            faults_warning(reader->faults, FAULT_UNKNOWN_NAME, property->place,
                           "the template \"%s\" has no variable or field \"%s\"%s", node->template,
                           property->name, hint);
    } else if (is_colour ? !colour_parse_tiled(property->value, field_in(&node->now, field))
                         : !parse_setting(property->value, &number)) {
        g_autofree char *value = text_quoted(property->value);
        faults_error(reader->faults, FAULT_BAD_VALUE, property->place,
                     "the property \"%s\" is %s, but should be %s", property->name, value,
                     is_colour ? "a colour" : "a number or a bool");
    } else if (variable) {
        variable->value = number;
    } else if (!is_colour) {
        field_set(&node->now, field, number);
    }
}

/* An object with a size gives the instance its box; a point or a path gives it its centre. */
static void take_place_of(Node *node, const Node *object)
{
    Fields *now = &node->now;
    const Fields *given = &object->now;
    bool can_stretch =
        node->kind == NODE_RECT || node->kind == NODE_ELLIPSE || node->kind == NODE_SPRITE;
    if (given->width > 0 && given->height > 0) {
        if (can_stretch) {
            now->width = given->width / (now->scale_x > 0 ? now->scale_x : 1);
            now->height = given->height / (now->scale_y > 0 ? now->scale_y : 1);
        }
        now->x = given->x;
        now->y = given->y;
    } else {
        node_centre_on(node, (Vec){given->x, given->y});
    }
    if (given->rotation != 0) {
        now->rotation = given->rotation;
        now->pivot_x = given->pivot_x;
        now->pivot_y = given->pivot_y;
    }
    if (object->kind == NODE_TILE_OBJECT) {
        now->flip_x ^= (object->tile_object.flips & CELL_FLIP_X) != 0;
        now->flip_y ^= (object->tile_object.flips & CELL_FLIP_Y) != 0;
    }
    now->visible &= given->visible;
    if (object->parent->layer.sorts_by_y)
        now->z = now->y + now->height * now->scale_y;
}

static Node *instance_for(SceneReader *reader, const Node *object)
{
    const Node *template =
        object->class_name ? template_named(reader, object->class_name, object->place) : NULL;
    Node *node = template ? loader_copy_node(reader->loader, template, object->place) : NULL;
    if (!node)
        return NULL;
    node->id = object->id ? object->id : node->id;
    node->editor_id = object->editor_id;
    node->qualifier = object->qualifier;
    node->points = object->points;
    node->properties = object->properties;
    node->tags = loader_join_names(reader->loader, node->tags, object->tags);
    take_place_of(node, object);
    for (guint i = 0; object->properties && i < object->properties->len; i++)
        apply_property(reader, node, &g_array_index(object->properties, Property, i));
    return node;
}

void replace_objects_with_templates(SceneReader *reader, Node *parent)
{
    for (size_t i = 0; i < node_child_count(parent); i++) {
        Node *child = node_child(parent, i);
        Node *instance = node_is_object(child) ? instance_for(reader, child) : NULL;
        if (instance) {
            instance->parent = parent;
            parent->children->pdata[i] = instance;
            node_free(child);
        } else {
            replace_objects_with_templates(reader, child);
        }
    }
}
