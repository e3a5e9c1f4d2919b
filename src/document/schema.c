#include "document/schema.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "document/validator.h"
#include "document/vocabulary.h"
#include "document/xml.h"

extern const unsigned char PROJECT_XSD[], SCENE_XSD[], TILED_XSD[];

struct Schema {
    xmlSchema *compiled;
    Document *source;
    Vocabulary vocabulary;
};

typedef struct {
    FaultKind kind;
    Place place;
    char *message;
    size_t count;
} PendingFault;

typedef struct {
    const Vocabulary *vocabulary;
    Validator *validator;
    bool is_strict, is_json;
    GPtrArray *pending_faults;
    GHashTable *unknown_names; /* from a message to its PendingFault, to count repeats */

    const ElementType *type;
    GPtrArray *rejected; /* names of the element's attributes */
} Validation;

static void *compile(void *xsd)
{
    const char *text = xsd;
    Schema *schema = g_new(Schema, 1);
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    schema->source = xml_parse(content, "built-in.xsd");
    g_assert(schema->source->root);
    schema->vocabulary = vocabulary_create(schema->source->root);
    /* libxml2 makes its own types on first use, with no lock. */
    static GMutex mutex;
    g_mutex_lock(&mutex);
    xmlSchemaParserCtxt *parser = xmlSchemaNewMemParserCtxt(text, (int)strlen(text));
    schema->compiled = xmlSchemaParse(parser);
    xmlSchemaFreeParserCtxt(parser);
    g_mutex_unlock(&mutex);
    g_assert(schema->compiled);
    return schema;
}

const Schema *schema_of_scenes(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile, (void *)SCENE_XSD);
}

const Schema *schema_of_projects(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile, (void *)PROJECT_XSD);
}

const Schema *schema_of_tiled(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile, (void *)TILED_XSD);
}

static void pending_fault_free(void *pending)
{
    g_free(((PendingFault *)pending)->message);
    g_free(pending);
}

G_GNUC_PRINTF(4, 5)
static void report(Validation *validation, FaultKind kind, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    PendingFault *pending = g_hash_table_lookup(validation->unknown_names, message);
    if (pending) {
        pending->count++;
    } else if (validation->pending_faults->len <= LIMIT_FAULTS) {
        pending =
            g_memdup2(&(PendingFault){kind, place, g_steal_pointer(&message), 1}, sizeof *pending);
        g_ptr_array_add(validation->pending_faults, pending);
        if (!validation->is_strict &&
            (kind == FAULT_UNKNOWN_ATTRIBUTE || kind == FAULT_UNKNOWN_ELEMENT))
            g_hash_table_insert(validation->unknown_names, pending->message, pending);
    }
}

static void report_unknown(Validation *validation, const Element *element, const char *name,
                           Place place)
{
    g_autofree char *hint = declarations_suggest(validation->type->attributes, name);
    g_autofree char *json_hint = text_suggestion(name, tiled_json_members(element));
    g_autofree char *quoted = text_quoted(name);
    report(validation, FAULT_UNKNOWN_ATTRIBUTE, place,
           validation->is_json ? "this %s has no member %s%s" : "<%s> has no attribute %s%s",
           element->name, quoted, *hint ? hint : json_hint);
}

static void reject_attribute(Validation *validation, const Element *element,
                             const Attribute *attribute)
{
    const Declaration *declaration =
        declarations_find(validation->type->attributes, attribute->name);
    if (declaration) {
        g_autofree char *wrong = attribute_in_words(attribute);
        g_autofree char *right =
            vocabulary_describe(validation->vocabulary, declaration->type, attribute->value);
        report(validation, FAULT_BAD_VALUE, attribute->place, "%s should be %s", wrong, right);
    } else {
        report_unknown(validation, element, attribute->key ? attribute->key : attribute->name,
                       attribute->place);
    }
    g_ptr_array_add(validation->rejected, (void *)attribute->name);
}

static void report_missing_attributes(Validation *validation, const Element *element)
{
    for (guint i = 0; i < validation->type->attributes->len; i++) {
        const Declaration *declaration =
            &g_array_index(validation->type->attributes, Declaration, i);
        if (!declaration->is_required || element_attribute(element, declaration->name))
            continue;
        g_autofree char *lack = element_lack_in_words(element, declaration->name);
        report(validation, FAULT_MISSING_ATTRIBUTE, element->place, "%s", lack);
    }
}

static void on_violation(void *context, const Violation *violation)
{
    Validation *validation = context;
    const Element *element = violation->element;
    if (violation->attribute)
        reject_attribute(validation, element, violation->attribute);
    else if (violation->error->code == XML_SCHEMAV_CVC_COMPLEX_TYPE_4)
        report_missing_attributes(validation, element);
    else if (validation->is_json) /* we built its tree, so the structure is not the file's fault */
        return;
    else if (strstr(element->text, "\n=======") || strstr(element->text, "\n>>>>>>>"))
        report(validation, FAULT_MERGE_CONFLICT, element->place,
               "<%s> still holds a marker of a merge conflict", element->name);
    else if (strstr(element->text, "\u00a0")) /* which comes with XML copied from a web page */
        report(validation, FAULT_STRUCTURE, element->place,
               "<%s> holds a no-break space, but cannot hold text; indent with plain spaces",
               element->name);
    else if (element_has_text(element))
        report(validation, FAULT_STRUCTURE, element->place, "<%s> cannot hold text", element->name);
    else
        report(validation, FAULT_STRUCTURE, element->place,
               "<%s> is out of place, or lacks an element that it needs", element->name);
}

static void remove_rejected(Element *element, GPtrArray *rejected)
{
    size_t kept = 0;
    for (size_t i = 0; i < element->attribute_count; i++)
        if (!g_ptr_array_find(rejected, element->attributes[i].name, NULL))
            element->attributes[kept++] = element->attributes[i];
    element->has_lost_attribute = kept < element->attribute_count;
    element->attribute_count = kept;
}

/* The conversion from JSON drops unknown objects and lists, so the validator never sees them. */
static void report_unknown_members(Validation *validation, const Element *element)
{
    FOR_EACH_CHILD(member, element->json)
        if (!g_strv_contains(tiled_json_members(element), member->name) &&
            !declarations_find(validation->type->attributes, member->name))
            report_unknown(validation, element, member->name, member->place);
}

static void validate_element(Validation *validation, Element *element, const Declaration *declared)
{
    const ElementType *type = g_hash_table_lookup(validation->vocabulary->types, declared->type);
    validation->type = type;
    g_ptr_array_set_size(validation->rejected, 0);
    validator_open(validation->validator, element);
    if (validation->is_strict)
        remove_rejected(element, validation->rejected);
    if (element->json)
        report_unknown_members(validation, element);

    for (Element **link = &element->first_child; *link;) {
        Element *child = *link;
        const Declaration *declaration = declarations_find(type->children, child->name);
        if (declaration) {
            validate_element(validation, child, declaration);
        } else if (!validation->is_json) {
            g_autofree char *hint = declarations_suggest(type->children, child->name);
            report(validation, FAULT_UNKNOWN_ELEMENT, child->place, "<%s> cannot hold <%s>%s",
                   element->name, child->name, hint);
        }
        if (!declaration && validation->is_strict)
            *link = child->next;
        else
            link = &child->next;
    }

    validation->type = type;
    validator_close(validation->validator, element);
}

static void validate(const Schema *schema, Element *root, bool is_strict, Faults *faults)
{
    g_autoptr(GPtrArray) pending_faults = g_ptr_array_new_with_free_func(pending_fault_free);
    g_autoptr(GHashTable) unknown_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) rejected = g_ptr_array_new();
    Validation validation = {.vocabulary = &schema->vocabulary,
                             .is_strict = is_strict,
                             .is_json = root->json != NULL,
                             .pending_faults = pending_faults,
                             .unknown_names = unknown_names,
                             .rejected = rejected};
    g_autoptr(Validator) validator = validator_create(schema->compiled, on_violation, &validation);
    validation.validator = validator;
    validate_element(&validation, root, declarations_find(schema->vocabulary.roots, root->name));

    for (guint i = 0; i < pending_faults->len; i++) {
        const PendingFault *pending = pending_faults->pdata[i];
        g_autofree char *count = pending->count > 1
                                     ? g_strdup_printf(" (%zu times in this file)", pending->count)
                                     : NULL;
        faults_add(faults, is_strict ? SEVERITY_ERROR : SEVERITY_WARNING, pending->kind,
                   pending->place, "%s%s", pending->message, count ? count : "");
    }
}

void schema_apply(const Schema *schema, Document *document)
{
    validate(schema, document->root, true, document->faults);
}

Faults *schema_advise(const Schema *schema, const Document *document)
{
    Faults *advice = faults_create();
    validate(schema, document->root, false, advice);
    return advice;
}
