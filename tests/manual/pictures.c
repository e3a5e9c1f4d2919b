/* Makes the pictures in docs/, from the files that the guides make. It is built as a test is, for
 * the scratch folders and the desktop. */
#include <cairo.h>

#include "support/page.h"
#include "support/window_levels.h"

/* Cairo takes longer over a PNG than the program does, and makes it smaller. */
static void save(const Image *image, const char *name)
{
    g_autofree char *path = g_build_filename(project_path("docs"), name, NULL);
    Canvas canvas = image->canvas;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)canvas.pixels, CAIRO_FORMAT_RGB24, canvas.width, canvas.height,
        (int)canvas.stride * (int)sizeof(Pixel));
    cairo_status_t status = cairo_surface_write_to_png(surface, path);
    cairo_surface_destroy(surface);
    assert_int_equal(status, CAIRO_STATUS_SUCCESS);
}

static void save_output(const char *commands, const char *name)
{
    g_free(page_then(commands));
    g_autoptr(Image) image = read_png("out.png");
    save(image, name);
}

static void save_window(Play *play, const char *name)
{
    /* For the last input to be drawn, and any notice to fade. */
    g_usleep(3UL * G_USEC_PER_SEC);
    save(play_grab(play), name);
}

static Play *open_starter(const char *options)
{
    g_free(page_then("diorama new ."));
    return play_open("level.tmx --renderer cpu --size 640x384 %s", options);
}

DEFINE_TEST(demo)
{
    save_output("diorama play \"$TOP/scenes/demo.xml\" --ticks 200 --screenshot out.png",
                "demo.png");
}

DEFINE_TEST(summit)
{
    save_output("diorama play \"$TOP/scenes/summit.xml\" --ticks 48 --screenshot out.png",
                "summit.png");
}

DEFINE_TEST(lantern)
{
    g_autofree char *commands = g_strdup_printf(
        "diorama play lantern --replay \"$TOP/tests/games/lantern-won.jsonl\" --ticks 280 "
        "--size 640x360 --film \"$TOP/docs/%s\"",
        "lantern.gif");
    g_free(page_then(commands));
}

DEFINE_TEST(first_game)
{
    page_follow("docs/first-game.md");
    save_output("sweep 960 | play_gold 920 --screenshot out.png", "first-game.png");
}

DEFINE_TEST(changes)
{
    page_follow("docs/ci.md");
    save_output("cp changes.png ~/out.png", "changes.png");
}

DEFINE_TEST(banner)
{
    Play *play = open_starter("");
    g_free(page_then("missing_tiles"));
    AWAIT(strstr(play_errors(play), "error"));
    save_window(play, "banner.png");
}

DEFINE_TEST(inspector)
{
    Play *play = open_starter("");
    play_press(play, "i");
    play_press(play, "l");
    play_point(play, 336, 208);
    save_window(play, "inspector.png");
}

DEFINE_TEST(walker)
{
    Play *play = open_starter("--walk");
    play_press(play, "c");
    save_window(play, "walker.png");
}

int main(void)
{
    const struct CMUnitTest pictures[] = {
        TEST(demo),    TEST(summit),        TEST(lantern),          TEST(first_game),
        TEST(changes), WINDOW_TEST(banner), WINDOW_TEST(inspector), WINDOW_TEST(walker),
    };
    return cmocka_run_group_tests(pictures, NULL, NULL);
}
