#include "load/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "base/limits.h"
#include "load/libxml.h"

/* libxml2 refuses one giant chunk unless its other guards are turned off too. */
enum { CHUNK_BYTES = 64 * 1024 };

typedef struct {
    Element *element, *last_child;
    GString *text;
} OpenElement;

typedef struct {
    xmlParserCtxt *parser;
    Document *document;
    const char *file;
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

static bool starts_character(xmlChar byte)
{
    return (byte & 0xc0) != 0x80;
}

static void advance(Place *place, const xmlChar *from, const xmlChar *to)
{
    for (; from < to; from++) {
        if (*from == '\n')
            *place = (Place){place->file, place->line + 1, 1};
        else
            place->column += starts_character(*from);
    }
}

/* The parser stands at the end of a start tag when it reports one, so scan back for its `<`. */
static const xmlChar *find_tag_start(const Builder *builder, Place *place)
{
    const xmlParserInput *input = builder->parser->input;
    const xmlChar *start = input->cur;
    while (start > input->base && *start != '<')
        start--;
    Place spanned = {NULL, 0, 0};
    advance(&spanned, start, input->cur);

    *place = parser_place(builder);
    place->line -= spanned.line;
    place->column = spanned.line == 0 ? MAX(1, place->column - spanned.column) : 1;
    for (const xmlChar *at = start; spanned.line > 0 && at > input->base && at[-1] != '\n'; at--)
        place->column += starts_character(at[-1]);
    return start;
}

/* The start of the next attribute that is not a namespace declaration. `*at` moves past it. */
static const xmlChar *next_attribute(const xmlChar **at, const xmlChar *end)
{
    for (;;) {
        while (*at < end && !g_ascii_isspace(**at))
            ++*at;
        while (*at < end && g_ascii_isspace(**at))
            ++*at;
        const xmlChar *name = *at;
        while (*at < end && **at != '"' && **at != '\'')
            ++*at;
        const xmlChar *closing = *at < end ? memchr(*at + 1, **at, (size_t)(end - *at - 1)) : NULL;
        *at = closing ? closing : end;
        if (!closing || xmlStrncmp(name, (const xmlChar *)"xmlns", 5) != 0)
            return name;
    }
}

static void open_element(Builder *builder, Element *element)
{
    if (builder->depth == 0) {
        builder->document->root = element;
    } else {
        OpenElement *parent = &builder->open[builder->depth - 1];
        *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) = element;
        parent->last_child = element;
    }
    OpenElement *open = &builder->open[builder->depth++];
    *open = (OpenElement){element, NULL, open->text ? open->text : g_string_new(NULL)};
}

static void refuse_crowded_tag(Builder *builder, Place place)
{
    give_up(builder, FAULT_LIMIT, place, "the element has more than the limit of %d attributes",
            LIMIT_ATTRIBUTES);
}

static void on_start(void *context, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                     G_GNUC_UNUSED const xmlChar **namespaces, int count, int defaulted_count,
                     const xmlChar **attributes)
{
    Builder *builder = context;
    Document *document = builder->document;
    Place place;
    const xmlChar *placed = find_tag_start(builder, &place);
    if (builder->depth == LIMIT_NESTING)
        give_up(builder, FAULT_LIMIT, place, "elements are nested deeper than the limit of %d",
                LIMIT_NESTING);
    if (document->blocks->len >= LIMIT_ELEMENTS)
        give_up(builder, FAULT_LIMIT, place, "the file has more than the limit of %d elements",
                LIMIT_ELEMENTS);
    if (count + builder->parser->nsNr / 2 > LIMIT_ATTRIBUTES) /* with the namespaces in force */
        refuse_crowded_tag(builder, place);
    if (builder->has_failed)
        return;

    size_t written = (size_t)(count - defaulted_count);
    Element *element = document_add_element(document, (const char *)name, place, written);
    const xmlChar *scanned = placed;
    for (size_t i = 0; i < written; i++) {
        const xmlChar *start = next_attribute(&scanned, builder->parser->input->cur);
        advance(&place, placed, start);
        placed = start;
        const SaxAttribute *given = &((const SaxAttribute *)attributes)[i];
        if (given->prefix) /* such as xsi:noNamespaceSchemaLocation, which is for editors */
            continue;
        element->attributes[element->attribute_count++] =
            (Attribute){g_string_chunk_insert_const(document->strings, (const char *)given->name),
                        g_string_chunk_insert_len(document->strings, (const char *)given->value,
                                                  given->value_end - given->value),
                        place};
    }
    open_element(builder, element);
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

static void on_entity(void *context, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content)
{
    Builder *builder = context;
    give_up(builder, FAULT_SYNTAX, parser_place(builder), "entity declarations are not allowed");
    xmlStopParser(builder->parser);
}

/* libxml2 would add each default to every element of that name. */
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

static bool is_at_conflict_marker(const xmlParserInput *input)
{
    const xmlChar *line = input->cur;
    while (line > input->base && line[-1] != '\n')
        line--;
    return xmlStrncmp(line, (const xmlChar *)"<<<<<<<", 7) == 0;
}

static void on_error(void *context, LibxmlError *error)
{
    Builder *builder = context;
    if (error->level < XML_ERR_ERROR)
        return;
    Place place = {builder->file, MAX(1, error->line), MAX(1, error->int2)};
    const Element *inside = builder->depth ? builder->open[builder->depth - 1].element : NULL;
    bool has_ended = error->code == XML_ERR_DOCUMENT_END || error->code == XML_ERR_TAG_NOT_FINISHED;

    if (is_at_conflict_marker(builder->parser->input))
        give_up(builder, FAULT_MERGE_CONFLICT, (Place){place.file, place.line, 1},
                "this is a merge conflict marker; resolve the conflict");
    else if (has_ended && inside)
        give_up(builder, FAULT_SYNTAX, place, "the file ends before <%s> on line %d is closed",
                inside->name, inside->place.line);
    else if (error->code == XML_ERR_TAG_NAME_MISMATCH && inside)
        give_up(builder, FAULT_SYNTAX, place, "</%s> does not close <%s> on line %d", error->str2,
                inside->name, inside->place.line);
    else if (error->code == XML_ERR_DOCUMENT_EMPTY || (has_ended && !builder->document->root))
        give_up(builder, FAULT_SYNTAX, place, "this is not XML: expected an element");
    else if (strstr(error->message, "UTF-8"))
        give_up(builder, FAULT_SYNTAX, place,
                "this is not UTF-8; save it as UTF-8 or declare its encoding");
    else
        give_up(builder, FAULT_SYNTAX, place, "broken XML: %.*s",
                (int)strcspn(error->message, "\n"), error->message);
}

/* libxml2 compares each of a tag's attributes with every other once the tag has all arrived, so
 * they are counted while it is still waiting for the rest. */
static bool awaits_crowded_tag(const xmlParserCtxt *parser)
{
    int count = 0;
    for (const char *at = (const char *)parser->input->cur;
         parser->instate == XML_PARSER_START_TAG && (at = strpbrk(at, "\"'")) &&
         (at = strchr(at + 1, *at));
         at++)
        count++;
    return count > LIMIT_ATTRIBUTES;
}

Document *xml_parse(const char *data, size_t size, const char *path)
{
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_declaration,
        .serror = on_error,
    };
    Builder builder = {.document = document_create(), .file = g_intern_string(path)};
    libxml_start();
    builder.parser = xmlCreatePushParserCtxt(&handler, &builder, NULL, 0, NULL);
    /* With declarations refused, NOENT replaces nothing but &amp; and its like. */
    xmlCtxtUseOptions(builder.parser, XML_PARSE_NONET | XML_PARSE_NOENT);

    for (size_t done = 0; done < size && !builder.has_failed; done += CHUNK_BYTES) {
        xmlParseChunk(builder.parser, data + done, (int)MIN(size - done, CHUNK_BYTES), 0);
        if (!builder.has_failed && awaits_crowded_tag(builder.parser))
            refuse_crowded_tag(&builder, parser_place(&builder));
    }
    if (!builder.has_failed)
        xmlParseChunk(builder.parser, NULL, 0, 1);
    if (!builder.document->root || builder.depth > 0)
        give_up(&builder, FAULT_SYNTAX, (Place){builder.file, 1, 1},
                "its text is not in the encoding it declares");

    if (builder.has_failed)
        builder.document->root = NULL;
    for (size_t i = 0; i < LIMIT_NESTING && builder.open[i].element; i++)
        if (builder.open[i].text)
            g_string_free(builder.open[i].text, TRUE);
    xmlFreeDoc(builder.parser->myDoc);
    xmlFreeParserCtxt(builder.parser);
    return builder.document;
}
