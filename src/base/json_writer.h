/* Writes JSON one value at a time. `key` names the value in an object, and is NULL elsewhere. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct yajl_gen_t JsonWriter;

/* Starts with the outermost object open. */
JsonWriter *json_begin(bool is_indented);

/* Closes that object and frees the writer. The text ends in a newline; the caller frees it. */
char *json_end(JsonWriter *json);

/* The same, but the text goes to stdout. */
void json_print(JsonWriter *json);

void json_open_object(JsonWriter *json, const char *key);
void json_close_object(JsonWriter *json);
void json_open_array(JsonWriter *json, const char *key);
void json_close_array(JsonWriter *json);

/* Bytes that are not UTF-8 are replaced. */
void json_string(JsonWriter *json, const char *key, const char *value);

/* In as few digits as read back to the same number. One that is not finite is null. */
void json_number(JsonWriter *json, const char *key, double value);
void json_flag(JsonWriter *json, const char *key, bool value);

/* `text` is a value in JSON already. */
void json_raw(JsonWriter *json, const char *key, const char *text);
