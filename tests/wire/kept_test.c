#include "support/replayed.h"

#include <stdio.h>
#include <unistd.h>

#define RUN TALLY " --state state.json"

/* Worked out apart from the program, since a change of name would lose everyone's scores. */
static const char *kept_file(void)
{
    g_autofree char *real = realpath(TALLY, NULL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real, -1);
    return desktop_keep(g_strdup_printf(".state/diorama/tally.xml-%.16s.ini", checksum), g_free);
}

static const char *text_of(const char *path)
{
    return desktop_keep(read_text(path), g_free);
}

static const char *install_version_1(void)
{
    const char *text = text_of("fixtures/version-1/kept.ini");
    write_text(kept_file(), "%s", text);
    return text;
}

/* The step makes sure of a tick after the press. */
static Play *score_once(const char *arguments)
{
    Play *play = play_open("%s", arguments);
    play_press(play, "k");
    play_press(play, "n");
    quit(play);
    return play;
}

DEFINE_TEST(what_one_run_keeps_the_next_reads)
{
    score_once(RUN);
    assert_true(g_str_has_prefix(text_of(kept_file()), "[diorama]\nversion=1\n\n[scene]\npath=/"));
    assert_true(g_str_has_suffix(text_of(kept_file()), "\n\n[variables]\nbest=1\n"));
    Play *play = score_once(RUN);
    assert_state("vars/best", 2);
    assert_contains(play_log(play), "\"kept\":{\"best\":1}");
}

DEFINE_TEST(a_version_1_file_still_opens)
{
    install_version_1();
    Play *play = play_open(RUN);
    quit(play);
    assert_state("vars/best", 2);
    assert_string_equal(play_errors(play), "");
    assert_contains(text_of(kept_file()), "\nhash="); /* so that the game may now be moved */
}

DEFINE_TEST(the_file_is_replaced_whole_and_before_the_run_ends)
{
    const char *before = install_version_1();
    assert_int_equal(link(kept_file(), "earlier.ini"), 0);
    play_press(play_open(RUN), "k");
    AWAIT(strstr(text_of(kept_file()), "best=3"));
    assert_string_equal(text_of("earlier.ini"), before);
    assert_int_equal(remove(kept_file()), 0);
    assert_int_equal(rmdir(".state/diorama"), 0);
}

DEFINE_TEST(a_run_that_changes_nothing_writes_nothing)
{
    quit(play_open(RUN));
    assert_false(g_file_test(".state/diorama", G_FILE_TEST_EXISTS));
}

DEFINE_TEST(headless_runs_and_renders_neither_read_nor_write_it)
{
    const char *scene = "scene.xml";
    write_text(scene,
               "<scene version='1' width='4' height='4'><var name='best' value='0' keep='true'/>"
               "<on start='true'><add var='best' value='1'/></on>"
               "<rect width='4' height='4'><on when='best > 1'><remove/></on></rect></scene>");
    assert_renders(scene, 4, "w");
    assert_plays(scene, 100, 4, "w");
    assert_false(g_file_test(".state/diorama", G_FILE_TEST_EXISTS));

    quit(play_open("%s", scene));
    assert_true(g_file_test(".state/diorama", G_FILE_TEST_EXISTS));
    assert_renders(scene, 4, "w");
    assert_plays(scene, 100, 4, "w");
    quit(play_open("%s --state state.json", scene));
    assert_state("vars/best", 2);
}

DEFINE_TEST(a_replay_in_a_window_neither_reads_nor_writes_it)
{
    const char *before = install_version_1();
    log_tap("K", 0);
    Play *play = play_start("play " RUN " --replay input.jsonl --ticks 5");
    assert_int_equal(play_await_exit(play), 0);
    assert_true(json_field(text_of("state.json"), "best") == 1);
    assert_string_equal(text_of(kept_file()), before);
}

DEFINE_TEST(a_later_versions_file_gives_a_warning_and_is_left_alone)
{
    static const char later[] = "[diorama]\nversion=3\n[variables]\nbest=50\n";
    write_text(kept_file(), later);
    Play *play = score_once(RUN);
    assert_int_equal(count_text(play_errors(play), ".ini: warning: variables will not be"), 1);
    assert_state("vars/best", 1);
    assert_string_equal(text_of(kept_file()), later);
}

DEFINE_TEST(a_damaged_file_is_set_aside_and_keeping_goes_on)
{
    static const char *const cases[][3] = {
        {"not a kept file\n", ".damaged", "best=1\n"},
        {"", ".damaged-2", "best=1\n"},
        {"[diorama]\nversion=1\n[variables]\nbest=many\nlives=3\n", ".damaged-3",
         "lives=3\nbest=1\n"},
        {"[diorama]\nversion=1\n[variables]\nbest=7\nliv", ".damaged-4", "best=8\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text(kept_file(), "%s", cases[i][0]);
        g_autofree char *aside = g_strconcat(kept_file(), cases[i][1], NULL);
        const char *errors = play_errors(score_once(RUN));
        assert_int_equal(count_text(errors, "warning"), 1);
        assert_contains(errors, aside);
        assert_string_equal(text_of(aside), cases[i][0]);
        assert_string_equal(strstr(text_of(kept_file()), "[variables]\n") + 12, cases[i][2]);
    }
}

DEFINE_TEST(two_windows_keep_each_others_variables)
{
    write_text("two.xml",
               "<scene version='1' width='64' height='64'>"
               "<var name='a' value='0' keep='true'/><var name='b' value='0' keep='true'/>"
               "<on key='A'><add var='a' value='1'/></on><on key='B'><add var='b' "
               "value='1'/></on></scene>");
    Play *before = play_open("two.xml");
    play_press(before, "a");
    play_press(before, "n");
    quit(before);
    Play *first = play_open("two.xml");
    Play *second = play_open("two.xml");
    play_press(second, "a");
    play_press(second, "n");
    quit(second);
    play_await_window(first);
    play_press(first, "b");
    play_press(first, "n");
    quit(first);
    quit(play_open("two.xml --state state.json"));
    assert_state("vars/a", 2);
    assert_state("vars/b", 1);
}

DEFINE_TEST(a_folder_that_cannot_be_made_gives_a_warning)
{
    write_text(".state/diorama", "a file is in the way");
    assert_contains(play_errors(score_once(RUN)), "warning: variables will not be kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(what_one_run_keeps_the_next_reads),
        GAME_TEST(a_version_1_file_still_opens),
        GAME_TEST(the_file_is_replaced_whole_and_before_the_run_ends),
        GAME_TEST(a_run_that_changes_nothing_writes_nothing),
        GAME_TEST(headless_runs_and_renders_neither_read_nor_write_it),
        GAME_TEST(a_replay_in_a_window_neither_reads_nor_writes_it),
        GAME_TEST(a_later_versions_file_gives_a_warning_and_is_left_alone),
        GAME_TEST(a_damaged_file_is_set_aside_and_keeping_goes_on),
        GAME_TEST(two_windows_keep_each_others_variables),
        GAME_TEST(a_folder_that_cannot_be_made_gives_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
