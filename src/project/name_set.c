#include "project/name_set.h"

#include "base/text.h"
#include "document/document.h"

GPtrArray *name_set_sorted(GHashTable *names)
{
    GPtrArray *sorted = g_ptr_array_sized_new(g_hash_table_size(names));
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        g_ptr_array_add(sorted, name);
    g_ptr_array_sort(sorted, text_compare);
    return sorted;
}

char *name_set_suggest(GHashTable *names, const char *word)
{
    g_autoptr(GPtrArray) sorted = name_set_sorted(names);
    return suggest_from(word, sorted);
}
