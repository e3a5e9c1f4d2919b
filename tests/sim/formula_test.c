#include "support/game.h"

#define THINGS                                                                                     \
    "<var name='two' value='2'/><var name='hit-points' value='7'/>"                                \
    "<group x='100' scale='2'><rect id='a' tags='t' x='5' y='10' " TEN                             \
    "><var name='hp' value='3'/></rect></group>"                                                   \
    "<rect id='b' tags='t' x='145' y='65' " TEN "/><template name='none'><rect " TEN               \
    "/></template>"

DEFINE_TEST(formulas_have_their_values)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"10 - 3 - 2", 5},
        {"12 / 2 / 3", 2},
        {"2 * 7 % 4", 2},
        {"-1 % 5", 4},
        {"1 / 0", 0},
        {"1 % 0", 0},
        {"-two * -two", 4},
        {"- -two", 2},
        {"hit-points - two", 5},
        {"250ms + 1.5s", 1.75},
        {"true + true + false", 2},
        {"0.1 + 0.2 = 0.3", 1},
        {"1 != 1", 0},
        {"2 > 1 + 1", 0},
        {"2 >= 2", 1},
        {"1 &lt; 2", 1},
        {"3 &lt;= 2", 0},
        {"2 above 1", 1},
        {"2 below 1", 0},
        {"1 or 0 and 0", 1},
        {"not 0 and 0", 0},
        {"not 1 = 2", 1},
        {"not not 5", 1},
        {"min(1, -2)", -2},
        {"max(1, min(5, 3))", 3},
        {"abs(-3)", 3},
        {"sin(30)", 0.5},
        {"cos(-180)", -1},
        {"floor(-1.5)", -2},
        {"round(2.5)", 3},
        {"random(4, 4)", 4},
        {"count(t)", 2},
        {"count(none)", 0},
        {"distance(a, b)", 50},
        {"distance(t, t)", 50},
        {"touching(a, b)", 0},
        {"touching(a, b, 30, 40)", 1},
        {"touching(a, b, 15, 40)", 0},
        {"held(A, jump)", 1},
        {"held(A)", 0},
        {"a.hp", 3},
        {"a.x", 5},
        {"none.x", 0},
        {"a.left", 110},
        {"a.right", 130},
        {"a.top", 20},
        {"a.bottom", 40},
        {"a.center-x", 120},
        {"a.center-y", 30},
        {"a.heading", 0},
        {"a.grounded", 0},
        {"a.visible", 1},
        {"pointer.x * pointer.y", 123 * 34},
        {"distance(a, pointer)", 5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play(THINGS "<on key='Space'><set var='n' value='%s'/></on>", cases[i].text);
        point_at(123, 34);
        press("Space");
        ticks(1);
        if (fabs(value("n") - cases[i].value) > 1e-9)
            fail_msg("%s is %g", cases[i].text, value("n"));
    }
}

DEFINE_TEST(random_gives_every_whole_number_in_its_range)
{
    play("<on every='0'><set var='n' value='random(3, -1)'/></on>");
    unsigned seen = 0;
    for (int i = 0; i < 100; i++) {
        ticks(1);
        assert_near(value("n"), round(value("n")), 0);
        seen |= 1U << (int)(value("n") + 1);
    }
    assert_int_equal(seen, 0x1f);
}

DEFINE_TEST(the_nearest_variable_of_a_name_is_meant)
{
    play("<group id='g'><var name='n' value='5'/><rect " TEN "><on start='true'>" COUNT
         "<set var='m' value='n'/></on></rect></group>");
    assert_value("n", 0);
    assert_value("g.n", 6);
    assert_value("m", 6);
}

DEFINE_TEST(a_wrong_formula_says_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"1 +", "expected a number, a text or a name at the end"},
        {"(1", "expected a closing bracket"},
        {"abs(1, 2)", "expected a closing bracket at \", 2)\""},
        {"min(1)", "expected a comma"},
        {"touching(a, b, 1)", "expected a comma"},
        {"1 2", "expected an operator"},
        {"count()", "expected a name"},
        {"a.", "expected a name at the end"},
        {"1.2.3", "expected a number of at most"},
        {"100000001", "expected a number of at most"},
        {"flor(1)", "there is no function \"flor\"; did you mean \"floor\"?"},
        {"pointer.z", "the pointer has only x and y"},
        {"a.fill", "is a colour, not a number"},
        {"two-1", "put spaces round the minus"},
        {"a.x-1", "put spaces round the minus"},
        {"a.widht", "did you mean \"width\"?"},
        {"hit-point", "did you mean \"hit-points\"?"},
        {"hp", "the scene has no variable \"hp\""},
        {"b.hp", "b has no variable, field or property \"hp\""},
        {"nome.x", "did you mean \"none\"?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *faults = faults_of(THINGS "\n<on when='%s'/>", cases[i][0]);
        assert_contains(faults, "scene.xml:2:");
        assert_contains(faults, cases[i][1]);
        assert_string_equal(strchr(faults, '\n'), "\n");
    }
    g_autofree char *brackets = g_strnfill(5000, '(');
    assert_contains(faults_of("<on when='%s'/>", brackets), "the limit of 200 parts");
}

DEFINE_TEST(a_wrong_name_has_its_line_and_the_nearest_name)
{
    static const char *const cases[][2] = {
        {"<on key='A'><remove node='heor'/></on>", "\"heor\"; did you mean \"hero\"?"},
        {"<on touch='hero' with='shott'/>", "did you mean \"shot\"?"},
        {"<on key='A'><add var='scor' value='1'/></on>", "did you mean \"score\"?"},
        {"<on key='A'><restart carry='scor'/></on>", "did you mean \"score\"?"},
        {"<on key='A'><spawn template='shoot'/></on>", "did you mean \"shot\"?"},
        {"<use template='shoot'/>", "did you mean \"shot\"?"},
        {"<on key='A'><animate node='hero' name='idel'/></on>", "did you mean \"idle\"?"},
        {"<on key='Spcae'/>", "did you mean \"Space\"?"},
        {"<on key='Tab Return Escape'/>", "put commas between keys"},
        {"<action name='fire' keys='Spcae'/>", "did you mean \"Space\"?"},
        {"<text>{scor}</text>", "did you mean \"score\"?"},
        {"<on every='100'/>", "a time such as 100ms or 2s"},
        {"<on key='A' every='1s'/>", "exactly one of"},
        {"<on key='A'><remove/></on>", "needs the attribute \"node\""},
        {"<on key='A'><set var='hero.left' value='1'/></on>", "something that can be changed"},
    };
    write_png("s.png", "r", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *faults =
            faults_of("<var name='score'/><template name='shot'><group/></template>"
                      "<sprite id='hero' src='s.png'><animation name='idle'/></sprite>\n\n%s",
                      cases[i][0]);
        assert_contains(faults, "scene.xml:3:");
        assert_contains(faults, cases[i][1]);
    }
}

DEFINE_TEST(text_shows_values_to_two_decimals)
{
    play("<text id='t'>{{n}} {n} {n / 3} {n / 40} {0 - n / 100000}</text>"
         "<on key='A'><set var='n' value='100'/></on>");
    assert_string_equal(text_block_content(node("t")->text.block), "{n} 0 0 0 0");
    tap("A");
    ticks(1);
    assert_string_equal(text_block_content(node("t")->text.block), "{n} 100 33.33 2.5 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(formulas_have_their_values),
        PLAY_TEST(random_gives_every_whole_number_in_its_range),
        PLAY_TEST(the_nearest_variable_of_a_name_is_meant),
        PLAY_TEST(a_wrong_formula_says_what_is_wrong),
        PLAY_TEST(a_wrong_name_has_its_line_and_the_nearest_name),
        PLAY_TEST(text_shows_values_to_two_decimals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
