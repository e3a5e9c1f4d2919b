#include "support/replayed.h"

#define TITLE "scenes/arena.xml"
#define FIGHT "scenes/arena-fight.xml"
#define HERO "nodes/arena.tmx:player/"

static int count_enemies(void)
{
    return count_copies("slime") + count_copies("bat");
}

DEFINE_TEST(the_title_waits_for_space_and_then_twenty_enemies_come)
{
    log_tap("Space", 200);
    replay(TITLE, 200);
    assert_int_equal(count_enemies(), 0);
    replay(TITLE, 201);
    assert_int_equal(count_enemies(), 20);
    assert_state("vars/hp", 5);
    double start = state_number("nodes/arena.tmx:slime/x");
    replay(TITLE, 261);
    assert_near(state_number("nodes/arena.tmx:slime/x") - start, 24, 0.1);
}

DEFINE_TEST(the_hero_is_animated_as_he_walks)
{
    hold("A", 0, 20);
    replay(FIGHT, 20);
    assert_string_equal(state_text(HERO "animation"), "walk");
    assert_state(HERO "flip-x", true);
    replay(FIGHT, 40);
    assert_string_equal(state_text(HERO "animation"), "idle");
}

DEFINE_TEST(one_bullet_wounds_a_slime_and_the_second_kills_it)
{
    log_tap("Space", 0);
    log_tap("Space", 60);
    replay(FIGHT, 10);
    assert_int_equal(count_copies("shot"), 1);
    replay(FIGHT, 60);
    assert_int_equal(count_copies("shot"), 0);
    assert_state("nodes/arena.tmx:slime#2/vars/health", 1);
    replay(FIGHT, 100);
    assert_int_equal(count_enemies(), 19);
    assert_state("vars/score", 10);
}

DEFINE_TEST(two_triggers_shoot_no_faster_than_one)
{
    log_press("Space", 0);
    input(0, "mouse_button_down", "'button':'Left','x':480,'y':100");
    replay(FIGHT, 5);
    assert_int_equal(count_copies("shot"), 1);
    assert_state("nodes/shot/vy", -300);
}

DEFINE_TEST(walls_stop_the_hero_and_his_bullets)
{
    log_press("Up", 0);
    replay(FIGHT, 170);
    assert_near(state_number(HERO "y"), 3 * 16 - 4, 0.01);
    log_tap("Space", 170);
    replay(FIGHT, 174);
    assert_int_equal(count_copies("shot"), 0);
    assert_near(state_number(HERO "y"), 3 * 16 - 4, 0.01);
}

DEFINE_TEST(a_crowd_takes_one_hit_point_a_second)
{
    replay(FIGHT, 420);
    double before = state_number("vars/hp");
    assert_true(before > 1 && before < 5);
    replay(FIGHT, 480);
    assert_state("vars/hp", before - 1);
}

DEFINE_TEST(a_fallen_hero_sees_his_score_and_may_fight_again)
{
    hold("Space", 0, 20);
    log_tap("Return", 900);
    replay(FIGHT, 900);
    assert_true(state_has("nodes/lost") && !state_has("nodes/won"));
    assert_state("vars/score", 10);
    replay(FIGHT, 901);
    assert_int_equal(count_enemies(), 20);
    assert_state("vars/score", 0);
    assert_state("vars/hp", 5);
}

DEFINE_TEST(clearing_the_arena_wins)
{
    use_log("fixtures/arena-won.jsonl");
    replay(TITLE, 700);
    assert_true(state_has("nodes/won") && !state_has("nodes/lost"));
    assert_state("vars/score", 200);
    assert_state("vars/hp", 5);
}

DEFINE_TEST(the_thick_of_the_fight_is_in_the_pinned_state)
{
    use_log("fixtures/arena-won.jsonl");
    replay(TITLE, 360);
    assert_string_equal(state_hash(),
                        "5b37e222f7ea8d64490262734a10f2a617cb5bffec307131a80a0d8c99b30e5d");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_title_waits_for_space_and_then_twenty_enemies_come),
        GAME_TEST(the_hero_is_animated_as_he_walks),
        GAME_TEST(one_bullet_wounds_a_slime_and_the_second_kills_it),
        GAME_TEST(two_triggers_shoot_no_faster_than_one),
        GAME_TEST(walls_stop_the_hero_and_his_bullets),
        GAME_TEST(a_crowd_takes_one_hit_point_a_second),
        GAME_TEST(a_fallen_hero_sees_his_score_and_may_fight_again),
        GAME_TEST(clearing_the_arena_wins),
        GAME_TEST(the_thick_of_the_fight_is_in_the_pinned_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
