#include "base/fault_kind.h"
#include "support/check_levels.h"

static char *read_manual(void)
{
    g_autofree char *source = read_text(project_path("man/diorama-check.1"));
    GString *manual = g_string_new(source);
    g_string_replace(manual, "\\-", "-", 0);
    return g_string_free(manual, FALSE);
}

DEFINE_TEST(the_manual_lists_every_kind_and_no_other)
{
    g_autofree char *manual = read_manual();
    g_auto(GStrv) sections = g_regex_split_simple("\\.SH (?:KINDS|SCHEMAS)\n", manual, 0, 0);
    g_auto(GStrv) entries = g_strsplit(sections[1], ".TP\n", -1);
    assert_int_equal(g_strv_length(entries) - 1, FAULT_KIND_COUNT);
    for (FaultKind kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        assert_non_null(FAULT_KIND_NAMES[kind]);
        g_autofree char *entry = g_strdup_printf(".TP\n.B %s\n", FAULT_KIND_NAMES[kind]);
        assert_contains(sections[1], entry);
    }
}

DEFINE_TEST(the_manual_explains_every_option)
{
    g_autofree char *manual = read_manual();
    g_autoptr(Outcome) help = run_diorama("check --help");
    g_auto(GStrv) pieces = g_regex_split_simple("(--(?!help)[a-z]+)", help->out, 0, 0);
    assert_true(g_strv_length(pieces) > 1);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        assert_contains(manual, pieces[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_manual_lists_every_kind_and_no_other),
        TEST(the_manual_explains_every_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
