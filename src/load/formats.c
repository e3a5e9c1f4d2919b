#include "load/formats.h"

#include <string.h>

#include "base/path.h"
#include "document/json.h"
#include "document/schema.h"
#include "document/xml.h"
#include "load/ldtk/ldtk.h"
#include "load/settings.h"
#include "load/tiled/tiled.h"

const Extension EXTENSIONS[] = {
    {".tmx", {FILE_LEVEL}, .is_door_target = true},
    {".tmj", {FILE_LEVEL}, .is_json = true, .is_door_target = true},
    {".world", {FILE_LEVEL}, .is_json = true},
    {".tx", {FILE_LEVEL_PART}},
    {".tj", {FILE_LEVEL_PART}, .is_json = true},
    {".tsj", {FILE_LEVEL_PART}, .is_json = true},
    {".tiled-project", {FILE_OF_A_PROJECT}, .is_json = true},
    {".ldtk", {FILE_LEVEL, .is_of_ldtk = true}, .is_json = true, .is_door_target = true},
    {".ldtkl", {FILE_OF_A_PROJECT, .is_of_ldtk = true}, .is_json = true},
    {".json", {FILE_IN_DOUBT}, .is_json = true, .is_door_target = true},
    {".xml", {FILE_IN_DOUBT}, .is_door_target = true},
    {0},
};

/* How each editor's files are known by their content. The first that matches counts. */
static const struct {
    /* For a file found in a folder, which may be any program's, so it asks for sure signs. If the
     * file `is_broken`, the root has only what could be read. FILE_OTHER if there is no match. */
    Recognition (*recognise)(const Element *root, bool is_broken);

    /* For a JSON file that is being loaded, so weak signs are enough. If it matches, this gives the
     * root the name of its kind, and may reshape the tree for the reader. */
    bool (*claim_json)(Document *document);
} FORMATS[] = {
    {ldtk_recognise, ldtk_claim_json},
    {tiled_recognise, tiled_claim_json},
};

static bool read_tiled_map(Loader *loader, const Element *root, G_GNUC_UNUSED const char *level,
                           Node *node)
{
    return tiled_read_map(loader, root, node);
}

typedef struct {
    const char *root;
    bool (*read)(Loader *loader, const Element *root, const char *level, Node *node);
} LevelReader;

/* The reader of each kind of level, by the name of its root. */
static const LevelReader READERS[] = {
    {"map", read_tiled_map},
    {"world", tiled_read_world},
    {"ldtk", ldtk_read},
};

const Extension *extension_of(const char *path)
{
    for (const Extension *extension = EXTENSIONS; extension->text; extension++)
        if (path_has_extension(path, extension->text))
            return extension;
    return NULL;
}

Recognition format_recognise(const Element *root, bool is_broken)
{
    Recognition found = {FILE_OTHER};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS) && found.role == FILE_OTHER; i++)
        found = FORMATS[i].recognise(root, is_broken);
    return found;
}

bool format_is_json(GBytes *content, const char *path)
{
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
    const Extension *extension = extension_of(path);
    return extension && extension->is_json;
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
    for (size_t i = 0; document->root && i < G_N_ELEMENTS(FORMATS); i++)
        if (FORMATS[i].claim_json(document))
            break;
    return document;
}

/* Other kinds hold one level, or are no longer the tree that the parser built. */
bool format_update(Document *document, GBytes *before, GBytes *after)
{
    return document->root && element_is(document->root, "ldtk") &&
           json_update(document, before, after);
}

static const LevelReader *reader_of(const Element *root)
{
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++)
        if (element_is(root, READERS[i].root))
            return &READERS[i];
    return NULL;
}

const char *format_level_roots(void)
{
    g_autoptr(GString) roots = g_string_new(READERS[0].root);
    for (size_t i = 1; i < G_N_ELEMENTS(READERS); i++)
        g_string_append_printf(roots, " or %s", READERS[i].root);
    return g_intern_string(roots->str);
}

bool format_is_editor_level(const Element *root)
{
    return reader_of(root) != NULL;
}

bool format_read_editor_level(Loader *loader, const Element *root, const char *level, Node *node)
{
    const LevelReader *reader = reader_of(root);
    g_assert(reader);
    return reader->read(loader, root, level, node);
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
