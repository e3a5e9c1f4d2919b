#include "support/test.h"

#include <unistd.h>

#include "support/scripts.h"

static const char SCENE[] =
    "<scene width='2' height='1' background='#283ce6'><sprite src='a.png'/></scene>";

static void write_level(void)
{
    write_png("a.png", "r", 1);
    write_text("a.xml", "%s", SCENE);
}

static void assert_fails(const char *arguments, int status, const char *complaint)
{
    g_autoptr(Outcome) outcome = run_diorama("%s", arguments);
    if (outcome->status != status)
        fail_msg("diorama %s gave %d: %s", arguments, outcome->status, outcome->err);
    assert_contains(outcome->err, complaint);
}

DEFINE_TEST(wrong_usage_gives_2_and_says_what_was_wrong)
{
    const char *cases[][2] = {
        {"", "Usage"},
        {"rendr", "did you mean \"render\"?"},
        {"paddel", "did you mean \"paddle\"?"},
        {"--verison", "did you mean \"--version\"?"},
        {"a.xml --hedless", "no option --hedless; did you mean \"--headless\"?"},
        {"check -strict a.xml", "did you mean \"--strict\"?"},
        {"render --sacle=2 a.xml", "no option --sacle; did you mean \"--scale\"?"},
        {"diff --foo a.xml a.xml", "diff has no option --foo\n"},
        {"play --\033c", "--\\"},
        {"new", "one folder"},
        {"new ''", "one folder"},
        {"new a b", "one folder"},
        {"play", "file"},
        {"check", "file"},
        {"check --no-such a.xml", "--no-such"},
        {"render a.xml", "-o"},
        {"render a.xml -o b.png --background blurple", "blurple"},
        {"play a.xml --headless --ticks -1", "--ticks"},
        {"play a.xml --headless --ticks 1.5", "1.5"},
        {"play a.xml --headless --size 0x9", "0x9"},
        {"play a.xml --renderer vulkan", "vulkan"},
        {"play a.xml --events xml", "json, text, none"},
    };
    write_level();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fails(cases[i][0], 2, cases[i][1]);
}

DEFINE_TEST(help_and_the_version_go_to_stdout)
{
    const char *requests[] = {"--help",        "--version", "play --help", "check --help",
                              "render --help", "new -h",    "help diff"};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        g_autoptr(Outcome) outcome = run_diorama("%s", requests[i]);
        assert_int_equal(outcome->status, 0);
        assert_contains(outcome->out, "diorama");
        assert_string_equal(outcome->err, "");
    }
}

DEFINE_TEST(a_fault_in_the_input_or_a_refused_output_gives_1)
{
    write_level();
    write_text("bad.xml", "<scene width='2' height='1'><sprite src='no.png'/></scene>");
    assert_fails("render bad.xml -o out.png", 1, "bad.xml:1:37: error: ");
    assert_false(g_file_test("out.png", G_FILE_TEST_EXISTS));
    assert_fails("play absent.xml --headless --ticks 0", 1, "absent.xml");
    assert_fails("render a.xml -o a.xml/out.png", 1, "a.xml/out.png");
    assert_fails("play a.xml --ticks 0", 1, "--headless");
}

static void assert_opens(const char *arguments, const char *file)
{
    g_autoptr(Outcome) outcome = run_diorama("%s --headless --ticks 0", arguments);
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->out, file);
}

DEFINE_TEST(a_name_is_a_file_or_else_a_project_or_else_a_shipped_game)
{
    assert_opens("play paddle", "/scenes/paddle.xml\"");
    assert_opens("snake", "/scenes/snake.xml\"");
    g_autoptr(Image) picture = rendered("paddle");
    assert_true(count_pixels(picture, 0xfffad23cU) >= 16 * 16);

    write_png("a.png", "r", 1);
    write_text("paddle", "%s", SCENE);
    write_text("snake/game.xml", "<scene width='1' height='1'/>");
    assert_opens("play paddle", "\"file\":\"paddle\"");
    assert_opens("snake", "\"file\":\"snake/game.xml\"");
    assert_renders("paddle", 1, "rb");
}

DEFINE_TEST(a_name_that_is_none_of_them_gets_a_hint)
{
    assert_fails("play padle", 1, "did you mean \"paddle\"?");
    assert_fails("play snake.xml", 1, "did you mean \"snake\"?");
    assert_fails("play tetris", 1, "the games are arena, demo, ");
    assert_fails("play life-bar", 1, "No such file");
    assert_fails("play ./paddle", 1, "No such file or directory\n");
    assert_fails("play .", 1, "a folder with no game.xml");
    assert_fails("render demo -o pictures", 1, "demo");
    assert_int_equal(symlink("gone", "life"), 0);
    assert_fails("play life", 1, "No such file or directory\n");
}

DEFINE_TEST(no_command_writes_over_a_level_or_what_it_reads)
{
    const char *commands[] = {
        "render a.xml -o a.png",
        "render a.xml ./a.png",
        "render a.xml -o link.png",
        "render a.xml -o here/a.png",
        "play a.xml --headless --ticks 0 --screenshot a.png",
        "play a.xml --headless --ticks 0 --state a.xml",
        "play a.xml --headless --ticks 0 --state other.xml",
        "render a.xml -o other.png",
    };
    write_level();
    write_text("other.xml", "%s", SCENE);
    assert_int_equal(
        symlink("a.png", "link.png") | symlink(".", "here") | symlink("other.xml", "other.png"), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_fails(commands[i], 1, "will not write over");
    g_autoptr(Image) art = read_png("a.png");
    assert_letters(art, 1, "r");
    assert_renders("a.xml", 1, "rb");
    assert_renders("other.xml", 1, "rb");
}

DEFINE_TEST(the_background_option_replaces_the_levels_own)
{
    write_level();
    g_autoptr(Image) clear = run_for_picture("render a.xml --background transparent -o");
    g_autoptr(Image) white = run_for_picture("render a.xml --background '#fff' -o");
    assert_letters(clear, 1, "r.");
    assert_letters(white, 1, "rw");
}

DEFINE_TEST(a_folder_is_checked_in_order_without_other_programs_files)
{
    write_text("maps/b/z.xml", "<scene width='1'/>");
    write_text("maps/a.tsx",
               "<tileset tilewidth='1' tileheight='1'><image source='no.png'/></tileset>");
    write_text("maps/app.tsx", "export const App = () => <div/>;");
    write_text("maps/pom.xml", "<project/>");
    write_text("maps/.git/x.tmx", "broken");
    assert_faults("maps", 1, "maps/a.tsx:1:46: error: *\nmaps/b/z.xml:1:1: error: *\"height\"");
}

DEFINE_TEST(a_file_that_only_a_later_scene_reads_is_not_written_over)
{
    static const char SCENE_THAT_GOES[] =
        "<scene width='2' height='2'>%s<on key='A'><go to='%s'/></on></scene>";
    write_png("late.png", "r", 2);
    write_text("1.xml", SCENE_THAT_GOES, "", "2.xml");
    write_text("2.xml", SCENE_THAT_GOES, "", "3.xml");
    write_text("3.xml", SCENE_THAT_GOES, "<sprite src='late.png'/>", "1.xml");
    g_autoptr(Outcome) refused =
        run_diorama("play 1.xml --headless --ticks 0 --screenshot late.png");
    assert_contains(refused->err, "will not write over late.png");
    write_png("spare.png", "r", 2);
    g_autoptr(Outcome) written =
        run_diorama("play 1.xml --headless --ticks 0 --screenshot spare.png");
    assert_int_equal(written->status, 0);
}

DEFINE_TEST(links_lists_each_door_of_several_worlds_once)
{
    for (const char *name = "abc"; *name; name++) {
        g_autofree char *map = g_strdup_printf("%c.tmx", *name);
        write_tmx(map, SQUARES(2, 2),
                  "<objectgroup><object id='1' type='door' width='1' height='1'><properties>"
                  "<property name='to' value='c.tmx'/></properties></object></objectgroup>");
    }
    write_json("one.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'c.tmx','x':64}]}");
    write_json("two.WORLD", "{'maps':[{'fileName':'b.tmx'},{'fileName':'c.tmx','x':64}]}");
    const char *operands[] = {"one.world two.WORLD", "one.world b.tmx", "."};
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++) {
        g_autofree char *doors =
            output_of("diorama links %s | grep -o '[abc].tmx:' | sort | xargs", operands[i]);
        assert_string_equal(doors, "a.tmx: b.tmx: c.tmx:");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(wrong_usage_gives_2_and_says_what_was_wrong),
        TEST(help_and_the_version_go_to_stdout),
        TEST(a_fault_in_the_input_or_a_refused_output_gives_1),
        TEST(a_name_is_a_file_or_else_a_project_or_else_a_shipped_game),
        TEST(a_name_that_is_none_of_them_gets_a_hint),
        TEST(no_command_writes_over_a_level_or_what_it_reads),
        TEST(the_background_option_replaces_the_levels_own),
        TEST(a_folder_is_checked_in_order_without_other_programs_files),
        TEST(a_file_that_only_a_later_scene_reads_is_not_written_over),
        TEST(links_lists_each_door_of_several_worlds_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
