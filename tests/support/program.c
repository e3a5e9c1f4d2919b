#include "support/program.h"

#include <stdio.h>
#include <sys/wait.h>

#include "support/test.h"

static Outcome *run(char **arguments, char **environment)
{
    Outcome *outcome = g_new0(Outcome, 1);
    int status = 0;
    assert_true(g_spawn_sync(NULL, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             &outcome->out, &outcome->err, &status, NULL));
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

Outcome *run_diorama(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_autofree char *words = g_strdup_vprintf(format, list);
    va_end(list);
    g_autofree char *program = g_shell_quote(PROGRAM_PATH);
    g_autofree char *line = g_strconcat("timeout -k 5 120 ", program, " ", words, NULL);
    g_auto(GStrv) arguments = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &arguments, NULL));
    g_auto(GStrv) environment =
        g_environ_unsetenv(g_environ_unsetenv(g_get_environ(), "DISPLAY"), "WAYLAND_DISPLAY");

    return run(arguments, environment);
}

Outcome *run_script(const char *script)
{
    const char *arguments[] = {"timeout", "-k", "5", "120", "sh", "-c", script, NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "DIORAMA", PROGRAM_PATH, TRUE);
    return run((char **)arguments, environment);
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

Image *run_for_picture(const char *arguments)
{
    remove("picture.png");
    g_autoptr(Outcome) outcome = run_diorama("%s picture.png", arguments);
    if (outcome->status != 0)
        fail_msg("diorama %s gave %d: %s", arguments, outcome->status, outcome->err);
    return read_png("picture.png");
}

Image *rendered(const char *file)
{
    g_autofree char *arguments = g_strdup_printf("render %s -o", file);
    return run_for_picture(arguments);
}

Image *played(const char *file, int ticks)
{
    g_autofree char *arguments =
        g_strdup_printf("play %s --headless --ticks %d --screenshot", file, ticks);
    return run_for_picture(arguments);
}

void assert_faults(const char *arguments, int status, const char *lines)
{
    g_autoptr(Outcome) outcome = run_diorama("check %s", arguments);
    g_autoptr(GRegex) trimmings =
        g_regex_new(" \\[[a-z-]+\\]$|\\n +\\d* \\| .*", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *headlines =
        g_regex_replace_literal(trimmings, outcome->out, -1, 0, "", 0, NULL);
    g_auto(GStrv) found = g_strsplit(g_strchomp(headlines), "\n", -1);
    g_auto(GStrv) wanted = g_strsplit(lines, "\n", -1);
    bool matches = g_strv_length(found) == g_strv_length(wanted);
    for (size_t i = 0; matches && wanted[i]; i++)
        matches = g_pattern_match_simple(wanted[i], found[i]);
    if (!matches || outcome->status != status)
        fail_msg("check gave %d and\n%s\nnot %d and\n%s", outcome->status, outcome->out, status,
                 lines);
}
