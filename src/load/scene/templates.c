#include "base/limits.h"
#include "load/scene/reader.h"

static Node *read_template(SceneReader *reader, const Element *element)
{
    const Element *content = element->first_child;
    if (!content || content->next)
        faults_error(reader->faults, FAULT_STRUCTURE,
                     content ? content->next->place : element->place,
                     "a <template> holds exactly one node; put several in a <group>");
    const char *outer = g_steal_pointer(&reader->qualifier);
    /* It is read where it is first used, but only the scene's own style is the same for all copies.
     */
    GPtrArray *enclosing = reader->enclosing;
    g_autoptr(GPtrArray) only_scene = reader->enclosing = g_ptr_array_new();
    if (enclosing->len > 0)
        g_ptr_array_add(only_scene, enclosing->pdata[0]);
    Node *node = content ? read_node(reader, content, NULL) : NULL;
    reader->enclosing = enclosing;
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

char *suggest_setting(const Node *node, const char *name, bool takes_fields)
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
            variable_set(variable, read_starting_value(reader, element));
        else if (name)
            faults_error(reader->faults, FAULT_UNKNOWN_NAME, element_place_of(element, "name"),
                         "the template \"%s\" has no variable \"%s\"%s", node->template, name,
                         hint);
    }
}

void read_use(SceneReader *reader, const Element *element, Node *parent)
{
    Name name = read_word(reader, element, "template", REFER_TO_TEMPLATE);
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
