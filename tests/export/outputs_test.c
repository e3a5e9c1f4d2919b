/* Pictures appear whole or not at all, and never in place of what a level reads. */
#include "support/map_fixtures.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/play.h"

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
    write_text("out/old.tmx.png", "\x89PNG old");
    g_autoptr(Outcome) outcome = run_script("ulimit -f 1 && exec \"$DIORAMA\" render in -o out");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, "cannot write out/new.tmx.png");
    assert_files("out", "old.tmx.png small.tmx.png");
    assert_text("out/old.tmx.png", "\x89PNG old");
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

static void write_endless_map(const char *path)
{
    write_tmx(
        path, SQUARES(60000, 60000),
        "<imagelayer repeatx='1' repeaty='1' opacity='0.5'><image source='t.png'/></imagelayer>");
}

DEFINE_TEST(an_interrupt_leaves_whole_pictures_and_no_drafts)
{
    write_cell("in/a.tmx", 'r');
    write_endless_map("in/endless.tmx");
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
    assert_render_says("a.tmx -o a.jpg", 2, "*only PNG, GIF and APNG*");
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
    assert_render_says(
        "a.tmx -o file", 1,
        "*cannot write file/a.tmx.png: cannot make the folder file: Not a directory*");
    assert_text("file", "mine");
}

static void assert_script(const char *script, int status, const char *words)
{
    g_autoptr(Outcome) outcome = run_script(script);
    assert_contains(outcome->err, words);
    assert_int_equal(outcome->status, status);
}

DEFINE_TEST(every_command_spares_a_file_of_another_type)
{
    static const char *const commands[] = {
        "play a.tmx --headless --ticks 1 --record mine.png",
        "play a.tmx --headless --ticks 1 --state mine.png",
        "play a.tmx --headless --screenshot mine.png",
        "render a.tmx -o mine.png",
        "diff a.tmx a.tmx -o mine.png",
        "render a.tmx -o . --gallery",
    };
    write_cell("a.tmx", 'r');
    write_text("mine.png", "mine");
    write_text("index.html", "<!DOCTYPE html>mine");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) outcome = run_diorama("%s", commands[i]);
        assert_contains(outcome->err, "will not write over ");
        assert_int_equal(outcome->status, g_str_has_prefix(commands[i], "diff") ? 2 : 1);
    }
    assert_text("mine.png", "mine");
    assert_text("index.html", "<!DOCTYPE html>mine");
    assert_files(".", "a.tmx index.html mine.png t.png");
}

DEFINE_TEST(every_output_replaces_its_own_earlier_run)
{
    write_cell("a.tmx", 'r');
    assert_script("set -e; for run in 1 2; do \"$DIORAMA\" render a.tmx -o site --gallery;"
                  "\"$DIORAMA\" play a.tmx --headless --ticks $run --record log --state state "
                  "--screenshot shot; done",
                  0, "");
    g_autofree char *dump = read_text("state");
    assert_contains(dump, "\"tick\": 2");
}

DEFINE_TEST(a_picture_may_go_to_a_new_folder_or_to_stdout)
{
    write_cell("a.tmx", 'r');
    assert_render_says("a.tmx -j2 -as2 -onew/deeper/a.png", 0, "*");
    assert_file_shows("new/deeper/a.png", "rr rr");
    assert_script("\"$DIORAMA\" render a.tmx -s 2 -o - | cat >piped.png; \"$DIORAMA\" render a.tmx "
                  "-s2 /dev/stdout >sent.png",
                  0, "Drew 1");
    assert_same_bytes("piped.png", "new/deeper/a.png");
    assert_same_bytes("sent.png", "new/deeper/a.png");
    assert_render_says(". -o -", 1, "*only one level*");
    assert_render_says("a.tmx --frames 2 -o -", 2, "*cannot go to stdout*");
    assert_render_says("a.tmx --level -j2 -o -s2.png", 0, "*");
    assert_file_shows("-s2.png", "r");
}

DEFINE_TEST(a_log_that_cannot_be_written_fails_the_run_but_a_reader_may_leave)
{
    write_cell("a.tmx", 'r');
    assert_script("\"$DIORAMA\" play a.tmx --headless --ticks 1 >/dev/full", 1,
                  "cannot write the event log to stdout: No space");
    assert_script("\"$DIORAMA\" drive a.tmx --headless </dev/null >/dev/full", 1,
                  "cannot write the event log");
    assert_script("mkfifo pipe; true <pipe & exec 3>pipe; wait; \"$DIORAMA\" play a.tmx --headless "
                  "--ticks 1 >&3",
                  0, "");
}

DEFINE_TEST(a_picture_holds_nothing_from_outside_the_outermost_work_tree)
{
    write_png("private/scan.png", "b", 2);
    write_png("game/art.png", "g", 2);
    write_text("game/.git/HEAD", "ref");
    write_text("game/module/.git", "gitdir: ../.git/modules/module");
    write_tmx("game/module/fair.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../art.png'/></imagelayer>");
    write_tmx("game/spy.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../private/scan.png'/></imagelayer>");
    write_tmx("private/own.tmx", SQUARES(1, 1),
              "<imagelayer><image source='scan.png'/></imagelayer>");
    assert_int_equal(symlink("../private", "game/link"), 0);

    /* The private map comes first, so that its image is in the cache. */
    assert_render_says("private game -j1 -o site", 1,
                       "*spy.tmx:2:*outside the git work tree*--root*");
    assert_files("site", "module/fair.tmx.png own.tmx.png");
    assert_render_says("game/link/own.tmx -o a.png", 1, "*--root*");
    assert_script("\"$DIORAMA\" diff game/module/fair.tmx game/spy.tmx -o a.png", 2, "--root");
    assert_script("\"$DIORAMA\" diff game/spy.tmx game/spy.tmx -o a.png", 2, "--root");
    assert_false(g_file_test("a.png", G_FILE_TEST_EXISTS));
    assert_render_says("game/spy.tmx --root . -o a.png", 0, "*");
    assert_file_shows("a.png", "b");
}

DEFINE_TEST(a_rerun_clears_the_drafts_of_a_killed_batch)
{
    write_endless_map("in/a.tmx");
    Play *play = play_start("render in -o out");
    AWAIT(has_draft("out"));
    kill(play->child->pid, SIGKILL);
    assert_int_equal(play_await_exit(play), 128 + SIGKILL);
    write_cell("in/a.tmx", 'r');
    assert_render_says("in -o out", 0, "*");
    assert_files("out", "a.tmx.png");
}

DEFINE_TEST(a_signal_ends_a_long_screenshot)
{
    write_endless_map("a.tmx");
    Play *play = play_start("play a.tmx --headless --ticks 1 --screenshot out/a.png");
    AWAIT(has_draft("out"));
    kill(play->child->pid, SIGINT);
    assert_int_equal(play_await_exit(play), 1);
    assert_contains(play_errors(play), "interrupted, so out/a.png was not written");
    assert_files("out", "");
}

/* Nobody ever opens the other end of the pipe. */
DEFINE_TEST(a_signal_ends_work_that_never_looks_for_it)
{
#ifdef __SANITIZE_THREAD__
    skip(); /* that sanitizer holds a signal back until the call that is waiting has returned */
#endif
    write_cell("a.tmx", 'r');
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    Play *play =
        play_start("play a.tmx --headless --ticks 1 --state state.json --screenshot pipe.png");
    AWAIT(g_file_test("state.json", G_FILE_TEST_EXISTS));
    kill(play->child->pid, SIGTERM);
    assert_int_equal(play_await_exit(play), 128 + SIGTERM);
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
        TEST(every_command_spares_a_file_of_another_type),
        TEST(every_output_replaces_its_own_earlier_run),
        TEST(a_picture_may_go_to_a_new_folder_or_to_stdout),
        TEST(a_log_that_cannot_be_written_fails_the_run_but_a_reader_may_leave),
        TEST(a_picture_holds_nothing_from_outside_the_outermost_work_tree),
        WINDOW_TEST(a_rerun_clears_the_drafts_of_a_killed_batch),
        WINDOW_TEST(a_signal_ends_a_long_screenshot),
        WINDOW_TEST(a_signal_ends_work_that_never_looks_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
