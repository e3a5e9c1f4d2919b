/* Names with spaces in them, written without quotes. Which words belong together is known only once
 * the maps have been read. */
#include <string.h>

#include "base/limits.h"
#include "load/scene/reader.h"

/* A longer name needs quotes. The limit keeps the search for names from being quadratic. */
enum { MOST_WORDS_JOINED = 8 };

/* How many words from `start` on have only space between them. */
static guint run_length(const NameList *list, guint start)
{
    guint length = 1;
    while (length < MOST_WORDS_JOINED && list->names[start + length] &&
           list->follows_space[start + length])
        length++;
    return length;
}

/* The caller frees it. */
static char *spell_run(const NameList *list, guint start, guint length)
{
    GString *text = g_string_new(list->names[start]);
    for (guint i = start + 1; i < start + length; i++)
        g_string_append(g_string_append_c(text, ' '), list->names[i]);
    return g_string_free(text, FALSE);
}

/* NULL unless something, somewhere, has that name. */
static Name find_run(const NameList *list, guint start, guint length)
{
    g_autofree char *text = spell_run(list, start, length);
    return name_find(text);
}

bool name_lists_may_join(const SceneReader *reader, guint count)
{
    for (guint i = 0; i < count; i++) {
        const NameList *list = &g_array_index(reader->name_lists, NameList, i);
        for (guint start = 0; list->names[start]; start++)
            for (guint length = run_length(list, start); length > 1; length--)
                if (find_run(list, start, length))
                    return true;
    }
    return false;
}

static void replace_run(NameList *list, guint start, guint length, Name name)
{
    list->names[start] = name;
    list->follows_space[start] = false;
    guint to = start + 1;
    for (guint from = start + length; list->names[from]; from++, to++) {
        list->names[to] = list->names[from];
        list->follows_space[to] = to > start + 1 && list->follows_space[from];
    }
    list->names[to] = NULL;
}

static bool are_all_names(const SceneReader *reader, const Symbols *symbols, const NameList *list,
                          guint start, guint length)
{
    for (guint i = start; i < start + length; i++)
        if (!names_a_thing(reader, symbols, list->names[i], list->use.place))
            return false;
    return true;
}

/* Words that are each a name stay apart. Of several ways to join the others, the longest wins. */
void name_lists_join(SceneReader *reader, const Symbols *symbols, guint count)
{
    for (guint i = 0; i < count; i++) {
        NameList *list = &g_array_index(reader->name_lists, NameList, i);
        for (guint start = 0; list->names[start]; start++) {
            for (guint length = run_length(list, start);
                 length > 1 && !are_all_names(reader, symbols, list, start, length); length--) {
                Name name = find_run(list, start, length);
                if (name && names_a_thing(reader, symbols, name, list->use.place)) {
                    replace_run(list, start, length, name);
                    break;
                }
            }
        }
    }
}

/* Joins words that are a misspelling of a name with spaces, so that they get one error, and a hint.
 */
static void join_misspelt(const SceneReader *reader, const Symbols *symbols, NameList *list,
                          guint start)
{
    guint length = run_length(list, start);
    if (length == 1 || are_all_names(reader, symbols, list, start, length) ||
        faults_count_of(reader->faults, SEVERITY_ERROR) > LIMIT_FAULTS)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    symbols_list(symbols, SYMBOL_NODE, names);
    symbols_list(reader->loader->elsewhere, SYMBOL_NODE, names);
    for (guint i = names->len; i-- > 0;)
        if (!strchr(names->pdata[i], ' '))
            g_ptr_array_remove_index_fast(names, i);
    g_autofree char *text = spell_run(list, start, length);
    g_autofree char *hint = suggest_from(text, names);
    if (*hint)
        replace_run(list, start, length, name_intern(text));
}

void name_lists_refer(SceneReader *reader, const Symbols *symbols)
{
    for (guint i = 0; i < reader->name_lists->len; i++) {
        NameList *list = &g_array_index(reader->name_lists, NameList, i);
        for (guint each = 0; list->names[each]; each++) {
            if (symbols && i < LIMIT_FAULTS)
                join_misspelt(reader, symbols, list, each);
            Name name = list->names[each];
            refer(reader, (NameUse){list->use.kind, name, list->use.place});
            refer(reader,
                  (NameUse){REFER_TO_VARIABLE, list->variable, list->use.place, .holder = name});
        }
    }
}
