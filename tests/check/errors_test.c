#include <unistd.h>

#include "support/check_levels.h"

#define LFS_POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"

static void assert_only_error(const char *arguments, const char *place, const char *kind)
{
    g_autoptr(Outcome) outcome = run_diorama("check --format github %s", arguments);
    g_autofree char *wanted = g_strdup_printf("::error file=%s*title=%s::*", place, kind);
    if (!g_pattern_match_simple(wanted, outcome->out) || !strstr(outcome->err, "1 error, 0 warn"))
        fail_msg("wanted only %s, but got\n%s", wanted, outcome->out);
    assert_int_equal(outcome->status, 1);
}

DEFINE_TEST(each_mistake_in_a_map_is_one_error_of_its_kind)
{
    static const char *const cases[][2] = {
        {"<layer></group>", "syntax"},
        {"<<<<<<< HEAD\n=======\n>>>>>>> theirs", "merge-conflict"},
        {"<layer opacity='0,5'/>", "bad-value"},
        {"<layer><data encoding='cvs'>0,0</data></layer>", "bad-value"},
        {"<tileset source='tiles.tsx'/>", "missing-attribute"},
        {"<layer><data encoding='csv'>0</data></layer>", "layer-data"},
        {"<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>", "layer-data"},
        {USES_TILES "<layer><data encoding='csv'>7,8</data></layer>", "missing-tile"},
        {USES_TILES "<objectgroup><object gid='3'/></objectgroup>", "missing-tile"},
        {"<tileset firstgid='1' source='gone.tsx'/>", "missing-file"},
        {"<tileset firstgid='1' source='a.tmx'/>", "wrong-file"},
        {"<tileset firstgid='1' source='pointer'/>", "lfs-pointer"},
        {"<imagelayer><image source='pointer'/></imagelayer>", "lfs-pointer"},
        {"<imagelayer><image source='tiles.tsx'/></imagelayer>", "unreadable-file"},
        {"<imagelayer><image source='../a.png'/></imagelayer>", "outside-root"},
        {"<layer width='99999' height='99999'><data encoding='csv'/></layer>", "limit"},
    };
    write_tiles("");
    write_text("pointer", LFS_POINTER);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_map("a.tmx", cases[i][0]);
        assert_only_error("a.tmx --root .", "a.tmx,line=2,", cases[i][1]);
    }
}

DEFINE_TEST(mistakes_in_other_files_have_their_kinds)
{
    write_tiles("<tile id='0'><animation><frame tileid='9' duration='1'/></animation></tile>");
    assert_only_error("tiles.tsx", "tiles.tsx,line=2,", "missing-tile");
    write_text("a.tmj", JSON_MAP_START "<<<<<<< HEAD\n\"layers\":[]}");
    assert_only_error("a.tmj", "a.tmj,line=2,", "merge-conflict");
    write_text("a.tmx", LFS_POINTER);
    assert_only_error("a.tmx", "a.tmx,", "lfs-pointer");
    write_text("a.xml", "<scene width='4' height='4'>\n<include src='a.xml'/></scene>");
    assert_only_error("a.xml", "a.xml,line=2,", "include-cycle");
}

DEFINE_TEST(a_conflict_on_its_first_line_does_not_hide_a_tileset_in_a_folder)
{
    write_text("art/a.tsx", "<?xml version='1.0'?>\n<<<<<<< HEAD\n<tileset tilewidth='4'>\n");
    assert_only_error("art", "art/a.tsx,line=2,", "merge-conflict");
}

DEFINE_TEST(a_wrong_grid_does_not_hide_the_faults_below_it)
{
    write_text("a.tmx", "<map orientation='ortho' width='2' height='1' tilewidth='4' "
                        "tileheight='4'>\n<tileset firstgid='1' source='gone.tsx'/></map>");
    assert_faults("a.tmx", 1, "a.tmx:1:6: error: *\"orthogonal\"?\na.tmx:2:*: error: *gone.tsx*");
}

DEFINE_TEST(nothing_is_quoted_from_a_file_that_is_no_level)
{
    static const char *const secrets[] = {"<hunter2></hunter3>", "{\"hunter2\": hunter3}",
                                          "hunter2", "<map><hunter2 a='hunter3'/></map>"};
    write_map("maps/a.tmx", "<tileset firstgid='1' source='../secret.xml'/>");
    assert_int_equal(symlink("../secret.xml", "maps/link.tmx"), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) {
        write_text("secret.xml", "%s", secrets[i]);
        g_autoptr(Outcome) outcome = run_diorama("check maps");
        assert_contains(outcome->out, "\"../secret.xml\" is not a tileset");
        assert_contains(outcome->out, "maps/link.tmx");
        assert_null(strstr(outcome->out, "hunter"));
    }
}

DEFINE_TEST(a_tileset_that_is_broken_before_its_root_says_how_to_learn_more)
{
    write_map("a.tmx", "<tileset firstgid='1' source='a.tsx'/>");
    write_text("a.tsx", "\n<?xml version='1.0'?><tileset tilewidth='8' tileheight='8'/>");
    assert_faults("a.tmx", 1, "a.tmx:*: error: *syntax is broken; check that file by itself*");
    assert_faults("a.tsx", 1, "a.tsx:2:*: error: *declaration*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_mistake_in_a_map_is_one_error_of_its_kind),
        TEST(mistakes_in_other_files_have_their_kinds),
        TEST(a_conflict_on_its_first_line_does_not_hide_a_tileset_in_a_folder),
        TEST(a_wrong_grid_does_not_hide_the_faults_below_it),
        TEST(nothing_is_quoted_from_a_file_that_is_no_level),
        TEST(a_tileset_that_is_broken_before_its_root_says_how_to_learn_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
