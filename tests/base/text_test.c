#include "support/test.h"

#include <math.h>

#include "base/text.h"

static void assert_made(char *made, const char *wanted)
{
    assert_string_equal(made, wanted);
    g_free(made);
}

DEFINE_TEST(a_decimal_number_may_be_spelt_in_any_way)
{
    const struct {
        const char *text;
        double number;
    } cases[] = {
        {"12", 12},  {"-0.5", -0.5}, {"+3", 3},       {".25", 0.25},   {"4.", 4},
        {"010", 10}, {"1e3", 1000},  {"25E-2", 0.25}, {" \t7\r\n", 7}, {"1e-999", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double number = -1;
        assert_true(text_to_number(cases[i].text, &number));
        assert_near(number, cases[i].number, 0);
    }
}

DEFINE_TEST(nothing_else_is_a_number)
{
    const char *wrong[] = {"",    " ",  "nan", "inf", "0x10",  "1,5",
                           "1 2", "1e", "--1", ".",   "1e999", "3px"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        double number = 42;
        if (text_to_number(wrong[i], &number))
            fail_msg("\"%s\" was taken", wrong[i]);
        assert_near(number, 42, 0);
    }
}

DEFINE_TEST(what_would_upset_a_terminal_is_escaped)
{
    assert_made(text_printable("café 地図"), "café 地図");
    assert_made(text_printable("a\n\x1b[2J\x7f"), "a\\u000a\\u001b[2J\\u007f");
    assert_made(text_printable("\xc2\x9b\xe2\x80\xa8"), "\\u009b\\u2028");
    assert_made(text_printable("caf\xe9!"), "caf\\xe9!");
    assert_made(text_printable("\xed\xa0\x80\xe5\x9c"), "\\xed\\xa0\\x80\\xe5\\x9c");
}

DEFINE_TEST(a_long_quote_is_cut_between_characters)
{
    assert_made(text_quoted("a\tb"), "\"a\\u0009b\"");
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 200; i++)
        g_string_append(text, "é");
    g_autofree char *wanted = g_strdup_printf("\"%s...\"", text->str);
    assert_made(text_quoted(g_string_append(text, "é")->str), wanted);
}

DEFINE_TEST(only_a_near_name_is_suggested)
{
    const char *names[] = {"x", "fill", "width", "height", "rotation", NULL};
    const char *near[][2] = {{"fil", "fill"},
                             {"widht", "width"},
                             {"HEIGHT", "height"},
                             {"rot", "rotation"},
                             {"hieght", "height"}};
    for (size_t i = 0; i < G_N_ELEMENTS(near); i++) {
        g_autofree char *wanted = g_strdup_printf("; did you mean \"%s\"?", near[i][1]);
        assert_made(text_suggestion(near[i][0], names), wanted);
    }
    g_autofree char *endless = g_strnfill(500, 'x');
    const char *far[] = {"", "q", "colour", endless};
    for (size_t i = 0; i < G_N_ELEMENTS(far); i++)
        assert_made(text_suggestion(far[i], names), "");
}

DEFINE_TEST(a_star_stands_for_any_text_and_nothing_else_is_special)
{
    static const char *const matching[][2] = {{"a", "a"},      {"*", ""},      {"a*", "ab"},
                                              {"*b*b", "abb"}, {"a**c", "ac"}, {"?", "?"}};
    static const char *const differing[][2] = {{"a", "ab"},    {"ab", "a"}, {"a*a", "a"},
                                               {"*b*b", "ab"}, {"?", "a"},  {"*", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(matching); i++) {
        assert_true(text_matches(matching[i][0], matching[i][1]));
        assert_false(text_matches(differing[i][0], differing[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_decimal_number_may_be_spelt_in_any_way),
        TEST(nothing_else_is_a_number),
        TEST(what_would_upset_a_terminal_is_escaped),
        TEST(a_long_quote_is_cut_between_characters),
        TEST(only_a_near_name_is_suggested),
        TEST(a_star_stands_for_any_text_and_nothing_else_is_special),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
