#include "support/game.h"

DEFINE_TEST(move_follows_the_exact_arc)
{
    play("<rect id='a' " TEN "><move vx='120' vy='-200' ax='-60' ay='600'/></rect>");
    ticks(60);
    assert_at("a", 90, 100);
    assert_value("a.vy", 400);
}

DEFINE_TEST(a_speed_is_in_the_pixels_of_the_parent_and_edges_in_those_of_the_scene)
{
    play("<group x='100' y='40' scale='2'><rect id='a' " TEN "><move vx='60' vy='-60'/><stay/>"
         "</rect></group>");
    ticks(10);
    assert_at("a", 10, -10);
    ticks(200);
    assert_at("a", 100, -20);
}

DEFINE_TEST(a_frozen_group_rests_its_children_and_their_rules)
{
    play("<group id='g' frozen='true'><rect id='a' " TEN "><move vx='60'/><on every='0'>" COUNT
         "</on></rect></group><on key='A'><set node='g' frozen='false'/></on>");
    ticks(10);
    tap("A");
    ticks(3);
    assert_at("a", 3, 0);
    assert_value("n", 2); /* it was still frozen when the first tick's timers fired */
}

DEFINE_TEST(steer_is_as_fast_on_a_diagonal_and_adds_to_move)
{
    play("<rect id='a' " TEN "><steer speed='60'/></rect>"
         "<rect id='b' " TEN "><steer speed='60' down='' up='Down'/><move vx='60'/></rect>"
         "<rect id='c' " TEN "><steer speed='60' left='Right' right='' down=''/></rect>");
    press("Right");
    press("Down");
    ticks(10);
    assert_at("a", 10 * M_SQRT1_2, 10 * M_SQRT1_2);
    assert_at("b", 10 + 10 * M_SQRT1_2, -10 * M_SQRT1_2);
    assert_at("c", -10, 0);
}

DEFINE_TEST(walk_gains_speed_picks_its_animation_and_stops_at_solid_things)
{
    write_png("s.png", "rgb", 10);
    play("<sprite id='a' src='s.png' frame-width='10'><animation name='idle' frames='0'/>"
         "<animation name='walk' frames='1'/><animation name='hurt' frames='2' loop='false'/>"
         "<walk speed='120' acceleration='3600'/><on key='H'><animate name='hurt'/></on></sprite>"
         "<rect tags='solid' x='50' " TEN "/>");
    press("Right");
    ticks(3);
    assert_at("a", 1 + 2 + 2, 0);
    assert_string_equal(node("a")->sprite.name, "walk");
    ticks(60);
    assert_at("a", 40, 0);
    release("Right");
    tap("H");
    ticks(60);
    assert_string_equal(node("a")->sprite.name, "hurt");
    press("Left");
    ticks(1);
    assert_string_equal(node("a")->sprite.name, "walk");
}

DEFINE_TEST(chase_takes_the_nearest_in_range_and_stops_on_it)
{
    play("<rect tags='t' x='300' " TEN "/><rect tags='t' x='30' y='40' " TEN "/>"
         "<rect id='a' " TEN "><chase target='t' speed='300'/></rect>"
         "<rect id='b' " TEN "><chase target='t' speed='300' range='49'/></rect>"
         "<rect id='c' " TEN "><chase target='t' speed='-300' range='59'/></rect>"
         "<group x='10' scale='2'><rect id='d' " TEN "><chase target='pointer' speed='300'/>"
         "</rect></group>");
    point_at(100, 50);
    ticks(1);
    assert_at("a", 3, 4);
    ticks(60);
    assert_at("a", 30, 40);
    assert_at("b", 0, 0);
    assert_at("c", -6, -8);
    assert_at("d", 40, 20);
}

DEFINE_TEST(patrol_goes_back_and_forth_round_or_once)
{
    play("<rect id='a' x='5' " TEN "><patrol path='30,0 30,40' speed='60'/></rect>"
         "<rect id='b' " TEN "><patrol path='30,0 30,40' speed='60' repeat='loop'/></rect>"
         "<rect id='c' " TEN "><patrol path='30,0 30,40' speed='60' repeat='once'/></rect>");
    ticks(95);
    assert_at("a", 35, 15);
    assert_at("b", 15, 20);
    assert_at("c", 30, 40);
    ticks(50);
    assert_at("a", 10, 0);
    assert_at("b", 25, 0);
}

DEFINE_TEST(patrol_follows_a_tiled_polyline_with_its_centre)
{
    write_wall_map("....", "<object id='1' type='guard' x='20' y='30'>"
                           "<polyline points='0,0 40,0 40,20'/></object>");
    play("<template name='guard'><rect " TEN "><patrol speed='60'/></rect></template>"
         "<map src='map.tmx' x='100'/>");
    ticks(50);
    assert_at("guard", 55, 35);
}

DEFINE_TEST(tween_eases_and_repeats)
{
    play("<rect id='a' x='10' " TEN "><tween field='x' by='100' time='1s'/>"
         "<tween field='y' to='100' time='1s' ease='in'/>"
         "<tween field='z' from='100' to='200' time='1s' ease='out' repeat='back-and-forth'/>"
         "<tween field='rotation' by='64' time='1s' ease='in-out' repeat='loop'/></rect>");
    ticks(15);
    assert_at("a", 35, 6.25);
    assert_value("a.z", 143.75);
    assert_value("a.rotation", 10);
    ticks(60);
    assert_at("a", 110, 100);
    assert_value("a.z", 193.75);
    assert_value("a.rotation", 10);
}

DEFINE_TEST(bounce_and_stay_keep_to_the_edges_that_they_name)
{
    play("<rect id='f' x='100' y='100' width='50' height='50'/>"
         "<rect id='a' x='300' " TEN "><move vx='180'/><bounce/></rect>"
         "<rect id='b' x='300' " TEN "><move vx='180'/><bounce edges='left top'/></rect>"
         "<rect id='c' x='130' y='110' " TEN
         "><move vx='120'/><bounce inside='f' keep='0.5'/></rect>"
         "<rect id='d' x='130' y='130' " TEN "><move vx='120' vy='120'/>"
         "<stay inside='f' edges='bottom'/></rect>");
    ticks(10);
    assert_at("a", 290, 0);
    assert_at("b", 330, 0);
    assert_at("c", 135, 110);
    assert_at("d", 150, 140);
}

DEFINE_TEST(wrap_waits_until_the_node_has_wholly_left)
{
    play("<rect id='f' width='50' height='50'/>"
         "<rect id='a' x='310' " TEN "><move vx='60'/><wrap/></rect>"
         "<rect id='b' " TEN "><move vy='-60'/><wrap inside='f'/></rect>"
         "<rect id='c' x='-100' " TEN "><move vx='60'/><wrap/></rect>");
    ticks(9);
    assert_at("a", 319, 0);
    ticks(2);
    assert_at("a", -9, 0);
    assert_at("b", 0, 49);
    assert_at("c", -89, 0);
}

/* A condition keeps a node off the short path that drifting ones take. */
DEFINE_TEST(a_drifting_sprite_goes_where_one_with_more_behaviours_does)
{
    write_png("s.png", "r", 10);
    const char *poses[] = {"", "rotation='30'", "scale='2'", "flip-x='true' pivot-x='0'"};
    for (size_t i = 0; i < G_N_ELEMENTS(poses); i++) {
        play("<sprite id='a' src='s.png' %s><move vx='431' vy='-377'/><wrap/></sprite>"
             "<sprite id='b' src='s.png' %s><move vx='431' vy='-377'/><wrap if='n == "
             "0'/></sprite>",
             poses[i], poses[i]);
        assert_true(node("b")->does_more_than_drift && !node("a")->does_more_than_drift);
        for (int tick = 0; tick < 200; tick++) {
            ticks(1);
            assert_true(fields_equal(&node("a")->now, &node("b")->now));
        }
        assert_true(fabs(value("a.x")) < 350 && fabs(value("a.y")) < 270);
    }
}

DEFINE_TEST(a_platformer_that_falls_out_wraps_to_the_top)
{
    play("<rect id='a' y='230' " TEN "><platformer speed='60'/><wrap/></rect>");
    ticks(12);
    assert_at("a", 0, 230 + 24 - 250);
}

DEFINE_TEST(face_flips_or_turns_and_keeps_its_way_at_rest)
{
    play("<rect id='a' " TEN "><steer speed='60'/><face/></rect>"
         "<rect id='b' " TEN "><steer speed='60'/><face by='turning'/></rect>");
    tap("Left");
    ticks(2);
    tap("Down");
    ticks(2);
    assert_value("a.flip-x", 1);
    assert_value("b.rotation", 90);
}

DEFINE_TEST(lifetime_removes_on_the_tick)
{
    play("<rect id='a' " TEN "><lifetime time='500ms'/></rect>");
    ticks(29);
    assert_int_equal(count_of("a"), 1);
    ticks(1);
    assert_int_equal(count_of("a"), 0);
}

DEFINE_TEST(a_trail_keeps_its_newest_parts_and_goes_with_its_leader)
{
    play("<template name='part'><rect " TEN "/></template><on key='A'><remove node='a'/></on>"
         "<rect id='a' " TEN
         "><move vx='120'/><trail template='part' length='3' spacing='20'/></rect>");
    ticks(55);
    assert_int_equal(count_of("part"), 3);
    assert_at("part", 40, 0);
    tap("A");
    ticks(1);
    assert_int_equal(count_of("part"), 0);
}

DEFINE_TEST(laying_a_trail_is_no_touch_but_turning_back_into_it_is)
{
    play("<template name='part'><rect " TEN "/></template><on touch='a' with='part'>" COUNT "</on>"
         "<rect id='a' " TEN "><steer speed='120'/><trail template='part' length='3'/></rect>");
    press("Right");
    ticks(22);
    assert_value("n", 0);
    release("Right");
    press("Left");
    ticks(3);
    assert_value("n", 1);
}

DEFINE_TEST(speeds_that_run_away_stay_finite)
{
    play("<ellipse id='a' " TEN "><move vx='600' vy='700'/><bounce keep='100'/></ellipse>");
    ticks(600);
    assert_near(value("a.x"), 155, 155.01);
    assert_near(value("a.vx"), 0, 1e8);
}

DEFINE_TEST(a_node_that_has_all_but_stopped_can_be_sent_off_again)
{
    play("<rect id='a' " TEN
         "><move vy='60'/><on every='0' if='not n'><set vy='self.vy / 10'/></on>"
         "<on key='A'>" COUNT "<place speed='60'/></on></rect>");
    ticks(200);
    tap("A");
    ticks(1);
    assert_value("a.vx", 0);
    assert_value("a.vy", 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(move_follows_the_exact_arc),
        PLAY_TEST(a_speed_is_in_the_pixels_of_the_parent_and_edges_in_those_of_the_scene),
        PLAY_TEST(a_frozen_group_rests_its_children_and_their_rules),
        PLAY_TEST(steer_is_as_fast_on_a_diagonal_and_adds_to_move),
        PLAY_TEST(walk_gains_speed_picks_its_animation_and_stops_at_solid_things),
        PLAY_TEST(chase_takes_the_nearest_in_range_and_stops_on_it),
        PLAY_TEST(patrol_goes_back_and_forth_round_or_once),
        PLAY_TEST(patrol_follows_a_tiled_polyline_with_its_centre),
        PLAY_TEST(tween_eases_and_repeats),
        PLAY_TEST(bounce_and_stay_keep_to_the_edges_that_they_name),
        PLAY_TEST(wrap_waits_until_the_node_has_wholly_left),
        PLAY_TEST(a_drifting_sprite_goes_where_one_with_more_behaviours_does),
        PLAY_TEST(a_platformer_that_falls_out_wraps_to_the_top),
        PLAY_TEST(face_flips_or_turns_and_keeps_its_way_at_rest),
        PLAY_TEST(lifetime_removes_on_the_tick),
        PLAY_TEST(a_trail_keeps_its_newest_parts_and_goes_with_its_leader),
        PLAY_TEST(laying_a_trail_is_no_touch_but_turning_back_into_it_is),
        PLAY_TEST(speeds_that_run_away_stay_finite),
        PLAY_TEST(a_node_that_has_all_but_stopped_can_be_sent_off_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
