/* Pacing, chasing round walls, and the side of a touch. */
#include "support/game.h"

#define MAP "<map src='map.tmx'/>"

static void assert_paces_between(double least, double most)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (int tick = 0; tick < 900; tick++) {
        ticks(1);
        low = tick > 450 ? fmin(low, value("a.x")) : low;
        high = tick > 450 ? fmax(high, value("a.x")) : high;
    }
    assert_near(low, least, 1.01);
    assert_near(high, most, 1.01);
}

DEFINE_TEST(a_pacer_turns_at_a_wall_and_at_a_ledge_of_one_tile)
{
    write_wall_map("#..... ####.. ######", "");
    play(MAP "<rect id='a' x='30' " TEN "><pace speed='60'/></rect>");
    assert_paces_between(16, 54);
    play(MAP "<rect id='a' x='30' " TEN
             "><pace speed='60' ledges='false'/><stay inside='ground'/></rect>");
    assert_paces_between(64, 86);
}

DEFINE_TEST(a_pacer_takes_a_slope_both_ways)
{
    write_wall_map("...... ..^##. .#####", "");
    play(MAP "<shape of='spikes' slope='0 1'/><rect id='a' x='64' " TEN
             "><pace speed='60' direction='left'/></rect>");
    ticks(1);
    assert_value("a.x", 63);
    assert_paces_between(16, 70);
}

#define SIDES(other)                                                                               \
    "<on touch='a' with='" other "' side='bottom'>" COUNT "</on><on touch='a' with='" other        \
    "' side='left right top'><add var='m' value='1'/></on>"

DEFINE_TEST(a_touch_has_exactly_one_side)
{
    static const struct {
        const char *start, *velocity;
        int stomps;
    } cases[] = {{"x='100' y='0'", "vy='3000'", 1},   {"x='91' y='0'", "vy='300'", 1},
                 {"x='0' y='91'", "vx='300'", 0},     {"x='200' y='100'", "vx='-3000'", 0},
                 {"x='100' y='200'", "vy='-300'", 0}, {"x='45' y='40'", "vx='300' vy='300'", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play("<rect id='a' %s " TEN "><move %s/></rect><rect id='b' x='100' y='100' " TEN
             "/>" SIDES("b"),
             cases[i].start, cases[i].velocity);
        ticks(60);
        assert_value("n", cases[i].stomps);
        assert_value("m", 1 - cases[i].stomps);
    }
}

DEFINE_TEST(a_wall_is_met_while_the_floor_is_touched_and_a_seam_is_no_wall)
{
    write_wall_map(".....# ######", "");
    play(MAP "<rect id='a' y='6' " TEN "><platformer speed='60'/></rect>" SIDES("solid"));
    press("Right");
    ticks(65);
    assert_value("m", 0);
    ticks(30);
    assert_value("m", 1);
    assert_value("n", 1);
}

static const char MAZE[] = "######### #.#.....# #.#.###.# #...#...# #########";

#define GOAL "<rect id='goal' x='83' y='51' " TEN "/>"
#define CHASER(side)                                                                               \
    "<rect id='a' x='16' y='16' width='" side "' height='" side                                    \
    "'><chase target='goal' speed='60' around='solid'/></rect>"

DEFINE_TEST(a_chaser_of_any_size_that_fits_takes_the_short_way_through_a_maze)
{
    write_wall_map(MAZE, "");
    static const char *const chasers[] = {CHASER("16"), CHASER("11"), CHASER("3")};
    for (size_t i = 0; i < G_N_ELEMENTS(chasers); i++) {
        play(MAP GOAL "%s", chasers[i]);
        ticks((Tick)15 * 16);
        assert_near(value("a.x") + value("a.width") / 2, 88, 1e-6);
        assert_near(value("a.y") + value("a.height") / 2, 56, 1e-6);
    }
}

DEFINE_TEST(it_follows_walls_that_come_and_go_and_a_reload_changes_nothing)
{
    static const char scene[] =
        MAP GOAL CHASER("12") "<rect id='gate' tags='solid' x='64' y='16' width='4' "
                              "height='16'/><on after='1s'><remove node='gate'/></on>";
    write_wall_map(MAZE, "");
    double ends[2];
    for (int run = 0; run < 2; run++) {
        play(scene);
        ticks(59);
        assert_true(value("a.x") <= 20); /* there is no way yet, so it presses against the wall */
        for (int i = 0; i < 30; i++) {
            ticks(5);
            if (run)
                reload(scene);
        }
        ends[run] = value("a.x") * 1000 + value("a.y");
        ticks(100);
        assert_at("a", 82, 50);
    }
    assert_near(ends[0], ends[1], 0);
}

DEFINE_TEST(it_needs_no_map)
{
    play("<rect tags='solid' x='100' width='1' height='200'/><rect id='goal' x='150' " TEN
         "/>" CHASER("10"));
    ticks(500);
    assert_at("a", 150, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_pacer_turns_at_a_wall_and_at_a_ledge_of_one_tile),
        PLAY_TEST(a_pacer_takes_a_slope_both_ways),
        PLAY_TEST(a_touch_has_exactly_one_side),
        PLAY_TEST(a_wall_is_met_while_the_floor_is_touched_and_a_seam_is_no_wall),
        PLAY_TEST(a_chaser_of_any_size_that_fits_takes_the_short_way_through_a_maze),
        PLAY_TEST(it_follows_walls_that_come_and_go_and_a_reload_changes_nothing),
        PLAY_TEST(it_needs_no_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
