#include "document/document.h"

#include <string.h>

#include "base/text.h"

Document *document_create(void)
{
    Document *document = g_new0(Document, 1);
    document->faults = faults_create();
    document->strings = g_string_chunk_new(4096);
    document->blocks = g_ptr_array_new_with_free_func(g_free);
    return document;
}

void document_free(Document *document)
{
    if (!document)
        return;
    faults_free(document->faults);
    faults_free(document->advice);
    g_string_chunk_free(document->strings);
    g_ptr_array_unref(document->blocks);
    g_clear_pointer(&document->spans, g_array_unref);
    g_clear_pointer(&document->grafts, g_ptr_array_unref);
    g_free(document);
}

Element *document_add_element(Document *document, const char *name, Place place,
                              size_t attribute_count)
{
    Element *element = g_malloc0(sizeof(Element) + attribute_count * sizeof(Attribute));
    g_ptr_array_add(document->blocks, element);
    element->name = g_string_chunk_insert_const(document->strings, name);
    element->place = place;
    element->attributes = (Attribute *)(element + 1);
    element->text = "";
    return element;
}

bool element_is(const Element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

const Attribute *element_attribute(const Element *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0)
            return &element->attributes[i];
    return NULL;
}

const char *element_value_or(const Element *element, const char *name, const char *fallback)
{
    const Attribute *attribute = element_attribute(element, name);
    return attribute ? attribute->value : fallback;
}

const char *element_value(const Element *element, const char *name)
{
    return element_value_or(element, name, NULL);
}

const Element *element_child(const Element *element, const char *name)
{
    FOR_EACH_CHILD(child, element)
        if (element_is(child, name))
            return child;
    return NULL;
}

const Element *element_first_item(const Element *object, const char *name)
{
    const Element *array = object ? element_child(object, name) : NULL;
    return array ? array->first_child : NULL;
}

Place element_place_of(const Element *element, const char *name)
{
    const Attribute *attribute = element_attribute(element, name);
    return attribute ? attribute->place : element->place;
}

bool element_has_any(const Element *element, const char *const *names)
{
    for (; element && *names; names++)
        if (element_attribute(element, *names) || element_child(element, *names))
            return true;
    return false;
}

bool element_has_value(const Element *element, const char *name, const char *const *values)
{
    return element && g_strv_contains(values, element_value_or(element, name, ""));
}

bool element_has_text(const Element *element)
{
    return element->text[strspn(element->text, " \t\r\n")] != '\0';
}

char *element_in_words(const Element *element)
{
    if (!element->is_from_json)
        return g_strdup_printf("<%s>", element->name);
    /* Only elements converted from Tiled's JSON are named by a noun. Others bear a JSON key. */
    return g_strconcat("this ", element->json ? element->name : "object", NULL);
}

char *attribute_in_words(const Attribute *attribute)
{
    const char *name = attribute->key ? attribute->key : attribute->name;
    bool is_list = attribute->spelling == SPELT_AS_JSON_LIST;
    g_autofree char *tidy = is_list ? text_on_one_line(attribute->value) : NULL;
    g_autofree char *value = text_quoted(is_list ? tidy : attribute->value);
    if (attribute->spelling == SPELT_AS_XML)
        return g_strdup_printf("%s=%s", name, value);
    if (attribute->spelling == SPELT_AS_JSON_STRING)
        return g_strdup_printf("\"%s\": %s", name, value);
    return g_strdup_printf("\"%s\": %s%.*s%s", name, is_list ? "[" : "", (int)strlen(value) - 2,
                           value + 1, is_list ? "]" : "");
}

char *element_lack_in_words(const Element *element, const char *name)
{
    g_autofree char *subject = element_in_words(element);
    return g_strdup_printf("%s needs the %s \"%s\"", subject,
                           element->is_from_json ? "member" : "attribute", name);
}

static uint32_t mix(uint32_t digest, uint32_t more)
{
    digest = (digest ^ more) * 0x9e3779b1U;
    return digest ^ digest >> 15;
}

static uint32_t mix_text(uint32_t digest, const char *text)
{
    for (; *text; text++)
        digest = mix(digest, (uint8_t)*text);
    return mix(digest, 0);
}

uint32_t element_own_digest(const Element *element)
{
    uint32_t digest = mix_text(0, element->name);
    for (size_t i = 0; i < element->attribute_count; i++) /* a sum, since they have no order */
        digest += mix_text(mix_text(0, element->attributes[i].name), element->attributes[i].value);
    return digest;
}

uint32_t element_digest(const Element *element)
{
    uint32_t digest = element_own_digest(element);
    FOR_EACH_CHILD(child, element)
        digest = mix(digest, element_digest(child));
    return digest;
}

char *suggest_from(const char *word, GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    char *suggestion = text_suggestion(word, (const char *const *)names->pdata);
    g_ptr_array_remove_index(names, names->len - 1);
    return suggestion;
}
