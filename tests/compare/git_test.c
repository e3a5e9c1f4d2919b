/* As git's diff driver and as its difftool, in a real repository. */
#include "support/diffing.h"

#define CELL "layer \"ground\": cell 1,0: t:0 -> t:2\n"
#define HEADING "diff --diorama a/maps/a b.tmx b/maps/a b.tmx\n"

static void assert_git_says(const char *script, const char *lines)
{
    g_autofree char *apart =
        g_strconcat("unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_EXTERNAL_DIFF; set -e; "
                    "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 DIORAMA; ",
                    script, NULL);
    g_autoptr(Outcome) outcome = run_script(apart);
    assert_string_equal(outcome->err, "");
    g_autofree char *listed = without_summaries(outcome->out);
    assert_string_equal(listed, lines);
    assert_int_equal(outcome->status, 0);
}

/* The map's tileset is in another folder, and the work tree has one cell changed. */
static void make_repository(void)
{
    write_png("art/t.png", "rgby", 2);
    write_text("art/t.tsx",
               "<tileset name='t' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>");
    write_text(
        "maps/a b.tmx",
        "<map " SQUARES(2, 1) ">\n<tileset firstgid='1' source='../art/t.tsx'/>\n" LAYER_WITH(
            "name='ground'", "1,1") "\n</map>\n");
    write_text(".gitattributes", "*.tmx diff=diorama\n*.tsx diff=diorama\n");
    assert_git_says(
        "git init -q -b main; git config user.name T; git config user.email t@t.invalid;"
        "git config diff.diorama.command '\"$DIORAMA\" diff --git --root . --';"
        "git config difftool.diorama.cmd "
        "'\"$DIORAMA\" diff --git -o out.png -- \"$MERGED\" \"$LOCAL\" \"$REMOTE\"';"
        "git add .; git commit -qm one",
        "");
    edit("maps/a b.tmx", "maps/a b.tmx", "1,1", "1,3");
}

DEFINE_TEST(the_driver_finds_tilesets_from_the_real_place)
{
    make_repository();
    assert_git_says("cd maps; git diff", HEADING CELL);
    assert_git_says("git commit -qam two; echo >>'maps/a b.tmx'; git diff HEAD~ HEAD",
                    HEADING CELL);
    assert_git_says("git diff", HEADING "no change in meaning\n");
}

DEFINE_TEST(a_changed_tileset_is_told_once)
{
    make_repository();
    edit("art/t.tsx", "art/t.tsx", "name='t'", "name='t' margin='1'");
    assert_git_says("git diff", "diff --diorama a/art/t.tsx b/art/t.tsx\n"
                                "tileset \"t\": margin: 0 -> 1\n" HEADING CELL);
}

DEFINE_TEST(files_are_added_deleted_and_renamed)
{
    make_repository();
    assert_git_says("git mv 'maps/a b.tmx' ./-b.tmx; sed -i 's|[.][.]/art|art|' ./-b.tmx;"
                    "git diff -M10 HEAD",
                    "diff --diorama a/maps/a b.tmx b/-b.tmx\n"
                    "renamed: maps/a b.tmx -> -b.tmx\n" CELL);
    assert_git_says("git diff --no-renames HEAD",
                    "diff --diorama a/-b.tmx b/-b.tmx\n"
                    "map: added: height 1, tileheight 2, tilewidth 2, width 2, 2 parts\n" HEADING
                    "map: removed: height 1, tileheight 2, tilewidth 2, width 2, 2 parts\n");
}

DEFINE_TEST(a_folder_moves_with_its_tilesets_and_art)
{
    make_repository();
    assert_git_says("mkdir a; git mv art maps a; git commit -qam two; git mv a b", "");
    assert_git_says("git diff HEAD '*.t?x' | grep -v '^diff '",
                    "renamed: a/art/t.tsx -> b/art/t.tsx\nno change in meaning\n"
                    "renamed: a/maps/a b.tmx -> b/maps/a b.tmx\nno change in meaning\n");
    assert_git_says("git diff -R HEAD '*.t?x' | grep -v '^diff \\|^renamed'",
                    "no change in meaning\nno change in meaning\n");
}

DEFINE_TEST(a_renamed_tileset_changes_no_cell)
{
    make_repository();
    assert_git_says("git mv art/t.tsx art/u.tsx; sed -i s/t.tsx/u.tsx/ maps/*; git diff maps",
                    HEADING CELL "reference: tileset: ../art/t.tsx -> ../art/u.tsx\n");
    assert_git_says(
        "git -c diff.diorama.command='\"$DIORAMA\" diff --git -o o.png --' diff maps 2>&1 |"
        "grep -c 'no picture of maps/a b.tmx'; test ! -e o.png",
        "1\n");
}

DEFINE_TEST(colour_follows_gits_settings_and_its_pager)
{
#define COLOURED                                                                                   \
    "\033[1mdiff --diorama a/maps/a b.tmx b/maps/a b.tmx\033[m\n"                                  \
    "\033[36mlayer \"ground\"\033[m: cell 1,0: \033[31mt:0\033[m -> \033[32mt:2\033[m\n"
#define TERMINAL "unset NO_COLOR; export TERM=xterm; "
    make_repository();
    assert_git_says(TERMINAL "git -c color.ui=always diff", COLOURED);
    assert_git_says(TERMINAL "GIT_PAGER_IN_USE=true git diff", COLOURED);
    assert_git_says(TERMINAL "GIT_PAGER_IN_USE=true git -c color.diff=false diff", HEADING CELL);
    assert_git_says(TERMINAL "NO_COLOR=1 GIT_PAGER_IN_USE=true git diff", HEADING CELL);
}

DEFINE_TEST(a_newly_broken_reference_is_still_an_error)
{
    make_repository();
    assert_git_says(
        "sed -i s/t.tsx/typo.tsx/ maps/*; git diff 2>err; grep -c 'error.*typo.tsx' err",
        HEADING CELL "reference: tileset: ../art/t.tsx -> ../art/typo.tsx\n1\n");
}

DEFINE_TEST(a_move_that_breaks_a_path_is_an_error)
{
    make_repository();
    assert_git_says("git commit -qam two; mkdir maps/deep; git mv maps/a* maps/deep;"
                    "git diff HEAD 2>&1 | grep -c 'error.*t.tsx'",
                    "1\n");
}

DEFINE_TEST(a_map_is_renamed_in_its_world)
{
    make_repository();
    write_text("w.world", "%s", "{\"type\":\"world\",\"maps\":[{\"fileName\":\"maps/a b.tmx\"}]}");
    assert_git_says("echo '*.world diff=diorama' >>.gitattributes; git add .; git commit -qm two;"
                    "git mv maps/a* maps/c.tmx; sed -i 's/a b/c/' w.world; git diff w.world",
                    "diff --diorama a/w.world b/w.world\nmap \"c\": renamed: \"a b\" -> c\n"
                    "reference: map: \"maps/a b.tmx\" -> maps/c.tmx\n");
}

DEFINE_TEST(git_goes_on_past_a_broken_file)
{
    make_repository();
    assert_git_says("cp maps/a* a.tmx; git add a.tmx; echo '<<<<<<< ours' >>a.tmx;"
                    "git diff 2>err; grep -c '^a.tmx:5:.*error' err",
                    "diff --diorama a/a.tmx b/a.tmx\n"
                    "not compared: the new version cannot be parsed\n" HEADING CELL "1\n");
}

DEFINE_TEST(a_link_is_compared_by_where_it_leads)
{
    make_repository();
    assert_git_says("ln -s 'maps/a b.tmx' l.tmx; git add l.tmx; git diff --cached",
                    "diff --diorama a/l.tmx b/l.tmx\n"
                    "symbolic link: added: target \"maps/a b.tmx\"\n");
}

DEFINE_TEST(an_unmerged_path_is_named)
{
    make_repository();
    assert_git_says("git commit -qam two; git checkout -qb other HEAD~;"
                    "sed -i s/1,1/1,4/ maps/*; git commit -qam three;"
                    "git merge main >/dev/null || git diff --cached",
                    "* Unmerged path maps/a b.tmx\n");
}

DEFINE_TEST(it_is_a_difftool_that_draws)
{
    make_repository();
    /* git prefers a file's driver to any difftool. */
    assert_git_says("git config --unset diff.diorama.command; git difftool -y -t diorama",
                    HEADING CELL);
    g_autoptr(Image) picture = read_png("out.png");
    assert_true(count_pixels(picture, BLUE) > 0);
    assert_true(count_pixels(picture, RED) >= count_pixels(picture, BLUE));
    assert_git_says("git difftool -y -x '\"$DIORAMA\" diff --git'", HEADING CELL);
}

DEFINE_TEST(each_of_several_changed_maps_gets_a_picture_of_its_own)
{
    make_repository();
    assert_git_says(
        "git show 'HEAD:maps/a b.tmx' >maps/c.tmx; git add maps/c.tmx; git commit -qm two; cp "
        "'maps/a b.tmx' maps/c.tmx;"
        "git config diff.diorama.command '\"$DIORAMA\" diff --git -o out/changes.png --';"
        "git diff 2>&1 >/dev/null",
        "diorama: drew out/changes/maps/a b.tmx.png\ndiorama: drew out/changes/maps/c.tmx.png\n");
    assert_files("out", "changes/maps/a b.tmx.png changes/maps/c.tmx.png");
    assert_git_says("git diff maps/c.tmx >/dev/null; ls out", "changes\nchanges.png\n");
}

DEFINE_TEST(a_relative_diff_finds_the_real_place)
{
    static const char said[] = "diff --diorama a/a b.tmx b/a b.tmx\n" CELL;
    make_repository();
    assert_git_says("cd maps; git diff --relative", said);
    assert_git_says("git diff --relative=maps", said);
    /* Another map has the cut path. */
    write_cell("a b.tmx", 'b');
    assert_git_says("git add 'a b.tmx'; git commit -qm two; cd maps; git diff --relative", said);
    assert_git_says("cd maps; git commit -qam three; git diff --relative HEAD~ HEAD", said);
    assert_git_says("cd maps; sed -i s/3/4/ ../'a b.tmx'; git diff | tail -n 1",
                    "layer (line 2): cell 0,0: t:2 -> t:3\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_driver_finds_tilesets_from_the_real_place),
        TEST(a_changed_tileset_is_told_once),
        TEST(files_are_added_deleted_and_renamed),
        TEST(a_folder_moves_with_its_tilesets_and_art),
        TEST(a_renamed_tileset_changes_no_cell),
        TEST(colour_follows_gits_settings_and_its_pager),
        TEST(a_newly_broken_reference_is_still_an_error),
        TEST(a_move_that_breaks_a_path_is_an_error),
        TEST(a_map_is_renamed_in_its_world),
        TEST(git_goes_on_past_a_broken_file),
        TEST(a_link_is_compared_by_where_it_leads),
        TEST(an_unmerged_path_is_named),
        TEST(it_is_a_difftool_that_draws),
        TEST(each_of_several_changed_maps_gets_a_picture_of_its_own),
        TEST(a_relative_diff_finds_the_real_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
