#include "support/game.h"

DEFINE_TEST(a_contact_fires_once_and_again_only_after_parting)
{
    play("<rect id='a' " TEN "><patrol path='60,0' speed='60'/></rect><rect id='b' x='30' " TEN "/>"
         "<rect id='beside' y='10' width='100' height='10'/><on touch='a' with='b beside'>" COUNT
         "</on>");
    ticks(20);
    assert_value("n", 0);
    ticks(40);
    assert_value("n", 1);
    ticks(60);
    assert_value("n", 2);
}

DEFINE_TEST(a_bullet_hits_the_nearest_only_and_both_have_their_say)
{
    play("<template name='t'><rect " TEN "><on touch='shot'><remove/></on></rect></template>"
         "<use template='t' id='far' x='200'/><use template='t' id='near' x='100'/>"
         "<rect id='shot' " TEN "><move vx='60000'/><on touch='t'><remove/>"
         "<set var='n' value='other.x'/></on></rect>");
    ticks(1);
    assert_int_equal(count_of("shot") + count_of("near"), 0);
    assert_int_equal(count_of("far"), 1);
    assert_value("n", 100);
}

DEFINE_TEST(each_edge_is_a_contact_of_its_own)
{
    play("<rect id='a' x='300' y='200' " TEN "><move vx='60' vy='60'/><bounce/></rect>"
         "<on touch='a' edges='all'>" COUNT "</on>"
         "<on touch='a' edges='bottom'><add var='m' value='1'/></on>");
    ticks(60);
    assert_value("n", 2);
    assert_value("m", 1);
}

DEFINE_TEST(tiles_answer_to_their_class_and_their_layer_as_one_thing)
{
    write_wall_map(".^^^..^.", "");
    play("<map src='map.tmx'/><rect id='a' " TEN "><move vx='120'/></rect>"
         "<on touch='a' with='spikes'>" COUNT "</on>"
         "<on touch='a' with='ground'><add var='m' value='1'/></on>");
    ticks(100);
    assert_value("n", 2);
    assert_value("m", 2);
}

DEFINE_TEST(a_layer_stands_for_its_objects_on_either_side_of_a_touch)
{
    write_wall_map("....",
                   "<object id='1' x='20' y='0' " TEN "/><object id='2' x='50' y='0' " TEN "/>");
    play("<map src='map.tmx'/><rect id='a' " TEN "><move vx='120'/></rect>"
         "<on touch='a' with='things'><add var='n' value='other.x'/></on>"
         "<on touch='things' with='a'><add var='m' value='self.x'/></on>");
    ticks(60);
    assert_value("n", 70);
    assert_value("m", 70);
}

DEFINE_TEST(a_moving_group_carries_its_children_into_touches_but_not_with_itself)
{
    play("<group id='g'><move vx='60000'/><rect id='a' " TEN "/></group><rect id='b' x='99' " TEN
         "/>"
         "<on touch='a' with='b g'>" COUNT "</on>");
    ticks(2);
    assert_value("n", 1);
}

DEFINE_TEST(placing_passes_through_nothing_and_portals_do_not_send_back)
{
    play("<rect tags='portal' x='20' " TEN "/><rect tags='portal' x='200' " TEN "/>"
         "<rect id='b' x='100' " TEN "/><rect id='a' " TEN "><move vx='60'/>"
         "<on touch='portal'><place at='portal'/></on><on touch='b'>" COUNT "</on></rect>");
    ticks(31);
    assert_at("a", 220, 0);
    assert_value("n", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_contact_fires_once_and_again_only_after_parting),
        PLAY_TEST(a_bullet_hits_the_nearest_only_and_both_have_their_say),
        PLAY_TEST(each_edge_is_a_contact_of_its_own),
        PLAY_TEST(tiles_answer_to_their_class_and_their_layer_as_one_thing),
        PLAY_TEST(a_layer_stands_for_its_objects_on_either_side_of_a_touch),
        PLAY_TEST(a_moving_group_carries_its_children_into_touches_but_not_with_itself),
        PLAY_TEST(placing_passes_through_nothing_and_portals_do_not_send_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
