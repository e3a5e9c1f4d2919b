#include "support/program.h"

#include <sys/wait.h>

#include "support/test.h"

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

    Outcome *outcome = g_new0(Outcome, 1);
    int status = 0;
    assert_true(g_spawn_sync(NULL, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             &outcome->out, &outcome->err, &status, NULL));
    outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}
