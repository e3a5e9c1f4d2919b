#include "support/viewer_fixture.h"

#include "host/clock.h"
#include "scene/shown_names.h"
#include "support/nodes.h"

typedef struct {
    const Edits *changes;
    GString *words;
} Listing;

static void list_cells(GString *words, const Edit *change)
{
    for (int y = 0; y < CHUNK_SIDE; y++)
        for (int x = 0; x < CHUNK_SIDE; x++)
            if (change->rows[y] >> x & 1)
                g_string_append_printf(words, "%d,%d ", change->chunk.x + x, change->chunk.y + y);
}

static void list_node(Node *node, void *context)
{
    Listing *listing = context;
    const GArray *changes = edits_on(listing->changes, node);
    for (guint i = 0; changes && i < changes->len; i++) {
        const Edit *change = &g_array_index(changes, Edit, i);
        if (change->kind == EDIT_CELLS)
            list_cells(listing->words, change);
        else if (change->kind == EDIT_OUTLINE)
            g_string_append(listing->words, "outline ");
        else if (change->kind == EDIT_GONE)
            g_string_append_printf(listing->words, "gone@%g ", change->place.origin.x);
        else
            g_string_append_printf(listing->words, "%s ", node_shown_name(node));
    }
}

/* It frees `fresh`. */
static void assert_changes(const Load *before, Load *fresh, const char *wanted)
{
    g_autoptr(Edits) changes = edits_between(before->scene, fresh->scene);
    g_autoptr(GString) words = g_string_new(NULL);
    if (changes)
        node_visit(fresh->scene->root, list_node, &(Listing){changes, words});
    load_free(fresh);
    assert_string_equal(g_strchomp(words->str), wanted);
}

DEFINE_TEST(only_the_cells_that_differ_are_changes)
{
    g_autoptr(Load) load = load_tiled(SQUARE, TILES("id='1'", "1,2,1,0"));
    assert_changes(load, load_tiled(SQUARE, "\n\n" TILES("id='1'", "1,2,1,0")), "");
    /* The tiles are met in another order, and so numbered otherwise. */
    assert_changes(load, load_tiled(SQUARE, TILES("id='1'", "2,2,1,0")), "0,0");
    assert_changes(load, load_tiled(SQUARE, TILES("id='1'", "1,0,2147483649,3")), "1,0 0,1 1,1");
    assert_changes(load, load_tiled(SQUARE, TILES("id='1'", "0,0,0,0")), "0,0 1,0 0,1");
    assert_changes(load, load_tiled(SQUARE, TILES("id='1' opacity='0.5'", "1,2,1,0")),
                   "0,0 1,0 0,1");
    assert_changes(load, load_tiled(SQUARE, ""), "0,0 1,0 0,1");
}

DEFINE_TEST(a_save_of_one_map_of_a_world_changes_nothing_in_the_others)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    asset_cache_expect_reloads(assets);
    write_tiled(SQUARE, TILES("id='1'", "1,2,1,0") TILES("id='2'", "0,0,0,3"));
    g_autofree char *other = read_text("map.tmx");
    write_text("other.tmx", "%s", other);
    write_text("w.world", "{\"maps\":[{\"fileName\":\"map.tmx\"},{\"fileName\":\"other.tmx\"}]}");
    write_tiled(SQUARE, TILES("id='1'", "1,2,1,0"));
    g_autoptr(Load) load = load_level(assets, &(LoadOptions){"w.world"});
    /* The new layer has the id of one in the later map. */
    write_tiled(SQUARE, TILES("id='1'", "1,1,1,0") TILES("id='2'", "0,0,3,0"));
    assert_changes(load, load_level(assets, &(LoadOptions){"w.world"}), "1,0 0,1");
}

#define FAR_CHUNKS(cell)                                                                           \
    "<layer><data encoding='csv'><chunk x='-40' y='-3' width='1' height='1'>" cell "</chunk>"      \
    "<chunk x='900' y='900' width='1' height='1'>1</chunk></data></layer>"

DEFINE_TEST(an_infinite_map_is_compared_in_every_direction)
{
    g_autoptr(Load) load = load_tiled(SQUARE " infinite='1'", FAR_CHUNKS("1"));
    assert_changes(load, load_tiled(SQUARE " infinite='1'", FAR_CHUNKS("2")), "-40,-3");
}

DEFINE_TEST(only_what_uses_the_changed_part_of_an_image_is_a_change)
{
    write_tiled(SQUARE, TILES("", "1,10,2,0") "<objectgroup><object id='1' name='tree' gid='10'/>"
                                              "<object id='2' name='rock' gid='1'/></objectgroup>");
    g_autoptr(Load) load = load_nodes("<map src='map.tmx'/><sprite id='s' src='tall.png'/>");
    write_png("tall.png", "y y w", 8);
    assert_changes(load, load_file("scene.xml"), "1,0 tree s");

    g_autoptr(Load) map = load_file("map.tmx");
    write_png("t.png", "rrggb. rrgy..", 4);
    assert_changes(map, load_file("map.tmx"), "0,1");
    write_png("t.png", "rrggb. rrgg.. yyyyyy yyyyyy", 4);
    assert_changes(map, load_file("map.tmx"), "");
}

#define OBJECTS(x, value, more)                                                                    \
    "<objectgroup><object id='1' name='a' x='" x "'/><object id='2' name='b'><properties>"         \
    "<property name='p' value='" value "'/></properties></object>" more "</objectgroup>"

DEFINE_TEST(objects_that_move_change_come_and_go)
{
    g_autoptr(Load) load = load_tiled(SQUARE, OBJECTS("1", "v", "<object id='3' x='30'/>"));
    assert_changes(load, load_tiled(SQUARE, OBJECTS("2", "v", "<object id='3' x='30'/>")), "a");
    assert_changes(load, load_tiled(SQUARE, OBJECTS("1", "w", "<object id='4' name='c'/>")),
                   "gone@30 b c");
}

DEFINE_TEST(what_play_has_done_is_no_change)
{
    g_autoptr(Load) load = load_nodes("<rect id='a' width='5' height='5'/>"
                                      "<group id='g'><rect id='b' width='5' height='5'/></group>");
    scene_find(load->scene, "a")->now.x = 50;
    assert_changes(load,
                   load_nodes("<rect id='a' width='5' height='5'/>"
                              "<group id='g' x='1'><rect id='b' width='5' height='5'/></group>"),
                   "b");
}

DEFINE_TEST(a_flash_outlines_its_cell_fades_and_lets_the_viewer_sleep)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, TILES("", "1,1,1,1")), 1);
    assert_true(viewer_update(bench->viewer, 1) == TIME_NEVER);
    bench_load(bench, load_tiled(SQUARE, TILES("", "1,2,1,1")));

    /* The load took longer than a flash does. */
    const int64_t start = 5 * (int64_t)FLASH_US;
    assert_true(viewer_update(bench->viewer, 1) < TIME_NEVER);
    assert_int_equal(count_pixels(bench_draw(bench), GREEN), 320 * 320);
    viewer_update(bench->viewer, start);
    Pixel full = pixel_at(bench_draw(bench), 320, 100);
    assert_int_equal(full, 0xfffff078U);
    assert_int_equal(pixel_at(bench->picture, 400, 320), full);
    assert_int_equal(pixel_at(bench->picture, 400, 100), GREEN);
    assert_int_equal(pixel_at(bench->picture, 320, 400), RED);
    viewer_update(bench->viewer, start + FLASH_US * 3 / 4);
    assert_int_not_equal(pixel_at(bench_draw(bench), 320, 100), full);
    assert_int_not_equal(pixel_at(bench->picture, 320, 100), GREEN);
    viewer_update(bench->viewer, start + FLASH_US);
    assert_true(bench->viewer->needs_drawing);
    assert_int_equal(count_pixels(bench_draw(bench), GREEN), 320 * 320);
    assert_true(viewer_update(bench->viewer, start + FLASH_US + 1) == TIME_NEVER);
    assert_false(bench->viewer->needs_drawing);

    bench_command(bench, COMMAND_FLASH);
    bench_load(bench, load_tiled(SQUARE, TILES("", "2,2,1,1")));
    assert_null(bench->viewer->inspector->flash.edits);
}

/* Of 160 by 160 cells, which the bench shows at 4 pixels each. */
static Load *load_large_map(bool has_two_cells)
{
    g_autoptr(GString) cells = g_string_new("0");
    for (int i = 1; i < 160 * 160; i++)
        g_string_append(cells,
                        has_two_cells && (i == 37 * 160 + 44 || i == 63 * 160 + 35) ? ",1" : ",0");
    write_png("t.png", "r", 8);
    write_text("map.tmx",
               "<map width='160' height='160' " SQUARE
               "><tileset firstgid='1' name='t' tilewidth='8' "
               "tileheight='8'><image source='t.png'/></tileset><layer width='160' height='160'>"
               "<data encoding='csv'>%s</data></layer></map>",
               cells->str);
    return load_file("map.tmx");
}

DEFINE_TEST(from_far_a_flash_is_one_box_round_a_chunks_changes)
{
    g_autoptr(Bench) bench = bench_open(load_large_map(false), 1);
    bench_load(bench, load_large_map(true));
    viewer_update(bench->viewer, 1);
    viewer_update(bench->viewer, 2);
    bench_draw(bench);
    Rect lit = {0};
    for (int y = 0; y < 640; y++)
        for (int x = 0; x < 640; x++)
            if (pixel_at(bench->picture, x, y) == 0xfffff078U)
                lit = rect_union(lit, (Rect){x, y, 1, 1});
    assert_near(lit.x, 35 * 4, 1.5);
    assert_near(lit.y, 37 * 4, 1.5);
    assert_near(lit.x + lit.width, 45 * 4, 1.5);
    assert_near(lit.y + lit.height, 64 * 4, 1.5);
}

DEFINE_TEST(an_edit_inside_a_rule_or_a_behaviour_is_a_change)
{
#define RULED(gain, own, named, general)                                                           \
    "<var name='n' value='0'/><rect id='a' width='5' height='5'><move ax='" gain "'/></rect>"      \
    "<rect id='b' width='5' height='5'><on key='A'><add x='" own "'/></on></rect>"                 \
    "<rect id='c' width='5' height='5'/><on key='B'><add node='c' x='" named "'/></on>"            \
    "<on key='C'><add var='n' value='" general "'/></on>"
    g_autoptr(Load) load = load_nodes(RULED("1", "1", "1", "1"));
    assert_changes(load, load_nodes("\n" RULED("1", "1", "1", "1")), "");
    assert_changes(load, load_nodes(RULED("2", "1", "1", "1")), "a");
    assert_changes(load, load_nodes(RULED("1", "2", "1", "1")), "b");
    assert_changes(load, load_nodes(RULED("1", "1", "2", "1")), "c");
    assert_changes(load, load_nodes(RULED("1", "1", "1", "2")), "outline");
}

DEFINE_TEST(properties_count_in_any_order_and_a_maps_or_a_layers_only_outline_it)
{
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PAIR(first, second) "<properties>" first second "</properties>"
#define LABELLED(of_map, of_layer, of_object)                                                      \
    of_map "<layer id='1' width='2' height='2'>" of_layer "<data encoding='csv'>1,1,0,0</data>"    \
           "</layer><objectgroup id='2'><object id='1' name='o'>" of_object                        \
           "</object></objectgroup>"
#define UNSORTED PAIR(PROPERTY("b", "2"), PROPERTY("a", "1"))
#define SORTED PAIR(PROPERTY("a", "1"), PROPERTY("b", "2"))
#define SWAPPED PAIR(PROPERTY("a", "2"), PROPERTY("b", "1"))
    g_autoptr(Load) load = load_tiled(SQUARE, LABELLED(UNSORTED, UNSORTED, UNSORTED));
    assert_changes(load, load_tiled(SQUARE, LABELLED(SORTED, SORTED, SORTED)), "");
    assert_changes(load, load_tiled(SQUARE, LABELLED(SWAPPED, SORTED, SORTED)), "outline");
    assert_changes(load, load_tiled(SQUARE, LABELLED(SORTED, "", SORTED)), "outline");
    assert_changes(load, load_tiled(SQUARE, LABELLED(SORTED, SORTED, SWAPPED)), "o");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_the_cells_that_differ_are_changes),
        TEST(a_save_of_one_map_of_a_world_changes_nothing_in_the_others),
        TEST(an_infinite_map_is_compared_in_every_direction),
        TEST(only_what_uses_the_changed_part_of_an_image_is_a_change),
        TEST(objects_that_move_change_come_and_go),
        TEST(what_play_has_done_is_no_change),
        TEST(a_flash_outlines_its_cell_fades_and_lets_the_viewer_sleep),
        TEST(from_far_a_flash_is_one_box_round_a_chunks_changes),
        TEST(an_edit_inside_a_rule_or_a_behaviour_is_a_change),
        TEST(properties_count_in_any_order_and_a_maps_or_a_layers_only_outline_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
