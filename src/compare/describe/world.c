/* A Tiled world: its maps, listed or matched by a pattern, and where they lie. */
#include "compare/describe/describer.h"
#include "load/tiled/reader.h"

static void add_map(Describer *describer, Item *world, const Attribute *file, const Element *entry)
{
    g_autofree char *name = tiled_name_of_map(file->value);
    unsigned traits = ITEM_ORDERED | ITEM_SCOPE | ITEM_RENAMABLE | ITEM_BULKY | ITEM_PLACED;
    Item *map = item_create(world, "map", name, traits, file->place);
    if (entry) /* its width and height there only repeat the map's own */
        describe_tiled_attributes(map, entry, NULL, WORDS("fileName", "width", "height"));
    describe_included(describer, map, file, "map");
}

typedef struct {
    Describer *describer;
    Item *world;
} PatternContext;

static void add_match(void *context, const Attribute *file, G_GNUC_UNUSED const GMatchInfo *match)
{
    const PatternContext *pattern = context;
    add_map(pattern->describer, pattern->world, &(Attribute){"file", file->value, file->place},
            NULL);
}

static void add_matches(Describer *describer, Item *world, const Attribute *expression)
{
    g_autoptr(GRegex) regex = tiled_compile_pattern(expression);
    if (regex)
        tiled_match_maps(describer->loader, expression, regex, add_match,
                         &(PatternContext){describer, world});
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
