/* A scene has one spelling, so its elements are its items. */
#include <string.h>

#include "compare/describe/describer.h"
#include "load/formats.h"

static void describe_attribute(Describer *describer, Item *item, const Attribute *attribute)
{
    const char *name = attribute->name;
    const Field *field = field_named(name);
    bool is_source = strcmp(name, "src") == 0;
    if (is_source && g_strv_contains(WORDS("map", "include"), item->kind)) {
        const char *roots = strcmp(item->kind, "map") == 0 ? format_level_roots() : INCLUDED_ROOTS;
        describe_path(describer, item, name, attribute);
        Item *file = item_create(item, "file", NULL, ITEM_SCOPE | ITEM_BULKY, attribute->place);
        describe_included(describer, file, attribute, roots);
    } else if (is_source || (strcmp(name, "font") == 0 && strchr(attribute->value, '.'))) {
        describe_content(describer, item, name, attribute);
    } else if (field && field->type == FIELD_NUMBER) {
        item_add_fact(item, name, describe_number(item, attribute->value));
    } else {
        item_add_fact(item, name, attribute->value);
    }
}

static void describe_element(Describer *describer, Item *item, const Element *element,
                             const Attribute *name_attribute)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (&element->attributes[i] != name_attribute)
            describe_attribute(describer, item, &element->attributes[i]);
    if (element_has_text(element))
        item_add_fact(item, "content", element->text);
    FOR_EACH_CHILD(child, element) {
        const Attribute *name = element_attribute(child, "id");
        name = name ? name : element_attribute(child, "name");
        Item *inner = item_create(item, child->name, name ? name->value : NULL,
                                  ITEM_ORDERED | ITEM_RENAMABLE | ITEM_PLACED, child->place);
        describe_element(describer, inner, child, name);
    }
}

void describe_scene(Describer *describer, Item *item, const Element *root)
{
    describe_element(describer, item, root, NULL);
}
