#include "support/game.h"

#define WORLD "<rect id='world' width='1000' height='1000'/>"

static void assert_view(double x, double y)
{
    Transform view = scene_camera_transform(game_scene());
    assert_near(-view.origin.x, x, 0);
    assert_near(-view.origin.y, y, 0);
}

DEFINE_TEST(the_camera_centres_its_node_within_its_bounds)
{
    play(WORLD "<rect id='a' x='495' y='20' " TEN "><camera inside='world'/><move vx='600'/>"
               "<stay/></rect>");
    assert_view(340, 0);
    ticks(100);
    assert_view(680, 0);
    assert_at("a", 990, 20);
}

DEFINE_TEST(the_camera_keeps_to_the_first_map_and_centres_a_small_one)
{
    write_wall_map(".... ....", "");
    play("<map src='map.tmx'/><rect x='500' " TEN "><camera/></rect>");
    assert_view(32 - 160, 16 - 120);
}

DEFINE_TEST(a_followed_node_keeps_its_pixel_in_the_view)
{
    play("<group x='3' scale='1.5'><rect id='a' width='7' height='7'><camera zoom='3'/>"
         "<move vx='37'/></rect></group>");
    for (int i = 0; i < 100; i++) {
        ticks(1);
        Transform view = scene_camera_transform(game_scene());
        assert_near(view.origin.x, round(view.origin.x), 0);
        assert_near(snap(node_scene_bounds(node("a")).left * 3) + view.origin.x, 144, 0);
    }
}

DEFINE_TEST(a_lagging_camera_catches_up_and_then_rests)
{
    play("<rect x='155' y='115' " TEN
         "><camera lag='100ms'/><on key='A'><add x='60'/></on></rect>");
    tap("A");
    ticks(1);
    assert_view(10, 0);
    ticks(60);
    assert_view(60, 0);
    assert_true(sim_is_still(game_sim()));
}

DEFINE_TEST(the_pointer_goes_through_the_camera_but_for_fixed_nodes)
{
    play("<rect id='a' x='495' y='495' " TEN "><camera zoom='2'/></rect>"
         "<group fixed='true'><rect id='b' " TEN "/></group>"
         "<on click='a'><set var='n' value='pointer.x'/></on>"
         "<on click='b'><add var='m' value='1'/></on>");
    click(5, 5);
    click(168, 120);
    ticks(1);
    assert_value("n", 504);
    assert_value("m", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(the_camera_centres_its_node_within_its_bounds),
        PLAY_TEST(the_camera_keeps_to_the_first_map_and_centres_a_small_one),
        PLAY_TEST(a_followed_node_keeps_its_pixel_in_the_view),
        PLAY_TEST(a_lagging_camera_catches_up_and_then_rests),
        PLAY_TEST(the_pointer_goes_through_the_camera_but_for_fixed_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
