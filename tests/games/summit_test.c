#include "support/replayed.h"

#define SUMMIT "scenes/summit.xml"
#define WINNING_LOG "fixtures/summit-won.jsonl"
#define FOX "nodes/summit-1.tmx:start/"
#define BRIDGE_BEETLE "nodes/summit-1.tmx:critter#2/"

/* Starts the log with the inputs of the winning run that come before a tick. */
static void follow_the_winner_until(Tick end)
{
    g_autofree char *text = read_text(WINNING_LOG);
    char *line = text;
    while (*line && g_ascii_strtoull(line + strlen("{\"tick\":"), NULL, 10) < (guint64)end)
        line = strchr(line, '\n') + 1;
    *line = '\0';
    write_text("input.jsonl", "%s", text);
}

DEFINE_TEST(the_flag_can_be_reached_with_every_coin_and_enter_starts_a_new_game)
{
    use_log(WINNING_LOG);
    log_tap("Return", 7100);
    replay(SUMMIT, 7100);
    assert_state("vars/won", true);
    assert_state("vars/coins", 100);
    assert_state("nodes/summit-hud.xml:ending/opacity", 1);
    assert_string_equal(state_text("nodes/summit-3.tmx:start/animation"), "cheer");
    replay(SUMMIT, 7102);
    assert_state("vars/won", false);
    assert_state("vars/coins", 0);
    assert_int_equal(count_copies("coin"), 38);
}

DEFINE_TEST(landing_on_a_beetle_beats_it_and_bounces_the_fox)
{
    use_log(WINNING_LOG);
    replay(SUMMIT, 405);
    assert_int_equal(count_copies("critter"), 4);
    replay(SUMMIT, 406);
    assert_int_equal(count_copies("critter"), 3);
    assert_state(FOX "vy", -240);
    assert_state("vars/hearts", 3);
}

DEFINE_TEST(running_into_a_beetle_costs_a_heart_and_throws_the_fox_back)
{
    log_press("Right", 140);
    replay(SUMMIT, 317);
    assert_state("vars/hearts", 2);
    assert_int_equal(count_copies("critter"), 4);
    double hit_at = state_number(FOX "x");
    replay(SUMMIT, 332);
    assert_true(state_number(FOX "x") < hit_at - 16);
    assert_string_equal(state_text(FOX "animation"), "hurt");
    assert_state("vars/hearts", 2);
}

DEFINE_TEST(a_beetle_turns_at_a_ledge)
{
    replay(SUMMIT, 550);
    assert_state(BRIDGE_BEETLE "flip-x", true);
    replay(SUMMIT, 600);
    assert_state(BRIDGE_BEETLE "flip-x", false);
    assert_state(BRIDGE_BEETLE "y", 8 * 16);
}

DEFINE_TEST(a_drowned_fox_ignores_the_keys_and_wakes_at_the_campfire_with_its_coins)
{
    follow_the_winner_until(1617);
    hold("Right", 1680, 1720);
    hold("Left", 1740, 1760);
    replay(SUMMIT, 1740);
    assert_state("vars/hearts", 0);
    assert_int_equal(count_copies("critter"), 2);
    double sank_at = state_number(FOX "x");
    double coins = state_number("vars/coins");
    replay(SUMMIT, 1760);
    assert_state(FOX "x", sank_at);

    replay(SUMMIT, 1820);
    assert_state("vars/hearts", 3);
    assert_state(FOX "x", state_number("nodes/summit-1.tmx:camp-2/x"));
    assert_string_equal(state_text("nodes/summit-1.tmx:camp-2/animation"), "lit");
    assert_state("vars/coins", coins);
    assert_int_equal(count_copies("coin"), 38 - coins);
    assert_int_equal(count_copies("critter"), 4);
}

DEFINE_TEST(the_pause_stops_everything_until_it_is_closed)
{
    const char *moving[] = {FOX "x", FOX "y", BRIDGE_BEETLE "x", "nodes/summit-1.tmx:lift/x",
                            "nodes/summit-hud.xml:curtain/opacity"};
    double before[G_N_ELEMENTS(moving)];
    log_press("Right", 0);
    log_press("Space", 5);
    log_tap("P", 12);
    log_tap("P", 200);
    replay(SUMMIT, 13);
    assert_state("nodes/summit-hud.xml:menu/visible", true);
    for (size_t i = 0; i < G_N_ELEMENTS(moving); i++)
        before[i] = state_number(moving[i]);
    replay(SUMMIT, 200);
    for (size_t i = 0; i < G_N_ELEMENTS(moving); i++)
        assert_state(moving[i], before[i]);
    replay(SUMMIT, 203);
    for (size_t i = 0; i < G_N_ELEMENTS(moving); i++)
        assert_true(state_number(moving[i]) != before[i]);
}

DEFINE_TEST(the_menu_can_start_a_new_game)
{
    follow_the_winner_until(1617);
    log_tap("P", 1620);
    log_tap("Up", 1630);
    log_tap("Return", 1640);
    replay(SUMMIT, 1640);
    assert_string_equal(state_text("vars/checkpoint"), "camp-2");
    replay(SUMMIT, 1642);
    assert_string_equal(state_text("vars/checkpoint"), "start");
    assert_int_equal(count_copies("coin"), 38);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_flag_can_be_reached_with_every_coin_and_enter_starts_a_new_game),
        GAME_TEST(landing_on_a_beetle_beats_it_and_bounces_the_fox),
        GAME_TEST(running_into_a_beetle_costs_a_heart_and_throws_the_fox_back),
        GAME_TEST(a_beetle_turns_at_a_ledge),
        GAME_TEST(a_drowned_fox_ignores_the_keys_and_wakes_at_the_campfire_with_its_coins),
        GAME_TEST(the_pause_stops_everything_until_it_is_closed),
        GAME_TEST(the_menu_can_start_a_new_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
