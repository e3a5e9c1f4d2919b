#include "support/test.h"

#include "base/path.h"

DEFINE_TEST(a_reference_starts_from_its_files_folder)
{
    const char *cases[][3] = {
        {"a.tmx", "b.png", "b.png"},
        {"maps/a.tmx", "../art/./b.png", "art/b.png"},
        {"../a.tmx", "../b.png", "../../b.png"},
        {"/m/a.tmx", "x//b.png", "/m/x/b.png"},
        {"m/a.tmx", "/art/b.png", "/art/b.png"},
        {"m/a.tmx", "C:/art/b.png", "C:/art/b.png"},
        {"m/a.tmx", "..", "."},
        {"/a.tmx", "../b.png", "/b.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = path_beside(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
    }
}

DEFINE_TEST(an_extension_is_the_last_one_in_any_case)
{
    assert_true(path_has_extension("a.b/c.TMX", ".tmx"));
    assert_false(path_has_extension("a.tmx.png", ".tmx"));
    assert_false(path_has_extension("a.tmx/c", ".tmx"));
    assert_false(path_has_extension("tmx", ".tmx"));
}

DEFINE_TEST(a_name_in_another_case_or_composition_is_found_unless_ambiguous)
{
    write_text("Art/Caf\xc3\xa9.PNG", "x");
    write_text("Art/Two", "x");
    write_text("Art/TWO", "x");
    g_autofree char *found = path_in_other_case("art/cafe\xcc\x81.png");
    assert_string_equal(found, "Art/Caf\xc3\xa9.PNG");
    assert_null(path_in_other_case("art/two"));
    assert_null(path_in_other_case("art/absent"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_reference_starts_from_its_files_folder),
        TEST(an_extension_is_the_last_one_in_any_case),
        TEST(a_name_in_another_case_or_composition_is_found_unless_ambiguous),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
