#include "support/scripts.h"

static void assert_refuses(const char *arguments, const char *complaint)
{
    const char *listing = "find . -printf '%p %y %s %l\\n' | sort";
    g_autofree char *before = output_of("%s", listing);
    g_autoptr(Outcome) outcome = run_diorama("new %s", arguments);
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->err, complaint);
    assert_string_equal(outcome->out, "");
    g_autofree char *after = output_of("%s", listing);
    assert_string_equal(before, after);
}

DEFINE_TEST(the_starter_stands_alone_and_has_no_fault)
{
    assert_prints("diorama new games/mine", "*\n    diorama play games/mine\n*");
    assert_prints("diorama check --strict --root games/mine games/mine 2>&1",
                  "3 files checked: 0 errors, 0 warnings");
    assert_prints("cd games/mine; grep -o '\"[^\"]*xsd\"' game.xml | xargs ls",
                  "schemas/scene.xsd");
}

/* Each step is a key and the number of ticks for which it is held. */
#define PLAY(steps)                                                                                \
    "t=0; set -- " steps "; while [ $# -gt 0 ]; do "                                               \
    "printf '{\"tick\":%d,\"action\":\"key_%s\",\"key\":\"%s\"}\\n' $t down $1 $((t + $2)) up "    \
    "$1; "                                                                                         \
    "t=$((t + $2)); shift 2; done >log; "                                                          \
    "diorama mine --headless --events none --replay log --ticks $t --state /dev/stdout | tr -d ' " \
    "\\n'"

DEFINE_TEST(the_starter_can_be_won)
{
    g_free(output_of("diorama new mine"));
    assert_prints(PLAY("Right 1") " | grep -o '\"won\":[^}]*'", "*\"visible\":false*");
    assert_prints(PLAY("Down 6 Left 66 Up 66 Right 144 Down 30 Left 162 Down 28 Right 54 Right 60 "
                       "Up 15 Left 30 Up 44 Down 60 Right 42") " | grep -o '\"won\":[^}]*'",
                  "*\"visible\":true*");
}

DEFINE_TEST(a_copy_of_each_game_stands_alone_and_plays_the_same)
{
    assert_prints("for game in $(diorama new --complete=--from | sed 1d); do"
                  "  diorama new my-$game --from $game >/dev/null;"
                  "  diorama check --strict --root my-$game my-$game;"
                  "  diorama play $game --headless --events none --ticks 20 --screenshot a.png;"
                  "  diorama play my-$game --headless --events none --ticks 20 --screenshot b.png;"
                  "  cmp a.png b.png; done; echo my-*/game.xml",
                  "my-arena/game.xml *my-snake/game.xml*");
    assert_prints("cd my-arena; echo *; grep -h '<go ' arena-end.xml",
                  "arena-end.xml arena-fight.xml arena.tmx assets game.xml schemas\n*");
    assert_prints("grep -h '<go ' my-glider/life.xml", "*\"game.xml\"*");
}

DEFINE_TEST(it_joins_the_files_of_a_folder)
{
    assert_prints("echo mine >notes; diorama new . >/dev/null; cat notes; echo *",
                  "mine\nassets game.xml level.tmx notes schemas");
}

DEFINE_TEST(it_writes_over_nothing_and_through_no_link)
{
    g_free(output_of("mkdir a b c elsewhere; echo mine >a/level.tmx; echo mine >file;"
                     "ln -s ../gone b/game.xml; ln -s ../elsewhere c/assets; ln -s gone d"));
    assert_refuses("a", "will not write over a/level.tmx");
    assert_refuses("missing/../a", "will not write over missing/../a/level.tmx");
    assert_refuses("b", "will not write over b/game.xml");
    assert_refuses("c/", "will not write over c/assets");
    assert_refuses("d", "d is not a folder");
    assert_refuses("file", "file is not a folder");
    assert_refuses("file/below", "file is not a folder");
    assert_refuses("e --from snak", "did you mean \"snake\"?");
    assert_refuses("e --from ../starter/game", "no game has that name");
}

DEFINE_TEST(a_write_that_fails_leaves_nothing)
{
    assert_prints("(ulimit -f 40; diorama new a/b 2>&1 || echo $?); ls -A",
                  "diorama: cannot make a/b/*: File too large; nothing was changed\n1");
}

DEFINE_TEST(of_several_at_once_just_one_makes_the_project)
{
    assert_prints("mkdir a; for i in 1 2 3 4; do diorama new a >>log & done; wait;"
                  "grep -c Made log; diorama new b >/dev/null; diff -r a b",
                  "1");
}

DEFINE_TEST(the_next_step_can_be_pasted_into_a_shell)
{
    assert_prints("step=$(diorama new -- \"-it's \\$(mine)\" | grep '^ *diorama play');"
                  "eval \"$step --headless --ticks 0\"",
                  "*\"loaded\"*-it's $(mine)/game.xml*");
    g_autofree char *text = output_of("diorama new 'a\033[2Jb'");
    assert_null(strchr(text, '\033'));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_starter_stands_alone_and_has_no_fault),
        TEST(the_starter_can_be_won),
        TEST(a_copy_of_each_game_stands_alone_and_plays_the_same),
        TEST(it_joins_the_files_of_a_folder),
        TEST(it_writes_over_nothing_and_through_no_link),
        TEST(a_write_that_fails_leaves_nothing),
        TEST(of_several_at_once_just_one_makes_the_project),
        TEST(the_next_step_can_be_pasted_into_a_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
