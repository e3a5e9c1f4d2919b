/* Which levels `render` takes, what it calls their pictures, and what it says. */
#include "support/map_fixtures.h"

#include <fcntl.h>
#include <unistd.h>

#include "asset/cache.h"
#include "load/find_levels.h"

static void write_two_of_one_name(void)
{
    write_cell("in/a.tmx", 'r');
    write_cell("in/cave/a.tmx", 'g');
}

DEFINE_TEST(a_folder_keeps_its_paths_and_a_file_its_name_or_its_path_below_the_root)
{
    write_two_of_one_name();
    assert_render_says("in/ -o folder", 0, "Drew 2 of 2 levels in * s: 0.0 Mpx, * bytes\n");
    assert_files("folder", "a.tmx.png cave/a.tmx.png");
    assert_file_shows("folder/cave/a.tmx.png", "g");
    assert_render_says("in/cave/a.tmx -o named", 0, "Drew 1 of 1 level in*");
    assert_files("named", "a.tmx.png");
    assert_render_says("in/cave/a.tmx in/a.tmx --root in -o rooted", 0, "*");
    assert_files("rooted", "a.tmx.png cave/a.tmx.png");
    assert_render_says("in/a.tmx one.png", 0, "*");
    assert_file_shows("one.png", "r");
}

DEFINE_TEST(two_levels_may_not_share_a_picture_but_one_may_be_named_twice)
{
    write_two_of_one_name();
    assert_render_says("in/a.tmx in/cave/a.tmx -o out", 1,
                       "*in/a.tmx and in/cave/a.tmx would both*");
    assert_false(g_file_test("out", G_FILE_TEST_EXISTS));
    assert_render_says("in/a.tmx ./in/a.tmx in -o out", 0, "Drew 2 of 2*");
}

DEFINE_TEST(a_list_comes_from_a_file_or_from_stdin)
{
    write_cell("a b.tmx", 'r');
    write_cell("c.tmj", 'g');
    write_text("list", "\ufeffa b.tmx\r\n\r\nc.tmj");
    assert_render_says("--files-from list -o listed", 0, "Drew 2 of 2*");
    assert_files("listed", "a b.tmx.png c.tmj.png");
    g_autoptr(Outcome) piped =
        run_script("echo c.tmj | \"$DIORAMA\" render --files-from - -o piped");
    assert_int_equal(piped->status, 0);
    assert_files("piped", "c.tmj.png");
    assert_render_says("--files-from none -o out", 1, "*none*");
}

DEFINE_TEST(a_folders_other_xml_and_json_are_passed_over_in_silence)
{
    write_cell("in/map.xml", 'r');
    write_cell("in/map.json", 'g');
    write_json("in/a.world", "{'maps':[{'fileName':'map.xml'}]}");
    write_text("in/scene.xml",
               "<?xml version='1.0'?><!-- a --><scene version='1' width='2' height='2'/>");
    write_text("in/dita.xml", "<map title='Guide'><topicref/></map>");
    write_text("in/ogre.xml", "<scene formatVersion='1'><nodes/></scene>");
    write_text("in/broken.xml", "<a><b></a>");
    write_text("in/App.tsx", "export const App = () => <div/>;");
    write_json("in/style.json", "{'layers':[{'type':'fill'}]}");
    write_json("in/set.json", "{'type':'tileset','tilewidth':2,'tileheight':2,'image':'t.png'}");
    assert_int_equal(symlink(".", "in/loop"), 0);
    assert_render_says("in -o out", 0, "Drew 4 of 4*");
    assert_files("out", "a.world.png map.json.png map.xml.png scene.xml.png");

    write_text("bare/notes.xml", "<notes/>");
    assert_render_says("bare -o out", 1, "*there are no levels in bare*");
}

DEFINE_TEST(a_closed_folder_is_an_error_but_hides_no_other_level)
{
    enum { NOBODY = 65534 };
    write_cell("in/open/a.tmx", 'r');
    g_autoptr(Outcome) opened = run_script("chmod -R a+rX . && mkdir -m 0 in/closed");
    assert_int_equal(opened->status, 0);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    bool is_root = getuid() == 0; /* to whom nothing is closed */
    bool has_changed = is_root && setresuid(NOBODY, NOBODY, 0) == 0;
    bool is_whole = find_levels("in", &(LevelSearch){false, paths}, &error);
    assert_true(!has_changed || setresuid(0, 0, 0) == 0);
    assert_int_equal(rmdir("in/closed"), 0);
    assert_int_equal(paths->len, 1);
    assert_int_equal(is_whole, is_root && !has_changed);
}

DEFINE_TEST(with_a_root_nothing_outside_it_is_read)
{
    write_png("secret.png", "w", 2);
    write_cell("outside.tmx", 'r');
    write_cell("in/good.tmx", 'r');
    write_tmx("in/dots.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../secret.png'/></imagelayer>");
    write_tmx("in/link.tmx", SQUARES(1, 1), "<imagelayer><image source='link.png'/></imagelayer>");
    write_json("in/a.world", "{'maps':[{'fileName':'up/outside.tmx'}]}");
    assert_int_equal(symlink("../secret.png", "in/link.png"), 0);
    assert_int_equal(symlink("..", "in/up"), 0);
    assert_render_says("in -o free", 0, "Drew 4 of 4*");
    assert_render_says("in outside.tmx --root in -o out", 1, "*Drew 1 of 5*");
    assert_files("out", "good.tmx.png");
}

DEFINE_TEST(a_bad_map_fails_alone)
{
    write_two_of_one_name();
    write_tmx("in/bad.tmx", SQUARES(1, 1), SHEET LAYER("9"));
    assert_render_says("in gone.tmx -o out -j 1", 1,
                       "*in/bad.tmx:2:*error: *tile id 9*in/bad.tmx was not drawn*Drew 2 of 4*");
    assert_files("out", "a.tmx.png cave/a.tmx.png");
}

DEFINE_TEST(a_tileset_that_is_kept_between_levels_fails_each_level_that_shows_its_fault)
{
    write_text(
        "in/s.tsx",
        "<tileset name='s' tilewidth='2' tileheight='2'><image source='t.png'/>"
        "<tile id='1'><animation><frame tileid='99' duration='1'/></animation></tile></tileset>");
    static const char *const cells[] = {"2", "1", "2", "3"};
    for (int i = 0; i < 4; i++) {
        g_autofree char *path = g_strdup_printf("in/%d.tmx", i);
        write_tmx(path, SQUARES(1, 1), "<tileset firstgid='1' source='s.tsx'/>" LAYER("%s"),
                  cells[i]);
    }
    assert_render_says("in -o out -j 1", 1,
                       "*in/0.tmx was not drawn*in/2.tmx was not drawn*Drew 2 of 4*");
    assert_file_shows("out/1.tmx.png", "r");
    assert_file_shows("out/3.tmx.png", "b");
}

DEFINE_TEST(the_bytes_do_not_depend_on_the_number_of_threads)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) cells = g_string_new("1");
    for (int i = 1; i < 100 * 100; i++)
        g_string_append_printf(cells, ",%d", g_rand_int_range(random, 0, 5));
    write_tmx("in/flat.tmx", SQUARES(100, 100), SHEET LAYER("%s"), cells->str);
    write_tmx(
        "in/slanted.tmx", GRID(isometric, 100, 100, 2, 2),
        SHEET LAYER_WITH("opacity='0.7'", "%s") "<objectgroup><object x='9' y='9' width='150' "
                                                "height='120'><ellipse/></object></objectgroup>",
        cells->str);
    assert_render_says("in --shapes --scale 7 -j 1 -o 1", 0, "*");
    assert_render_says("in --shapes --scale 7 -j 2 -o 2", 0, "*");
    assert_render_says("in --shapes --scale 7 -j 7 -o 7", 0, "*");
    assert_render_says("in/slanted.tmx --shapes --scale 7 -j 7 -o alone.png", 0, "*");
    assert_same_bytes("1/flat.tmx.png", "2/flat.tmx.png");
    assert_same_bytes("1/flat.tmx.png", "7/flat.tmx.png");
    assert_same_bytes("1/slanted.tmx.png", "2/slanted.tmx.png");
    assert_same_bytes("1/slanted.tmx.png", "7/slanted.tmx.png");
    assert_same_bytes("1/slanted.tmx.png", "alone.png");
}

DEFINE_TEST(workers_share_one_decoding_of_a_tileset_and_of_its_copies)
{
    write_two_of_one_name();
    g_autoptr(SharedImages) shared = shared_images_create(image_decode);
    g_autoptr(AssetCache) first = asset_cache_create(READ_AS_IS);
    g_autoptr(AssetCache) second = asset_cache_create(READ_AS_IS);
    asset_cache_share_images(first, shared);
    asset_cache_share_images(second, shared);
    const Image *image = asset_cache_image(first, "in/t.png", IMAGE_PLAIN, NULL);
    assert_non_null(image);
    assert_ptr_equal(asset_cache_image(second, "in/t.png", IMAGE_PLAIN, NULL), image);
    assert_ptr_equal(asset_cache_image(second, "in/cave/t.png", IMAGE_PLAIN, NULL), image);
    assert_ptr_not_equal(asset_cache_image(second, "in/t.png", (ImageOptions){COLOUR_WHITE}, NULL),
                         image);
}

DEFINE_TEST(a_terminal_gets_a_bar_that_gives_way_to_the_summary)
{
    write_two_of_one_name();
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    char name[64];
    assert_int_equal(ptsname_r(terminal, name, sizeof name), 0);
    g_autofree char *script =
        g_strdup_printf("TERM=xterm \"$DIORAMA\" render in -o out 2>%s", name);
    g_autoptr(Outcome) outcome = run_script(script);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (char byte; read(terminal, &byte, 1) == 1;)
        g_string_append_c(shown, byte);
    close(terminal);
    assert_int_equal(outcome->status, 0);
    assert_true(g_pattern_match_simple("\r[ *] 0 of 2*\r\033[KDrew 2 of 2 levels*\n", shown->str));
}

DEFINE_TEST(the_gallery_has_thumbnails_sizes_and_faults_and_names_stay_text)
{
    write_tmx("in/big.tmx", GRID(orthogonal, 1, 1, 3200, 100) "backgroundcolor='#ffffff'", " ");
    write_cell("in/\"><script>&#.tmx", 'r');
    write_tmx("in/bad.tmx", SQUARES(1, 1), "<imagelayer><image source='&lt;b>.png'/></imagelayer>");
    assert_render_says("in -o out --gallery", 1, "*Drew 2 of 3*");
    g_autofree char *page = read_text("out/index.html");
    assert_contains(page, "<h2>&quot;&gt;&lt;script&gt;&amp;#.tmx</h2>");
    assert_contains(page, "href=\"./%22%3E%3Cscript%3E%26%23.tmx.png\"");
    assert_contains(page, "src=\"./big.tmx.thumb.png\"");
    assert_contains(page, "3200 &times; 100");
    assert_contains(page, "bad.tmx:2:20: error: ");
    assert_null(strstr(page, "<b>"));
    g_autoptr(Image) thumbnail = read_png("out/big.tmx.thumb.png");
    assert_size(thumbnail, 320, 10);
    assert_pixel(thumbnail, 160, 5, WHITE);
}

DEFINE_TEST(a_picture_that_the_batch_first_draws_is_read_by_none_of_its_levels)
{
    write_cell("b.tmx", 'r');
    write_tmx("a.tmx", SQUARES(1, 1), "<imagelayer><image source='out/b.tmx.png'/></imagelayer>");
    write_tmx("c.tmx", SQUARES(1, 1), "<imagelayer><image source='out/b.tmx.png'/></imagelayer>");
    write_tmx("d.tmx", SQUARES(1, 1), "<imagelayer><image source='OUT/B.tmx.png'/></imagelayer>");
    assert_render_says("a.tmx b.tmx c.tmx d.tmx -j 1 -o out", 1,
                       "a.tmx: error: it reads */out/b.tmx.png, which this batch*"
                       "c.tmx: error: it reads*d.tmx: error: it reads*Drew 1 of 4*");
    assert_files("out", "b.tmx.png");
    assert_render_says("a.tmx c.tmx -o out", 0, "Drew 2 of 2*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_folder_keeps_its_paths_and_a_file_its_name_or_its_path_below_the_root),
        TEST(two_levels_may_not_share_a_picture_but_one_may_be_named_twice),
        TEST(a_list_comes_from_a_file_or_from_stdin),
        TEST(a_folders_other_xml_and_json_are_passed_over_in_silence),
        TEST(a_closed_folder_is_an_error_but_hides_no_other_level),
        TEST(with_a_root_nothing_outside_it_is_read),
        TEST(a_bad_map_fails_alone),
        TEST(a_tileset_that_is_kept_between_levels_fails_each_level_that_shows_its_fault),
        TEST(the_bytes_do_not_depend_on_the_number_of_threads),
        TEST(workers_share_one_decoding_of_a_tileset_and_of_its_copies),
        TEST(a_terminal_gets_a_bar_that_gives_way_to_the_summary),
        TEST(the_gallery_has_thumbnails_sizes_and_faults_and_names_stay_text),
        TEST(a_picture_that_the_batch_first_draws_is_read_by_none_of_its_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
