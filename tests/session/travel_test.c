/* One scene and many maps: doors, what is remembered, and saves. */
#include "support/replayed.h"

#include <stdio.h>

#define DOOR(to, arrive)                                                                           \
    "\n<object id='1' name='door' x='40' width='8' height='8'><properties><property name='to' "    \
    "value='" to "'/>"                                                                             \
    "<property name='arrive' value='" arrive "'/></properties></object>\n"

static void write_map(const char *path, const char *objects)
{
    write_text(path,
               "<map orientation='orthogonal' width='10' height='2' tilewidth='8' "
               "tileheight='8'><objectgroup id='1' name='o'>%s</objectgroup></map>",
               objects);
}

/* The hero starts in a.tmx with a coin, a chest and a bat in its way, and then a door. b.tmx has no
 * hero. */
static void write_game(const char *scene, const char *map)
{
    write_map("game/maps/a.tmx",
              DOOR("sub/b.tmx",
                   "door") "<object id='2' type='hero' width='8' height='8'/><object id='3' "
                           "type='coin' x='10' width='8' height='8'/>"
                           "<object id='4' type='chest' x='12' width='8' height='8'/><object "
                           "id='5' type='bat' x='14' width='8' height='8'/>");
    write_map("game/maps/sub/b.tmx",
              DOOR("../a.tmx",
                   "door") "<object id='3' type='coin' name='far' x='70' width='8' height='8'/>");
    write_text(
        "game/game.xml",
        "<scene version='1' width='80' height='16' %s><map src='maps/a.tmx' %s/>"
        "<var name='score'/><var name='word' text='new' keep='true'/><var name='best' keep='true'/>"
        "<template name='hero'><rect width='8' height='8'><var name='hp' value='3'/><walk "
        "speed='60'/></rect></template>"
        "<template name='coin'><object/></template><template name='bat'><object "
        "remember='false'/></template>"
        "<template name='chest'><object><var name='open'/><on touch='hero'><set var='open' "
        "value='1'/></on></object></template>"
        "<on touch='hero' with='coin bat'><remove node='other'/><add var='score' value='1'/><add "
        "var='self.hp' value='-1'/>"
        "<set var='word' text='a=[b] #%%'/><add var='best' value='1'/></on>"
        "<on touch='hero' with='door'><go map='{other.to}' at='{other.arrive}'/></on>"
        "<on key='K'><remove node='far'/><add var='score' value='100'/></on><on "
        "key='R'><restart/></on><on key='N'><restart forget='true' carry='best'/></on>"
        "<on key='B'><go map='maps/a.tmx' x='60' y='3'/></on><on key='T'><place node='hero' "
        "x='10'/></on></scene>",
        scene, map);
}

static void expect(Tick ticks, const char *formula)
{
    g_autofree char *arguments = g_strdup_printf("game --expect \"%s\"", formula);
    const Outcome *run = try_replay(arguments, ticks);
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
}

DEFINE_TEST(a_door_leads_to_a_named_place_with_every_variable)
{
    write_game("", "");
    hold("Right", 0, 33);
    expect(90, "map() = 'maps/sub/b.tmx' and hero.x = 40 and hero.hp = 1 and score = 2 and "
               "count(hero) = 1 and count(far) = 1");
}

DEFINE_TEST(a_map_is_as_it_was_left_and_a_restart_as_it_was_entered)
{
    write_game("", "");
    hold("Right", 0, 33);
    log_tap("K", 40);
    log_tap("R", 50);
    expect(55, "map() = 'maps/sub/b.tmx' and count(far) = 1 and score = 2 and hero.x = 40");
    log_tap("B", 60);
    expect(65, "count(coin) = 0 and chest.open and count(bat) = 1 and hero.x = 60 and hero.y = 3 "
               "and hero.hp = 1");
}

DEFINE_TEST(a_new_game_forgets_all_but_what_it_carries)
{
    write_game("", "keep='true'");
    hold("Right", 0, 33);
    log_tap("N", 40);
    expect(45, "map() = 'maps/a.tmx' and count(coin) = 1 and not chest.open and score = 0 and word "
               "= 'new' and best = 2 and hero.x = 0");
}

DEFINE_TEST(an_expectation_that_fails_says_what_it_found)
{
    write_game("", "");
    g_autoptr(Outcome) run = run_diorama("play game --headless --ticks 2 --expect 'score = 0' "
                                         "--expect 'hero.hp > 5 or word = score' --expect scroe");
    assert_int_equal(run->status, 1);
    assert_contains(run->err,
                    "does not hold at tick 2: hero.hp is 3, word is \"new\", score is 0\n");
    assert_contains(run->err, "did you mean \"score\"?");
    assert_contains(run->err, "2 of 3 expectations not met");
}

DEFINE_TEST(check_follows_doors_and_blames_the_door)
{
    write_game("", "");
    assert_faults("game/game.xml", 0, "");
    write_map("game/maps/sub/b.tmx", DOOR("../a.tmx", "dorr") "<object id='3' name='far'/>");
    assert_faults("game/game.xml", 1,
                  "game/maps/sub/b.tmx:2:1: error: game/maps/a.tmx has no object \"dorr\" to "
                  "arrive at; did you mean \"door\"?");
    write_map("game/maps/sub/b.tmx", DOOR("c.tmx", "door") "<object id='3' name='far'/>");
    assert_faults("game/game.xml", 1,
                  "game/maps/sub/b.tmx:2:1: error: cannot read the map \"c.tmx\"*");
    write_map("game/maps/sub/b.tmx", DOOR("../a.tmx", "door"));
    assert_faults("game/game.xml", 1,
                  "game/game.xml:*: error: the scene has no node, template or tag \"far\"*");
}

DEFINE_TEST(check_passes_over_a_door_that_a_condition_rules_out)
{
    write_map("a.tmx", DOOR("none.tmx", "skip"));
    static const char scene[] =
        "<scene version='1' width='8' height='8'><map src='a.tmx'/><rect id='h' width='8' "
        "height='8'>"
        "<on touch='door'><do if=\"other.arrive = '%s'\"><restart/><else><go "
        "map='{other.to}'/></else></do></on></rect></scene>";
    write_text("s.xml", scene, "skip");
    assert_faults("s.xml", 0, "");
    write_text("s.xml", scene, "other");
    assert_faults("s.xml", 1, "a.tmx:2:1: error: cannot read the map \"none.tmx\"*");
}

DEFINE_TEST(a_path_from_a_value_obeys_the_root)
{
    write_game("", "");
    write_map("secret.tmx", "<object id='1' name='door'/>");
    write_map("game/maps/sub/b.tmx",
              DOOR("../../../secret.tmx", "door") "<object id='3' name='far'/>");
    assert_faults("game/game.xml --root game", 1,
                  "*b.tmx:2:1: error: *outside the folder given by --root");
    write_text("game/s.xml",
               "<scene version='1' width='8' height='8'><map src='maps/sub/b.tmx'/><on after='0' "
               "if='door.to'><go map='{door.to}'/></on></scene>");
    static const char *const commands[] = {"render game/s.xml -o p.png",
                                           "play game/s.xml --headless --expect 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) run = run_diorama("%s --ticks 3 --root game", commands[i]);
        assert_int_equal(run->status, 1);
        assert_contains(run->err, "outside the folder given by --root");
    }
}

DEFINE_TEST(no_output_replaces_a_picture_that_a_later_map_reads)
{
    write_game("", "");
    write_png("game/sky.png", "r", 4);
    write_text("game/maps/sub/b.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
               "<imagelayer name='far'><image source='../../sky.png'/></imagelayer></map>");
    g_autoptr(Outcome) run =
        run_diorama("play game --headless --ticks 1 --screenshot game/sky.png");
    assert_contains(run->err, "will not write over");
}

/* Presses the key in a window, and waits for a tick after it. */
static void run_with_key(const char *folder, const char *key)
{
    Play *play = play_open("%s --state state.json --record run.jsonl", folder);
    play_press(play, key);
    play_press(play, "F7");
    quit(play);
    assert_string_equal(play_errors(play), "");
}

DEFINE_TEST(a_kept_map_outlasts_the_run_and_a_game_with_an_id_its_folder)
{
    write_game("", "keep='true'");
    run_with_key("game", "t");
    write_game("game='org.example.test'", "keep='true'");
    run_with_key("game", "x");
    assert_int_equal(rename("game", "moved"), 0);
    run_with_key("moved", "x");
    assert_int_equal(count_copies("coin"), 0);
    assert_int_equal(count_copies("bat"), 1);
    assert_string_equal(state_text("vars/word"), "a=[b] #%");
    g_autoptr(Outcome) again = run_diorama("play moved --headless --replay run.jsonl --expect "
                                           "'chest.open and length(word) = 8 and not count(coin)'");
    assert_int_equal(again->status, 0);

    run_with_key("moved", "n");
    run_with_key("moved", "x");
    assert_int_equal(count_copies("coin"), 1);
    assert_string_equal(state_text("vars/word"), "new");
    assert_state("vars/best", 2);
}

DEFINE_TEST(a_game_can_turn_the_viewer_off)
{
    write_game("viewer='false'", "");
    Play *play = play_open("game");
    play_press(play, "Escape");
    play_press(play, "p");
    desktop_run("xdotool click 4 keydown Right");
    assert_contains(play_await(play, "entered"), "game.xml");
}

DEFINE_TEST(check_follows_a_door_through_a_variable_or_says_that_it_cannot)
{
    write_map("a.tmx", DOOR("none", "x"));
    static const char scene[] =
        "<scene version='1' width='8' height='8'><map src='a.tmx'/><var name='v' text=''/>"
        "<on key='A'><do each='door'><set var='v' value='other.to'/>%s<go "
        "map='{v}'/></do></on></scene>";
    write_text("s.xml", scene, "<set var='v' text='{v}.tmx'/>");
    assert_faults("s.xml", 1, "a.tmx:2:1: error: cannot read the map \"none.tmx\"*");
    write_text("s.xml", scene, "<do if='held(B)'><set var='v' text='a.tmx'/></do>");
    assert_faults("s.xml", 0, "s.xml:1:*: warning: where this <go> leads depends on a variable*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_door_leads_to_a_named_place_with_every_variable),
        GAME_TEST(a_map_is_as_it_was_left_and_a_restart_as_it_was_entered),
        GAME_TEST(a_new_game_forgets_all_but_what_it_carries),
        GAME_TEST(an_expectation_that_fails_says_what_it_found),
        GAME_TEST(check_follows_doors_and_blames_the_door),
        GAME_TEST(check_passes_over_a_door_that_a_condition_rules_out),
        GAME_TEST(a_path_from_a_value_obeys_the_root),
        GAME_TEST(no_output_replaces_a_picture_that_a_later_map_reads),
        GAME_TEST(a_kept_map_outlasts_the_run_and_a_game_with_an_id_its_folder),
        GAME_TEST(a_game_can_turn_the_viewer_off),
        GAME_TEST(check_follows_a_door_through_a_variable_or_says_that_it_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
