/* The walker from level to level, with pickups and hazards on the way. */
#include "support/floors.h"
#include "support/rooms.h"

#define TO_NEXT PROPERTY("dest", "roomNEXT")

static void walk_to_the_east_door(void)
{
    hold("Right", 0, 100);
    log_tap("Return", 101);
}

DEFINE_TEST(a_door_arrives_at_its_object_or_its_cell)
{
    write_rooms(3, THING("name='back'", 48, "") THING("", 112, TO_NEXT PROPERTY("arrive", "back")));
    walk_to_the_east_door();
    walk("room0.tmx --walk=top-down", 110);
    assert_place("player", 50, 18);
    write_rooms(3, THING("", 112, TO_NEXT PROPERTY("dest_x", "5") PROPERTY("dest_y", "0")));
    walk("room0.tmx --walk=top-down", 110);
    assert_place("player", 82, 2);
    assert_string_equal(state_text("walk/start"), "where the door leads");
}

DEFINE_TEST(a_door_without_a_place_arrives_at_the_door_back)
{
    write_room("a.tmx", THING("", 112, PROPERTY("to", "b")));
    write_room("b.tmx", THING("", 32, PROPERTY("to", "b")) THING("", 64, PROPERTY("to", "a")));
    walk_to_the_east_door();
    walk("a.tmx --walk=top-down", 110);
    assert_place("player", 66, 18);
}

DEFINE_TEST(a_door_to_a_place_far_outside_arrives_at_the_door_back)
{
    write_room("a.tmx", THING("", 112, PROPERTY("to", "b")));
    write_room("b.tmx", THING("", 64, PROPERTY("to", "a")));
    walk_to_the_east_door();
    write_settings("<door property='to' x='1' y='4096'/>");
    walk("a.tmx --walk=top-down", 110);
    assert_place("player", 66, 18);
    write_settings("<door property='to' x='-500' y='16' unit='pixels'/>");
    walk("a.tmx --walk=top-down", 110);
    assert_place("player", 66, 18);
}

DEFINE_TEST(a_door_taken_by_touch_does_not_send_it_straight_back)
{
    write_room("a.tmx", THING("", 112, PROPERTY("to", "b")));
    write_room("b.tmx", THING("", 64, PROPERTY("to", "a")));
    write_settings("<door property='to' take='touch'/>");
    hold("Right", 0, 61);
    walk("a.tmx --walk=top-down", 200);
    assert_string_equal(state_text("walk/start"), "the door that leads back");
    assert_near(walker_left(), 66, 2);
}

DEFINE_TEST(a_pickup_stays_collected_through_doors)
{
    write_room("a.tmx", THING("type='coin'", 48, "") THING("", 112, PROPERTY("to", "b")));
    write_room("b.tmx", THING("", 64, PROPERTY("to", "a")));
    walk_to_the_east_door();
    log_tap("Return", 105);
    log_press("Left", 110);
    walk("a.tmx --walk=top-down", 250);
    assert_near(walker_left(), 0, 1e-5);
    assert_state("vars/pickups", 1);
}

DEFINE_TEST(painted_pickups_are_collected_one_by_one)
{
    write_course("%s" START(8, 24), layer("name='Coins'", "..#..... ..#.#... ........"));
    log_press("Right", 0);
    walk("map.tmx --walk=top-down", 100);
    assert_state("vars/pickups", 2);
}

DEFINE_TEST(hazards_and_pits_send_it_back)
{
    write_room("map.tmx", THING("type='spikes'", 64, ""));
    hold("Right", 0, 33);
    walk("map.tmx --walk=top-down", 60);
    assert_near(walker_left(), 2, 2);
    write_course("%s" START(8, 24), layer("name='Collision'", "........ ........ ###....#"));
    forget_input();
    hold("Right", 0, 32);
    walk("map.tmx --walk=platform", 120);
    assert_near(walker_bottom(), 32, 1e-5);
    write_settings("<pits bottom='false'/>");
    walk("map.tmx --walk=platform", 120);
    assert_near(walker_bottom(), 48, 1e-5);
}

DEFINE_TEST(without_a_start_it_begins_where_a_door_arrives)
{
    write_course("%s<objectgroup>" THING("", 0, PROPERTY("go", "b.tmx 1 1")) "</objectgroup>",
                 layer("", EMPTY_ROOM));
    write_room("b.tmx", THING("", 0, PROPERTY("go", "map.tmx 6 2")));
    walk("map.tmx --walk=top-down", 1);
    assert_place("player", 98, 34);
}

DEFINE_TEST(it_leaves_one_level_of_a_project_by_the_edge)
{
    write_json("p.ldtk",
               "{'defs':{'layers':[],'tilesets':[],'entities':[]},'worldLayout':'Free','"
               "defaultGridSize':16,'levels':["
               "{'identifier':'West','iid':'w','pxWid':64,'pxHei':64,'worldX':0,'worldY':0,'"
               "layerInstances':[],'__neighbours':[{'levelIid':'e','dir':'e'}]},"
               "{'identifier':'East','iid':'e','pxWid':128,'pxHei':96,'worldX':64,'worldY':-16,'"
               "layerInstances':[],'__neighbours':[{'levelIid':'w','dir':'w'}]}]}");
    log_press("Right", 0);
    walk("p.ldtk --level West --walk=top-down", 0);
    double y = state_number("nodes/player/y");
    walk("p.ldtk --level West --walk=top-down --record run.jsonl", 2000);
    use_log("run.jsonl");
    walk("p.ldtk", 2000);
    assert_near(walker_right(), 128, 1e-5);
    assert_prints("diorama reach p.ldtk --level West --walk=top-down --routes routes >/dev/null "
                  "2>&1; head -qn1 routes/*",
                  "*\"level\":\"West\"*");
    assert_state("nodes/player/y", y + 16);
}

DEFINE_TEST(levels_of_one_game_get_one_verdict)
{
    for (int i = 0; i < 3; i++) {
        g_autofree char *path = g_strdup_printf("level%d.tmx", i);
        write_map_as(
            path, NULL,
            layer("name='Collision'", "............ ...###...... ............ #####..#####"));
    }
    write_course("%s", layer("name='Collision'", "#### #..# #..# ####"));
    walk("map.tmx --walk", 1);
    assert_string_equal(state_text("walk/mode"), "platform");
    g_free(output_of("rm level*"));
    walk("map.tmx --walk", 1);
    assert_string_equal(state_text("walk/mode"), "top-down");
}

DEFINE_TEST(a_walk_through_levels_of_both_views_replays_without_the_guesses)
{
    write_room("a.tmx", THING("", 112, PROPERTY("to", "b")));
    write_room("b.tmx", THING("", 64, PROPERTY("to", "a")));
    write_settings("<levels path='b.tmx'><walk mode='platform'/></levels>");
    walk_to_the_east_door();
    walk("a.tmx --walk --record run.jsonl", 200);
    assert_string_equal(state_text("level"), "b.tmx");
    assert_near(walker_bottom(), 48, 1e-5);
    g_autofree char *live = g_strdup(state_hash());
    use_log("run.jsonl");
    walk("a.tmx", 200);
    assert_string_equal(state_hash(), live);
}

DEFINE_TEST(it_says_when_the_start_was_in_a_wall)
{
    write_course("%s" START(8, 24), layer("name='Collision'", "........ #....... ........"));
    assert_contains(try_replay("map.tmx --walk=top-down", 1)->err,
                    "Start: the object \"Start\", moved out of a wall.");
}

DEFINE_TEST(an_object_named_player_is_not_taken_for_the_walker)
{
    write_course("%s<objectgroup>" THING("name='player'", 0, "")
                     THING("", 0, PROPERTY("to", "b.tmx")) "</objectgroup>",
                 layer("", EMPTY_ROOM));
    write_room("b.tmx", "");
    walk_to_the_east_door();
    walk("map.tmx --walk=top-down --expect player.x=116", 110);
    assert_string_equal(state_text("level"), "map.tmx");
}

DEFINE_TEST(it_meets_only_the_things_at_its_own_depth)
{
    write_floors(STAIRS);
    walk_to_the_east_door();
    log_press("Left", 110);
    walk("p.ldtk --walk=top-down", 100);
    assert_near(walker_right(), 96, 1e-5);
    walk("p.ldtk --walk=top-down", 250);
    assert_near(walker_left(), 64, 1e-5);
    assert_state("vars/pickups", 1);
}

DEFINE_TEST(it_can_start_at_another_depth)
{
    write_floors_with("", "1,1,1,1,1,1", "0,0,0,0,0,0");
    log_press("Left", 0);
    walk("p.ldtk --walk=top-down --walk-depth 1", 100);
    assert_near(walker_left(), 0, 1e-5);
    assert_state("vars/pickups", 1);
    assert_contains(try_replay("p.ldtk --walk=top-down --walk-depth 2", 1)->err,
                    "no level lies at that depth");
}

DEFINE_TEST(without_a_start_it_begins_at_the_door_named_main)
{
    write_course("%s<objectgroup>" THING("name='next' type='door'", 0, "")
                     THING("name='main' type='door'", 64, "") "</objectgroup>",
                 layer("", EMPTY_ROOM));
    walk("map.tmx --walk=top-down", 1);
    assert_string_equal(state_text("walk/start"), "the object \"main\"");
    assert_place("player", 66, 18);
    write_room("map.tmx", THING("name='main' type='door'", 64, ""));
    walk("map.tmx --walk=top-down", 1);
    assert_string_equal(state_text("walk/start"), "the object \"Start\"");
}

DEFINE_TEST(a_hazard_is_known_by_a_phrase_or_by_words_run_together)
{
    static const struct {
        const char *class_name;
        bool is_hazard;
    } cases[] = {{"killing_floor", true}, {"deathplane", true},   {"spiketrap", true},
                 {"killzone", true},      {"death_sound", false}, {"skillfloor", false}};
    hold("Right", 0, 33);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *thing = g_strdup_printf(THING("type='%s'", 64, ""), cases[i].class_name);
        write_room("map.tmx", thing);
        walk("map.tmx --walk=top-down", 60);
        assert_int_equal(walker_left() < 16, cases[i].is_hazard);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_door_arrives_at_its_object_or_its_cell),
        GAME_TEST(a_door_without_a_place_arrives_at_the_door_back),
        GAME_TEST(a_door_to_a_place_far_outside_arrives_at_the_door_back),
        GAME_TEST(a_door_taken_by_touch_does_not_send_it_straight_back),
        GAME_TEST(a_pickup_stays_collected_through_doors),
        GAME_TEST(painted_pickups_are_collected_one_by_one),
        GAME_TEST(hazards_and_pits_send_it_back),
        GAME_TEST(without_a_start_it_begins_where_a_door_arrives),
        GAME_TEST(it_leaves_one_level_of_a_project_by_the_edge),
        GAME_TEST(levels_of_one_game_get_one_verdict),
        GAME_TEST(a_walk_through_levels_of_both_views_replays_without_the_guesses),
        GAME_TEST(it_says_when_the_start_was_in_a_wall),
        GAME_TEST(an_object_named_player_is_not_taken_for_the_walker),
        GAME_TEST(it_meets_only_the_things_at_its_own_depth),
        GAME_TEST(it_can_start_at_another_depth),
        GAME_TEST(without_a_start_it_begins_at_the_door_named_main),
        GAME_TEST(a_hazard_is_known_by_a_phrase_or_by_words_run_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
