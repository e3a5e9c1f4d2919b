/* The members of Tiled's JSON that have no attribute of the same name in its XML. */
#include "document/validator.h"

#define PROPERTIES "properties", "propertytypes"
#define IMAGE "image", "imagewidth", "imageheight", "transparentcolor"

const char *const *tiled_json_members(const Element *element)
{
    enum { MOST_MEMBERS = 20 };
    static const char *const none[] = {NULL};
    static const struct {
        const char *element, *members[MOST_MEMBERS];
    } table[] = {
        {"object", {PROPERTIES, "ellipse", "capsule", "point", "polygon", "polyline", "text"}},
        {"property", {"propertyType"}},
        {"tile", {PROPERTIES, IMAGE, "objectgroup", "animation"}},
        {"chunk", {"data"}},
        {"layer", {PROPERTIES, "data", "encoding", "compression", "chunks", "startx", "starty"}},
        {"objectgroup", {PROPERTIES, "objects"}},
        {"imagelayer", {PROPERTIES, IMAGE}},
        {"group", {PROPERTIES, "layers"}},
        {"tileset",
         {PROPERTIES, IMAGE, "tiles", "tileoffset", "grid", "transformations", "terrains",
          "wangsets", "tileproperties", "tilepropertytypes", "editorsettings"}},
        {"wangset", {PROPERTIES, "colors", "cornercolors", "edgecolors", "wangtiles"}},
        {"wangcolor", {PROPERTIES}},
        {"terrain", {PROPERTIES}},
        {"map", {PROPERTIES, "layers", "tilesets", "editorsettings"}},
        {"template", {"tileset", "object"}},
    };
    for (size_t i = 0; element->json && i < G_N_ELEMENTS(table); i++)
        if (element_is(element, table[i].element))
            return table[i].members;
    return none;
}
