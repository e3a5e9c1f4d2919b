#include "load/json.h"

#include <string.h>
#include <yajl/yajl_parse.h>

#include "base/limits.h"
#include "base/unicode.h"

/* An object or an array that has not ended yet. */
typedef struct {
    const char *name;
    Place place;
    GArray *attributes;
    Element *first_child, *last_child;
    bool is_array, has_only_numbers;
    size_t start;
} Open;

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
    Open open[LIMIT_NESTING];
} Builder;

bool json_is_likely(GBytes *content)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    size_t at = 0;
    while (at < size && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", data[at])) /* strchr finds NUL too */
        at++;
    return at < size && data[at] == '{';
}

static Place place_at(Builder *builder, size_t offset)
{
    for (; builder->placed < offset; builder->placed++) {
        char byte = builder->text[builder->placed];
        if (byte == '\n')
            builder->place = (Place){builder->place.file, builder->place.line + 1, 1};
        else
            builder->place.column += (byte & 0xc0) != 0x80;
    }
    return builder->place;
}

/* yajl tells only where a token ends. It starts after the one before, and the marks between. */
static Place take_token(Builder *builder)
{
    builder->token_start =
        builder->token_end + strspn(builder->text + builder->token_end, " \t\r\n,:");
    builder->token_end = yajl_get_bytes_consumed(builder->parser);
    return place_at(builder, builder->token_start);
}

static Open *innermost(Builder *builder)
{
    return &builder->open[builder->depth - 1];
}

static Element *add_child(Builder *builder, const char *name, Place place,
                          const Attribute *attributes, size_t count)
{
    Element *element = document_add_element(builder->document, name, place, count);
    for (; element->attribute_count < count; element->attribute_count++)
        element->attributes[element->attribute_count] = attributes[element->attribute_count];
    if (builder->depth == 0)
        return builder->document->root = element;
    Open *parent = innermost(builder);
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    parent->has_only_numbers = false;
    return parent->last_child = element;
}

static bool is_within_limits(Builder *builder, Place place)
{
    if (builder->depth == LIMIT_NESTING)
        faults_error(builder->document->faults, FAULT_LIMIT, place,
                     "values are nested deeper than the limit of %d", LIMIT_NESTING);
    else if (builder->document->blocks->len >= LIMIT_ELEMENTS)
        faults_error(builder->document->faults, FAULT_LIMIT, place,
                     "the file has more than the limit of %d values", LIMIT_ELEMENTS);
    return faults_count(builder->document->faults) == 0;
}

/* `place` is that of the value or, in an object, of its key. */
static int add_value(Builder *builder, const char *name, Place place, const char *text,
                     size_t length)
{
    Open *open = innermost(builder);
    Attribute value = {open->is_array ? "value" : name,
                       g_string_chunk_insert_len(builder->document->strings, text, (gssize)length),
                       place};
    if (open->is_array)
        add_child(builder, open->name, place, &value, 1);
    else
        g_array_append_val(open->attributes, value);
    return !open->is_array || is_within_limits(builder, place);
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    Builder *builder = context;
    Place place = take_token(builder);
    return add_value(builder, builder->key,
                     innermost(builder)->is_array ? place : builder->key_place, (const char *)text,
                     length);
}

static int on_number(void *context, const char *text, size_t length)
{
    Builder *builder = context;
    if (!innermost(builder)->has_only_numbers)
        return on_string(context, (const unsigned char *)text, length);
    builder->token_end = yajl_get_bytes_consumed(builder->parser);
    return 1;
}

static int on_flag(void *context, int value)
{
    return on_string(context, (const unsigned char *)(value ? "true" : "false"), value ? 4 : 5);
}

static int on_null(void *context)
{
    take_token(context);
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
    Open *open = &builder->open[builder->depth++];
    GArray *attributes =
        open->attributes ? open->attributes : g_array_new(FALSE, FALSE, sizeof(Attribute));
    *open = (Open){name,
                   is_member ? builder->key_place : place,
                   g_array_set_size(attributes, 0),
                   NULL,
                   NULL,
                   is_array,
                   is_array,
                   builder->token_end};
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

static int on_end(void *context)
{
    Builder *builder = context;
    builder->token_end = yajl_get_bytes_consumed(builder->parser);
    const Open *open = &builder->open[--builder->depth];
    if (open->has_only_numbers)
        return add_value(builder, open->name, open->place, builder->text + open->start,
                         builder->token_end - 1 - open->start);
    Element *element = add_child(builder, open->name, open->place,
                                 (const Attribute *)open->attributes->data, open->attributes->len);
    element->first_child = open->first_child;
    element->is_array = open->is_array;
    return 1;
}

static void report_broken(Builder *builder, bool has_ended)
{
    Faults *faults = builder->document->faults;
    if (has_ended) {
        faults_error(faults, FAULT_SYNTAX, place_at(builder, strlen(builder->text)),
                     "the file ends before the %s on line %d is closed",
                     innermost(builder)->is_array ? "[" : "{", innermost(builder)->place.line);
        return;
    }
    Place place = take_token(builder);
    unsigned char *message = yajl_get_error(builder->parser, 0, NULL, 0);
    const char *cause = strchr((const char *)message, ':') + 2;
    if (g_str_has_prefix(builder->text + builder->token_start, "<<<<<<<"))
        faults_error(faults, FAULT_MERGE_CONFLICT, place,
                     "this is a merge conflict marker; resolve the conflict");
    else
        faults_error(faults, FAULT_SYNTAX, place, "broken JSON: %.*s", (int)strcspn(cause, "\n"),
                     cause);
    yajl_free_error(builder->parser, message);
}

Document *json_parse(GBytes *content, const char *path)
{
    static const yajl_callbacks callbacks = {on_null,   on_flag,   NULL,      NULL,
                                             on_number, on_string, on_object, on_key,
                                             on_end,    on_array,  on_end};
    Builder builder = {document_create(), .place = {g_intern_string(path), 1, 1}};
    g_autoptr(GError) error = NULL;
    g_autofree char *text = unicode_decode(content, &error);
    if (!text) {
        faults_error(builder.document->faults, FAULT_SYNTAX, builder.place, "%s", error->message);
        return builder.document;
    }
    builder.text = text;
    builder.parser = yajl_alloc(&callbacks, NULL, &builder);
    yajl_config(builder.parser, yajl_dont_validate_strings, 1);
    yajl_status status = text[strspn(text, " \t\r\n")] == '{'
                             ? yajl_parse(builder.parser, (const unsigned char *)text, strlen(text))
                             : yajl_status_client_canceled;
    if (status == yajl_status_error || (status == yajl_status_ok && builder.depth > 0))
        report_broken(&builder, status == yajl_status_ok);
    if (!builder.document->root && faults_count(builder.document->faults) == 0)
        faults_error(builder.document->faults, FAULT_SYNTAX, builder.place,
                     "this is not JSON: expected {");
    if (faults_count(builder.document->faults) > 0)
        builder.document->root = NULL;

    for (size_t i = 0; i < LIMIT_NESTING && builder.open[i].attributes; i++)
        g_array_unref(builder.open[i].attributes);
    yajl_free(builder.parser);
    return builder.document;
}
