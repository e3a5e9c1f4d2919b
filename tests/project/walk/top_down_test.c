#include "support/course.h"

#define TOP_DOWN "map.tmx --walk=top-down"
#define ROOM "........ ........ ........ ........ ........ ........"

static void write_room_with(const char *objects)
{
    write_course("%s<objectgroup name='walls'>%s</objectgroup>" START(16, 40), layer("", ROOM),
                 objects);
}

DEFINE_TEST(it_slides_along_a_slanted_line_into_the_corner)
{
    write_room_with("<object x='20' y='0'><polyline points='0,0 48,48 96,96'/></object>");
    log_press("Right", 0);
    walk(TOP_DOWN, 40);
    assert_true(walker_left() > 50);
    assert_near(walker_right() - 20, walker_bottom() - 12, 1e-4);
    walk(TOP_DOWN, 600);
    assert_place("player", 92, 84);
}

DEFINE_TEST(it_slides_round_an_ellipse)
{
    write_room_with("<object x='40' y='36' width='60' height='30'><ellipse/></object>");
    log_press("Right", 0);
    walk(TOP_DOWN, 600);
    assert_near(walker_right(), 128, 1e-4);
    assert_near(walker_bottom(), 36, 0.5);
}

DEFINE_TEST(a_turned_box_blocks_as_it_is_turned)
{
    write_room_with("<object x='60' y='-20' width='200' height='8' rotation='90'/>");
    log_press("Right", 0);
    walk(TOP_DOWN, 600);
    assert_place("player", 40, 34);
}

DEFINE_TEST(it_enters_the_hollow_of_a_polygon)
{
    write_room_with("<object x='40' y='10'><polygon points='0,0 60,0 60,60 0,60 0,45 50,45 50,15 "
                    "0,15'/></object>");
    log_press("Right", 0);
    walk(TOP_DOWN, 600);
    assert_place("player", 78, 34);
}

DEFINE_TEST(nothing_is_too_fast_for_a_thin_line)
{
    write_room_with("<object x='60' y='0'><polyline points='0,0 1,96'/></object>");
    log_press("Right", 0);
    walk(TOP_DOWN " --walk-speed 1000", 30);
    assert_true(walker_right() > 60 && walker_right() < 61);
}

/* The diamond's top corner is at 64,0, and the wall is its third column. */
DEFINE_TEST(isometric_walls_are_diamonds_and_so_is_the_edge)
{
    g_autofree char *contents =
        g_strconcat(layer("name='collision'", "..#. ..#. ..#. ..#."), START(8, 40), NULL);
    write_map_as("map.tmx", "orientation='isometric' tilewidth='32' tileheight='16'", contents);
    hold("Right", 0, 600);
    walk(TOP_DOWN, 18);
    assert_true(walker_left() > 50 && walker_left() < 78);
    assert_near(walker_right() - 96, 2 * (16 - walker_bottom()), 1e-4);
    walk(TOP_DOWN, 600);
    assert_place("player", 78, 13);
    hold("Left", 600, 1200);
    walk(TOP_DOWN, 1200);
    assert_place("player", 6, 29);
}

DEFINE_TEST(it_fits_through_an_isometric_door)
{
    g_autofree char *contents =
        g_strconcat(layer("name='collision'", "..#. ..#. .... ..#."), START(24, 40), NULL);
    write_map_as("map.tmx", "orientation='isometric' tilewidth='32' tileheight='16'", contents);
    log_press("Right", 0);
    log_press("Down", 0);
    walk(TOP_DOWN, 300);
    assert_near(walker_right() - 128, 2 * (32 - walker_bottom()), 1e-4); /* at the far edge */
}

DEFINE_TEST(hexagonal_walls_are_hexagons)
{
    g_autofree char *contents =
        g_strconcat(layer("name='collision'", "..#. .##. ..#."), START(8, 32), NULL);
    write_map_as("map.tmx",
                 "orientation='hexagonal' tilewidth='28' tileheight='32' hexsidelength='16' "
                 "staggeraxis='y' staggerindex='odd'",
                 contents);
    log_press("Right", 0);
    walk(TOP_DOWN, 300);
    /* The flat side of the middle row's second cell, once it has slid off its corner or met it. */
    assert_near(walker_right(), 42, 1e-4);
}

static void write_world(int second_y)
{
    const char *room = layer("name='floor'", "#### #### ####");
    g_autofree char *first = g_strconcat(room, START(8, 8), NULL);
    write_map_as("a.tmx", NULL, first);
    write_map_as("b.tmx", NULL, layer("name='Collision'", "..#. ..#. ..#."));
    write_text("all.world",
               "{\"type\": \"world\", \"maps\": [{\"fileName\": \"a.tmx\", \"x\": 0, \"y\": 0},"
               "{\"fileName\": \"b.tmx\", \"x\": 64, \"y\": %d}]}",
               second_y);
}

DEFINE_TEST(it_crosses_into_the_next_map_of_a_world)
{
    write_world(0);
    log_press("Right", 0);
    walk("all.world --walk=top-down", 300);
    assert_place("player", 84, 2);
}

DEFINE_TEST(it_crosses_only_where_the_maps_adjoin)
{
    write_world(32);
    log_press("Right", 0);
    walk("all.world --walk=top-down", 300);
    assert_place("player", 52, 2);
    log_press("Down", 300);
    walk("all.world --walk=top-down", 600);
    assert_place("player", 84, 68);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(it_slides_along_a_slanted_line_into_the_corner),
        GAME_TEST(it_slides_round_an_ellipse),
        GAME_TEST(a_turned_box_blocks_as_it_is_turned),
        GAME_TEST(it_enters_the_hollow_of_a_polygon),
        GAME_TEST(nothing_is_too_fast_for_a_thin_line),
        GAME_TEST(isometric_walls_are_diamonds_and_so_is_the_edge),
        GAME_TEST(it_fits_through_an_isometric_door),
        GAME_TEST(hexagonal_walls_are_hexagons),
        GAME_TEST(it_crosses_into_the_next_map_of_a_world),
        GAME_TEST(it_crosses_only_where_the_maps_adjoin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
