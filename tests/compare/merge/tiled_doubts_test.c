/* Merges of Tiled's maps in which one side's edit changes what the other's means, or in which one
 * thing could be taken for another. */
#include "support/merging.h"

#define CELLS "\n1,2,3,4,\n5,6,7,8,\n9,10,11,12\n"
#define LAND " <tileset firstgid='1' source='land.tsx'/>\n"
#define GROUND                                                                                     \
    " <layer id='1' name='ground' width='4' height='3'>\n"                                         \
    "  <data encoding='csv'>" CELLS "</data>\n"                                                    \
    " </layer>\n"
#define DOOR "  <object id='1' name='door' x='16' y='0'/>\n"
#define END " </objectgroup>\n"
#define THINGS " <objectgroup id='2' name='things'>\n" DOOR END

static const char MAP[] =
    "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16' "
    "nextlayerid='3' nextobjectid='9'>\n" LAND GROUND THINGS "</map>\n";

#define KEY(id, x) "  <object id='" #id "' name='key' x='" #x "' y='4' width='8' height='8'/>\n"
#define COIN(id, x) "  <object id='" #id "' type='coin' x='" #x "' y='0'/>\n"
#define HIDDEN_COIN(id, x) "  <object id='" #id "' type='coin' x='" #x "' y='0' visible='0'/>\n"
#define SWITCH(id, x, target)                                                                      \
    "  <object id='" #id "' x='" #x "' y='0'><properties>"                                         \
    "<property name='to' type='object' value='" #target "'/></properties></object>\n"

DEFINE_TEST(an_object_placed_on_a_grid_that_the_other_side_changed_is_a_conflict)
{
    const char *const *changes[] = {EDITS("tilewidth='16'", "tilewidth='32'", "x='16'", "x='32'"),
                                    EDITS("orthogonal", "isometric")};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_free(assert_conflicts(MAP, EDITS(END, KEY(9, 48) END), changes[i], "*map > grid*"));
        assert_merges(MAP, EDITS("1,2,", "3,2,", "door", "gate"), changes[i], NULL);
    }
}

#define CROPPED                                                                                    \
    "width='4'", "width='3'", "width='4'", "width='3'", CELLS, "\n1,2,3,\n5,6,7,\n9,10,11\n"

DEFINE_TEST(an_object_placed_where_the_other_side_cut_the_map_off_is_a_conflict)
{
    g_autofree char *result = assert_conflicts(MAP, EDITS(CROPPED), EDITS(END, KEY(9, 48) END),
                                               "*object \"key\" #9 > position*cut off*");
    assert_contains(result, KEY(9, 48));
    assert_merges(MAP, EDITS(CROPPED), EDITS(END, KEY(9, 40) KEY(10, 200) END), NULL);
}

#define ROWS(a, b, c, d) "\n" a ",\n" b ",\n" c ",\n" d "\n"
#define ART ROWS("1,2,3,4,5,0", "6,7,8,9,10,0", "11,12,13,14,15,0", "16,17,18,19,20,0")
#define MOVED_ART ROWS("0,1,2,3,4,5", "0,6,7,8,9,10", "0,11,12,13,14,15", "0,16,17,18,19,20")

DEFINE_TEST(edits_follow_a_shift_of_an_infinite_map)
{
    g_autofree char *base =
        edited(MAP, EDITS("nextlayerid", "infinite='1' nextlayerid", CELLS,
                          "\n   <chunk x='-6' y='0' width='6' height='4'>" ART "</chunk>\n  "));
    assert_merges(
        base, EDITS(END, KEY(9, 48) END, "1,2,3,", "1,2,30,"),
        EDITS(ART, MOVED_ART, "x='16'", "x='32'"),
        EDITS(ART, MOVED_ART, "x='16'", "x='32'", END, KEY(9, 64) END, "1,2,3,", "1,2,30,"));
}

DEFINE_TEST(a_shift_of_only_some_layers_is_in_doubt)
{
    g_autofree char *base =
        edited(MAP, EDITS("width='4' height='3'", "width='6' height='4'", GROUND,
                          " <layer id='1' name='a'><data encoding='csv'>" ART "</data></layer>\n"
                          " <layer id='3' name='b'><data encoding='csv'>" ROWS(
                              "0,0,0,0,0,0", "0,0,30,0,0,0", "0,0,0,0,0,0",
                              "0,0,0,0,0,0") "</data></layer>\n"));
    g_free(assert_conflicts(base, EDITS("30,0,", "30,31,"), EDITS(ART, MOVED_ART), "*a guess*"));
}

DEFINE_TEST(like_objects_that_move_to_each_others_places_keep_their_edits)
{
    g_autofree char *base = edited(MAP, EDITS(DOOR, COIN(1, 0) COIN(2, 16) COIN(3, 32)));
    assert_merges(
        base, EDITS(COIN(1, 0) COIN(2, 16) COIN(3, 32), COIN(1, 16) COIN(2, 32) COIN(3, 48)),
        EDITS(COIN(2, 16), HIDDEN_COIN(2, 16)),
        EDITS(COIN(1, 0) COIN(2, 16) COIN(3, 32), COIN(1, 16) HIDDEN_COIN(2, 32) COIN(3, 48)));
}

DEFINE_TEST(objects_that_were_renumbered_keep_their_edits)
{
    g_autofree char *coins = edited(MAP, EDITS(DOOR, COIN(1, 0) COIN(2, 16) COIN(3, 32)));
    assert_merges(coins,
                  EDITS(COIN(1, 0) COIN(2, 16) COIN(3, 32), COIN(1, 16) COIN(2, 32), "'9'", "'3'"),
                  EDITS(COIN(2, 16), HIDDEN_COIN(2, 16)),
                  EDITS(COIN(1, 0) COIN(2, 16) COIN(3, 32), HIDDEN_COIN(1, 16) COIN(2, 32)));
    g_autofree char *switches = edited(MAP, EDITS(DOOR, SWITCH(1, 0, 1) SWITCH(2, 16, 1)));
    assert_merges(switches,
                  EDITS(SWITCH(1, 0, 1) SWITCH(2, 16, 1), SWITCH(2, 0, 2) SWITCH(1, 16, 2)),
                  EDITS("x='16' y='0'", "x='16' y='0' rotation='9'"), NULL);
}

DEFINE_TEST(another_object_under_an_old_id_does_not_get_the_old_ones_edits)
{
    g_autofree char *base = edited(MAP, EDITS(DOOR, COIN(1, 0)));
    g_free(assert_conflicts(base, EDITS(COIN(1, 0), "  <object id='1' type='trap' x='9' y='9'/>\n"),
                            EDITS(COIN(1, 0), HIDDEN_COIN(1, 0)), "*conflict*"));
}

#define TILE(id) "  <tile id='" #id "'><image source='" #id ".png'/></tile>\n"
#define COLLECTION(count, tiles)                                                                   \
    " <tileset firstgid='21' name='props' tilecount='" #count "' columns='0'>\n" tiles             \
    " </tileset>\n"
#define TWO_TILES COLLECTION(2, TILE(0) TILE(1))

DEFINE_TEST(a_reference_never_means_a_tiles_collision_shape)
{
    g_autofree char *base =
        edited(MAP, EDITS(LAND, LAND COLLECTION(1, "  <tile id='0'><objectgroup>" COIN(
                                                       9, 0) "</objectgroup></tile>\n")));
    assert_merges(
        base, EDITS(END, KEY(9, 0) END, "objectid='9'", "objectid='10'"),
        EDITS(END, COIN(9, 5) SWITCH(10, 0, 9) END, "objectid='9'", "objectid='11'"),
        EDITS(END, KEY(9, 0) COIN(11, 5) SWITCH(10, 0, 11) END, "objectid='9'", "objectid='12'"));
}

DEFINE_TEST(a_tile_removed_from_a_collection_stays_if_the_other_side_paints_with_it)
{
    g_autofree char *base = edited(MAP, EDITS(LAND, LAND TWO_TILES));
    const char *const *removed = EDITS(TWO_TILES, COLLECTION(1, TILE(1)));
    g_autofree char *result =
        assert_conflicts(base, removed, EDITS("1,2,", "21,2,"), "*tile \"0\"*it is kept*");
    assert_contains(result, TWO_TILES);
    assert_merges(base, removed, EDITS("1,2,", "22,2,"), NULL);
}

#define SEA(gid) " <tileset firstgid='" #gid "' source='sea.tsx'/>\n"

DEFINE_TEST(a_collection_is_counted_again_and_gets_room_for_its_new_tiles)
{
    g_autofree char *base = edited(MAP, EDITS(LAND, LAND TWO_TILES));
    const char *const *added = EDITS(TWO_TILES, COLLECTION(3, TILE(0) TILE(1) TILE(2)));
    assert_merges(base, added, EDITS(TWO_TILES, COLLECTION(1, TILE(1))),
                  EDITS(TWO_TILES, COLLECTION(2, TILE(1) TILE(2))));
    assert_merges(
        base, added, EDITS(TWO_TILES, TWO_TILES SEA(23), "1,2,", "23,2,"),
        EDITS(TWO_TILES, COLLECTION(3, TILE(0) TILE(1) TILE(2)) SEA(24), "1,2,", "24,2,"));
}

static char *map_with_tilesets_in(const char *folder, const char *cells)
{
    g_autoptr(GString) tilesets = g_string_new(NULL);
    for (int i = 0; i < 100; i++)
        g_string_append_printf(tilesets, " <tileset firstgid='%d' source='%s/%d.tsx'/>\n",
                               1 + 2 * i, folder, i);
    return edited(MAP, EDITS(LAND, tilesets->str, "1,2,", cells));
}

DEFINE_TEST(many_tilesets_may_move_to_another_folder_at_once)
{
    g_autofree char *base = map_with_tilesets_in("old", "1,2,");
    g_autofree char *ours = map_with_tilesets_in("old", "150,2,");
    g_autofree char *theirs = map_with_tilesets_in("new", "1,2,");
    g_autofree char *wanted = map_with_tilesets_in("new", "150,2,");
    g_autoptr(MergeOutcome) outcome = merge_texts(base, ours, theirs, -1);
    assert_string_equal(outcome->text, wanted);
}

#define HOUSE(name, id, inner_id, things)                                                          \
    " <group id='" #id "' name='" #name "'>\n"                                                     \
    "  <objectgroup id='" #inner_id "' name='loot'>\n" things "  </objectgroup>\n"                 \
    " </group>\n"
#define NEXT_LAYER(id) "nextlayerid='3'", "nextlayerid='" #id "'"

DEFINE_TEST(layers_of_one_name_in_different_groups_are_different_layers)
{
    assert_merges(MAP, EDITS(NEXT_LAYER(5), "</map>", HOUSE(inn, 3, 4, COIN(2, 0)) "</map>"),
                  EDITS(NEXT_LAYER(5), "</map>", HOUSE(mill, 3, 4, KEY(3, 0)) "</map>"),
                  EDITS(NEXT_LAYER(7), "</map>",
                        HOUSE(inn, 3, 4, COIN(2, 0)) HOUSE(mill, 5, 6, KEY(3, 0)) "</map>"));
    assert_merges(MAP, EDITS(NEXT_LAYER(5), "</map>", HOUSE(inn, 3, 4, COIN(2, 0)) "</map>"),
                  EDITS(NEXT_LAYER(5), "</map>", HOUSE(inn, 3, 4, KEY(3, 0)) "</map>"),
                  EDITS(NEXT_LAYER(5), "</map>", HOUSE(inn, 3, 4, COIN(2, 0) KEY(3, 0)) "</map>"));
    g_autofree char *base = edited(MAP, EDITS("</map>", HOUSE(inn, 3, 4, COIN(2, 0)) "</map>"));
    g_free(assert_conflicts(base, EDITS(HOUSE(inn, 3, 4, COIN(2, 0)), HOUSE(mill, 5, 6, KEY(3, 0))),
                            EDITS(COIN(2, 0), COIN(2, 0) COIN(4, 8)), "*\"inn\"*removed*"));
}

#define GROUPED(things)                                                                            \
    " <group id='3' name='all'>\n"                                                                 \
    "  <objectgroup id='2' name='things'>\n " DOOR things " " END " </group>\n"
#define NOTE(indent)                                                                               \
    indent "  <object id='9' x='0' y='0'>\n" indent "   <text>a\n  b</text>\n" indent              \
           "  </object>\n"

DEFINE_TEST(what_is_added_to_a_layer_that_moves_is_indented_with_it)
{
    assert_merges(MAP, EDITS(THINGS, GROUPED("")), EDITS(END, NOTE("") END),
                  EDITS(THINGS, GROUPED(NOTE(" "))));
    g_autofree char *base = edited(MAP, EDITS(THINGS, GROUPED("")));
    assert_merges(base, EDITS(DOOR, DOOR NOTE(" ")), EDITS(GROUPED(""), THINGS),
                  EDITS(GROUPED(""), THINGS, END, NOTE("") END));
}

#define A COIN(1, 1)
#define B COIN(2, 2)
#define C COIN(3, 3)
#define D COIN(4, 4)

DEFINE_TEST(reorderings_are_merged_unless_they_contradict_each_other)
{
    g_autofree char *base = edited(MAP, EDITS(DOOR, A B C D));
    assert_merges(base, EDITS(A B, B A), EDITS(C D, D C KEY(9, 0)), NULL);
    assert_merges(base, EDITS(A B C D, B C D A), EDITS(B C, C B), NULL);
    g_free(assert_conflicts(base, EDITS(A B, B A), EDITS(B C, C B), "*order*"));
}

DEFINE_TEST(the_order_in_which_both_sides_made_the_same_objects_is_no_conflict)
{
    assert_merges(MAP, EDITS(END, B C END), EDITS(END, COIN(2, 3) COIN(3, 2) END),
                  EDITS(END, B C END));
}

#define WALL(id, y, height)                                                                        \
    "  <object id='" #id "' x='0' y='" #y "' width='8' height='" #height "'/>\n"

DEFINE_TEST(an_object_stretched_to_anothers_old_corner_is_not_taken_for_it)
{
    g_autofree char *base = edited(MAP, EDITS(DOOR, WALL(1, 0, 8) WALL(2, 16, 8)));
    assert_merges(base,
                  EDITS("y='0' width='8' height='8'", "y='30' width='8' height='4'", WALL(2, 16, 8),
                        WALL(2, 0, 24)),
                  EDITS("<object id='1'", "<object id='1' rotation='9'"), NULL);
}

DEFINE_TEST(a_preferred_version_changes_nothing_where_there_is_no_conflict)
{
    g_autofree char *ours = edited(MAP, EDITS(END, KEY(3, 0) END));
    g_autofree char *theirs = edited(MAP, EDITS(END, KEY(8, 0) END));
    for (int side = 0; side < SIDES; side++) {
        g_autoptr(MergeOutcome) outcome = merge_texts(MAP, ours, theirs, side);
        assert_string_equal(outcome->text, ours);
    }
}

#define CHUNKS(encoding, cells)                                                                    \
    "<data encoding='" encoding "'>\n   <chunk x='0' y='0' width='1' height='1'>" cells            \
    "</chunk>\n  </data>"

DEFINE_TEST(a_layers_first_chunk_is_laid_out_as_tiled_does)
{
    g_autofree char *base = edited(MAP, EDITS("nextlayerid", "infinite='1' nextlayerid",
                                              "'csv'>" CELLS "</data>", "'base64'/>"));
    g_autoptr(MergeOutcome) outcome =
        merge_edits(base, EDITS("<data encoding='base64'/>", CHUNKS("base64", "BwAAAA==")),
                    EDITS("base64", "csv"));
    assert_contains(outcome->text, "height=\"16\">\n7,0,");
    assert_contains(outcome->text, ",0\n</chunk>\n  </data>");
}

DEFINE_TEST(a_result_past_the_limits_is_refused)
{
    g_autofree char *theirs = edited(MAP, EDITS("height='3'", "height='200000000'"));
    g_autoptr(MergeOutcome) outcome = merge_texts(MAP, MAP, theirs, -1);
    assert_null(outcome->text);
    assert_contains(outcome->report, "past the limits");
}

#define ROOF(data)                                                                                 \
    " <group id='3' name='top'>\n  <layer id='4' name='roof' width='4' height='3'>\n   " data      \
    "\n  </layer>\n </group>\n</map>"
#define CSV "<data encoding='csv'>" CELLS "</data>"
#define BASE64(indent)                                                                             \
    "<data encoding='base64'>\n" indent                                                            \
    " AQAAAAIAAAADAAAABAAAAAUAAAAGAAAABwAAAAgAAAAJAAAACgAAAAsAAAAMAAAA\n" indent "</data>"

DEFINE_TEST(a_new_layer_gets_the_encoding_that_the_other_side_chose)
{
    assert_merges(MAP, EDITS("</map>", ROOF(CSV)), EDITS(CSV, BASE64("  ")),
                  EDITS(CSV, BASE64("  "), "</map>", ROOF(BASE64("   "))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_object_placed_on_a_grid_that_the_other_side_changed_is_a_conflict),
        TEST(an_object_placed_where_the_other_side_cut_the_map_off_is_a_conflict),
        TEST(edits_follow_a_shift_of_an_infinite_map),
        TEST(a_shift_of_only_some_layers_is_in_doubt),
        TEST(like_objects_that_move_to_each_others_places_keep_their_edits),
        TEST(objects_that_were_renumbered_keep_their_edits),
        TEST(another_object_under_an_old_id_does_not_get_the_old_ones_edits),
        TEST(a_reference_never_means_a_tiles_collision_shape),
        TEST(a_tile_removed_from_a_collection_stays_if_the_other_side_paints_with_it),
        TEST(a_collection_is_counted_again_and_gets_room_for_its_new_tiles),
        TEST(many_tilesets_may_move_to_another_folder_at_once),
        TEST(layers_of_one_name_in_different_groups_are_different_layers),
        TEST(what_is_added_to_a_layer_that_moves_is_indented_with_it),
        TEST(reorderings_are_merged_unless_they_contradict_each_other),
        TEST(the_order_in_which_both_sides_made_the_same_objects_is_no_conflict),
        TEST(an_object_stretched_to_anothers_old_corner_is_not_taken_for_it),
        TEST(a_preferred_version_changes_nothing_where_there_is_no_conflict),
        TEST(a_layers_first_chunk_is_laid_out_as_tiled_does),
        TEST(a_result_past_the_limits_is_refused),
        TEST(a_new_layer_gets_the_encoding_that_the_other_side_chose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
