#include "support/game.h"

DEFINE_TEST(a_press_fires_once_a_hold_at_each_tick_and_a_release_at_the_end)
{
    play("<var name='r'/><on key='A'>" COUNT "</on><on hold='A'><add var='m' value='1'/></on>"
         "<on release='A'><add var='r' value='1'/></on>");
    press("A");
    ticks(3);
    press("A"); /* key repeat */
    ticks(2);
    assert_value("r", 0);
    release("A");
    ticks(5);
    assert_value("n", 1);
    assert_value("m", 5);
    assert_value("r", 1);
}

DEFINE_TEST(taps_between_two_ticks_all_count_and_are_held_for_one)
{
    play("<on key='A'>" COUNT "</on><on hold='A'><add var='m' value='1'/></on>");
    ticks(5);
    tap("A");
    tap("A");
    ticks(5);
    assert_value("n", 2);
    assert_value("m", 1);
}

DEFINE_TEST(an_action_binds_keys_mouse_and_pad_and_is_released_with_the_last)
{
    play("<on key='fire'>" COUNT "</on><on release='fire'><add var='m' value='1'/></on>"
         "<action name='fire' keys='Left Shift, Mouse Right, Pad Right Trigger'/>");
    press("Left Shift");
    press("Mouse Right");
    press("Pad Right Trigger");
    press("Mouse Left");
    ticks(1);
    release("Left Shift");
    release("Mouse Right");
    ticks(1);
    assert_value("n", 3);
    assert_value("m", 0);
    release("Pad Right Trigger");
    ticks(1);
    assert_value("m", 1);
}

DEFINE_TEST(the_standard_actions_take_the_pad_and_can_be_declared_anew)
{
    play("<action name='left' keys='A'/><rect id='a' " TEN "><steer speed='60'/></rect>");
    const char *keys[] = {"Left", "A", "A", "Pad Stick Down", "Pad Down", "Down"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        tap(keys[i]);
        ticks(2);
    }
    assert_at("a", -2, 3);
}

DEFINE_TEST(every_key_that_the_manual_names_exists)
{
    play("<on key='A, 1, Left, Space, Return, Left Shift, Comma, Mouse Left, Mouse Middle, "
         "Mouse Right, Mouse Back, Mouse Forward, Pad A, Pad B, Pad X, Pad Y, Pad Back, Pad Guide, "
         "Pad Start, Pad Up, Pad Down, Pad Left, Pad Right, Pad Left Shoulder, Pad Right Shoulder, "
         "Pad Left Trigger, Pad Right Trigger, Pad Stick, Pad Aim, Pad Stick Up, Pad Aim Left'/>");
    assert_true(game_scene()->uses_key[key_from_name("Comma")]);
    assert_false(game_scene()->uses_key[key_from_name("B")]);
}

DEFINE_TEST(a_click_is_where_the_pointer_was_and_misses_hidden_nodes)
{
    play("<rect tags='t' x='10' " TEN "/><rect tags='t' x='30' visible='false' " TEN "/>"
         "<on click='t'>" COUNT "</on>"
         "<on click='t' button='Mouse Right'><add var='m' value='1'/></on>");
    click(10, 0);
    click(20, 5);
    click(35, 5);
    ticks(1);
    assert_value("n", 1);
    assert_value("m", 0);
    point_at(19, 9);
    tap("Mouse Right");
    ticks(1);
    assert_value("m", 1);
}

DEFINE_TEST(a_click_goes_to_the_node_that_is_drawn_on_top)
{
    play("<rect id='a' " TEN "/><rect id='b' " TEN "/><rect id='c' z='-1' " TEN "/>"
         "<group z='1'><rect id='d' z='-5' " TEN "/></group>"
         "<on click='d c b a'><remove/></on>");
    for (const char *id = "dbac"; *id; id++) {
        assert_int_equal(count_of((char[]){*id, 0}), 1);
        click(5, 5);
        ticks(1);
        assert_int_equal(count_of((char[]){*id, 0}), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_press_fires_once_a_hold_at_each_tick_and_a_release_at_the_end),
        PLAY_TEST(taps_between_two_ticks_all_count_and_are_held_for_one),
        PLAY_TEST(an_action_binds_keys_mouse_and_pad_and_is_released_with_the_last),
        PLAY_TEST(the_standard_actions_take_the_pad_and_can_be_declared_anew),
        PLAY_TEST(every_key_that_the_manual_names_exists),
        PLAY_TEST(a_click_is_where_the_pointer_was_and_misses_hidden_nodes),
        PLAY_TEST(a_click_goes_to_the_node_that_is_drawn_on_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
