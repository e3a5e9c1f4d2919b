/* Numbers and names in users' text, the same in every locale. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "base/geometry.h"

/* A NULL-ended list of texts. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A finite decimal number with nothing but white space round it. */
bool text_to_number(const char *text, double *number);

/* As in 1280x720, with sides from 1 to `most`. */
bool text_to_size(const char *text, int most, Size *size);

/* A copy that is safe on one line of a terminal: control characters and bytes that are not UTF-8
 * become visible escapes. The caller frees it. */
char *text_printable(const char *text);

/* Like text_printable, in quotes and cut short if long. The caller frees it. */
char *text_quoted(const char *text);

/* With `new` in place of each `old`. Unlike g_string_replace, it takes linear time however many
 * there are. The caller frees it. */
char *text_replace(const char *text, const char *old, const char *new);

/* With each run of white space as one space, and none at the ends. The caller frees it. */
char *text_on_one_line(const char *text);

/* "; did you mean "fill"?" if one of the NULL-ended `names` is near `word`, or else "". The caller
 * frees it. */
char *text_suggestion(const char *word, const char *const *names);

/* Ends a message where its suggestion starts, if it has one. */
void text_drop_suggestion(char *message);

/* Whether at most one letter is added, lost, changed or swapped with the next. Case is ignored. */
bool text_is_one_edit_from(const char *a, const char *b);

/* Whether the text, which may be NULL, is the pattern with any text in place of each * in it. */
bool text_matches(const char *pattern, const char *text);

/* For sorting an array of texts by their bytes. Each argument points to an item. */
int text_compare(const void *first, const void *second);

/* As in "12 kB". The caller frees it. */
char *text_of_bytes(int64_t count);
