#include "document/xml.h"

#include <libxml/SAX2.h>
#include <string.h>

#include "base/limits.h"
#include "document/libxml.h"
#include "document/xml_scanner.h"

/* libxml2 refuses one giant chunk unless its other guards are turned off too. */
enum { CHUNK_BYTES = 64 * 1024 };

typedef struct {
    Element *element, *last_child;
    GString *text;
    int namespaces; /* how many are declared by it and its ancestors */
} OpenElement;

typedef struct {
    xmlParserCtxt *parser;
    Document *document;
    const char *file;
    const char *text; /* in UTF-8, with no NUL at its end */
    size_t size;
    XmlScanner scanner;
    bool has_failed;
    int depth;
    OpenElement open[LIMIT_NESTING];
} Builder;

static Place parser_place(const Builder *builder)
{
    return (Place){builder->file, xmlSAX2GetLineNumber(builder->parser),
                   xmlSAX2GetColumnNumber(builder->parser)};
}

/* Only the first fault is kept: whatever follows from broken XML misleads. */
G_GNUC_PRINTF(4, 5)
static void give_up(Builder *builder, FaultKind kind, Place place, const char *format, ...)
{
    if (builder->has_failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    faults_error(builder->document->faults, kind, place, "%s", message);
    builder->has_failed = true;
}

static void open_element(Builder *builder, Element *element, int namespaces)
{
    if (builder->depth == 0) {
        builder->document->root = element;
    } else {
        OpenElement *parent = &builder->open[builder->depth - 1];
        *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) = element;
        parent->last_child = element;
    }
    OpenElement *open = &builder->open[builder->depth++];
    *open = (OpenElement){element, NULL, open->text ? open->text : g_string_new(NULL), namespaces};
}

static void refuse_crowded_tag(Builder *builder, Place place)
{
    give_up(builder, FAULT_LIMIT, place, "the element has more than the limit of %d attributes",
            LIMIT_ATTRIBUTES);
}

static void on_start(void *context, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, int namespace_count,
                     G_GNUC_UNUSED const xmlChar **namespaces, int count, int defaulted_count,
                     const xmlChar **attributes)
{
    Builder *builder = context;
    Document *document = builder->document;
    const XmlScanner *scanner = &builder->scanner;
    Place place = scanner->tag;
    int in_force =
        namespace_count + (builder->depth ? builder->open[builder->depth - 1].namespaces : 0);
    if (builder->depth == LIMIT_NESTING)
        give_up(builder, FAULT_LIMIT, place, "elements are nested deeper than the limit of %d",
                LIMIT_NESTING);
    if (document->blocks->len >= LIMIT_ELEMENTS)
        give_up(builder, FAULT_LIMIT, place, "the file has more than the limit of %d elements",
                LIMIT_ELEMENTS);
    if (count + in_force > LIMIT_ATTRIBUTES)
        refuse_crowded_tag(builder, place);
    if (builder->has_failed)
        return;

    size_t written = (size_t)(count - defaulted_count);
    Element *element = document_add_element(document, (const char *)name, place, written);
    for (size_t i = 0; i < written; i++) {
        if (i < scanner->attributes->len)
            place = g_array_index(scanner->attributes, Place, i);
        const SaxAttribute *given = &((const SaxAttribute *)attributes)[i];
        if (given->prefix) /* such as xsi:noNamespaceSchemaLocation, which is for editors */
            continue;
        element->attributes[element->attribute_count++] =
            (Attribute){g_string_chunk_insert_const(document->strings, (const char *)given->name),
                        g_string_chunk_insert_len(document->strings, (const char *)given->value,
                                                  given->value_end - given->value),
                        place};
    }
    open_element(builder, element, in_force);
    xml_scanner_next(&builder->scanner);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    Builder *builder = context;
    if (!builder->has_failed && builder->depth > 0)
        g_string_append_len(builder->open[builder->depth - 1].text, (const char *)text, length);
}

static void on_end(void *context, G_GNUC_UNUSED const xmlChar *name,
                   G_GNUC_UNUSED const xmlChar *prefix, G_GNUC_UNUSED const xmlChar *uri)
{
    Builder *builder = context;
    if (builder->has_failed)
        return;
    OpenElement *open = &builder->open[--builder->depth];
    if (open->text->len == 0)
        return;
    open->element->text_length = open->text->len;
    char *text = g_string_free(g_steal_pointer(&open->text), FALSE);
    g_ptr_array_add(builder->document->blocks, text);
    open->element->text = text;
}

/* Notes the root's name, so that the file can be recognised even if its DOCTYPE is refused. */
static void on_doctype(void *context, const xmlChar *name, G_GNUC_UNUSED const xmlChar *public_id,
                       G_GNUC_UNUSED const xmlChar *system_id)
{
    Builder *builder = context;
    if (name)
        builder->document->readable_part =
            document_add_element(builder->document, (const char *)name, parser_place(builder), 0);
}

static void on_entity(void *context, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content)
{
    Builder *builder = context;
    give_up(builder, FAULT_SYNTAX, parser_place(builder), "entity declarations are not allowed");
    xmlStopParser(builder->parser);
}

/* Refused, because libxml2 would copy each default value into every element of that name. */
static void on_attribute_declaration(void *context, G_GNUC_UNUSED const xmlChar *element,
                                     G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
                                     G_GNUC_UNUSED int presence, G_GNUC_UNUSED const xmlChar *value,
                                     xmlEnumeration *choices)
{
    Builder *builder = context;
    xmlFreeEnumeration(choices);
    give_up(builder, FAULT_SYNTAX, parser_place(builder), "attribute declarations are not allowed");
    xmlStopParser(builder->parser);
}

static bool starts_with_conflict_marker(const Builder *builder, int line)
{
    const char *at = builder->text;
    const char *end = at + builder->size;
    for (const char *newline; line > 1 && (newline = memchr(at, '\n', (size_t)(end - at))); line--)
        at = newline + 1;
    return end - at >= 7 && memcmp(at, "<<<<<<<", 7) == 0;
}

/* Searches the text, because libxml2's versions report invalid UTF-8 under different codes. */
static bool find_bad_byte(const Builder *builder, int last_line, Place *place)
{
    const char *bad = NULL;
    if (g_utf8_validate_len(builder->text, builder->size, &bad) || !*bad)
        return false;
    Place found = place_after((Place){builder->file, 1, 1}, builder->text, bad);
    if (found.line <= last_line)
        *place = found;
    return found.line <= last_line;
}

/* Plain words for the slips that people make when they type XML; NULL for any other error. */
static const char *explain_slip(LibxmlError *error)
{
    switch (error->code) {
    case XML_ERR_NAME_REQUIRED:
        return strstr(error->message, "EntityRef") ? "write & as &amp; in XML"
               : strstr(error->message, "StartTag")
                   ? "this < starts no element; in a text, write it as &lt;"
                   : NULL;
    case XML_ERR_ENTITYREF_NO_NAME:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
        return "write & as &amp; in XML";
    case XML_ERR_LT_IN_ATTRIBUTE:
        return "write < as &lt; in an attribute, or close the quote before it";
    case XML_ERR_ATTRIBUTE_NOT_STARTED:
        return "an attribute's value needs straight quotes, as in x=\"8\"";
    default:
        return NULL;
    }
}

static void on_error(void *context, LibxmlError *error)
{
    Builder *builder = context;
    if (error->level < XML_ERR_ERROR || builder->has_failed)
        return;
    Place place = {builder->file, MAX(1, error->line), MAX(1, error->int2)};
    const Element *inside = builder->depth ? builder->open[builder->depth - 1].element : NULL;
    bool has_ended = error->code == XML_ERR_DOCUMENT_END || error->code == XML_ERR_TAG_NOT_FINISHED;
    bool is_encoding_error =
        error->code == XML_ERR_INVALID_ENCODING || error->code == XML_ERR_INVALID_CHAR;

    if (starts_with_conflict_marker(builder, place.line))
        give_up(builder, FAULT_MERGE_CONFLICT, (Place){place.file, place.line, 1},
                "this is a merge conflict marker; resolve the conflict");
    else if (find_bad_byte(builder, is_encoding_error ? G_MAXINT : place.line, &place))
        give_up(builder, FAULT_SYNTAX, place,
                "this is not UTF-8; save it as UTF-8 or declare its encoding");
    else if (has_ended && inside)
        give_up(builder, FAULT_SYNTAX, place, "the file ends before <%s> on line %d is closed",
                inside->name, inside->place.line);
    else if (error->code == XML_ERR_TAG_NAME_MISMATCH && inside)
        give_up(builder, FAULT_SYNTAX, place, "</%s> does not close <%s> on line %d", error->str2,
                inside->name, inside->place.line);
    else if (error->code == XML_ERR_DOCUMENT_EMPTY || (has_ended && !builder->document->root))
        give_up(builder, FAULT_SYNTAX, place, "this is not XML: expected an element");
    else if (explain_slip(error))
        give_up(builder, FAULT_SYNTAX, place, "%s", explain_slip(error));
    else
        give_up(builder, FAULT_SYNTAX, place, "broken XML: %.*s",
                (int)strcspn(error->message, "\n"), error->message);
}

static void feed(Builder *builder)
{
    for (size_t done = 0; done < builder->size && !builder->has_failed; done += CHUNK_BYTES) {
        /* Checked before libxml2 sees the tag: its time is quadratic in the attributes. */
        if (builder->scanner.count > LIMIT_ATTRIBUTES)
            refuse_crowded_tag(builder, builder->scanner.tag);
        else
            xmlParseChunk(builder->parser, builder->text + done,
                          (int)MIN(builder->size - done, CHUNK_BYTES), 0);
    }
    if (!builder->has_failed)
        xmlParseChunk(builder->parser, NULL, 0, 1);
    if (!builder->document->root || builder->depth > 0)
        give_up(builder, FAULT_SYNTAX, parser_place(builder), "the file ends before its XML does");
}

Document *xml_parse(GBytes *content, const char *path)
{
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .internalSubset = on_doctype,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_declaration,
        .serror = on_error,
    };
    Builder builder = {.document = document_create(), .file = g_intern_string(path)};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = xml_to_utf8(content, &error);
    if (!text) {
        give_up(&builder, FAULT_SYNTAX, (Place){builder.file, 1, 1}, "%s", error->message);
        return builder.document;
    }
    builder.size = g_bytes_get_size(text);
    builder.text = builder.size ? g_bytes_get_data(text, NULL) : "";
    builder.scanner = xml_scanner_start(builder.text, builder.size, builder.file);
    libxml_start();
    builder.parser = xmlCreatePushParserCtxt(&handler, &builder, NULL, 0, NULL);
    /* With declarations refused, NOENT replaces nothing but &amp; and its like. */
    xmlCtxtUseOptions(builder.parser, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
    feed(&builder);

    if (builder.has_failed && builder.document->root)
        builder.document->readable_part = g_steal_pointer(&builder.document->root);
    for (size_t i = 0; i < LIMIT_NESTING && builder.open[i].element; i++)
        if (builder.open[i].text)
            g_string_free(builder.open[i].text, TRUE);
    libxml_free_parser(builder.parser);
    xml_scanner_release(&builder.scanner);
    return builder.document;
}
