#include "support/replayed.h"

#define LIFE "scenes/life.xml"
#define GLIDER "scenes/glider.xml"
#define GENERATION "nodes/life/generation"
#define POPULATION "nodes/life/population"

DEFINE_TEST(a_generation_takes_three_ticks)
{
    replay(LIFE, 59);
    assert_state(GENERATION, 19);
    replay(LIFE, 60);
    assert_state(GENERATION, 20);
}

DEFINE_TEST(the_start_is_random_and_return_gives_another)
{
    replay(LIFE, 0);
    double first = state_number(POPULATION);
    assert_near(first, 0.3 * 160 * 100, 300);
    replay(LIFE " --seed 1", 0);
    assert_true(state_number(POPULATION) != first);
    log_tap("Return", 30);
    replay(LIFE, 31);
    assert_state(GENERATION, 0);
    assert_true(state_number(POPULATION) != first);
}

DEFINE_TEST(the_glider_wraps_and_comes_home)
{
    /* It goes one cell in four generations, and 200 cells are whole laps of both 40 and 25. */
    g_autoptr(Image) home = played(GLIDER, 200 * 4 * 3);
    g_autoptr(Image) start = played(GLIDER, 0);
    for (int y = 10; y < 500; y += 20)
        for (int x = 10; x < 800; x += 20)
            assert_int_equal(pixel_at(home, x, y), pixel_at(start, x, y));
    replay(GLIDER, 2400);
    assert_state(GENERATION, 800);
    assert_state(POPULATION, 5);
}

DEFINE_TEST(space_pauses_and_goes_on)
{
    log_tap("Space", 30);
    log_tap("Space", 100);
    replay(GLIDER, 100);
    assert_state(GENERATION, 10);
    replay(GLIDER, 130);
    assert_state(GENERATION, 20);
}

DEFINE_TEST(a_click_toggles_a_cell_but_not_from_the_bar)
{
    log_tap("Space", 0);
    log_click(410, 210, 1);
    log_click(419, 219, 2);
    log_click(410, 510, 3);
    replay(GLIDER, 2);
    assert_state(POPULATION, 6);
    replay(GLIDER, 4);
    assert_state(POPULATION, 5);
}

DEFINE_TEST(a_quick_drag_leaves_no_gaps)
{
    log_tap("Space", 0);
    input(1, "mouse_button_down", "'button':'Left','x':210,'y':210");
    input(2, "mouse_motion", "'x':390,'y':210");
    input(3, "mouse_motion", "'x':390,'y':310");
    replay(GLIDER, 5);
    assert_state(POPULATION, 5 + 10 + 5);
}

DEFINE_TEST(tab_changes_scene_both_ways)
{
    hold("Tab", 10, 20);
    log_tap("Tab", 30);
    replay(LIFE, 30);
    assert_state(POPULATION, 5);
    replay(LIFE, 31);
    assert_true(state_number(POPULATION) > 4000);
}

DEFINE_TEST(both_scenes_end_in_their_pinned_states)
{
    log_click(70, 70, 4);
    replay(LIFE, 300);
    assert_string_equal(state_hash(),
                        "3fa675222744e4524f2dcdfb377e21a1129981e02eebaafdee360848f80dfb88");
    replay(GLIDER, 300);
    assert_string_equal(state_hash(),
                        "542fca3d88296ca6f976b4fd9ba015ed0fa9ffed618f6ec853e10b9c7d530ba9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_generation_takes_three_ticks),
        GAME_TEST(the_start_is_random_and_return_gives_another),
        GAME_TEST(the_glider_wraps_and_comes_home),
        GAME_TEST(space_pauses_and_goes_on),
        GAME_TEST(a_click_toggles_a_cell_but_not_from_the_bar),
        GAME_TEST(a_quick_drag_leaves_no_gaps),
        GAME_TEST(tab_changes_scene_both_ways),
        GAME_TEST(both_scenes_end_in_their_pinned_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
