/* The list of levels, the search and the pinned card, with no window. */
#include "support/viewer_fixture.h"

#define OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"

static SidebarResponse press(Bench *bench, const char *key)
{
    InputEvent event = {INPUT_PRESS, key_from_name(key), key_symbol_from_name(key)};
    return viewer_offer_to_sidebar(bench->viewer, bench->load->scene, &event, false);
}

static void type(Bench *bench, Command command, const char *text)
{
    bench_command(bench, command);
    sidebar_type(bench->viewer->sidebar, bench->load->scene, text);
    bench_draw(bench);
}

/* NULL stands for no card. */
static void assert_card(const Bench *bench, const char *part)
{
    g_autofree char *text = viewer_card_text(bench->viewer, bench->load->scene);
    assert_int_equal(text != NULL, part != NULL);
    if (text && part)
        assert_contains(text, part);
}

DEFINE_TEST(the_filter_takes_words_in_any_order_case_or_accent)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, ""), 1);
    LevelList *list = bench->viewer->sidebar->levels;
    level_list_set_names(list, "maps",
                         (char *[]){"bad\xff\n.tmx", "Forêt/cave.tmx", "Forêt/hut.tmx", NULL});
    type(bench, COMMAND_FILTER_LEVELS, "HUT foret");
    assert_string_equal(press(bench, "Return").level, "Forêt/hut.tmx");
    type(bench, COMMAND_FILTER_LEVELS, "baé");
    assert_null(press(bench, "Return").level);
    press(bench, "Backspace");
    assert_string_equal(press(bench, "Return").level, "bad\xff\n.tmx");
    assert_false(press(bench, "Return").is_taken);
}

DEFINE_TEST(only_rows_in_view_want_thumbnails_and_far_ones_are_dropped)
{
    enum { LEVELS = 1000 };
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, ""), 2);
    LevelList *list = bench->viewer->sidebar->levels;
    g_auto(GStrv) names = g_new0(char *, LEVELS + 1);
    for (int i = 0; i < LEVELS; i++)
        names[i] = g_strdup_printf("%04d.tmx", i);
    level_list_set_names(list, "maps", names);
    bench_command(bench, COMMAND_LEVELS);
    assert_int_equal(list->thumbnail_size.width, 144);
    g_autoptr(Image) image = image_of_letters("g", 8);
    for (int at = 0; at < LEVELS; at += 100) {
        level_list_set_current(list, names[at]);
        bench_draw(bench);
        g_autoptr(GPtrArray) lacking = level_list_lacking_thumbnails(list);
        assert_in_range(lacking->len, 5, 12);
        for (guint i = 0; i < lacking->len; i++)
            level_list_set_thumbnail(list, lacking->pdata[i], image);
    }
    assert_null(((const ListedLevel *)list->levels->pdata[0])->thumbnail);
    assert_non_null(((const ListedLevel *)list->levels->pdata[900])->thumbnail);
}

DEFINE_TEST(a_search_goes_by_name_or_class_with_whole_names_first)
{
    g_autoptr(Bench) bench =
        bench_open(load_tiled(SQUARE, OBJECTS("<object id='1' name='trapdoor' x='1' y='1'/>"
                                              "<object id='2' name='exit' type='Door' x='2'/>"
                                              "<object id='3' name='door' x='12' y='4'/>"
                                              "<object id='4' gid='2' y='8'/>")),
                   1);
    type(bench, COMMAND_SEARCH, "door");
    assert_int_equal(bench->viewer->sidebar->search->found, 3);
    press(bench, "Down");
    assert_card(bench, "id: 3");
    const Camera *camera = &bench->viewer->camera;
    Vec middle = camera_to_scene(camera, (Vec){camera->size.width / 2.0, 320});
    assert_near(middle.x, 12, 0.1);
    assert_near(middle.y, 4, 0.1);
    type(bench, COMMAND_SEARCH, "grass");
    press(bench, "Return");
    assert_card(bench, "id: 4");
    assert_false(sidebar_is_shown(bench->viewer->sidebar));
}

DEFINE_TEST(a_pinned_card_outlasts_the_pointer_and_a_save_but_not_its_cell)
{
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, TILES("id='1'", "1,1,1,1")), 1);
    bench_command(bench, COMMAND_INSPECT);
    bench_mouse(bench, INPUT_MOTION, KEY_NONE, 500, 100);
    bench_command(bench, COMMAND_PIN);
    bench_command(bench, COMMAND_INSPECT);
    bench_mouse(bench, INPUT_MOTION, KEY_NONE, 100, 500);
    assert_card(bench, "cell: 1, 0");
    bench_load(bench, load_tiled(SQUARE, TILES("id='1'", "1,2,1,1")));
    assert_card(bench, "speed: 3");
    bench_load(bench, load_tiled(SQUARE, TILES("id='1'", "1,0,1,1")));
    assert_card(bench, NULL);
}

DEFINE_TEST(a_copied_card_is_not_cut_short)
{
    g_autofree char *value = g_strnfill(500, 'v');
    g_autofree char *body = g_strdup_printf(
        OBJECTS("<object id='1' name='sign'><properties><property name='says' value='%s'/>"
                "</properties></object>"),
        value);
    g_autoptr(Bench) bench = bench_open(load_tiled(SQUARE, body), 1);
    type(bench, COMMAND_SEARCH, "sign");
    press(bench, "Return");
    assert_card(bench, value);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_filter_takes_words_in_any_order_case_or_accent),
        TEST(only_rows_in_view_want_thumbnails_and_far_ones_are_dropped),
        TEST(a_search_goes_by_name_or_class_with_whole_names_first),
        TEST(a_pinned_card_outlasts_the_pointer_and_a_save_but_not_its_cell),
        TEST(a_copied_card_is_not_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
