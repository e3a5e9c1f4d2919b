#include "support/game.h"

#define HERO "<rect id='a' y='190' " TEN "><platformer speed='60' %s/></rect>"
#define LEDGE "<rect tags='solid' y='200' width='20' height='10'/>"

static double highest_rise(int count)
{
    double top = INFINITY;
    for (int i = 0; i < count; i++) {
        ticks(1);
        top = lesser(top, value("a.y"));
    }
    return 190 - top;
}

DEFINE_TEST(a_held_jump_reaches_its_height_once_and_a_tap_less)
{
    play(HERO LEDGE, "jump-height='40' gravity='900' jump='Z'");
    ticks(2);
    press("Z");
    assert_near(highest_rise(60), 40, 0.05);
    assert_near(highest_rise(60), 0, 0);
    release("Z");
    tap("Z");
    assert_near(highest_rise(60), 14, 2);
    play(HERO LEDGE, "");
    ticks(2);
    press("Pad A");
    assert_near(highest_rise(60), 56, 0.05);
}

DEFINE_TEST(a_platformer_gains_speed_by_its_acceleration)
{
    play(HERO LEDGE, "acceleration='600' left='A' right='D'");
    press("D");
    ticks(3);
    assert_value("a.vx", 30);
    ticks(6);
    assert_value("a.vx", 60);
}

DEFINE_TEST(a_jump_works_for_a_tenth_of_a_second_after_a_ledge)
{
    for (int late = 1; late <= 9; late++) {
        play(HERO LEDGE, "");
        press("Right");
        while (value("a.y") == 190)
            ticks(1);
        ticks(late - 1);
        press("Space");
        ticks(1);
        assert_int_equal(value("a.vy") < 0, late <= 5);
    }
}

DEFINE_TEST(a_jump_works_for_a_tenth_of_a_second_before_a_landing)
{
    /* A fall of 50 pixels ends in tick 18. */
    for (int early = 1; early <= 9; early++) {
        play("<rect id='a' y='140' " TEN "><platformer speed='60'/></rect>" LEDGE);
        ticks(18 - early);
        press("Space");
        ticks(early + 1);
        assert_int_equal(value("a.vy") < 0, early <= 5);
    }
}

DEFINE_TEST(a_platformer_rides_a_platform_any_way_in_either_order)
{
    static const Vec ways[] = {{60, 0}, {-60, 60}, {60, -60}, {0, 180}, {0, -3000}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(ways); i++) {
        g_autofree char *lift =
            g_strdup_printf("<rect id='lift' tags='solid' x='-20' y='200' width='50' height='10'>"
                            "<on after='100ms'><set vx='%g' vy='%g'/></on></rect>",
                            ways[i / 2].x, ways[i / 2].y);
        play("%s" HERO "%s<on touch='a' with='lift'>" COUNT "</on>", i % 2 ? lift : "", "",
             i % 2 ? "" : lift);
        for (int tick = 0; tick < 60; tick++) {
            ticks(1);
            assert_true(node("a")->state.is_grounded);
        }
        assert_near(value("a.x"), value("lift.x") + 20, 1e-5);
        assert_near(value("a.y"), value("lift.y") - 10, 1e-5);
        assert_value("n", 1);
    }
}

DEFINE_TEST(step_takes_a_cell_for_each_press_and_stops_at_solid_things)
{
    play("<group x='7' scale='2'><rect id='a' " TEN "><step/></rect>"
         "<rect tags='solid' x='30' " TEN "/></group>"
         "<rect id='b' y='100' " TEN "><step size='16'/></rect>");
    tap("Right");
    tap("Right");
    press("Right");
    ticks(20);
    assert_at("a", 20, 0);
    assert_at("b", 48, 100);
}

DEFINE_TEST(a_small_stepper_touches_what_stops_it)
{
    play("<rect id='a' " TEN "><step size='32'/></rect><rect tags='solid' x='32' " TEN "/>"
         "<on touch='a' with='solid'>" COUNT "</on>");
    tap("Right");
    ticks(3);
    assert_at("a", 0, 0);
    assert_value("n", 1);
}

DEFINE_TEST(step_pushes_one_crate_but_not_two_nor_into_a_wall)
{
    play("<rect id='a' " TEN "><step push='crate'/></rect><rect id='b' tags='crate' x='10' " TEN
         "/>"
         "<rect tags='crate' x='30' " TEN "/><rect id='c' tags='crate' x='10' y='10' " TEN "/>"
         "<rect tags='solid' x='10' y='30' " TEN "/>");
    for (int i = 0; i < 6; i++) {
        tap(i < 3 ? "Right" : "Down");
        ticks(1);
    }
    assert_at("a", 10, 10);
    assert_at("b", 20, 0);
    assert_at("c", 10, 20);
}

DEFINE_TEST(a_running_stepper_takes_quick_turns_in_order_and_never_reverses)
{
    play("<rect id='a' x='50' y='50' " TEN "><step every='100ms' direction='right' "
         "reverse='false'/></rect><rect id='b' " TEN "><step every='100ms'/></rect>");
    ticks(6);
    assert_at("b", 0, 0);
    tap("Left");
    tap("Up");
    tap("Left");
    ticks(6);
    assert_at("a", 60, 40);
    ticks(12);
    assert_at("a", 40, 40);
}

DEFINE_TEST(a_stepper_wraps_onto_the_first_cell)
{
    play("<rect id='a' x='310' " TEN "><step/><wrap/></rect>");
    tap("Right");
    tap("Up");
    ticks(2);
    assert_at("a", 0, 230);
}

DEFINE_TEST(a_walker_steps_round_a_corner_that_it_overlaps_by_less_than_a_pixel)
{
    const struct {
        const char *y;
        double end_x, end_y;
    } cases[] = {{"0.1", 40, 0}, {"19.5", 40, 20}, {"1", 10, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play("<rect id='a' y='%s' " TEN "><walk speed='60'/></rect>"
             "<rect tags='solid' x='20' y='10' " TEN "/>",
             cases[i].y);
        press("Right");
        ticks(40);
        release("Right");
        assert_near(value("a.x"), cases[i].end_x, 1e-6);
        assert_near(value("a.y"), cases[i].end_y, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_held_jump_reaches_its_height_once_and_a_tap_less),
        PLAY_TEST(a_platformer_gains_speed_by_its_acceleration),
        PLAY_TEST(a_jump_works_for_a_tenth_of_a_second_after_a_ledge),
        PLAY_TEST(a_jump_works_for_a_tenth_of_a_second_before_a_landing),
        PLAY_TEST(a_platformer_rides_a_platform_any_way_in_either_order),
        PLAY_TEST(step_takes_a_cell_for_each_press_and_stops_at_solid_things),
        PLAY_TEST(a_small_stepper_touches_what_stops_it),
        PLAY_TEST(step_pushes_one_crate_but_not_two_nor_into_a_wall),
        PLAY_TEST(a_running_stepper_takes_quick_turns_in_order_and_never_reverses),
        PLAY_TEST(a_stepper_wraps_onto_the_first_cell),
        TEST(a_walker_steps_round_a_corner_that_it_overlaps_by_less_than_a_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
