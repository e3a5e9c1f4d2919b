/* A resize or a shift is one line, and what else was done in the same commit is still told. */
#include "support/diffing.h"

#define OBJECTS(objects) "<objectgroup name='o'>" objects "</objectgroup>"

static void write_small(const char *grid, const char *cells, const char *more)
{
    write_tmx("old.tmx", GRID(orthogonal, 3, 2, 16, 8),
              SHEET LAYER_WITH("name='a'", "1,2,3,4,1,1") OBJECTS(
                  "<object id='1' x='1.5' y='2'/><object id='2' x='20' y='3'/><object id='3'/>"));
    write_tmx("new.tmx", grid, SHEET "<layer name='a'><data encoding='csv'>%s</data></layer>%s",
              cells, more);
}

DEFINE_TEST(objects_that_go_along_are_not_listed)
{
    write_small(GRID(orthogonal, 4, 3, 16, 8), "0,0,0,0,0,1,2,3,0,4,1,1",
                OBJECTS("<object id='1' x='17.5' y='10'/><object id='2' x='36' y='11'/><object "
                        "id='3' x='16' y='8'/>"));
    assert_diff("old.tmx new.tmx", "map: resized: 3x2 -> 4x3, shifted by 1,1 cells\n");
    assert_diff("new.tmx old.tmx", "map: resized: 4x3 -> 3x2, shifted by -1,-1 cells\n");
    g_autoptr(Outcome) json = run_diorama("diff old.tmx new.tmx --format json");
    assert_contains(
        json->out, "\"old\":\"3x2\",\"new\":\"4x3\",\"unit\":\"cells\",\"x\":1,\"y\":1,\"cut\":0}");
}

DEFINE_TEST(other_edits_are_told_in_the_new_maps_cells)
{
    write_small(
        GRID(orthogonal, 4, 2, 16, 8), "2,1,2,3,0,4,1,1",
        OBJECTS(
            "<object id='1' x='17.5' y='2'/><object id='2' x='20' y='3'/><object id='3' x='16'/>"));
    assert_diff("old.tmx new.tmx",
                "summary: 1 map resized, 1 cell in 1 layer, 1 object moved\n"
                "map: resized: 3x2 -> 4x2, shifted by 1,0 cells\n"
                "layer \"a\": cell 0,0: empty -> t:1\n"
                "layer \"o\" > object #2: moved: 20,3 -> 20,3 (by -16,0 apart from the shift)\n");
}

DEFINE_TEST(what_a_crop_loses_is_counted)
{
    write_small(
        GRID(orthogonal, 2, 2, 16, 8), "2,3,1,1",
        OBJECTS("<object id='1' x='1.5' y='2'/><object id='2' x='20' y='3'/><object id='3'/>"));
    assert_diff("old.tmx new.tmx", "map: resized: 3x2 -> 2x2, shifted by -1,0 cells, leaving the "
                                   "objects behind, 2 cells cut off\n");
}

DEFINE_TEST(objects_tell_the_shift_where_tiles_cannot)
{
    write_tmx("old.tmx", GRID(isometric, 1, 1, 16, 8),
              SHEET LAYER("1") OBJECTS("<object x='1'/>") "<imagelayer name='i'/>");
    write_tmx("new.tmx", GRID(isometric, 3, 1, 16, 8),
              SHEET LAYER("1,1,1")
                  OBJECTS("<object x='17'/>") "<imagelayer name='i' offsetx='16'/>");
    assert_diff("old.tmx new.tmx", "map: resized: 1x1 -> 3x1, shifted by 2,0 cells\n"
                                   "layer (line 2): 2 cells from 0,0 to 1,0\n"
                                   "      2  empty -> t:0\n");
}

DEFINE_TEST(like_objects_without_ids_are_found_where_they_went)
{
    write_tmx("old.tmx", SQUARES(3, 1),
              SHEET LAYER("1,2,3") OBJECTS(
                  "<object name='c' x='2'/><object name='c' x='4'/><object name='c' x='6'/>"));
    write_tmx("new.tmx", SQUARES(4, 1),
              SHEET LAYER("0,1,2,3") OBJECTS("<object name='c' x='6'/><object name='c' x='8'/>"));
    assert_diff("old.tmx new.tmx", "map: resized: 3x1 -> 4x1, shifted by 1,0 cells\n"
                                   "layer \"o\" > object \"c\": removed: x 2\n");
}

enum { SIDE = 12 };

/* A map of SIDE by SIDE cells whose two layers each have a random patch of 8 by 8, at those
 * columns. */
static void write_patches(const char *path, const char *attributes, const int columns[2],
                          int chunk_x)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) layers = g_string_new(NULL);
    for (int layer = 0; layer < 2; layer++) {
        g_string_append_printf(layers, "<layer name='l%d'><data encoding='csv'>", layer);
        if (*attributes)
            g_string_append_printf(layers, "<chunk x='%d' y='0' width='12' height='12'>", chunk_x);
        for (int i = 0; i < SIDE * SIDE; i++) {
            bool is_in_patch =
                i / SIDE < 8 && i % SIDE >= columns[layer] && i % SIDE < columns[layer] + 8;
            g_string_append_printf(layers, "%s%d", i ? "," : "",
                                   is_in_patch ? g_rand_int_range(random, 1, 5) : 0);
        }
        g_string_append_printf(layers, "%s</data></layer>", *attributes ? "</chunk>" : "");
    }
    g_autofree char *all = g_strconcat(SQUARES(12, 12), attributes, NULL);
    write_tmx(path, all, SHEET "%s", layers->str);
}

DEFINE_TEST(a_map_or_one_layer_may_shift_without_a_resize)
{
    write_patches("old.tmx", "", (int[]){0, 0}, 0);
    write_patches("both.tmx", "", (int[]){3, 3}, 0);
    write_patches("one.tmx", "", (int[]){0, 2}, 0);
    assert_diff("old.tmx both.tmx", "map: shifted by 3,0 cells\n");
    assert_diff("old.tmx one.tmx", "layer \"l1\": shifted by 2,0 cells\n");
    write_patches("old.tmx", "infinite='1'", (int[]){0, 0}, 0);
    write_patches("far.tmx", "infinite='1'", (int[]){0, 0}, -100);
    assert_diff("old.tmx far.tmx", "map: shifted by -100,0 cells\n");
}

DEFINE_TEST(an_ldtk_level_takes_its_entities_points_and_place_along)
{
    static const char project[] =
        "{'defs':{},'levels':[{'identifier':'A','worldX':%d,'pxWid':%d,'pxHei':8,'layerInstances':["
        "{'__identifier':'L','__gridSize':8,'__cWid':%d,'intGridCsv':[%s],'entityInstances':["
        "{'__identifier':'Bat','px':[%d,4],'fieldInstances':[{'__identifier':'to','__value':{'cx':%"
        "d,'cy':0}}]}]}]}]}";
    write_json("old.ldtk", project, 0, 24, 3, "1,2,3", 4, 2);
    write_json("new.ldtk", project, -16, 40, 5, "0,0,1,2,3", 20, 4);
    assert_diff("old.ldtk new.ldtk",
                "level \"A\": resized: 24x8 -> 40x8, shifted by 16,0 pixels\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(objects_that_go_along_are_not_listed),
        TEST(other_edits_are_told_in_the_new_maps_cells),
        TEST(what_a_crop_loses_is_counted),
        TEST(objects_tell_the_shift_where_tiles_cannot),
        TEST(like_objects_without_ids_are_found_where_they_went),
        TEST(a_map_or_one_layer_may_shift_without_a_resize),
        TEST(an_ldtk_level_takes_its_entities_points_and_place_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
