/* What the options of `render` do to one picture. */
#include "support/map_fixtures.h"

static void write_animation(void)
{
    write_tmx(
        "a.tmx", SQUARES(1, 1),
        SHEET_WITH("<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='1' "
                   "duration='100'/><frame tileid='2' duration='100'/></animation></tile>")
            LAYER("1"));
}

DEFINE_TEST(size_overrides_tilesize_which_overrides_scale)
{
    const struct {
        const char *arguments;
        Size size;
    } cases[] = {
        {"a.tmx --scale 2", {32, 8}},
        {"a.tmx -s 0.7", {11, 2}},
        {"a.tmx --tilesize 6 --scale 9", {12, 12}},
        {"a.tmx --size 8 -t 6", {8, 2}},
        {"a.tmx --size 100", {16, 4}},
        {"a.tmx --size 100x2", {8, 2}},
    };
    write_tmx("a.tmx", GRID(orthogonal, 2, 2, 8, 2) "backgroundcolor='#ffffff'", " ");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Image) image = rendered(cases[i].arguments);
        assert_size(image, cases[i].size.width, cases[i].size.height);
        assert_pixel(image, cases[i].size.width - 1, cases[i].size.height - 1, WHITE);
    }
    assert_render_says("a.tmx --scale 1e9 -o a.png", 1, "*past the limit*");
}

DEFINE_TEST(enlarged_art_is_sharp_and_shrunken_art_averaged_unless_told)
{
    write_png("stripes.png", "wk wk", 1);
    write_tmx("a.tmx", SQUARES(1, 1), "<imagelayer><image source='stripes.png'/></imagelayer>");
    assert_renders("a.tmx --scale 2", 1, "wwkk wwkk wwkk wwkk");
    assert_renders("a.tmx --scale 2 --smoothing", 1, "w??k w??k w??k w??k");
    assert_renders("a.tmx --scale 0.5 --no-smoothing", 1, "w");
    g_autoptr(Image) shrunk = rendered("a.tmx --scale 0.5");
    assert_pixel(shrunk, 0, 0, 0xff808080);
}

DEFINE_TEST(anti_aliasing_softens_the_edges_of_turned_art)
{
    write_tmx("a.tmx", SQUARES(20, 20),
              SHEET "<objectgroup><object gid='1' x='5' y='20' width='16' height='16' "
                    "rotation='30'/></objectgroup>");
    g_autoptr(Image) hard = rendered("a.tmx");
    g_autoptr(Image) soft = rendered("a.tmx --anti-aliasing");
    assert_int_equal(count_pixels(hard, RED) + count_pixels(hard, CLEAR), 1600);
    assert_in_range(count_pixels(soft, RED) + count_pixels(soft, CLEAR), 1450, 1580);
}

DEFINE_TEST(background_replaces_the_levels_own)
{
    write_tmx("a.tmx", SQUARES(2, 1) "backgroundcolor='#283ce6'", SHEET LAYER("1,0"));
    assert_renders("a.tmx", 2, "rb");
    assert_renders("a.tmx --background '#fff'", 2, "rw");
    assert_renders("a.tmx --background transparent", 2, "r.");
    assert_renders("a.tmx --camera -2,0 --size 6x2", 2, "brb");
    assert_renders("a.tmx --camera -2,0 --size 8x2 --scale 2", 2, "bbrr");
}

DEFINE_TEST(filters_choose_layers_and_objects_in_any_letter_case)
{
    const char *cases[][2] = {
        {"", "r.wby"},
        {"--ignore-visibility", "rgwby"},
        {"--hide-layer GROUND", "..wby"},
        {"--hide-layer both --hide-layer things", "..w.."},
        {"--show-layer sky --show-layer ground", "r.w.."},
        {"--show-layer both", "r...."},
        {"--show-layer both --hide-layer ground --ignore-visibility", ".g..."},
        {"--hide-tile-layers", "..wby"},
        {"--hide-image-layers", "r..by"},
        {"--hide-object-layers", "r.w.."},
        {"--hide-object Key", "r.w.y"},
        {"--show-object key --show-object ghost", "r.wb."},
    };
    write_png("w.png", "w", 2);
    write_tmx("a.tmx", SQUARES(5, 1),
              SHEET "<group name='both'>" LAYER_WITH("name='ground'", "1,0,0,0,0")
                  LAYER_WITH("visible='0'",
                             "0,2,0,0,0") "</group>"
                                          "<imagelayer name='sky' offsetx='4'><image "
                                          "source='w.png'/></imagelayer><objectgroup "
                                          "name='things'><object name='key' gid='3' x='6' y='2'/>"
                                          "<object gid='4' x='8' y='2'/><object name='ghost' "
                                          "gid='4' y='2' visible='0'/></objectgroup>");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *arguments = g_strconcat("a.tmx ", cases[i][0], NULL);
        assert_renders(arguments, 2, cases[i][1]);
    }
}

DEFINE_TEST(frames_are_numbered_and_start_where_the_animations_were_advanced_to)
{
    write_animation();
    assert_render_says("a.tmx f.png --frames 2", 0, "*");
    assert_file_shows("f0.png", "r");
    assert_file_shows("f1.png", "g");
    assert_render_says("a.tmx -o out --frames 2 --frame-duration 200 --advance-animations 200", 0,
                       "*");
    assert_files("out", "a.tmx0.png a.tmx1.png");
    assert_file_shows("out/a.tmx0.png", "b");
    assert_file_shows("out/a.tmx1.png", "g");
}

DEFINE_TEST(ticks_play_a_level_first_and_follow_it_into_the_next_scene)
{
    write_animation();
    assert_renders("a.tmx --ticks 6", 2, "g");
    write_text("one.xml", "<scene version='1' width='6' height='2' background='#000'><rect "
                          "width='2' height='2' fill='#fff'><move vx='60'/></rect>"
                          "<on after='100ms'><go to='two.xml'/></on></scene>");
    write_text("two.xml", "<scene version='1' width='2' height='2' background='#283ce6'/>");
    assert_renders("one.xml", 2, "wkk");
    assert_renders("one.xml --ticks 4", 2, "kkw");
    assert_renders("one.xml --ticks 20", 2, "b");
}

DEFINE_TEST(the_seed_is_zero_unless_told)
{
    write_text(
        "a.xml",
        "<scene version='1' width='2000' height='2'><rect width='2' height='2' fill='#fff'><on "
        "after='1ms'><set node='self' x='random(0, 1990)'/></on></rect></scene>");
    assert_render_says("a.xml --ticks 3 -o plain.png", 0, "*");
    assert_render_says("a.xml --ticks 3 --seed 0 -o zero.png", 0, "*");
    assert_same_bytes("plain.png", "zero.png");
    g_autoptr(Image) plain = read_png("plain.png");
    g_autoptr(Image) other = rendered("a.xml --ticks 3 --seed 5");
    assert_memory_not_equal(plain->canvas.pixels, other->canvas.pixels, 2000 * sizeof(Pixel));
}

DEFINE_TEST(wrong_usage_names_the_option_and_writes_nothing)
{
    const char *cases[][2] = {
        {"a.tmx", "*needs -o*"},
        {"-o out", "*needs a file*"},
        {"a.tmx -o out -j 0", "*-j*"},
        {"a.tmx -o out --scale 0", "*--scale*"},
        {"a.tmx -o out --tilesize x", "*--tilesize*"},
        {"a.tmx -o out --size 0", "*--size*"},
        {"a.tmx -o out --camera 1,2", "*--camera needs the size*"},
        {"a.tmx -o out --camera 1 --size 2x2", "*--camera is \"1\"*"},
        {"a.tmx -o out --background mauve", "*--background is \"mauve\"*"},
        {"a.tmx -o out --ticks -1", "*--ticks*"},
        {"a.tmx -o out --smoothing --no-smoothing", "*contradict*"},
    };
    write_cell("a.tmx", 'r');
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_render_says(cases[i][0], 2, cases[i][1]);
    assert_files(".", "a.tmx t.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(size_overrides_tilesize_which_overrides_scale),
        TEST(enlarged_art_is_sharp_and_shrunken_art_averaged_unless_told),
        TEST(anti_aliasing_softens_the_edges_of_turned_art),
        TEST(background_replaces_the_levels_own),
        TEST(filters_choose_layers_and_objects_in_any_letter_case),
        TEST(frames_are_numbered_and_start_where_the_animations_were_advanced_to),
        TEST(ticks_play_a_level_first_and_follow_it_into_the_next_scene),
        TEST(the_seed_is_zero_unless_told),
        TEST(wrong_usage_names_the_option_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
