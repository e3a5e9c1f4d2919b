/* Pictures appear whole or not at all, and never in place of what a level reads. */
#include "levels/fixtures.h"

#include <signal.h>
#include <unistd.h>

#include "window/play.h"

static void assert_text(const char *path, const char *wanted)
{
    g_autofree char *text = read_text(path);
    assert_string_equal(text, wanted);
}

DEFINE_TEST(a_full_disk_fails_the_large_picture_and_keeps_its_old_one)
{
    write_cell("in/small.tmx", 'r');
    write_tmx("in/new.tmx", SQUARES(1000, 1000),
              "<imagelayer repeatx='1' repeaty='1'><image source='t.png'/></imagelayer>");
    assert_int_equal(link("in/new.tmx", "in/old.tmx"), 0);
    write_text("out/old.tmx.png", "old");
    g_autoptr(Outcome) outcome = run_script("ulimit -f 1 && exec \"$DIORAMA\" render in -o out");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "cannot write out/new.tmx.png");
    assert_files("out", "old.tmx.png small.tmx.png");
    assert_text("out/old.tmx.png", "old");
    assert_file_shows("out/small.tmx.png", "r");
}

static bool has_draft(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (name[0] == '.')
            return true;
    return false;
}

DEFINE_TEST(an_interrupt_leaves_whole_pictures_and_no_drafts)
{
    write_cell("in/a.tmx", 'r');
    write_tmx(
        "in/endless.tmx", SQUARES(60000, 60000),
        "<imagelayer repeatx='1' repeaty='1' opacity='0.5'><image source='t.png'/></imagelayer>");
    Play *play = play_start("render in -o out -j 1");
    AWAIT(g_file_test("out/a.tmx.png", G_FILE_TEST_EXISTS) && has_draft("out"));
    kill(play->child->pid, SIGINT);
    assert_int_equal(play_await_exit(play), 1);
    assert_contains(play_errors(play), "interrupted");
    assert_files("out", "a.tmx.png");
    assert_file_shows("out/a.tmx.png", "r");
}

DEFINE_TEST(a_level_and_what_it_reads_are_never_written_over)
{
    write_cell("a.tmx", 'r');
    write_cell("other.tmx", 'g');
    assert_int_equal(symlink("other.tmx", "link.png"), 0);
    assert_int_equal(symlink("other.tmx", "index.html"), 0);
    assert_render_says("a.tmx t.png", 1, "*will not write over t.png*");
    assert_render_says("a.tmx -o a.jpg", 2, "*only PNG*");
    assert_render_says("a.tmx link.png", 1, "*will not write over link.png*");
    assert_render_says("a.tmx -o . --gallery", 1, "*will not write over ./index.html*");
    assert_file_shows("t.png", "rg by");
    assert_renders("other.tmx", 2, "g");
}

DEFINE_TEST(a_picture_that_a_later_level_reads_is_not_replaced)
{
    write_cell("in/a.tmx", 'r');
    write_tmx("in/z.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../out/a.tmx.png'/></imagelayer>");
    write_png("out/a.tmx.png", "w", 2);
    write_png("out/z.tmx.png", "k", 2);
    assert_render_says("in -o out -j 1", 1, "*will not write over out/a.tmx.png*Drew 1 of 2*");
    assert_files("out", "a.tmx.png z.tmx.png");
    assert_file_shows("out/a.tmx.png", "w");
    assert_file_shows("out/z.tmx.png", "w");
}

DEFINE_TEST(more_pictures_can_be_replaced_than_files_can_be_open)
{
    write_cell("a.tmx", 'r');
    assert_render_says("a.tmx -o out --frames 100", 0, "*");
    write_cell("a.tmx", 'g');
    g_autoptr(Outcome) outcome =
        run_script("ulimit -n 40 && exec \"$DIORAMA\" render a.tmx -o out --frames 100");
    assert_int_equal(outcome->status, 0);
    assert_file_shows("out/a.tmx99.png", "g");
}

DEFINE_TEST(an_output_that_cannot_be_made_is_an_error)
{
    write_cell("a.tmx", 'r');
    write_text("file", "mine");
    assert_render_says("a.tmx -o file", 1, "*cannot write file/a.tmx.png*");
    assert_render_says("a.tmx -o missing/a.png", 1, "*cannot write missing/a.png*");
    assert_text("file", "mine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_full_disk_fails_the_large_picture_and_keeps_its_old_one),
        WINDOW_TEST(an_interrupt_leaves_whole_pictures_and_no_drafts),
        TEST(a_level_and_what_it_reads_are_never_written_over),
        TEST(a_picture_that_a_later_level_reads_is_not_replaced),
        TEST(more_pictures_can_be_replaced_than_files_can_be_open),
        TEST(an_output_that_cannot_be_made_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
