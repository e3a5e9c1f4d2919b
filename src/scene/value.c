#include "scene/value.h"

#include <string.h>

#include "base/text.h"

Value text_value(const char *text)
{
    double number = 0;
    bool is_number = text_to_number(text, &number) && fabs(number) <= LARGEST_NUMBER;
    return (Value){is_number ? number : 0, text};
}

Value property_value(const Property *property)
{
    Value value = text_value(property ? property->value : "");
    /* Old maps give no types, so the words count whatever the type. */
    if (strcmp(value.text, "true") == 0 || strcmp(value.text, "false") == 0)
        return (Value){*value.text == 't'};
    bool is_number =
        property && g_strv_contains((const char *[]){"int", "float", "bool", NULL}, property->type);
    return is_number ? (Value){value.number} : value;
}

static bool is_like_a_number(Value value)
{
    return !value.text || !*value.text || text_to_number(value.text, &value.number);
}

bool values_are_equal(Value a, Value b)
{
    if (a.text && b.text)
        return strcmp(a.text, b.text) == 0;
    return fabs(a.number - b.number) <= EPSILON && is_like_a_number(a) && is_like_a_number(b);
}

bool values_are_identical(Value a, Value b)
{
    return a.number == b.number && g_strcmp0(a.text, b.text) == 0;
}

void append_value(GString *text, Value value)
{
    if (value.text) {
        g_string_append(text, value.text);
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.2f", round(value.number * 100) / 100 + 0.0);
    size_t length = strlen(digits);
    while (digits[length - 1] == '0')
        length--;
    g_string_append_len(text, digits, (gssize)(length - (digits[length - 1] == '.')));
}
