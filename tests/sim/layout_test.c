#include "support/game.h"

#define PIECES                                                                                     \
    "<template name='wall'><rect width='20' height='20'/></template>"                              \
    "<template name='coin'><rect " TEN "/></template>"

#define assert_corner(name, index, x, y)                                                           \
    do {                                                                                           \
        Box box = node_scene_bounds(nth_node(name, index));                                        \
        assert_near(box.left, x, 1e-9);                                                            \
        assert_near(box.top, y, 1e-9);                                                             \
    } while (0)

DEFINE_TEST(each_letter_centres_its_templates_in_its_cell)
{
    play(PIECES "<layout x='100' cell='20' key='#=wall *=wall+coin'>#. *</layout>");
    assert_int_equal(count_of("wall"), 2);
    assert_corner("wall", 0, 100, 0);
    assert_corner("wall", 1, 160, 0);
    assert_corner("coin", 0, 165, 5);
}

DEFINE_TEST(common_indentation_is_dropped_and_blank_rows_count)
{
    play(PIECES "<layout cell='20' key='#=wall'>\r\n      #\r\n\r\n    #\r\n  </layout>");
    assert_corner("wall", 0, 40, 0);
    assert_corner("wall", 1, 0, 40);
}

DEFINE_TEST(a_letter_may_be_any_character)
{
    play(PIECES "<layout cell='20' key='█=wall ==coin'>██=</layout>");
    assert_corner("wall", 1, 20, 0);
    assert_corner("coin", 0, 45, 5);
}

DEFINE_TEST(unknown_letters_and_templates_are_errors)
{
    assert_contains(faults_of(PIECES "<layout cell='20' key='#=wall'>#?</layout>"),
                    "the layout has \"?\", which its key does not explain");
    assert_contains(faults_of(PIECES "<layout cell='20' key='#=wal'>#</layout>"),
                    "did you mean \"wall\"");
}

DEFINE_TEST(a_key_of_the_wrong_form_is_an_error)
{
    static const char *const keys[] = {"#", "#=", "#wall", "#=wall+", "#=wall o"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        assert_contains(faults_of(PIECES "<layout cell='20' key='%s'>#</layout>", keys[i]),
                        "error");
}

DEFINE_TEST(a_template_cannot_lay_itself_out)
{
    assert_contains(faults_of("<template name='t'><layout cell='9' key='#=t'>#</layout></template>"
                              "<use template='t'/>"),
                    "error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(each_letter_centres_its_templates_in_its_cell),
        PLAY_TEST(common_indentation_is_dropped_and_blank_rows_count),
        PLAY_TEST(a_letter_may_be_any_character),
        PLAY_TEST(unknown_letters_and_templates_are_errors),
        PLAY_TEST(a_key_of_the_wrong_form_is_an_error),
        PLAY_TEST(a_template_cannot_lay_itself_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
