#include "support/course.h"

#define PLATFORM "map.tmx --walk=platform"
#define TALL "...... ...... ...... ...... ...... ...... ...... "

static double highest_between(const char *arguments, Tick from, Tick until)
{
    double highest = INFINITY;
    for (Tick tick = from; tick <= until; tick++) {
        walk(arguments, tick);
        highest = lesser(highest, walker_bottom());
    }
    return highest;
}

DEFINE_TEST(a_held_jump_reaches_its_height_and_a_tap_less_than_half)
{
    write_course("%s" START(40, 100), layer("name='Collision'", TALL "######"));
    hold("Space", 20, 80);
    assert_near(highest_between(PLATFORM, 40, 44), 112 - 3.25 * 16, 0.1);
    assert_near(highest_between(PLATFORM " --walk-jump 2", 35, 39), 112 - 32, 0.1);
    forget_input();
    log_tap("Space", 20);
    double height = 112 - highest_between(PLATFORM, 30, 34);
    assert_true(height > 8 && height < 26);
}

DEFINE_TEST(three_tiles_can_be_jumped_onto_but_not_four)
{
    log_press("Right", 0);
    hold("Space", 30, 90);
    write_course(
        "%s" START(24, 100),
        layer("name='Collision'", "...... ...... ...... ...... ...### ...### ...### ######"));
    walk(PLATFORM, 120);
    assert_place("player", 84, 64 - 14);
    write_course(
        "%s" START(24, 100),
        layer("name='Collision'", "...... ...... ...... ...### ...### ...### ...### ######"));
    walk(PLATFORM, 120);
    assert_place("player", 36, 112 - 14);
}

static void write_hill(void)
{
    write_course("%s" START(8, 56),
                 layer("name='ground'",
                       "............ ............ .../PP\\..... ../PPPP\\.... PPPPPPPPPPPP"));
}

DEFINE_TEST(slopes_are_walked_up_and_down_at_full_speed_and_on_the_ground)
{
    write_hill();
    log_press("Right", 10);
    double before = 0;
    for (Tick tick = 20; tick < 90; tick += 5) {
        walk(PLATFORM, tick);
        double rise = lesser(walker_right() - 32, 128 - walker_left());
        assert_near(walker_bottom(), 64 - CLAMP(rise, 0, 32), 1e-4);
        if (before > 0)
            assert_near(walker_left() - before, 5 * 7 * 16 / 60.0, 1e-4);
        before = walker_left();
    }
    assert_true(before > 128);
}

DEFINE_TEST(it_stands_still_on_a_slope)
{
    write_hill();
    hold("Right", 10, 30);
    walk(PLATFORM, 50);
    double left = walker_left();
    assert_true(walker_bottom() < 60 && walker_bottom() > 36);
    walk(PLATFORM, 600);
    assert_near(walker_left(), left, 1e-6);
}

static void write_floor_with(const char *object)
{
    write_course("%s<objectgroup name='Collision'>%s</objectgroup>" START(8, 100),
                 layer("name='Collision'", TALL "######"), object);
}

DEFINE_TEST(a_steep_face_cannot_be_run_up)
{
    write_floor_with("<object x='40' y='112'><polygon points='0,0 20,-80 56,-80 56,0'/></object>");
    log_press("Right", 0);
    walk(PLATFORM, 200);
    assert_near(walker_bottom(), 112, 1e-4);
    assert_near(walker_right(), 40, 1e-4);
}

DEFINE_TEST(a_lip_is_stepped_over_but_a_step_is_not)
{
    write_floor_with("<object x='30' y='110' width='20' height='2'/><object x='70' y='106' "
                     "width='20' height='6'/>");
    log_press("Right", 0);
    walk(PLATFORM, 200);
    assert_place("player", 58, 98);
}

DEFINE_TEST(a_one_way_platform_is_jumped_through_stood_on_and_dropped_through)
{
    write_course("%s" START(40, 100),
                 layer("name='a'", "...... ...... ...... ...... ...... .----. ...... PPPPPP"));
    hold("Space", 20, 60);
    walk(PLATFORM, 100);
    assert_near(walker_bottom(), 80, 1e-4);
    hold("S", 100, 103);
    walk(PLATFORM, 160);
    assert_near(walker_bottom(), 112, 1e-4);
}

DEFINE_TEST(a_ladder_is_climbed_hung_on_stood_on_and_descended)
{
    write_course("%s" START(40, 100),
                 layer("name='a'", "...... ...... ..H... ..H... ..H... ..H... ..H... PPPPPP"));
    hold("Up", 20, 40);
    walk(PLATFORM, 100);
    assert_near(walker_bottom(), 112 - 20 * 7 * 16 * 0.75 / 60, 1e-4);
    hold("Up", 100, 200);
    walk(PLATFORM, 220);
    assert_near(walker_bottom(), 32, 1e-4);
    hold("Down", 220, 400);
    walk(PLATFORM, 420);
    assert_place("player", 34, 98);
}

DEFINE_TEST(it_jumps_off_a_ladder)
{
    write_course("%s" START(40, 100),
                 layer("name='a'", "...... ...... ..H... ..H... ..H... ..H... ..H... PPPPPP"));
    hold("Up", 20, 30);
    hold("Space", 40, 100);
    assert_near(highest_between(PLATFORM, 60, 64), 112 - 14 - 52, 0.1);
}

static double bottom_after_jumping_at(Tick tick)
{
    forget_input();
    log_press("Right", 10);
    log_press("Space", tick);
    walk(PLATFORM, tick + 10);
    return walker_bottom();
}

DEFINE_TEST(a_jump_still_works_just_after_a_ledge)
{
    write_course("%s" START(8, 105), layer("name='Collision'", TALL "##.... " TALL "......"));
    /* Its left side passes the ledge in tick 28. */
    assert_true(bottom_after_jumping_at(32) < 100);
    assert_true(bottom_after_jumping_at(38) > 112);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_held_jump_reaches_its_height_and_a_tap_less_than_half),
        GAME_TEST(three_tiles_can_be_jumped_onto_but_not_four),
        GAME_TEST(slopes_are_walked_up_and_down_at_full_speed_and_on_the_ground),
        GAME_TEST(it_stands_still_on_a_slope),
        GAME_TEST(a_steep_face_cannot_be_run_up),
        GAME_TEST(a_lip_is_stepped_over_but_a_step_is_not),
        GAME_TEST(a_one_way_platform_is_jumped_through_stood_on_and_dropped_through),
        GAME_TEST(a_ladder_is_climbed_hung_on_stood_on_and_descended),
        GAME_TEST(it_jumps_off_a_ladder),
        GAME_TEST(a_jump_still_works_just_after_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
