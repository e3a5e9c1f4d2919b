#include "support/ldtk_project.h"
#include "support/nodes.h"

/* The gap in a linear world is 48 pixels, so these draw as letters of that side. */
#define ROOM(name, colour, more)                                                                   \
    LEVEL(name, 48, 48, more "'__bgColor':" colour ",'worldX':-1,'worldY':-1,")
#define AT(x, y) "'worldX':" #x ",'worldY':" #y ","
#define TWO_ROOMS LEVELS(ROOM("A", HEX_RED, ""), ROOM("B", HEX_GREEN, ""))
#define PLACED_ROOMS LEVELS(ROOM("C", HEX_BLUE, AT(-48, 96)), ROOM("D", HEX_GOLD, AT(0, 48)))

DEFINE_TEST(linear_worlds_line_their_levels_up)
{
    write_project("", "'bgColor':'#000000','worldLayout':'LinearHorizontal'," TWO_ROOMS);
    assert_renders("p.ldtk", 48, "rkg");
    write_project("", "'bgColor':'#000000','worldLayout':'LinearVertical'," TWO_ROOMS);
    assert_renders("p.ldtk", 48, "r k g");
}

DEFINE_TEST(free_and_grid_worlds_say_where_their_levels_are)
{
    write_project("", "'worldLayout':'Free'," PLACED_ROOMS);
    assert_renders("p.ldtk", 48, ".y b.");
    write_project("", "'worldLayout':'GridVania'," PLACED_ROOMS);
    assert_renders("p.ldtk", 48, ".y b.");
}

DEFINE_TEST(a_level_of_greater_depth_lies_on_top)
{
    write_project("", LEVELS(ROOM("A", HEX_RED, "'worldDepth':1,"), ROOM("B", HEX_GREEN, "")));
    assert_shows(NULL, 48, "r");
}

DEFINE_TEST(worlds_lie_one_below_the_other_and_a_name_picks_a_level_or_a_world)
{
    write_project("", "'worldLayout':null,'levels':[],'worlds':["
                      "{'identifier':'Row','worldLayout':'LinearHorizontal'," TWO_ROOMS "},"
                      "{'identifier':'Empty','levels':[]},"
                      "{'identifier':'Loose','worldLayout':'Free'," PLACED_ROOMS "}]");
    assert_shows(NULL, 48, "r.g ... ... .y. b..");
    assert_shows("Loose", 48, ".y b.");
    assert_shows("C", 48, "b");
    g_autoptr(Load) load = load_project("Lose");
    assert_null(load->scene);
    assert_contains(faults_get(load->faults, 0)->line,
                    "no level \"Lose\"; did you mean \"Loose\"?");
}

DEFINE_TEST(render_picks_a_level_and_a_layer)
{
    write_project("", LEVELS(ROOM("A", HEX_RED, ""),
                             LEVEL("B", 4, 2,
                                   LAYERS(TILES("'__identifier':'Top',", TILE(0, 0, 4, "")),
                                          TILES("", TILE(2, 0, 2, ""))))));
    g_autoptr(Image) image = run_for_picture("render p.ldtk --level B --show-layer Top -o");
    assert_letters(image, 2, "b.");
}

DEFINE_TEST(a_scene_can_hold_one_level)
{
    write_level("", 2, 2, TILES("", TILE(0, 0, 2, "")));
    write_text("s.xml", "<scene width='4' height='2' background='#000'>"
                        "<map src='p.ldtk' level='One' x='2'/></scene>");
    assert_renders("s.xml", 2, "kg");
}

#define BACKGROUND(more) "'levels':[" LEVEL("One", 6, 2, "'bgRelPath':'back.png'," more) "]"

DEFINE_TEST(a_background_is_cropped_and_scaled)
{
    write_png("back.png", "kkkk rgby", 1);
    write_project("",
                  BACKGROUND("'__bgPos':{'topLeftPx':[1,0],'scale':[2,2],'cropRect':[1,1,2,1]},"));
    assert_shows("One", 1, ".ggbb. .ggbb.");
    g_autoptr(Load) load = load_cleanly("One");
    assert_int_equal(scene_find(load->scene, "Background")->kind, NODE_IMAGE_LAYER);

    write_project(
        "", BACKGROUND("'__bgPos':{'topLeftPx':[0,0],'scale':[2,2],'cropRect':[0.5,0.5,3,1]},"));
    assert_shows("One", 1, "kkkkkk rggbby");
}

DEFINE_TEST(a_background_repeats_from_its_pivot_as_far_as_the_edge)
{
    write_png("back.png", "rgby", 1);
    write_project("", BACKGROUND("'bgPos':'Repeat','bgPivotX':1,'bgPivotY':0,"));
    assert_shows("One", 1, "byrgby byrgby");
}

DEFINE_TEST(external_levels_are_read_only_when_shown)
{
    write_png("back.png", "y", 1);
    write_json("p/One.ldtkl", LEVEL("One", 4, 2, LAYERS(TILES("", TILE(0, 0, 4, "")))));
    write_project(
        "", LEVELS(LEVEL("One", 4, 2, "'externalRelPath':'p/One.ldtkl','bgRelPath':'back.png',"),
                   "\n" LEVEL("Two", 4, 2, "'externalRelPath':'p/Two.ldtkl',")));
    assert_shows("One", 2, "by");
    assert_faults("p.ldtk", 1, "p.ldtk:3:2: error: cannot read the * \"p/Two.ldtkl\"*");
}

DEFINE_TEST(wrong_worlds_are_reported)
{
    write_project("", "'levels':[]");
    assert_faults("p.ldtk", 1, "p.ldtk:1:1: error: the project has no levels");
    write_project("", "'worldLayout':'Spiral'," LEVELS("\n" LEVEL("A", -1, 2, ""),
                                                       "\n" ROOM("B", "'red'", "")));
    assert_faults("p.ldtk", 1,
                  "p.ldtk:2:1: error: \"worldLayout\": \"Spiral\" should be one of Free,*\n"
                  "p.ldtk:3:*: error: \"pxWid\": -1 should be*\n"
                  "p.ldtk:4:2: error: \"__bgColor\": \"red\" should be a colour*");
}

DEFINE_TEST(a_level_that_is_not_there_is_answered_with_those_that_are)
{
    write_project("", TWO_ROOMS);
    g_autoptr(Load) load = load_project("Cave");
    assert_string_equal(faults_get(load->faults, 0)->message,
                        "the project has no level \"Cave\"; it has \"A\" and \"B\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(linear_worlds_line_their_levels_up),
        TEST(free_and_grid_worlds_say_where_their_levels_are),
        TEST(a_level_of_greater_depth_lies_on_top),
        TEST(worlds_lie_one_below_the_other_and_a_name_picks_a_level_or_a_world),
        TEST(render_picks_a_level_and_a_layer),
        TEST(a_scene_can_hold_one_level),
        TEST(a_background_is_cropped_and_scaled),
        TEST(a_background_repeats_from_its_pivot_as_far_as_the_edge),
        TEST(external_levels_are_read_only_when_shown),
        TEST(wrong_worlds_are_reported),
        TEST(a_level_that_is_not_there_is_answered_with_those_that_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
