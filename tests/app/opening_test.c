#include <X11/Xatom.h>
#include <X11/Xlib.h>

#include "support/program.h"
#include "support/window_levels.h"

static const char SQUARE[] = "<rect x='20' y='10' width='30' height='30' fill='#dc1e1e'/>";

static void write_titled(const char *title)
{
    write_text("scene.xml", "<scene version='1' title='%s' width='200' height='100'/>", title);
}

DEFINE_TEST(a_scene_gives_the_window_its_title_and_size)
{
    write_titled("The Cave");
    Play *play = play_open("scene.xml");
    assert_string_equal(play_title(play), "The Cave");
    desktop_run("xdotool search --name 'The Cave'");
    assert_true(play_has_size(play, 200, 100));
}

DEFINE_TEST(a_title_may_be_in_any_script_whatever_the_locale)
{
    g_setenv("LC_ALL", "C", TRUE);
    write_titled("Höhle 洞窟 пещера 🦇");
    Play *play = play_open("scene.xml");
    assert_string_equal(play_title(play), "Höhle 洞窟 пещера 🦇");
    write_titled("Café");
    AWAIT(strcmp(play_title(play), "Café") == 0);
}

DEFINE_TEST(the_size_option_scales_a_scene)
{
    write_scene("scene.xml", 100, 50, SQUARE);
    Play *play = play_open("scene.xml --size 300x150");
    assert_true(play_has_size(play, 300, 150));
    AWAIT(shows_box(play, RED, (Rect){60, 30, 90, 90}));
}

DEFINE_TEST(a_bare_map_opens_whole_crisp_and_as_large_as_fits)
{
    write_map("cave.tmx", "rgbyr gbyrg byrgb");
    Play *play = play_open("cave.tmx");
    assert_string_equal(play_title(play), "cave.tmx");
    play_await_letters(play, 31 * TILE, "rgbyr gbyrg byrgb");
}

DEFINE_TEST(a_bare_map_is_enlarged_only_by_a_whole_number)
{
    write_map("map.tmx", "rr rr");
    Play *play = play_open("map.tmx --size 100x60");
    AWAIT(shows_box(play, RED, (Rect){26, 6, 48, 48}));
}

DEFINE_TEST(a_map_larger_than_the_screen_is_shrunk_to_fit)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int y = 0; y < 300; y++) {
        g_string_append(rows, y ? " " : "");
        for (int x = 0; x < 300; x++)
            g_string_append_c(rows, "rgby"[y / 150 * 2 + x / 150]);
    }
    write_map("map.tmx", rows->str);
    play_await_letters(play_open("map.tmx"), 450, "rg by");
}

DEFINE_TEST(a_maps_window_fits_even_a_tiny_screen)
{
    desktop_start("-screen 0 480x320x24");
    write_map("map.tmx", "r");
    Play *play = play_open("map.tmx");
    assert_true(play_has_size(play, 432, 288));
    AWAIT(shows_box(play, RED, (Rect){72, 0, 288, 288}));
}

static void follows_a_resize(const char *renderer)
{
    write_map("map.tmx", "rg by");
    Play *play = play_open("map.tmx --size 128x128 --renderer %s", renderer);
    desktop_run("xdotool windowsize %lu 320 320", play->window);
    play_await_letters(play, 160, "rg by");
    desktop_run("xdotool windowsize %lu 1 1", play->window);
    desktop_run("xdotool windowsize %lu 64 64", play->window);
    play_await_letters(play, 32, "rg by");
}

DEFINE_TEST(the_cpu_painter_follows_a_resize)
{
    follows_a_resize("cpu");
}

DEFINE_TEST(the_gpu_painter_follows_a_resize)
{
    follows_a_resize("gpu");
}

DEFINE_TEST(a_still_scene_is_drawn_again_when_uncovered)
{
    write_map("map.tmx", "rg by");
    Play *play = play_open("map.tmx --size 128x128");
    XUnmapWindow(desktop_display(), play->window);
    XMapWindow(desktop_display(), play->window);
    play_await_letters(play, 64, "rg by");
}

DEFINE_TEST(f11_fills_the_screen_and_gives_it_back)
{
    desktop_start("-screen 0 800x400x24");
    desktop_start_window_manager();
    write_map("map.tmx", "rg");
    Play *play = play_open("map.tmx --size 128x64");
    desktop_run("xdotool key F11");
    play_await_letters(play, 400, "rg");
    desktop_run("xdotool key F11");
    play_await_letters(play, 64, "rg");
}

DEFINE_TEST(a_dense_display_gets_twice_the_pixels)
{
    desktop_start("-dpi 192");
    write_scene("scene.xml", 200, 100, SQUARE);
    Play *play = play_open("scene.xml");
    assert_true(play_has_size(play, 400, 200));
    AWAIT(shows_box(play, RED, (Rect){40, 20, 60, 60}));
    const char *motion = play_point(play, 100, 60);
    assert_near(json_field(motion, "scene_x"), 50, 0);
    assert_near(json_field(motion, "scene_y"), 30, 0);
}

DEFINE_TEST(the_desktops_own_scale_comes_before_the_screens)
{
    static const unsigned char RESOURCES[] = "Xft.antialias:\t1\nXft.dpi:\t288\n";
    desktop_start("-dpi 192");
    Display *display = desktop_display();
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, RESOURCES, sizeof RESOURCES - 1);
    XSync(display, False);
    write_scene("scene.xml", 200, 100, SQUARE);
    assert_true(play_has_size(play_open("scene.xml"), 600, 300));
}

DEFINE_TEST(both_painters_show_the_same_picture)
{
    write_map("map.tmx", "rgby gbyr");
    write_png("sprite.png", "r.g .b. y.w", 4);
    write_scene("scene.xml", 160, 100,
                "<map src='map.tmx' scale='4'/>"
                "<sprite src='sprite.png' x='20' y='10' scale='3' opacity='0.6' flip-x='true'/>"
                "<sprite src='sprite.png' x='100' y='20' rotation='90'/>"
                "<rect x='50' y='40' width='70' height='40' fill='#ffffff80'/>"
                "<ellipse x='120' y='60' width='30' height='25' fill='#f0c814'/>"
                "<text x='4' y='76' fill='#fff'>Two painters</text>");
    const Image *pictures[2];
    for (int i = 0; i < 2; i++) {
        Play *play = play_open("scene.xml --size 320x200 --renderer %s", i ? "gpu" : "cpu");
        AWAIT(pixel_at(play_grab(play), 270, 145) == GOLD);
        pictures[i] = keep_picture(play_grab(play));
    }
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 320; x++)
            if (!pixels_are_near(pixel_at(pictures[0], x, y), pixel_at(pictures[1], x, y), 2))
                fail_msg("the painters differ at %d, %d", x, y);
}

static const char *benchmark(const char *arguments)
{
    write_scene("scene.xml", 100, 50, SQUARE);
    Play *play = play_start(arguments);
    assert_int_equal(play_await_exit(play), 0);
    assert_contains(play_errors(play), "5 frames");
    return play_errors(play);
}

DEFINE_TEST(auto_does_not_take_an_emulated_gpu)
{
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    const char *chosen = benchmark("play scene.xml --benchmark --ticks 5");
    assert_contains(chosen, "on the CPU");
    const char *forced = benchmark("play scene.xml --benchmark --ticks 5 --renderer gpu");
    assert_contains(forced, "on the GPU");
}

DEFINE_TEST(with_no_display_play_suggests_headless)
{
    g_unsetenv("SDL_VIDEODRIVER");
    write_scene("scene.xml", 100, 50, SQUARE);
    g_autoptr(Outcome) outcome = run_diorama("play scene.xml");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "no display");
    g_autoptr(Outcome) refused = run_script("DISPLAY=:59999 \"$DIORAMA\" play paddle");
    assert_contains(refused->err, "the display DISPLAY=\":59999\" would not open");
    assert_contains(outcome->err, "--headless");
    assert_string_equal(outcome->out, "");
}

DEFINE_TEST(a_file_of_the_wrong_kind_fails_at_once_but_a_broken_level_is_awaited)
{
    static const struct {
        const char *name, *text, *message;
    } files[] = {
        {"a.tsx", "<tileset name='a' tilewidth='8' tileheight='8'/>", "this is a tileset"},
        {"a.tx", "<template><object/></template>", "this is a template"},
        {"a.xml", "<part><rect width='1' height='1'/></part>", "this is a part"},
        {"a.ldtkl", "{\"layerInstances\":[],\"pxWid\":8}", "one level of an LDtk project"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_text(files[i].name, "%s", files[i].text);
        g_autofree char *arguments = g_strconcat("play ", files[i].name, NULL);
        Play *play = play_start(arguments);
        assert_int_equal(play_await_exit(play), 1);
        assert_contains(play_errors(play), files[i].message);
    }
    write_text("map.tmx", "<mpa/>");
    Play *play = play_start("play map.tmx");
    play_await(play, "reload_failed");
    write_map("map.tmx", "r");
    play_await(play, "loaded");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_scene_gives_the_window_its_title_and_size),
        WINDOW_TEST(a_title_may_be_in_any_script_whatever_the_locale),
        WINDOW_TEST(the_size_option_scales_a_scene),
        WINDOW_TEST(a_bare_map_opens_whole_crisp_and_as_large_as_fits),
        WINDOW_TEST(a_bare_map_is_enlarged_only_by_a_whole_number),
        WINDOW_TEST(a_map_larger_than_the_screen_is_shrunk_to_fit),
        WINDOW_TEST(a_maps_window_fits_even_a_tiny_screen),
        WINDOW_TEST(the_cpu_painter_follows_a_resize),
        WINDOW_TEST(the_gpu_painter_follows_a_resize),
        WINDOW_TEST(a_still_scene_is_drawn_again_when_uncovered),
        WINDOW_TEST(f11_fills_the_screen_and_gives_it_back),
        WINDOW_TEST(a_dense_display_gets_twice_the_pixels),
        WINDOW_TEST(the_desktops_own_scale_comes_before_the_screens),
        WINDOW_TEST(both_painters_show_the_same_picture),
        WINDOW_TEST(auto_does_not_take_an_emulated_gpu),
        WINDOW_TEST(with_no_display_play_suggests_headless),
        WINDOW_TEST(a_file_of_the_wrong_kind_fails_at_once_but_a_broken_level_is_awaited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
