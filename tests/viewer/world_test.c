/* A world in the viewer. Its maps stand in a row, and each has red soil under green grass. */
#include <glib/gstdio.h>

#include "support/viewer_fixture.h"

#define SOIL TILES("name='soil'", "1,1,1,1")

static Load *load_world(int maps, const char *last_grass)
{
    g_autoptr(GString) entries = g_string_new(NULL);
    for (int i = 0; i < maps; i++) {
        g_autofree char *path = g_strdup_printf("map%d.tmx", i);
        g_autofree char *body = g_strdup_printf(SOIL TILES("name='grass' %s", "2,2,2,2"),
                                                i == maps - 1 ? last_grass : "");
        write_tiled(SQUARE, body);
        g_rename("map.tmx", path);
        g_string_append_printf(entries, "%s{\"fileName\":\"%s\",\"x\":%d}", i ? "," : "", path,
                               i * 16);
    }
    write_text("all.world", "{\"type\":\"world\",\"maps\":[%s]}", entries->str);
    return load_file("all.world");
}

static bool shows(const Bench *bench, Pixel colour)
{
    return count_pixels(bench->picture, colour) > 0;
}

DEFINE_TEST(a_layer_is_listed_once_and_switches_in_every_level_even_a_new_one)
{
    g_autoptr(Bench) bench = bench_open(load_world(2, ""), 1);
    bench_command(bench, COMMAND_FLASH);
    bench_command(bench, COMMAND_LAYERS);
    assert_int_equal(bench->viewer->inspector->list->rows_shown, 2);
    bench_command(bench, COMMAND_LAYER_TOGGLE);
    assert_false(shows(bench, GREEN));
    bench_load(bench, load_world(3, ""));
    assert_false(shows(bench, GREEN));
    bench_command(bench, COMMAND_LAYER_ALONE);
    assert_false(shows(bench, RED));
    for (int level = 0; level < 3; level++)
        assert_int_equal(pixel_at(bench->picture, 110 + 208 * level, 320), GREEN);
}

DEFINE_TEST(a_layer_that_only_some_levels_show_can_be_hidden_or_shown_in_all)
{
    g_autoptr(Bench) bench = bench_open(load_world(2, "visible='0'"), 1);
    bench_command(bench, COMMAND_LAYERS);
    assert_true(shows(bench, GREEN) && shows(bench, RED));
    bench_command(bench, COMMAND_LAYER_TOGGLE);
    assert_false(shows(bench, GREEN));
    bench_command(bench, COMMAND_LAYER_TOGGLE);
    assert_false(shows(bench, RED));
}

DEFINE_TEST(levels_have_borders_and_names_until_they_are_turned_off)
{
    g_autoptr(Bench) bench = bench_open(load_world(2, ""), 1);
    assert_int_not_equal(pixel_at(bench->picture, 320, 320), GREEN);
    assert_int_not_equal(pixel_at(bench->picture, 330, 170), GREEN);
    assert_int_equal(pixel_at(bench->picture, 330, 320), GREEN);
    bench_command(bench, COMMAND_BORDERS);
    assert_int_equal(count_pixels(bench->picture, GREEN), 640 * 320);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_layer_is_listed_once_and_switches_in_every_level_even_a_new_one),
        TEST(a_layer_that_only_some_levels_show_can_be_hidden_or_shown_in_all),
        TEST(levels_have_borders_and_names_until_they_are_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
