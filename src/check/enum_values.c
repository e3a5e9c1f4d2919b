#include "check/enum_values.h"

#include "base/text.h"

enum { MOST_LISTED = 6 };

void enum_values_audit(Faults *faults, EnumValues values, const char *owner, const char *value,
                       Place place)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Element *item = values.first; item; item = item->next) {
        const char *name = element_value_or(item, values.key, "");
        if (g_str_equal(name, value))
            return;
        g_ptr_array_add(names, (void *)name);
    }
    g_autofree char *suggestion = suggest_from(value, names);
    g_autoptr(GString) hint = g_string_new(suggestion);
    for (guint i = 0; !*suggestion && i < MIN(names->len, MOST_LISTED + 1); i++) {
        g_autofree char *name = i < MOST_LISTED ? text_quoted(names->pdata[i]) : g_strdup("...");
        g_string_append_printf(hint, "%s%s", i ? ", " : "; it has ", name);
    }
    g_autofree char *quoted = text_quoted(value);
    g_autofree char *type = text_quoted(values.name);
    faults_warn_once(faults, FAULT_PROPERTY_VALUE, place, "%s is %s, which is not in the enum %s%s",
                     owner, quoted, type, hint->str);
}
