/* The rules that watch a formula, renewed waits, and what a condition or a freeze holds back. */
#include "support/game.h"

#define FLIP "<on key='A'><set var='m' value='not m'/></on>"

static void tap_and_tick(const char *key)
{
    tap(key);
    ticks(1);
}

DEFINE_TEST(while_fires_at_each_tick_in_which_it_holds)
{
    play(FLIP "<on while='m'>" COUNT "</on>");
    ticks(5);
    assert_value("n", 0);
    tap("A");
    ticks(5);
    assert_value("n", 5);
    tap("A");
    ticks(5);
    assert_value("n", 5);
}

DEFINE_TEST(while_sees_where_nodes_have_moved_to)
{
    play("<rect id='b' " TEN "><on while='true'><place at='a' y='20'/></on></rect>"
         "<rect id='a' " TEN "><move vx='60'/></rect>");
    ticks(7);
    assert_at("b", 7, 20);
}

DEFINE_TEST(change_fires_for_each_new_value_but_not_for_the_first)
{
    play(FLIP "<on key='B'><set var='m' value='m'/></on><on change='m + 5'>" COUNT "</on>");
    tap_and_tick("B");
    assert_value("n", 0);
    tap_and_tick("A");
    assert_value("n", 1);
    tap("A");
    ticks(9);
    assert_value("n", 2);
}

DEFINE_TEST(a_save_is_no_change)
{
    play(FLIP "<on change='m'>" COUNT "</on>");
    tap_and_tick("A");
    reload(FLIP "<on change='m'>" COUNT "</on><rect " TEN "/>");
    ticks(1);
    assert_value("n", 1);
    tap_and_tick("A");
    assert_value("n", 2);
}

DEFINE_TEST(a_change_that_causes_itself_ends_in_an_error)
{
    play(FLIP "<on change='m'><add var='m' value='1'/></on>");
    tap_and_tick("A");
    assert_contains(halt_message(), "this rule triggers itself without end");
}

DEFINE_TEST(else_runs_at_the_start_and_at_each_turn_to_false)
{
    play(FLIP "<on when='m'><add var='n' value='10'/><else>" COUNT "</else></on>");
    ticks(5);
    assert_value("n", 1);
    tap_and_tick("A");
    assert_value("n", 11);
    tap("A");
    ticks(5);
    assert_value("n", 12);
    play("<on when='true'><add var='n' value='10'/><else>" COUNT "</else></on>");
    assert_value("n", 10);
}

DEFINE_TEST(else_runs_when_the_rule_undoes_its_own_cause)
{
    play(FLIP "<on when='m'><set var='m' value='0'/><else>" COUNT "</else></on>");
    tap_and_tick("A");
    assert_value("n", 2);
}

DEFINE_TEST(else_goes_only_with_when)
{
    assert_contains(faults_of("<on key='A'>" COUNT "<else>" COUNT "</else></on>"),
                    "<else> goes only with \"when\"");
}

DEFINE_TEST(a_renewed_wait_ends_once_after_the_last_firing)
{
    play("<on key='A'><wait time='1s' renew='true'/>" COUNT "</on>"
         "<on key='A'><wait time='1s'/><add var='m' value='1'/></on>");
    tap("A");
    ticks(30);
    tap("A");
    ticks(60);
    assert_value("n", 0);
    assert_value("m", 1);
    ticks(1);
    assert_value("n", 1);
    assert_value("m", 2);
}

DEFINE_TEST(each_copy_renews_only_its_own_wait)
{
    play("<template name='t'><rect " TEN "><on key='A'><wait time='1s' renew='true'/>" COUNT
         "</on></rect></template><use template='t' columns='3'/>");
    tap_and_tick("A");
    tap("A");
    ticks(100);
    assert_value("n", 3);
}

DEFINE_TEST(a_behaviour_rests_while_its_condition_is_false)
{
    play(FLIP "<rect id='a' " TEN "><steer speed='60' if='m'/></rect>"
              "<rect id='b' " TEN "><patrol path='0,100' speed='60' if='m'/>"
              "<lifetime time='500ms' if='m'/></rect>");
    press("Right");
    ticks(60);
    assert_at("a", 0, 0);
    tap("A");
    ticks(10);
    tap("A");
    ticks(60);
    assert_at("a", 10, 0);
    assert_at("b", 0, 10);
    tap("A");
    ticks(21);
    assert_int_equal(count_of("b"), 0);
}

DEFINE_TEST(a_behaviour_that_cannot_rest_refuses_a_condition)
{
    assert_contains(faults_of("<rect " TEN "><move vx='1' if='m'/></rect>"), "\"if\"");
}

DEFINE_TEST(freezing_a_node_does_not_rob_it_of_an_event_of_the_same_step)
{
    static const char *const triggers[] = {"key='A'", "when='m'", "change='m'", "while='m'",
                                           "touch='b' with='c'"};
    for (size_t i = 0; i < G_N_ELEMENTS(triggers); i++) {
        play(FLIP "<on %s><set node='a' frozen='true'/></on>"
                  "<rect id='a' " TEN "><on %s>" COUNT "</on></rect>"
                  "<rect id='b' " TEN "><move vx='60'/></rect><rect id='c' x='10' " TEN "/>",
             triggers[i], triggers[i]);
        for (int round = 0; round < 3; round++)
            tap_and_tick("A");
        assert_value("n", 1);
    }
}

DEFINE_TEST(a_variable_can_be_set_in_several_nodes_at_once)
{
    play("<rect id='a' " TEN "><var name='hp' value='1'/></rect>"
         "<rect id='b' " TEN "><var name='hp' value='2'/></rect>"
         "<rect id='c' " TEN "><var name='hp' value='3'/></rect>"
         "<on start='true'><set node='a b' var='hp' value='a.hp + 6'/>"
         "<add node='b c' var='hp' value='10'/></on>");
    assert_value("a.hp", 7);
    assert_value("b.hp", 17);
    assert_value("c.hp", 13);
}

DEFINE_TEST(self_and_other_are_nothing_to_collide_with)
{
    assert_contains(
        faults_of("<rect id='a' " TEN "><on touch='a' with='self'>" COUNT "</on></rect>"),
        "not self or other");
    assert_contains(faults_of("<rect " TEN "><bounce off='other'/></rect>"), "not self or other");
}

DEFINE_TEST(sqrt_gives_the_root_and_zero_below_zero)
{
    play("<on start='true'><set var='n' value='sqrt(3 * 3 + 4 * 4)'/>"
         "<set var='m' value='1 + sqrt(-4)'/></on>");
    assert_value("n", 5);
    assert_value("m", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(while_fires_at_each_tick_in_which_it_holds),
        PLAY_TEST(while_sees_where_nodes_have_moved_to),
        PLAY_TEST(change_fires_for_each_new_value_but_not_for_the_first),
        PLAY_TEST(a_save_is_no_change),
        PLAY_TEST(a_change_that_causes_itself_ends_in_an_error),
        PLAY_TEST(else_runs_at_the_start_and_at_each_turn_to_false),
        PLAY_TEST(else_runs_when_the_rule_undoes_its_own_cause),
        PLAY_TEST(else_goes_only_with_when),
        PLAY_TEST(a_renewed_wait_ends_once_after_the_last_firing),
        PLAY_TEST(each_copy_renews_only_its_own_wait),
        PLAY_TEST(a_behaviour_rests_while_its_condition_is_false),
        PLAY_TEST(a_behaviour_that_cannot_rest_refuses_a_condition),
        PLAY_TEST(freezing_a_node_does_not_rob_it_of_an_event_of_the_same_step),
        PLAY_TEST(a_variable_can_be_set_in_several_nodes_at_once),
        PLAY_TEST(self_and_other_are_nothing_to_collide_with),
        PLAY_TEST(sqrt_gives_the_root_and_zero_below_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
