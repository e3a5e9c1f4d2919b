#include "load/recognise.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unicode.h"
#include "document/json.h"
#include "document/schema.h"
#include "document/xml.h"
#include "load/formats.h"
#include "load/settings.h"

/* Most files show what they are within this many bytes, which spares parsing the rest twice. */
enum { HEAD_BYTES = 8192 };

static Recognition in_doubt(const char *why)
{
    return (Recognition){FILE_IN_DOUBT, why};
}

static Recognition recognise_json(const Document *document)
{
    const Element *root = document->root ? document->root : document->readable_part;
    if (!root)
        return in_doubt("it is not JSON");
    Recognition found = format_recognise(root, !document->root);
    if (found.role != FILE_OTHER || document->root)
        return found;
    if (document->is_cut_short)
        return in_doubt("it is cut short");
    /* Many programs' settings are in a looser JSON, such as with trailing commas. */
    bool has_members = root->attribute_count > 0 || root->first_child;
    bool may_be_level =
        element_has_any(root, WORDS("backgroundcolor", "height", "width", "layers", "tilesets",
                                    "infinite", "tilewidth", "tileheight", "tiledversion",
                                    "orientation", "maps", "defs", "levels", "__header__", "iid"));
    return has_members && !may_be_level ? (Recognition){FILE_OTHER}
                                        : in_doubt("its JSON is broken");
}

/* Other engines have a <scene> too. Ours says version="1", or else uses only names we know. */
static Recognition recognise_scene(const Element *root)
{
    FileRole role = element_is(root, "scene") ? FILE_LEVEL : FILE_LEVEL_PART;
    if (element_has_value(root, "version", WORDS("1")))
        return (Recognition){role, .is_like_a_scene = true};
    g_autoptr(Faults) faults = schema_advise(schema_of_scenes(), &(Document){(Element *)root});
    bool has_foreign_words = element_attribute(root, "version") != NULL;
    for (size_t i = 0; i < faults_count(faults); i++) {
        FaultKind kind = faults_get(faults, i)->kind;
        has_foreign_words |= kind == FAULT_UNKNOWN_ELEMENT || kind == FAULT_UNKNOWN_ATTRIBUTE;
    }
    bool has_our_words =
        element_has_any(root, WORDS("width", "height", "rect", "sprite", "var", "on", "action",
                                    "template", "include", "map", "group", "text"));
    if (!has_our_words)
        return (Recognition){FILE_OTHER};
    if (!has_foreign_words)
        return (Recognition){role, .is_like_a_scene = true};
    return (Recognition){FILE_IN_DOUBT,
                         "it does not say version=\"1\", and does not read as a scene of Diorama's",
                         .is_like_a_scene = true};
}

static Recognition recognise_xml(const Document *document)
{
    const Element *root = document->root ? document->root : document->readable_part;
    if (!root)
        return in_doubt("it is not XML");
    bool is_scene = element_is(root, "scene") || element_is(root, "part");
    Recognition found = is_scene ? recognise_scene(root) : format_recognise(root, !document->root);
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
    size_t at = unicode_blank_start(text);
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
    const Extension *extension = extension_of(path);
    if (extension && !extension_is_shared(extension))
        return extension->recognition;
    if (settings_is_file(path) && !recognise_content(path).is_like_a_scene)
        return (Recognition){FILE_OF_A_PROJECT};
    if (extension)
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
