/* The walker in a real window: its keys, its overlay, and saves. */
#include "support/course.h"
#include "support/window_levels.h"

#define ROOM(row) "........ " row " ........"

static Play *open_room(const char *options)
{
    write_course("%s" START(24, 24), layer("name='Collision' visible='0'", ROOM(".......#")));
    return play_open("map.tmx --size 512x384 --state state.json %s", options);
}

static void save_room(Play *play, const char *rows)
{
    write_course("%s" START(24, 24), layer("name='Collision' visible='0'", rows));
    play_await(play, "reloaded");
}

static void click_in_third_cell(Play *play)
{
    play_point(play, 4 * 40, 96 + 4 * 24);
    desktop_run("xdotool click 1");
    play_await(play, "mouse_button_up");
    play_press(play, "n"); /* a tick, whatever the clock has done */
}

DEFINE_TEST(a_save_keeps_it_where_it_stands)
{
    Play *play = open_room("--walk=top-down");
    click_in_third_cell(play);
    save_room(play, ROOM("......##"));
    quit(play);
    assert_place("player", 34, 18);
}

DEFINE_TEST(a_wall_that_grows_on_it_moves_it_to_the_nearest_free_place)
{
    Play *play = open_room("--walk=top-down");
    click_in_third_cell(play);
    save_room(play, "###..... ###..... ###.....");
    quit(play);
    assert_place("player", 49, 18);
}

DEFINE_TEST(keys_turn_it_on_and_change_it_and_the_log_repeats_that)
{
    Play *play = open_room("--record run.jsonl");
    play_press(play, "Tab");
    AWAIT(strstr(play_log(play), "\"mode\":\"top-down\""));
    play_press(play, "m");
    AWAIT(strstr(play_log(play), "\"mode\":\"platform\""));
    play_press(play, "Right");
    play_press(play, "c");
    quit(play);
    assert_null(strstr(play_log(play), "reloaded"));
    assert_contains(play_errors(play), "map.tmx: platform walk. Walls: layer \"Collision\".");
    g_autofree char *live = g_strdup(state_hash());
    Tick ticks = (Tick)state_number("tick");
    use_log("run.jsonl");
    walk("map.tmx", ticks);
    assert_string_equal(state_hash(), live);
}

static bool shows_a_wall(Play *play)
{
    Pixel pixel = pixel_at(play_grab(play), 4 * 120, 96 + 4 * 24);
    return (pixel >> 16 & 0xff) > (pixel & 0xff) + 20;
}

DEFINE_TEST(the_collision_overlay_shows_hidden_walls_without_a_walker)
{
    Play *play = open_room("");
    assert_false(shows_a_wall(play));
    play_press(play, "c");
    AWAIT(shows_a_wall(play));
}

DEFINE_TEST(the_level_outside_the_games_view_is_dimmed_in_the_window_alone)
{
    write_map("map.tmx", "rrrrrrrr rrrrrrrr rrrrrrrr rrrrrrrr rrrrrrrr rrrrrrrr rrrrrrrr rrrrrrrr");
    Play *play =
        play_open("map.tmx --walk=top-down --view 64x32 --size 512x512 --screenshot a.png");
    AWAIT(pixel_at(play_grab(play), 20, 140) == RED);
    assert_in_range(pixel_at(play->picture, 20, 100) >> 16 & 0xff, 80, 160);
    quit(play);
    g_autoptr(Image) shot = read_png("a.png");
    assert_int_equal(pixel_at(shot, 20, 140), RED);
    assert_in_range(pixel_at(shot, 20, 100) >> 16 & 0xff, 0, 20);
}

DEFINE_TEST(it_starts_where_the_user_is_looking_and_the_log_repeats_that)
{
    Play *play = open_room("--record run.jsonl");
    play_press(play, "plus");
    play_press(play, "Tab");
    AWAIT(strstr(play_log(play), "\"top-down\",\"scene_x\":64,\"scene_y\":24"));
    quit(play);
    assert_place("player", 58, 18);
    Tick ticks = (Tick)state_number("tick");
    use_log("run.jsonl");
    walk("map.tmx", ticks);
    assert_place("player", 58, 18);
}

DEFINE_TEST(a_key_stores_the_mode_and_keeps_the_rest_of_the_file)
{
    Play *play = open_room("--walk=platform");
    play_press(play, "k");
    AWAIT(count_text(play_log(play), "reloaded") == 1);
    g_autofree char *made = read_text("diorama.xml");
    assert_string_equal(made, "<project version=\"1\">\n  <walk mode=\"platform\"/>\n</project>\n");
    write_text("diorama.xml", "<project><!-- ours --><walk  mode='platform' speed='2'/></project>");
    AWAIT(count_text(play_log(play), "reloaded") == 2);
    play_press(play, "m");
    AWAIT(strstr(play_log(play), "\"action\":\"walk\""));
    play_press(play, "k");
    AWAIT(count_text(play_log(play), "reloaded") == 3);
    quit(play);
    g_autofree char *changed = read_text("diorama.xml");
    assert_string_equal(changed,
                        "<project><!-- ours --><walk  mode='top-down' speed='2'/></project>");
}

DEFINE_TEST(a_click_on_a_door_in_the_inspector_goes_there)
{
    write_map_as("cave.tmx", NULL, layer("", ROOM("........")));
    write_course(
        "%s<objectgroup><object x='32' y='16' width='16' height='16'><properties><property "
        "name='to' value='cave.tmx'/></properties></object></objectgroup>",
        layer("", ROOM("........")));
    Play *play = play_open("map.tmx --size 512x384 --state state.json");
    play_press(play, "i");
    play_point(play, 4 * 40, 96 + 4 * 24);
    desktop_run("xdotool click 1");
    assert_contains(play_await(play, "loaded"), "cave.tmx");
    quit(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_save_keeps_it_where_it_stands),
        GAME_TEST(a_wall_that_grows_on_it_moves_it_to_the_nearest_free_place),
        GAME_TEST(keys_turn_it_on_and_change_it_and_the_log_repeats_that),
        GAME_TEST(the_collision_overlay_shows_hidden_walls_without_a_walker),
        GAME_TEST(the_level_outside_the_games_view_is_dimmed_in_the_window_alone),
        GAME_TEST(it_starts_where_the_user_is_looking_and_the_log_repeats_that),
        GAME_TEST(a_key_stores_the_mode_and_keeps_the_rest_of_the_file),
        GAME_TEST(a_click_on_a_door_in_the_inspector_goes_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
