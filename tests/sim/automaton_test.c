#include "support/game.h"

#define LIFE "<automaton id='a' columns='5' rows='4' cell='10' %s>%s</automaton>"

static void assert_cells(const char *rows)
{
    char found[] = "..... ..... ..... .....";
    for (int i = 0; i < 20; i++)
        found[i + i / 5] = cells_get(node("a")->cells, i % 5, i / 5) ? 'o' : '.';
    assert_string_equal(found, rows);
}

static bool lives_next(const Cells *cells, const Automaton *rule, int x, int y)
{
    Size size = cells->size;
    int count = 0;
    for (int i = 0; i < 9; i++)
        count += i != 4 && cells_get(cells, (x + i % 3 - 1 + size.width) % size.width,
                                     (y + i / 3 - 1 + size.height) % size.height);
    return (cells_get(cells, x, y) ? rule->survives : rule->born) >> count & 1;
}

DEFINE_TEST(any_rule_agrees_with_counting_cell_by_cell)
{
    static const int widths[] = {1, 2, 3, 63, 64, 65, 127, 128, 129};
    Random random = {1};
    for (int i = 0; i < 180; i++) {
        Size size = {widths[i % 9], 1 + below(&random, 6)};
        Automaton rule = {(uint16_t)below(&random, 512), (uint16_t)below(&random, 512)};
        Cells *cells = cells_create(size);
        for (int cell = 0; cell < size.width * size.height; cell++)
            cells_set(cells, cell % size.width, cell / size.width, below(&random, 2));
        for (int generation = 0; generation < 3; generation++) {
            Cells *wanted = cells_create(size);
            for (int y = 0; y < size.height; y++)
                for (int x = 0; x < size.width; x++)
                    cells_set(wanted, x, y, lives_next(cells, &rule, x, y));
            cells_advance(cells, &rule);
            assert_true(cells_equal(cells, wanted));
            cells_free(wanted);
        }
        cells_free(cells);
    }
}

DEFINE_TEST(a_pattern_may_have_headers_runs_and_line_breaks)
{
    play(LIFE, "",
         "\n  #N Name\n  #C bob\n  x = 5, y = 4, rule = B3/S23\n  b2o2$\n 5o$4bo! the end");
    assert_cells(".oo.. ..... ooooo ....o");
    assert_contains(faults_of(LIFE, "", "6o!"), "does not fit in 5 columns and 4 rows");
    assert_contains(faults_of(LIFE, "", "4$o!"), "does not fit");
    assert_contains(faults_of(LIFE, "", "oé"), "the pattern has \"é\"");
}

DEFINE_TEST(generations_follow_the_rule_and_the_clock)
{
    play(LIFE "<on when='a.generation = 1'><set var='n' value='a.population'/></on>",
         "rule='B1/S' every='50ms'", "o!");
    ticks(2);
    assert_cells("o.... ..... ..... .....");
    ticks(1);
    assert_cells(".o..o oo..o ..... oo..o");
    assert_value("n", 8);
}

DEFINE_TEST(a_random_fill_has_its_share_of_living_cells)
{
    play("<automaton id='a' columns='100' rows='100' random='0.3'/>");
    assert_near(cells_population(node("a")->cells), 3000, 200);
}

DEFINE_TEST(the_mouse_toggles_and_draws_even_while_frozen)
{
    play(LIFE, "x='100' scale='2' frozen='true'", "o!");
    click(100, 0);
    click(99, 30);
    click(200, 30);
    point_at(125, 25);
    press("Mouse Left");
    ticks(5);
    point_at(145, 25);
    ticks(1);
    release("Mouse Left");
    point_at(165, 25);
    ticks(20);
    assert_cells("..... .oo.. ..... .....");
    play(LIFE, "toggle='Mouse Right' frozen='true'", "");
    click(5, 5);
    point_at(15, 5);
    tap("Mouse Right");
    ticks(1);
    assert_cells(".o... ..... ..... .....");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(any_rule_agrees_with_counting_cell_by_cell),
        PLAY_TEST(a_pattern_may_have_headers_runs_and_line_breaks),
        PLAY_TEST(generations_follow_the_rule_and_the_clock),
        PLAY_TEST(a_random_fill_has_its_share_of_living_cells),
        PLAY_TEST(the_mouse_toggles_and_draws_even_while_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
