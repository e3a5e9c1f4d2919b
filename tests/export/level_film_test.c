/* `render` into a film. */
#include <sys/stat.h>

#include "support/film_reader.h"
#include "support/map_fixtures.h"

#define FRAME(tile, duration) "<frame tileid='" #tile "' duration='" #duration "'/>"
#define ANIMATED(tile, frames) "<tile id='" #tile "'><animation>" frames "</animation></tile>"

/* Its loops are 200 and 300 ms long. The third tile is not on the map. */
static void write_two_loops(void)
{
    write_tmx("a.tmx", SQUARES(2, 1),
              SHEET_WITH(ANIMATED(0, FRAME(0, 100) FRAME(1, 100))
                             ANIMATED(1, FRAME(2, 250) FRAME(3, 50))
                                 ANIMATED(2, FRAME(0, 700) FRAME(1, 700))) LAYER("1,2"));
}

DEFINE_TEST(a_film_is_one_loop_of_all_that_is_drawn)
{
    const char *loop = "rb 100, gb 100, rb 50, ry 50, gb 100, rb 100, gb 50, gy 50";
    write_two_loops();
    assert_render_says("a.tmx -o a.gif", 0, "Drew 1 of 1*");
    assert_film("a.gif", 2, loop);
    assert_render_says("a.tmx a.apng", 0, "Drew 1 of 1*");
    assert_film("a.apng", 2, loop);
    assert_render_says("a.tmx -o a.gif --advance-animations 430", 0, "Drew*");
    assert_film("a.gif", 2, "rb 70, gb 50, gy 50, rb 100, gb 100, rb 50, ry 50, gb 100, rb 30");
}

DEFINE_TEST(frames_and_their_duration_override_the_loop)
{
    write_two_loops();
    assert_render_says("a.tmx -o a.gif --frames 2", 0, "Drew*");
    assert_film("a.gif", 2, "rb 100, gb 100");
    assert_render_says("a.tmx -o a.apng --frames 3 --frame-duration 45", 0, "Drew*");
    assert_film("a.apng", 2, "rb 45, rb 45, rb 45");
    assert_render_says("a.tmx -o a.gif --frame-duration 250", 0, "Drew*");
    assert_film("a.gif", 2, "rb 250, ry 250, gb 100");
    assert_files(".", "a.apng a.gif a.tmx t.png");
}

DEFINE_TEST(a_still_level_is_one_frame)
{
    write_cell("a.tmx", 'g');
    assert_render_says("a.tmx -o a.gif", 0, "Drew*");
    assert_film("a.gif", 2, "g 100");
}

DEFINE_TEST(a_loop_past_the_limit_closes_what_it_can_and_warns)
{
    write_tmx("a.tmx", SQUARES(3, 1),
              SHEET_WITH(ANIMATED(0, FRAME(0, 100) FRAME(1, 100))
                             ANIMATED(1, FRAME(2, 250) FRAME(3, 50))
                                 ANIMATED(2, FRAME(0, 500) FRAME(1, 509))) LAYER("1,2,3"));
    assert_render_says("a.tmx -o a.gif", 0, "a.tmx*warning: *limit of 30 s*after 600 ms*");
    g_autoptr(GArray) film = read_film("a.gif");
    assert_int_equal(film_length(film), 600);
}

DEFINE_TEST(frames_are_the_still_pictures_of_their_times)
{
    const char *harbour = project_path("scenes/harbour.tmx");
    g_autoptr(Outcome) outcome = run_diorama("render %s -o a.apng", harbour);
    assert_int_equal(outcome->status, 0);
    g_autoptr(GArray) film = read_film("a.apng");
    assert_true(film->len > 1);
    int time = 0;
    for (guint i = 0; i < MIN(film->len, 12); i++) {
        g_autofree char *arguments = g_strdup_printf("%s --advance-animations %d", harbour, time);
        g_autoptr(Image) still = rendered(arguments);
        assert_same_pixels(frame_of(film, i)->picture, still);
        time += frame_of(film, i)->milliseconds;
    }
}

DEFINE_TEST(a_film_replaces_only_its_own_type)
{
    write_two_loops();
    write_text("notes.gif", "notes");
    assert_render_says("a.tmx -o notes.gif", 1, "*which is not a GIF*");
    write_png("still.apng", "r", 1);
    assert_render_says("a.tmx -o still.apng", 1, "*which is not an animated PNG*");
    for (int i = 0; i < 2; i++) {
        assert_render_says("a.tmx -o a.gif", 0, "Drew*");
        assert_render_says("a.tmx -o a.apng", 0, "Drew*");
    }
    write_tmx("b.tmx", SQUARES(1, 1), "<imagelayer><image source='a.gif'/></imagelayer>");
    assert_render_says("b.tmx -o a.gif", 1, "*will not write over*");
    assert_files(".", "a.apng a.gif a.tmx b.tmx notes.gif still.apng t.png");
}

DEFINE_TEST(a_film_that_cannot_be_written_leaves_nothing)
{
    g_autofree char *script =
        g_strdup_printf("trap '' XFSZ; ulimit -f 4; \"$DIORAMA\" render %s -o a.gif",
                        project_path("scenes/harbour.tmx"));
    g_autoptr(Outcome) outcome = run_script(script);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "cannot write a.gif");
    assert_files(".", "");
}

DEFINE_TEST(what_is_no_film_is_refused)
{
    write_two_loops();
    assert_render_says("a.tmx -o a.gif --frame-duration 10", 2, "*from 20 to 600000*");
    assert_render_says("a.tmx -o a.gif --gallery", 2, "*--gallery writes a folder*");
    assert_render_says(". -o a.gif", 1, "*only one level can be drawn to a.gif*");
    assert_render_says("a.tmx -o a.gif --scale 5000", 1, "*20000x10000, past a film's limit*");
    assert_int_equal(mkdir("folder.gif", 0777), 0);
    assert_render_says("a.tmx -o folder.gif", 0, "Drew*");
    assert_files(".", "a.tmx folder.gif/a.tmx.png t.png");
}

DEFINE_TEST(an_animation_that_does_not_loop_plays_once)
{
    write_png("s.png", "rg", 1);
    write_text("a.xml", "<scene version='1' width='2' height='1'>"
                        "<sprite src='s.png' frame-width='1' frame-height='1' frame-time='100ms'/>"
                        "<sprite src='s.png' x='1' frame-width='1' frame-height='1' "
                        "frame-time='150ms' loop='false'/></scene>");
    assert_render_says("a.xml -o a.gif", 0, "Drew*");
    assert_film("a.gif", 1, "rr 100, gr 50, gg 50, rg 100, gg 100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_film_is_one_loop_of_all_that_is_drawn),
        TEST(frames_and_their_duration_override_the_loop),
        TEST(a_still_level_is_one_frame),
        TEST(a_loop_past_the_limit_closes_what_it_can_and_warns),
        TEST(frames_are_the_still_pictures_of_their_times),
        TEST(a_film_replaces_only_its_own_type),
        TEST(a_film_that_cannot_be_written_leaves_nothing),
        TEST(what_is_no_film_is_refused),
        TEST(an_animation_that_does_not_loop_plays_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
