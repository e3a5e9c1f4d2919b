/* A Tiled world: its maps, listed or matched by a pattern, and where they lie. */
#include <string.h>

#include "base/path.h"
#include "load/describe/describer.h"

static void add_map(Describer *describer, Item *world, const Attribute *file, const Element *entry)
{
    g_autofree char *name = g_path_get_basename(file->value);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    unsigned traits = ITEM_ORDERED | ITEM_SCOPE | ITEM_RENAMABLE | ITEM_BULKY | ITEM_PLACED;
    Item *map = item_create(world, "map", name, traits, file->place);
    if (entry) /* its width and height there only repeat the map's own */
        describe_tiled_attributes(map, entry, NULL, WORDS("fileName", "width", "height"));
    describe_included(describer, map, file, "map");
}

static void add_matches(Describer *describer, Item *world, const Attribute *expression)
{
    g_autoptr(GRegex) regex = g_regex_new(expression->value, 0, 0, NULL);
    const char *const *extensions = WORDS("*.tmx", "*.tmj", "*.json", "*.xml");
    for (; regex && *extensions; extensions++) {
        g_autofree char *files = path_beside(expression->place.file, *extensions);
        for (const char *const *name = asset_cache_list(describer->loader->assets, files); *name;
             name++)
            if (g_utf8_validate(*name, -1, NULL) && g_regex_match(regex, *name, 0, NULL))
                add_map(describer, world, &(Attribute){"file", *name, expression->place}, NULL);
    }
}

void describe_world(Describer *describer, Item *item, const Element *root)
{
    describe_tiled_attributes(item, root, NULL, WORDS("type", "maps", "patterns"));
    describe_tiled_children(describer, item, root, WORDS("maps", "patterns"));
    FOR_EACH_CHILD(list, root) {
        FOR_EACH_CHILD(entry, list) {
            const Attribute *file = element_attribute(entry, "fileName");
            const Attribute *expression = element_attribute(entry, "regexp");
            if (element_is(list, "maps") && file) {
                add_map(describer, item, file, entry);
            } else if (element_is(list, "maps") || element_is(list, "patterns")) {
                Item *pattern = item_create(item, "pattern", NULL, ITEM_ORDERED, entry->place);
                describe_tiled_attributes(pattern, entry, NULL, WORDS(""));
                if (expression)
                    add_matches(describer, item, expression);
            }
        }
    }
}
