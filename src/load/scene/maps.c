/* A <map> in a scene, and what the scene says of the things in its maps. */
#include "base/path.h"
#include "load/formats.h"
#include "load/locate.h"
#include "load/scene/reader.h"

static void read_tag(SceneReader *reader, const Element *element)
{
    Name name = read_word(reader, element, "name", REFER_TO_NOTHING);
    if (name == NAME_SELF || name == NAME_OTHER || name == NAME_POINTER)
        value_reject(reader->faults, element_attribute(element, "name"),
                     "another name; rules use this one");
    else if (name)
        read_selector(reader, element, name);
}

/* "0 1" is the height of the ground at a tile's left and right sides, as fractions of its own. */
static GArray *corners_of_slope(const char *heights)
{
    char *rest = NULL;
    double left = g_ascii_strtod(heights, &rest);
    double right = g_ascii_strtod(rest, NULL);
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(Vec));
    if (left > 0)
        g_array_append_vals(corners, &(Vec){0, 1 - left}, 1);
    if (right > 0)
        g_array_append_vals(corners, &(Vec){1, 1 - right}, 1);
    return g_array_append_vals(corners, (Vec[]){{1, 1}, {0, 1}}, 2);
}

static void read_shape(SceneReader *reader, const Element *element)
{
    const char *slope = element_value(element, "slope");
    const Attribute *points = element_attribute(element, "points");
    bool is_one_way = value_flag(reader->faults, element, "one-way", false);
    if (slope && points)
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "<shape> takes \"slope\" or \"points\", but not both");
    Selector *selector =
        element_attribute(element, "of") ? read_selector(reader, element, NAME_SOLID) : NULL;
    if (!selector)
        return;
    selector->is_one_way = is_one_way;
    selector->is_in_fractions = slope != NULL;
    if (slope)
        selector->corners = corners_of_slope(slope);
    else if (points)
        selector->corners = g_array_copy((GArray *)loader_points(reader->loader, points));
}

static void read_binding_of(SceneReader *reader, const Element *template)
{
    TemplateBinding binding = {name_intern(element_value(template, "name")),
                               read_names(reader, template, "for", REFER_TO_THING)};
    if (binding.template && binding.names)
        g_array_append_val(reader->bindings, binding);
}

/* Each kind may use the names that the kinds before it give. */
void read_declarations(SceneReader *reader)
{
    static const struct {
        const char *name;
        void (*read)(SceneReader *reader, const Element *element);
    } kinds[] = {{"tag", read_tag}, {"shape", read_shape}, {"template", read_binding_of}};
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (guint i = 0; i < reader->declarations->len; i++)
            if (element_is(reader->declarations->pdata[i], kinds[kind].name))
                kinds[kind].read(reader, reader->declarations->pdata[i]);
    reader->declared_selectors = reader->scene->selectors->len;
    reader->declared_lists = reader->name_lists->len;
}

void read_sort(SceneReader *reader, const Element *element)
{
    Scene *scene = reader->scene;
    if (scene->sort.nodes)
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "the scene already has a <sort>");
    scene->sort.nodes = read_names(reader, element, "nodes", REFER_TO_NODE);
    scene->sort.under = read_names(reader, element, "under", REFER_TO_NODE);
}

static void note_hero(Node *node, void *heroes)
{
    if (!node_is_object(node) || !node_is_steered(node))
        return;
    const Node *level = node;
    while (level && !node_is_level_of_world(level))
        level = level->parent;
    if (level && !g_ptr_array_find(heroes, node->template, NULL))
        g_ptr_array_add(heroes, (void *)node->template);
}

/* What is sorted is drawn just under a layer, so each level needs one above all its art. */
static void add_top_layer(Node *node, void *loader)
{
    if (node_is_level_of_world(node))
        loader_add_node(loader, node, NODE_LAYER, &(Element){.place = node->place});
}

void sort_across_levels(SceneReader *reader)
{
    Scene *scene = reader->scene;
    g_autoptr(GPtrArray) heroes = g_ptr_array_new();
    node_visit(scene->written, note_hero, heroes);
    if (!scene->sort.nodes && heroes->len > 0) {
        g_ptr_array_add(heroes, NULL);
        scene->sort.nodes = scene_copy(scene, heroes->pdata, heroes->len * sizeof(Name));
    }
    if (scene->sort.nodes)
        node_visit(scene->written, add_top_layer, reader->loader);
}

/* Only the declarations' selectors are applied yet, since the others' names are not settled. */
static void apply_declarations(SceneReader *reader, Node *map)
{
    if (name_lists_may_join(reader, reader->declared_lists)) {
        g_autoptr(Symbols) symbols = symbols_create();
        symbols_add_tree(symbols, reader->scene, map);
        name_lists_join(reader, symbols, reader->declared_lists);
    }
    GPtrArray declared = {reader->scene->selectors->pdata, reader->declared_selectors};
    if (loader_count_copied(reader->loader, node_weight(map) * declared.len * sizeof(Name)))
        selectors_apply(&declared, map);
}

/* As if the door that leads here had written it. */
static Attribute chosen_source(const Loader *loader)
{
    g_autofree char *relative =
        path_from(loader->map.place.file, locate_chosen_map(loader->assets, &loader->map));
    return (Attribute){"map", g_intern_string(relative), loader->map.place};
}

void read_map(SceneReader *reader, const Element *element, Node *node)
{
    Scene *scene = reader->scene;
    const MapChoice *choice = &reader->loader->map;
    bool is_first = !reader->has_read_map && !scene->map_path && reader->open_templates->len == 0;
    reader->has_read_map |= is_first;
    bool is_replaced = is_first && choice->path;
    Attribute chosen = is_replaced ? chosen_source(reader->loader) : (Attribute){0};
    const Attribute *source = is_replaced ? &chosen : element_attribute(element, "src");
    const char *level =
        is_first && map_is_chosen(choice) ? choice->level : element_value(element, "level");
    if (value_flag(reader->faults, element, "keep", false))
        node->remembering = REMEMBER_BETWEEN_RUNS;

    const Element *root =
        source ? loader_document(reader->loader, source, format_level_roots()) : NULL;
    if (root && is_first) {
        g_autofree char *from_scene = path_from(reader->file, root->place.file);
        g_autofree char *name = g_utf8_make_valid(from_scene, -1);
        scene->map_path = root->place.file;
        scene->map_name = g_intern_string(name);
        scene->map_level = g_intern_string(level);
    }
    if (!root || !format_read_editor_level(reader->loader, root, level, node)) {
        node->kind = NODE_MARKER;
        node->now.width = node->now.height = MARKER_SIDE;
        return;
    }
    const char *file = scene_string(scene, source->value);
    for (size_t i = 0; i < node_child_count(node); i++)
        node_qualify(node_child(node, i), file);
    apply_declarations(reader, node);
    replace_objects_with_templates(reader, node);
}
