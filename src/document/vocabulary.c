#include "document/vocabulary.h"

#include <string.h>

static const Element *find_definition(const Element *xsd, const char *kind, const char *name)
{
    FOR_EACH_CHILD(definition, xsd)
        if (element_is(definition, kind) && g_strcmp0(element_value(definition, "name"), name) == 0)
            return definition;
    return NULL;
}

static void add_declaration(GArray *declarations, const Element *element)
{
    Declaration declaration = {element_value(element, "name"), element_value(element, "type"),
                               g_strcmp0(element_value(element, "use"), "required") == 0};
    g_array_append_val(declarations, declaration);
}

static void collect(const Element *xsd, const Element *definition, ElementType *type)
{
    const char *base = element_value(definition, "base");
    const char *reference = element_value(definition, "ref");
    const Element *included = base        ? find_definition(xsd, "complexType", base)
                              : reference ? find_definition(xsd, definition->name, reference)
                                          : NULL;
    if (included)
        collect(xsd, included, type);
    FOR_EACH_CHILD(part, definition) {
        if (element_is(part, "attribute"))
            add_declaration(type->attributes, part);
        else if (element_is(part, "element"))
            add_declaration(type->children, part);
        else
            collect(xsd, part, type);
    }
}

Vocabulary vocabulary_create(const Element *xsd)
{
    Vocabulary vocabulary = {xsd, g_array_new(FALSE, FALSE, sizeof(Declaration)),
                             g_hash_table_new(g_str_hash, g_str_equal)};
    FOR_EACH_CHILD(definition, xsd) {
        if (element_is(definition, "element")) {
            add_declaration(vocabulary.roots, definition);
        } else if (element_is(definition, "complexType")) {
            ElementType *type = g_new(ElementType, 1);
            type->attributes = g_array_new(FALSE, FALSE, sizeof(Declaration));
            type->children = g_array_new(FALSE, FALSE, sizeof(Declaration));
            collect(xsd, definition, type);
            g_hash_table_insert(vocabulary.types, (void *)element_value(definition, "name"), type);
        }
    }
    return vocabulary;
}

const Declaration *declarations_find(const GArray *declarations, const char *name)
{
    for (guint i = 0; i < declarations->len; i++)
        if (strcmp(g_array_index(declarations, Declaration, i).name, name) == 0)
            return &g_array_index(declarations, Declaration, i);
    return NULL;
}

char *declarations_suggest(const GArray *declarations, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < declarations->len; i++)
        g_ptr_array_add(names, (void *)g_array_index(declarations, Declaration, i).name);
    return suggest_from(name, names);
}

char *vocabulary_describe(const Vocabulary *vocabulary, const char *type, const char *value)
{
    const Element *definition = find_definition(vocabulary->xsd, "simpleType", type);
    const Element *annotation = definition ? element_child(definition, "annotation") : NULL;
    if (!annotation)
        return g_strconcat("of type ", type, NULL);

    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    FOR_EACH_ITEM(facet, definition, "restriction")
        if (element_is(facet, "enumeration"))
            g_ptr_array_add(choices, (void *)element_value(facet, "value"));
    g_autofree char *suggestion = suggest_from(value, choices);
    return g_strconcat(annotation->first_child->text, suggestion, NULL);
}
