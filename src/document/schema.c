#include "document/schema.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "document/validator.h"
#include "document/vocabulary.h"
#include "document/xml.h"

extern const unsigned char SCENE_XSD[], TILED_XSD[];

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
} Complaint;

typedef struct {
    const Vocabulary *vocabulary;
    Validator *validator;
    bool is_strict, is_json;
    GPtrArray *findings;
    GHashTable *unknown_names; /* from a message to its Complaint */

    const ElementType *type;
    GPtrArray *rejected; /* names of the element's attributes */
} Validation;

static void *compile(void *xsd)
{
    const char *text = xsd;
    Schema *schema = g_new(Schema, 1);
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    schema->source = xml_parse(content, "built-in.xsd");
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

const Schema *schema_of_tiled(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile, (void *)TILED_XSD);
}

static void finding_free(void *finding)
{
    g_free(((Complaint *)finding)->message);
    g_free(finding);
}

G_GNUC_PRINTF(4, 5)
static void report(Validation *replay, FaultKind kind, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Complaint *finding = g_hash_table_lookup(replay->unknown_names, message);
    if (finding) {
        finding->count++;
    } else if (replay->findings->len <= LIMIT_FAULTS) {
        finding =
            g_memdup2(&(Complaint){kind, place, g_steal_pointer(&message), 1}, sizeof *finding);
        g_ptr_array_add(replay->findings, finding);
        if (!replay->is_strict &&
            (kind == FAULT_UNKNOWN_ATTRIBUTE || kind == FAULT_UNKNOWN_ELEMENT))
            g_hash_table_insert(replay->unknown_names, finding->message, finding);
    }
}

static void report_unknown(Validation *replay, const Element *element, const char *name,
                           Place place)
{
    g_autofree char *hint = words_suggestion(replay->type->attributes, name);
    g_autofree char *json_hint = text_suggestion(name, tiled_json_members(element));
    g_autofree char *quoted = text_quoted(name);
    report(replay, FAULT_UNKNOWN_ATTRIBUTE, place,
           replay->is_json ? "this %s has no member %s%s" : "<%s> has no attribute %s%s",
           element->name, quoted, *hint ? hint : json_hint);
}

static void reject_attribute(Validation *replay, const Element *element, const Attribute *attribute)
{
    const Word *word = words_find(replay->type->attributes, attribute->name);
    if (word) {
        g_autofree char *wrong = attribute_in_words(attribute);
        g_autofree char *right =
            vocabulary_describe(replay->vocabulary, word->type, attribute->value);
        report(replay, FAULT_BAD_VALUE, attribute->place, "%s should be %s", wrong, right);
    } else {
        report_unknown(replay, element, attribute->key ? attribute->key : attribute->name,
                       attribute->place);
    }
    g_ptr_array_add(replay->rejected, (void *)attribute->name);
}

static void report_missing_attributes(Validation *replay, const Element *element)
{
    for (guint i = 0; i < replay->type->attributes->len; i++) {
        const Word *word = &g_array_index(replay->type->attributes, Word, i);
        if (!word->is_required || element_attribute(element, word->name))
            continue;
        g_autofree char *lack = element_lack_in_words(element, word->name);
        report(replay, FAULT_MISSING_ATTRIBUTE, element->place, "%s", lack);
    }
}

static void on_violation(void *context, const Violation *violation)
{
    Validation *replay = context;
    const Element *element = violation->element;
    if (violation->attribute)
        reject_attribute(replay, element, violation->attribute);
    else if (violation->error->code == XML_SCHEMAV_CVC_COMPLEX_TYPE_4)
        report_missing_attributes(replay, element);
    else if (replay->is_json) /* whose structure is of our own making */
        return;
    else if (strstr(element->text, "\n=======") || strstr(element->text, "\n>>>>>>>"))
        report(replay, FAULT_MERGE_CONFLICT, element->place,
               "<%s> still holds a marker of a merge conflict", element->name);
    else if (element_has_text(element))
        report(replay, FAULT_STRUCTURE, element->place, "<%s> cannot hold text", element->name);
    else
        report(replay, FAULT_STRUCTURE, element->place,
               "<%s> is out of place, or lacks an element that it needs", element->name);
}

static void remove_rejected(Element *element, GPtrArray *rejected)
{
    size_t kept = 0;
    for (size_t i = 0; i < element->attribute_count; i++)
        if (!g_ptr_array_find(rejected, element->attributes[i].name, NULL))
            element->attributes[kept++] = element->attributes[i];
    element->attribute_count = kept;
}

/* Objects and lists with unknown names were left behind when the JSON was respelt. */
static void report_left_behind(Validation *replay, const Element *element)
{
    FOR_EACH_CHILD(member, element->json)
        if (!g_strv_contains(tiled_json_members(element), member->name) &&
            !words_find(replay->type->attributes, member->name))
            report_unknown(replay, element, member->name, member->place);
}

static void replay_element(Validation *replay, Element *element, const Word *declared)
{
    const ElementType *type = g_hash_table_lookup(replay->vocabulary->types, declared->type);
    replay->type = type;
    g_ptr_array_set_size(replay->rejected, 0);
    validator_open(replay->validator, element);
    if (replay->is_strict)
        remove_rejected(element, replay->rejected);
    if (element->json)
        report_left_behind(replay, element);

    for (Element **link = &element->first_child; *link;) {
        Element *child = *link;
        const Word *word = words_find(type->children, child->name);
        if (word) {
            replay_element(replay, child, word);
        } else if (!replay->is_json) {
            g_autofree char *hint = words_suggestion(type->children, child->name);
            report(replay, FAULT_UNKNOWN_ELEMENT, child->place, "<%s> cannot hold <%s>%s",
                   element->name, child->name, hint);
        }
        if (!word && replay->is_strict)
            *link = child->next;
        else
            link = &child->next;
    }

    replay->type = type;
    validator_close(replay->validator, element);
}

static void validate(const Schema *schema, Element *root, bool is_strict, Faults *faults)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(finding_free);
    g_autoptr(GHashTable) unknown_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) rejected = g_ptr_array_new();
    Validation replay = {&schema->vocabulary, NULL,     is_strict,
                         root->json != NULL,  findings, unknown_names,
                         .rejected = rejected};
    g_autoptr(Validator) validator = validator_create(schema->compiled, on_violation, &replay);
    replay.validator = validator;
    replay_element(&replay, root, words_find(schema->vocabulary.roots, root->name));

    for (guint i = 0; i < findings->len; i++) {
        const Complaint *finding = findings->pdata[i];
        g_autofree char *count = finding->count > 1
                                     ? g_strdup_printf(" (%zu times in this file)", finding->count)
                                     : NULL;
        (is_strict ? faults_error : faults_warning)(faults, finding->kind, finding->place, "%s%s",
                                                    finding->message, count ? count : "");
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
