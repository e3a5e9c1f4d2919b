#include "base/spelling.h"
#include "support/check_levels.h"

DEFINE_TEST(a_slip_is_told_from_a_variant)
{
    static const char *const slips[][2] = {{"Dorr", "Door"},   {"lokced", "locked"},
                                           {"spwn", "spawn"},  {"enemy\\", "enemy"},
                                           {"pseed", "speed"}, {"door", "Door"}};
    static const char *const variants[][2] = {
        {"door2", "door"}, {"act1", "act2"}, {"doors", "door"},    {"doorB", "doorA"},
        {"flipY", "flip"}, {"ball", "wall"}, {"xspeed", "speed"},  {"bat", "bag"},
        {"Door", "Door"},  {"Drro", "Door"}, {"wall_l", "wall_r"}, {"小さな門", "小さな間"}};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        assert_true(misspelling_of(slips[i][0], slips[i][1]));
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        assert_false(misspelling_of(variants[i][0], variants[i][1]));
}

#define THING(class, property)                                                                     \
    "<object type='" class "'><properties><property name='" property "'/></properties></object>\n"
#define OBJECTS(objects) "<objectgroup>" objects "</objectgroup>"

DEFINE_TEST(a_rare_name_is_compared_with_those_of_the_other_levels)
{
    write_map("maps/odd.tmx", OBJECTS(THING("chets", "gold") THING("chest", "glod")
                                          THING("sign", "golf") THING("Chest", "gold")));
    assert_faults("maps/odd.tmx", 0, "");
    for (int i = 0; i < 5; i++) {
        g_autofree char *path = g_strdup_printf("maps/%d.tmx", i);
        write_map(path, OBJECTS(THING("chest", "gold")));
    }
    static const char faults[] =
        "maps/odd.tmx:2:*: the class \"chets\" is rare in this project; did you mean \"chest\"?\n"
        "maps/odd.tmx:3:*: the property \"glod\" is rare in this project; did you mean \"gold\"?";
    assert_faults("maps/odd.tmx", 0, faults);
    assert_faults("maps", 0, faults);

    write_map("maps/more.tmx", OBJECTS(THING("chets", "gold") THING("chest", "glod")));
    assert_faults("maps", 0, "");
}

DEFINE_TEST(only_an_object_far_outside_its_map_is_reported)
{
    write_map("a.tmx",
              OBJECTS("<object x='72' y='-64'/><object x='-500' width='600' height='1'/>"));
    assert_faults("a.tmx", 0, "");
    write_map("a.tmx",
              "<group offsetx='70'>" OBJECTS(
                  "\n<object x='3'/><object y='-65'/>") "</group>"
                                                        "<objectgroup parallaxx='2'><object "
                                                        "x='900'/></objectgroup>");
    assert_faults("a.tmx", 0,
                  "a.tmx:3:1: warning: this object is at 3, 0, far outside its map of 8x4 pixels "
                  "(2 objects are so far out)");
    write_text("a.tmx", "<map infinite='1' orientation='orthogonal' width='2' height='1' "
                        "tilewidth='4' tileheight='4'>" OBJECTS("<object x='900'/>") "</map>");
    assert_faults("a.tmx", 0, "");
}

DEFINE_TEST(nextobjectid_is_above_every_id)
{
    for (int next = 7; next <= 8; next++) {
        write_text("a.tmj",
                   JSON_MAP_START "\"nextobjectid\":%d,\"layers\":[{\"type\":"
                                  "\"objectgroup\",\"objects\":[{\"id\":7},{\"id\":2}]}]}",
                   next);
        assert_faults("a.tmj", 0, next == 7 ? "a.tmj:2:*: nextobjectid is 7, * make it 8" : "");
    }
}

DEFINE_TEST(tile_ids_overlap_unless_the_sheet_has_only_gained_rows)
{
    write_tiles("");
    write_png("tall.png", "rg rg", 4);
    write_text(
        "tall.tsx",
        "<tileset name='tall' tilewidth='4' tileheight='4'><image source='tall.png'/></tileset>");
#define THEN_TILES_AT(id) "\n<tileset firstgid='" id "' source='tiles.tsx'/>"
    write_map("a.tmx", "<tileset firstgid='1' source='tall.tsx'/>" THEN_TILES_AT("4"));
    assert_faults(
        "a.tmx", 0,
        "a.tmx:3:10: warning: the firstgid 4 overlaps the tileset \"tall\", which has the "
        "ids 1 to 4");
    write_map("a.tmx", "<tileset firstgid='1' source='tall.tsx'/>" THEN_TILES_AT("3"));
    assert_faults("a.tmx", 0, "");
    write_map("a.tmx", "<tileset firstgid='1' tilecount='4' tilewidth='4' tileheight='4'>"
                       "<image source='tall.png'/></tileset>" THEN_TILES_AT("3"));
    assert_faults("a.tmx", 0, "a.tmx:3:10: warning: the firstgid 3 overlaps *");
}

static void write_doors(const char *path, int first, int count)
{
    g_autoptr(GString) body = g_string_new("<objectgroup>");
    for (int i = 0; i < count; i++)
        g_string_append_printf(body,
                               "<object><properties><property name='to' value='maze%d.tmx'/>"
                               "</properties></object>\n",
                               first + i / 2);
    write_map(path, g_string_append(body, "</objectgroup>")->str);
}

DEFINE_TEST(doors_to_one_missing_level_or_series_are_one_warning)
{
    write_doors("maps/a.tmx", 1, 2);
    assert_faults("maps", 0, "maps/a.tmx:2:*\"maze1.tmx\"* (2 times in this file)");
    write_doors("maps/b.tmx", 2, 18);
    assert_faults("maps", 0, "maps/a.tmx:2:* (20 doors lead to 10 missing levels of this series*");
}

DEFINE_TEST(a_missing_font_is_one_warning)
{
#define SIGN "<object width='4' height='4'><text fontfamily='No Such Font'>a</text></object>\n"
    write_map("a.tmx", OBJECTS(SIGN SIGN));
    assert_faults("a.tmx", 0, "a.tmx:2:*\"No Such Font\" * (2 times in this file)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_slip_is_told_from_a_variant),
        TEST(a_rare_name_is_compared_with_those_of_the_other_levels),
        TEST(only_an_object_far_outside_its_map_is_reported),
        TEST(nextobjectid_is_above_every_id),
        TEST(tile_ids_overlap_unless_the_sheet_has_only_gained_rows),
        TEST(doors_to_one_missing_level_or_series_are_one_warning),
        TEST(a_missing_font_is_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
