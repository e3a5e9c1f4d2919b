/* LDtk's auto-layer rules, and merges that must run them again. */
#include "support/merging.h"

/* A level of one row of six cells. Its tileset has four tiles in a row, and tile 3 is opaque. */
static const char PROJECT[] =
    "{ 'jsonVersion': '1.5.3', 'nextUid': 20, 'defs': { 'layers': [\n"
    "{ 'identifier': 'Art', 'uid': 2, 'type': 'Tiles', 'gridSize': 8 },\n"
    "{ 'identifier': 'Walls', 'uid': 1, 'type': 'IntGrid', 'gridSize': 8, 'tilesetDefUid': 3, "
    "'autoTilesKilledByOtherLayerUid': 2, 'biomeFieldUid': 4, 'intGridValues': [{ 'value': 1, "
    "'groupUid': 0 }, { 'value': 2, 'groupUid': 1 }], 'autoRuleGroups': [{ 'uid': 5, 'rules': [] "
    "}] }],\n"
    "'tilesets': [{ 'identifier': 'Set', 'uid': 3, '__cWid': 4, 'tileGridSize': 8, 'spacing': 1, "
    "'padding': 2, 'cachedPixelData': { 'opaqueTiles': '00010000' } }],\n"
    "'levelFields': [{ 'identifier': 'biome', 'uid': 4 }] },\n"
    "'levels': [{ 'identifier': 'One', 'iid': 'One', 'uid': 0, 'pxWid': 48, 'pxHei': 8,\n"
    "'fieldInstances': [{ 'defUid': 4, 'realEditorValues': [{ 'params': ['Snow'] }] }],\n"
    "'layerInstances': [{ '__type': 'Tiles', '__cWid': 6, '__cHei': 1, '__gridSize': 8, "
    "'layerDefUid': 2, 'gridTiles': [] },\n"
    "{ '__identifier': 'Walls', '__type': 'IntGrid', '__cWid': 6, '__cHei': 1, '__gridSize': 8, "
    "'layerDefUid': 1, 'seed': 77, 'optionalRules': [], 'intGridCsv': [0,0,0,0,0,0], "
    "'autoLayerTiles': [] }] }] }";

#define BLANK "[0,0,0,0,0,0]"
#define VALUES(a, b, c, d, e, f) BLANK, "[" #a "," #b "," #c "," #d "," #e "," #f "]"
#define RULES(rules) "'rules': []", "'rules': [" rules "]"
#define TILES(tiles) "'autoLayerTiles': []", "'autoLayerTiles': [" tiles "]"
#define ON(item, tile, more)                                                                       \
    "{ 'uid': 1" #tile ", " more "'size': 1, 'pattern': [" #item "], 'tileRectsIds': [[" #tile     \
    "]] }"
#define BESIDE(left, more)                                                                         \
    "{ 'uid': 10, " more "'size': 3, 'pattern': [0,0,0," #left                                     \
    ",1,0,0,0,0], 'tileRectsIds': [[0]] }"
#define TILE(rule, cell, x)                                                                        \
    "{ 'px': [" #x ",0], 'src': [2,2], 'f': 0, 't': 0, 'd': [" #rule "," #cell "], 'a': 1 }"

/* One side paints, and the other adds the rules, so all tiles come from the merge. Each is listed
 * as id@x,y, with a letter f for each unit of its flips. */
static void assert_makes(const char *const *painting, const char *const *rules, const char *wanted)
{
    g_autoptr(MergeOutcome) outcome = merge_edits(PROJECT, painting, rules);
    assert_string_equal(outcome->report, "");
    g_autoptr(GRegex) tile =
        g_regex_new("'px': \\[(.*?)\\], 'src': \\S+ 'f': (\\d), 't': (\\d+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) made = g_string_new(NULL);
    for (g_regex_match(tile, strstr(outcome->text, "autoLayerTiles"), 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        g_string_append_printf(made, "%s%s@%s%.*s", made->len ? " " : "", parts[3], parts[1],
                               *parts[2] - '0', "fff");
    }
    assert_string_equal(made->str, wanted);
}

#define MIXED EDITS(VALUES(1, 1, 0, 2, 1, 0))
#define FULL EDITS(VALUES(1, 1, 1, 1, 1, 1))

DEFINE_TEST(patterns_ask_for_values_and_groups)
{
    assert_makes(MIXED, EDITS(RULES(ON(2, 1, ""))), "1@24,0");
    assert_makes(MIXED, EDITS(RULES(ON(2000, 1, ""))), "1@24,0");
    assert_makes(MIXED, EDITS(RULES(BESIDE(1000001, ""))), "0@8,0 0@32,0");
    assert_makes(MIXED, EDITS(RULES(BESIDE(-2000, ""))), "0@8,0");
    assert_makes(MIXED, EDITS(RULES(BESIDE(-1, ""))), "0@32,0");
}

DEFINE_TEST(the_edge_matches_only_with_an_out_of_bounds_value)
{
    assert_makes(MIXED, EDITS(RULES(BESIDE(-1000001, ""))), "");
    assert_makes(MIXED, EDITS(RULES(BESIDE(-1000001, "'outOfBoundsValue': 0, "))), "0@0,0");
    assert_makes(MIXED, EDITS(RULES(BESIDE(2, "'outOfBoundsValue': 2, "))), "0@0,0 0@32,0");
    /* LDtk skips a rule whose value is nowhere near. */
    assert_makes(FULL, EDITS(RULES(BESIDE(2, "'outOfBoundsValue': 2, "))), "");
}

DEFINE_TEST(a_flipped_pattern_makes_flipped_tiles)
{
    const char *const *row = EDITS(VALUES(1, 1, 1, 0, 0, 0));
    assert_makes(row, EDITS(RULES(BESIDE(1, "'flipX': true, "))), "0@0,0f 0@8,0 0@8,0f 0@16,0");
    assert_makes(row, EDITS(RULES(BESIDE(1, "'flipX': true, 'breakOnMatch': true, "))),
                 "0@0,0f 0@8,0 0@16,0");
}

DEFINE_TEST(a_modulo_skips_cells)
{
    assert_makes(FULL, EDITS(RULES(ON(1, 1, "'xModulo': 3, 'xOffset': 1, "))), "1@8,0 1@32,0");
    assert_makes(FULL, EDITS(RULES(ON(1, 1, "'yModulo': 2, 'checker': 'Vertical', "))),
                 "1@0,0 1@16,0 1@32,0");
}

DEFINE_TEST(earlier_rules_lie_on_top_or_hide_later_ones)
{
    assert_makes(MIXED, EDITS(RULES(ON(2, 1, "") "," ON(2, 2, ""))), "2@24,0 1@24,0");
    assert_makes(MIXED, EDITS(RULES(ON(2, 1, "'breakOnMatch': true, ") "," ON(2, 2, ""))),
                 "1@24,0");
    assert_makes(MIXED, EDITS(RULES(ON(2, 3, "") "," ON(2, 2, ""))), "3@24,0");
    assert_makes(MIXED, EDITS(RULES(ON(2, 3, "'alpha': 0.5, ") "," ON(2, 2, ""))), "2@24,0 3@24,0");
    assert_makes(MIXED, EDITS(RULES(ON(2, 3, "'tileYOffset': 2, ") "," ON(2, 2, ""))),
                 "2@24,0 3@24,2");
}

DEFINE_TEST(a_stamp_lies_around_its_pivot)
{
    assert_makes(MIXED,
                 EDITS(RULES(ON(2, 1, "'tileMode': 'Stamp', 'pivotX': 0.5, 'pivotY': 1, ")),
                       "[[1]]", "[[1,2,6]]"),
                 "1@20,-8 2@28,-8 6@28,0");
}

/* The expected values come from LDtk's hash, worked out apart in JavaScript's arithmetic. */
DEFINE_TEST(random_choices_follow_the_seed)
{
    assert_makes(FULL, EDITS(RULES(ON(1, 1, "'chance': 0.5, "))), "1@32,0");
    assert_makes(FULL, EDITS(RULES(ON(1, 1, "")), "[[1]]", "[[0],[1],[2]]"),
                 "1@0,0 2@8,0 1@16,0 2@24,0 1@32,0 1@40,0");
    assert_makes(FULL, EDITS(RULES(ON(1, 1, "'tileRandomYMin': -2, 'tileRandomYMax': 4, "))),
                 "1@0,3 1@8,-2 1@16,2 1@24,4 1@32,-2 1@40,3");
}

#define GROUP(more) RULES(ON(2, 1, "")), "'uid': 5, ", "'uid': 5, " more ", "

DEFINE_TEST(a_level_chooses_its_groups)
{
    assert_makes(MIXED, EDITS(GROUP("'active': false")), "");
    assert_makes(MIXED, EDITS(GROUP("'isOptional': true")), "");
    assert_makes(EDITS(VALUES(0, 0, 0, 2, 0, 0), "'optionalRules': []", "'optionalRules': [5]"),
                 EDITS(GROUP("'isOptional': true")), "1@24,0");
    assert_makes(MIXED, EDITS(GROUP("'requiredBiomeValues': ['Sand', 'Snow']")), "1@24,0");
    assert_makes(MIXED, EDITS(GROUP("'requiredBiomeValues': ['Sand']")), "");
    assert_makes(MIXED,
                 EDITS(GROUP("'requiredBiomeValues': ['Sand', 'Snow'], 'biomeRequirementMode': 1")),
                 "");
}

DEFINE_TEST(a_tile_of_the_killer_layer_leaves_its_cell_empty)
{
    assert_makes(EDITS(VALUES(2, 2, 0, 0, 0, 0), "'gridTiles': []",
                       "'gridTiles': [{ 'px': [0,0], 'src': [0,0], 'f': 0, 't': 0, 'd': [0] }]"),
                 EDITS(RULES(ON(2, 1, ""))), "1@8,0");
}

DEFINE_TEST(painting_side_by_side_makes_a_tile_that_neither_side_has)
{
    g_autofree char *base = edited(PROJECT, EDITS(RULES(BESIDE(1, ""))));
    assert_merges(base, EDITS(VALUES(0, 1, 0, 0, 0, 0)), EDITS(VALUES(0, 0, 1, 0, 0, 0)),
                  EDITS(VALUES(0, 1, 1, 0, 0, 0), TILES(TILE(10, 2, 16))));
}

DEFINE_TEST(a_biome_that_shows_only_with_the_other_sides_painting_is_applied)
{
    g_autofree char *base = edited(PROJECT, EDITS(RULES(ON(1, 0, "")), "'uid': 5, ",
                                                  "'uid': 5, 'requiredBiomeValues': ['Sand'], "));
    assert_merges(base, EDITS(VALUES(1, 0, 0, 0, 0, 0)), EDITS("['Snow']", "['Sand']"),
                  EDITS(VALUES(1, 0, 0, 0, 0, 0), "['Snow']", "['Sand']", TILES(TILE(10, 0, 0))));
}

DEFINE_TEST(the_rules_are_not_run_if_they_do_not_explain_a_sides_tiles)
{
    g_autofree char *base = edited(PROJECT, EDITS(RULES(BESIDE(1, ""))));
    g_free(assert_conflicts(base, EDITS(VALUES(0, 1, 0, 0, 0, 0), TILES(TILE(10, 1, 8))),
                            EDITS(VALUES(0, 0, 1, 0, 0, 0)), "*run the rules again*"));
}

DEFINE_TEST(rules_that_cannot_be_followed_are_not_run)
{
    const char *const *faults[] = {
        EDITS("1.5.3", "1.4.1"),
        EDITS("'size': 3", "'size': 5"),
        EDITS("'size': 3", "'xModulo': 0, 'size': 3"),
        EDITS("'size': 3", "'tileRandomXMin': 1, 'size': 3"),
        EDITS("'__cWid': 4", "'__cWid': 0"),
        EDITS("'opaqueTiles'", "'other'"),
    };
    g_autofree char *sound = edited(PROJECT, EDITS(RULES(BESIDE(1, ""))));
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *base = edited(sound, faults[i]);
        g_free(assert_conflicts(base, EDITS(VALUES(0, 1, 0, 0, 0, 0)),
                                EDITS(VALUES(0, 0, 1, 0, 0, 0)), "*run the rules again*"));
    }
}

DEFINE_TEST(noise_is_known_only_where_a_side_shows_it)
{
    g_autofree char *beside = edited(PROJECT, EDITS(RULES(BESIDE(1, "'perlinActive': true, "))));
    g_free(assert_conflicts(beside, EDITS(VALUES(0, 1, 0, 0, 0, 0)),
                            EDITS(VALUES(0, 0, 1, 0, 0, 0)), "*layer \"Walls\" > cell 2,0\n*"));
    assert_merges(beside, EDITS(VALUES(0, 1, 1, 1, 0, 0), TILES(TILE(10, 3, 24))),
                  EDITS(VALUES(0, 0, 0, 0, 2, 0)),
                  EDITS(VALUES(0, 1, 1, 1, 2, 0), TILES(TILE(10, 3, 24))));
}

DEFINE_TEST(a_renumbered_rule_draws_new_random_numbers)
{
    g_autofree char *base = edited(PROJECT, EDITS(VALUES(1, 0, 0, 0, 0, 0)));
    g_autoptr(MergeOutcome) outcome = merge_edits(
        base, EDITS("'tilesets': [", "'tilesets': [{ 'identifier': 'New', 'uid': 10 }, "),
        EDITS(RULES(ON(1, 0, "")), "[[0]]", "[[0],[1],[2]]", TILES(TILE(10, 0, 0))));
    assert_int_equal(outcome->conflict_count, 0);
    assert_contains(outcome->text, "'t': 1, 'd': [20,0]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(patterns_ask_for_values_and_groups),
        TEST(the_edge_matches_only_with_an_out_of_bounds_value),
        TEST(a_flipped_pattern_makes_flipped_tiles),
        TEST(a_modulo_skips_cells),
        TEST(earlier_rules_lie_on_top_or_hide_later_ones),
        TEST(a_stamp_lies_around_its_pivot),
        TEST(random_choices_follow_the_seed),
        TEST(a_level_chooses_its_groups),
        TEST(a_tile_of_the_killer_layer_leaves_its_cell_empty),
        TEST(painting_side_by_side_makes_a_tile_that_neither_side_has),
        TEST(a_biome_that_shows_only_with_the_other_sides_painting_is_applied),
        TEST(the_rules_are_not_run_if_they_do_not_explain_a_sides_tiles),
        TEST(rules_that_cannot_be_followed_are_not_run),
        TEST(noise_is_known_only_where_a_side_shows_it),
        TEST(a_renumbered_rule_draws_new_random_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
