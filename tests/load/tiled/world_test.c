#include "support/map_fixtures.h"

static void write_world(void)
{
    write_cell("maps/cave.tmx", 'r');
    write_cell("maps/town.tmj", 'g');
    write_json("a.world", "{'maps':[{'fileName':'maps/cave.tmx','x':-4,'y':-2},\n{'fileName':'maps/"
                          "town.tmj','x':0,'y':0,'width':99,'height':99}]}");
}

DEFINE_TEST(a_world_is_as_large_as_its_maps)
{
    write_world();
    assert_renders("a.world", 2, "r.. ..g");
}

DEFINE_TEST(level_picks_one_map_by_its_name_or_its_path)
{
    write_world();
    assert_renders("a.world --level town", 2, "g");
    assert_renders("a.world --level maps/cave.tmx", 2, "r");
    assert_render_says("a.world --level twon -o a.png", 1,
                       "*error: the world has no map \"twon\"*town*");
}

DEFINE_TEST(a_pattern_places_the_maps_whose_names_match)
{
    write_cell("m_-1_0.tmx", 'r');
    write_cell("m_01_0.tmj", 'g');
    write_cell("m_0_1.tmx", 'b');
    write_cell("fixed.tmx", 'y');
    write_text("m_0_0.tmx.png", "a picture of a map is not a map");
    write_json("a.world",
               "{'maps':[{'fileName':'fixed.tmx','x':2,'y':4}],'patterns':[{'regexp':'m_(-?\\\\d+)_"
               "(\\\\d+)\\\\.tm','multiplierX':2,'multiplierY':-2,'offsetX':2,'offsetY':4}]}");
    assert_renders("a.world", 2, ".b. ryg");
}

DEFINE_TEST(each_map_of_a_world_keeps_its_background)
{
    write_tmx("a.tmx", SQUARES(1, 1) "backgroundcolor='#283ce6'", " ");
    write_json("a.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'a.tmx','x':4}]}");
    assert_renders("a.world", 2, "b.b");
    assert_renders("a.world --background transparent", 2, "...");
}

DEFINE_TEST(a_worlds_faults_stand_where_they_are_written)
{
    const char *cases[][2] = {
        {"'maps':[{'fileName':'no.tmx'}]", "a.world:2:10: error: *\"no.tmx\"*"},
        {"'maps':[{'fileName':'a.world'}]", "a.world:2:10: error: \"a.world\" is not a map"},
        {"'maps':[{'fileName':'a.tmx'},{'x':1}]", "a.world:2:30: error: *\"fileName\""},
        {"'maps':[{'fileName':'a.tmx'}],'patterns':[\n{'regexp':'(('}]",
         "a.world:3:2: error: \"regexp\": \"((\"*two groups*"},
        {"'maps':[]", "a.world:1:1: error: the world has no maps"},
    };
    write_cell("a.tmx", 'r');
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_json("a.world", "{\n%s}", cases[i][0]);
        assert_faults("a.world", 1, cases[i][1]);
    }
}

DEFINE_TEST(a_scene_can_hold_a_world)
{
    write_cell("a.tmx", 'r');
    write_json("a.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'a.tmx','x':4}]}");
    write_text(
        "scene.xml",
        "<scene version='1' width='6' height='2' background='#000'><map src='a.world'/></scene>");
    assert_renders("scene.xml", 2, "rkr");
}

DEFINE_TEST(a_map_that_is_not_there_is_answered_with_the_first_dozen)
{
    write_world();
    assert_render_says("a.world --level twon -o a.png", 1,
                       "*did you mean \"town\"? It has \"cave\" and \"town\"*");
    g_autoptr(GString) maps = g_string_new("{'maps':[");
    for (int i = 1; i <= 15; i++)
        g_string_append_printf(maps, "{'fileName':'m%d.tmx'}%s", i, i < 15 ? "," : "]}");
    write_json("a.world", "%s", maps->str);
    assert_render_says("a.world --level cave -o a.png", 1,
                       "*no map \"cave\"; it has \"m1\", \"m2\", *\"m11\", \"m12\" and 3 more*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_world_is_as_large_as_its_maps),
        TEST(level_picks_one_map_by_its_name_or_its_path),
        TEST(a_pattern_places_the_maps_whose_names_match),
        TEST(each_map_of_a_world_keeps_its_background),
        TEST(a_worlds_faults_stand_where_they_are_written),
        TEST(a_scene_can_hold_a_world),
        TEST(a_map_that_is_not_there_is_answered_with_the_first_dozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
