/* A <map> in a scene, and the <sort> that orders the things in it. */
#include "base/path.h"
#include "load/formats.h"
#include "load/locate.h"
#include "load/scene/reader.h"

void read_sort(SceneReader *reader, const Element *element)
{
    Scene *scene = reader->scene;
    if (scene->sort.nodes)
        faults_error(reader->faults, FAULT_STRUCTURE, element->place,
                     "the scene already has a <sort>");
    scene->sort.nodes = read_names(reader, element, "nodes", REFER_TO_NODE);
    scene->sort.under = read_names(reader, element, "under", REFER_TO_NODE);
}

/* The map that a <go> has chosen, as an attribute that stands at the place of its door. */
static Attribute chosen_source(const Loader *loader)
{
    g_autofree char *relative =
        path_from(loader->map.place.file, locate_chosen_map(loader->assets, &loader->map));
    return (Attribute){"map", g_intern_string(relative), loader->map.place};
}

static bool holds_world(const Node *node)
{
    bool holds = node_is_level_of_world(node);
    for (size_t i = 0; !holds && node->kind != NODE_LAYER && i < node_child_count(node); i++)
        holds = holds_world(node_child(node, i));
    return holds;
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
    scene->has_world |= holds_world(node);
    const char *file = scene_string(scene, source->value);
    for (size_t i = 0; i < node_child_count(node); i++)
        node_qualify(node_child(node, i), file);
    apply_declarations(reader, node);
    replace_objects_with_templates(reader, node);
}
