/* What to tell someone who asks a project or a world for a level that it lacks. */
#include "base/text.h"
#include "load/loader.h"

enum { MOST_LISTED = 12 };

char *level_names_hint(const char *wanted, GPtrArray *names)
{
    g_autofree char *suggestion = suggest_from(wanted, names);
    GString *hint = g_string_new(suggestion);
    const char *opening = *suggestion ? " It has " : "; it has ";
    guint count = names->len;
    for (guint i = 0; i < MIN(count, MOST_LISTED); i++) {
        g_autofree char *quoted = text_quoted(names->pdata[i]);
        g_string_append(hint, i == 0 ? opening : i + 1 == count ? " and " : ", ");
        g_string_append(hint, quoted);
    }
    if (count > MOST_LISTED)
        g_string_append_printf(hint, " and %u more", count - MOST_LISTED);
    return g_string_free(hint, FALSE);
}
