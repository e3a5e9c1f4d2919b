/* Tells Tiled's files from others by their content. */
#include "base/path.h"
#include "base/text.h"
#include "load/tiled/tiled.h"

static bool has_tiled_layer(const Element *root)
{
    FOR_EACH_ITEM(layer, root, "layers")
        if (element_has_value(layer, "type", WORDS("tilelayer", "objectgroup", "imagelayer")))
            return true;
    return false;
}

/* Other programs have maps and layers too, so a common member alone is never enough. */
static FileRole role_of_json(const Element *root, bool is_broken)
{
    if (element_has_value(root, "type", WORDS("template")) &&
        element_has_any(root, WORDS("object")))
        return FILE_LEVEL_PART;
    if (element_has_value(root, "type", WORDS("world")) &&
        element_has_any(root, WORDS("maps", "patterns")))
        return FILE_LEVEL;
    if (has_tiled_layer(root) ||
        (element_has_any(root,
                         WORDS("compressionlevel", "nextobjectid", "nextlayerid", "renderorder")) &&
         (is_broken || element_has_any(root, WORDS("height", "layers", "tilewidth")))) ||
        (element_has_any(root, WORDS("layers")) &&
         element_has_any(root, WORDS("tilewidth", "tileheight", "tiledversion", "infinite"))) ||
        (element_has_value(root, "type", WORDS("map")) &&
         element_has_any(root, WORDS("tilesets", "tilewidth", "tileheight", "tiledversion"))) ||
        (element_has_value(root, "orientation",
                           WORDS("orthogonal", "isometric", "staggered", "hexagonal", "oblique")) &&
         element_has_any(root, WORDS("layers", "tilesets", "tilewidth", "tileheight", "infinite"))))
        return FILE_LEVEL;
    if ((element_has_any(root, WORDS("tilewidth")) &&
         element_has_any(root, WORDS("image", "tiles"))) ||
        (element_has_any(root, WORDS("columns")) &&
         element_has_any(root, WORDS("imageheight", "tilecount"))))
        return FILE_LEVEL_PART;
    return FILE_OTHER;
}

/* A web page's <template> may hold an <object> as well, but not one like this. */
static bool is_tiled_template(const Element *root)
{
    const Element *first = root->first_child;
    if (!first || root->attribute_count > 0)
        return false;
    if (element_is(first, "tileset"))
        return element_has_any(first, WORDS("firstgid"));
    return element_is(first, "object") && !element_has_any(first, WORDS("data", "param", "embed"));
}

static FileRole role_of_xml(const Element *root)
{
    if (element_is(root, "map") &&
        element_has_any(root, WORDS("tilewidth", "tileheight", "orientation", "tiledversion")))
        return FILE_LEVEL;
    if ((element_is(root, "tileset") &&
         element_has_any(root, WORDS("tilewidth", "tileheight", "tiledversion"))) ||
        (element_is(root, "template") && is_tiled_template(root)))
        return FILE_LEVEL_PART;
    return FILE_OTHER;
}

Recognition tiled_recognise(const Element *root, bool is_broken)
{
    return (Recognition){root->is_from_json ? role_of_json(root, is_broken) : role_of_xml(root)};
}

/* Old files do not state their type, so it is told by members that only such a file has. */
static const char *kind_of_json(const Element *root)
{
    if (path_has_extension(root->place.file, ".world"))
        return "world";
    if (element_has_value(root, "type", WORDS("map", "tileset", "template", "world")))
        return element_value(root, "type");
    if (element_has_any(root, WORDS("layers")) &&
        element_has_any(root, WORDS("orientation", "tilesets")))
        return "map";
    if (element_has_any(root, WORDS("tilewidth")) && element_has_any(root, WORDS("name")))
        return "tileset";
    return element_has_any(root, WORDS("folders", "propertyTypes")) ? "project" : NULL;
}

bool tiled_claim_json(Document *document)
{
    const char *kind = kind_of_json(document->root);
    if (!kind)
        return false;
    document->root->name = kind;
    tiled_respell_json(document);
    return true;
}
