#include "support/replayed.h"

#define SNAKE "scenes/snake.xml"

/* With seed 0 the head starts in cell 25,13, with food in 35,10 and poison in 33,11. */
#define TO_FOOD "10r 3u "
#define ROUND_INTO_ITSELF "1r 1d 1l"

enum { STEP = 6, CELL = 16 };

#define assert_head_in(column, row) assert_place("head", 16 + (column)*CELL, 48 + (row)*CELL)

/* Plays a route such as "10r 3u", in cells, and gives the tick of its last step. */
static Tick follow(const char *route)
{
    static const char letters[] = "lrud";
    static const char *const keys[] = {"Left", "Right", "Up", "Down"};
    forget_input();
    Tick tick = 0;
    for (char *rest = NULL; *route; route = rest + 1 + strspn(rest + 1, " ")) {
        Tick steps = strtol(route, &rest, 10);
        log_tap(keys[strchr(letters, *rest) - letters], tick);
        tick += steps * STEP;
    }
    replay(SNAKE, tick);
    return tick;
}

DEFINE_TEST(food_grows_the_snake_and_comes_back_elsewhere)
{
    follow("10r 2u");
    assert_int_equal(count_copies("body"), 3);
    assert_place("food", 16 + 35 * CELL, 48 + 10 * CELL);
    follow(TO_FOOD "2u");
    assert_state("vars/score", 1);
    assert_int_equal(count_copies("body"), 4);
    assert_int_equal(count_copies("food"), 1);
    assert_int_equal(count_copies_at("food", 16 + 35 * CELL, 48 + 10 * CELL), 0);
}

/* In a field of one short row, most cells are the snake's. */
DEFINE_TEST(food_comes_back_only_on_a_free_cell)
{
    const char *scene = edited_scene(SNAKE, "x=\"16\" y=\"48\" width=\"816\" height=\"432\"",
                                     "x=\"416\" y=\"256\" width=\"112\" height=\"16\"");
    double eaten = 0;
    for (int seed = 0; seed < 12; seed++) {
        g_autofree char *arguments = g_strdup_printf("%s --seed %d", scene, seed);
        replay(arguments, (Tick)4 * STEP);
        double x = state_number("nodes/food/x");
        assert_true(x >= 416 && x < 416 + 112 && (int)x % CELL == 0);
        assert_true(x != state_number("nodes/head/x"));
        assert_int_equal(count_copies_at("body", x, 256), 0);
        eaten += state_number("vars/score");
    }
    assert_true(eaten >= 6);
}

DEFINE_TEST(each_border_kills_but_the_cell_before_it_does_not)
{
    static const char *const routes[][2] = {
        {"25r", "26r"}, {"13u", "14u"}, {"13d", "14d"}, {"1u 25l", "1u 26l"}};
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        follow(routes[i][0]);
        assert_state("vars/dead", 0);
        follow(routes[i][1]);
        assert_state("vars/dead", 1);
    }
}

DEFINE_TEST(poison_kills_but_passing_beside_it_does_not)
{
    follow("8r 1u 2r");
    assert_state("vars/dead", 0);
    follow("8r 2u");
    assert_int_equal(count_copies_at("poison", 16 + 33 * CELL, 48 + 11 * CELL), 1);
    assert_state("vars/dead", 1);
}

DEFINE_TEST(its_own_body_kills_but_not_the_cell_that_its_tail_leaves)
{
    follow("5r 3u " ROUND_INTO_ITSELF);
    assert_state("vars/dead", 0);
    follow(TO_FOOD ROUND_INTO_ITSELF);
    assert_state("vars/dead", 1);
}

DEFINE_TEST(each_portal_leads_to_the_other)
{
    follow("7u 17l");
    assert_head_in(42, 20);
    follow("7u 22l");
    assert_head_in(37, 20);
    assert_state("vars/dead", 0);
    follow("17r 12d");
    assert_head_in(8, 11);
    assert_state("vars/dead", 0);
    assert_int_equal(count_copies("body"), 3);
}

DEFINE_TEST(no_poison_lies_near_a_portal_or_ahead_at_the_start)
{
    replay(edited_scene(SNAKE, "count=\"8\"", "count=\"1200\""), 0);
    for (int cells = -3; cells <= 3; cells++) {
        assert_int_equal(count_copies_at("poison", 144 + cells * CELL, 144), 0);
        assert_int_equal(count_copies_at("poison", 688, 368 + cells * CELL), 0);
        assert_int_equal(count_copies_at("poison", 464 + cells * CELL, 256), 0);
    }
}

DEFINE_TEST(it_cannot_turn_back_even_with_two_quick_presses)
{
    follow("4r 2l");
    assert_head_in(31, 13);
    log_tap("Down", (Tick)6 * STEP);
    log_tap("Left", (Tick)6 * STEP);
    replay(SNAKE, (Tick)7 * STEP);
    assert_head_in(31, 14);
    replay(SNAKE, (Tick)8 * STEP);
    assert_head_in(30, 14);
    assert_state("vars/dead", 0);
}

DEFINE_TEST(death_tints_the_screen_then_restarts_with_the_high_score)
{
    Tick death = follow(TO_FOOD ROUND_INTO_ITSELF);
    replay(SNAKE, death + 59);
    assert_state("nodes/tint/opacity", 0.45);
    assert_head_in(35, 11);
    replay(SNAKE, death + 60);
    assert_state("nodes/tint/opacity", 0);
    assert_head_in(25, 13);
    assert_state("vars/dead", 0);
    assert_state("vars/score", 0);
    assert_state("vars/best", 1);
}

DEFINE_TEST(a_lower_score_leaves_the_high_score)
{
    input(0, "loaded", "'kept':{'best':7}");
    log_tap("Up", (Tick)10 * STEP);
    replay(SNAKE, (Tick)13 * STEP);
    assert_state("vars/score", 1);
    assert_state("vars/best", 7);
}

DEFINE_TEST(a_meal_and_a_portal_end_in_the_pinned_state)
{
    follow(TO_FOOD "7r 12d");
    assert_head_in(8, 8);
    assert_string_equal(state_hash(),
                        "719971c91bacbb8681cdda924624ee66f6a0ec16f6d4d96fd0a6bf2d7d579de5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(food_grows_the_snake_and_comes_back_elsewhere),
        GAME_TEST(food_comes_back_only_on_a_free_cell),
        GAME_TEST(each_border_kills_but_the_cell_before_it_does_not),
        GAME_TEST(poison_kills_but_passing_beside_it_does_not),
        GAME_TEST(its_own_body_kills_but_not_the_cell_that_its_tail_leaves),
        GAME_TEST(each_portal_leads_to_the_other),
        GAME_TEST(no_poison_lies_near_a_portal_or_ahead_at_the_start),
        GAME_TEST(it_cannot_turn_back_even_with_two_quick_presses),
        GAME_TEST(death_tints_the_screen_then_restarts_with_the_high_score),
        GAME_TEST(a_lower_score_leaves_the_high_score),
        GAME_TEST(a_meal_and_a_portal_end_in_the_pinned_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
