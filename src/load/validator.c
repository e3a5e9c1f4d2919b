#include "load/validator.h"

#include <string.h>

#include "load/tiled/json_members.h"

struct Validator {
    xmlSchemaValidCtxt *validation;
    xmlSchemaSAXPlugStruct *plug;
    xmlSAXHandler *events;
    void *events_context;

    ViolationHandler handler;
    void *context;
    const Element *element;
    const Attribute *last_at_fault;
    GArray *attributes; /* of SaxAttribute */
};

/* libxml2 names the attribute at fault nowhere but at the start of its message. It goes through
 * them in order, so the search starts from the last one found. */
static const Attribute *attribute_at_fault(const Validator *validator, const char *message)
{
    const Element *element = validator->element;
    g_autofree char *opening = g_strdup_printf("Element '%s', attribute '", element->name);
    if (!g_str_has_prefix(message, opening))
        return NULL;
    const char *name = message + strlen(opening);
    size_t start =
        validator->last_at_fault ? (size_t)(validator->last_at_fault - element->attributes) : 0;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const Attribute *attribute = &element->attributes[(start + i) % element->attribute_count];
        if (g_str_has_prefix(name, attribute->name) &&
            g_str_has_prefix(name + strlen(attribute->name), "':"))
            return attribute;
    }
    return NULL;
}

static void on_violation(void *context, LibxmlError *error)
{
    Validator *validator = context;
    const Attribute *attribute = attribute_at_fault(validator, error->message);
    if (attribute && attribute == validator->last_at_fault)
        return; /* one wrong value can break several rules */
    validator->last_at_fault = attribute;
    validator->handler(validator->context, validator->element, attribute, error);
}

Validator *validator_create(xmlSchema *schema, ViolationHandler handler, void *context)
{
    libxml_start();
    Validator *validator = g_new0(Validator, 1);
    validator->handler = handler;
    validator->context = context;
    validator->attributes = g_array_new(FALSE, FALSE, sizeof(SaxAttribute));
    validator->validation = xmlSchemaNewValidCtxt(schema);
    xmlSchemaSetValidStructuredErrors(validator->validation, on_violation, validator);
    validator->plug =
        xmlSchemaSAXPlug(validator->validation, &validator->events, &validator->events_context);
    return validator;
}

void validator_free(Validator *validator)
{
    xmlSchemaSAXUnplug(validator->plug);
    xmlSchemaFreeValidCtxt(validator->validation);
    g_array_unref(validator->attributes);
    g_free(validator);
}

void validator_open(Validator *validator, const Element *element)
{
    GArray *attributes = g_array_set_size(validator->attributes, 0);
    const char *const *json_only = tiled_json_members(element);
    for (size_t i = 0; i < element->attribute_count; i++) {
        const Attribute *given = &element->attributes[i];
        const xmlChar *value = (const xmlChar *)given->value;
        SaxAttribute attribute = {(const xmlChar *)given->name, NULL, NULL, value,
                                  value + strlen(given->value)};
        if (!g_strv_contains(json_only, given->name))
            g_array_append_val(attributes, attribute);
    }
    validator->element = element;
    validator->last_at_fault = NULL;
    validator->events->startElementNs(validator->events_context, (const xmlChar *)element->name,
                                      NULL, NULL, 0, NULL, (int)attributes->len, 0,
                                      (const xmlChar **)attributes->data);
    if (element_has_text(element))
        validator->events->characters(validator->events_context, (const xmlChar *)element->text,
                                      (int)element->text_length);
}

void validator_close(Validator *validator, const Element *element)
{
    validator->element = element;
    validator->last_at_fault = NULL;
    validator->events->endElementNs(validator->events_context, (const xmlChar *)element->name, NULL,
                                    NULL);
}
