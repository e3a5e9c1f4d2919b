/* What rules can do to things that walk: animations, knockback, loss of control, and the pause. */
#include "support/game.h"

#define FLOOR "<rect tags='solid' x='-500' y='100' width='1000' height='10'/>"

static void play_sprite(const char *inside)
{
    write_png("s.png", "rgbyw", 10);
    play("<sprite id='a' src='s.png' frame-width='10'>%s</sprite>", inside);
}

#define assert_shows(animation) assert_string_equal(node("a")->sprite.name, animation)

DEFINE_TEST(conditions_give_four_way_walking_with_no_rules)
{
    play_sprite("<animation name='up' frames='1' if=\"self.moving and self.facing = 'up'\"/>"
                "<animation name='back' frames='2' if=\"self.facing = 'up'\"/><animation "
                "name='idle' frames='0'/>"
                "<animation name='walk' frames='3'/><walk speed='60'/>");
    assert_shows("idle");
    press("Up");
    ticks(1);
    assert_shows("up");
    release("Up");
    ticks(2);
    assert_shows("back");
    press("Left");
    ticks(1);
    assert_shows("walk");
}

DEFINE_TEST(a_condition_needs_no_walker_and_does_not_restart_its_animation)
{
    play_sprite("<animation name='open' frames='1-2' loop='false' if='n'/><animation name='shut' "
                "frames='0'/>"
                "<on key='A'><set var='n' value='not n'/></on>");
    assert_shows("shut");
    tap("A");
    ticks(100);
    assert_shows("open");
    assert_int_equal(node("a")->sprite.start, 1);
    tap("A");
    ticks(1);
    assert_shows("shut");
}

DEFINE_TEST(a_rules_loop_plays_once_and_stays_until_the_walker_does_something_else)
{
    play_sprite("<animation name='idle' frames='0'/><animation name='walk' frames='1'/><animation "
                "name='hurt' frames='2-3'/>"
                "<walk speed='60'/><on key='H'><animate name='hurt'/></on>");
    ticks(1);
    tap("H");
    ticks(100);
    assert_shows("hurt");
    press("Right");
    ticks(1);
    assert_shows("walk");
    tap("H");
    release("Right");
    ticks(12);
    assert_shows("hurt");
    ticks(1);
    assert_shows("idle");
}

DEFINE_TEST(a_variable_may_be_called_facing)
{
    play("<group id='g'><var name='facing' value='7'/></group><on start='true'><set var='n' "
         "value='g.facing'/></on>");
    assert_value("n", 7);
}

DEFINE_TEST(a_set_speed_wears_off_evenly_and_does_not_turn_the_walker)
{
    play(FLOOR "<rect id='a' y='90' " TEN "><platformer speed='60'/><face/></rect><rect id='b' " TEN
               "><walk speed='60'/><face/></rect>"
               "<on key='A'><set node='a b' vx='-300'/></on>");
    ticks(2);
    tap("A");
    ticks(30);
    assert_at("a", -35, 90);
    assert_at("b", -35, 0);
    assert_false(node("a")->now.flip_x || node("b")->now.flip_x);
    press("Right");
    ticks(1);
    assert_at("a", -34, 90);
    assert_at("b", -34, 0);
}

DEFINE_TEST(without_control_a_platformer_still_falls)
{
    play(FLOOR "<rect id='a' " TEN "><platformer speed='60' if='n'/></rect><rect id='b' " TEN
               "><walk speed='60' if='n'/></rect>");
    press("Right");
    ticks(40);
    press("Space");
    ticks(5);
    assert_at("a", 0, 90);
    assert_at("b", 0, 0);
}

DEFINE_TEST(art_that_faces_left_is_flipped_to_go_right)
{
    play("<rect id='a' " TEN "><move vx='60'/><face art='left'/></rect><rect id='b' " TEN
         "><move vx='60'/><face by='turning' art='up'/></rect>");
    ticks(1);
    assert_true(node("a")->now.flip_x);
    assert_near(fmod(value("b.rotation") + 360, 360), 90, 1e-9);
}

DEFINE_TEST(a_wait_rests_in_a_frozen_node_unless_it_began_there)
{
    play("<group id='g'><on start='true'><wait time='100ms'/>" COUNT "</on>"
         "<on key='A'><set frozen='true'/><wait time='1s'/><set frozen='false'/></on></group>");
    ticks(2);
    tap("A");
    ticks(61);
    assert_value("n", 0);
    assert_value("g.frozen", 0);
    ticks(3);
    assert_value("n", 1);
}

#define BUSY                                                                                       \
    "<var name='paused'/><sprite id='a' src='s.png' frame-width='10'><move vx='60' "               \
    "ay='60'/><camera lag='1s'/>"                                                                  \
    "<on every='50ms' cooldown='120ms'>" COUNT                                                     \
    "<tween field='rotation' by='9' time='1s'/><wait time='90ms'/><add var='m' "                   \
    "value='1'/></on></sprite>"                                                                    \
    "<group><pause if='paused'/><on key='P'><set var='paused' value='not paused'/></on>"

DEFINE_TEST(play_after_a_pause_is_as_if_there_had_been_none)
{
    write_png("s.png", "rgbyw", 10);
    double ends[2][6];
    for (int run = 0; run < 2; run++) {
        play(BUSY "</group>");
        ticks(16);
        if (run)
            tap("P");
        ticks(1);
        if (run) {
            ticks(500);
            assert_true(sim_is_still(game_sim()));
            tap("P");
            ticks(1);
        }
        ticks(40);
        const Play *now = &game_scene()->play;
        memcpy(ends[run],
               (double[]){value("a.y"), value("a.rotation"), value("n"), value("m"), now->camera.x,
                          (double)(now->age - node("a")->sprite.start)},
               sizeof ends[run]);
    }
    assert_true(ends[0][3] > 3);
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
}

DEFINE_TEST(inside_the_pausing_node_time_goes_on)
{
    write_png("s.png", "rgbyw", 10);
    play(BUSY "<sprite id='b' src='s.png' frame-width='10'><move vx='60'/><var name='k'/>"
              "<on hold='A' cooldown='100ms'><wait time='50ms'/><add var='k' "
              "value='1'/></on></sprite></group>");
    tap("P");
    press("A");
    ticks(60);
    assert_value("b.x", 60);
    assert_value("b.k", 10);
    assert_int_equal(game_scene()->play.age - node("b")->sprite.start, 60);
    assert_value("a.x", 1);
}

DEFINE_TEST(a_rule_can_pause_wait_and_resume)
{
    play("<group><pause if='n'/></group><rect id='a' " TEN "><move vx='60'/></rect>"
         "<on key='A'><set var='n' value='1'/><wait time='500ms'/><set var='n' value='0'/></on>");
    tap("A");
    ticks(60);
    assert_value("a.x", 30);
}

#define DIGIT(d) "<set var='n' value='n * 10 + " #d "'/>"

DEFINE_TEST(a_block_is_decided_once_and_may_nest_and_wait)
{
    play("<on key='A'><set var='n' value='0'/><do if='m = 0'><set var='m' value='1'/>" DIGIT(
        1) "<do if='m = 0'>" DIGIT(2) "<else>" DIGIT(3) "</else></do>"
                                                        "<else>" DIGIT(
                                                            4) "<wait "
                                                               "time='50ms'/>" DIGIT(
                                                                   5) "</else><wait "
                                                                      "time='50ms'/"
                                                                      ">" DIGIT(6) "</"
                                                                                   "do"
                                                                                   ">" DIGIT(
                                                                                       7) "</on>");
    tap("A");
    ticks(10);
    assert_value("n", 1367);
    tap("A");
    ticks(10);
    assert_value("n", 457);
}

DEFINE_TEST(animations_named_for_a_direction_need_no_conditions)
{
    write_png("s.png", "rgbyw", 10);
    play("<sprite id='a' src='s.png' frame-width='10' facing='up'><walk speed='60'/>"
         "<animation name='idle' frames='0'/><animation name='idle-up' frames='1'/>"
         "<animation name='walk' frames='2'/><animation name='walk-left' frames='3'/>"
         "<on key='A'><set var='self.facing' text='up'/></on></sprite>");
    ticks(1);
    assert_shows("idle-up");
    press("Left");
    ticks(1);
    assert_shows("walk-left");
    release("Left");
    press("Down");
    ticks(1);
    assert_shows("walk");
    release("Down");
    ticks(2);
    assert_shows("idle");
    tap("A");
    ticks(1);
    assert_shows("idle-up");
}

DEFINE_TEST(formulas_choose_a_frame_and_what_is_visible)
{
    write_png("s.png", "rgbyw", 10);
    play("<var name='on' value='true'/><var name='off' value='false'/>"
         "<sprite id='a' src='s.png' frame-width='10' frames='4 1 2' frame='n - 1' visible='on and "
         "n != 2'/>"
         "<on key='A'>" COUNT "</on>");
    assert_value("on", 1);
    assert_value("off", 0);
    static const int lefts[] = {40, 40, 10, 20, 20};
    for (int n = 0; n < 5; n++) {
        assert_int_equal(animation_frame(node("a")->sprite.animation, 0)->art.region.x, lefts[n]);
        assert_value("a.visible", n != 2);
        tap("A");
        ticks(1);
    }
    assert_contains(faults_of("<group visible='nope'/>"), "no variable \"nope\"");
}

DEFINE_TEST(a_pause_does_not_end_a_contact)
{
    play("<rect id='hero' " TEN "><walk speed='60'/></rect><rect id='wall' tags='solid' x='12' " TEN
         "/>"
         "<on touch='hero' with='wall'>" COUNT "</on>"
         "<group><pause if='m'/><on key='P'><set var='m' value='not m'/></on></group>");
    press("Right");
    for (int i = 0; i < 2; i++) {
        ticks(5);
        tap("P");
    }
    ticks(5);
    assert_value("m", 0);
    assert_value("n", 1);
    release("Right");
    ticks(2);
    press("Right");
    ticks(2);
    assert_value("n", 2);
}

DEFINE_TEST(the_press_that_begins_a_pause_fires_nothing_inside_it)
{
    play("<on key='A'><set var='m' value='1'/></on><group><pause if='m'/><on key='A'>" COUNT
         "</on></group>");
    tap("A");
    ticks(1);
    assert_value("n", 0);
    tap("A");
    ticks(1);
    assert_value("n", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(conditions_give_four_way_walking_with_no_rules),
        PLAY_TEST(a_condition_needs_no_walker_and_does_not_restart_its_animation),
        PLAY_TEST(a_rules_loop_plays_once_and_stays_until_the_walker_does_something_else),
        PLAY_TEST(a_variable_may_be_called_facing),
        PLAY_TEST(a_set_speed_wears_off_evenly_and_does_not_turn_the_walker),
        PLAY_TEST(without_control_a_platformer_still_falls),
        PLAY_TEST(art_that_faces_left_is_flipped_to_go_right),
        PLAY_TEST(a_wait_rests_in_a_frozen_node_unless_it_began_there),
        PLAY_TEST(play_after_a_pause_is_as_if_there_had_been_none),
        PLAY_TEST(inside_the_pausing_node_time_goes_on),
        PLAY_TEST(a_rule_can_pause_wait_and_resume),
        PLAY_TEST(a_block_is_decided_once_and_may_nest_and_wait),
        PLAY_TEST(animations_named_for_a_direction_need_no_conditions),
        PLAY_TEST(formulas_choose_a_frame_and_what_is_visible),
        PLAY_TEST(a_pause_does_not_end_a_contact),
        PLAY_TEST(the_press_that_begins_a_pause_fires_nothing_inside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
