/* Stands in for libFuzzer: gives a target each input in kept/TARGET/, where the program's own name
 * is TARGET_test. A crash, a sanitizer's report or the alarm fails the test. */
#include "support/test.h"

#include <errno.h>
#include <unistd.h>

#include "fuzz/target.h"

enum { SECONDS_AN_INPUT = 60 };

DEFINE_TEST(every_kept_input_is_survived)
{
    const char *target = program_invocation_short_name;
    g_autofree char *folder = g_strdup_printf("%s/%.*s", project_path("tests/fuzz/kept"),
                                              (int)strcspn(target, "_"), target);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    assert_non_null(listing);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *data = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(path, &data, &size, NULL));
        g_autofree uint8_t *unterminated = g_memdup2(data, size);
        print_message("%s\n", name);
        alarm(SECONDS_AN_INPUT);
        LLVMFuzzerTestOneInput(unterminated, size);
    }
}

int main(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kept_input_is_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
