/* How the walls, the start and the mode are found. */
#include "support/course.h"

#define ACROSS(letter) "...." letter "... ...." letter "... ...." letter "..."
#define BOX "<object x='64' width='16' height='48'/>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define NONE_FOUND "Walls: only the edge; name others with --solid."

enum { WALL = 64, EDGE = 128 };

static void assert_stops(const char *options, double at, const char *walls)
{
    g_autofree char *arguments = g_strconcat("map.tmx --walk=top-down ", options, NULL);
    forget_input();
    log_press("D", 0);
    walk(arguments, 200);
    assert_near(walker_right(), at, 1e-5);
    assert_string_equal(state_text("walk/walls"), walls);
}

DEFINE_TEST(a_layer_named_for_collision_blocks_however_it_is_spelled)
{
    static const char *const names[] = {
        "COLLISIONS", "collisionLayer", "Colliders_2",         "walls",
        "Solid",      "obstacles",      "Background collision"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *attributes = g_strdup_printf("name='%s' visible='0'", names[i]);
        g_autofree char *walls = g_strdup_printf("Walls: layer \"%s\".", names[i]);
        write_course("%s" START(8, 24), layer(attributes, ACROSS("#")));
        assert_stops("", WALL, walls);
    }
}

DEFINE_TEST(decoration_never_blocks)
{
    static const char *const names[] = {"flowers",    "wallpaper",    "Background walls",
                                        "wall_decor", "no collision", "Ground"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *attributes = g_strdup_printf("name='%s'", names[i]);
        write_course("%s" START(8, 24), layer(attributes, ACROSS("#")));
        assert_stops("", EDGE, NONE_FOUND);
    }
    write_course("%s" START(8, 24), layer("name='Coins'", ACROSS("|")));
    assert_stops("", EDGE, NONE_FOUND " Pickups: layer \"Coins\".");
    write_course("%s" START(8, 24), layer("name='hills' parallaxx='0.5'", ACROSS("P")));
    assert_stops("", EDGE, NONE_FOUND);
}

DEFINE_TEST(a_wall_layer_is_only_art_beside_a_collision_layer)
{
    write_course("%s%s" START(8, 24), layer("name='Walls'", "..#..... ..#..... ..#....."),
                 layer("name='Collision'", ACROSS("#")));
    assert_stops("", WALL, "Walls: layer \"Collision\".");
}

DEFINE_TEST(a_blank_tile_is_free_unless_it_is_the_only_marker)
{
    write_course("%s" START(8, 24), layer("name='Collision'", "bbbb#bbb bbbb#bbb bbbb#bbb"));
    assert_stops("", WALL, "Walls: layer \"Collision\".");
    write_course("%s" START(8, 24), layer("name='Collision'", ACROSS("b")));
    assert_stops("", WALL, "Walls: layer \"Collision\".");
}

DEFINE_TEST(tiles_block_by_their_properties_and_their_flipped_shapes)
{
    write_course("%s" START(8, 24), layer("name='a'", ACROSS("P")));
    assert_stops("", WALL, "Walls: property \"solid\".");
    write_course("%s" START(8, 24), layer("name='a'", ACROSS("|")));
    assert_stops("", WALL + 8, "Walls: tile shapes.");
    write_course("%s" START(8, 24), layer("name='a'", ACROSS("!")));
    assert_stops("", WALL, "Walls: tile shapes.");
    write_course(
        "%s<objectgroup><object gid='5' x='64' y='48' width='32' height='48'/></objectgroup>" START(
            8, 24),
        layer("", ACROSS(".")));
    assert_stops("", WALL + 16, "Walls: tile shapes.");
}

DEFINE_TEST(groups_pass_down_their_names_and_offsets)
{
    write_course("<group name='Collision' offsetx='5' visible='0'><group "
                 "offsetx='2'>%s</group></group>" START(8, 24),
                 layer("name='a'", ACROSS("#")));
    assert_stops("", WALL + 7, "Walls: layer \"Collision\".");
}

DEFINE_TEST(objects_block_by_their_layer_class_or_property)
{
    const char *empty = layer("", ACROSS("."));
    write_course("%s<objectgroup name='a'>" PROPERTY("collides", "true") BOX
                 "</objectgroup>" START(8, 24),
                 empty);
    assert_stops("", WALL, "Walls: layer \"a\".");
    write_course(
        "%s<objectgroup><object class='Wall' x='64' width='16' height='48'/></objectgroup>" START(
            8, 24),
        empty);
    assert_stops("", WALL, "Walls: class \"Wall\".");
    write_course("%s<objectgroup><object x='64' width='16' height='48'>" PROPERTY(
                     "bodyType", "static") "</object></objectgroup>" START(8, 24),
                 empty);
    assert_stops("", WALL, "Walls: property \"bodyType\".");
    write_course("%s<objectgroup name='Collision'><object x='64' width='16' height='48'>" PROPERTY(
                     "solid", "false") "</object></objectgroup>" START(8, 24),
                 empty);
    assert_stops("", EDGE, NONE_FOUND);
}

DEFINE_TEST(the_users_names_replace_the_conventions)
{
    write_course("%s%s" START(8, 24), layer("name='Collision'", "..#..... ..#..... ..#....."),
                 layer("name='Hedge'", ACROSS("#")));
    assert_stops("--solid 'hedge'", WALL, "Walls: the name \"hedge\".");
    assert_stops("--solid none", EDGE, "Walls: only the edge.");
    assert_contains(try_replay("map.tmx --walk --solid hegde", 1)->err,
                    "warning: \"hegde\" cannot be solid");
}

DEFINE_TEST(the_start_is_the_players_and_no_one_elses)
{
    write_course("%s<objectgroup><object name='enemy spawn' x='20' y='20'/><object name='Slime' "
                 "class='spawn' x='30' y='20'/>"
                 "<object name=\"Player's house\" x='40' y='20'/><object class='PlayerStart' "
                 "x='96' y='16' width='16' height='16'/></objectgroup>",
                 layer("", ACROSS(".")));
    walk("map.tmx --walk=top-down", 0);
    assert_place("player", 98, 18);
}

DEFINE_TEST(without_a_start_it_takes_the_free_place_nearest_the_middle)
{
    write_course("%s", layer("name='Collision'", "####### ####### #####.# ####### #######"));
    walk("map.tmx --walk=top-down", 0);
    assert_true(walker_left() >= 80 && walker_right() <= 96);
    assert_near(walker_bottom(), 46, 2);
}

DEFINE_TEST(a_level_with_no_free_place_still_starts)
{
    write_course("%s", layer("name='Collision'", "### ### ###"));
    log_press("Right", 0);
    walk("map.tmx --walk=top-down", 10);
    assert_true(state_has("nodes/player"));
}

static void assert_mode(const char *rows, const char *mode)
{
    write_course("%s", layer("name='a'", rows));
    walk("--walk map.tmx", 0);
    assert_string_equal(state_text("walk/mode"), mode);
}

DEFINE_TEST(the_mode_is_chosen_from_the_level)
{
    assert_mode("PPPPP P###P P###P PPPPP", "top-down");
    assert_mode("..... ..... ..P.. PPPPP", "platform");
    assert_mode("PPPPP P#H#P P#H#P PPPPP", "platform");
}

DEFINE_TEST(a_tiles_collision_shape_may_be_a_template)
{
    write_png("post.png", "k", 16);
    write_text("half.tx", "<template><object width='8' height='16'/></template>");
    write_course("<tileset firstgid='900' name='p'><tile id='0'><image source='post.png'/>"
                 "<objectgroup><object template='half.tx' x='8'/></objectgroup></tile></tileset>"
                 "%s<objectgroup><object gid='900' x='64' y='48' width='16' "
                 "height='48'/></objectgroup>" START(8, 24),
                 layer("", ACROSS(".")));
    assert_stops("", WALL + 8, "Walls: tile shapes.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_layer_named_for_collision_blocks_however_it_is_spelled),
        GAME_TEST(decoration_never_blocks),
        GAME_TEST(a_wall_layer_is_only_art_beside_a_collision_layer),
        GAME_TEST(a_blank_tile_is_free_unless_it_is_the_only_marker),
        GAME_TEST(tiles_block_by_their_properties_and_their_flipped_shapes),
        GAME_TEST(groups_pass_down_their_names_and_offsets),
        GAME_TEST(objects_block_by_their_layer_class_or_property),
        GAME_TEST(the_users_names_replace_the_conventions),
        GAME_TEST(the_start_is_the_players_and_no_one_elses),
        GAME_TEST(without_a_start_it_takes_the_free_place_nearest_the_middle),
        GAME_TEST(a_level_with_no_free_place_still_starts),
        GAME_TEST(the_mode_is_chosen_from_the_level),
        TEST(a_tiles_collision_shape_may_be_a_template),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
