/* Merges of LDtk's projects and level files. Most results are compared byte for byte. */
#include "base/text.h"
#include "support/merging.h"
#include "support/program.h"

#define FIELD(name, uid, type, value)                                                              \
    "{ '__identifier': '" #name "', '__type': '" #type "', '__value': " value ", 'defUid': " #uid  \
    ", 'realEditorValues': [{ 'id': 'V_String', 'params': [" value "] }] }"
#define ENTITY_AT(name, uid, iid, x, cell, world, fields)                                          \
    "\n\t\t\t\t{ '__identifier': '" #name "', '__grid': [" #cell                                   \
    ",0], '__pivot': [0,0], 'iid': '" #iid "', 'width': 8, 'height': 8, 'defUid': " #uid           \
    ", 'px': [" #x ",0], 'fieldInstances': [" fields "], '__worldX': " #world ", '__worldY': 0 }"
#define ENTITY(name, uid, iid, fields) ENTITY_AT(name, uid, iid, 8, 1, 8, fields)
#define CHEST ENTITY(Chest, 5, e1, FIELD(loot, 6, LocalEnum.Item, "'Gem'"))
#define ENTITY_DEFINITION(name, uid, fields)                                                       \
    "\n\t\t{ 'identifier': '" #name "', 'uid': " #uid ", 'fieldDefs': [" fields "] }"
#define CHEST_DEFINITION                                                                           \
    ENTITY_DEFINITION(Chest, 5, "{ 'identifier': 'loot', 'uid': 6, 'type': 'F_Enum(7)' }")
#define AUTO(rule, cell, x)                                                                        \
    "\n\t\t\t\t{ 'px': [" #x ",0], 'src': [0,0], 'f': 0, 't': 0, 'd': [" #rule "," #cell           \
    "], 'a': 1 }"
#define TILE(cell, x, id, source)                                                                  \
    "\n\t\t\t\t{ 'px': [" #x ",0], 'src': [" #source ",0], 'f': 0, 't': " #id ", 'd': [" #cell     \
    "], 'a': 1 }"
#define LAYER(name, type, uid)                                                                     \
    "\n\t\t\t{ '__identifier': '" #name "', '__type': '" #type                                     \
    "', '__cWid': 12, '__cHei': 1, '__gridSize': 8, 'levelId': 0, 'layerDefUid': " #uid            \
    ", 'seed': 1, "
#define VALUES "[0,0,0,0,0,1,0,0,0,0,0,0]"
#define PLACE(name, uid, x)                                                                        \
    "'identifier': '" #name "', 'iid': '" #name "', 'uid': " #uid ", 'worldX': " #x                \
    ", 'worldY': 0, 'pxWid': 96, 'pxHei': 8"
#define EMPTY_LEVEL(name, uid, x, neighbours)                                                      \
    ",\n\t\t{ " PLACE(name, uid, x) ", 'layerInstances': [],\n\t\t\t'__neighbours': " neighbours   \
                                    " }"
#define NEIGHBOUR(name, dir) "{ 'levelIid': '" #name "', 'dir': '" #dir "' }"

#define LEVEL                                                                                      \
    "{ " PLACE(One, 0, 0) ", 'layerInstances': [" LAYER(                                           \
        Things, Entities,                                                                          \
        1) "'entityInstances': [" CHEST                                                            \
           "\n\t\t\t] }," LAYER(Art, Tiles, 2) "'gridTiles': [" TILE(1, 8, 1, 8) "," TILE(         \
               2, 16, 2,                                                                           \
               16) "\n\t\t\t] }," LAYER(Walls, IntGrid,                                            \
                                        3) "'intGridCsv': " VALUES                                 \
                                           ", 'autoLayerTiles': [" AUTO(                           \
                                               4, 5, 40) "\n\t\t\t] "                              \
                                                         "}\n\t\t],\n\t\t\t'__neighbours': [] }"

#define RULE "{ 'uid': 4, 'size': 3, 'pattern': [0,0,0,0,1,0,0,0,0], 'perlinActive': true }"

static const char PROJECT[] =
    "{ 'jsonVersion': '1.5.3', 'nextUid': 10, 'worldLayout': 'Free', 'defaultGridSize': 8, "
    "'externalLevels': false,\n"
    "\t'defs': { 'layers': [\n"
    "\t\t{ 'identifier': 'Things', 'uid': 1 },\n"
    "\t\t{ 'identifier': 'Art', 'uid': 2 },\n"
    "\t\t{ 'identifier': 'Walls', 'uid': 3, 'intGridValues': [{ 'value': 1, 'identifier': 'wall' "
    "}, { 'value': 2, 'identifier': 'ice' }], 'autoRuleGroups': [{ 'uid': 8, 'rules': [" RULE
    "] }] }\n"
    "\t], 'entities': [" CHEST_DEFINITION "\n"
    "\t], 'tilesets': [], 'enums': [{ 'identifier': 'Item', 'uid': 7, 'values': [{ 'id': 'Gem' }, "
    "{ 'id': 'Key' }] }] },\n"
    "\t'levels': [\n"
    "\t\t" LEVEL "\n"
    "\t]\n"
    "}";

#define NEXT(uid) "'nextUid': 10", "'nextUid': " #uid

DEFINE_TEST(entities_and_fields_are_merged)
{
    assert_merges(PROJECT, EDITS("'Gem', 'defUid", "'Key', 'defUid", "['Gem']", "['Key']"),
                  EDITS("[1,0]", "[2,0]", "'px': [8,0], 'f", "'px': [16,0], 'f", "'__worldX': 8",
                        "'__worldX': 16"),
                  NULL);
    assert_merges(PROJECT, EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e2, "")),
                  EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e3, "")),
                  EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e2, "") "," ENTITY(Chest, 5, e3, "")));
}

DEFINE_TEST(tiles_are_merged_cell_by_cell_in_ldtks_order)
{
    assert_merges(PROJECT, EDITS(TILE(2, 16, 2, 16), TILE(2, 16, 2, 16) "," TILE(9, 72, 1, 8)),
                  EDITS(TILE(1, 8, 1, 8), TILE(0, 0, 2, 16), TILE(2, 16, 2, 16),
                        TILE(2, 16, 2, 16) "," TILE(2, 16, 1, 8)),
                  EDITS(TILE(1, 8, 1, 8), TILE(0, 0, 2, 16), TILE(2, 16, 2, 16),
                        TILE(2, 16, 2, 16) "," TILE(2, 16, 1, 8) "," TILE(9, 72, 1, 8)));
    g_free(assert_conflicts(PROJECT, EDITS(TILE(1, 8, 1, 8), TILE(1, 8, 3, 24)),
                            EDITS(TILE(1, 8, 1, 8) ",", ""),
                            "*layer \"Art\" > cell 1,0\n"
                            "    base:   tile 1\n"
                            "    ours:   tile 3\n"
                            "    theirs: empty\n"));
}

#define WALL_AT_0 "[0,0,0,0,0,1", "[1,0,0,0,0,1", AUTO(4, 5, 40), AUTO(4, 0, 0) "," AUTO(4, 5, 40)
#define WALL_AT_1 "[0,0,0,0,0,1", "[0,1,0,0,0,1", AUTO(4, 5, 40), AUTO(4, 1, 8) "," AUTO(4, 5, 40)
#define WALL_AT_8                                                                                  \
    "1,0,0,0,0,0,0]", "1,0,0,1,0,0,0]", AUTO(4, 5, 40), AUTO(4, 5, 40) "," AUTO(4, 8, 64)

DEFINE_TEST(auto_tiles_come_from_the_side_that_painted_near_them)
{
    assert_merges(PROJECT, EDITS(WALL_AT_0), EDITS(WALL_AT_8), NULL);
}

DEFINE_TEST(auto_tiles_within_reach_of_both_sides_edits_are_a_conflict)
{
    g_autofree char *result =
        assert_conflicts(PROJECT, EDITS(WALL_AT_0), EDITS(WALL_AT_1),
                         "*layer \"Walls\" > cells 0,0 to 1,0*run the rules again*");
    assert_contains(result, "[1,1,0,0,0,1,");
}

DEFINE_TEST(auto_tiles_made_by_old_rules_are_a_conflict)
{
    g_free(assert_conflicts(PROJECT, EDITS(WALL_AT_0),
                            EDITS("[0,0,0,0,1,0,0,0,0]", "[0,0,0,0,1,-1,0,0,0]"),
                            "*cells 0,0 to 1,0*"));
    g_free(assert_conflicts(PROJECT, EDITS(WALL_AT_0),
                            EDITS("'seed': 1, 'intGridCsv", "'seed': 2, 'intGridCsv"),
                            "*cells 0,0 to 1,0*"));
}

DEFINE_TEST(a_level_file_assumes_the_largest_rule)
{
    assert_merges(LEVEL, EDITS(WALL_AT_0),
                  EDITS("[8,0], 'f", "[9,0], 'f", "'__worldX': 8", "'__worldX': 9"), NULL);
    g_free(assert_conflicts(LEVEL, EDITS(WALL_AT_0), EDITS(WALL_AT_8), "*cell 4,0*"));
}

DEFINE_TEST(values_in_conflict_are_named_and_marked)
{
    g_autofree char *result = assert_conflicts(PROJECT, EDITS("[0,0,0,0,0,1", "[0,0,1,0,0,1"),
                                               EDITS("[0,0,0,0,0,1", "[0,0,2,0,0,1"),
                                               "*level \"One\" > layer \"Walls\" > cell 2,0\n"
                                               "    base:   empty\n"
                                               "    ours:   1 \"wall\"\n"
                                               "    theirs: 2 \"ice\"\n");
    assert_contains(result, "'intGridCsv': [0,0,1,0,0,0,0,0,0,0,0,0]");
    write_text("a.ldtk", "%s", g_strdelimit(result, "'", '"'));
    g_autoptr(Outcome) outcome = run_diorama("check a.ldtk");
    assert_contains(outcome->out,
                    "error: a merge left conflicts, which the layer Merge_conflicts shows");
}

/* The base's layers are small, but the result's would be made to fill its level. */
DEFINE_TEST(a_result_past_the_limits_is_refused_before_its_cells_are_written)
{
    g_autofree char *base =
        edited(PROJECT, EDITS("'pxWid': 96, 'pxHei': 8", "'pxWid': 2147483647, 'pxHei': 80"));
    g_autofree char *ours = edited(PROJECT, EDITS("'pxWid': 96", "'pxWid': 90"));
    g_autoptr(MergeOutcome) outcome = merge_texts(base, ours, PROJECT, SIDE_BASE);
    assert_null(outcome->text);
    assert_contains(outcome->report, "this layer lies past the limits");
}

#define ADDS(name, uid, iid)                                                                       \
    CHEST_DEFINITION, CHEST_DEFINITION "," ENTITY_DEFINITION(name, uid, ""), CHEST,                \
        CHEST "," ENTITY(name, uid, iid, "")

DEFINE_TEST(two_new_definitions_with_one_uid_are_both_kept)
{
    assert_merges(PROJECT, EDITS(NEXT(11), ADDS(Bat, 10, e2)), EDITS(NEXT(11), ADDS(Rat, 10, e3)),
                  EDITS(NEXT(12), ADDS(Rat, 11, e3), ADDS(Bat, 10, e2)));
}

DEFINE_TEST(a_renumbered_rule_takes_its_tiles_along)
{
    assert_merges(PROJECT, EDITS(NEXT(11), ADDS(Bat, 10, e2)),
                  EDITS(NEXT(11), RULE, RULE ", { 'uid': 10, 'size': 1 }", AUTO(4, 5, 40),
                        AUTO(10, 7, 56) "," AUTO(4, 5, 40)),
                  EDITS(NEXT(12), ADDS(Bat, 10, e2), RULE, RULE ", { 'uid': 11, 'size': 1 }",
                        AUTO(4, 5, 40), AUTO(11, 7, 56) "," AUTO(4, 5, 40)));
}

DEFINE_TEST(a_uid_that_level_files_use_cannot_be_changed_in_silence)
{
    g_autofree char *base =
        edited(PROJECT, EDITS("'externalLevels': false", "'externalLevels': true"));
    g_free(assert_conflicts(base, EDITS(NEXT(11), ADDS(Bat, 10, e2)),
                            EDITS(NEXT(11), ADDS(Rat, 10, e3)),
                            "*change that in their level files too*"));
}

DEFINE_TEST(what_the_other_side_uses_is_not_removed)
{
    g_free(assert_conflicts(PROJECT, EDITS(CHEST_DEFINITION, "", CHEST, ""),
                            EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e2, "")),
                            "*entity definition \"Chest\"*it is kept*"));
    g_free(assert_conflicts(PROJECT, EDITS(", { 'id': 'Key' }", ""), EDITS("['Gem']", "['Key']"),
                            "*enum value \"Key\"*it is kept*"));
    g_free(assert_conflicts(PROJECT, EDITS(", { 'value': 2, 'identifier': 'ice' }", ""),
                            EDITS("[0,0,0,0,0,1", "[2,0,0,0,0,1"),
                            "*IntGrid value \"ice\"*it is kept*"));
}

DEFINE_TEST(derived_values_follow_both_sides)
{
    assert_merges(PROJECT,
                  EDITS("'Chest', 'uid", "'Box', 'uid", "'Chest', '__grid", "'Box', '__grid",
                        "'worldX': 0", "'worldX': 100", "'__worldX': 8", "'__worldX': 108"),
                  EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e2, "")),
                  EDITS("'Chest', 'uid", "'Box', 'uid", "'worldX': 0", "'worldX': 100", CHEST,
                        ENTITY_AT(Box, 5, e1, 8, 1, 108,
                                  FIELD(loot, 6, LocalEnum.Item,
                                        "'Gem'")) "," ENTITY_AT(Box, 5, e2, 8, 1, 108, "")));
}

#define LOOK(x, colour) "'tileRect': { 'x': " #x " }, 'color': '" #colour "', 'fieldDefs'"
#define SHOWN(x, colour) "'__tile': { 'x': " #x " }, '__smartColor': '" #colour "', '__grid'"

/* Ours gives chests another look, and theirs adds a chest. `field` ends their field's settings. */
static void assert_look_of_new_chest(const char *field, const char *wanted)
{
    g_autofree char *base = edited(PROJECT, EDITS("'fieldDefs'", LOOK(0, red), "'__grid'",
                                                  SHOWN(0, red), "'type': 'F_Enum(7)'", field));
    g_autofree char *chest =
        edited("'__worldY': 0 }," ENTITY(Chest, 5, e2, ""), EDITS("'__grid'", SHOWN(0, red)));
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base, EDITS(LOOK(0, red), LOOK(8, blue), SHOWN(0, red), SHOWN(8, blue)),
                    EDITS("'__worldY': 0 }", chest));
    assert_string_equal(outcome->report, "");
    assert_contains(strstr(outcome->text, "'e1'"), wanted);
}

DEFINE_TEST(a_new_entity_gets_the_other_sides_new_look_unless_a_field_decides_it)
{
    assert_look_of_new_chest("'type': 'F_Enum(7)'", SHOWN(8, blue));
    assert_look_of_new_chest("'editorDisplayMode': 'EntityTile'", SHOWN(0, blue));
    assert_look_of_new_chest("'useForSmartColor': true", SHOWN(8, red));
}

DEFINE_TEST(a_level_without_its_own_background_gets_the_other_sides_new_default)
{
    g_autofree char *base =
        edited(PROJECT, EDITS("'nextUid'", "'defaultLevelBgColor': 'red', 'nextUid'", "'worldX'",
                              "'bgColor': 'tan', '__bgColor': 'tan', 'worldX'"));
    const char *const *new_default = EDITS("'red'", "'blue'");
    assert_merges(base, new_default, EDITS("'tan'", "null", "'tan'", "'red'"),
                  EDITS("'red'", "'blue'", "'tan'", "null", "'tan'", "'blue'"));
    assert_merges(base, new_default, EDITS("'tan'", "'grey'", "'tan'", "'grey'"), NULL);
}

#define LAST "'__neighbours': [] }"

DEFINE_TEST(new_levels_become_neighbours)
{
    assert_merges(PROJECT,
                  EDITS(NEXT(11), LAST,
                        "'__neighbours': [" NEIGHBOUR(Two, e) "] }" EMPTY_LEVEL(
                            Two, 10, 96, "[" NEIGHBOUR(One, w) "]")),
                  EDITS(NEXT(11), LAST, LAST EMPTY_LEVEL(Three, 10, 192, "[]")),
                  EDITS(NEXT(12), LAST,
                        "'__neighbours': [" NEIGHBOUR(Two, e) "] }" EMPTY_LEVEL(
                            Two, 10, 96, "[ " NEIGHBOUR(One, w) ", " NEIGHBOUR(Three, e) " ]")
                            EMPTY_LEVEL(Three, 11, 192, "[" NEIGHBOUR(Two, w) "]")));
}

DEFINE_TEST(two_new_levels_with_one_name_are_a_conflict)
{
    g_free(assert_conflicts(
        PROJECT, EDITS(LAST, LAST EMPTY_LEVEL(Two, 10, 200, "[]")),
        EDITS(LAST, LAST EMPTY_LEVEL(Two, 10, 400, "[]"), "'iid': 'Two'", "'iid': 'other'"),
        "*both are kept; rename one*"));
}

#define GROWN_LEFT                                                                                 \
    "'pxWid': 96", "'pxWid': 104", "'worldX': 0", "'worldX': -8", "'__cWid': 12", "'__cWid': 13",  \
        "'__cWid': 12", "'__cWid': 13", "'__cWid': 12", "'__cWid': 13", "[1,0]", "[2,0]",          \
        "'px': [8,0], 'f", "'px': [16,0], 'f", TILE(2, 16, 2, 16), TILE(3, 24, 2, 16),             \
        TILE(1, 8, 1, 8), TILE(2, 16, 1, 8), "[0,0,0,0,0,1", "[0,0,0,0,0,0,1", AUTO(4, 5, 40),     \
        AUTO(4, 6, 48)
#define GOAL(x)                                                                                    \
    "{ '__type': 'Point', '__value': { 'cx': " #x                                                  \
    ", 'cy': 0 }, 'defUid': 9, 'realEditorValues': [{ 'params': ['" #x ",0'] }] }"
#define END_OF_THINGS "'__worldY': 0 }"

DEFINE_TEST(edits_follow_a_resize)
{
    assert_merges(PROJECT,
                  EDITS(END_OF_THINGS, END_OF_THINGS "," ENTITY(Chest, 5, e2, GOAL(3)),
                        TILE(2, 16, 2, 16), TILE(2, 16, 2, 16) "," TILE(9, 72, 1, 8)),
                  EDITS(GROWN_LEFT),
                  EDITS(GROWN_LEFT, END_OF_THINGS,
                        END_OF_THINGS "," ENTITY_AT(Chest, 5, e2, 16, 2, 8, GOAL(4)),
                        TILE(3, 24, 2, 16), TILE(3, 24, 2, 16) "," TILE(10, 80, 1, 8)));
}

#define NEW_CHEST CHEST, CHEST "," ENTITY(Chest, 5, e2, BLANK(loot, 6, "'LocalEnum.Item'", "null"))
#define BLANK(name, uid, type, value)                                                              \
    "{ '__identifier': '" #name "', '__type': " type ", '__value': " value                         \
    ", '__tile': null, 'defUid': " #uid ", 'realEditorValues': [] }"
#define LOOT "{ 'identifier': 'loot', 'uid': 6, 'type': 'F_Enum(7)' }"
#define DEFAULT(value) ", 'defaultOverride': { 'params': [" value "] }"

static void assert_new_field(const char *members, const char *wanted)
{
    g_autofree char *fields =
        g_strdup_printf("{ 'identifier': 'new', 'uid': 10, %s }, " LOOT, members);
    g_autoptr(MergeOutcome) outcome = merge_edits(PROJECT, EDITS(LOOT, fields), EDITS(NEW_CHEST));
    assert_string_equal(outcome->report, "");
    g_autofree char *instance =
        g_strdup_printf("'__value': %s, '__tile': null, 'defUid': 10, 'realEditorValues': [] }, { "
                        "'__identifier': 'loot'",
                        wanted);
    assert_contains(strstr(outcome->text, "'e2'"), instance);
}

DEFINE_TEST(a_new_entity_gets_the_other_sides_new_field)
{
    assert_new_field("'__type': 'Int'", "0");
    assert_new_field("'__type': 'Int', 'min': 3", "3");
    assert_new_field("'__type': 'Int', 'canBeNull': true", "null");
    assert_new_field("'__type': 'Float'" DEFAULT("1.5"), "1.5");
    assert_new_field("'__type': 'Bool'", "false");
    assert_new_field("'__type': 'String'", "''");
    assert_new_field("'__type': 'Color'" DEFAULT("65535"), "'#00FFFF'");
    assert_new_field("'__type': 'Array<Int>', 'isArray': true", "[]");
    assert_new_field("'__type': 'Tile', 'tilesetUid': 3" DEFAULT("'8,0,8,16'"),
                     "{ 'tilesetUid': 3, 'x': 8, 'y': 0, 'w': 8, 'h': 16 }");
}

DEFINE_TEST(a_new_entity_gets_the_other_sides_new_default)
{
    g_autoptr(MergeOutcome) outcome = merge_edits(
        PROJECT, EDITS("'F_Enum(7)'", "'F_Enum(7)'" DEFAULT("'Key'")), EDITS(NEW_CHEST));
    assert_string_equal(outcome->report, "");
    assert_contains(strstr(outcome->text, "'e2'"), "'__value': 'Key'");
}

#define NO_LOOT LOOT, "", FIELD(loot, 6, LocalEnum.Item, "'Gem'"), ""

DEFINE_TEST(only_a_field_that_is_set_keeps_its_definition)
{
    assert_merges(PROJECT, EDITS(NO_LOOT), EDITS(NEW_CHEST),
                  EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e2, ""), NO_LOOT));
    g_free(assert_conflicts(
        PROJECT, EDITS(NO_LOOT),
        EDITS(CHEST, CHEST "," ENTITY(Chest, 5, e2, FIELD(loot, 6, LocalEnum.Item, "'Key'"))),
        "*field definition \"loot\"*it is kept*"));
}

DEFINE_TEST(a_blank_field_is_no_edit_of_an_entity_that_went_with_its_definition)
{
    g_autofree char *base =
        edited(PROJECT, EDITS("[{ 'id': 'V_String', 'params': ['Gem'] }]", "[null]"));
    g_autofree char *chest =
        edited(CHEST, EDITS("[{ 'id': 'V_String', 'params': ['Gem'] }]", "[null]"));
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base, EDITS(CHEST_DEFINITION, "", chest, ""), NO_EDITS);
    assert_string_equal(outcome->report, "");
}

#define WATER "{ 'identifier': 'Water', 'uid': 10, 'type': 'IntGrid', 'gridSize': 32 }"
#define HAS_WATER "'layers': [", ("'layers': [" WATER ",")
#define LEVEL_WITH_WATER(values)                                                                   \
    LAST, LAST EMPTY_LEVEL(Two, 11, 500, "[]"), "'layerInstances': []",                            \
        "'layerInstances': [{ '__type': 'IntGrid', '__cWid': 3, '__cHei': 1, '__gridSize': 32, "   \
        "'layerDefUid': 10, 'intGridCsv': " values " }]"

DEFINE_TEST(a_new_level_gets_the_other_sides_new_layer)
{
    g_autofree char *base = edited(PROJECT, EDITS(RULE, ""));
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base, EDITS(HAS_WATER), EDITS(LAST, LAST EMPTY_LEVEL(Two, 11, 500, "[]")));
    assert_string_equal(outcome->report, "");
    assert_true(text_matches("*'Two'*'layerInstances': [{ '__identifier': 'Water', '__type': "
                             "'IntGrid', '__cWid': 3, '__cHei': 1, *'levelId': 11, 'layerDefUid': "
                             "10, *'intGridCsv': [0,0,0], *",
                             outcome->text));
}

DEFINE_TEST(only_a_layer_that_is_painted_keeps_its_definition)
{
    g_autofree char *base = edited(PROJECT, EDITS(RULE, "", HAS_WATER));
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base, EDITS(WATER ",", ""), EDITS(LEVEL_WITH_WATER("[0,0,0]")));
    assert_string_equal(outcome->report, "");
    assert_null(strstr(outcome->text, "'layerDefUid': 10"));
    g_free(assert_conflicts(base, EDITS(WATER ",", ""), EDITS(LEVEL_WITH_WATER("[0,1,0]")),
                            "*layer definition \"Water\"*it is kept*"));
}

DEFINE_TEST(a_new_level_follows_a_new_size_of_cell_only_if_it_is_blank)
{
    g_autofree char *base = edited(PROJECT, EDITS(RULE, "", HAS_WATER));
    const char *const *smaller = EDITS("'gridSize': 32", "'gridSize': 24");
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base, smaller, EDITS(LEVEL_WITH_WATER("[0,0,0]")));
    assert_string_equal(outcome->report, "");
    assert_contains(outcome->text, "'__cWid': 4, '__cHei': 1, '__gridSize': 24, 'layerDefUid': 10, "
                                   "'intGridCsv': [0,0,0,0]");
    g_free(assert_conflicts(base, smaller, EDITS(LEVEL_WITH_WATER("[0,1,0]")),
                            "*ours:   cells of 24 pixels\n    theirs: cells of 32 pixels*"));
}

DEFINE_TEST(tiles_of_a_new_level_conflict_with_a_new_cut_of_their_tileset)
{
    g_autofree char *base =
        edited(PROJECT, EDITS(RULE, "", "'Art', 'uid': 2", "'Art', 'uid': 2, 'tilesetDefUid': 9",
                              "'tilesets': []",
                              "'tilesets': [{ 'identifier': 'Set', 'uid': 9, '__cWid': 4 }]"));
    g_free(assert_conflicts(
        base, EDITS("'__cWid': 4", "'pxWid': 40, '__cWid': 5"),
        EDITS(LAST, LAST EMPTY_LEVEL(Two, 11, 500, "[]"), "'layerInstances': []",
              "'layerInstances': [" LAYER(Art, Tiles, 2) "'gridTiles': [" TILE(1, 8, 5, 8) "] }]"),
        "*level \"Two\" > layer \"Art\" > cells*with 5 tiles in a row*with 4 tiles in a row*"));
}

DEFINE_TEST(an_entity_where_the_other_side_cut_the_level_off_is_a_conflict)
{
    g_free(assert_conflicts(PROJECT,
                            EDITS("'pxWid': 96", "'pxWid': 80", "'__cWid': 12", "'__cWid': 10",
                                  "'__cWid': 12", "'__cWid': 10", "'__cWid': 12", "'__cWid': 10",
                                  "1,0,0,0,0,0,0]", "1,0,0,0,0]"),
                            EDITS(CHEST, CHEST "," ENTITY_AT(Chest, 5, e2, 88, 11, 88, "")),
                            "*entity \"Chest\" at 88,0 > position*outside the level*"));
}

DEFINE_TEST(a_field_in_conflict_reads_as_its_value)
{
    g_free(assert_conflicts(PROJECT, EDITS("['Gem']", "[100]"),
                            EDITS("[{ 'id': 'V_String', 'params': ['Gem'] }]", "[]"),
                            "*> entity \"Chest\" at 8,0 > field \"loot\"\n"
                            "    base:   \"Gem\"\n"
                            "    ours:   100\n"
                            "    theirs: the default\n"));
}

DEFINE_TEST(the_table_of_contents_lists_the_other_sides_entities)
{
    g_autofree char *base = edited(PROJECT, EDITS("'nextUid'", "'iid': 'w', 'toc': [], 'nextUid'"));
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base,
                    EDITS("'uid': 5,", "'uid': 5, 'exportToToc': true,", "'uid': 6,",
                          "'uid': 6, 'exportToToc': true,"),
                    EDITS(CHEST, CHEST "," ENTITY_AT(Chest, 5, e2, 16, 2, 16, "")));
    assert_string_equal(outcome->report, "");
    assert_true(text_matches("*'toc': [{ 'identifier': 'Chest', 'instances': [], 'instancesData': "
                             "[*'e1' }, 'worldX': 8, *'fields': {'loot': 'Gem'} }, *'e2' }, "
                             "'worldX': 16, *",
                             outcome->text));
}

DEFINE_TEST(a_level_that_is_taken_whole_can_be_marked)
{
    g_free(assert_conflicts(PROJECT, EDITS(GROWN_LEFT, "'Item'", "'Loot'"),
                            EDITS("'Item'", "'Prize'"), "*enum \"Loot\" > identifier*"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(entities_and_fields_are_merged),
        TEST(tiles_are_merged_cell_by_cell_in_ldtks_order),
        TEST(auto_tiles_come_from_the_side_that_painted_near_them),
        TEST(auto_tiles_within_reach_of_both_sides_edits_are_a_conflict),
        TEST(auto_tiles_made_by_old_rules_are_a_conflict),
        TEST(a_level_file_assumes_the_largest_rule),
        TEST(values_in_conflict_are_named_and_marked),
        TEST(a_result_past_the_limits_is_refused_before_its_cells_are_written),
        TEST(two_new_definitions_with_one_uid_are_both_kept),
        TEST(a_renumbered_rule_takes_its_tiles_along),
        TEST(a_uid_that_level_files_use_cannot_be_changed_in_silence),
        TEST(what_the_other_side_uses_is_not_removed),
        TEST(derived_values_follow_both_sides),
        TEST(a_new_entity_gets_the_other_sides_new_look_unless_a_field_decides_it),
        TEST(a_level_without_its_own_background_gets_the_other_sides_new_default),
        TEST(new_levels_become_neighbours),
        TEST(two_new_levels_with_one_name_are_a_conflict),
        TEST(edits_follow_a_resize),
        TEST(a_new_entity_gets_the_other_sides_new_field),
        TEST(a_new_entity_gets_the_other_sides_new_default),
        TEST(only_a_field_that_is_set_keeps_its_definition),
        TEST(a_blank_field_is_no_edit_of_an_entity_that_went_with_its_definition),
        TEST(a_new_level_gets_the_other_sides_new_layer),
        TEST(only_a_layer_that_is_painted_keeps_its_definition),
        TEST(a_new_level_follows_a_new_size_of_cell_only_if_it_is_blank),
        TEST(tiles_of_a_new_level_conflict_with_a_new_cut_of_their_tileset),
        TEST(an_entity_where_the_other_side_cut_the_level_off_is_a_conflict),
        TEST(a_field_in_conflict_reads_as_its_value),
        TEST(the_table_of_contents_lists_the_other_sides_entities),
        TEST(a_level_that_is_taken_whole_can_be_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
