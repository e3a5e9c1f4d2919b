/* Small files, each within the limits, that multiply each other. */
#include "support/capped.h"

#define PROPERTIES(body) "<properties>" body "</properties>"

static const char TOO_MUCH[] = "the level is past the limit of 512 MB or 8388608 elements";
static const char TOO_MANY_NODES[] = "the level is past the limit of 1048576 nodes";

DEFINE_TEST(a_world_cannot_name_one_big_map_for_ever)
{
    write_tmx("a.tmx", SQUARES(1, 1), SHEET LAYER("%s1"), repeated(1000000, " "));
    write_json("a.world", "{'maps':[%s{'fileName':'a.tmx'}]}",
               repeated(100000, "{'fileName':'a.tmx'},"));
    assert_refused(LITTLE_MEGABYTES, "a.world", TOO_MUCH);

    write_json("a.world", "{'maps':[%s{'fileName':'a.tmx'}]}",
               repeated(400, "{'fileName':'a.tmx'},"));
    assert_capped(LITTLE_MEGABYTES, "check a.world", 0, "");
}

DEFINE_TEST(the_cells_of_all_layers_count_together)
{
    write_tmx("a.tmx", SQUARES(4000, 4000), SHEET "%s", repeated(1000, LAYER("1")));
    assert_refused(LITTLE_MEGABYTES, "a.tmx", "268435456 in a level");
}

DEFINE_TEST(the_pixels_of_all_images_count_together)
{
    static const char words[] = "the level's images are past the limit of 536870912 pixels in all";
    for (int i = 0; i < 100; i++) {
        g_autofree char *path = g_strdup_printf("%d.ase", i);
        write_blank_image(path, 11000, 11000 - i);
    }
    write_tmx("a.tmx", SQUARES(1, 1), "%s",
              repeated(100, "<tileset firstgid='1' tilewidth='1' tileheight='1'><image "
                            "source='#.ase'/></tileset>"));
    assert_refused(MUCH_MEGABYTES, "a.tmx", words);

    g_autoptr(GBytes) image = blank_image(11000, 11000);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    g_autofree char *tileset =
        g_strdup_printf("<tileset firstgid='1' tilewidth='1' tileheight='1'><image><data "
                        "encoding='base64'>%s</data></image></tileset>",
                        data);
    write_tmx("a.tmx", SQUARES(1, 1), "%s", repeated(100, tileset));
    assert_refused(MUCH_MEGABYTES, "a.tmx", words);
}

DEFINE_TEST(one_big_image_is_cheap_to_use_many_times)
{
    write_blank_image("a.ase", 4000, 4000);
    write_tmx("a.tmx", SQUARES(1, 1), "%s",
              repeated(20000, "<imagelayer><image source='a.ase'/></imagelayer>"));
    assert_capped(LITTLE_MEGABYTES, "check a.tmx", 0, "");
}

DEFINE_TEST(objects_cannot_inherit_for_ever)
{
    write_tmx(
        "a.tmx", SQUARES(1, 1),
        SHEET_WITH("<tile id='0'>" PROPERTIES("%s") "</tile>") "<objectgroup>%s</objectgroup>",
        repeated(10000, "<property name='p#'/>"), repeated(50000, "<object gid='1'/>"));
    assert_capped(MUCH_MEGABYTES, "check a.tmx", 1, TOO_MUCH);

    write_text(
        "a.tx",
        "<template><object>" PROPERTIES("<property name='p' value='%s'/>") "</object></template>",
        repeated(1000000, "x"));
    write_tmx("a.tmx", SQUARES(1, 1), "<objectgroup>%s</objectgroup>",
              repeated(50000, "<object template='a.tx'/>"));
    assert_refused(MUCH_MEGABYTES, "a.tmx", TOO_MUCH);
}

DEFINE_TEST(members_cannot_repeat_a_long_name_for_ever)
{
    write_tmx("a.tmx", SQUARES(1, 1),
              PROPERTIES("<property name='%s' type='class'>" PROPERTIES("%s") "</property>"),
              repeated(1000000, "x"), repeated(50000, "<property name='p#'/>"));
    assert_capped(MUCH_MEGABYTES, "check a.tmx", 1, TOO_MUCH);

    write_json("a.ldtk",
               "{'defs':{},'levels':[{'identifier':'One','pxWid':1,'pxHei':1,'layerInstances':[],"
               "'fieldInstances':[{'__identifier':'%s','__type':'Array<Int>','__value':[%s0]}]}]}",
               repeated(1000000, "x"), repeated(50000, "0,"));
    assert_capped(MUCH_MEGABYTES, "check a.ldtk", 1, TOO_MUCH);
}

DEFINE_TEST(the_bytes_of_all_texts_count_together)
{
    write_text("a.tx", "<template><object><text>%s</text></object></template>",
               repeated(12000, "word "));
    write_tmx("a.tmx", SQUARES(1, 1), "<objectgroup>%s</objectgroup>",
              repeated(5000, "<object template='a.tx'/>"));
    assert_capped(MUCH_MEGABYTES, "check a.tmx", 1,
                  "the level's texts are past the limit of 4194304 bytes");
}

DEFINE_TEST(templates_of_templates_end_at_the_limit_on_nodes)
{
    write_text(
        "a.xml",
        SCENE("<template name='a'><group/></template>"
              "<template name='b'><group><use template='a' columns='900'/></group></template>"
              "<template name='c'><group><use template='b' columns='900'/></group></template>%s"),
        repeated(50000, "<use template='c'/>"));
    assert_capped(MUCH_MEGABYTES, "check a.xml", 1, TOO_MANY_NODES);
}

DEFINE_TEST(a_copy_counts_for_all_that_it_holds)
{
#define MANY_COPIES(node)                                                                          \
    SCENE("<template name='t'>" node "</template><use template='t' columns='1000' rows='1000'/>")
    write_text("a.xml", MANY_COPIES("<group>%s</group>"),
               repeated(2000, "<var name='v#' value='0'/>"));
    assert_capped(MUCH_MEGABYTES, "check a.xml", 1, TOO_MANY_NODES);
    write_text("a.xml", MANY_COPIES("<group id='%s'/>"), repeated(50000, "x"));
    assert_capped(MUCH_MEGABYTES, "check a.xml", 1, TOO_MANY_NODES);
    write_text("a.xml", MANY_COPIES("<group tags='%s'/>"), repeated(5000, "t# "));
    assert_capped(MUCH_MEGABYTES, "check a.xml", 1, TOO_MUCH);
}

DEFINE_TEST(includes_of_includes_end_at_a_limit)
{
    for (int i = 0; i < 10; i++) {
        g_autofree char *path = g_strdup_printf("%d.xml", i);
        g_autofree char *include = g_strdup_printf("<include src='%d.xml'/>", i + 1);
        write_text(path, "<part>%s</part>", repeated(10, include));
    }
    write_text("10.xml", "<part><!--%s--></part>", repeated(100000, " "));
    write_text("a.xml", SCENE("<include src='0.xml'/>"));
    assert_refused(LITTLE_MEGABYTES, "a.xml", TOO_MUCH);
}

DEFINE_TEST(a_pattern_cannot_backtrack_for_ever)
{
    g_autofree char *name = g_strconcat(repeated(100, "a"), ".tmx", NULL);
    write_cell(name, 'r');
    write_json("a.world", "{'patterns':[{'regexp':'(a+)+(a+)+$'}]}");
    assert_refused(LITTLE_MEGABYTES, "a.world", "past the limit of 100000 steps");
}

DEFINE_TEST(a_view_of_too_many_large_shapes_is_refused)
{
    write_text("a.xml", SCENE("%s"), repeated(2000, "<ellipse width='2000.#' height='2000'/>"));
    assert_capped(MUCH_MEGABYTES, "render a.xml -o a.png", 1, "past the limit of 536870912 pixels");
}

DEFINE_TEST(a_view_that_too_many_cells_reach_is_refused)
{
#define CHUNK_AT(place) "<chunk " place " width='1' height='1'>1</chunk>"
    write_tmx("a.tmx", GRID(orthogonal, 1, 1, 1, 1) "infinite='1'",
              "<tileset firstgid='1' tilewidth='2' tileheight='2'><tileoffset x='-30000' "
              "y='-30000'/><image source='t.png'/></tileset>"
              "%s",
              repeated(1000, LAYER(CHUNK_AT("x='0' y='0'") CHUNK_AT("x='30000' y='30000'"))));
    assert_capped(LITTLE_MEGABYTES, "render a.tmx --camera 0,0 --size 64x64 -o a.png", 1,
                  "more than the limit of 268435456 cells");
    write_text("a.xml", SCENE("<map src='a.tmx'/>"));
    assert_capped(LITTLE_MEGABYTES, "play a.xml --headless --ticks 0", 0,
                  "a.xml: error: more than the limit of 268435456 cells");
}

static void write_too_many_tiles(void)
{
    g_autofree char *layer = g_strdup_printf(LAYER("%s1"), repeated(256 * 256 - 1, "1,"));
    write_tmx("a.tmx", SQUARES(256, 256), SHEET "%s", repeated(130, layer));
}

DEFINE_TEST(a_view_of_too_many_tiles_is_refused)
{
    write_too_many_tiles();
    assert_capped(MUCH_MEGABYTES, "render a.tmx -o a.png", 1,
                  "more than the limit of 8388608 tiles");
}

DEFINE_TEST(a_diff_draws_no_picture_with_a_part_left_out)
{
    write_too_many_tiles();
    assert_capped(MUCH_MEGABYTES, "diff a.tmx a.tmx -o a.png", 2,
                  "cannot draw a.png: more than the limit of 8388608 tiles");
    assert_false(g_file_test("a.png", G_FILE_TEST_EXISTS));
}

DEFINE_TEST(spawning_into_a_crowd_fills_it_in_good_time)
{
    write_text(
        "a.xml",
        SCENE(
            "<rect id='f' width='640' height='480'/>"
            "<template name='wall'><rect width='32' height='32'/></template>"
            "<template name='dot'><rect width='4' height='4'/></template><var name='n' value='0'/>"
            "<on start='true'><spawn template='wall' count='297' within='f' avoid='wall'/>"
            "<spawn template='dot' count='400' within='f' avoid='wall dot'/>"
            "<set var='n' value='count(dot) + 1000 * touching(dot, wall)'/></on>"));
    assert_capped(LITTLE_MEGABYTES, "play a.xml --headless --ticks 1 --state /dev/stdout", 0,
                  "\"n\": 192");
}

DEFINE_TEST(thousands_spawned_in_one_tick_find_each_other_in_good_time)
{
    write_text("a.xml",
               SCENE("<rect id='f' width='480' height='480'/><var name='n' value='0'/>"
                     "<template name='dot'><rect width='8' height='8'/></template>"
                     "<on start='true'><spawn template='dot' count='4000' within='f' avoid='dot'/>"
                     "<set var='n' value='count(dot) + touching(dot, dot)'/></on>"));
    assert_capped(LITTLE_MEGABYTES, "play a.xml --headless --ticks 1 --state /dev/stdout", 0,
                  "\"n\": 3600");
}

DEFINE_TEST(a_tick_whose_work_multiplies_is_stopped_at_its_cause)
{
    const char *cases[][2] = {
        {"", "\n<on touch='dot' with='dot'/>"},
        {"", "\n<on start='true'><set var='n' value='touching(dot, dot)'/></on>"},
        {"\n<on while='1'><add node='dot' x='0'/></on>", ""},
        {"\n<on while='count(dot) = 0'/>", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text("a.xml",
                   SCENE("<var name='n'/><use template='dot' columns='200' rows='200' gap='-8'/>"
                         "<template name='dot'><rect width='8' height='8'>%s</rect></template>%s"),
                   cases[i][0], cases[i][1]);
        assert_capped(MUCH_MEGABYTES, "render a.xml --ticks 1 -o a.png", 1,
                      "a.xml:2:1: error: this passes the limit of 268435456 steps in one tick");
    }
}

DEFINE_TEST(huge_tiles_on_small_cells_are_refused_as_overdraw)
{
    write_text("veil.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2048' "
                           "height='2048'><rect width='2048' height='2048' opacity='0.1'/></svg>");
    write_tmx("a.tmx", GRID(orthogonal, 128, 128, 16, 16),
              "<tileset firstgid='1' tilewidth='2048' tileheight='2048'><image "
              "source='veil.svg'/></tileset>" LAYER("%s1"),
              repeated(128 * 128 - 1, "1,"));
    assert_capped(LITTLE_MEGABYTES, "render a.tmx -o a.png", 1, "past the limit of 1024 deep");
    assert_capped(LITTLE_MEGABYTES, "play a.tmx --headless --ticks 1 --screenshot a.png", 1,
                  "past the limit of 1024 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_world_cannot_name_one_big_map_for_ever),
        TEST(the_cells_of_all_layers_count_together),
        TEST(the_pixels_of_all_images_count_together),
        TEST(one_big_image_is_cheap_to_use_many_times),
        TEST(objects_cannot_inherit_for_ever),
        TEST(members_cannot_repeat_a_long_name_for_ever),
        TEST(the_bytes_of_all_texts_count_together),
        TEST(templates_of_templates_end_at_the_limit_on_nodes),
        TEST(a_copy_counts_for_all_that_it_holds),
        TEST(includes_of_includes_end_at_a_limit),
        TEST(a_pattern_cannot_backtrack_for_ever),
        TEST(a_view_of_too_many_large_shapes_is_refused),
        TEST(a_view_that_too_many_cells_reach_is_refused),
        TEST(a_view_of_too_many_tiles_is_refused),
        TEST(a_diff_draws_no_picture_with_a_part_left_out),
        TEST(spawning_into_a_crowd_fills_it_in_good_time),
        TEST(thousands_spawned_in_one_tick_find_each_other_in_good_time),
        TEST(a_tick_whose_work_multiplies_is_stopped_at_its_cause),
        TEST(huge_tiles_on_small_cells_are_refused_as_overdraw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
