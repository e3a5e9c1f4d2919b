/* The files that levels read, as rules for GNU Make. A level chooses these names, so each character
 * that means something to make is escaped or refused. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "check/file_report.h"

/* Make has no escape for these, for a home folder's ~, or for the brackets of an archive's member.
 */
static bool can_spell(const char *name)
{
    while (g_str_has_prefix(name, "./"))
        name += 2;
    for (const char *at = name; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(";\\", *at))
            return false;
    bool is_special_target = name[0] == '.' && g_ascii_isupper(name[1]);
    return *name != '~' && !is_special_target && !g_str_has_suffix(name, ")") &&
           !g_str_has_suffix(name, " ") && !g_str_has_suffix(name, "&");
}

static bool append_name(GString *rules, const char *name, bool is_target, GError **error)
{
    if (!can_spell(name)) {
        g_autofree char *quoted = text_quoted(name);
        return fail(error, "a Makefile cannot name the file %s; rename it", quoted);
    }
    for (const char *at = name; *at; at++) {
        if (strchr(" #:*?[", *at) || *at == (is_target ? '%' : '|'))
            g_string_append_c(rules, '\\');
        if (*at == '$')
            g_string_append(rules, "$$");
        else if (*at == '=') /* or the line would set a variable */
            g_string_append(rules, "$(strip =)");
        else
            g_string_append_c(rules, *at);
    }
    return true;
}

static bool append_rule(GString *rules, const LevelFiles *level, const char *pattern,
                        GError **error)
{
    g_autoptr(GString) target = g_string_new(pattern);
    g_string_replace(target, "%", level->path, 1);
    if (!append_name(rules, target->str, true, error) ||
        !append_name(g_string_append(rules, ": "), level->path, false, error))
        return false;
    for (guint i = 0; i < level->reads->len; i++)
        if (!append_name(g_string_append(rules, " \\\n  "), level->reads->pdata[i], false, error))
            return false;
    g_string_append_c(rules, '\n');
    return true;
}

bool file_list_print_make(const FileList *list, const char *target, GError **error)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (guint i = 0; i < list->levels->len; i++)
        if (!append_rule(rules, &g_array_index(list->levels, LevelFiles, i), target, error))
            return false;

    /* With an empty rule, a file that is later deleted does not stop make. */
    g_autoptr(GList) paths = file_list_all(list);
    for (const GList *path = paths; path; path = path->next) {
        if (!append_name(rules, path->data, true, error))
            return false;
        g_string_append(rules, ":\n");
    }
    fputs(rules->str, stdout);
    return true;
}
