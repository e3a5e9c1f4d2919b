#include "support/scripts.h"

char *output_of(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *steps = g_strdup_vprintf(format, list);
    va_end(list);
    g_autofree char *top = g_shell_quote(PROJECT_ROOT);
    g_autofree char *script = g_strdup_printf(
        "set -e; export LC_ALL=C TOP=%s BUILD=\"${DIORAMA%%/*}\"; PATH=$BUILD:$PATH; %s", top,
        steps);
    g_autoptr(Outcome) outcome = run_script(script);
    if (outcome->status != 0)
        fail_msg("%s\ngave %d:\n%s%s", steps, outcome->status, outcome->out, outcome->err);
    return g_strchomp(g_steal_pointer(&outcome->out));
}

void assert_prints(const char *script, const char *pattern)
{
    g_autofree char *output = output_of("%s", script);
    if (!g_pattern_match_simple(pattern, output))
        fail_msg("%s\nprinted\n%s\nnot\n%s", script, output, pattern);
}

void need_program(const char *name)
{
    char *path = g_find_program_in_path(name);
    bool is_there = path != NULL;
    g_free(path);
    if (!is_there)
        skip();
}
