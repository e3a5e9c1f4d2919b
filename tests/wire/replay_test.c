#include "support/replayed.h"

#define RIGHT_DOWN "{\"tick\": 2, \"action\": \"key_down\", \"key\": \"Right\"}"
#define RIGHT_UP "{\"tick\": 7, \"action\": \"key_up\", \"key\": \"Right\"}"
#define SCENE "<scene version='1' width='32' height='32'>\n%s</scene>"

DEFINE_TEST(a_version_1_log_still_repeats_its_run)
{
    g_autoptr(Outcome) outcome =
        run_diorama("play " TALLY " --headless --replay fixtures/version-1/run.jsonl");
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->out, "{\"tick\":99,\"action\":\"quit\"}");
    use_log("fixtures/version-1/run.jsonl");
    replay(TALLY, 99);
    assert_state("vars/best", 3);
    assert_state("vars/luck", 147264);
    assert_place("player", 19, 0);
    assert_place("mark", 95, 45);
}

DEFINE_TEST(an_input_acts_from_the_next_tick_and_is_held_past_the_end)
{
    log_press("Right", 5);
    replay(TALLY, 5);
    assert_place("player", 0, 0);
    replay(TALLY, 100);
    assert_place("player", 95, 0);
}

DEFINE_TEST(play_uses_the_pointer_in_the_scene_not_in_the_window)
{
    input(0, "mouse_button_down", "'button':'Left','x':1,'y':2,'scene_x':105,'scene_y':55");
    replay(TALLY, 1);
    assert_place("mark", 100, 50);
}

static double luck_with(const char *arguments)
{
    replay(arguments, 1);
    return state_number("vars/luck");
}

DEFINE_TEST(the_seed_is_the_option_or_else_the_log_or_else_zero)
{
    double of_0 = luck_with(TALLY " --seed 0");
    double of_5 = luck_with(TALLY " --seed 5");
    assert_true(of_0 != of_5);
    assert_true(luck_with(TALLY) == of_0);
    input(0, "loaded", "'seed':5");
    assert_true(luck_with(TALLY) == of_5);
    assert_true(luck_with(TALLY " --seed 0") == of_0);
}

DEFINE_TEST(the_log_gives_the_kept_variables_and_no_others)
{
    input(0, "loaded", "'kept':{'best':41.5,'clicks':9,'gone':1}");
    log_tap("K", 0);
    replay(TALLY, 1);
    assert_state("vars/best", 42.5);
    assert_state("vars/clicks", 0);
}

DEFINE_TEST(another_version_of_the_level_is_played_with_a_warning)
{
    use_log("fixtures/version-1/run.jsonl");
    const Outcome *outcome = try_replay(edited_scene(TALLY, "#f00", "#0f0"), 10);
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->err, "input.jsonl: warning: the log was recorded on another version");
}

DEFINE_TEST(another_version_of_a_later_scene_gives_a_warning_too)
{
    write_text("first.xml", SCENE, "<on after='0'><go to='second.xml'/></on>");
    write_text("second.xml", SCENE, "<sprite src='art.png'/>");
    write_png("art.png", "r", 1);
    replay("first.xml --record run.jsonl", 5);
    use_log("run.jsonl");
    replay("first.xml", 5);
    write_png("art.png", "rr", 1);
    assert_contains(try_replay("first.xml", 5)->err, "another version of second.xml");
}

DEFINE_TEST(a_replay_stops_where_the_level_was_reloaded)
{
    log_press("Right", 2);
    input(10, "reloaded", "'file':'tally.xml'");
    const Outcome *outcome = try_replay(TALLY, 100);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "input.jsonl:2: the replay stops at tick 10: the level changed");
    assert_place("player", 8, 0);
    replay(TALLY, 10);
}

DEFINE_TEST(a_replay_stops_at_the_last_line_before_lost_ones)
{
    log_press("Right", 2);
    input(50, "dropped", "'count':3");
    const Outcome *outcome = try_replay(TALLY, 100);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "input.jsonl:2: the replay stops at tick 2: lines were lost");
    assert_state("tick", 2);
}

DEFINE_TEST(a_typed_log_is_read_however_it_was_saved)
{
    static const struct {
        const char *text, *encoding;
    } logs[] = {
        {RIGHT_DOWN "\n" RIGHT_UP, "UTF-8"},
        {RIGHT_DOWN "\r\n" RIGHT_UP "\r\n", "UTF-8"},
        {"\n  " RIGHT_DOWN " \n\t\r\n\n" RIGHT_UP "\n\n", "UTF-8"},
        {"\ufeff" RIGHT_DOWN "\n" RIGHT_UP, "UTF-8"},
        {"\ufeff" RIGHT_DOWN "\r\n" RIGHT_UP "\r\n", "UTF-16LE"},
        {"\ufeff" RIGHT_DOWN "\n" RIGHT_UP, "UTF-16BE"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        size_t size = 0;
        g_autofree char *bytes =
            g_convert(logs[i].text, -1, logs[i].encoding, "UTF-8", NULL, &size, NULL);
        write_bytes("input.jsonl", bytes, size);
        replay(TALLY, 20);
        assert_place("player", 5, 0);
    }
}

DEFINE_TEST(a_wrong_line_is_refused_by_its_number)
{
    static const char *const cases[][2] = {
        {"Right", "this line is not JSON: invalid char"},
        {"{'tick':3,", "this line is not JSON: it ends early"},
        {"{'tick':3 'action':'quit'}", "this line is not JSON: after key and value"},
        {"Event: Quit", "this line is from --events text"},
        {"[3]", "expected a JSON object"},
        {"{'action':'quit'}", "\"tick\" should be a whole number"},
        {"{'tick':2.5,'action':'quit'}", "\"tick\" should be a whole number"},
        {"{'tick':1,'action':'quit'}", "tick 1 comes after tick 2"},
        {"{'tick':3,'action':'keydown'}",
         "there is no action \"keydown\"; did you mean \"key_down\""},
        {"{'tick':3,'action':'key_up'}", "this action needs a \"key\""},
        {"{'tick':3,'action':'key_up','key':'Rihgt'}", "there is no key \"Rihgt\"; did you mean"},
        {"{'tick':3,'action':'mouse_motion','x':1}", "this action needs the numbers"},
        {"{'tick':3,'action':'loaded','version':2}", "the log is of version 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        g_autofree char *message = g_strconcat("input.jsonl:3:1: error: ", cases[i][1], NULL);
        write_text("input.jsonl", RIGHT_DOWN "\n\n%s\n", line);
        const Outcome *outcome = try_replay(TALLY, 20);
        assert_int_equal(outcome->status, 1);
        assert_contains(outcome->err, message);
        assert_false(state_has("tick"));
    }
}

DEFINE_TEST(scenes_that_leave_as_they_start_end_in_an_error)
{
    write_text("again.xml", SCENE, "<on start='true'><restart/></on>");
    write_text("to.xml", SCENE, "<on start='true'><go to='fro.xml'/></on>");
    write_text("fro.xml", SCENE, "<on start='true'><go to='to.xml'/></on>");
    static const char *const scenes[] = {"again.xml", "to.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        const Outcome *outcome = try_replay(scenes[i], 20);
        assert_contains(outcome->err, ".xml:2:1: error: this rule leaves the scene as soon as");
        assert_int_equal(count_text(outcome->err, "\n"), 1);
        assert_state("tick", 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_version_1_log_still_repeats_its_run),
        GAME_TEST(an_input_acts_from_the_next_tick_and_is_held_past_the_end),
        GAME_TEST(play_uses_the_pointer_in_the_scene_not_in_the_window),
        GAME_TEST(the_seed_is_the_option_or_else_the_log_or_else_zero),
        GAME_TEST(the_log_gives_the_kept_variables_and_no_others),
        GAME_TEST(another_version_of_the_level_is_played_with_a_warning),
        GAME_TEST(another_version_of_a_later_scene_gives_a_warning_too),
        GAME_TEST(a_replay_stops_where_the_level_was_reloaded),
        GAME_TEST(a_replay_stops_at_the_last_line_before_lost_ones),
        GAME_TEST(a_typed_log_is_read_however_it_was_saved),
        GAME_TEST(a_wrong_line_is_refused_by_its_number),
        GAME_TEST(scenes_that_leave_as_they_start_end_in_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
