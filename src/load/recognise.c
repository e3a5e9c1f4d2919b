#include "load/recognise.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "document/json.h"
#include "document/schema.h"
#include "document/xml.h"
#include "load/formats.h"
#include "load/settings.h"

/* Most files show what they are within this many bytes, which spares parsing the rest twice. */
enum { HEAD_BYTES = 8192 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static Recognition in_doubt(const char *why)
{
    return (Recognition){FILE_IN_DOUBT, why};
}

static bool has_any(const Element *element, const char *const *names)
{
    for (; element && *names; names++)
        if (element_attribute(element, *names) || element_child(element, *names))
            return true;
    return false;
}

static bool has_value(const Element *element, const char *name, const char *const *values)
{
    return element && g_strv_contains(values, element_value_or(element, name, ""));
}

static bool has_tiled_layer(const Element *root)
{
    FOR_EACH_ITEM(layer, root, "layers")
        if (has_value(layer, "type", WORDS("tilelayer", "objectgroup", "imagelayer")))
            return true;
    return false;
}

static bool is_ldtk_json(const Element *root)
{
    return has_value(element_child(root, "__header__"), "fileType", WORDS("LDtk Project JSON")) ||
           (has_any(root, WORDS("jsonVersion")) &&
            has_any(root, WORDS("defs", "worldLayout", "nextUid", "appBuildId"))) ||
           (has_any(element_child(root, "defs"), WORDS("tilesets")) &&
            has_any(root, WORDS("levels")));
}

/* Other programs have maps and layers too, so a common member alone is never enough. */
static FileRole role_of_tiled_json(const Element *root, bool is_broken)
{
    if (has_value(root, "type", WORDS("template")) && has_any(root, WORDS("object")))
        return FILE_LEVEL_PART;
    if (has_value(root, "type", WORDS("world")) && has_any(root, WORDS("maps", "patterns")))
        return FILE_LEVEL;
    if (has_tiled_layer(root) ||
        (has_any(root, WORDS("compressionlevel", "nextobjectid", "nextlayerid", "renderorder")) &&
         (is_broken || has_any(root, WORDS("height", "layers", "tilewidth")))) ||
        (has_any(root, WORDS("layers")) &&
         has_any(root, WORDS("tilewidth", "tileheight", "tiledversion", "infinite"))) ||
        (has_value(root, "type", WORDS("map")) &&
         has_any(root, WORDS("tilesets", "tilewidth", "tileheight", "tiledversion"))) ||
        (has_value(root, "orientation",
                   WORDS("orthogonal", "isometric", "staggered", "hexagonal", "oblique")) &&
         has_any(root, WORDS("layers", "tilesets", "tilewidth", "tileheight", "infinite"))))
        return FILE_LEVEL;
    if ((has_any(root, WORDS("tilewidth")) && has_any(root, WORDS("image", "tiles"))) ||
        (has_any(root, WORDS("columns")) && has_any(root, WORDS("imageheight", "tilecount"))))
        return FILE_LEVEL_PART;
    return FILE_OTHER;
}

static Recognition recognise_json(const Document *document)
{
    const Element *root = document->root ? document->root : document->readable_part;
    if (!root)
        return in_doubt("it is not JSON");
    if (is_ldtk_json(root))
        return (Recognition){has_any(root, WORDS("layerInstances", "pxWid")) ? FILE_OF_A_PROJECT
                                                                             : FILE_LEVEL,
                             .is_of_ldtk = true};
    FileRole role = role_of_tiled_json(root, !document->root);
    if (role != FILE_OTHER || document->root)
        return (Recognition){role};
    if (document->is_cut_short)
        return in_doubt("it is cut short");
    /* Many programs' settings are in a looser JSON, such as with trailing commas. */
    bool has_members = root->attribute_count > 0 || root->first_child;
    bool may_be_level =
        has_any(root, WORDS("backgroundcolor", "height", "width", "layers", "tilesets", "infinite",
                            "tilewidth", "tileheight", "tiledversion", "orientation", "maps",
                            "defs", "levels", "__header__", "iid"));
    return has_members && !may_be_level ? (Recognition){FILE_OTHER}
                                        : in_doubt("its JSON is broken");
}

/* Other engines have a <scene> too. Ours says version="1", or else uses only names we know. */
static Recognition recognise_scene(const Element *root)
{
    FileRole role = element_is(root, "scene") ? FILE_LEVEL : FILE_LEVEL_PART;
    if (has_value(root, "version", WORDS("1")))
        return (Recognition){role, .is_like_a_scene = true};
    g_autoptr(Faults) faults = schema_advise(schema_of_scenes(), &(Document){(Element *)root});
    bool has_foreign_words = element_attribute(root, "version") != NULL;
    for (size_t i = 0; i < faults_count(faults); i++) {
        FaultKind kind = faults_get(faults, i)->kind;
        has_foreign_words |= kind == FAULT_UNKNOWN_ELEMENT || kind == FAULT_UNKNOWN_ATTRIBUTE;
    }
    bool has_our_words =
        has_any(root, WORDS("width", "height", "rect", "sprite", "var", "on", "action", "template",
                            "include", "map", "group", "text"));
    if (!has_our_words)
        return (Recognition){FILE_OTHER};
    if (!has_foreign_words)
        return (Recognition){role, .is_like_a_scene = true};
    return (Recognition){FILE_IN_DOUBT,
                         "it does not say version=\"1\", and does not read as a scene of Diorama's",
                         .is_like_a_scene = true};
}

/* A web page's <template> may hold an <object> as well, but not one like this. */
static bool is_tiled_template(const Element *root)
{
    const Element *first = root->first_child;
    if (!first || root->attribute_count > 0)
        return false;
    if (element_is(first, "tileset"))
        return has_any(first, WORDS("firstgid"));
    return element_is(first, "object") && !has_any(first, WORDS("data", "param", "embed"));
}

static Recognition recognise_xml_root(const Element *root)
{
    if (element_is(root, "scene") || element_is(root, "part"))
        return recognise_scene(root);
    if (element_is(root, "map") &&
        has_any(root, WORDS("tilewidth", "tileheight", "orientation", "tiledversion")))
        return (Recognition){FILE_LEVEL};
    if ((element_is(root, "tileset") &&
         has_any(root, WORDS("tilewidth", "tileheight", "tiledversion"))) ||
        (element_is(root, "template") && is_tiled_template(root)))
        return (Recognition){FILE_LEVEL_PART};
    return (Recognition){FILE_OTHER};
}

static Recognition recognise_xml(const Document *document)
{
    const Element *root = document->root ? document->root : document->readable_part;
    if (!root)
        return in_doubt("it is not XML");
    Recognition found = recognise_xml_root(root);
    /* The XML may break off before the telling attributes, or even within the root's name. */
    bool may_be_level =
        g_str_has_prefix("map", root->name) || g_str_has_prefix("scene", root->name);
    return found.role == FILE_OTHER && !document->root && may_be_level
               ? in_doubt("its XML is broken")
               : found;
}

/* The text as valid UTF-8, with only the first side of each merge conflict, so that neither problem
 * stops the parser early. */
static GBytes *repaired(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    if (memchr(data, '\0', size)) /* such as UTF-16 */
        return g_bytes_ref(content);
    g_autofree char *text = g_utf8_make_valid(data, (gssize)size);
    GString *ours = g_string_sized_new(size);
    bool is_theirs = false;
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        is_theirs |= g_str_has_prefix(line, "=======") || g_str_has_prefix(line, "|||||||");
        if (!is_theirs && !g_str_has_prefix(line, "<<<<<<<"))
            g_string_append_c(g_string_append(ours, line), '\n');
        is_theirs &= !g_str_has_prefix(line, ">>>>>>>");
    }
    return g_string_free_to_bytes(g_string_truncate(ours, ours->len - (ours->len > 0)));
}

static bool is_json_array(GBytes *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size);
    size_t at = 0;
    while (at < size && strchr(" \t\r\n\xef\xbb\xbf", data[at]))
        at++;
    return at < size && data[at] == '[';
}

static Recognition recognise_bytes(GBytes *content, const char *path)
{
    if (g_bytes_get_size(content) == 0)
        return in_doubt("it is empty");
    if (file_is_lfs_pointer(content))
        return in_doubt("it is a Git LFS pointer");
    g_autoptr(GBytes) text = repaired(content);
    if (is_json_array(text))
        return (Recognition){FILE_OTHER};
    bool is_json = format_is_json(text, path);
    g_autoptr(Document) document = is_json ? json_parse(text, path, true) : xml_parse(text, path);
    return is_json ? recognise_json(document) : recognise_xml(document);
}

static Recognition recognise_content(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = file_read_head(path, HEAD_BYTES, &error);
    if (!content)
        return in_doubt(error_is(error, ERROR_MISSING) ? "it leads to no file"
                                                       : "it cannot be read");
    Recognition found = recognise_bytes(content, path);
    /* The head is not enough for a scene: without a version, every name in it counts. */
    if (g_bytes_get_size(content) < HEAD_BYTES ||
        (found.role != FILE_IN_DOUBT && !found.is_like_a_scene))
        return found;
    g_autoptr(GBytes) whole = file_read(path, READ_AS_IS, NULL);
    return whole ? recognise_bytes(whole, path) : in_doubt("it cannot be read");
}

Recognition recognise(const char *path)
{
    static const struct {
        const char *extension;
        Recognition recognition;
    } extensions[] = {
        {".tmx", {FILE_LEVEL}},
        {".tmj", {FILE_LEVEL}},
        {".world", {FILE_LEVEL}},
        {".ldtk", {FILE_LEVEL, .is_of_ldtk = true}},
        {".tx", {FILE_LEVEL_PART}},
        {".tj", {FILE_LEVEL_PART}},
        {".tsj", {FILE_LEVEL_PART}},
        {".ldtkl", {FILE_OF_A_PROJECT, .is_of_ldtk = true}},
        {".tiled-project", {FILE_OF_A_PROJECT}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(path, extensions[i].extension))
            return extensions[i].recognition;
    if (settings_is_file(path) && !recognise_content(path).is_like_a_scene)
        return (Recognition){FILE_OF_A_PROJECT};
    if (path_has_extension(path, ".xml") || path_has_extension(path, ".json"))
        return recognise_content(path);
    if (!path_has_extension(path, ".tsx"))
        return (Recognition){FILE_OTHER};
    /* .tsx is TypeScript's extension too. A broken tileset is reported by the maps that use it. */
    Recognition found = recognise_content(path);
    return found.role == FILE_IN_DOUBT ? (Recognition){FILE_OTHER} : found;
}

bool recognise_as_quotable(const char *path)
{
    g_autofree char *real = path_real(path);
    Recognition found = recognise(real);
    if (found.role == FILE_OTHER)
        found = recognise_content(real);
    return found.is_like_a_scene || (found.role != FILE_OTHER && found.role != FILE_IN_DOUBT);
}
