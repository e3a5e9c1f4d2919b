/* The walker's settings, its camera, its log, and what a save does to it. */
#include "support/course.h"

#define LONG "........................................"
#define FIELD LONG " " LONG " " LONG " " LONG " " LONG " " LONG

DEFINE_TEST(the_camera_follows_within_the_level_at_the_given_resolution)
{
    write_course("%s" START(8, 8), layer("", FIELD));
    log_press("Right", 0);
    walk("map.tmx --walk=top-down --view 160x64 --screenshot shot.png", 100);
    assert_state("camera/x", 162 + 6 - 80);
    assert_state("camera/y", 0);
    g_autoptr(Image) shot = read_png("shot.png");
    assert_int_equal(shot->canvas.width, 160);
    assert_int_equal(pixel_at(shot, 77, 10), 0xffffb627);
    walk("map.tmx --walk=top-down --view 160x64", 1000);
    assert_state("camera/x", 640 - 160);
}

DEFINE_TEST(the_view_has_its_size_in_a_level_that_reaches_left_and_up)
{
    write_course("%s" START(8, 8), layer("offsetx='-40' offsety='-40'", FIELD));
    walk("map.tmx --walk --view 160x64 --screenshot shot.png", 0);
    g_autoptr(Image) shot = read_png("shot.png");
    assert_int_equal(shot->canvas.width, 160);
    assert_int_equal(shot->canvas.height, 64);
}

DEFINE_TEST(a_large_picture_of_the_hero_sets_the_scale)
{
    write_course(
        "%s<objectgroup><object name='hero' gid='1' y='80' width='32' height='64'/></objectgroup>",
        layer("", FIELD));
    log_press("Right", 0);
    walk("map.tmx --walk=top-down", 60);
    assert_state("nodes/player/height", 48);
    assert_near(walker_right(), 28 + 2 * 6 * 16, 1e-5);
}

DEFINE_TEST(map_properties_set_it_up_and_options_override_them)
{
    write_course("<properties><property name='walk-mode' value='top-down'/><property "
                 "name='walk_size' value='2x1'/>"
                 "<property name='walkSpeed' value='3'/></properties>%s" START(16, 8),
                 layer("", FIELD));
    log_press("Right", 0);
    walk("map.tmx --walk", 60);
    assert_near(walker_right(), 32 + 48, 1e-5);
    walk("map.tmx --walk --walk-speed 10", 60);
    assert_near(walker_right(), 32 + 160, 1e-5);
}

DEFINE_TEST(a_wrong_setting_is_named)
{
    write_course("<properties>\n<property name='walk-speed' value='fast'/></properties>%s",
                 layer("", FIELD));
    assert_contains(try_replay("map.tmx --walk", 1)->err,
                    "map.tmx:2:1: error: walk-speed=\"fast\"");
    g_autoptr(Outcome) outcome = run_diorama("play map.tmx --walk=sideways");
    assert_int_equal(outcome->status, 2);
    assert_contains(outcome->err,
                    "--walk is \"sideways\", but should be top-down, platform or auto");
    assert_contains(try_replay("scenes/paddle.xml --walk", 1)->err,
                    "warning: only a Tiled or LDtk level can be walked");
}

DEFINE_TEST(a_click_puts_it_at_the_nearest_free_place)
{
    write_course("%s" START(8, 8), layer("name='Collision'", "...... ....## ......"));
    log_click(40, 24, 5);
    walk("map.tmx --walk=top-down", 10);
    assert_place("player", 34, 18);
    log_click(80, 18, 10);
    walk("map.tmx --walk=top-down", 20);
    assert_place("player", 74, 3);
}

DEFINE_TEST(an_object_named_player_does_not_hide_the_walker)
{
    write_course("%s<objectgroup><object name='player' x='40' y='24'/></objectgroup>",
                 layer("", FIELD));
    walk("map.tmx --walk=top-down", 0);
    assert_place("player", 34, 18);
    assert_state("nodes/map.tmx:player/x", 40);
}

DEFINE_TEST(a_recorded_walk_replays_without_its_options)
{
    write_course("%s" START(8, 8), layer("name='hedge'", "......#. ......#. ......#. ########"));
    log_press("Right", 0);
    input(40, "walk", "\"mode\": \"top-down\"");
    hold("Up", 50, 55);
    walk("map.tmx --walk --solid hedge --walk-speed 4 --record run.jsonl", 200);
    assert_near(walker_right(), 96, 1e-5);
    g_autofree char *recorded = g_strdup(state_hash());
    g_autofree char *log = read_text("run.jsonl");
    assert_contains(log,
                    "\"options\":{\"walk\":\"platform\",\"solid\":\"hedge\",\"walk-speed\":\"4\"}");
    use_log("run.jsonl");
    walk("map.tmx", 200);
    assert_string_equal(state_hash(), recorded);
}

DEFINE_TEST(an_int_grid_blocks_by_its_values)
{
    write_text(
        "p.ldtk",
        "{\"jsonVersion\": \"1.5.3\", \"defaultGridSize\": 16, \"defs\": {\"layers\": [{\"uid\": "
        "1, \"intGridValues\": ["
        "{\"value\": 1, \"identifier\": \"grass\"}, {\"value\": 2, \"identifier\": \"walls\"}]}]},"
        "\"levels\": [{\"identifier\": \"A\", \"pxWid\": 128, \"pxHei\": 16, \"layerInstances\": "
        "[{\"__identifier\": \"Map\","
        "\"__type\": \"IntGrid\", \"layerDefUid\": 1, \"__gridSize\": 16, \"__cWid\": 8, "
        "\"__cHei\": 1,"
        "\"intGridCsv\": [0, 0, 0, 0, 0, 1, 2, 0]}]}]}");
    log_press("Right", 0);
    walk("p.ldtk --walk=top-down", 100);
    assert_near(walker_right(), 96, 1e-5);
    assert_string_equal(state_text("walk/walls"), "Walls: IntGrid value \"walls\".");
}

DEFINE_TEST(turned_off_it_leaves_the_level_as_it_was)
{
    write_course("%s" START(600, 8), layer("", FIELD));
    input(5, "walk", "\"mode\": \"auto\"");
    walk("map.tmx", 10);
    assert_true(state_number("camera/x") > 0);
    input(20, "walk", "\"mode\": \"off\"");
    walk("map.tmx", 30);
    assert_false(state_has("nodes/player"));
    assert_state("camera/x", 0);
}

DEFINE_TEST(a_pickup_without_art_shows_until_it_is_collected)
{
    write_course(
        "%s" START(8,
                   8) "<objectgroup><object type='coin' x='48' width='16' height='16'/>"
                      "<object type='trigger' x='96' y='32' width='16' height='16'/></objectgroup>",
        layer("", FIELD));
    walk("map.tmx --walk=top-down --view 640x96 --screenshot shot.png", 1);
    g_autoptr(Image) before = read_png("shot.png");
    Pixel ground = pixel_at(before, 56, 72);
    assert_int_not_equal(pixel_at(before, 56, 8), ground);
    assert_int_equal(pixel_at(before, 104, 40), ground);
    log_press("Right", 0);
    walk("map.tmx --walk=top-down --view 640x96 --screenshot shot.png", 100);
    g_autoptr(Image) after = read_png("shot.png");
    assert_int_equal(pixel_at(after, 56, 8), ground);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_camera_follows_within_the_level_at_the_given_resolution),
        GAME_TEST(the_view_has_its_size_in_a_level_that_reaches_left_and_up),
        GAME_TEST(a_large_picture_of_the_hero_sets_the_scale),
        GAME_TEST(map_properties_set_it_up_and_options_override_them),
        GAME_TEST(a_wrong_setting_is_named),
        GAME_TEST(a_click_puts_it_at_the_nearest_free_place),
        GAME_TEST(an_object_named_player_does_not_hide_the_walker),
        GAME_TEST(a_recorded_walk_replays_without_its_options),
        GAME_TEST(an_int_grid_blocks_by_its_values),
        GAME_TEST(turned_off_it_leaves_the_level_as_it_was),
        GAME_TEST(a_pickup_without_art_shows_until_it_is_collected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
