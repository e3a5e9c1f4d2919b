#include "support/map_fixtures.h"

#include <stdio.h>

#include "support/play.h"

DEFINE_TEST(a_json_map_and_its_tileset_reload_and_outlast_a_broken_save)
{
    write_cell("a.tmj", 'r');
    Play *play = play_open("a.tmj --size 128x128");
    play_await_letters(play, 128, "r");
    write_json("a.tmj", "{'layers':[");
    assert_contains(play_await(play, "reload_failed"), "the file ends");

    write_json("s.tsj", "{'type':'tileset','tilewidth':2,'tileheight':2,'image':'t.png'}");
    write_json("a.tmj", "{" JSON_SQUARES(1, 1) "'tilesets':[{'firstgid':1,'source':'s.tsj'}],'"
                                               "layers':[{'type':'tilelayer','data':[2]}]}");
    play_await_letters(play, 128, "g");
    write_png("w.png", "ww", 2);
    write_json("s.tsj", "{'type':'tileset','tilewidth':2,'tileheight':2,'image':'w.png'}");
    play_await_letters(play, 128, "w");
}

DEFINE_TEST(a_world_follows_its_maps_and_the_files_that_match_its_pattern)
{
    write_cell("m0_0.tmx", 'r');
    write_cell("m2_0.tmx", 'g');
    write_json("a.world", "{'patterns':[{'regexp':'m(.)_(.)','multiplierX':2}]}");
    Play *play = play_open("a.world --size 192x64");
    play_press(play, "q"); /* no borders */
    write_cell("m1_0.tmj", 'b');
    play_await_letters(play, 64, "rbg");
    write_cell("m0_0.tmx", 'y');
    play_await_letters(play, 64, "ybg");
    assert_int_equal(remove("m1_0.tmj"), 0);
    AWAIT(count_pixels(play_grab(play), BLUE) == 0 && count_pixels(play->picture, GOLD) == 64 * 64);
}

static void write_default_fill(const char *path, const char *colour)
{
    write_json(path,
               "{'propertyTypes':[{'type':'class','name':'door','members':[{'name':'fill','type':'"
               "color','value':'%s'}]}]}",
               colour);
}

DEFINE_TEST(a_project_takes_effect_when_it_appears_and_when_it_changes)
{
    write_tmx("maps/a.tmx", GRID(orthogonal, 1, 1, 64, 64),
              "<objectgroup><object type='door' width='64' height='64'/></objectgroup>");
    write_text("scene.xml",
               "<scene version='1' width='64' height='64'><template name='door'><rect width='1' "
               "height='1' fill='#dc1e1e'/></template><map src='maps/a.tmx'/></scene>");
    Play *play = play_open("scene.xml");
    play_await_letters(play, 64, "r");
    write_default_fill("a.tiled-project", "#ff1ec83c");
    play_await_letters(play, 64, "g");
    write_default_fill("a.tiled-project", "#ff283ce6");
    play_await_letters(play, 64, "b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_json_map_and_its_tileset_reload_and_outlast_a_broken_save),
        WINDOW_TEST(a_world_follows_its_maps_and_the_files_that_match_its_pattern),
        WINDOW_TEST(a_project_takes_effect_when_it_appears_and_when_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
