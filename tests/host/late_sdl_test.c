#include "support/test.h"

#include "support/program.h"

/* If this fails, the program calls a function of SDL that src/host/late_sdl.c does not list. */
DEFINE_TEST(the_program_starts_without_sdl)
{
    g_autoptr(Outcome) libraries = run_script("ldd \"$DIORAMA\"");
    assert_contains(libraries->out, "libglib");
    assert_null(strstr(libraries->out, "libSDL"));
}

DEFINE_TEST(a_broken_sdl_is_named_when_it_is_needed)
{
    write_text("libSDL2-2.0.so.0", "This is no library.");
    write_text("a.xml", "<scene width='8' height='8'/>");
    g_autoptr(Outcome) drawn =
        run_script("LD_LIBRARY_PATH=$PWD \"$DIORAMA\" render a.xml -o a.png");
    assert_int_equal(drawn->status, 0);
    g_autoptr(Outcome) shown = run_script("LD_LIBRARY_PATH=$PWD \"$DIORAMA\" play a.xml");
    assert_int_equal(shown->status, 127);
    assert_contains(shown->err, "diorama: cannot load SDL: ");
    assert_contains(shown->err, "libSDL2-2.0.so.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_program_starts_without_sdl),
        TEST(a_broken_sdl_is_named_when_it_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
