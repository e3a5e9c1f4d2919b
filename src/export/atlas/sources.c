#include "export/atlas/sources.h"

#include "base/file.h"
#include "document/json.h"
#include "document/xml.h"
#include "load/formats.h"

Sources *sources_create(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)document_free);
}

/* Not format_parse, after which the elements of Tiled's JSON are no longer in the file's order. */
static Document *parse(const char *path)
{
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, NULL);
    if (!content)
        return NULL;
    return format_is_json(content, path) ? json_parse(content, path, false)
                                         : xml_parse(content, path);
}

/* NULL if the place is in the element itself. In JSON, an attribute may come after a child. */
static const Element *child_around(const Element *element, Place place)
{
    const Element *last = NULL;
    for (const Element *child = element->first_child; child && !place_precedes(place, child->place);
         child = child->next)
        last = child;
    for (size_t i = 0; last && i < element->attribute_count; i++) {
        Place start = element->attributes[i].place;
        if (place_precedes(last->place, start) && !place_precedes(place, start))
            return NULL;
    }
    return last;
}

void *sources_find_around(Sources *sources, Place place, GHashTable *by_place)
{
    if (!g_hash_table_contains(sources, place.file))
        g_hash_table_insert(sources, (void *)place.file, parse(place.file));
    const Document *document = g_hash_table_lookup(sources, place.file);
    void *innermost = NULL;
    for (const Element *element = document ? document->root : NULL; element;
         element = child_around(element, place)) {
        void *value = g_hash_table_lookup(by_place, &element->place);
        innermost = value ? value : innermost;
    }
    return innermost;
}
