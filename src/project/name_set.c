#include "project/name_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

GList *name_set_sorted(GHashTable *names)
{
    return g_list_sort(g_hash_table_get_keys(names), (GCompareFunc)strcmp);
}

char *name_set_suggest(GHashTable *names, const char *word)
{
    guint count = 0;
    g_autofree void **keys = g_hash_table_get_keys_as_array(names, &count);
    qsort(keys, count, sizeof *keys, text_compare);
    return text_suggestion(word, (const char *const *)keys);
}
