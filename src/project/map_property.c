#include "project/map_property.h"

#include "base/file.h"
#include "document/xml.h"
#include "load/formats.h"

/* Tiled writes a map's properties first, except in JSON. */
enum { HEAD_BYTES = 2048 };

static char *value_in(const Element *map, const char *name)
{
    FOR_EACH_ITEM(property, map, "properties")
        if (g_strcmp0(element_value(property, "name"), name) == 0)
            return g_strdup(element_value_or(property, "value", property->text));
    return NULL;
}

static char *read_from_head(const char *path, const char *name)
{
    g_autoptr(GBytes) head = file_read_head(path, HEAD_BYTES, NULL);
    g_autoptr(Document) document =
        head && !format_is_json(head, path) ? xml_parse(head, path) : NULL;
    const Element *map = document ? document->readable_part : NULL;
    const Element *properties = map ? element_child(map, "properties") : NULL;
    bool is_complete = properties && properties->next;
    return is_complete ? value_in(map, name) : NULL;
}

char *map_property_read(const char *path, const char *name)
{
    char *value = read_from_head(path, name);
    if (value)
        return value;
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, NULL);
    g_autoptr(Document) document = content ? format_parse(content, path) : NULL;
    return document ? value_in(document->root, name) : NULL;
}
