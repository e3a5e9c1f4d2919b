/* Which doors are found with no settings, and what is said of those that lead nowhere. */
#include "support/rooms.h"

#define BACK THING("name='back'", 48, "")
#define FIRST_LINK "diorama links . 2>/dev/null | head -1"
#define COUNT "diorama links . 2>&1 >/dev/null"

DEFINE_TEST(each_way_of_spelling_a_door_is_found)
{
    static const char *const ways[][2] = {
        {BACK THING("", 112, PROPERTY("wohin", "roomNEXT") PROPERTY("wo", "back")),
         "room1.tmx at back"},
        {THING("", 112,
               PROPERTY("dest_map", "RoomNEXT") PROPERTY("dest_x", "4") PROPERTY("dest_y", "1")),
         "room1.tmx at 4,1"},
        {THING("", 112,
               PROPERTY("map", "../maps/roomNEXT.lua") PROPERTY("toX", "70") PROPERTY("toY", "20")),
         "room1.tmx at the point 70, 20"},
        {THING("", 112, PROPERTY("actNEXT", "warp(roomNEXT.tmx, 4, 1)")), "room1.tmx at 4,1"},
        {BACK THING("", 112, PROPERTY("teleport", "roomNEXT:back")), "room1.tmx at back"},
        {THING("", 48, PROPERTY("doorId", "7"))
             THING("", 112, PROPERTY("level", "roomNEXT") PROPERTY("targetDoor", "7")),
         "room1.tmx at doorId=7"},
        {THING("type='exit'", 112, PROPERTY("level", "NEXT")), "room1.tmx"},
        {THING("name='roomNEXT' type='door'", 112, ""), "room1.tmx"},
        {THING("name='toRoomNEXT'", 112, PROPERTY("destX", "70") PROPERTY("destY", "20")),
         "room1.tmx at the point 70, 20"},
        {THING("name='Player'", 16, PROPERTY("pos", "room0"))
             THING("", 112, PROPERTY("target", "roomNEXT") PROPERTY("pos", "roomNEXT")),
         "room1.tmx"},
        {THING("", 112, PROPERTY("map", "roomNEXT") PROPERTY("pos", "4,1")), "room1.tmx at 4,1"},
        {THING("", 112, PROPERTY("warp", "roomNEXT&#10;4&#10;1")), "room1.tmx at 4,1"},
        {THING("", 112, PROPERTY("do", "[roomNEXT.tmx]&#9;4&#9;1")), "room1.tmx at 4,1"},
        {THING("", 112, PROPERTY("note", "Go to roomNEXT.tmx.")), "room1.tmx"},
        {THING("name='portal' type='roomNEXT'", 112, ""), "room1.tmx"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *wanted = g_strconcat("./room0.tmx:*: -> ", ways[i][1], NULL);
        write_rooms(4, ways[i][0]);
        assert_prints(FIRST_LINK, wanted);
        assert_prints(COUNT, "4 links in 4 files, 1 broken");
    }
}

DEFINE_TEST(a_value_that_names_a_level_by_chance_is_no_link)
{
    write_rooms(4, THING("", 16, PROPERTY("music", "roomNEXT")) THING("type='enemy'", 32,
                                                                      PROPERTY("level", "NEXT"))
                       THING("", 48, PROPERTY("mood", "calmNEXT") PROPERTY("terrain", "roomNEXT")));
    write_room("calm1.tmx", "");
    assert_prints(COUNT, "0 links in 5 files, 0 broken");
}

DEFINE_TEST(a_property_is_a_link_only_on_the_objects_that_use_it_so)
{
    write_rooms(3, THING("type='door'", 112, PROPERTY("target", "room0"))
                       THING("type='lever'", 32, PROPERTY("target", "bridge")));
    assert_prints(COUNT, "3 links in 3 files, 0 broken");
}

DEFINE_TEST(a_file_name_is_a_link_even_if_it_is_the_only_one_and_leads_nowhere)
{
    write_room("cave.tmx", THING("", 16, PROPERTY("script", "goto cavr.tmx"))
                               THING("", 32, PROPERTY("script", "say hello")));
    assert_prints("diorama check cave.tmx 2>&1 | head -1",
                  "cave.tmx:2:1: warning: this door leads to \"cavr.tmx\", but the project has no "
                  "such level; did you mean \"cave.tmx\"? [broken-link]");
}

DEFINE_TEST(a_place_that_the_level_lacks_is_broken)
{
    write_rooms(3, BACK THING("", 112, PROPERTY("map", "room0") PROPERTY("place", "back")));
    write_room("room3.tmx", THING("", 112, PROPERTY("map", "room0") PROPERTY("place", "bakc")));
    assert_prints("diorama check room3.tmx 2>&1",
                  "*warning: this door arrives at \"bakc\", but room0.tmx has no such object; did "
                  "you mean \"back\"?*");
    write_room("room3.tmx", THING("", 112, PROPERTY("do", "go room0.tmx 8 1")));
    assert_prints("diorama check . 2>&1",
                  "*this door arrives at the * room0.tmx*0 errors, 1 warning");
}

DEFINE_TEST(a_stated_door_that_is_broken_is_an_error)
{
    write_rooms(2, THING("", 112, PROPERTY("music", "roomNEXT")));
    write_settings("<door property='music'/>");
    assert_prints("diorama check . 2>&1 || echo $?",
                  "./room1.tmx:2:1: error: this door leads to \"room2\"*1");
}

DEFINE_TEST(a_door_of_a_kind_that_the_sample_lacks_is_found)
{
    write_rooms(60, "");
    write_room("room1.tmx", THING("", 112, PROPERTY("destination", "room59")));
    assert_prints("diorama links . 2>/dev/null", "./room1.tmx:2: -> room59.tmx");
}

DEFINE_TEST(json_and_dot_keep_a_users_text_as_text)
{
    write_room("a.tmx",
               THING("", 0, PROPERTY("to", "b.tmx")) THING("", 16, PROPERTY("to", "q\\.tmx")));
    write_room("b.tmx", "");
    assert_prints(
        "diorama links . --format json 2>/dev/null | tr -d ' \n'",
        "{\"links\":[{\"file\":\"./"
        "a.tmx\",\"line\":2,\"target\":\"b.tmx\",\"to\":\"b.tmx\"},{*\"to\":null,\"problem\":*}]}");
    assert_prints("diorama links . --format dot 2>/dev/null",
                  "*\"a.tmx\" -> \"b.tmx\";\n  \"a.tmx\" -> \"q\\\\.tmx\" [color=red];\n}");
}

DEFINE_TEST(a_door_does_not_reach_past_the_root)
{
    write_room("secret.tmx", "");
    write_room("a.tmx", THING("", 0, PROPERTY("to", "../secret.tmx")));
    assert_prints("mkdir in; cp a.tmx t.png in; diorama links in --root in 2>/dev/null",
                  "*broken*");
    assert_prints("diorama links in 2>/dev/null", "*-> secret.tmx");
}

DEFINE_TEST(settings_outside_the_root_are_not_read)
{
    write_room("a.tmx", THING("", 0, PROPERTY("to", "b")));
    write_room("b.tmx", "");
    write_settings("<ignore path='in/b.tmx'/>");
    assert_prints("mkdir in; mv *.tmx t.png in; diorama links in --root in 2>&1",
                  "in/a.tmx:2: -> in/b.tmx\n1 link in 2 files, 0 broken");
}

DEFINE_TEST(a_level_is_found_whatever_its_name_holds)
{
    static const char *const ways[][2] = {
        {"warp(Dark Cave.tmx, 4, 1)", "Dark Cave.tmx at 4,1"},
        {"Old Town:4:1", "Old Town.tmx at 4,1"},
        {"go Cave.tmx", "Cave.tmx"},
        {"go old/Dark Cave.tmx now", "Dark Cave.tmx"},
        {"go Cave (2).tmx now", "Cave (2).tmx"},
        {"\u00e9cole", "\u00c9cole.tmx"},
        {"maps\\b\\x.tmx", "b/x.tmx"},
    };
    write_room("Cave.tmx", "");
    write_room("Old Town.tmx", "");
    write_room("Dark Cave.tmx", "");
    write_room("Cave (2).tmx", "");
    write_room("\u00c9cole.tmx", "");
    g_free(output_of("mkdir a b; cp Cave.tmx a/x.tmx; cp Cave.tmx b/x.tmx"));
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *door = g_strdup_printf(THING("", 0, PROPERTY("to", "%s")), ways[i][0]);
        g_autofree char *wanted = g_strconcat("./home.tmx:2: -> ", ways[i][1], NULL);
        write_room("home.tmx", door);
        assert_prints(FIRST_LINK, wanted);
    }
}

DEFINE_TEST(init_does_not_spread_one_levels_doors_to_other_objects)
{
    write_rooms(60, "");
    write_room("room1.tmx", THING("type='door'", 112, PROPERTY("kind", "room59")));
    write_room("room12.tmx", THING("type='chest'", 112, PROPERTY("kind", "red")));
    assert_prints(COUNT, "1 link in 60 files, 0 broken");
    assert_prints("diorama init >/dev/null; " COUNT, "1 link in 60 files, 0 broken");
}

DEFINE_TEST(a_name_that_xml_cannot_hold_is_passed_over)
{
    write_text(
        "a.tmj", "%s",
        "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":8,\"height\":8,"
        "\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[],\"layers\":[{"
        "\"type\":\"objectgroup\",\"name\":\"things\",\"objects\":["
        "{\"id\":1,\"name\":\"x\\uffff\",\"type\":\"\\uffff_wall\",\"x\":0,\"y\":0,\"properties\":["
        "{\"name\":\"to\\uffff\",\"value\":\"a.tmj\"},{\"name\":\"to\",\"value\":\"a.tmj\"},"
        "{\"name\":\"at\",\"value\":\"x\\uffff\"}]}]}]}");
    assert_prints(COUNT, "1 link in 1 file, 0 broken");
    assert_prints("diorama play a.tmj --walk --headless --ticks 1 >/dev/null 2>&1; echo $?", "0");
}

DEFINE_TEST(a_door_with_thousands_of_properties_or_words_is_read_in_time)
{
    g_autoptr(GString) properties =
        g_string_new(PROPERTY("map", "b.tmx") "<property name='to' value='");
    for (int i = 0; i < 100000; i++)
        g_string_append(properties, "to_");
    g_string_append(properties, "'/>");
    for (int i = 0; i < 4000; i++)
        g_string_append_printf(properties, PROPERTY("k%dz", "v"), i);
    g_autofree char *door = g_strdup_printf(THING("", 0, "%s"), properties->str);
    write_room("a.tmx", door);
    write_room("b.tmx", "");
    assert_prints(COUNT, "1 link in 2 files, 0 broken");
}

DEFINE_TEST(a_misspelt_ldtk_level_gets_the_nearest_name)
{
    write_json("p.ldtk",
               "{'defs':{'layers':[],'tilesets':[],'entities':[]},'levels':["
               "{'identifier':'West','iid':'w','pxWid':64,'pxHei':64,'layerInstances':[],"
               "'fieldInstances':[{'__identifier':'next','__type':'String','__value':'Eastt'}]},"
               "{'identifier':'East','iid':'e','pxWid':64,'pxHei':64,'layerInstances':[],"
               "'fieldInstances':[{'__identifier':'next','__type':'String','__value':'West'}]}]}");
    write_settings("<door in='map' property='next'/>");
    assert_prints(FIRST_LINK, "*West broken: *did you mean \"East\"?");
}

static void write_named_room(const char *path, const char *name, const char *leads_to)
{
    g_autofree char *contents =
        g_strdup_printf("<properties>" PROPERTY("name", "%s") "</properties>%s<objectgroup>" THING(
                            "", 0,
                            PROPERTY("dest_map", "%s") PROPERTY("dest_x", "4")
                                PROPERTY("dest_y", "1")) "</objectgroup>",
                        name, layer("", EMPTY_ROOM), leads_to);
    write_map_as(path, NULL, contents);
}

DEFINE_TEST(doors_may_call_a_map_by_one_of_its_properties)
{
    write_named_room("a.tmx", "Old Town", "Cave");
    write_named_room("b.tmx", "Cave", "Old Town");
    write_named_room("cave.tmx", "Deep Mine", "Old Twon");
    const char *links = "./a.tmx:2: -> b.tmx at 4,1\n./b.tmx:2: -> a.tmx at 4,1\n"
                        "./cave.tmx:2: broken: this door leads to \"Old Twon\", but no level has "
                        "that as its \"name\"; did you mean \"Old Town\"?";
    assert_prints("diorama links . 2>/dev/null", links);
    assert_prints("diorama init >/dev/null; grep '<door' diorama.xml",
                  "*property=\"dest_map\" named-by=\"name\"*");
    assert_prints("diorama links . 2>/dev/null", links);
}

DEFINE_TEST(file_names_are_kept_if_a_property_explains_no_more)
{
    write_named_room("a.tmx", "b", "b");
    write_named_room("b.tmx", "a", "a");
    write_named_room("c.tmx", "c", "nowhere");
    assert_prints(FIRST_LINK, "./a.tmx:2: -> b.tmx*");
}

DEFINE_TEST(the_naming_property_is_found_in_json_and_in_a_long_file)
{
    g_autofree char *padding = g_strnfill(5000, ' ');
    g_autofree char *late =
        g_strconcat(padding, "<properties>" PROPERTY("code", "late") "</properties>", NULL);
    g_autofree char *early = g_strconcat(
        "<properties>" PROPERTY("code", "early") "</properties><objectgroup/>", padding, NULL);
    write_room("a.tmx", THING("", 0, PROPERTY("go", "late")) THING("", 16, PROPERTY("go", "early"))
                            THING("", 32, PROPERTY("go", "7")));
    write_map_as("b.tmx", NULL, late);
    write_map_as("c.tmx", NULL, early);
    write_json("d.tmj", "{'type':'map','orientation':'orthogonal','width':8,'height':8,'tilewidth':"
                        "16,'tileheight':16,"
                        "'layers':[],'properties':[{'name':'code','type':'int','value':7}]}");
    write_settings("<door property='go' named-by='code'/>");
    assert_prints("diorama links . 2>/dev/null", "*-> b.tmx\n*-> c.tmx\n*-> d.tmj");
}

DEFINE_TEST(doors_may_call_an_ldtk_level_by_one_of_its_fields)
{
    write_json(
        "p.ldtk",
        "{'defs':{'layers':[],'tilesets':[],'entities':[]},'levels':["
        "{'identifier':'West','iid':'w','pxWid':64,'pxHei':64,'layerInstances':[],"
        "'fieldInstances':[{'__identifier':'next','__type':'String','__value':'Far Shore'}]},"
        "{'identifier':'East','iid':'e','pxWid':64,'pxHei':64,'layerInstances':[],"
        "'fieldInstances':[{'__identifier':'title','__type':'String','__value':'Far Shore'}]}]}");
    write_settings("<door in='map' property='next' named-by='title'/>");
    assert_prints(FIRST_LINK, "*West -> East");
}

DEFINE_TEST(a_suggestion_is_written_as_the_door_is)
{
    static const char *const cases[][2] = {
        {"town/inn_upstars", "*did you mean \"town/inn_upstairs\"?"},
        {"res://maps/town/inn_upstars.tmx", "*\"res://maps/town/inn_upstairs.tmx\"?"},
        {"../export/inn_upstars.lua", "*did you mean \"../export/inn_upstairs.lua\"?"},
        {"toInn_upstars", "*did you mean \"toInn_upstairs\"?"},
        {"town/grottto", "*no such level"}, /* it is in another folder */
    };
    g_mkdir_with_parents("town", 0700);
    write_room("town/inn_upstairs.tmx", "");
    write_room("grotto.tmx", "");
    write_settings("<door property='map'/>");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *door = g_strdup_printf(THING("", 16, PROPERTY("map", "%s")), cases[i][0]);
        write_room("a.tmx", door);
        assert_prints(FIRST_LINK, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_way_of_spelling_a_door_is_found),
        GAME_TEST(a_value_that_names_a_level_by_chance_is_no_link),
        GAME_TEST(a_property_is_a_link_only_on_the_objects_that_use_it_so),
        GAME_TEST(a_file_name_is_a_link_even_if_it_is_the_only_one_and_leads_nowhere),
        GAME_TEST(a_place_that_the_level_lacks_is_broken),
        GAME_TEST(a_stated_door_that_is_broken_is_an_error),
        GAME_TEST(a_door_of_a_kind_that_the_sample_lacks_is_found),
        GAME_TEST(a_misspelt_ldtk_level_gets_the_nearest_name),
        GAME_TEST(json_and_dot_keep_a_users_text_as_text),
        GAME_TEST(a_door_does_not_reach_past_the_root),
        GAME_TEST(settings_outside_the_root_are_not_read),
        GAME_TEST(a_level_is_found_whatever_its_name_holds),
        GAME_TEST(init_does_not_spread_one_levels_doors_to_other_objects),
        GAME_TEST(a_name_that_xml_cannot_hold_is_passed_over),
        GAME_TEST(a_door_with_thousands_of_properties_or_words_is_read_in_time),
        GAME_TEST(doors_may_call_a_map_by_one_of_its_properties),
        GAME_TEST(file_names_are_kept_if_a_property_explains_no_more),
        GAME_TEST(the_naming_property_is_found_in_json_and_in_a_long_file),
        GAME_TEST(doors_may_call_an_ldtk_level_by_one_of_its_fields),
        GAME_TEST(a_suggestion_is_written_as_the_door_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
