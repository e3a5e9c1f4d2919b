/* diorama.xml, and `diorama init`, which writes one. */
#include "support/rooms.h"

#define BAR(letter) "...." letter "... ...." letter "... ...." letter "..."

static void walk_right(const char *options, Tick ticks)
{
    g_autofree char *arguments = g_strconcat("map.tmx ", options, NULL);
    forget_input();
    log_press("Right", 0);
    walk(arguments, ticks);
}

DEFINE_TEST(an_option_beats_a_property_which_beats_the_file)
{
    write_settings("<walk mode='top-down' speed='1' size='1'/>");
    write_room("map.tmx", "");
    walk_right("--walk", 60);
    assert_near(walker_right(), 32, 1e-5);
    write_course("<properties>" PROPERTY("walk-speed", "2") "</properties>%s" START(8, 24),
                 layer("", EMPTY_ROOM));
    walk_right("--walk", 60);
    assert_near(walker_right(), 48, 1e-5);
    walk_right("--walk --walk-speed 3", 60);
    assert_near(walker_right(), 64, 1e-5);
}

DEFINE_TEST(levels_that_match_a_path_have_settings_of_their_own)
{
    write_settings("<walk mode='top-down' size='1'/><walls of='Art'/><levels path='m*.tmx'><walk "
                   "mode='platform'/><walls/></levels>");
    write_course("%s" START(8, 24), layer("name='Art'", BAR("#")));
    walk_right("--walk", 200);
    assert_string_equal(state_text("walk/mode"), "platform");
    assert_state("nodes/player/width", 16);
    assert_near(walker_right(), 128, 1e-5);
    g_free(output_of("cp map.tmx other.tmx"));
    walk("other.tmx --walk", 200);
    assert_near(walker_right(), 64, 1e-5);
}

DEFINE_TEST(walls_can_leave_things_out)
{
    write_settings("<walk mode='top-down'/><walls of='Art but not solid'/>");
    write_course("%s" START(8, 24), layer("name='Art'", "..P.#... ..P.#... ..P.#..."));
    walk_right("--walk", 200);
    assert_near(walker_right(), 64, 1e-5);
}

DEFINE_TEST(everything_but_the_floor_blocks)
{
    write_settings("<walk mode='top-down'/><floor of='Grass, bridge'/>");
    write_course("%s" START(8, 24) "<objectgroup>" THING("name='bridge'", 48, "") "</objectgroup>",
                 layer("name='Grass'", "........ ###..### ........"));
    walk_right("--walk", 200);
    assert_near(walker_right(), 64, 1e-5);
}

DEFINE_TEST(a_shape_makes_a_slope_of_a_plain_tile)
{
    write_settings("<walk mode='platform'/><walls of='Ground'/><shape of='Hill' slope='0 1'/>");
    write_course("%s%s" START(8, 24), layer("name='Ground'", "........ ........ ....####"),
                 layer("name='Hill'", "........ ........ ...#...."));
    walk_right("--walk", 200);
    assert_near(walker_right(), 128, 1e-5);
    assert_near(walker_bottom(), 32, 1e-5);
}

DEFINE_TEST(a_hidden_layer_is_not_drawn_but_blocks)
{
    write_course("%s" START(8, 24), layer("name='Collision'", BAR("#")));
    write_settings("<hide of='Collision'/>");
    g_free(output_of("diorama render map.tmx -o map.png"));
    g_autoptr(Image) picture = read_png("map.png");
    assert_int_equal(pixel_at(picture, 70, 8), 0);
    walk_right("--walk=top-down", 200);
    assert_near(walker_right(), 64, 1e-5);
}

DEFINE_TEST(a_sprite_stands_at_the_walkers_feet_and_walks)
{
    write_room("map.tmx", "");
    write_png("hero.png", "gb gb", 8);
    write_settings(
        "<walk mode='top-down' size='1'/><sprite src='hero.png' frame-width='8'><animation "
        "name='idle' frames='0'/><animation name='walk' frames='1'/></sprite>");
    walk("map.tmx --walk --screenshot idle.png", 2);
    walk_right("--walk --screenshot walk.png", 10);
    g_autoptr(Image) art = read_png("hero.png");
    g_autoptr(Image) idle = read_png("idle.png");
    g_autoptr(Image) walking = read_png("walk.png");
    assert_state("nodes/player/width", 16);
    assert_state("nodes/player/y", 16);
    assert_int_equal(pixel_at(idle, 4, 31), pixel_at(art, 0, 0));
    assert_int_equal(pixel_at(idle, 3, 31), pixel_at(idle, 60, 31));
    assert_int_equal(pixel_at(walking, 24, 31), pixel_at(art, 8, 0));
}

DEFINE_TEST(a_name_is_wrong_only_if_no_level_has_it)
{
    write_rooms(40, "");
    write_room("room39.tmx", THING("type='lava'", 32, ""));
    write_settings("<hazards of='lava'/>");
    assert_prints("diorama check room0.tmx 2>&1", "*0 errors, 0 warnings");
    walk("room0.tmx --walk", 1);
    write_room("room38.tmx", THING("", 32, PROPERTY("kind", "acid")));
    write_settings("<hazards of='la*, kind=acid'/>");
    assert_prints("diorama check room0.tmx 2>&1", "*0 errors, 0 warnings");
    write_settings("<hazards of='lavs'/>");
    assert_prints("diorama check . 2>&1 || :",
                  "*diorama.xml:2:*\"lavs\"; did you mean \"lava\"?*1 error, 0 warnings");
}

DEFINE_TEST(a_fault_in_the_file_has_its_place)
{
    write_room("map.tmx", "");
    write_settings("<walk mode='sideways' speed='fast'/>\n<ladder/>");
    assert_prints("diorama check map.tmx 2>&1 || :",
                  "diorama.xml:2:*sideways*diorama.xml:2:*fast*diorama.xml:3:*did you "
                  "mean*ladders*3 errors*");
}

DEFINE_TEST(another_file_of_that_name_is_no_settings)
{
    write_room("map.tmx", "");
    write_text("diorama.xml",
               "<scene version='1' width='8' height='8'><map src='map.tmx'/></scene>");
    assert_prints("diorama check --strict . 2>&1", "2 files checked: 0 errors, 0 warnings");
    write_text("diorama.xml", "<projet/>");
    assert_prints("diorama check map.tmx 2>&1",
                  "diorama.xml:1:1: warning: this is not read as settings*");
}

DEFINE_TEST(ignored_paths_are_left_out_of_a_folder)
{
    write_room("map.tmx", "");
    write_settings("<ignore path='old'/><ignore path='*-draft.tmx'/>");
    assert_prints("mkdir old; echo '<map' | tee old/a.tmx > b-draft.tmx; diorama check . 2>&1",
                  "*0 errors, 0 warnings");
}

DEFINE_TEST(init_writes_the_guesses_and_overwrites_nothing)
{
    write_rooms(3, THING("type='coin'", 32, "") THING("name='back'", 48, "")
                       THING("", 112, PROPERTY("dest", "room0") PROPERTY("arrive", "back")));
    g_autofree char *before = output_of("diorama links . --format json");
    assert_prints("diorama init; cat diorama.xml",
                  "*<walk mode=\"top-down\"/>*<start of=\"Start\"/>*<pickups of=\"coin\"/>*<door "
                  "property=\"dest\" at=\"{self.arrive}\"/>*");
    assert_prints("diorama links . --format json", before);
    assert_prints("diorama check --strict . 2>&1", "*0 errors, 0 warnings");
    assert_prints("mkdir in; cp room0.tmx t.png in; diorama init in",
                  "*It takes the place of diorama.xml for these levels*");
    assert_prints("echo mine > diorama.xml; diorama init . 2>&1 || echo $?; cat diorama.xml",
                  "*exists already*1\nmine");
}

DEFINE_TEST(init_keeps_what_suits_one_level_from_the_others)
{
    static const char *const paths[] = {"platform1.tmx", "platform2.tmx", "platform3.tmx"};
    const char *art = layer("name='Ground'", "........ ....#... ########");
    const char *walls = layer("name='Collision'", "........ ........ ########");
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *contents = g_strconcat(art, i > 0 ? walls : "", START(8, 24), NULL);
        write_map_as(paths[i], NULL, contents);
    }
    assert_prints("diorama init; cat diorama.xml",
                  "*<walls of=\"Collision\"/>*<levels path=\"platform1.tmx\">\n    <walls "
                  "of=\"Ground\"/>\n  </levels>\n</project>");
    assert_prints("diorama check --strict . 2>&1", "*0 errors, 0 warnings");
    log_press("Right", 0);
    walk("platform2.tmx --walk", 120);
    assert_near(walker_right(), 128, 1e-5);
    walk("platform1.tmx --walk", 120);
    assert_near(walker_right(), 64, 1e-5);
}

DEFINE_TEST(init_leaves_a_blank_tile_free)
{
    write_course("%s" START(8, 24), layer("name='Collision'", "..b...#. ..b...#. ..b...#."));
    g_free(output_of("diorama init"));
    walk_right("--walk=top-down", 120);
    assert_near(walker_right(), 96, 1e-5);
}

DEFINE_TEST(check_finds_the_faults_of_the_sprite_and_of_paths)
{
    write_room("map.tmx", "");
    write_settings("<sprite><animation name='run' src='hero.png'/></sprite>\n<levels "
                   "path='mapz/*.tmx'/><wall/>");
    assert_prints(
        "diorama check . 2>&1 || :",
        "*nothing shows this animation*hero.png*there is no mapz*did you mean \"walls\"*");
}

DEFINE_TEST(no_command_obeys_an_ignore_from_outside_its_root)
{
    write_room("a.tmx", "");
    write_room("b.tmx", "");
    write_settings("<ignore path='game/a.tmx'/>");
    g_free(output_of("mkdir -p game/.git empty; mv *.tmx t.png game"));
    assert_prints("diorama files game", "diorama.xml\ngame/b.tmx\ngame/t.png");

    assert_prints("diorama files game --root game", "game/a.tmx\ngame/b.tmx\ngame/t.png");
    assert_prints("diorama check game --root game 2>&1", "2 files checked*");
    assert_prints("diorama links game --root game 2>&1", "*in 2 files*");
    assert_prints("diorama reach game --root game -o reach >/dev/null 2>&1; ls reach",
                  "a.tmx*b.tmx*");
    assert_prints("diorama render game -o out 2>/dev/null; ls out", "a.tmx.png\nb.tmx.png");
    assert_prints("diorama diff empty game || :", "*a.tmx*b.tmx*");
    assert_prints("diorama play game --root game --headless --ticks 1", "*game/a.tmx*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_option_beats_a_property_which_beats_the_file),
        GAME_TEST(levels_that_match_a_path_have_settings_of_their_own),
        GAME_TEST(walls_can_leave_things_out),
        GAME_TEST(everything_but_the_floor_blocks),
        GAME_TEST(a_shape_makes_a_slope_of_a_plain_tile),
        GAME_TEST(a_hidden_layer_is_not_drawn_but_blocks),
        GAME_TEST(a_sprite_stands_at_the_walkers_feet_and_walks),
        GAME_TEST(a_name_is_wrong_only_if_no_level_has_it),
        GAME_TEST(a_fault_in_the_file_has_its_place),
        GAME_TEST(another_file_of_that_name_is_no_settings),
        GAME_TEST(ignored_paths_are_left_out_of_a_folder),
        GAME_TEST(init_writes_the_guesses_and_overwrites_nothing),
        GAME_TEST(init_keeps_what_suits_one_level_from_the_others),
        GAME_TEST(init_leaves_a_blank_tile_free),
        GAME_TEST(check_finds_the_faults_of_the_sprite_and_of_paths),
        GAME_TEST(no_command_obeys_an_ignore_from_outside_its_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
