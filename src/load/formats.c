#include "load/formats.h"

#include <string.h>

#include "base/path.h"
#include "document/json.h"
#include "document/schema.h"
#include "document/xml.h"
#include "load/ldtk/ldtk.h"
#include "load/settings.h"
#include "load/tiled/tiled.h"

static bool has_member(const Element *object, const char *name)
{
    return element_attribute(object, name) || element_child(object, name);
}

/* Old files do not state their type, so it is told by two members that only such a file has. */
static const char *kind_of_json(const Element *root)
{
    static const struct {
        const char *kind, *first, *second;
    } signs[] = {
        {"ldtk", "defs", "levels"},
        {"ldtkl", "layerInstances", "pxWid"},
        {"map", "layers", "orientation"},
        {"map", "layers", "tilesets"},
        {"tileset", "tilewidth", "name"},
        {"project", "folders", "folders"},
        {"project", "propertyTypes", "propertyTypes"},
    };
    const char *type = element_value_or(root, "type", "");
    if (g_strv_contains((const char *const[]){"map", "tileset", "template", "world", NULL}, type))
        return type;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (has_member(root, signs[i].first) && has_member(root, signs[i].second))
            return signs[i].kind;
    return root->name;
}

bool format_is_json(GBytes *content, const char *path)
{
    static const char *const extensions[] = {".json",  ".tmj",  ".tsj",   ".tj",
                                             ".world", ".ldtk", ".ldtkl", ".tiled-project"};
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    for (size_t at = 0; at < size; at++) {
        bool is_marker = size - at > 7 && memcmp(data + at, "<<<<<<<", 7) == 0;
        const char *line_end = is_marker ? memchr(data + at, '\n', size - at) : NULL;
        if (line_end) /* of a merge conflict */
            at = (size_t)(line_end - data);
        else if (data[at] == '{' || data[at] == '<')
            return data[at] == '{';
        else if (!strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", data[at])) /* strchr finds NUL too */
            break;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

Document *format_parse(GBytes *content, const char *path)
{
    if (!format_is_json(content, path)) {
        Document *document = xml_parse(content, path);
        if (document->root &&
            (element_is(document->root, "scene") || element_is(document->root, "part")))
            schema_apply(schema_of_scenes(), document);
        else if (document->root && element_is(document->root, "project") && settings_is_file(path))
            schema_apply(schema_of_projects(), document);
        return document;
    }
    Document *document = json_parse(content, path, false);
    if (document->root) {
        document->root->name =
            path_has_extension(path, ".world") ? "world" : kind_of_json(document->root);
        tiled_respell_json(document);
    }
    return document;
}

/* Other kinds hold one level, or are no longer the tree that the parser built. */
bool format_update(Document *document, GBytes *before, GBytes *after)
{
    return document->root && element_is(document->root, "ldtk") &&
           json_update(document, before, after);
}

bool format_is_editor_level(const Element *root)
{
    return element_is(root, "map") || element_is(root, "world") || element_is(root, "ldtk");
}

bool format_read_editor_level(Loader *loader, const Element *root, const char *level, Node *node)
{
    if (element_is(root, "ldtk"))
        return ldtk_read(loader, root, level, node);
    if (element_is(root, "world"))
        return tiled_read_world(loader, root, level, node);
    return tiled_read_map(loader, root, node);
}

bool format_read_bare_map(Loader *loader, const Element *root, const char *level)
{
    Scene *scene = loader->scene;
    Node *node = loader_add_node(loader, scene->written, NODE_GROUP, root);
    if (!node || !format_read_editor_level(loader, root, level, node))
        return false;
    scene->level = node;
    scene->map_name = scene->map_path = root->place.file;
    scene->map_level = g_intern_string(level);
    scene->background = node->map->background;
    return true;
}
