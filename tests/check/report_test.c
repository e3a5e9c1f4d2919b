#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <yajl/yajl_tree.h>

#include "support/check_levels.h"

#define MISSPELT "<layer opactiy='1'/>"

DEFINE_TEST(a_fault_shows_its_kind_and_its_line)
{
    write_map("a.tmx", "  " MISSPELT "\r");
    assert_prints("a.tmx", "a.tmx:2:10: warning: <layer> has no attribute \"opactiy\"; did you "
                           "mean \"opacity\"? [unknown-attribute]\n"
                           "    2 |   <layer opactiy='1'/>\n"
                           "      |          ^~~~~~~~~~~\n");
}

static void assert_excerpt(const char *file, const char *lines)
{
    g_autoptr(Outcome) outcome = run_diorama("check %s", file);
    assert_contains(outcome->out, lines);
}

DEFINE_TEST(the_caret_allows_for_tabs_wide_characters_and_escapes)
{
    write_map("a.tmx", "\t<layer name='洞窟e\xcc\x81\xc2\x9b' x='b'/>");
    assert_excerpt("a.tmx", "|     <layer name='洞窟e\xcc\x81\\u009b' x='b'/>\n"
                            "      |                               ^~~~~\n");
}

DEFINE_TEST(a_line_is_quoted_from_any_encoding)
{
    static const char *const encodings[] = {"ISO-8859-1", "UTF-16"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autofree char *text = g_strdup_printf("<?xml version='1.0' encoding='%s'?>" MAP_START
                                                "\n<layer name='é' x='b'/></map>",
                                                encodings[i]);
        size_t size = 0;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        write_bytes("a.tmx", bytes, size);
        assert_excerpt("a.tmx", "| <layer name='é' x='b'/></map>\n      |                 ^~~~~\n");
    }
}

DEFINE_TEST(a_long_line_is_cut_round_the_caret)
{
    g_autofree char *filler = g_strnfill(5000, 'n');
    write_text("a.tmx", MAP_START "<layer name='%s' x='b' class='%s'/></map>", filler, filler);
    g_autoptr(Outcome) outcome = run_diorama("check a.tmx");
    g_auto(GStrv) lines = g_strsplit(outcome->out, "\n", -1);
    assert_true(g_pattern_match_simple("    1 | ...n*n' x='b' class='n*n...", lines[1]));
    assert_in_range(strlen(lines[1]), 80, 120);
    assert_int_equal(strstr(lines[1], "x=") - lines[1], strchr(lines[2], '^') - lines[2]);
}

static bool is_coloured_on_a_terminal(const char *no_color)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    GPid child = 0;
    assert_true(g_spawn_async_with_fds(NULL, (char *[]){PROGRAM_PATH, "check", "a.tmx", NULL},
                                       (char *[]){"TERM=xterm", (char *)no_color, NULL},
                                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                                       NULL, &child, -1, screen, -1, NULL));
    close(screen);
    char first = 0;
    assert_int_equal(read(terminal, &first, 1), 1);
    waitpid(child, NULL, 0);
    close(terminal);
    return first == '\033';
}

DEFINE_TEST(a_terminal_gets_colour_unless_it_is_refused)
{
    write_map("a.tmx", MISSPELT);
    assert_true(is_coloured_on_a_terminal(NULL));
    assert_false(is_coloured_on_a_terminal("NO_COLOR=1"));
}

DEFINE_TEST(a_shared_fault_stands_once_whatever_the_threads)
{
    write_tiles("<tile id='0' probabilty='1'/>");
    assert_int_equal(symlink(".", "alias"), 0);
    for (int i = 0; i < 40; i++) {
        g_autofree char *path = g_strdup_printf("%d.tmx", i);
        write_map(path,
                  i % 2 ? USES_TILES MISSPELT : "<tileset firstgid='1' source='alias/tiles.tsx'/>");
    }
    g_autoptr(Outcome) alone = run_diorama("check . 1.tmx -j 1");
    assert_contains(alone->err, "0 errors, 21 warnings");
    assert_prints(". 1.tmx -j 8", alone->out);
}

DEFINE_TEST(ignored_kinds_neither_show_nor_fail)
{
    write_map("a.tmx", MISSPELT "<tileset firstgid='1' source='gone.tsx'/>");
    assert_faults("a.tmx --ignore missing-file", 0, "*opactiy*");
    assert_faults("a.tmx --ignore missing-file --strict", 1, "*opactiy*");
    assert_faults("a.tmx --strict --ignore missing-file,limit --ignore unknown-attribute", 0, "");
    assert_refused("a.tmx --ignore limit,mising-file", 2, "did you mean \"missing-file\"?");
}

DEFINE_TEST(quiet_lists_only_what_fails)
{
    write_map("a.tmx", MISSPELT);
    assert_faults("a.tmx --quiet", 0, "");
    assert_refused("a.tmx --quiet", 0, "0 errors, 1 warning");
    assert_faults("a.tmx --quiet --strict", 1, "*opactiy*");
    write_map("a.tmx", MISSPELT "<tileset firstgid='1' source='gone.tsx'/>");
    assert_faults("a.tmx --quiet", 1, "*gone.tsx*");
}

DEFINE_TEST(json_keeps_any_name_as_text)
{
    write_map("a\"\n\033.tmx", MISSPELT);
    g_autoptr(Outcome) outcome = run_diorama("check . --format json");
    yajl_val report = yajl_tree_parse(outcome->out, NULL, 0);
    yajl_val faults = yajl_tree_get(report, (const char *[]){"faults", NULL}, yajl_t_array);
    assert_int_equal(faults->u.array.len, 1);
    yajl_val file =
        yajl_tree_get(faults->u.array.values[0], (const char *[]){"file", NULL}, yajl_t_string);
    assert_string_equal(file->u.string, "./a\"\n\033.tmx");
    assert_contains(outcome->out, "\"kind\": \"unknown-attribute\"");
    assert_contains(outcome->out, "\"warnings\": 1");
    yajl_tree_free(report);
}

DEFINE_TEST(a_level_cannot_write_a_command_for_github)
{
    write_map("a,b:\n.tmx", "<layer x='%0A&#10;::stop ##[error]'/>");
    assert_prints(". --format github",
                  "::error file=a%2Cb%3A\\u000a.tmx,line=2,col=8,title=bad-value::x=\"%250A\\u000a"
                  "::stop ##[error]\" should be a whole number from -1048576 to 1048576\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fault_shows_its_kind_and_its_line),
        TEST(the_caret_allows_for_tabs_wide_characters_and_escapes),
        TEST(a_line_is_quoted_from_any_encoding),
        TEST(a_long_line_is_cut_round_the_caret),
        TEST(a_terminal_gets_colour_unless_it_is_refused),
        TEST(a_shared_fault_stands_once_whatever_the_threads),
        TEST(ignored_kinds_neither_show_nor_fail),
        TEST(quiet_lists_only_what_fails),
        TEST(json_keeps_any_name_as_text),
        TEST(a_level_cannot_write_a_command_for_github),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
