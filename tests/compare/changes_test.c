/* What is said of each kind of change to a map. */
#include "support/diffing.h"

#define assert_edit_says(lines, ...)                                                               \
    do {                                                                                           \
        write_old_map("old.tmx");                                                                  \
        edit("old.tmx", "new.tmx", __VA_ARGS__);                                                   \
        assert_diff("old.tmx new.tmx", lines);                                                     \
    } while (0)

DEFINE_TEST(cells_that_touch_make_one_region)
{
    assert_edit_says("layer \"ground\": 3 cells from 0,0 to 1,1\n"
                     "      2  t:0 -> t:2\n"
                     "      1  t:0 -> empty\n"
                     "layer \"ground\": cell 3,1: t:0 -> t:0 flip-x\n",
                     "1,1,1,1,1,1,1,1", "3,0,1,1,1,3,1,2147483649");
}

DEFINE_TEST(ids_without_a_tile_are_told_apart)
{
    write_tmx("old.tmx", SQUARES(1, 1), SHEET LAYER_WITH("name='a'", "98"));
    edit("old.tmx", "new.tmx", "98", "99");
    assert_diff("old.tmx new.tmx", "layer \"a\": cell 0,0: t:97 -> t:98\n");
}

DEFINE_TEST(a_region_crosses_chunks_and_far_chunks_cost_nothing)
{
    write_tmx("old.tmx", SQUARES(1, 1) "infinite='1'",
              SHEET "<layer name='a'><data encoding='csv'>"
                    "<chunk x='-1' y='-1000000' width='2' height='1'>1,1</chunk>"
                    "<chunk x='1000000' y='1000000' width='1' height='1'>1</chunk></data></layer>");
    edit("old.tmx", "new.tmx", "1,1", "2,2");
    assert_diff("old.tmx new.tmx",
                "layer \"a\": 2 cells from -1,-1000000 to 0,-1000000\n      2  t:0 -> t:1\n");
}

DEFINE_TEST(settings_show_their_defaults)
{
    assert_edit_says("map: backgroundcolor: none -> #ff0000\nlayer \"ground\": opacity: 1 -> 0.5\n",
                     "<map ", "<map backgroundcolor='#F00' ", "name='ground'",
                     "name='ground' opacity='.50'");
    assert_edit_says("layer \"ground\": future: none -> 1\n", "name='ground'",
                     "name='ground' future='1'");
}

DEFINE_TEST(layers_come_go_and_move)
{
    assert_edit_says("layer \"floor\": renamed: ground -> floor\n", "'ground'", "'floor'");
    assert_edit_says("layer \"spare\": removed: type objectgroup\n", SPARE, "");
    assert_edit_says("layer \"top\": added: type tilelayer, 2 cells\n", SPARE,
                     SPARE LAYER_WITH("id='4' name='top'", "0,0,0,0,0,0,1,2"));
    assert_edit_says("layer \"spare\": reordered: 3 -> 1\n", SPARE, "", GROUND, SPARE GROUND);
    assert_edit_says("group \"g\": added\n"
                     "group \"g\" > layer \"things\": transferred: map -> group \"g\"\n",
                     THINGS, "<group id='4' name='g'>" THINGS "</group>");
    assert_edit_says("", "id='1' name='ground'", "id='3' name='ground'", "id='3' name='spare'",
                     "id='1' name='spare'");
}

DEFINE_TEST(objects_are_known_by_their_ids)
{
    assert_edit_says("layer \"things\" > object \"crank\" #7: renamed: lever -> crank\n"
                     "layer \"things\" > object \"crank\" #7: moved: 2,1 -> 6,1\n",
                     "'lever' x='2'", "'crank' x='6'");
    assert_edit_says("layer \"things\" > object \"coin\" #8: removed: height 2, tile t:3, width 2, "
                     "x 4, y 2\n"
                     "layer \"things\" > object \"coin\" #9: added: height 2, tile t:3, width 2, "
                     "x 4, y 2\n",
                     "id='8'", "id='9'");
    assert_edit_says("layer \"spare\" > object \"coin\" #8: transferred: layer \"things\" -> "
                     "layer \"spare\"\n",
                     COIN, "", "name='spare'>", ("name='spare'>" COIN));
    assert_edit_says("layer \"things\" > object \"coin\" #8: tile: t:3 -> t:2\n", "gid='4'",
                     "gid='3'");
    assert_edit_says(
        "layer \"things\" > object \"lever\" #7 > property \"opens\": value: gate -> \"a door\"\n",
        "'gate'", "'a door'");
}

DEFINE_TEST(tiles_are_compared_in_full)
{
    assert_edit_says("tileset \"t\" > tile \"1\" > property \"cost\": value: 2 -> 3\n", "value='2'",
                     "value='3'");
    assert_edit_says(
        "tileset \"t\" > tile \"1\": animation: \"1 for 100 ms\" -> \"1 for 150 ms\"\n", "'100'",
        "'150'");
    assert_edit_says(
        "tileset \"t\" > tile \"1\" > collision > object #1: shape: rectangle -> ellipse\n",
        "height='1'/>", "height='1'><ellipse/></object>");
}

DEFINE_TEST(renaming_a_tileset_changes_no_cell)
{
    assert_edit_says("tileset \"u\": renamed: t -> u\ntileset \"u\": spacing: 0 -> 1\n", "name='t'",
                     "name='u' spacing='1'");
}

DEFINE_TEST(a_users_text_stays_text)
{
    assert_edit_says("layer \"things\" > object \"lever\" #7 > property \"opens\": value: gate -> "
                     "\"%s\\\"\\n\\u009b\"\n",
                     "'gate'", "'%s\"&#10;&#155;'");
}

DEFINE_TEST(json_has_the_same_changes)
{
    write_old_map("old.tmx");
    edit("old.tmx", "new.tmx", "1,1,1<", "1,1,0<", "name='spare'", "name='spare' visible='0'");
    assert_diff("old.tmx new.tmx --format json",
                "{\"old\":\"old.tmx\",\"new\":\"new.tmx\",\"same\":false,\"changes\":["
                "{\"change\":\"cells\",\"path\":[{\"kind\":\"map\"},{\"kind\":\"layer\",\"name\":"
                "\"ground\",\"id\":\"1\"}],\"file\":\"new.tmx\",\"line\":2,\"x\":3,\"y\":1,"
                "\"width\":1,\"height\":1,\"count\":1,\"tiles\":[{\"old\":\"t:0\",\"count\":1}]},"
                "{\"change\":\"changed\",\"path\":[{\"kind\":\"map\"},{\"kind\":\"layer\",\"name\":"
                "\"spare\",\"id\":\"3\"}],\"file\":\"new.tmx\",\"line\":2,\"field\":\"visible\","
                "\"old\":\"true\",\"new\":\"false\"}]}\n");
}

DEFINE_TEST(what_cannot_be_made_out_is_trouble)
{
    write_old_map("old.tmx");
    edit("old.tmx", "short.tmx", "1,1,1,1,", "");
    edit("old.tmx", "cut.tmx", "</map>", "");
    write_text("page.xml", "<html/>");
    assert_trouble("short.tmx short.tmx", "has 4 cells");
    assert_trouble("old.tmx cut.tmx", "cut.tmx:");
    assert_trouble("old.tmx gone.tmx", "no such file");
    assert_trouble("page.xml page.xml", "not a level");
    assert_trouble("old.tmx", "two files");
    assert_trouble("old.tmx old.tmx --format xml", "text, json");
    assert_trouble("old.tmx old.tmx --root maps", "--root");
}

DEFINE_TEST(an_unnamed_object_is_given_with_its_class)
{
    write_old_map("map.tmx");
    edit("map.tmx", "old.tmx", "name='lever'", "type='trap door'", "name='coin'",
         "name='coin' type='loot'");
    edit("old.tmx", "new.tmx", "x='2'", "x='3'", "x='4'", "x='5'");
    assert_diff("old.tmx new.tmx",
                "layer \"things\" > object #7 (class \"trap door\"): moved: 2,1 -> 3,1\n"
                "layer \"things\" > object \"coin\" #8: moved: 4,2 -> 5,2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cells_that_touch_make_one_region),
        TEST(ids_without_a_tile_are_told_apart),
        TEST(a_region_crosses_chunks_and_far_chunks_cost_nothing),
        TEST(settings_show_their_defaults),
        TEST(layers_come_go_and_move),
        TEST(objects_are_known_by_their_ids),
        TEST(tiles_are_compared_in_full),
        TEST(renaming_a_tileset_changes_no_cell),
        TEST(a_users_text_stays_text),
        TEST(json_has_the_same_changes),
        TEST(what_cannot_be_made_out_is_trouble),
        TEST(an_unnamed_object_is_given_with_its_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
