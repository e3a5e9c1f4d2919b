#include "support/scripts.h"

#define MAKE "MAKEFLAGS= make -s -C \"$BUILD\" >&2 "
#define STAGED " DESTDIR=\"$PWD/stage\""
#define IN_PREFIX " DESTDIR= prefix=\"$PWD/my prefix\""
#define FILES_IN(folder) "find " folder " ! -type d"

/* A folder that configure was given by name does not follow the prefix, and is the system's own. */
static void install_in_prefix(void)
{
    char *strays =
        output_of(MAKE "install prefix=/inside" STAGED "; rm -rf stage/inside; " FILES_IN("stage"));
    bool has_strays = *strays;
    g_free(strays);
    if (has_strays)
        skip();
    g_free(output_of(MAKE "install" IN_PREFIX));
}

/* The program that is somewhere in `tree` must use the games that are there too. */
static void assert_works(const char *tree)
{
    g_autofree char *log =
        output_of("program=$(find \"$PWD/%s\" -name diorama -type f -perm -100);"
                  "\"$program\" new mine --from snake >&2; \"$program\" new starter >&2;"
                  "\"$program\" check --strict mine starter '%s'; rm -r mine starter;"
                  "ln -sf \"$program\" link; ./link play paddle --headless --ticks 5",
                  tree, tree);
    g_autofree char *pattern = g_strdup_printf("*\"file\":\"*/%s/*/scenes/paddle.xml\"*", tree);
    if (!g_pattern_match_simple(pattern, log))
        fail_msg("%s does not match %s", log, pattern);
}

DEFINE_TEST(a_staged_tree_works_wherever_it_is_and_uninstalls)
{
    g_free(output_of("umask 077; " MAKE "install" STAGED));
    assert_prints("find stage -type f ! -perm -444", "");
    assert_prints("find stage -name '*.cache'", "");
    g_free(output_of("mv stage moved"));
    assert_works("moved");
    assert_prints("mv moved stage; " MAKE "uninstall" STAGED "; " FILES_IN("stage"), "");
}

DEFINE_TEST(a_prefix_gets_everything_and_uninstalls)
{
    install_in_prefix();
    assert_works("my prefix");
    assert_prints(
        "cd 'my prefix/share'; for each in assets scenes schemas; do"
        "  diff -r -x '.*' -x '*~' \"$TOP/$each\" diorama/$each; done;"
        "diff -r -x '.*' -x '*~' \"$TOP/editors/tiled\" diorama/tiled;"
        "diff -r -x '.*' -x '*~' -I '](' -I 'diorama.*([157])' \"$TOP/docs\" doc/diorama/docs;"
        "grep -rE '\\]\\((\\.\\./|man/)' doc/diorama && exit 1;"
        "for page in \"$TOP\"/man/*.?; do cmp \"$page\" man/man?/\"${page##*/}\"; done;"
        "ls bash-completion/completions/* icons/*/*/*/* zsh/*/*",
        "*/diorama\n*/diorama.svg\n*/_diorama");
    assert_prints(MAKE "uninstall" IN_PREFIX "; " FILES_IN("'my prefix'") " -o -name 'diorama*'",
                  "");
}

DEFINE_TEST(uninstalling_leaves_what_is_not_ours)
{
    install_in_prefix();
    write_text("my prefix/share/diorama/scenes/mine.xml", "mine");
    write_text("my prefix/share/applications/other.desktop",
               "[Desktop Entry]\nType=Application\nName=O\nExec=o %%f\nMimeType=text/plain;\n");
    assert_prints(MAKE "uninstall" IN_PREFIX "; cd 'my prefix/share'; " FILES_IN("diorama"),
                  "diorama/scenes/mine.xml");
    need_program("update-desktop-database");
    assert_prints("cat 'my prefix/share/applications/mimeinfo.cache'",
                  "[MIME Cache]\ntext/plain=other.desktop;");
}

/* A file manager fills in the size and two paths, and the second may have any ending. */
DEFINE_TEST(the_thumbnailer_draws_a_level_at_the_size_asked)
{
    install_in_prefix();
    assert_prints("cp -R \"$TOP/starter\" \"$TOP/assets\" .; chmod -R u+w .; mv starter/level.tmx "
                  "'starter/-a $b.tmx';"
                  "input='starter/-a $b.tmx'; PATH=\"$PWD/my prefix/bin:$PATH\";"
                  "eval \"$(sed -n 's/%s/64/; s/%i/\"$input\"/; s/%o/small/; s/^Exec=//p' 'my "
                  "prefix'/share/thumbnailers/*)\"",
                  "");
    g_autoptr(Image) thumbnail = read_png("small");
    assert_int_equal(thumbnail->canvas.width, 64);
}

DEFINE_TEST(the_desktop_knows_levels_and_claims_nothing_else)
{
    const char *cases[][3] = {
        {"a.tmx", "<map/>", "x-tiled-tmx"},
        {"a.tmj", "{}", "x-tiled-tmj"},
        {"a.world", "{}", "x-tiled-world"},
        {"a.ldtk", "{}", "x-ldtk-project"},
        {"a.xml", "<scene version=\"1\" width=\"1\" height=\"1\"/>", "x-diorama-scene"},
        {"b.xml", "<scene width='1' height='1'/>", "x-diorama-scene"},
        {"c.xml", "<?xml version=\"1.0\"?>\n<project width=\"1\"/>", "xml"},
        {"d.xml", "<project/>", "xml"},
        {"e.xml", "<scene version=\"3.0.0\"><integer name=\"width\"/></scene>", "xml"},
        {"f.xml", "<?xml version=\"1.0\"?>\n<film>\n  <scene width=\"1\"/></film>", "xml"},
        {"a.json", "{}", "json"},
    };
    need_program("update-mime-database");
    need_program("desktop-file-validate");
    need_program("gio");
    install_in_prefix();
    assert_prints("desktop-file-validate 'my prefix'/share/applications/*.desktop", "");
#define GIO "HOME=$PWD XDG_DATA_HOME= XDG_DATA_DIRS=\"$PWD/my prefix/share:/usr/share\" gio "
    assert_prints(GIO "info \"$TOP\"/scenes/*.xml \"$TOP/starter/game.xml\" | "
                      "grep -c 'standard::content-type: application/xml'",
                  "2"); /* life-bar.xml and summit-hud.xml are parts */
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text(cases[i][0], "%s\n", cases[i][1]);
        g_autofree char *type = output_of(
            GIO "info %s | sed -n 's,.*standard::content-type: application/,,p'", cases[i][0]);
        assert_string_equal(type, cases[i][2]);
        g_autofree char *openers = output_of(GIO "mime application/%s", type);
        assert_int_equal(strstr(openers, "diorama-open.desktop") != NULL, type[1] == '-');
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_staged_tree_works_wherever_it_is_and_uninstalls),
        TEST(a_prefix_gets_everything_and_uninstalls),
        TEST(uninstalling_leaves_what_is_not_ours),
        TEST(the_thumbnailer_draws_a_level_at_the_size_asked),
        TEST(the_desktop_knows_levels_and_claims_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
