/* What the designer did in one go is told in one entry, and a shared tileset only once. */
#include <stdio.h>

#include "support/diffing.h"

static guint count_lines(const char *arguments)
{
    g_autoptr(Outcome) outcome = run_diorama("diff %s", arguments);
    g_auto(GStrv) lines = g_strsplit(outcome->out, "\n", -1);
    return g_strv_length(lines) - 1;
}

DEFINE_TEST(a_new_object_comes_with_its_properties)
{
    write_old_map("new.tmx");
    edit("new.tmx", "old.tmx", LEVER, "");
    assert_diff("old.tmx new.tmx",
                "layer \"things\" > object \"lever\" #7: added: x 2, y 1; with opens = gate\n");
    assert_int_equal(count_lines("old.tmx new.tmx --all"), 3);
}

DEFINE_TEST(many_regions_of_a_layer_are_summed)
{
    write_tmx("old.tmx", SQUARES(17, 1),
              SHEET LAYER_WITH("name='a'", "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"));
    write_tmx("new.tmx", SQUARES(17, 1),
              SHEET LAYER_WITH("name='a'", "2,0,1,0,1,0,1,0,1,0,1,0,1,0,1,0,1"));
    assert_diff("old.tmx new.tmx", "layer \"a\": 9 cells in 9 regions from 0,0 to 16,0\n"
                                   "      8  empty -> t:0\n      1  empty -> t:1\n");
    assert_int_equal(count_lines("old.tmx new.tmx --all"), 10);
}

static void write_crowd(const char *path, int shift, int hit_points)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int id = 1; id <= 9; id++)
        g_string_append_printf(objects,
                               "<object id='%d' x='%d'><properties><property name='hp' "
                               "value='%d'/></properties></object>",
                               id, id + (id < 9 ? shift : 2 * shift), hit_points);
    write_tmx(path, SQUARES(1, 1), SHEET LAYER("1") "<objectgroup name='o'>%s</objectgroup>",
              objects->str);
}

DEFINE_TEST(one_edit_to_many_objects_names_them_all)
{
    write_crowd("old.tmx", 0, 1);
    write_crowd("new.tmx", 5, 2);
    assert_diff("old.tmx new.tmx", "summary: 9 objects moved, 9 objects changed\n"
                                   "layer \"o\" > 8 objects: moved by 5,0\n"
                                   "    #1, #2, #3, #4, #5, #6, #7, #8\n"
                                   "layer \"o\" > 9 objects: property \"hp\": value: 1 -> 2\n"
                                   "    #1, #2, #3, #4, #5, #6, #7, #8, #9\n"
                                   "layer \"o\" > object #9: moved: 9,0 -> 19,0\n");
}

DEFINE_TEST(the_summary_counts_each_thing_once)
{
    write_old_map("old.tmx");
    edit("old.tmx", "new.tmx", "name='opens'", "name='shuts'", "x='2'", "x='2' rotation='5'", COIN,
         "");
    g_autoptr(Outcome) outcome = run_diorama("diff old.tmx new.tmx");
    assert_true(g_str_has_prefix(outcome->out, "summary: 1 object removed, 1 object changed\n"));
}

#define HEADING(name) "diff --diorama a/" name " b/" name "\n"
#define COST "tile \"1\" > property \"cost\": value: 2 -> 3\n"

static void write_sharing_maps(const char *folder, int cost)
{
    g_autofree char *tileset = g_build_filename(folder, "t.tsx", NULL);
    write_text(tileset,
               "<tileset name='t' tilewidth='2' tileheight='2'><tile id='1'><properties>"
               "<property name='cost' value='%d'/></properties></tile></tileset>",
               cost);
    for (const char *name = "ab"; *name; name++) {
        g_autofree char *map = g_strdup_printf("%s/maps/%c.tmx", folder, *name);
        write_text(map, "<map " SQUARES(1, 1) "><tileset firstgid='1' source='../t.tsx'/></map>");
    }
    g_autofree char *world = g_build_filename(folder, "w.world", NULL);
    write_json(world, "{'maps':[{'fileName':'maps/a.tmx'},{'fileName':'maps/b.tmx'}]}");
}

DEFINE_TEST(a_shared_tileset_is_told_once)
{
    write_sharing_maps("old", 2);
    write_sharing_maps("new", 3);
    assert_diff("old/maps/a.tmx new/maps/a.tmx", "tileset \"t\" > " COST);
    assert_diff("old/w.world new/w.world", "map \"a\" > tileset \"t\" > " COST
                                           "map \"b\" > tileset \"t\": changed, as above\n");
    assert_diff("old new",
                "summary: 4 files changed\n" HEADING(
                    "maps/a.tmx") "tileset \"t\": changed, see "
                                  "t.tsx\n" HEADING("maps/b.tmx") "tileset \"t\": "
                                                                  "changed, see "
                                                                  "t.tsx\n" HEADING("t."
                                                                                    "ts"
                                                                                    "x")
                                                                      COST HEADING("w.world") "su"
                                                                                              "mm"
                                                                                              "ar"
                                                                                              "y:"
                                                                                              " 2"
                                                                                              " m"
                                                                                              "ap"
                                                                                              "s "
                                                                                              "ch"
                                                                                              "an"
                                                                                              "ge"
                                                                                              "d"
                                                                                              "\n"
                                                                                              "ma"
                                                                                              "p "
                                                                                              "\""
                                                                                              "a"
                                                                                              "\""
                                                                                              ": "
                                                                                              "ch"
                                                                                              "an"
                                                                                              "ge"
                                                                                              "d,"
                                                                                              " s"
                                                                                              "ee"
                                                                                              " m"
                                                                                              "ap"
                                                                                              "s/"
                                                                                              "a."
                                                                                              "tm"
                                                                                              "x"
                                                                                              "\n"
                                                                                              "ma"
                                                                                              "p "
                                                                                              "\""
                                                                                              "b"
                                                                                              "\""
                                                                                              ": "
                                                                                              "ch"
                                                                                              "an"
                                                                                              "ge"
                                                                                              "d,"
                                                                                              " s"
                                                                                              "ee"
                                                                                              " m"
                                                                                              "ap"
                                                                                              "s/"
                                                                                              "b."
                                                                                              "tm"
                                                                                              "x"
                                                                                              "\n");
    assert_diff("old/maps new/maps --root .",
                HEADING("a.tmx") "tileset \"t\": changed, see ../t.tsx\n" HEADING(
                    "b.tmx") "tileset \"t\": changed, see ../t.tsx\n" HEADING("../t.tsx") COST);
}

DEFINE_TEST(a_worlds_lost_map_is_one_line)
{
    write_sharing_maps("old", 2);
    write_sharing_maps("new", 2);
    assert_int_equal(remove("new/maps/b.tmx"), 0);
    g_autoptr(Outcome) outcome = run_diorama("diff old/w.world new/w.world");
    assert_string_equal(outcome->out, "map \"b\": file: found -> missing\n");
}

DEFINE_TEST(a_tileset_whose_shapes_lead_back_to_it_ends)
{
    write_text("t.tsx", "<tileset name='t'><tile id='0'><objectgroup><object "
                        "template='o.tx'/></objectgroup></tile></tileset>");
    write_text("o.tx",
               "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'/></template>");
    write_tmx("a.tmx", SQUARES(1, 1), "<tileset firstgid='1' source='t.tsx'/>");
    assert_diff("a.tmx a.tmx", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_new_object_comes_with_its_properties),
        TEST(many_regions_of_a_layer_are_summed),
        TEST(one_edit_to_many_objects_names_them_all),
        TEST(the_summary_counts_each_thing_once),
        TEST(a_shared_tileset_is_told_once),
        TEST(a_worlds_lost_map_is_one_line),
        TEST(a_tileset_whose_shapes_lead_back_to_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
