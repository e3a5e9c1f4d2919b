/* Merges of Tiled's JSON maps, and of its tilesets, templates and worlds. */
#include "support/merging.h"

#define OBJECT(id, name, more)                                                                     \
    "\n"                                                                                           \
    "                {\n"                                                                          \
    "                 'id':" #id ",\n"                                                             \
    "                 'name':'" #name "'," more "\n"                                               \
    "                 'x':1.5,\n"                                                                  \
    "                 'y':2\n"                                                                     \
    "                }"
#define PROPERTIES(list)                                                                           \
    "\n"                                                                                           \
    "                 'properties':[\n"                                                            \
    "                        " list "],"
#define LINK(id) "{'name':'to', 'type':'object', 'value':" #id "}"

static const char MAP[] =
    "{ 'height':2,\n"
    " 'layers':[\n"
    "        {\n"
    "         'data':[1, 2, 3,\n"
    "            4, 5, 6],\n"
    "         'height':2,\n"
    "         'id':1,\n"
    "         'name':'ground',\n"
    "         'type':'tilelayer',\n"
    "         'width':3\n"
    "        }, \n"
    "        {\n"
    "         'id':2,\n"
    "         'name':'things',\n"
    "         'objects':[" OBJECT(1, door,
                                  "") "],\n"
                                      "         'type':'objectgroup'\n"
                                      "        }],\n"
                                      " 'nextlayerid':3,\n"
                                      " 'nextobjectid':2,\n"
                                      " 'orientation':'orthogonal',\n"
                                      " 'tileheight':16,\n"
                                      " 'tilesets':[{'firstgid':1, 'source':'art\\/land.tsj'}],\n"
                                      " 'tilewidth':16,\n"
                                      " 'type':'map',\n"
                                      " 'width':3\n"
                                      "}";

#define DOOR OBJECT(1, door, "")
#define NEXT(id) "'nextobjectid':2", "'nextobjectid':" #id

DEFINE_TEST(cells_and_members_are_merged)
{
    assert_merges(MAP, EDITS("[1, 2,", "[7, 2,", "'door'", "'d\\u00f6r'"),
                  EDITS("2, 3,", "2, 9,", "1.5", "8"), NULL);
}

DEFINE_TEST(new_objects_get_commas_and_ids)
{
    assert_merges(
        MAP, EDITS(NEXT(3), DOOR, DOOR ", " OBJECT(2, key, "")),
        EDITS(NEXT(3), DOOR, OBJECT(1, door, PROPERTIES(LINK(2))) ", " OBJECT(2, chest, "")),
        EDITS(NEXT(4), DOOR,
              OBJECT(1, door, PROPERTIES(LINK(3))) ", " OBJECT(2, key, "") ", " OBJECT(3, chest,
                                                                                       "")));
    assert_merges(MAP, EDITS(DOOR, ""), EDITS(NEXT(3), DOOR, DOOR ", " OBJECT(2, key, "")),
                  EDITS(NEXT(3), DOOR, OBJECT(2, key, "")));
}

DEFINE_TEST(lists_that_were_empty_are_spaced_as_tiled_does)
{
    g_autofree char *base = edited(MAP, EDITS(DOOR, ""));
    assert_merges(base, EDITS("[]", "[" OBJECT(2, key, "") "]", NEXT(3)),
                  EDITS("[]", "[" OBJECT(2, chest, "") "]", NEXT(3)),
                  EDITS("[]", "[" OBJECT(2, key, "") ", " OBJECT(3, chest, "") "]", NEXT(4)));
}

DEFINE_TEST(a_member_of_a_class_may_refer_to_a_renumbered_object)
{
    g_free(assert_conflicts(
        MAP, EDITS(NEXT(3), DOOR, DOOR ", " OBJECT(2, key, "")),
        EDITS(NEXT(3), DOOR,
              OBJECT(1, door,
                     PROPERTIES(
                         "{'name':'lock', 'type':'class', 'value':{'needs':2}}")) ", " OBJECT(2,
                                                                                              chest,
                                                                                              "")),
        "*if its 2 means an object, make that 3*"));
}

DEFINE_TEST(an_id_may_be_written_with_a_point)
{
    assert_merges(
        MAP,
        EDITS("'id':1,\n                 'name'", "'id':1.0,\n                 'name'", "1.5", "8"),
        EDITS("'door'", "'gate'"), NULL);
}

DEFINE_TEST(another_encoding_and_a_resize)
{
    const char *const *wider =
        EDITS("[1, 2, 3,\n            4, 5, 6]", "[0, 1, 2, 3,\n            0, 4, 5, 6]",
              "'width':3", "'width':4", "'width':3", "'width':4", "1.5", "17.5");
    assert_merges(MAP, EDITS("5, 6]", "5, 9]"), wider,
                  EDITS("[1, 2, 3,\n            4, 5, 6]", "[0, 1, 2, 3,\n            0, 4, 5, 9]",
                        "'width':3", "'width':4", "'width':3", "'width':4", "1.5", "17.5"));
    assert_merges(MAP, EDITS("5, 6]", "5, 9]"),
                  EDITS("[1, 2, 3,\n            4, 5, 6],",
                        "'AQAAAAIAAAADAAAABAAAAAUAAAAGAAAA',\n         'encoding':'base64',"),
                  EDITS("[1, 2, 3,\n            4, 5, 6],",
                        "'AQAAAAIAAAADAAAABAAAAAUAAAAJAAAA',\n         'encoding':'base64',"));
}

DEFINE_TEST(conflicts_are_marked_in_json_too)
{
    g_autofree char *result =
        assert_conflicts(MAP, EDITS("5, 6]", "5, 8]"), EDITS("5, 6]", "5, 9]"), "*cell 2,1*");
    assert_contains(result, "'type': 'merge-conflict'");
    assert_contains(result, "'nextlayerid':4");
}

#define TILE(id, inside) " <tile id=\"" #id "\">\n" inside " </tile>\n"
#define FRAMES(a, b)                                                                               \
    "  <animation>\n"                                                                              \
    "   <frame tileid=\"0\" duration=\"" #a "\"/>\n"                                               \
    "   <frame tileid=\"1\" duration=\"" #b "\"/>\n"                                               \
    "  </animation>\n"
#define SHAPES(list) "  <objectgroup draworder=\"index\" id=\"2\">\n" list "  </objectgroup>\n"
#define SHAPE(id, x) "   <object id=\"" #id "\" x=\"" #x "\" y=\"0\" width=\"4\" height=\"4\"/>\n"
#define COLOUR(name)                                                                               \
    "   <wangcolor name=\"" #name "\" color=\"#ff0000\" tile=\"-1\" probability=\"1\"/>\n"
#define WANG(id, colour) "   <wangtile tileid=\"" #id "\" wangid=\"0," #colour ",0,1,0,1,0,1\"/>\n"

static const char TILESET[] =
    "<tileset name=\"t\" tilewidth=\"8\" tileheight=\"8\" tilecount=\"16\" columns=\"4\">\n"
    " <image source=\"t.png\" width=\"32\" height=\"32\"/>\n" TILE(0, FRAMES(10, 20)) TILE(
        9, SHAPES(SHAPE(1, 0))) " <wangsets>\n"
                                "  <wangset name=\"w\" type=\"corner\" tile=\"-1\">\n" COLOUR(grass)
                                    WANG(0, 1) "  </wangset>\n"
                                               " </wangsets>\n"
                                               "</tileset>\n";

DEFINE_TEST(tiles_are_merged_and_stay_sorted)
{
    assert_merges(TILESET,
                  EDITS(" <tile id=\"9\">", TILE(7, SHAPES(SHAPE(1, 2))) " <tile id=\"9\">",
                        WANG(0, 1), WANG(0, 1) WANG(12, 1)),
                  EDITS(" <tile id=\"9\">", TILE(3, SHAPES(SHAPE(1, 3))) " <tile id=\"9\">",
                        WANG(0, 1), WANG(0, 1) WANG(2, 1)),
                  EDITS(" <tile id=\"9\">",
                        TILE(3, SHAPES(SHAPE(1, 3)))
                            TILE(7, SHAPES(SHAPE(1, 2))) " <tile id=\"9\">",
                        WANG(0, 1), WANG(0, 1) WANG(2, 1) WANG(12, 1)));
}

DEFINE_TEST(a_tiles_shapes_have_ids_of_their_own)
{
    assert_merges(TILESET, EDITS(SHAPE(1, 0), SHAPE(1, 0) SHAPE(2, 1)),
                  EDITS(SHAPE(1, 0), SHAPE(1, 0) SHAPE(2, 2)),
                  EDITS(SHAPE(1, 0), SHAPE(1, 0) SHAPE(2, 1) SHAPE(3, 2)));
}

DEFINE_TEST(an_animation_is_one_value)
{
    g_free(assert_conflicts(TILESET, EDITS(FRAMES(10, 20), FRAMES(11, 20)),
                            EDITS(FRAMES(10, 20), FRAMES(10, 21)), "*tile \"0\" > animation*"));
}

DEFINE_TEST(terrains_go_by_position_so_two_new_ones_conflict)
{
    g_free(assert_conflicts(TILESET, EDITS(WANG(0, 1), COLOUR(sand) WANG(0, 1) WANG(1, 2)),
                            EDITS(WANG(0, 1), COLOUR(snow) WANG(0, 1) WANG(2, 2)),
                            "*terrain set \"w\"*"));
}

DEFINE_TEST(templates_are_merged)
{
    assert_merges("<template>\n"
                  " <tileset firstgid=\"1\" source=\"a.tsx\"/>\n"
                  " <object name=\"coin\" gid=\"3\" width=\"8\" height=\"8\"/>\n"
                  "</template>",
                  EDITS("gid=\"3\"", "gid=\"4\""), EDITS("\"coin\"", "\"gem\""), NULL);
    assert_merges("{'object':{'gid':3, 'name':'coin'}, 'tileset':{'firstgid':1, 'source':'a.tsj'}, "
                  "'type':'template'}",
                  EDITS("'gid':3", "'gid':4"), EDITS("coin", "gem"), NULL);
}

#define PLACED(name, x) "\n  {'fileName': '" #name ".tmx', 'x': " #x ", 'y': 0}"

DEFINE_TEST(worlds_are_merged)
{
    static const char WORLD[] =
        "{'maps': [" PLACED(a, 0) "," PLACED(b, 64) "\n ], 'type': 'world'}";
    assert_merges(WORLD, EDITS(PLACED(b, 64), PLACED(b, 64) "," PLACED(c, 128)),
                  EDITS(PLACED(a, 0), PLACED(a, 8), PLACED(b, 64), PLACED(b, 64) "," PLACED(d, 9)),
                  EDITS(PLACED(a, 0), PLACED(a, 8), PLACED(b, 64),
                        PLACED(b, 64) "," PLACED(c, 128) "," PLACED(d, 9)));
    g_free(assert_conflicts(WORLD, EDITS("'x': 0", "'x': 1"), EDITS("'y': 0", "'y': 1"),
                            "*map of the world \"a.tmx\" > position*"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cells_and_members_are_merged),
        TEST(new_objects_get_commas_and_ids),
        TEST(lists_that_were_empty_are_spaced_as_tiled_does),
        TEST(a_member_of_a_class_may_refer_to_a_renumbered_object),
        TEST(an_id_may_be_written_with_a_point),
        TEST(another_encoding_and_a_resize),
        TEST(conflicts_are_marked_in_json_too),
        TEST(tiles_are_merged_and_stay_sorted),
        TEST(a_tiles_shapes_have_ids_of_their_own),
        TEST(an_animation_is_one_value),
        TEST(terrains_go_by_position_so_two_new_ones_conflict),
        TEST(templates_are_merged),
        TEST(worlds_are_merged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
