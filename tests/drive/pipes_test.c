/* Neither side can hold the other up, and memory stays bounded. */
#include "support/driven.h"

#include <signal.h>
#include <unistd.h>

#include "support/process.h"
#include "support/window_levels.h"

/* A sanitizer holds freed memory back, or shadows it. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { ROUNDS = 2000, MOST_GROWTH_KB = 1 << 20 };
#else
enum { ROUNDS = 40000, MOST_GROWTH_KB = 4000 };
#endif

static void assert_bounded(void (*work)(Driven *game, int round))
{
    write_png("r.png", "r", 8);
    Driven *game = drive("");
    int64_t settled = 0;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        work(game, round);
        if (round % 200 == 199)
            demand(game, "'op':'step'");
        if (round == ROUNDS / 4 - 1)
            settled = process_kilobytes(game->play);
    }
    assert_in_range(process_kilobytes(game->play), 0, settled + MOST_GROWTH_KB);
    assert_null(strstr(game->log->str, "error"));
}

static void send_new_ids(Driven *game, int round)
{
    tell(game,
         "'sprites':[{'id':'%0100d','images':['r.png'],'location':{'x':1,'y':1},'frame_delay':%d}]",
         round, round);
    tell(game, "'op':'window','title':'%0100d'", round); /* so that no state is skipped */
}

DEFINE_TEST(states_with_ever_new_ids_take_no_more_memory)
{
    assert_bounded(send_new_ids);
}

static void add_and_remove(Driven *game, int round)
{
    tell(game,
         "'op':'add','kind':'sprite','id':'s','src':'r.png','x':%d,'children':[{'kind':'move','vx':"
         "1}]",
         round);
    tell(game, "'op':'remove','node':'s'");
}

DEFINE_TEST(adding_and_removing_takes_no_more_memory)
{
    assert_bounded(add_and_remove);
}

DEFINE_TEST(images_that_are_no_longer_shown_are_let_go)
{
    enum { IMAGES = 160, KB_EACH = 4096 };
    write_png("0.png", "r", 1024);
    for (int i = 1; i <= IMAGES; i++) {
        g_autofree char *name = g_strdup_printf("%d.png", i);
        assert_int_equal(link("0.png", name), 0);
    }
    Driven *game = drive("");
    for (int i = 1; i <= IMAGES; i++)
        demand(game, "'sprites':[{'images':['%d.png'],'location':{'x':0,'y':0}}]", i);
    assert_in_range(process_kilobytes(game->play), 0, IMAGES * KB_EACH / 3 + MOST_GROWTH_KB);
    assert_int_equal(pixel_at(shoot(game), 9, 9), RED);
    assert_null(strstr(game->log->str, "reloaded"));
}

DEFINE_TEST(a_flood_of_the_shortest_lines_takes_little_memory)
{
    enum { LINES = 10 * ROUNDS, BACKLOG_KB = 30000 };
    for (const char *const *line = (const char *[]){"{\"text\":[]}\n", "{\"op\":\"step\"}\n", NULL};
         *line; line++) {
        g_autoptr(GString) flood = g_string_new(NULL);
        for (int i = 0; i < LINES; i++)
            g_string_append(flood, *line);
        Driven *game = drive("");
        demand(game, "'op':'step'");
        int64_t before = process_kilobytes(game->play);
        assert_true(send_bytes(game, flood->str, flood->len));
        assert_in_range(process_kilobytes(game->play), 0, before + BACKLOG_KB + MOST_GROWTH_KB);
        assert_int_equal(finish(game), 0);
    }
}

DEFINE_TEST(a_line_past_the_limit_is_skipped)
{
    Driven *game = drive("");
    g_autofree char *megabyte = g_strnfill(1 << 20, '{');
    send_bytes(game, "{\"request\":5,\"a\":\"", 18);
    for (int i = 0; i < 17; i++)
        assert_true(send_bytes(game, megabyte, 1 << 20));
    send_bytes(game, "\n", 1);
    assert_contains(await_line(game, "error"),
                    "'line':1,'message':'the line is past the limit of 16 MiB");
    assert_contains(await_line(game, "reply"), "'request':5,");
    g_autofree char *deep = g_strnfill(100000, '[');
    tell(game, "'op':'step','request':%s", deep);
    assert_contains(await_line(game, "error"), "'line':2,'message':'the line is past the limit");
    assert_contains(demand(game, "'op':'step'"), "'tick':1");
}

DEFINE_TEST(half_a_line_holds_up_nothing)
{
    write_scene("scene.xml", 8, 8, "<on every='50ms'><emit name='beat'/></on>");
    Driven *game = drive_headless("scene.xml");
    send_bytes(game, "{\"op\":\"sta", 10);
    for (int i = 0; i < 3; i++)
        await_line(game, "emit");
    send_bytes(game, "te\"}\n{\"op\"", 10);
    await_line(game, "reply");
    assert_int_equal(finish(game), 0);
    assert_contains(await_line(game, "error"), "'line':2,'message':'the line ends before");
}

DEFINE_TEST(a_driver_that_never_reads_loses_only_events)
{
    g_autofree char *name = g_strnfill(4000, 'n');
    Driven *game = drive("");
    tell(game, "'op':'add','kind':'on','every':'1ms','children':[{'kind':'emit','name':'%s'}]",
         name);
    tell(game, "'op':'step','ticks':6000,'request':1");
    tell(game, "'op':'screenshot','file':'done.png'");
    AWAIT(g_file_test("done.png", G_FILE_TEST_EXISTS));
    assert_contains(await_line(game, "dropped"), "'count':");
    assert_contains(await_line(game, "reply"), "'tick':6000");
}

DEFINE_TEST(unread_replies_leave_room_for_events)
{
    g_autofree char *megabyte = g_strnfill(1 << 20, 'x');
    Driven *game = drive("");
    for (int i = 0; i < 20; i++)
        tell(game, "'op':'step','request':'%s'", megabyte);
    tell(game, "'op':'step','keys':['A']");
    tell(game, "'op':'screenshot','file':'done.png'");
    AWAIT(g_file_test("done.png", G_FILE_TEST_EXISTS));
    await_line(game, "key_down");
}

DEFINE_TEST(too_many_unread_replies_end_the_run)
{
    g_autofree char *megabyte = g_strnfill(1 << 20, 'x');
    g_autofree char *line = g_strdup_printf("{\"op\":\"step\",\"request\":\"%s\"}\n", megabyte);
    Driven *game = drive("");
    int sent = 0;
    while (sent < 200 && send_bytes(game, line, strlen(line)))
        sent++;
    assert_in_range(sent, 64, 199);
    assert_int_equal(play_await_exit(game->play), 1);
    g_autofree char *errors = read_text(game->play->child->errors_path);
    assert_contains(errors, "64 MiB of replies unread");
}

DEFINE_TEST(replies_that_are_never_read_are_not_dropped_in_silence)
{
    g_autofree char *long_word = g_strnfill(1 << 18, 'x');
    Driven *game = drive("");
    tell(game, "'op':'step','request':'%s'", long_word);
    close_end(&game->input);
    assert_int_equal(play_await_exit(game->play), 1);
}

DEFINE_TEST(the_end_of_stdin_comes_after_what_was_pending)
{
    Driven *game = drive("");
    for (int i = 0; i < 20000; i++)
        tell(game, "'op':'step','request':%d", i);
    assert_int_equal(finish(game), 0);
    assert_int_equal(count_text(game->log->str, "'reply'"), 20000);
    assert_true(g_str_has_suffix(
        game->log->str, "'request':19999,'tick':20000}\n{'tick':20000,'action':'quit'}\n"));
}

DEFINE_TEST(a_dead_drivers_endless_step_is_cut_short)
{
    write_scene("scene.xml", 8, 8, "<rect width='1' height='1'><move vx='9'/><wrap/></rect>");
    Driven *games[] = {drive("scene.xml"), drive_headless("scene.xml"),
                       drive_headless("scene.xml --ticks 9000000000")};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        await_line(games[i], "loaded");
        tell(games[i], "'op':'step','ticks':%d", i < 2 ? G_MAXINT : 1);
        close_end(&games[i]->output);
        assert_int_equal(finish(games[i]), 0);
    }
}

DEFINE_TEST(quit_and_a_signal_end_the_run_with_stdin_open)
{
    Driven *games[] = {drive(""), drive("")};
    tell(games[0], "'op':'quit'");
    demand(games[1], "'op':'step'");
    kill(games[1]->play->child->pid, SIGTERM);
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        await_line(games[i], "quit");
        assert_int_equal(play_await_exit(games[i]->play), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(states_with_ever_new_ids_take_no_more_memory),
        WINDOW_TEST(adding_and_removing_takes_no_more_memory),
        WINDOW_TEST(images_that_are_no_longer_shown_are_let_go),
        WINDOW_TEST(a_flood_of_the_shortest_lines_takes_little_memory),
        WINDOW_TEST(a_line_past_the_limit_is_skipped),
        WINDOW_TEST(half_a_line_holds_up_nothing),
        WINDOW_TEST(a_driver_that_never_reads_loses_only_events),
        WINDOW_TEST(unread_replies_leave_room_for_events),
        WINDOW_TEST(too_many_unread_replies_end_the_run),
        WINDOW_TEST(replies_that_are_never_read_are_not_dropped_in_silence),
        WINDOW_TEST(the_end_of_stdin_comes_after_what_was_pending),
        WINDOW_TEST(a_dead_drivers_endless_step_is_cut_short),
        WINDOW_TEST(quit_and_a_signal_end_the_run_with_stdin_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
