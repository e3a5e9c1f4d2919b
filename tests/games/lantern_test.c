#include "support/replayed.h"

#include <math.h>
#include <string.h>

#define GAME "scenes/lantern.xml"
#define WON "fixtures/lantern-won.jsonl"
#define VILLAGE "nodes/lantern-village.tmx:"
#define HOUSE "nodes/lantern-house.tmx:"
#define CAVE "nodes/lantern-cave.tmx:"

/* Ticks of the winning log at which no key is down. */
enum {
    IN_THE_HOUSE = 416,
    BACK_WITH_THE_KEY = 812,
    IN_THE_CAVE = 1249,
    OUT_WITH_THE_LANTERN = 2225,
    THE_END = 2800,
};

/* Logs the first `length` ticks of the winning log, as if its game had begun at `start`. */
static void follow_the_win(Tick start, Tick length)
{
    g_autofree char *text = read_text(WON);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line; line++) {
        Tick tick = (Tick)json_field(*line, "tick");
        const char *key = strstr(*line, "\"key\":");
        assert_non_null(key);
        if (tick < length)
            input(start + tick, strstr(*line, "key_down") ? "key_down" : "key_up", "%.*s",
                  (int)strcspn(key, "}"), key);
    }
}

DEFINE_TEST(bringing_the_lantern_home_lights_the_village)
{
    use_log(WON);
    replay(GAME, OUT_WITH_THE_LANTERN);
    assert_string_equal(state_text("vars/quest"), "found");
    assert_state(VILLAGE "Night/opacity", 0);
    replay(GAME, THE_END);
    assert_string_equal(state_text("vars/quest"), "lit");
    assert_string_equal(state_text("vars/speaker"), "The End");
    assert_state(VILLAGE "Night/opacity", 1);
}

DEFINE_TEST(a_sign_speaks_its_property_a_page_at_a_time)
{
    hold("Right", 0, 10);
    log_tap("Space", 10);
    /* The letters are still appearing, so this shows the rest and does not turn the page. */
    log_tap("Space", 20);
    log_tap("Space", 100);
    log_tap("Space", 200);
    replay(GAME, 100);
    assert_state("nodes/dialogue/visible", true);
    assert_string_equal(state_text("vars/speaker"), "Signpost");
    assert_string_equal(state_text("nodes/words/text"),
                        "WICK HOLLOW. Forty-one lamps and six people.");
    replay(GAME, 200);
    assert_string_equal(state_text("nodes/words/text"),
                        "North: the square. East, over the bridge: the old mine.");
    replay(GAME, 201);
    assert_state("nodes/dialogue/visible", false);
}

DEFINE_TEST(the_hero_stands_still_while_a_sign_speaks)
{
    hold("Right", 0, 10);
    log_tap("Space", 10);
    hold("Up", 20, 60);
    replay(GAME, 60);
    assert_state("nodes/dialogue/visible", true);
    assert_state(VILLAGE "hero/y", 276);
}

DEFINE_TEST(the_cottage_door_leads_in_and_out_again)
{
    use_log(WON);
    replay(GAME, IN_THE_HOUSE);
    assert_true(state_has(HOUSE "Key"));
    assert_state("vars/has-key", false);
    replay(GAME, BACK_WITH_THE_KEY);
    assert_state("vars/has-key", true);
    assert_state(VILLAGE "hero/x", state_number(VILLAGE "doorstep/x") - 8);
}

DEFINE_TEST(the_gate_stays_shut_without_the_key)
{
    hold("Up", 0, 48);
    hold("Right", 48, 112);
    hold("Up", 112, 127);
    hold("Right", 127, 277);
    hold("Up", 277, 400);
    replay(GAME, 480);
    assert_contains(state_text("vars/speech"), "It is locked.");
    log_tap("Space", 480);
    hold("Up", 490, 600);
    replay(GAME, 600);
    assert_true(state_has(VILLAGE "Gate"));
}

DEFINE_TEST(the_gate_does_not_speak_again_while_the_hero_leans_on_it)
{
    hold("Up", 0, 48);
    hold("Right", 48, 112);
    hold("Up", 112, 127);
    hold("Right", 127, 277);
    log_press("Up", 277);
    log_tap("Space", 480);
    replay(GAME, 480);
    assert_state("nodes/dialogue/visible", true);
    replay(GAME, 500);
    assert_state("nodes/dialogue/visible", false);
}

DEFINE_TEST(the_key_opens_the_gate_for_good)
{
    use_log(WON);
    replay(GAME, IN_THE_CAVE);
    assert_state(CAVE "Chest/vars/open", false);
    assert_state("vars/has-key", false);
    replay(GAME, OUT_WITH_THE_LANTERN);
    assert_true(state_has(VILLAGE "Signpost") && !state_has(VILLAGE "Gate"));
}

DEFINE_TEST(a_grumble_comes_round_the_pillar_and_shoves_the_hero)
{
    /* The hero waits just west of the middle pillar, and the grumble starts east of it. */
    follow_the_win(0, IN_THE_CAVE);
    hold("Up", 1250, 1290);
    hold("Right", 1290, 1360);
    hold("Up", 1360, 1430);
    replay(GAME, 1430);
    double x = state_number("nodes/hero/x");
    double y = state_number("nodes/hero/y");
    replay(GAME, 1700);
    assert_true(hypot(state_number("nodes/hero/x") - x, state_number("nodes/hero/y") - y) > 16);
}

DEFINE_TEST(the_chest_is_still_open_on_return)
{
    follow_the_win(0, OUT_WITH_THE_LANTERN);
    hold("Up", OUT_WITH_THE_LANTERN, OUT_WITH_THE_LANTERN + 20);
    replay(GAME, OUT_WITH_THE_LANTERN + 20);
    assert_state(CAVE "Chest/vars/open", true);
    assert_string_equal(state_text(CAVE "Chest/animation"), "open");
}

DEFINE_TEST(a_new_game_forgets_the_chest_and_the_gate)
{
    const Tick again = OUT_WITH_THE_LANTERN + 1;
    follow_the_win(0, OUT_WITH_THE_LANTERN);
    log_tap("N", OUT_WITH_THE_LANTERN);
    follow_the_win(again, IN_THE_CAVE);
    replay(GAME, again);
    assert_string_equal(state_text("vars/quest"), "lost");
    assert_true(state_has(VILLAGE "Gate"));
    replay(GAME, again + IN_THE_CAVE);
    assert_state(CAVE "Chest/vars/open", false);
    assert_string_equal(state_text(CAVE "Chest/animation"), "shut");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(bringing_the_lantern_home_lights_the_village),
        GAME_TEST(a_sign_speaks_its_property_a_page_at_a_time),
        GAME_TEST(the_hero_stands_still_while_a_sign_speaks),
        GAME_TEST(the_cottage_door_leads_in_and_out_again),
        GAME_TEST(the_gate_stays_shut_without_the_key),
        GAME_TEST(the_gate_does_not_speak_again_while_the_hero_leans_on_it),
        GAME_TEST(the_key_opens_the_gate_for_good),
        GAME_TEST(a_grumble_comes_round_the_pillar_and_shoves_the_hero),
        GAME_TEST(the_chest_is_still_open_on_return),
        GAME_TEST(a_new_game_forgets_the_chest_and_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
