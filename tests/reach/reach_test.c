#include "support/course.h"
#include "support/floors.h"

#define THING(name, column, row, more)                                                             \
    "<objectgroup><object name='" name "' x='" #column "' y='" #row                                \
    "' width='16' height='16'>" more "</object></objectgroup>"
#define DOOR(x, to, at)                                                                            \
    THING("door", x, 16,                                                                           \
          "<properties><property name='to' value='" to "'/><property name='at' value='" at         \
          "'/></properties>")
#define SETTINGS(reach)                                                                            \
    "<project version='1'><walk mode='top-down'/>"                                                 \
    "<door of='door' to='{self.to}' at='{self.at}'/>" reach "</project>"

static void assert_says(const char *arguments, int status, const char *pattern)
{
    g_autoptr(Outcome) outcome = run_diorama("%s", arguments);
    g_autofree char *all = g_strconcat(outcome->out, outcome->err, NULL);
    if (outcome->status != status || !g_pattern_match_simple(pattern, all))
        fail_msg("%s gave %d and\n%s", arguments, outcome->status, all);
}

static void assert_route_ends_on(const char *level, const char *route, double x, double y)
{
    g_autoptr(Outcome) outcome = run_diorama("play %s --headless --events none --replay %s "
                                             "--expect 'player.right > %g and player.left < "
                                             "%g and player.bottom > %g and player.top < %g'",
                                             level, route, x, x + 16, y, y + 16);
    if (outcome->status != 0)
        fail_msg("%s", outcome->err);
}

static void write_side_view(const char *rows, const char *objects)
{
    write_course("%s%s" START(8, 8), layer("name='collision'", rows), objects);
}

DEFINE_TEST(a_route_holds_the_options_that_it_needs)
{
    write_side_view("...... ...... ...... ....## ....## ....## ....## ######",
                    THING("coin", 80, 32, ""));
    assert_says("reach map.tmx --walk=platform --walk-speed 1", 1,
                "map.tmx:1: no route found to the pickup \"coin\" at 5,2; it came within *");
    assert_says("reach map.tmx --walk=platform --walk-speed 1 --walk-jump 5 --routes routes", 0,
                "*reached the pickup \"coin\" at 5,2 in *: routes/map.tmx.1.jsonl\n*");
    assert_route_ends_on("map.tmx", "routes/map.tmx.1.jsonl", 80, 32);
}

#define PIT(shaft)                                                                                 \
    "............ ............ ########" shaft "### ########" shaft "### ########" shaft           \
    "### ########" shaft "### ########" shaft "### ############"

DEFINE_TEST(a_deep_pit_is_a_trap_unless_it_has_a_ladder_or_a_hazard)
{
    write_side_view(PIT("."), "");
    assert_says("reach map.tmx --walk=platform", 0, "map.tmx: a trap from 8,6 to 8,6:*1 trap\n*");
    write_side_view(PIT("H"), "");
    assert_says("reach map.tmx --walk=platform", 0,
                "platform walk: no doors or pickups to reach\n*");
    write_side_view(PIT("."), THING("spikes", 128, 96, ""));
    assert_says("reach map.tmx --walk=platform", 0,
                "platform walk: no doors or pickups to reach\n*");
}

DEFINE_TEST(a_hazard_bars_a_corridor)
{
    write_side_view("...... ######", THING("spikes", 48, 0, "") THING("coin", 80, 0, ""));
    assert_says("reach map.tmx --walk=top-down", 1, "*no route found*");
    assert_says("reach map.tmx --walk=top-down --goal 2,0", 0, "*reached the goal \"2,0\"*");
    assert_says("reach map.tmx --walk=top-down --goal cion", 1, "*nothing is called \"cion\"*");
}

DEFINE_TEST(a_point_is_reached_wherever_it_lies_on_the_grid)
{
    const char *points[] = {"x='48' y='32'", "x='48' y='40'", "x='56' y='32'", "x='56' y='40'"};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        g_autofree char *coin = g_strdup_printf(
            "<objectgroup><object name='coin' %s><point/></object></objectgroup>", points[i]);
        write_side_view("...... ...... ...... ...... ######", coin);
        assert_says("reach map.tmx --walk=top-down", 0, "*1 of 1 goal reached*");
    }
}

DEFINE_TEST(a_polygon_is_where_its_corners_are_and_not_at_its_origin)
{
    write_side_view("...#.. ######",
                    "<objectgroup><object name='door' x='16' y='0'><properties>"
                    "<property name='to' value='map.tmx'/></properties>"
                    "<polygon points='64,0 80,0 80,16 64,16'/></object></objectgroup>");
    assert_says("reach map.tmx --walk=top-down", 1, "*no route found to the door*at 5,0*");
}

DEFINE_TEST(a_hazard_on_the_start_acts_once)
{
    write_side_view("...... ######", THING("spikes", 0, 0, "") THING("coin", 80, 0, ""));
    assert_says("reach map.tmx --walk=platform", 0, "*1 of 1 goal reached*");
    assert_says("reach map.tmx --walk=top-down", 0, "*1 of 1 goal reached*");
}

DEFINE_TEST(past_its_limit_it_gives_up_and_does_not_say_no)
{
    write_side_view("............ ############", THING("coin", 176, 0, ""));
    assert_says("reach map.tmx --walk=platform --states 3", 1, "map.tmx:1: gave up at the limit*");
    assert_says("reach map.tmx --walk=platform --states 3 --format json", 1,
                "*\"reached\": false,*\"route\": null,*\"gave_up\": true*");
}

static void write_island(const char *walls)
{
    const char *art = layer("name='grass'", "...... .####. .####. .####. ......");
    write_course("%s%s" START(40, 40), art, layer("name='collision'", walls));
}

DEFINE_TEST(a_gap_in_the_walls_is_a_leak_and_is_drawn)
{
    write_island("...... .####. .#..#. .####. ......");
    assert_says("reach map.tmx --walk=top-down", 0,
                "top-down walk: no doors or pickups to reach\n*");
    g_autoptr(Image) closed = run_for_picture("reach map.tmx --walk=top-down -o");
    write_island("...... .####. .#.... .####. ......");
    assert_says("reach map.tmx --walk=top-down", 0, "map.tmx: a leak at 5,2:*1 leak\n*");
    g_autoptr(Image) open = run_for_picture("reach map.tmx --walk=top-down -o");
    assert_int_equal(pixel_at(closed, 40, 40), pixel_at(open, 40, 40));
    assert_int_not_equal(pixel_at(closed, 8, 8), pixel_at(open, 8, 8));
    assert_true(count_pixels(open, BLACK) > count_pixels(closed, BLACK)); /* the frame's edges */
    assert_says("reach map.tmx -o t.png", 1, "*t.png*");
}

/* The cave's coin is behind a wall, where only the town's door arrives. */
static void write_town_and_cave(const char *town_walls)
{
    g_autofree char *town = g_strconcat(layer("name='collision'", town_walls), START(24, 24),
                                        DOOR(96, "cave.tmx", "back"), NULL);
    write_map_as("town.tmx", NULL, town);
    g_autofree char *cave =
        g_strconcat(layer("name='collision'", "######## #..#...# ########"), START(24, 24),
                    THING("back", 64, 16, ""), THING("coin", 96, 16, ""), NULL);
    write_map_as("cave.tmx", NULL, cave);
}

DEFINE_TEST(what_is_reached_depends_on_the_door)
{
    write_town_and_cave("######## #......# ########");
    write_text("diorama.xml", SETTINGS(""));
    assert_says("reach cave.tmx", 1, "*no route found*");
    assert_says("reach . --routes routes", 0, "*2 levels: 2 of 2 goals reached\n");
    assert_route_ends_on("cave.tmx", "routes/cave.tmx.1.jsonl", 96, 16);
    assert_says("reach . --from cave.tmx", 1, "*town.tmx: no route found into this level*");
}

DEFINE_TEST(check_fails_when_an_edit_cuts_something_off)
{
    write_town_and_cave("######## #......# ########");
    write_text("diorama.xml", SETTINGS("<reach/>"));
    assert_says("check cave.tmx", 0, "*0 errors*");
    write_text("diorama.xml", SETTINGS("<reach from='town.tmx'/>"));
    assert_says("check .", 0, "*0 errors*");

    write_town_and_cave("######## #..#...# ########");
    assert_says("check .", 1,
                "*cave.tmx: error: no route found into this level from *"
                "town.tmx:1:*: error: no route found to the door*[unreachable]*2 errors*");
    write_text(
        "diorama.xml",
        SETTINGS(
            "<reach goals='doors'/><levels path='town.tmx'><reach required='false'/></levels>"));
    assert_says("check .", 0, "*0 errors*");
    write_text("diorama.xml", SETTINGS("<reach goals='cion'/>"));
    assert_says("check .", 1, "*diorama.xml:1:*nothing is called \"cion\"*");
}

DEFINE_TEST(a_guessed_door_deep_in_a_wall_is_taken_for_a_script)
{
    write_town_and_cave("#....### #....### ########");
    assert_says("reach town.tmx --walk=top-down", 0, "*passed over the door to \"cave.tmx\"*");
    write_text("diorama.xml", SETTINGS(""));
    assert_says("reach town.tmx", 1, "*no route found to the door*");
}

/* The door is three cells tall, from the cell 3,2 down. */
static void write_long_door(const char *walls)
{
    write_town_and_cave("######## #......# ########");
    g_autofree char *town =
        g_strconcat(layer("name='collision'", walls), START(8, 8),
                    "<objectgroup><object x='48' y='32' width='16' height='48'><properties>"
                    "<property name='to' value='cave.tmx'/></properties></object></objectgroup>",
                    NULL);
    write_map_as("town.tmx", NULL, town);
}

DEFINE_TEST(free_ground_anywhere_along_a_door_but_not_at_its_corner_makes_it_a_goal)
{
    write_long_door(".#### .#### .#.## .#### .#### .####");
    assert_says("reach town.tmx --walk=top-down", 1, "*no route found to the door*");
    write_long_door(".#### .#.## .#### .#### .#### .####");
    assert_says("reach town.tmx --walk=top-down", 0, "*passed over the door*");
}

DEFINE_TEST(check_fails_on_a_trap_unless_it_is_allowed)
{
    write_side_view(PIT("."), "");
    write_text("diorama.xml", "<project><walk mode='platform'/><reach/></project>");
    assert_says("check .", 1, "*a trap from*[trap]*");
    write_text("diorama.xml",
               "<project><walk mode='platform'/><reach allow-traps='true'/></project>");
    assert_says("check .", 0, "*0 errors*");
}

DEFINE_TEST(beyond_a_lift_it_cannot_tell_and_check_only_warns)
{
    const char *rows = "...... ...... ...... ....## ....## ....## ....## ######";
    write_text("diorama.xml", "<project><walk mode='platform' speed='1'/><reach/></project>");
    write_side_view(rows, THING("coin", 80, 32, "") THING("lift", 48, 96, ""));
    assert_says(
        "reach map.tmx", 1,
        "*cannot tell whether a route leads to*cannot use the \"lift\" at 3,6*1 not known*");
    assert_says("check .", 0, "*warning: cannot tell*");
    write_side_view(rows, THING("coin", 80, 32, "") THING("lift", 80, 0, ""));
    assert_says("check .", 1, "*error: no route found*");
}

DEFINE_TEST(a_wall_with_a_key_may_be_opened_by_a_script)
{
    write_side_view(
        "...... ######",
        THING("wall", 48, 0, "<properties><property name='key' value='boss'/></properties>")
            THING("coin", 80, 0, ""));
    assert_says("reach map.tmx --walk=top-down", 1, "*cannot tell*cannot use the \"boss\"*");
}

DEFINE_TEST(an_opening_off_the_grid_is_found_without_a_goal_behind_it)
{
    write_course("%s<objectgroup name='collision'><object x='48' width='16' height='25'/>"
                 "<object x='48' y='39' width='16' height='41'/></objectgroup>" START(8, 8),
                 layer("name='grass'", "####.. ####.. ####.. ####.. ####.."));
    assert_says("reach map.tmx --walk=top-down", 0, "*a leak at 4,*");
}

/* Two levels of 4 by 4 cells. `west` holds the first one's IntGrid, in which 1 is a wall. */
static void write_neighbours(const char *west, int start_x)
{
    g_autofree char *text = g_strdup_printf(
        "{'defs':{'layers':[{'uid':1,'identifier':'Collision','__type':'IntGrid','gridSize':16,"
        "'intGridValues':[{'value':1,'identifier':'wall','color':'#000000'}]},{'uid':2,'identifier'"
        ":'Things','__type':'Entities'}],"
        "'tilesets':[],'entities':[{'uid':3,'identifier':'Player','color':'#ffffff'},{'uid':4,'"
        "identifier':'Coin','color':'#ffffff'}]},'worldLayout':'Free','defaultGridSize':16,'levels'"
        ":["
        "{'identifier':'West','iid':'w','pxWid':64,'pxHei':64,'worldX':32,'worldY':16,"
        "'__neighbours':[{'levelIid':'e','dir':'e'}],'layerInstances':["
        "{'__identifier':'Things','__type':'Entities','layerDefUid':2,'__gridSize':16,'__cWid':4,'_"
        "_cHei':4,"
        "'entityInstances':[{'__identifier':'Player','defUid':3,'iid':'p','px':[%d,0],'width':16,'"
        "height':16,"
        "'__pivot':[0,0]},{'__identifier':'Coin','defUid':4,'iid':'c','px':[0,48],'width':16,'"
        "height':16,"
        "'__pivot':[0,0]}]},"
        "{'__identifier':'Collision','__type':'IntGrid','layerDefUid':1,'__gridSize':16,"
        "'__cWid':4,'__cHei':4,'intGridCsv':[%s]}]},"
        "{'identifier':'East','iid':'e','pxWid':64,'pxHei':64,'worldX':96,'worldY':16,"
        "'layerInstances':[],'__neighbours':[{'levelIid':'w','dir':'w'}]}]}",
        start_x, west);
    write_text("p.ldtk", "%s", g_strdelimit(text, "'", '"'));
}

#define WALL_ACROSS "0,0,0,0, 1,1,1,1, 0,0,0,0, 0,0,0,0"

DEFINE_TEST(a_route_may_leave_the_picked_level_and_come_back_elsewhere)
{
    write_neighbours(WALL_ACROSS, 0);
    assert_says("reach p.ldtk --level West --walk=top-down --routes routes", 0,
                "*reached the pickup \"Coin\" at 0,3*2 of 2 goals reached*");
    assert_route_ends_on("p.ldtk", "routes/p.ldtk.2.jsonl", 32, 64);
}

DEFINE_TEST(a_start_in_a_wall_moves_to_its_own_level_and_not_to_the_neighbour)
{
    write_neighbours("0,1,1,1, 0,1,1,1, 0,1,1,1, 0,1,1,1", 48);
    assert_says("play p.ldtk --level West --walk=top-down --headless --ticks 2 --events none "
                "--expect 'player.right below 17'",
                0, "*");
    assert_says("reach p.ldtk --level West --walk=top-down", 1, "*reached the pickup*");
}

DEFINE_TEST(the_walls_and_goals_of_another_depth_are_not_in_the_way)
{
    write_floors(STAIRS);
    assert_says("reach p.ldtk --walk=top-down", 1,
                "*reached the door to \"Upper\" at 5,0 of depth 0*reached the pickup \"Coin\" at "
                "3,0 of depth 0*"
                "no route found to the pickup \"Coin\" at 0,0 of depth 1; it came within*2 depths: "
                "2 of 3 goals reached\n");
    write_floors_with(STAIRS, "1,0,0,0,0,0", "0,0,0,0,0,0");
    assert_says("reach p.ldtk --walk=top-down --routes routes", 0, "*3 of 3 goals reached\n");
    assert_route_ends_on("p.ldtk", "routes/p.ldtk.depth1.1.jsonl", 0, 0);
}

DEFINE_TEST(the_goals_at_a_depth_that_is_never_entered_are_lost)
{
    write_text("diorama.xml", "<project><walk mode='top-down'/><reach/></project>");
    write_floors_with(STAIRS, "0,0,0,0,1,0", "0,0,0,0,0,0");
    assert_says("check .", 1,
                "*error: no route found to the pickup \"Coin\" at 0,0 of depth 1; the walker "
                "reaches no door to that depth*");
    write_floors("");
    assert_says("check .", 0, "*warning: cannot tell*of depth 1; no door leads to that depth*");
    assert_says("reach p.ldtk --format json", 1, "*\"depth\": 1,*\"reached\": false*");
}

DEFINE_TEST(a_blank_tile_is_as_free_as_it_is_in_play)
{
    write_side_view("bbbbbb ######", THING("coin", 80, 0, ""));
    assert_says("reach map.tmx --walk=top-down --routes routes", 0, "*1 of 1 goal reached*");
    assert_route_ends_on("map.tmx", "routes/map.tmx.1.jsonl", 80, 0);
    write_side_view("..bbb. ######", THING("coin", 80, 0, ""));
    write_text("diorama.xml",
               "<project><walk mode='top-down'/><reach allow-leaks='true'/></project>");
    assert_says("check .", 0, "*0 errors*");
}

DEFINE_TEST(with_no_goals_it_says_how_to_name_some)
{
    write_side_view("...... ######", "");
    assert_says("reach map.tmx --walk=platform", 0,
                "platform walk: no doors or pickups to reach\nName a goal with --goal*");
}

DEFINE_TEST(the_window_follows_a_save_and_plays_a_route)
{
    write_side_view("...... ...... ......", THING("coin", 32, 16, ""));
    Play *play = play_open("map.tmx --walk=top-down --size 960x480");
    desktop_run("xdotool key ctrl+r");
    AWAIT(strstr(play_errors(play), "1 of 1 goal reached"));
    play_point(play, 400, 240);
    desktop_run("xdotool key ctrl+g");
    play_await(play, "restart");
    AWAIT(strstr(play_log(play), "\"action\":\"key_up\",\"key\":\"Right\""));
    write_side_view(".#.... .#.... .#....", THING("coin", 32, 16, ""));
    AWAIT(strstr(play_errors(play), "0 of 1 goal reached"));
}

DEFINE_TEST(a_pickup_without_a_name_is_given_none)
{
    write_side_view("...... ######",
                    THING("", 80, 0, "<properties><property name='loot' value='1'/></properties>"));
    write_text("diorama.xml", "<project><walk mode='top-down'/><pickups of='loot=1'/></project>");
    assert_says("reach map.tmx", 0, "map.tmx:1: reached the pickup at 5,0 in *");
    assert_says("reach map.tmx --format json", 0, "*\"name\": \"pickup\"*");
}

DEFINE_TEST(a_mechanism_may_be_named_in_one_word)
{
    const char *rows = "...... ...... ...... ....## ....## ....## ....## ######";
    write_text("diorama.xml", "<project><walk mode='platform' speed='1'/></project>");
    write_side_view(rows, THING("coin", 80, 32, "") THING("movingplatform", 48, 96, ""));
    assert_says("reach map.tmx", 1, "*cannot tell*cannot use the \"movingplatform\"*");
    write_side_view(rows, THING("coin", 80, 32, "") THING("springfield", 48, 96, ""));
    assert_says("reach map.tmx", 1, "*no route found*");
}

DEFINE_TEST(a_property_may_say_that_a_wall_is_a_gate)
{
    write_side_view("...... ######", THING("wall", 48, 0,
                                           "<properties><property name='path' "
                                           "value='res://tiles/key_door.tscn'/></properties>"));
    assert_says("reach map.tmx --walk=top-down --goal 5,0", 1, "*cannot use the \"key_door\"*");
}

DEFINE_TEST(a_layer_named_for_doors_may_open_only_if_it_blocks)
{
    write_side_view("...#.. ######", layer("name='door_tops'", "...#.. ......"));
    assert_says("reach map.tmx --walk=top-down --goal 5,0", 1, "*no route found*");
    write_side_view("...... ######", layer("name='doors'", "...#.. ......"));
    assert_says("reach map.tmx --walk=top-down --goal 5,0 --solid collision,doors", 1,
                "*cannot tell*cannot use the \"doors\"*");
}

/* A room, from which a corridor runs east to the end of the art. A door fills its mouth. */
static void write_room_with_exit(const char *walls, const char *start)
{
    const char *art =
        layer("name='grass'", "......... #######.. #######.. #######.. #######.. .........");
    write_course("%s%s%s" THING("door", 64, 32,
                                "<properties><property name='to' value='map'/></properties>"),
                 art, layer("name='collision'", walls), start);
}

DEFINE_TEST(a_gap_behind_a_door_is_no_leak)
{
    const char *closed = "......... #######.. #........ #...###.. #####.... .........";
    const char *open = "......... #######.. #........ #...###.. #.###.... .........";
    write_text("diorama.xml",
               "<project><walk mode='top-down'/><door property='to'/><reach/></project>");
    write_room_with_exit(closed, START(24, 40));
    assert_says("check .", 0, "*0 errors*");
    write_room_with_exit(closed, START(72, 40));
    assert_says("check .", 0, "*0 errors*");
    write_room_with_exit(open, START(24, 40));
    assert_says("check .", 1, "*a leak at 1,5*");
}

DEFINE_TEST(it_says_which_kind_of_goal_it_found_none_of)
{
    write_town_and_cave("######## #......# ########");
    write_text("diorama.xml", SETTINGS(""));
    assert_says("reach town.tmx", 0, "*1 of 1 goal reached\nNo pickups were found.*");
    assert_says("reach town.tmx --goal doors", 0, "*1 of 1 goal reached\n");
    assert_says("reach cave.tmx", 1, "*0 of 1 goal reached\nNo doors were found.*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_route_holds_the_options_that_it_needs),
        TEST(a_deep_pit_is_a_trap_unless_it_has_a_ladder_or_a_hazard),
        TEST(a_hazard_bars_a_corridor),
        TEST(a_point_is_reached_wherever_it_lies_on_the_grid),
        TEST(a_polygon_is_where_its_corners_are_and_not_at_its_origin),
        TEST(a_hazard_on_the_start_acts_once),
        TEST(past_its_limit_it_gives_up_and_does_not_say_no),
        TEST(a_gap_in_the_walls_is_a_leak_and_is_drawn),
        TEST(what_is_reached_depends_on_the_door),
        TEST(check_fails_when_an_edit_cuts_something_off),
        TEST(a_guessed_door_deep_in_a_wall_is_taken_for_a_script),
        TEST(free_ground_anywhere_along_a_door_but_not_at_its_corner_makes_it_a_goal),
        TEST(check_fails_on_a_trap_unless_it_is_allowed),
        TEST(beyond_a_lift_it_cannot_tell_and_check_only_warns),
        TEST(a_wall_with_a_key_may_be_opened_by_a_script),
        TEST(an_opening_off_the_grid_is_found_without_a_goal_behind_it),
        TEST(a_route_may_leave_the_picked_level_and_come_back_elsewhere),
        TEST(a_start_in_a_wall_moves_to_its_own_level_and_not_to_the_neighbour),
        TEST(the_walls_and_goals_of_another_depth_are_not_in_the_way),
        TEST(the_goals_at_a_depth_that_is_never_entered_are_lost),
        TEST(a_blank_tile_is_as_free_as_it_is_in_play),
        TEST(with_no_goals_it_says_how_to_name_some),
        WINDOW_TEST(the_window_follows_a_save_and_plays_a_route),
        TEST(a_pickup_without_a_name_is_given_none),
        TEST(a_mechanism_may_be_named_in_one_word),
        TEST(a_property_may_say_that_a_wall_is_a_gate),
        TEST(a_layer_named_for_doors_may_open_only_if_it_blocks),
        TEST(a_gap_behind_a_door_is_no_leak),
        TEST(it_says_which_kind_of_goal_it_found_none_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
