/* Which file holds the saves of a game that has no id, as games move and replace each other. */
#include "support/replayed.h"

#include <stdio.h>

#include "base/system.h"

/* Each run adds 1 to `runs`. Games differ in their `size`. */
static void write_game(const char *folder, const char *attributes, int size)
{
    g_autofree char *path = g_build_filename(folder, "game.xml", NULL);
    write_text(path,
               "<scene version='1' width='%d' height='64' %s><var name='runs' keep='true'/>"
               "<on start='true'><add var='runs' value='1'/></on></scene>",
               size, attributes);
}

/* Gives what the run said on stderr. */
static const char *assert_run(const char *game, int number)
{
    Play *play = play_open("%s --state state.json", game);
    quit(play);
    assert_state("vars/runs", number);
    return play_errors(play);
}

static void move(const char *from, const char *to)
{
    assert_int_equal(rename(from, to), 0);
}

static void delete_game(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "game.xml", NULL);
    assert_int_equal(remove(path), 0);
    assert_int_equal(remove(folder), 0);
}

static void need_folder_identities(void)
{
    char *identity = system_file_identity(".");
    if (!identity)
        skip();
    g_free(identity);
}

DEFINE_TEST(saves_follow_a_folder_that_is_moved_and_edited)
{
    need_folder_identities();
    write_game("a", "", 64);
    assert_run("a", 1);
    move("a", "b");
    write_game("b", "", 65);
    assert_string_equal(assert_run("b", 2), "");
    move("b", "a");
    assert_run("a", 3);
    move("a", "c");
    write_game("c", "game='org.example.moved'", 66);
    assert_run("c", 4);
}

DEFINE_TEST(saves_follow_the_same_files_to_another_disk_or_name)
{
    write_game("a", "", 64);
    assert_run("a", 1);
    write_game("b", "", 64);
    delete_game("a");
    assert_run("b", 2);
    move("b/game.xml", "b/quest.xml");
    assert_run("b/quest.xml", 3);
}

DEFINE_TEST(a_game_that_was_away_keeps_the_saves_that_a_copy_was_given)
{
    write_game("drive/a", "", 64);
    assert_run("drive/a", 1);
    write_game("copy", "", 64);
    move("drive", "unplugged");
    assert_run("copy", 2);
    assert_run("copy", 3);
    move("unplugged", "drive");
    assert_run("drive/a", 2);
}

DEFINE_TEST(a_copy_or_another_game_starts_from_nothing)
{
    write_game("a", "", 64);
    assert_run("a", 1);
    write_game("copy", "", 64);
    assert_run("copy", 1);
    assert_run("a", 2);
    delete_game("a");
    write_game("other", "", 65); /* which may well get the inode of "a" */
    assert_run("other", 1);
}

DEFINE_TEST(another_game_at_the_old_path_does_not_get_the_saves)
{
    need_folder_identities();
    write_game("a", "title='Quest'", 64);
    assert_run("a", 1);
    assert_run("a", 2);
    move("a", "old");
    write_game("a", "title='Race'", 65);
    assert_contains(assert_run("a", 1), "another game was at this path");
    assert_run("old", 3);
    assert_run("a", 2);
}

DEFINE_TEST(a_new_version_in_the_same_place_keeps_them)
{
    write_game("a", "", 64);
    assert_run("a", 1);
    delete_game("a");
    write_game("a", "title='Quest'", 65);
    assert_string_equal(assert_run("a", 2), "");
    delete_game("a");
    write_game("a", "title='Quest'", 66);
    assert_string_equal(assert_run("a", 3), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(saves_follow_a_folder_that_is_moved_and_edited),
        GAME_TEST(saves_follow_the_same_files_to_another_disk_or_name),
        GAME_TEST(a_game_that_was_away_keeps_the_saves_that_a_copy_was_given),
        GAME_TEST(a_copy_or_another_game_starts_from_nothing),
        GAME_TEST(another_game_at_the_old_path_does_not_get_the_saves),
        GAME_TEST(a_new_version_in_the_same_place_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
