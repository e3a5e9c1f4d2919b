/* Hash tables whose keys are texts, read in sorted order so that every run says and does the same.
 */
#pragma once

#include <glib.h>

/* The keys, as a new list that borrows them. */
GList *name_set_sorted(GHashTable *names);

/* As text_suggestion, among the keys. The caller frees it. */
char *name_set_suggest(GHashTable *names, const char *word);
