#include "drive/draft.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

/* A draft is a row of these marks. Each is followed by its strings, which end in zeros. */
enum { OPEN = '<', ATTRIBUTE = '=', TEXT = '"', CLOSE = '>' };

Draft *draft_create(void)
{
    Draft *draft = g_string_new(NULL);
    draft_open(draft, "scene");
    return draft;
}

static void add_string(Draft *draft, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_len(draft, valid, (gssize)strlen(valid) + 1);
}

void draft_open(Draft *draft, const char *name)
{
    add_string(g_string_append_c(draft, OPEN), name);
}

void draft_attribute(Draft *draft, const char *name, const char *value)
{
    add_string(g_string_append_c(draft, ATTRIBUTE), name);
    add_string(draft, value);
}

/* It avoids an exponent, which a formula cannot have. A whole number gets no decimal point. */
void draft_number(Draft *draft, const char *name, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    bool is_tiny = value != 0 && fabs(value) < 1e-4;
    g_ascii_formatd(digits, sizeof digits, is_tiny ? "%.24f" : "%.15g", value);
    if (!is_tiny && g_ascii_strtod(digits, NULL) != value)
        g_ascii_dtostr(digits, sizeof digits, value);
    draft_attribute(draft, name, digits);
}

void draft_time(Draft *draft, const char *name, double milliseconds)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *time =
        g_strconcat(g_ascii_formatd(digits, sizeof digits, "%.6f", milliseconds + 0.0), "ms", NULL);
    draft_attribute(draft, name, time);
}

void draft_close(Draft *draft)
{
    g_string_append_c(draft, CLOSE);
}

static void add_member(Draft *draft, Message *message, const char *key, yajl_val value,
                       bool has_text_attribute)
{
    double number = 0;
    if (strcmp(key, "children") == 0) {
        if (!YAJL_IS_ARRAY(value))
            message_fail(message, "\"children\" should be a list");
        for (size_t i = 0; YAJL_IS_ARRAY(value) && i < value->u.array.len; i++)
            draft_element(draft, message, value->u.array.values[i], (const char *[]){NULL});
    } else if (strcmp(key, "text") == 0 && !has_text_attribute) {
        if (YAJL_IS_STRING(value))
            add_string(g_string_append_c(draft, TEXT), value->u.string);
        else
            message_fail(message, "\"text\" should be a string");
    } else if (YAJL_IS_STRING(value)) {
        draft_attribute(draft, key, value->u.string);
    } else if (YAJL_IS_TRUE(value) || YAJL_IS_FALSE(value)) {
        draft_attribute(draft, key, YAJL_IS_TRUE(value) ? "true" : "false");
    } else if (json_to_number(value, &number)) {
        draft_number(draft, key, number);
    } else {
        g_autofree char *quoted = text_quoted(key);
        message_fail(message, "%s should be a string, a number, true or false", quoted);
    }
}

void draft_members(Draft *draft, Message *message, yajl_val object, const char *const *others)
{
    yajl_val member = json_member(object, "kind", yajl_t_string);
    const char *kind = member ? member->u.string : NULL;
    bool has_text_attribute = g_strcmp0(kind, "var") == 0 || g_strcmp0(kind, "set") == 0;
    if (object->u.object.len > LIMIT_ATTRIBUTES)
        message_fail(message, "an object is past the limit of %d keys", LIMIT_ATTRIBUTES);
    for (size_t i = 0; i < object->u.object.len && !message_has_failed(message); i++) {
        const char *key = object->u.object.keys[i];
        yajl_val value = object->u.object.values[i];
        if (!YAJL_IS_NULL(value) && strcmp(key, "kind") != 0 && !g_strv_contains(others, key))
            add_member(draft, message, key, value, has_text_attribute);
    }
}

void draft_element(Draft *draft, Message *message, yajl_val object, const char *const *others)
{
    yajl_val kind = json_member(object, "kind", yajl_t_string);
    if (!kind) {
        message_fail(message, "expected an object with a \"kind\", such as \"rect\"");
        return;
    }
    draft_open(draft, kind->u.string);
    draft_members(draft, message, object, others);
    draft_close(draft);
}

static const char *take_string(Document *document, const char **at)
{
    const char *text = g_string_chunk_insert(document->strings, *at);
    *at += strlen(text) + 1;
    return text;
}

static Element *take_element(Document *document, const char **at, Place place)
{
    const char *name = take_string(document, at);
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(Attribute));
    const char *text = "";
    Element *first_child = NULL;
    Element **link = &first_child;
    for (char mark; **at && (mark = *(*at)++) != CLOSE;) {
        if (mark == OPEN) {
            *link = take_element(document, at, place);
            link = &(*link)->next;
        } else if (mark == TEXT) {
            text = take_string(document, at);
        } else {
            Attribute attribute = {take_string(document, at), .place = place};
            attribute.value = take_string(document, at);
            g_array_append_val(attributes, attribute);
        }
    }
    Element *element = document_add_element(document, name, place, attributes->len);
    for (guint i = 0; i < attributes->len; i++)
        element->attributes[element->attribute_count++] = g_array_index(attributes, Attribute, i);
    element->text = text;
    element->text_length = strlen(text);
    element->first_child = first_child;
    return element;
}

Document *draft_document(const Draft *draft, Place place)
{
    Document *document = document_create();
    const char *at = draft->str + 1;
    document->root = take_element(document, &at, place);
    return document;
}
