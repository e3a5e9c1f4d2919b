/* Holds --help, the man pages and completion in step. */
#include "support/scripts.h"

#define UNESCAPE "sed -E 's/\\\\f[BIR]//g; s/\\\\-/-/g'"
#define OPTIONS "grep -oE -- '(^|[ \"])--?[a-z][a-z-]*' | tr -d ' \"' | sort -u"
#define COMMANDS_IN "sed -nE 's/^(  |  .*\\| )?diorama \\[?([a-z]+).*/\\2/p' | sort"

static char **commands(void)
{
    g_autofree char *names =
        output_of("diorama --complete= | awk -F '\t' '$2 { print $1 }' | sort");
    assert_contains(names, "play");
    return g_strsplit(names, "\n", -1);
}

/* The headings of a command's own page, or else of its section of diorama(1). */
static char *options_in_manual(const char *command)
{
    return output_of("c=%s; if [ -f \"$TOP/man/diorama-$c.1\" ]; then page=diorama-$c s=OPTIONS; "
                     "else page=diorama s=$(echo $c | tr a-z A-Z | sed 's/DRIVE/PLAY|&/'); fi; "
                     "awk -v s=\"^($s)\\$\" '$1 == \".SH\" { is_in = $2 ~ s } "
                     "is_in && last == \".TP\"; { last = $0 }' \"$TOP/man/$page.1\" | " UNESCAPE
                     " | " OPTIONS,
                     command);
}

DEFINE_TEST(all_three_have_the_same_commands)
{
    g_auto(GStrv) names = commands();
    g_autofree char *completed = g_strjoinv("\n", names);
    assert_prints("diorama --help | " COMMANDS_IN, completed);
    assert_prints("sed -n '/^.SH SYNOPSIS/,/^.SH DESC/p' \"$TOP/man/diorama.1\" | " COMMANDS_IN,
                  completed);
}

DEFINE_TEST(all_three_have_the_same_options)
{
    g_auto(GStrv) names = commands();
    for (char **name = names; *name; name++) {
        g_autofree char *helped = output_of(
            "diorama %s --help | grep -oE '^  (-., )?--[a-z-]+' | grep -v -e '--help$' | " OPTIONS,
            *name);
        g_autofree char *manual = options_in_manual(*name);
        assert_true(*helped);
        assert_string_equal(helped, manual);

        g_autofree char *offered =
            output_of("diorama %s --complete=- | cut -f 1 | " OPTIONS, *name);
        g_autofree char *long_ones = output_of(
            "diorama %s --help | grep -oE '^  (-., )?--[a-z-]+' | " OPTIONS " | grep -e --", *name);
        assert_string_equal(offered, long_ones);
    }
}

DEFINE_TEST(each_help_leads_with_an_example)
{
    g_auto(GStrv) names = commands();
    for (char **name = names; *name; name++) {
        g_autofree char *script = g_strdup_printf("diorama help %s | sed -n 1p", *name);
        g_autofree char *example = g_strdup_printf("  *diorama %s*", *name);
        assert_prints(script, example);
    }
}

DEFINE_TEST(the_values_offered_are_those_that_an_option_takes)
{
    const char *cases[][2] = {
        {"play", "--renderer"}, {"play", "--events"}, {"check", "--format"}, {"diff", "--format"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *taken =
            output_of("diorama %s a %s=wrong 2>&1 | sed -n 's/,//g; s/.*one of /words /p'",
                      cases[i][0], cases[i][1]);
        g_autofree char *offered =
            output_of("diorama %s --complete=%s | xargs", cases[i][0], cases[i][1]);
        assert_string_equal(offered, taken);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(all_three_have_the_same_commands),
        TEST(all_three_have_the_same_options),
        TEST(each_help_leads_with_an_example),
        TEST(the_values_offered_are_those_that_an_option_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
