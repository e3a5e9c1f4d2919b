/* A team's rules in diorama.xml, and the baseline. */
#include "support/floors.h"
#include "support/rooms.h"

#define FAULTS "diorama check . 2>/dev/null | grep -v '^ ' | sed 's|^\\./||' || :"

static void assert_rule(const char *attributes, const char *faults)
{
    g_autofree char *rule = g_strdup_printf("<rule name='ours' %s/>", attributes);
    write_settings(rule);
    assert_prints(FAULTS, faults);
}

DEFINE_TEST(a_count_names_the_one_too_many_or_the_map_that_lacks_one)
{
    write_room("a.tmx", THING("id='1' type='player'", 0, "") THING("id='2' type='player'", 16, ""));
    write_room("b.tmx", "");
    assert_rule(
        "of='player' count='1'",
        "a.tmx:3:1: error: object \"player\" (id 2) is one too many; a level may have 1 "
        "[rule:ours]\n"
        "b.tmx:1:1: error: this map has 0 objects of \"player\", but should have 1 [rule:ours]");
    assert_rule("of='player' count='0-2'", "");
    assert_rule("each='layer' of='Collision' count='1'", "");
    assert_rule("each='layer' of='Sky' count='1+' severity='warning'",
                "a.tmx:1:1: warning: this map has 0 layers*b.tmx*");
    assert_rule("of='debug' count='0'", "");
}

DEFINE_TEST(objects_are_held_to_names_and_formulas)
{
    write_room("a.tmx", THING("type='sign'", 0, PROPERTY("text", "Hi")) THING(
                            "type='sign'", 20, PROPERTY("text", "")) THING("type='sing'", 128, ""));
    assert_rule("of='things' be='sign, chest'",
                "a.tmx:4:1: error: object \"sing\" should be \"sign, chest\" (its class is "
                "\"sing\") [rule:ours]");
    assert_rule("of='sign' must='self.text' message='it is mute in column {column}'",
                "a.tmx:3:1: error: object \"sign\": it is mute in column 1 [rule:ours]");
    assert_rule("of='things' must='on-grid'",
                "a.tmx:3:1: error: object \"sign\" fails the test \"on-grid\" [rule:ours]");
    assert_rule("must='inside'", "a.tmx:4:1:*");
    assert_rule("of='things' if='self.x below 100' must='inside'", "");
}

DEFINE_TEST(a_value_is_one_of_a_list_or_a_file_or_unique)
{
    write_room("a.tmx",
               THING("", 0, PROPERTY("tune", "red")) THING("", 16, PROPERTY("tune", "gren"))
                   THING("", 32, PROPERTY("tune", "red")));
    g_free(output_of("mkdir music; touch music/red.ogg gren.ogg"));
    assert_rule("of='things' value='{self.tune}' one-of='red, green'",
                "a.tmx:3:1: error: this object has the value \"gren\", which is not one of \"red, "
                "green\"; did you mean \"green\"? [rule:ours]");
    assert_rule("of='things' value='{self.tune}.ogg' file-in='music'",
                "a.tmx:3:1: error: this object has the value \"gren.ogg\", which names no file in "
                "music [rule:ours]");
    assert_rule(
        "of='things' value='{self.tune}' unique='true'",
        "a.tmx:4:1: error: this object has the value \"red\", which another has too [rule:ours]");
}

DEFINE_TEST(cells_that_break_a_rule_side_by_side_get_one_message)
{
    write_course("%s%s", layer("name='Walls'", "###..# #....# #P####"),
                 layer("name='Floor'", "...... .##.#. ......"));
    assert_rule(
        "each='cell' if='edge' be='Walls'",
        "map.tmx:1:1: error: the cell 3, 0 (like 1 beside it) should be \"Walls\" [rule:ours]");
    assert_rule("each='cell' be='*:*'",
                "map.tmx:1:1: error: the cell 3, 0 (like 2 beside it) should be*");
    assert_rule("each='tile' of='Walls' be='*:0'",
                "map.tmx:*: error: the tile at 1, 2 of layer \"Walls\" should be \"*:0\" (it is "
                "t:2, and it has no class) [rule:ours]");
    assert_rule("each='tile' must='not self.solid'",
                "map.tmx:*: error: the tile at 1, 2 of layer \"Walls\" fails*");
    assert_prints("diorama check . --format json 2>/dev/null | tr -d ' \n' || :",
                  "*\"rule\":\"ours\",\"layer\":\"Walls\",\"cell\":[1,2]*");
    assert_rule("each='tile' of='Floor' count='3'", "");
    assert_rule(
        "each='tile' of='Floor' count='2'",
        "map.tmx:1:1: error: this map has 3 tiles of \"Floor\", but should have 2 [rule:ours]");
}

DEFINE_TEST(every_level_must_be_reached_through_doors)
{
    write_room("a.tmx", THING("", 0, PROPERTY("to", "b.tmx")));
    write_room("b.tmx", THING("", 0, PROPERTY("to", "c.tmx")));
    write_room("c.tmx", "");
    write_room("d.tmx", THING("", 0, PROPERTY("to", "a.tmx")));
    assert_rule(
        "reached-from='a.tmx'",
        "d.tmx:1:1: error: this map cannot be reached through doors from a.tmx [rule:ours]");
    assert_prints("diorama check c.tmx 2>&1", "1 file checked: 0 errors, 0 warnings");
    assert_rule("reached-from='z.tmx'", "diorama.xml:2:*there is no map or LDtk project z.tmx*");
}

DEFINE_TEST(each_level_of_an_ldtk_project_is_tested_by_itself)
{
    write_json("p.ldtk", "{'defs':{'layers':[],'tilesets':[],'entities':[]},'worldLayout':'Free','"
                         "defaultGridSize':16,'levels':[\n"
                         "{'identifier':'West','iid':'w','pxWid':64,'pxHei':64,'worldX':0,'worldY':"
                         "0,'layerInstances':[],'__neighbours':[{'levelIid':'e','dir':'e'}]},\n"
                         "{'identifier':'East','iid':'e','pxWid':128,'pxHei':96,'worldX':64,'"
                         "worldY':0,'layerInstances':[],'__neighbours':[]}]}");
    assert_rule("each='map' must='columns = 4'",
                "p.ldtk:3:1: error: level \"East\" fails the test \"columns = 4\" [rule:ours]");
    assert_rule("reached-from='p.ldtk'", "");
    assert_rule(
        "reached-from='p.ldtk' level='East'",
        "p.ldtk:2:1: error: level \"West\" cannot be reached through doors from East [rule:ours]");
}

DEFINE_TEST(a_rule_that_is_itself_wrong_says_so)
{
    write_room("a.tmx", THING("type='sign'", 0, ""));
    assert_rule(
        "of='sign'",
        "diorama.xml:2:1: error: this <rule> cannot be tested: it needs something to test*");
    assert_rule("of='sing' must='inside'", "diorama.xml:2:*did you mean \"sign\"?*");
    assert_rule("must='1 +'", "diorama.xml:2:*[formula]");
    assert_rule("must='insid'", "diorama.xml:2:*did you mean \"inside\"? [unknown-name]");
}

DEFINE_TEST(a_slip_in_a_rule_is_one_error_and_blames_no_level)
{
    static const char *const slips[][2] = {
        {"count='x'", "count=\"x\" should be"},
        {"fo='door' count='0'", "has no attribute \"fo\""},
        {"each='maps' be='x'", "did you mean \"map\"?"},
        {"value='self.key' one-of='red'", "needs braces"},
        {"value='{self.key}' file-in='keys'", "there is no folder keys"},
    };
    write_room("a.tmx", THING("type='sign'", 0, PROPERTY("key", "red")));
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autofree char *wanted = g_strdup_printf("diorama.xml:2:*%s*", slips[i][1]);
        assert_rule(slips[i][0], wanted);
        assert_prints("diorama check . 2>&1 || :", "*: 1 error, 0 warnings");
    }
    write_settings("<door proprety='key'/>");
    assert_prints("diorama check . 2>&1 || :", "*: 1 error, 0 warnings");
    assert_rule("each='layer' of='Colision' count='1'", "a.tmx:1:1:*did you mean \"Collision\"?*");
}

/* One chest of 12 by 12, which stands by the middle of its bottom edge. */
static void write_chest(int x)
{
    g_autofree char *text = g_strdup_printf(
        "{'defs':{'layers':[{'uid':1}],'tilesets':[],'entities':[{'uid':2}]},'defaultGridSize':16,"
        "'levels':[{'identifier':'Cave','pxWid':64,'pxHei':64,'layerInstances':[{'__identifier':"
        "'Things','__type':'Entities','layerDefUid':1,'__gridSize':16,'entityInstances':[\n"
        "{'__identifier':'Chest','defUid':2,'px':[%d,32],'__pivot':[0.5,1],'width':12,'height':12,"
        "'fieldInstances':[{'__identifier':'locked','__type':'Bool','__value':true},"
        "{'__identifier':'loot','__type':'Array<String>','__value':['Gem','Meat']}]}]}]}]}",
        x);
    write_json("p.ldtk", "%s", text);
}

DEFINE_TEST(an_ldtk_entity_is_tested_as_its_editor_shows_it)
{
    write_chest(24);
    assert_rule("must='on-grid'", "");
    assert_rule("value='{self.locked}' one-of='true'", "");
    assert_rule("value='{self.locked}' one-of='false'", "p.ldtk:2:1:*");
    assert_rule("value='{self.loot}' one-of='Meat, Gem'", "");
    assert_rule("must='self.lot'", "*did you mean \"loot\"?*");
    assert_rule("must='loot'", "*did you mean \"self.loot\"?*");
    assert_rule("value='{self.loot}' one-of='Gem'",
                "p.ldtk:2:1: error: object \"Chest\" (in level \"Cave\", at 1, 1) has the value "
                "\"Meat\", which is not one of \"Gem\" [rule:ours]");
    assert_prints("diorama check . --write-baseline known.txt 2>/dev/null; tail -n 1 known.txt",
                  "p.ldtk: [rule:ours] object \"Chest\" has the value*");
    write_chest(27);
    assert_rule("must='on-grid'", "p.ldtk:2:1:*");
    assert_rule("each='cell' must='inside and column below 3'",
                "*the cell 3, 0 (like 3 beside it) (in level \"Cave\") fails*");
}

DEFINE_TEST(a_rule_can_be_ignored_by_its_name)
{
    write_room("a.tmx", "");
    write_settings("<rule name='one' count='0'/><rule name='two' count='0' message='no'/>");
    assert_prints("diorama check . --ignore rule:one 2>&1 || :",
                  "*[rule:two]*1 error, 0 warnings, 1 ignored");
}

DEFINE_TEST(a_baseline_excuses_old_faults_wherever_they_move_but_no_new_one)
{
    write_settings("<rule name='ours' of='bad' count='0'/>");
    write_room("a.tmx", THING("type='bad'", 0, ""));
    assert_prints("diorama check . --write-baseline known.txt 2>&1", "*1 error, 0 warnings");
    write_room("a.tmx", THING("", 0, "") THING("type='bad'", 32, ""));
    assert_prints("mkdir far; cd far; diorama check --strict .. --baseline ../known.txt 2>&1",
                  "*0 errors, 0 warnings, 1 in the baseline");
    write_room("a.tmx", THING("type='bad'", 0, "") THING("type='bad'", 32, ""));
    assert_prints("diorama check . --baseline known.txt 2>&1 || echo $?",
                  "./a.tmx:3:1:*1 error, 0 warnings, 1 in the baseline\n1");
    assert_prints("diorama check . --write-baseline a.tmx 2>&1 || grep -c bad a.tmx",
                  "*baseline*\n2");
    assert_prints("diorama check . --baseline a.tmx 2>&1 || echo $?",
                  "*cannot use the baseline a.tmx*1");
    assert_prints(
        "iconv -t UTF-16 known.txt >wide.txt; diorama check . --baseline wide.txt 2>&1 || :",
        "*1 error, 0 warnings, 1 in the baseline");
    assert_prints(
        "sed '1s/^/\xef\xbb\xbf/' known.txt >marked.txt;"
        "diorama check . --write-baseline marked.txt; diorama check . --baseline marked.txt 2>&1",
        "*0 errors, 0 warnings, 2 in the baseline");
    assert_prints("printf '\\0' >>known.txt; diorama check . --baseline known.txt 2>&1 || :",
                  "*cannot use the baseline known.txt: it holds a zero byte*");
}

DEFINE_TEST(a_first_level_that_is_none_is_the_fault_of_the_rule)
{
    write_room("a.tmx", "");
    write_room("b.tmx", "");
    assert_rule("reached-from='.'",
                "diorama.xml:2:19: error: there is no map or LDtk project . [missing-file]");
    assert_rule("reached-from='a.tmx' level='Cave'",
                "diorama.xml:2:19: error: a.tmx has no level \"Cave\" [unknown-name]");
}

DEFINE_TEST(doors_through_a_loop_of_symbolic_links_come_to_an_end)
{
    write_room("a.tmx",
               THING("", 0, PROPERTY("to", "x/a.tmx")) THING("", 16, PROPERTY("to", "y/a.tmx"))
                   THING("", 32, PROPERTY("to", "y/b.tmx")));
    write_room("b.tmx", "");
    g_free(output_of("ln -s . x; ln -s . y"));
    assert_rule("reached-from='a.tmx'", "");
}

DEFINE_TEST(the_class_in_a_message_is_no_part_of_the_baseline)
{
    write_room("a.tmx", THING("name='gate' type='Dorr'", 0, ""));
    assert_rule("of='things' be='Door'",
                "*\"gate\" should be \"Door\" (its class is \"Dorr\") [rule:ours]");
    assert_prints("diorama check . --write-baseline known.txt 2>/dev/null; tail -n +2 known.txt",
                  "a.tmx: [rule:ours] object \"gate\" should be \"Door\"");
    write_room("a.tmx", THING("name='gate'", 0, ""));
    assert_rule("of='things' be='Door' message='fix it'",
                "*\"gate\": fix it (it has no class) [rule:ours]");
    write_settings("<rule name='ours' of='things' be='Door'/>");
    assert_prints("diorama check . --baseline known.txt 2>&1",
                  "*0 errors, 0 warnings, 1 in the baseline");
}

DEFINE_TEST(the_walls_round_a_floor_are_no_layer_to_a_rule)
{
    write_course("%s", layer("name='Floor'", "##.. ##.."));
    write_settings("<floor of='Floor'/><rule name='a' each='layer' count='1'/><rule name='b' "
                   "each='tile' be='Floor'/>");
    assert_prints(FAULTS, "");
    write_settings("<floor of='Floor'/><rule name='holes' each='cell' be='*:*'/>");
    assert_prints(FAULTS, "map.tmx:1:1: error: the cell 2, 0 (like 3 beside it) should be*");
}

DEFINE_TEST(a_formula_sees_only_the_things_of_its_own_ldtk_level)
{
    write_floors(STAIRS);
    assert_rule("each='map' must='count(Coin) = 1'", "");
    assert_rule("of='Coin' must='not touching(self, wall)'", "");
    assert_rule("each='map' must='count(Player) = 1'", "p.ldtk:*level \"Upper\" fails*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_class_in_a_message_is_no_part_of_the_baseline),
        GAME_TEST(the_walls_round_a_floor_are_no_layer_to_a_rule),
        GAME_TEST(a_formula_sees_only_the_things_of_its_own_ldtk_level),
        GAME_TEST(a_count_names_the_one_too_many_or_the_map_that_lacks_one),
        GAME_TEST(objects_are_held_to_names_and_formulas),
        GAME_TEST(a_value_is_one_of_a_list_or_a_file_or_unique),
        GAME_TEST(cells_that_break_a_rule_side_by_side_get_one_message),
        GAME_TEST(every_level_must_be_reached_through_doors),
        GAME_TEST(a_first_level_that_is_none_is_the_fault_of_the_rule),
        GAME_TEST(doors_through_a_loop_of_symbolic_links_come_to_an_end),
        GAME_TEST(each_level_of_an_ldtk_project_is_tested_by_itself),
        GAME_TEST(a_rule_that_is_itself_wrong_says_so),
        GAME_TEST(a_slip_in_a_rule_is_one_error_and_blames_no_level),
        GAME_TEST(an_ldtk_entity_is_tested_as_its_editor_shows_it),
        GAME_TEST(a_rule_can_be_ignored_by_its_name),
        GAME_TEST(a_baseline_excuses_old_faults_wherever_they_move_but_no_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
