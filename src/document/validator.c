#include "document/validator.h"

#include <string.h>

struct Validator {
    xmlSchemaValidCtxt *validation;
    xmlSchemaSAXPlugStruct *plug;
    xmlSAXHandler *events;
    void *events_context;

    ViolationHandler handler;
    void *context;
    const Element *element;
    ValidationStep step;
    const Attribute *last_at_fault;
    GArray *attributes; /* of SaxAttribute */
};

/* libxml2 has no field for the attribute at fault. Its message starts with the element's name and
 * then, before a colon, the attribute's, each in quotes; the words between them are not read.
 * Attributes are validated in order, so the search starts from the last one found. */
static const Attribute *attribute_at_fault(const Validator *validator, const char *message)
{
    const Element *element = validator->element;
    g_auto(GStrv) parts = g_strsplit(message, "'", 4);
    if (g_strv_length(parts) < 4 || strchr(parts[2], ':'))
        return NULL;
    size_t start =
        validator->last_at_fault ? (size_t)(validator->last_at_fault - element->attributes) : 0;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const Attribute *attribute = &element->attributes[(start + i) % element->attribute_count];
        if (g_str_has_prefix(parts[3], attribute->name) &&
            g_str_has_prefix(parts[3] + strlen(attribute->name), "':"))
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
    validator->handler(validator->context,
                       &(Violation){validator->element, attribute, validator->step, error});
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
    validator->step = VALIDATING_START;
    validator->events->startElementNs(validator->events_context, (const xmlChar *)element->name,
                                      NULL, NULL, 0, NULL, (int)attributes->len, 0,
                                      (const xmlChar **)attributes->data);
    validator->step = VALIDATING_TEXT;
    if (element_has_text(element))
        validator->events->characters(validator->events_context, (const xmlChar *)element->text,
                                      (int)element->text_length);
}

void validator_close(Validator *validator, const Element *element)
{
    validator->element = element;
    validator->last_at_fault = NULL;
    validator->step = VALIDATING_END;
    validator->events->endElementNs(validator->events_context, (const xmlChar *)element->name, NULL,
                                    NULL);
}
