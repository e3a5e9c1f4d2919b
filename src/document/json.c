#include "document/json.h"

#include <string.h>
#include <yajl/yajl_parse.h>

#include "base/checksum.h"
#include "base/limits.h"
#include "base/unicode.h"

/* Deep enough for the levels of an LDtk project that has several worlds. */
enum { DEEPEST_SPAN = 4 };

/* An object or an array that has not ended yet. */
typedef struct {
    const char *name;
    Place place, opening; /* the first is of its key, if it has one */
    GArray *attributes;
    Element *first_child, *last_child;
    bool is_array, has_only_numbers;
    size_t start;
    uint32_t count; /* of the values that it has had so far */
} OpenValue;

typedef struct {
    Document *document;
    yajl_handle parser;
    const char *text;
    size_t token_start, token_end;
    size_t placed; /* how far into the text `place` is */
    Place place;

    const char *key;
    Place key_place;
    int depth;
    int outer_depth; /* of the text, if it is part of a file */
    OpenValue open[LIMIT_NESTING];
} Builder;

Place json_place_after(Place place, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n')
            place = (Place){place.file, place.line + 1, 1};
        else
            place.column += (text[i] & 0xc0) != 0x80;
    }
    return place;
}

static Place place_at(Builder *builder, size_t offset)
{
    if (offset > builder->placed) {
        builder->place = json_place_after(builder->place, builder->text + builder->placed,
                                          offset - builder->placed);
        builder->placed = offset;
    }
    return builder->place;
}

/* yajl reports only where a token ends. Its start is found by skipping the white space and
 * separators after the previous token. */
static Place take_token(Builder *builder)
{
    builder->token_start =
        builder->token_end + strspn(builder->text + builder->token_end, " \t\r\n,:");
    builder->token_end = yajl_get_bytes_consumed(builder->parser);
    return place_at(builder, builder->token_start);
}

static OpenValue *innermost(Builder *builder)
{
    return &builder->open[builder->depth - 1];
}

static Element *add_child(Builder *builder, const char *name, Place place,
                          const Attribute *attributes, size_t count)
{
    Element *element = document_add_element(builder->document, name, place, count);
    for (; element->attribute_count < count; element->attribute_count++)
        element->attributes[element->attribute_count] = attributes[element->attribute_count];
    element->is_from_json = true;
    if (builder->depth == 0)
        return builder->document->root = element;
    OpenValue *parent = innermost(builder);
    element->index = parent->count++;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    parent->has_only_numbers = false;
    return parent->last_child = element;
}

static bool is_within_limits(Builder *builder, Place place)
{
    Faults *faults = builder->document->faults;
    if (faults_count(faults) > 0)
        return false;
    if (builder->outer_depth + builder->depth == LIMIT_NESTING)
        faults_error(faults, FAULT_LIMIT, place, "values are nested deeper than the limit of %d",
                     LIMIT_NESTING);
    else if (builder->document->blocks->len >= LIMIT_ELEMENTS)
        faults_error(faults, FAULT_LIMIT, place, "the file has more than the limit of %d values",
                     LIMIT_ELEMENTS);
    return faults_count(faults) == 0;
}

/* Turns 16.0 into 16, in a number or a list of them. Some JSON libraries write every number with a
 * point, and ids are compared as text. */
static void drop_zero_fractions(char *numbers)
{
    char *to = strchr(numbers, '.');
    if (!to)
        return;
    for (const char *from = to; *from;) {
        const char *end = *from == '.' ? from + 1 + strspn(from + 1, "0") : from;
        if (end > from && !g_ascii_isalnum(*end))
            from = end;
        else
            *to++ = *from++;
    }
    *to = '\0';
}

/* `place` is that of the value or, in an object, of its key. */
static int add_value(Builder *builder, const char *name, Place place, const char *text,
                     size_t length, Spelling spelling)
{
    OpenValue *open = innermost(builder);
    char *copy = g_string_chunk_insert_len(builder->document->strings, text, (gssize)length);
    if (spelling != SPELT_AS_JSON_STRING)
        drop_zero_fractions(copy);
    Attribute value = {open->is_array ? "value" : name, copy, place, spelling};
    if (open->is_array)
        add_child(builder, open->name, place, &value, 1);
    else
        g_array_append_val(open->attributes, value);
    return !open->is_array || is_within_limits(builder, place);
}

static int add_token(Builder *builder, const char *text, size_t length, Spelling spelling)
{
    Place place = take_token(builder);
    if (!innermost(builder)->is_array)
        place = builder->key_place;
    return add_value(builder, builder->key, place, text, length, spelling);
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    return add_token(context, (const char *)text, length, SPELT_AS_JSON_STRING);
}

static int on_number(void *context, const char *text, size_t length)
{
    Builder *builder = context;
    if (!innermost(builder)->has_only_numbers)
        return add_token(builder, text, length, SPELT_AS_JSON_WORD);
    innermost(builder)->count++;
    builder->token_end = yajl_get_bytes_consumed(builder->parser);
    return 1;
}

static int on_flag(void *context, int value)
{
    return add_token(context, value ? "true" : "false", value ? 4 : 5, SPELT_AS_JSON_WORD);
}

static int on_null(void *context)
{
    take_token(context);
    innermost(context)->count++;
    return 1;
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    Builder *builder = context;
    g_autofree char *key = g_strndup((const char *)text, length);
    builder->key = g_string_chunk_insert_const(builder->document->strings, key);
    builder->key_place = take_token(builder);
    return 1;
}

static int open_value(Builder *builder, bool is_array)
{
    Place place = take_token(builder);
    if (!is_within_limits(builder, place))
        return 0;
    bool is_member = builder->depth > 0 && !innermost(builder)->is_array;
    const char *name = is_member            ? builder->key
                       : builder->depth > 0 ? innermost(builder)->name
                                            : "json";
    OpenValue *open = &builder->open[builder->depth++];
    GArray *attributes =
        open->attributes ? open->attributes : g_array_new(FALSE, FALSE, sizeof(Attribute));
    *open = (OpenValue){name,
                        is_member ? builder->key_place : place,
                        place,
                        g_array_set_size(attributes, 0),
                        .is_array = is_array,
                        .has_only_numbers = is_array,
                        .start = builder->token_end};
    return 1;
}

static int on_object(void *context)
{
    return open_value(context, false);
}

static int on_array(void *context)
{
    return open_value(context, true);
}

void json_span_sum(const JsonSpan *span, const char *text)
{
    span->element->checksum = checksum_crc64(0, text + span->start, span->end - span->start);
}

static int close_value(Builder *builder, size_t end)
{
    const OpenValue *open = &builder->open[--builder->depth];
    if (open->has_only_numbers)
        return add_value(builder, open->name, open->place, builder->text + open->start,
                         end - open->start, SPELT_AS_JSON_LIST);
    Element *element = add_child(builder, open->name, open->place,
                                 (const Attribute *)open->attributes->data, open->attributes->len);
    element->first_child = open->first_child;
    element->is_array = open->is_array;
    element->length = open->count;
    int depth = builder->outer_depth + builder->depth;
    if (!open->is_array && depth > 0 && depth <= DEEPEST_SPAN && builder->text[end] == '}') {
        JsonSpan span = {element, open->start - 1, end + 1, open->opening, depth};
        json_span_sum(&span, builder->text);
        g_array_append_val(builder->document->spans, span);
    }
    return 1;
}

static int on_end(void *context)
{
    Builder *builder = context;
    builder->token_end = yajl_get_bytes_consumed(builder->parser);
    return close_value(builder, builder->token_end - 1);
}

/* Reports the token that could not be read. `cause` is the message, unless the token is a common
 * mistake that has a better one. */
static void report_bad_token(Builder *builder, const char *cause)
{
    size_t start = builder->token_end + strspn(builder->text + builder->token_end, " \t\r\n,:");
    const char *token = builder->text + start;
    Place place = place_at(builder, start);
    Faults *faults = builder->document->faults;
    const char *before = token;
    while (before > builder->text && g_ascii_isspace(before[-1]))
        before--;
    if (g_str_has_prefix(token, "<<<<<<<"))
        faults_error(faults, FAULT_MERGE_CONFLICT, place,
                     "this is a merge conflict marker; resolve the conflict");
    else if (g_str_has_prefix(token, "//") || g_str_has_prefix(token, "/*") || *token == '#')
        faults_error(faults, FAULT_SYNTAX, place, "JSON cannot hold a comment; remove it");
    else if ((*token == '}' || *token == ']') && before > builder->text && before[-1] == ',')
        faults_error(faults, FAULT_SYNTAX, place, "JSON allows no comma before %c", *token);
    else
        faults_error(faults, FAULT_SYNTAX, place, "%s", cause);
}

static void report_broken(Builder *builder)
{
    unsigned char *message = yajl_get_error(builder->parser, 0, NULL, 0);
    const char *reason = strchr((const char *)message, ':') + 2;
    g_autofree char *cause =
        g_strdup_printf("broken JSON: %.*s", (int)strcspn(reason, "\n"), reason);
    yajl_free_error(builder->parser, message);
    report_bad_token(builder, cause);
}

/* The callbacks need an open object, so any other value at the top is refused before parsing. */
static bool starts_an_object(const char *text, bool allows_comments)
{
    const char *start = text + strspn(text, " \t\r\n");
    while (allows_comments && start[0] == '/' && start[1]) {
        const char *end = strstr(start + 2, start[1] == '*' ? "*/" : "\n");
        start = end ? end + (*end == '*' ? 2 : 1) : "";
        start += strspn(start, " \t\r\n");
    }
    return *start == '{';
}

static void read_text(Builder *builder, bool allows_comments)
{
    const char *text = builder->text;
    if (!starts_an_object(text, allows_comments)) {
        report_bad_token(builder, "this is not a JSON object: expected {");
        return;
    }
    yajl_config(builder->parser, yajl_dont_validate_strings, 1);
    yajl_config(builder->parser, yajl_allow_comments, allows_comments);
    yajl_status status = yajl_parse(builder->parser, (const unsigned char *)text, strlen(text));
    if (status == yajl_status_error)
        report_broken(builder);
    builder->document->is_cut_short = status == yajl_status_ok && builder->depth > 0;
    if (builder->document->is_cut_short)
        faults_error(builder->document->faults, FAULT_SYNTAX, place_at(builder, strlen(text)),
                     "the file ends before the %s on line %d is closed",
                     innermost(builder)->is_array ? "[" : "{", innermost(builder)->place.line);
    while (builder->depth > 0) /* to keep what was readable */
        close_value(builder, innermost(builder)->start);
}

static Builder builder_start(Place place, int depth)
{
    Builder builder = {document_create(), .place = place, .outer_depth = depth};
    builder.document->spans = g_array_new(FALSE, FALSE, sizeof(JsonSpan));
    return builder;
}

static Document *build(Builder *builder, GBytes *content, bool allows_comments)
{
    static const yajl_callbacks callbacks = {on_null,   on_flag,   NULL,      NULL,
                                             on_number, on_string, on_object, on_key,
                                             on_end,    on_array,  on_end};
    Document *document = builder->document;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = unicode_decode(content, &error);
    if (!text) {
        faults_error(document->faults, FAULT_SYNTAX, builder->place, "%s", error->message);
        return document;
    }
    builder->text = text;
    builder->parser = yajl_alloc(&callbacks, NULL, builder);
    read_text(builder, allows_comments);
    if (faults_count(document->faults) > 0)
        document->readable_part = g_steal_pointer(&document->root);

    for (size_t i = 0; i < LIMIT_NESTING && builder->open[i].attributes; i++)
        g_array_unref(builder->open[i].attributes);
    yajl_free(builder->parser);
    return document;
}

Document *json_parse(GBytes *content, const char *path, bool allows_comments)
{
    Builder builder = builder_start((Place){g_intern_string(path), 1, 1}, 0);
    return build(&builder, content, allows_comments);
}

Document *json_parse_within(GBytes *content, Place place, int depth)
{
    Builder builder = builder_start(place, depth);
    return build(&builder, content, false);
}
