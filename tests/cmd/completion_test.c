/* Types into real shells, on a terminal that script(1) provides. */
#include "support/scripts.h"

/* What is typed after "diorama", and the words that it becomes at Tab. */
static const char *const CASES[][2] = {
    {"rend", "render"},
    {"pad", "paddle"},
    {"cav", "cave.tmx"},
    {"play sna", "play snake"},
    {"play my", "play my level.tmx"},
    {"play my\\ l", "play my level.tmx"},
    {"play maps/a", "play maps/a.tmx"},
    {"play li", "play li"},
    {"play --head", "play --headless"},
    {"play --headless gli", "play --headless glider"},
    {"play --renderer g", "play --renderer gpu"},
    {"play --renderer=c", "play --renderer=cpu"},
    {"play --walk=t", "play --walk=top-down"},
    {"play --walk cav", "play --walk cave.tmx"},
    {"play --replay=cav", "play --replay=cave.tmx"},
    {"play --ticks cav", "play --ticks cav"},
    {"cave.tmx --bench", "cave.tmx --benchmark"},
    {"drive --lock", "drive --lockstep"},
    {"new --from a", "new --from arena"},
    {"check sna", "check sna"},
    {"check --root ma", "check --root maps"},
    {"check --ignore syntax,lfs", "check --ignore syntax,lfs-pointer"},
    {"diff --format j", "diff --format json"},
    {"render -o cav", "render -o cave.tmx"},
    {"render --background t", "render --background transparent"},
};

static void assert_completes(const char *shell, const char *setup)
{
    need_program("script");
    g_autoptr(GString) keys = g_string_new(setup);
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        /* Control-A goes to the start of the line, so that it is written down and not run. */
        g_string_append_printf(keys, "\ndiorama %s\t\001>>lines echo ", CASES[i][0]);
        g_string_append_printf(wanted, "%sdiorama %s", i ? "\n" : "", CASES[i][1]);
    }
    write_text("keys", "%s\nexit\n", keys->str);
    g_free(output_of("mkdir maps; touch cave.tmx 'my level.tmx' maps/a.tmx manual;"
                     "HOME=$PWD TERM=vt100 SHELL=/bin/sh INPUTRC=/dev/null "
                     "script -qec '%s' /dev/null <keys",
                     shell));
    assert_prints("sed 's,/$,,' lines", wanted->str);
}

DEFINE_TEST(bash_completes)
{
    need_program("bash");
    assert_completes("bash --norc", "source \"$TOP/data/bash/diorama\"");
}

DEFINE_TEST(zsh_completes)
{
    need_program("zsh");
    assert_completes("zsh -f",
                     "bindkey -e; fpath+=($TOP/data/zsh); autoload compinit; compinit -uD");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(bash_completes), TEST(zsh_completes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
