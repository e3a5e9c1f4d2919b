#include "base/json_writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <yajl/yajl_gen.h>

JsonWriter *json_begin(bool is_indented)
{
    JsonWriter *json = yajl_gen_alloc(NULL);
    yajl_gen_config(json, yajl_gen_beautify, is_indented);
    yajl_gen_config(json, yajl_gen_indent_string, "  ");
    yajl_gen_map_open(json);
    return json;
}

char *json_end(JsonWriter *json)
{
    yajl_gen_map_close(json);
    const unsigned char *text = NULL;
    size_t length = 0;
    yajl_gen_get_buf(json, &text, &length);
    char *copy = g_strconcat((const char *)text, text[length - 1] == '\n' ? "" : "\n", NULL);
    yajl_gen_free(json);
    return copy;
}

void json_print(JsonWriter *json)
{
    g_autofree char *text = json_end(json);
    fputs(text, stdout);
}

static void add_text(JsonWriter *json, const char *text)
{
    if (!text)
        return;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    yajl_gen_string(json, (const unsigned char *)valid, strlen(valid));
}

void json_open_object(JsonWriter *json, const char *key)
{
    add_text(json, key);
    yajl_gen_map_open(json);
}

void json_close_object(JsonWriter *json)
{
    yajl_gen_map_close(json);
}

void json_open_array(JsonWriter *json, const char *key)
{
    add_text(json, key);
    yajl_gen_array_open(json);
}

void json_close_array(JsonWriter *json)
{
    yajl_gen_array_close(json);
}

void json_string(JsonWriter *json, const char *key, const char *value)
{
    add_text(json, key);
    add_text(json, value);
}

void json_number(JsonWriter *json, const char *key, double value)
{
    add_text(json, key);
    if (!isfinite(value)) {
        yajl_gen_null(json);
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", value + 0.0); /* the sum turns -0 into 0 */
    if (g_ascii_strtod(digits, NULL) != value)
        g_ascii_dtostr(digits, sizeof digits, value);
    yajl_gen_number(json, digits, strlen(digits));
}

void json_flag(JsonWriter *json, const char *key, bool value)
{
    add_text(json, key);
    yajl_gen_bool(json, value);
}

void json_raw(JsonWriter *json, const char *key, const char *text)
{
    add_text(json, key);
    yajl_gen_number(json, text, strlen(text)); /* which copies it as it is */
}
