#include "support/game.h"

#define DOT "<template name='dot'><rect " TEN "/></template>"
#define DIGIT(d) "<set var='n' value='n * 10 + " #d "'/>"

DEFINE_TEST(timers_keep_time_without_drift)
{
    play("<on every='25ms'>" COUNT "</on><on after='500ms'><add var='m' value='1'/></on>");
    ticks(29);
    assert_value("m", 0);
    ticks(1);
    assert_value("m", 1);
    ticks(570);
    assert_value("n", 400);
    assert_value("m", 1);
}

DEFINE_TEST(when_fires_at_each_turn_from_false_to_true)
{
    play("<on every='0'><add var='m' value='1'/></on><on when='m %% 10 >= 5'>" COUNT "</on>");
    ticks(24);
    assert_value("n", 2);
    ticks(1);
    assert_value("n", 3);
}

DEFINE_TEST(conditions_and_cooldowns_hold_a_rule_back)
{
    play("<on hold='A' if='n below 4' cooldown='100ms'>" COUNT
         "<add var='m' value='1' if='n = 2'/></on>");
    press("A");
    ticks(12);
    assert_value("n", 2);
    ticks(1);
    assert_value("n", 3);
    ticks(100);
    assert_value("n", 4);
    assert_value("m", 1);
}

DEFINE_TEST(a_tick_runs_keys_and_times_then_touches_with_when_after_its_cause)
{
    play("<rect id='a' " TEN "><move vx='60'/></rect><rect id='b' x='10' " TEN "/>"
         "<on when='n = 12345'>" DIGIT(6) "</on><on touch='a' with='b'>" DIGIT(
             5) "</on>"
                "<on when='n = 123'>" DIGIT(4) "</on><on key='A'>" DIGIT(
                    2) "</on>"
                       "<on after='0'>" DIGIT(3) "</on><on start='true'>" DIGIT(1) "</on>");
    tap("A");
    ticks(1);
    assert_value("n", 123456);
}

DEFINE_TEST(waits_go_on_after_their_node_is_gone)
{
    play("<rect " TEN "><on start='true'><remove/><wait time='100ms'/>" DIGIT(
        1) "<wait time='9s' if='false'/>" DIGIT(2) "<wait time='50ms'/><set x='1'/>" DIGIT(3) "</"
                                                                                              "on><"
                                                                                              "/rec"
                                                                                              "t>");
    ticks(5);
    assert_value("n", 0);
    ticks(3);
    assert_value("n", 12);
    ticks(1);
    assert_value("n", 123);
}

DEFINE_TEST(set_works_out_every_formula_before_it_changes_anything)
{
    play("<rect id='a' tags='t' x='1' y='2' " TEN "><var name='hp' value='3'/></rect>"
         "<rect id='b' tags='t' " TEN "/><on start='true'>"
         "<set node='t' x='a.y' y='a.x' fill='#f00' opacity='7' visible='false'/>"
         "<add node='a t' width='5'/><add var='a.hp' value='-1'/><add node='a' var='hp' "
         "value='10'/></on>");
    assert_at("a", 2, 1);
    assert_at("b", 2, 1);
    assert_value("a.width", 15);
    assert_value("a.hp", 12);
    assert_value("b.opacity", 1);
    assert_value("b.visible", 0);
    assert_memory_equal(&node("b")->now.fill, (&(Colour){255, 0, 0, 255}), sizeof(Colour));
}

DEFINE_TEST(spawn_places_its_copies_and_sends_them_off)
{
    play(DOT "<rect id='a' x='100' y='100' width='20' height='20'/><group id='g' x='50' scale='2'/>"
             "<on key='A'><spawn template='dot' at='a' y='-5' toward='pointer' speed='50'/>"
             "<spawn template='dot' count='2' in='g' at='a' angle='90' speed='60'/></on>");
    point_at(140, 145);
    tap("A");
    ticks(1);
    assert_int_equal(node_child_count(node("g")), 2);
    assert_at("dot", 25, 51);
    assert_near(nth_node("dot", 2)->now.vx, 30, 1e-9);
    assert_near(nth_node("dot", 2)->now.vy, 40, 1e-9);
}

DEFINE_TEST(toward_finds_its_mark_from_a_turned_and_stretched_group)
{
    play("<group x='100' rotation='90' scale-x='3'><rect id='a' " TEN "/></group>"
         "<rect id='b' x='200' y='200' " TEN "/><on touch='a' with='b'>" COUNT "</on>"
         "<on start='true'><place node='a' toward='b' speed='300'/></on>");
    ticks(60);
    assert_value("n", 1);
}

DEFINE_TEST(the_last_free_cell_is_found_and_then_nothing_is_spawned)
{
    play(DOT
         "<rect id='f' x='5' width='200' height='200'/><rect id='a' x='-50' " TEN "/>"
         "<on start='true'><spawn template='dot' count='399' within='f' avoid='dot'/></on>"
         "<on key='A'><spawn template='dot' count='5' within='f' avoid='dot'/>"
         "<place node='a' within='f' avoid='dot'/><set var='n' value='touching(dot, dot)'/></on>");
    tap("A");
    ticks(1);
    assert_int_equal(count_of("dot"), 400);
    assert_value("n", 0);
    assert_at("a", -50, 0);
}

DEFINE_TEST(a_free_cell_has_the_size_given_and_avoids_tiles)
{
    write_wall_map("### ##. ###", "");
    play("<map id='f' src='map.tmx'/><rect id='a' " TEN "/>"
         "<on start='true'><place node='a' within='f' cell='16' avoid='solid'/></on>");
    assert_at("a", 35, 19);
}

DEFINE_TEST(a_free_cell_avoids_self_and_other)
{
    play(DOT "<rect id='f' width='30' height='10'/><rect id='a' " TEN "/><rect id='b' x='5' " TEN
             "/>"
             "<on touch='a' with='b'><spawn template='dot' count='3' within='f' avoid='self other "
             "dot'/></on>");
    ticks(1);
    assert_int_equal(count_of("dot"), 1);
    assert_at("dot", 20, 0);
}

DEFINE_TEST(a_tween_action_replaces_an_earlier_one_and_runs_while_frozen)
{
    play("<rect id='a' frozen='true' " TEN "/>"
         "<on start='true'><tween node='a' field='x' to='600' time='10s'/></on>"
         "<on key='A'><tween node='a' field='x' by='-6' time='100ms'/></on>");
    ticks(10);
    tap("A");
    ticks(60);
    assert_at("a", 4, 0);
}

DEFINE_TEST(sounds_are_queued_and_the_first_music_that_holds_plays)
{
    const char *blip = project_path("assets/sounds/blip.wav");
    play("<music src='%s' volume='0.25' if='n = 1'/><music src='%s' if='n below 2'/>"
         "<on key='A'>" COUNT "<sound src='%s' volume='0.5'/></on>",
         blip, blip, blip);
    assert_near(sim_music(game_sim())->volume, 1, 0);
    tap("A");
    ticks(1);
    assert_near(sim_music(game_sim())->volume, 0.25, 0);
    assert_int_equal(sim_sounds(game_sim())->len, 1);
    assert_near(g_array_index(sim_sounds(game_sim()), Playback, 0).volume, 0.5, 0);
    tap("A");
    ticks(1);
    assert_null(sim_music(game_sim()));
}

DEFINE_TEST(nothing_runs_after_restart_or_go)
{
    write_text("end.xml", "<scene version='1' " TEN "><var name='n'/></scene>");
    for (int goes = 0; goes < 2; goes++) {
        play("<on after='50ms'><%s carry='n'/>" COUNT "</on><on after='50ms'>" COUNT "</on>",
             goes ? "go to='end.xml'" : "restart");
        assert_int_equal(sim_advance(game_sim(), 100), 3);
        assert_int_equal(sim_departure(game_sim())->action->kind,
                         goes ? ACTION_GO : ACTION_RESTART);
        assert_string_equal(sim_departure(game_sim())->action->leave.carry[0], "n");
        assert_value("n", 0);
    }
}

DEFINE_TEST(rules_that_trigger_each_other_stop_play_with_their_lines)
{
    play("<on start='true'/>\n<on when='n = 0'><set var='n' value='1'/></on>\n"
         "<on when='n = 1'><set var='n' value='0'/></on>");
    assert_contains(halt_message(), "scene.xml:2:");
    assert_contains(halt_message(), "lines 2 and 3 trigger each other without end");
    assert_true(sim_is_still(game_sim()));
}

DEFINE_TEST(endless_spawning_ends_at_a_limit)
{
    static const char *const cases[][2] = {
        {"start='true'><spawn template='t'/>", "this rule triggers itself without end"},
        {"start='true'><spawn template='t' count='9'/>", "the limit of 200000 spawned nodes"},
        {"after='0'><spawn template='t' in='self'/>", "deeper than the limit of 200"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        play("<template name='t'><group><on %s</on></group></template><use template='t'/>",
             cases[i][0]);
        ticks(300);
        assert_contains(halt_message(), cases[i][1]);
    }
}

DEFINE_TEST(a_block_runs_for_each_node_that_meets_its_condition)
{
    play("<rect tags='pot' x='1' " TEN "/><rect tags='pot' x='20' " TEN
         "/><rect tags='pot' x='300' " TEN "/>"
         "<var name='after'/><on key='A'><do each='pot' if='other.x > 1'><add var='n' "
         "value='other.x'/>"
         "<remove node='other'/><else><add var='m' value='1'/></else></do>"
         "<add var='after' value='1 + other.x'/></on>");
    tap("A");
    ticks(1);
    assert_value("n", 320);
    assert_value("m", 0);
    assert_value("after", 1);
    assert_int_equal(count_of("pot"), 1);
    tap("A");
    ticks(1);
    assert_value("n", 320);
    assert_value("m", 1);
    assert_value("after", 2);
    assert_contains(
        faults_of("<group id='g'/><on key='A'><do each='g'><wait time='1s'/></do></on>"),
        "a <wait> cannot be inside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(timers_keep_time_without_drift),
        PLAY_TEST(when_fires_at_each_turn_from_false_to_true),
        PLAY_TEST(conditions_and_cooldowns_hold_a_rule_back),
        PLAY_TEST(a_tick_runs_keys_and_times_then_touches_with_when_after_its_cause),
        PLAY_TEST(waits_go_on_after_their_node_is_gone),
        PLAY_TEST(set_works_out_every_formula_before_it_changes_anything),
        PLAY_TEST(spawn_places_its_copies_and_sends_them_off),
        PLAY_TEST(toward_finds_its_mark_from_a_turned_and_stretched_group),
        PLAY_TEST(the_last_free_cell_is_found_and_then_nothing_is_spawned),
        PLAY_TEST(a_free_cell_has_the_size_given_and_avoids_tiles),
        PLAY_TEST(a_free_cell_avoids_self_and_other),
        PLAY_TEST(a_tween_action_replaces_an_earlier_one_and_runs_while_frozen),
        PLAY_TEST(sounds_are_queued_and_the_first_music_that_holds_plays),
        PLAY_TEST(nothing_runs_after_restart_or_go),
        PLAY_TEST(rules_that_trigger_each_other_stop_play_with_their_lines),
        PLAY_TEST(endless_spawning_ends_at_a_limit),
        PLAY_TEST(a_block_runs_for_each_node_that_meets_its_condition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
