#include "document/vocabulary.h"

#include <string.h>

#include "base/text.h"

struct Vocabulary {
    const Element *xsd;
    ElementType *top;
    GHashTable *types;
};

static const Element *find_definition(const Element *xsd, const char *kind, const char *name)
{
    FOR_EACH_CHILD(definition, xsd)
        if (element_is(definition, kind) && g_strcmp0(element_value(definition, "name"), name) == 0)
            return definition;
    return NULL;
}

static void add_word(GArray *words, const Element *declaration)
{
    Word word = {element_value(declaration, "name"), element_value(declaration, "type"),
                 g_strcmp0(element_value(declaration, "use"), "required") == 0};
    g_array_append_val(words, word);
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
            add_word(type->attributes, part);
        else if (element_is(part, "element"))
            add_word(type->children, part);
        else
            collect(xsd, part, type);
    }
}

static ElementType *create_type(void)
{
    ElementType *type = g_new(ElementType, 1);
    type->attributes = g_array_new(FALSE, FALSE, sizeof(Word));
    type->children = g_array_new(FALSE, FALSE, sizeof(Word));
    return type;
}

Vocabulary *vocabulary_create(const Element *xsd)
{
    Vocabulary *vocabulary = g_new(Vocabulary, 1);
    *vocabulary = (Vocabulary){xsd, create_type(), g_hash_table_new(g_str_hash, g_str_equal)};
    FOR_EACH_CHILD(definition, xsd) {
        if (element_is(definition, "element")) {
            add_word(vocabulary->top->children, definition);
        } else if (element_is(definition, "complexType")) {
            ElementType *type = create_type();
            collect(xsd, definition, type);
            g_hash_table_insert(vocabulary->types, (void *)element_value(definition, "name"), type);
        }
    }
    return vocabulary;
}

const ElementType *vocabulary_top(const Vocabulary *vocabulary)
{
    return vocabulary->top;
}

const ElementType *vocabulary_type(const Vocabulary *vocabulary, const char *name)
{
    return g_hash_table_lookup(vocabulary->types, name);
}

const Word *words_find(const GArray *words, const char *name)
{
    for (guint i = 0; i < words->len; i++)
        if (strcmp(g_array_index(words, Word, i).name, name) == 0)
            return &g_array_index(words, Word, i);
    return NULL;
}

char *words_suggestion(const GArray *words, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < words->len; i++)
        g_ptr_array_add(names, (void *)g_array_index(words, Word, i).name);
    g_ptr_array_add(names, NULL);
    return text_suggestion(name, (const char *const *)names->pdata);
}

char *vocabulary_describe(const Vocabulary *vocabulary, const char *type, const char *value)
{
    const Element *definition = find_definition(vocabulary->xsd, "simpleType", type);
    const Element *annotation = definition ? element_child(definition, "annotation") : NULL;
    if (!annotation)
        return g_strconcat("of type ", type, NULL);

    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    const Element *restriction = element_child(definition, "restriction");
    for (const Element *facet = restriction ? restriction->first_child : NULL; facet;
         facet = facet->next)
        if (element_is(facet, "enumeration"))
            g_ptr_array_add(choices, (void *)element_value(facet, "value"));
    g_ptr_array_add(choices, NULL);
    g_autofree char *suggestion = text_suggestion(value, (const char *const *)choices->pdata);
    return g_strconcat(annotation->first_child->text, suggestion, NULL);
}
