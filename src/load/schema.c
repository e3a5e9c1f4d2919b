#include "load/schema.h"

#include <libxml/xmlschemas.h>
#include <string.h>

#include "base/text.h"
#include "load/libxml.h"
#include "load/vocabulary.h"
#include "load/xml.h"

extern const unsigned char SCENE_XSD[];

struct Schema {
    xmlSchema *compiled;
    Document *source;
    Vocabulary *vocabulary;
};

/* The tree is replayed to the validator, instead of validating during the parse, for two reasons:
 * each error then belongs to a known element, and a wrong child can be left out, where it would
 * otherwise silence the validator about all its later siblings. */
typedef struct {
    const Vocabulary *vocabulary;
    Faults *faults;
    xmlSAXHandler *validator;
    void *validator_context;

    Element *element;
    const ElementType *type;
    GPtrArray *rejected; /* names of the element's attributes */
} Replay;

static void *compile_scene_schema(G_GNUC_UNUSED void *unused)
{
    const char *text = (const char *)SCENE_XSD;
    Schema *schema = g_new(Schema, 1);
    schema->source = xml_parse(text, strlen(text), "scene.xsd");
    schema->vocabulary = vocabulary_create(schema->source->root);
    xmlSchemaParserCtxt *parser = xmlSchemaNewMemParserCtxt(text, (int)strlen(text));
    schema->compiled = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    g_assert(schema->compiled);
    return schema;
}

const Schema *schema_of_scenes(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile_scene_schema, NULL);
}

static void reject_attribute(Replay *replay, const Attribute *attribute)
{
    const Word *word = words_find(replay->type->attributes, attribute->name);
    if (word) {
        g_autofree char *value = text_quoted(attribute->value);
        g_autofree char *right =
            vocabulary_describe(replay->vocabulary, word->type, attribute->value);
        faults_error(replay->faults, FAULT_BAD_VALUE, attribute->place, "%s=%s should be %s",
                     attribute->name, value, right);
    } else {
        g_autofree char *hint = words_suggestion(replay->type->attributes, attribute->name);
        faults_error(replay->faults, FAULT_UNKNOWN_ATTRIBUTE, attribute->place,
                     "<%s> has no attribute \"%s\"%s", replay->element->name, attribute->name,
                     hint);
    }
    g_ptr_array_add(replay->rejected, (void *)attribute->name);
}

static void report_missing_attributes(const Replay *replay)
{
    for (guint i = 0; i < replay->type->attributes->len; i++) {
        const Word *word = &g_array_index(replay->type->attributes, Word, i);
        if (word->is_required && !element_attribute(replay->element, word->name))
            faults_error(replay->faults, FAULT_MISSING_ATTRIBUTE, replay->element->place,
                         "<%s> needs the attribute \"%s\"", replay->element->name, word->name);
    }
}

/* libxml2 names the attribute at fault nowhere but at the start of its message. */
static const Attribute *attribute_at_fault(const Element *element, const char *message)
{
    for (size_t i = 0; i < element->attribute_count; i++) {
        g_autofree char *opening = g_strdup_printf("Element '%s', attribute '%s':", element->name,
                                                   element->attributes[i].name);
        if (g_str_has_prefix(message, opening))
            return &element->attributes[i];
    }
    return NULL;
}

static void on_violation(void *context, LibxmlError *error)
{
    Replay *replay = context;
    const Element *element = replay->element;
    const Attribute *attribute = attribute_at_fault(element, error->message);
    if (attribute)
        reject_attribute(replay, attribute);
    else if (error->code == XML_SCHEMAV_CVC_COMPLEX_TYPE_4)
        report_missing_attributes(replay);
    else if (error->code == XML_SCHEMAV_CVC_COMPLEX_TYPE_2_1 ||
             error->code == XML_SCHEMAV_CVC_COMPLEX_TYPE_2_3)
        faults_error(replay->faults, FAULT_STRUCTURE, element->place, "<%s> cannot hold text",
                     element->name);
    else
        faults_error(replay->faults, FAULT_STRUCTURE, element->place, "%.*s",
                     (int)strcspn(error->message, "\n"), error->message);
}

static void remove_rejected(Element *element, GPtrArray *rejected)
{
    size_t kept = 0;
    for (size_t i = 0; i < element->attribute_count; i++)
        if (!g_ptr_array_find(rejected, element->attributes[i].name, NULL))
            element->attributes[kept++] = element->attributes[i];
    element->attribute_count = kept;
    g_ptr_array_set_size(rejected, 0);
}

static void replay_start(Replay *replay, Element *element)
{
    SaxAttribute *attributes = g_new(SaxAttribute, element->attribute_count);
    for (size_t i = 0; i < element->attribute_count; i++) {
        const xmlChar *value = (const xmlChar *)element->attributes[i].value;
        attributes[i] = (SaxAttribute){(const xmlChar *)element->attributes[i].name, NULL, NULL,
                                       value, value + xmlStrlen(value)};
    }
    replay->validator->startElementNs(replay->validator_context, (const xmlChar *)element->name,
                                      NULL, NULL, 0, NULL, (int)element->attribute_count, 0,
                                      (const xmlChar **)attributes);
    g_free(attributes);
    remove_rejected(element, replay->rejected);
    if (element_has_text(element))
        replay->validator->characters(replay->validator_context, (const xmlChar *)element->text,
                                      (int)element->text_length);
}

static void replay_element(Replay *replay, Element *element, const Word *declared)
{
    const ElementType *type = vocabulary_type(replay->vocabulary, declared->type);
    replay->element = element;
    replay->type = type;
    replay_start(replay, element);

    for (Element **link = &element->first_child; *link;) {
        Element *child = *link;
        const Word *word = words_find(type->children, child->name);
        if (word) {
            replay_element(replay, child, word);
            link = &child->next;
            continue;
        }
        g_autofree char *hint = words_suggestion(type->children, child->name);
        faults_error(replay->faults, FAULT_UNKNOWN_ELEMENT, child->place, "<%s> cannot hold <%s>%s",
                     element->name, child->name, hint);
        *link = child->next;
    }

    replay->element = element;
    replay->type = type;
    replay->validator->endElementNs(replay->validator_context, (const xmlChar *)element->name, NULL,
                                    NULL);
}

void schema_apply(const Schema *schema, Document *document)
{
    g_autoptr(GPtrArray) rejected = g_ptr_array_new();
    Replay replay = {schema->vocabulary, document->faults, .rejected = rejected};
    xmlSchemaValidCtxt *validation = xmlSchemaNewValidCtxt(schema->compiled);
    xmlSchemaSetValidStructuredErrors(validation, on_violation, &replay);
    xmlSchemaSAXPlugStruct *plug =
        xmlSchemaSAXPlug(validation, &replay.validator, &replay.validator_context);

    const GArray *roots = vocabulary_top(schema->vocabulary)->children;
    replay_element(&replay, document->root, words_find(roots, document->root->name));

    xmlSchemaSAXUnplug(plug);
    xmlSchemaFreeValidCtxt(validation);
}
