/* Merges of Tiled's maps in XML. Most results are compared byte for byte. */
#include <string.h>

#include "base/text.h"
#include "support/merging.h"
#include "support/program.h"

#define CELLS "\n1,2,3,4,\n5,6,7,8,\n9,10,11,12\n"
#define DOOR "  <object id=\"1\" name=\"door\" x=\"16\" y=\"0\" width=\"16\" height=\"16\"/>\n"
#define LEVER                                                                                      \
    "  <object id=\"2\" name=\"lever\" gid=\"101\" x=\"32\" y=\"32\">\n"                           \
    "   <properties>\n"                                                                            \
    "    <property name=\"opens\" type=\"object\" value=\"1\"/>\n"                                 \
    "   </properties>\n"                                                                           \
    "  </object>\n"
#define GROUND                                                                                     \
    " <layer id=\"1\" name=\"ground\" width=\"4\" height=\"3\">\n"                                 \
    "  <data encoding=\"csv\">" CELLS "</data>\n"                                                  \
    " </layer>\n"
#define THINGS " <objectgroup id=\"2\" name=\"things\">\n" DOOR LEVER " </objectgroup>\n"
#define LAND " <tileset firstgid=\"1\" source=\"land.tsx\"/>\n"
#define PROPS " <tileset firstgid=\"101\" source=\"props.tsx\"/>\n"
#define END_OF_THINGS " </objectgroup>"

static const char MAP[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!-- the cave -->\n"
    "<map version=\"1.8\" orientation=\"orthogonal\" width=\"4\" height=\"3\" tilewidth=\"16\" "
    "tileheight=\"16\" nextlayerid=\"3\" nextobjectid=\"3\" mine = 'a &amp; b'>\n" LAND PROPS GROUND
        THINGS "</map>\n";

DEFINE_TEST(cells_of_one_row_are_merged)
{
    assert_merges(MAP, EDITS("5,6,", "50,6,"), EDITS("7,8,", "7,0,"), NULL);
}

DEFINE_TEST(values_of_one_object_are_merged)
{
    assert_merges(MAP, EDITS("x=\"16\" y=\"0\"", "x=\"48\" y=\"0\""),
                  EDITS("\"door\"", "\"gate &lt;1>\""), NULL);
}

DEFINE_TEST(comments_and_unknown_parts_are_merged_too)
{
    assert_merges(MAP, EDITS("the cave", "the old cave", "</map>", " <mine><a/></mine>\n</map>"),
                  EDITS("a &amp; b", "c", DOOR, "  <!-- locked -->\n" DOOR), NULL);
}

DEFINE_TEST(a_position_is_one_value)
{
    g_autofree char *result = assert_conflicts(
        MAP, EDITS("x=\"16\"", "x=\"20\""), EDITS("y=\"0\"", "y=\"5\"", "1,2,", "2,2,"),
        "a:14: conflict: layer \"things\" > object \"door\" #1 > position\n"
        "    base:   16, 0\n"
        "    ours:   20, 0\n"
        "    theirs: 16, 5\n");
    assert_contains(result, "name=\"door\" x=\"20\" y=\"0\"");
    assert_contains(result, "\n2,2,3,4,");
    assert_contains(result, "type=\"merge-conflict\" x=\"20\" y=\"0\" width=\"16\" height=\"16\">");
}

DEFINE_TEST(cells_in_conflict_are_marked_until_the_marker_is_deleted)
{
    g_autofree char *result =
        assert_conflicts(MAP, EDITS("6,7,", "20,20,"), EDITS("6,7,8", "101,0,30"),
                         "a:6: conflict: layer \"ground\" > cells 1,1 to 2,1\n"
                         "    base:   land:5, land:6\n"
                         "    ours:   land:19 (2 cells)\n"
                         "    theirs: props:0, empty\n");
    assert_contains(result, "\n5,20,20,30,");
    assert_contains(result, "nextlayerid=\"4\" nextobjectid=\"4\"");
    assert_contains(result, "x=\"16\" y=\"16\" width=\"32\" height=\"16\">");
    write_text("a.tmx", "%s", result);
    write_text("b.tmx", "%.*s</objectgroup></map>",
               (int)(strstr(result, "  <object id=\"3\"") - result), result);
    g_autoptr(Outcome) emptied = run_diorama("check b.tmx");
    assert_contains(emptied->out, "is empty now; delete it");
    g_autoptr(Outcome) outcome = run_diorama("check a.tmx");
    assert_contains(outcome->out,
                    "error: a merge left a conflict at layer \"ground\" > cells 1,1 to 2,1");
}

DEFINE_TEST(one_side_can_settle_all_conflicts)
{
    g_autofree char *ours =
        edited(MAP, EDITS("6,7,", "20,7,", "\"door\"", "\"a\"", "1,2,", "3,2,"));
    g_autofree char *theirs = edited(MAP, EDITS("6,7,", "21,7,", "\"door\"", "\"b\""));
    const char *const *results[] = {EDITS("1,2,", "3,2,"),
                                    EDITS("1,2,", "3,2,", "6,7,", "20,7,", "\"door\"", "\"a\""),
                                    EDITS("1,2,", "3,2,", "6,7,", "21,7,", "\"door\"", "\"b\"")};
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(MergeOutcome) outcome = merge_texts(MAP, ours, theirs, side);
        g_autofree char *wanted = edited(MAP, results[side]);
        assert_string_equal(outcome->text, wanted);
        assert_int_equal(outcome->conflict_count, 0);
    }
}

#define NEXT(id) "nextobjectid=\"3\"", "nextobjectid=\"" #id "\""
#define KEY(id) "  <object id=\"" #id "\" name=\"key\" x=\"1\" y=\"1\"/>\n"
#define CHEST(id) "  <object id=\"" #id "\" name=\"chest\" x=\"2\" y=\"2\"/>\n"

DEFINE_TEST(two_new_objects_with_one_id_are_both_kept)
{
    assert_merges(
        MAP, EDITS(NEXT(4), END_OF_THINGS, KEY(3) END_OF_THINGS),
        EDITS(NEXT(4), END_OF_THINGS, CHEST(3) END_OF_THINGS, "value=\"1\"", "value=\"3\""),
        EDITS(NEXT(5), END_OF_THINGS, KEY(3) CHEST(4) END_OF_THINGS, "value=\"1\"", "value=\"4\""));
}

DEFINE_TEST(our_reference_keeps_to_our_object)
{
    assert_merges(
        MAP, EDITS(NEXT(4), END_OF_THINGS, KEY(3) END_OF_THINGS, "value=\"1\"", "value=\"3\""),
        EDITS(NEXT(4), END_OF_THINGS, CHEST(3) END_OF_THINGS),
        EDITS(NEXT(5), END_OF_THINGS, KEY(3) CHEST(4) END_OF_THINGS, "value=\"1\"", "value=\"3\""));
}

DEFINE_TEST(one_number_for_two_new_objects_is_a_conflict)
{
    g_free(assert_conflicts(
        MAP, EDITS(NEXT(4), END_OF_THINGS, KEY(3) END_OF_THINGS, "value=\"1\"", "value=\"3\""),
        EDITS(NEXT(4), END_OF_THINGS, CHEST(3) END_OF_THINGS, "value=\"1\"", "value=\"3\""),
        "*property \"opens\" > value*"));
}

DEFINE_TEST(an_object_that_both_added_is_there_once)
{
    assert_merges(MAP, EDITS(NEXT(4), END_OF_THINGS, KEY(3) END_OF_THINGS),
                  EDITS(NEXT(9), END_OF_THINGS, KEY(8) END_OF_THINGS),
                  EDITS(NEXT(9), END_OF_THINGS, KEY(3) END_OF_THINGS));
}

#define NEXT_LAYER(id) "nextlayerid=\"3\"", "nextlayerid=\"" #id "\""

DEFINE_TEST(two_new_layers_with_one_id_are_both_kept)
{
    assert_merges(MAP,
                  EDITS(NEXT_LAYER(4), "</map>",
                        " <group id=\"3\" name=\"a\"/>\n"
                        "</map>"),
                  EDITS(NEXT_LAYER(4), "</map>",
                        " <group id=\"3\" name=\"b\"/>\n"
                        "</map>"),
                  EDITS(NEXT_LAYER(5), "</map>",
                        " <group id=\"3\" name=\"a\"/>\n"
                        " <group id=\"4\" name=\"b\"/>\n"
                        "</map>"));
}

#define TILESET(gid, name) " <tileset firstgid=\"" #gid "\" source=\"" #name ".tsx\"/>\n"

DEFINE_TEST(two_new_tilesets_with_one_firstgid_are_both_kept)
{
    const char *const *ours = EDITS(PROPS, PROPS TILESET(111, sea), "1,2,", "112,2,");
    const char *const *theirs = EDITS(PROPS, PROPS TILESET(111, sky), "11,12", "11,2147483761",
                                      "gid=\"101\" x", "gid=\"111\" x");
    assert_merges(MAP, ours, theirs,
                  EDITS(PROPS, PROPS TILESET(111, sea) TILESET(10111, sky), "1,2,", "112,2,",
                        "11,12", "11,2147493761", "gid=\"101\" x", "gid=\"10111\" x"));
    write_text("sea.tsx", "<tileset name='sea' tilecount='40'/>");
    assert_merges(MAP, ours, theirs,
                  EDITS(PROPS, PROPS TILESET(111, sea) TILESET(151, sky), "1,2,", "112,2,", "11,12",
                        "11,2147483801", "gid=\"101\" x", "gid=\"151\" x"));
}

DEFINE_TEST(cells_follow_tilesets_that_were_reordered)
{
    assert_merges(
        MAP, EDITS("1,2,", "103,2,"),
        EDITS(LAND PROPS, TILESET(1, props) TILESET(11, land), CELLS,
              "\n11,12,13,14,\n15,16,17,18,\n19,20,21,22\n", "gid=\"101\" x", "gid=\"1\" x"),
        EDITS(LAND PROPS, TILESET(1, props) TILESET(11, land), CELLS,
              "\n3,12,13,14,\n15,16,17,18,\n19,20,21,22\n", "gid=\"101\" x", "gid=\"1\" x"));
}

#define EMBEDDED                                                                                   \
    " <tileset firstgid=\"1\" name=\"grass\" tilewidth=\"16\" tileheight=\"16\" "                  \
    "tilecount=\"100\" columns=\"10\">\n"                                                          \
    "  <image source=\"grass.png\" width=\"160\" height=\"160\"/>\n"                               \
    " </tileset>\n"

DEFINE_TEST(a_tileset_may_move_to_a_file_of_any_name)
{
    g_autofree char *base = edited(MAP, EDITS(LAND, EMBEDDED));
    assert_merges(base, EDITS("1,2,", "77,2,"), EDITS(EMBEDDED, LAND), NULL);
    g_free(assert_conflicts(base,
                            EDITS(" </tileset>", "  <tile id=\"3\" type=\"wall\"/>\n"
                                                 " </tileset>"),
                            EDITS(EMBEDDED, LAND), "*conflict: tileset \"grass\"*"));
}

DEFINE_TEST(a_removed_tileset_stays_if_the_other_side_paints_with_it)
{
    g_autofree char *result =
        assert_conflicts(MAP, EDITS(PROPS, "", LEVER, ""), EDITS("1,2,", "105,2,"),
                         "*tileset \"props.tsx\"*it is kept*");
    assert_contains(result, PROPS);
    assert_contains(result, "\n105,2,");
}

DEFINE_TEST(tiles_placed_by_old_ids_of_a_widened_sheet_are_a_conflict)
{
    g_free(assert_conflicts(MAP, EDITS("1,2,", "9,2,"),
                            EDITS("5,6,7,8,\n9,10,11,12", "6,7,8,9,\n11,12,13,14"),
                            "*tileset \"land.tsx\" > tile ids*"));
}

DEFINE_TEST(an_edit_of_what_the_other_side_removed_is_a_conflict)
{
    g_autofree char *result =
        assert_conflicts(MAP, EDITS(LEVER, ""), EDITS("x=\"32\"", "x=\"33\""),
                         "a:13: conflict: layer \"things\" > object \"lever\" #2\n"
                         "    base:   x 32\n"
                         "    ours:   removed\n"
                         "    theirs: x 33\n");
    assert_null(strstr(result, "name=\"lever\""));
    g_autofree char *kept =
        assert_conflicts(MAP, EDITS("1,2,", "3,2,"), EDITS(GROUND, ""), "*1 cell painted*removed*");
    assert_contains(kept, "\n3,2,3,4,\n5,6,7,8,");
}

DEFINE_TEST(a_new_reference_to_a_removed_object_is_a_conflict)
{
    g_autofree char *base = edited(MAP, EDITS("value=\"1\"", "value=\"0\""));
    g_autofree char *result = assert_conflicts(base, EDITS(DOOR, ""),
                                               EDITS("value=\"0\"", "value=\"1\""), "*it is kept*");
    assert_contains(result, DOOR);
}

#define PROPERTY(name) "    <property name=\"" #name "\" value=\"1\"/>\n"
#define OPENS "    <property name=\"opens\" type=\"object\" value=\"1\"/>\n"

DEFINE_TEST(properties_are_merged_one_by_one_and_stay_sorted)
{
    assert_merges(MAP, EDITS(OPENS, PROPERTY(b) OPENS), EDITS(OPENS, PROPERTY(a) PROPERTY(c) OPENS),
                  EDITS(OPENS, PROPERTY(a) PROPERTY(b) PROPERTY(c) OPENS));
    assert_merges(MAP, EDITS(">\n   <properties>\n" OPENS "   </properties>\n  </object>", "/>"),
                  EDITS(OPENS, OPENS PROPERTY(z)), EDITS(OPENS, PROPERTY(z)));
}

#define GROUP(id, inside) " <group id=\"" #id "\" name=\"g" #id "\">\n" inside " </group>\n"

DEFINE_TEST(things_keep_their_edits_when_they_move)
{
    assert_merges(MAP, EDITS(GROUND, GROUP(3, GROUND)), EDITS("1,2,", "3,2,"), NULL);
    assert_merges(MAP, EDITS(GROUND THINGS, THINGS GROUND),
                  EDITS("1,2,", "3,2,", "\"door\"", "\"a\""), NULL);
    assert_merges(MAP,
                  EDITS(DOOR, "", "</map>",
                        " <objectgroup id=\"3\" name=\"doors\">\n" DOOR " </objectgroup>\n</map>"),
                  EDITS("x=\"16\"", "x=\"17\""), NULL);
    g_autofree char *grouped = edited(MAP, EDITS(GROUND, GROUP(3, GROUND)));
    assert_merges(grouped, EDITS(GROUP(3, GROUND), GROUND), EDITS("1,2,", "3,2,"), NULL);
}

DEFINE_TEST(two_groups_cannot_each_move_into_the_other)
{
    g_autofree char *base = edited(MAP, EDITS(GROUND THINGS, GROUP(3, GROUND) GROUP(4, THINGS)));
    g_autofree char *result = assert_conflicts(
        base, EDITS(GROUP(3, GROUND) GROUP(4, THINGS), GROUP(3, GROUND GROUP(4, THINGS))),
        EDITS(GROUP(3, GROUND) GROUP(4, THINGS), GROUP(4, THINGS GROUP(3, GROUND))), "*conflict*");
    assert_contains(result, GROUP(3, GROUND GROUP(4, THINGS)));
}

DEFINE_TEST(two_orders_are_a_conflict)
{
    g_autofree char *base = edited(MAP, EDITS(LEVER, LEVER KEY(7)));
    g_free(assert_conflicts(base, EDITS(DOOR LEVER, LEVER DOOR), EDITS(LEVER KEY(7), KEY(7) LEVER),
                            "*layer \"things\" > order*"));
}

#define NO_IDS                                                                                     \
    " nextlayerid=\"3\" nextobjectid=\"3\"", "", "<layer id=\"1\"", "<layer",                      \
        "<objectgroup id=\"2\"", "<objectgroup", "<object id=\"1\"", "<object",                    \
        "<object id=\"2\"", "<object", " type=\"object\"", ""

DEFINE_TEST(old_objects_without_ids_are_known_by_name_and_place)
{
    g_autofree char *base = edited(MAP, EDITS(NO_IDS));
    assert_merges(base, EDITS("x=\"16\"", "x=\"64\"", "\"ground\"", "\"floor\"", "1,2,", "3,2,"),
                  EDITS("height=\"16\"/>", "height=\"32\"/>", "11,12", "11,1"), NULL);
    g_free(assert_conflicts(base, EDITS("name=\"door\" x=\"16\"", "name=\"gate\" x=\"16\""),
                            EDITS("x=\"16\"", "x=\"64\""), "*conflict*"));
}

DEFINE_TEST(an_upgrade_gives_ids_to_the_other_sides_new_objects_too)
{
    g_autofree char *base = edited(MAP, EDITS(NO_IDS));
    g_autofree char *ours =
        edited(base, EDITS("x=\"16\"", "x=\"64\"", END_OF_THINGS,
                           "  <object name=\"key\" x=\"1\" y=\"1\"/>\n" END_OF_THINGS));
    g_autofree char *upgraded = edited(MAP, EDITS("1.8", "1.10", " type=\"object\"", ""));
    g_autofree char *wanted = edited(
        upgraded, EDITS("x=\"16\"", "x=\"64\"", NEXT(4), END_OF_THINGS, KEY(3) END_OF_THINGS));
    g_autoptr(MergeOutcome) outcome = merge_texts(base, ours, upgraded, -1);
    assert_string_equal(outcome->text, wanted);
}

DEFINE_TEST(spelling_is_no_edit)
{
    g_autofree char *base = edited(MAP, EDITS("name=\"door\"", "name=\"door\" type=\"a\"",
                                              "name=\"things\"", "name=\"things\" opacity=\"1\""));
    assert_merges(
        base, EDITS("type=\"a\"", "class=\"a\"", " opacity=\"1\"", "", "x=\"16\"", "x=\"16.0\""),
        EDITS("type=\"a\"", "type=\"b\"", "opacity=\"1\"", "opacity=\"0.5\"", "x=\"16\"",
              "x=\"8\""),
        EDITS("type=\"a\"", "class=\"b\"", "opacity=\"1\"", "opacity=\"0.5\"", "x=\"16\"",
              "x=\"8\""));
}

DEFINE_TEST(repeated_ids_are_told_apart)
{
    g_autofree char *base = edited(MAP, EDITS(DOOR, KEY(1) DOOR CHEST(1)));
    assert_merges(base, EDITS(KEY(1), "", "x=\"2\" y=\"2\"", "x=\"9\" y=\"9\""),
                  EDITS("x=\"16\"", "x=\"17\""), NULL);
}

#define BASE64(how, text) "<data encoding=\"base64\"" how ">\n   " text "\n  </data>"
#define CSV_DATA "<data encoding=\"csv\">" CELLS "</data>"

DEFINE_TEST(a_new_encoding_holds_the_other_sides_cells)
{
    assert_merges(MAP, EDITS("1,2,", "9,2,"),
                  EDITS(CSV_DATA, BASE64(" compression=\"zlib\"",
                                         "eJwNw4cNACAMAKA66/r/XiGhRES12R1O0+X2eH1+BeAATw==")),
                  EDITS(CSV_DATA, BASE64(" compression=\"zlib\"",
                                         "eJwNw4cJACAMALDibNX/7zWBVEQ0u8PpcpuWx+vzAwdgAFc=")));
    assert_merges(
        MAP,
        EDITS(CSV_DATA,
              BASE64("", "AQAAAAIAAAADAAAABAAAAAUAAAAGAAAABwAAAAgAAAAJAAAACgAAAAsAAAAMAAAA")),
        EDITS("1,2,", "9,2,"),
        EDITS(CSV_DATA,
              BASE64("", "CQAAAAIAAAADAAAABAAAAAUAAAAGAAAABwAAAAgAAAAJAAAACgAAAAsAAAAMAAAA")));
}

#define WIDTH(n)                                                                                   \
    "orthogonal\" width=\"4\"", "orthogonal\" width=\"" #n "\"", "ground\" width=\"4\"",           \
        "ground\" width=\"" #n "\""
#define GROWN_LEFT                                                                                 \
    WIDTH(6), CELLS, "\n0,0,1,2,3,4,\n0,0,5,6,7,8,\n0,0,9,10,11,12\n", "x=\"16\"", "x=\"48\"",     \
        "x=\"32\"", "x=\"64\""

DEFINE_TEST(edits_follow_a_resize)
{
    assert_merges(MAP, EDITS("6,7,", "60,7,", NEXT(4), END_OF_THINGS, KEY(3) END_OF_THINGS),
                  EDITS(GROWN_LEFT),
                  EDITS(GROWN_LEFT, "6,7,", "60,7,", NEXT(4), END_OF_THINGS,
                        "  <object id=\"3\" name=\"key\" x=\"33\" y=\"1\"/>\n" END_OF_THINGS));
    assert_merges(MAP, EDITS(WIDTH(5), CELLS, "\n1,2,3,4,40,\n5,6,7,8,0,\n9,10,11,12,0\n"),
                  EDITS(GROWN_LEFT),
                  EDITS(WIDTH(7), CELLS, "\n0,0,1,2,3,4,40,\n0,0,5,6,7,8,0,\n0,0,9,10,11,12,0\n",
                        "x=\"16\"", "x=\"48\"", "x=\"32\"", "x=\"64\""));
}

DEFINE_TEST(painting_what_the_other_side_cut_off_is_a_conflict)
{
    g_autofree char *result = assert_conflicts(
        MAP, EDITS("3,4,", "3,40,"), EDITS(WIDTH(3), CELLS, "\n1,20,3,\n5,6,7,\n9,10,11\n"),
        "*map > size*made it smaller*");
    assert_contains(result, "\n1,20,3,40,\n5,6,7,8,\n9,10,11,12\n");
}

DEFINE_TEST(a_resize_that_cannot_be_followed_is_a_conflict_only_for_what_has_a_place)
{
    const char *const *redrawn = EDITS(WIDTH(2), CELLS, "\n31,32,\n33,34,\n35,36\n");
    g_free(
        assert_conflicts(MAP, EDITS(END_OF_THINGS, KEY(3) END_OF_THINGS), redrawn, "*is a guess*"));
    assert_merges(MAP, EDITS("\"door\"", "\"gate\""), redrawn, NULL);
}

/* A search for a shift would find none for certain, and would take memory for each column. */
DEFINE_TEST(a_map_without_rows_has_no_content_to_shift_however_wide_it_is)
{
    g_autofree char *base = edited(MAP, EDITS("height=\"3\"", "height=\"0\""));
    g_autoptr(MergeOutcome) outcome = merge_edits(base, EDITS(END_OF_THINGS, KEY(3) END_OF_THINGS),
                                                  EDITS("width=\"4\"", "width=\"268435456\""));
    assert_contains(outcome->report, "theirs: 268435456x0");
    assert_null(strstr(outcome->report, "is a guess"));
}

#define CHUNK(x, cells)                                                                            \
    "   <chunk x=\"" #x "\" y=\"0\" width=\"2\" height=\"2\">\n" cells "\n</chunk>\n"

DEFINE_TEST(chunks_come_and_go)
{
    g_autofree char *base =
        edited(MAP, EDITS("nextlayerid", "infinite=\"1\" nextlayerid", CELLS "</data>",
                          "\n" CHUNK(0, "1,2,\n3,4") CHUNK(4, "0,0,\n0,5") "  </data>"));
    assert_merges(base, EDITS(CHUNK(0, "1,2,\n3,4"), CHUNK(-2, "7,0,\n0,0") CHUNK(0, "9,2,\n3,4")),
                  EDITS("3,4", "3,8", CHUNK(4, "0,0,\n0,5"), CHUNK(6, "0,6,\n0,0")), NULL);
}

DEFINE_TEST(line_ends_and_a_byte_order_mark_are_merged_like_values)
{
    g_autofree char *ours = edited(MAP, EDITS("1,2,", "3,2,", "<?xml", "\xef\xbb\xbf<?xml"));
    g_autoptr(GString) theirs = g_string_new(MAP);
    g_string_replace(theirs, "\n", "\r\n", 0);
    g_string_replace(theirs, "11,12", "11,1", 1);
    g_autofree char *wanted =
        edited(theirs->str, EDITS("1,2,", "3,2,", "<?xml", "\xef\xbb\xbf<?xml"));
    g_autoptr(MergeOutcome) outcome = merge_texts(MAP, ours, theirs->str, -1);
    assert_string_equal(outcome->text, wanted);
}

DEFINE_TEST(a_declared_encoding_stays)
{
    g_autofree char *base = edited(MAP, EDITS("UTF-8", "ISO-8859-1"));
    assert_merges(base, EDITS("door", "caf\xe9"), EDITS("lever", "\xfc"), NULL);
}

DEFINE_TEST(a_file_that_both_sides_added_is_clean_only_if_it_means_the_same)
{
    g_autofree char *respelt = edited(MAP, EDITS("x=\"16\"", "x=\"16.0\""));
    g_autofree char *other = edited(MAP, EDITS(DOOR, ""));
    g_autoptr(MergeOutcome) same = merge_texts("", MAP, respelt, -1);
    g_autoptr(MergeOutcome) different = merge_texts("", MAP, other, -1);
    assert_string_equal(same->text, MAP);
    assert_int_equal(different->conflict_count, 1);
    assert_contains(different->text, DOOR);
}

DEFINE_TEST(a_broken_side_is_trouble)
{
    static const char *const CASES[][3] = {
        {"</map>", "", "theirs:*: error: the file ends before <map> on line 3 is closed"},
        {"11,12", "11",
         "theirs:7:1: error: layer \"ground\": its data has 11 cells, but 4x3 is 12"},
        {"ground\" width=\"4\"", "ground\" width=\"900000000\"",
         "theirs:7:1: error: * past the limits *"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *theirs = edited(MAP, EDITS(CASES[i][0], CASES[i][1]));
        g_autoptr(MergeOutcome) outcome = merge_texts(MAP, MAP, theirs, -1);
        assert_null(outcome->text);
        if (!text_matches(CASES[i][2], outcome->report))
            fail_msg("%s", outcome->report);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cells_of_one_row_are_merged),
        TEST(values_of_one_object_are_merged),
        TEST(comments_and_unknown_parts_are_merged_too),
        TEST(a_position_is_one_value),
        TEST(cells_in_conflict_are_marked_until_the_marker_is_deleted),
        TEST(one_side_can_settle_all_conflicts),
        TEST(two_new_objects_with_one_id_are_both_kept),
        TEST(our_reference_keeps_to_our_object),
        TEST(one_number_for_two_new_objects_is_a_conflict),
        TEST(an_object_that_both_added_is_there_once),
        TEST(two_new_layers_with_one_id_are_both_kept),
        TEST(two_new_tilesets_with_one_firstgid_are_both_kept),
        TEST(cells_follow_tilesets_that_were_reordered),
        TEST(a_tileset_may_move_to_a_file_of_any_name),
        TEST(a_removed_tileset_stays_if_the_other_side_paints_with_it),
        TEST(tiles_placed_by_old_ids_of_a_widened_sheet_are_a_conflict),
        TEST(an_edit_of_what_the_other_side_removed_is_a_conflict),
        TEST(a_new_reference_to_a_removed_object_is_a_conflict),
        TEST(properties_are_merged_one_by_one_and_stay_sorted),
        TEST(things_keep_their_edits_when_they_move),
        TEST(two_groups_cannot_each_move_into_the_other),
        TEST(two_orders_are_a_conflict),
        TEST(old_objects_without_ids_are_known_by_name_and_place),
        TEST(an_upgrade_gives_ids_to_the_other_sides_new_objects_too),
        TEST(spelling_is_no_edit),
        TEST(repeated_ids_are_told_apart),
        TEST(a_new_encoding_holds_the_other_sides_cells),
        TEST(edits_follow_a_resize),
        TEST(painting_what_the_other_side_cut_off_is_a_conflict),
        TEST(a_resize_that_cannot_be_followed_is_a_conflict_only_for_what_has_a_place),
        TEST(a_map_without_rows_has_no_content_to_shift_however_wide_it_is),
        TEST(chunks_come_and_go),
        TEST(line_ends_and_a_byte_order_mark_are_merged_like_values),
        TEST(a_declared_encoding_stays),
        TEST(a_file_that_both_sides_added_is_clean_only_if_it_means_the_same),
        TEST(a_broken_side_is_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
