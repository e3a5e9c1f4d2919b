/* The command around a merge: its files, its exit status, its picture, and git's use of it. */
#include <sys/stat.h>

#include "base/text.h"
#include "support/program.h"
#include "support/test.h"

static void write_map(const char *path, const char *cells)
{
    write_text(
        path,
        "<map orientation='orthogonal' width='3' height='1' tilewidth='2' tileheight='2'>\n"
        "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2'><image "
        "source='t.png'/></tileset>\n"
        "<layer name='a' width='3' height='1'><data encoding='csv'>%s</data></layer>\n</map>\n",
        cells);
}

static void write_sides(const char *ours, const char *theirs)
{
    write_png("t.png", "rgby", 2);
    write_map("base", "1,1,1");
    write_map("ours", ours);
    write_map("theirs", theirs);
}

static void assert_has(const char *path, const char *part)
{
    g_autofree char *text = read_text(path);
    assert_contains(text, part);
}

/* In the pattern, * stands for any text. Stdout and stderr are taken together. */
static void assert_says(const char *script, const char *pattern)
{
    g_autofree char *whole = g_strconcat("exec 2>&1; unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; "
                                         "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 "
                                         "GIT_AUTHOR_NAME=T GIT_AUTHOR_EMAIL=t@t.invalid "
                                         "GIT_COMMITTER_NAME=T GIT_COMMITTER_EMAIL=t@t.invalid;"
                                         "diorama() { \"$DIORAMA\" \"$@\"; }; cells() { sed -i "
                                         "\"s/'csv'>[^<]*/'csv'>$2/\" \"$1\"; };",
                                         script, NULL);
    g_autoptr(Outcome) outcome = run_script(whole);
    if (!text_matches(pattern, outcome->out))
        fail_msg("it said:\n%s", outcome->out);
}

DEFINE_TEST(the_result_goes_to_stdout_a_new_file_or_ours)
{
    write_sides("2,1,1", "1,1,3");
    assert_says("diorama merge base ours theirs; echo $?", "<map*2,1,3*</map>\n0\n");
    assert_says("diorama merge base ours theirs -o new; diorama merge base ours theirs -o ./ours; "
                "cmp new ours",
                "");
    assert_has("ours", "2,1,3");
}

DEFINE_TEST(no_other_file_is_replaced)
{
    write_sides("2,1,1", "1,1,3");
    assert_says("diorama merge base ours theirs -o theirs; echo $?",
                "*will not write over theirs*\n2\n");
    assert_says("diorama merge base ours theirs --picture t.png; echo $?", "*t.png*\n2\n");
    chmod("ours", 0444);
    assert_says("diorama merge base ours theirs -o ours; echo $?", "*read-only\n2\n");
    assert_has("theirs", "1,1,3");
    assert_has("ours", "2,1,1");
}

DEFINE_TEST(trouble_leaves_the_output_untouched)
{
    write_sides("2,1,1", "1,1");
    assert_says("diorama merge base ours theirs -o ours --path maps/a.tmx; echo $?",
                "maps/a.tmx (theirs):3:1: error: layer \"a\": its data has 2 cells, but 3x1 is "
                "3\n*nothing was written\n2\n");
    write_map("theirs", "1,1,3");
    assert_says("(trap '' XFSZ; ulimit -f 0; diorama merge base ours theirs -o ours; echo $?) 2>&1 "
                "| cat; ls -A",
                "*cannot write ours*\n2\nbase\nours\nt.png\ntheirs\n");
    assert_says(
        "(ulimit -c 0; ulimit -f 0; diorama merge base ours theirs -o ours) 2>&1 | cat >/dev/null",
        "*");
    assert_says("diorama merge base ours theirs >/dev/full; echo $?", "*No space left*\n2\n");
    assert_says("echo '<other/>' >s; diorama merge s s s; echo $?", "*this is no map*\n2\n");
    assert_has("ours", "2,1,1");
}

DEFINE_TEST(the_picture_shows_each_side_at_the_conflict)
{
    write_sides("2,1,1", "3,1,4");
    assert_says("diorama merge base ours theirs --picture p.png; echo $?",
                "ours:3: conflict: layer \"a\" > cell 0,0\n*\n1\n");
    g_autoptr(Image) picture = read_png("p.png");
    int last_green = -1;
    int first_blue = -1;
    for (int x = 0; x < picture->canvas.width; x++) {
        for (int y = 0; y < picture->canvas.height; y++) {
            last_green = pixel_at(picture, x, y) == GREEN ? x : last_green;
            first_blue = first_blue < 0 && pixel_at(picture, x, y) == BLUE ? x : first_blue;
        }
    }
    assert_in_range(last_green, 0, first_blue);
    assert_true(first_blue > 0);
    assert_says("diorama merge base ours theirs --picture p.html 2>/dev/null; cat p.html",
                "*<b>Ours</b><b>Theirs</b>*");
}

#define MAP "'maps/-a $(b).tmx'"

static void make_repository(void)
{
    write_png("maps/t.png", "rgby", 2);
    write_map("maps/-a $(b).tmx", "1,1,1");
    assert_says("git init -qb main; diorama init --git >/dev/null; git add .; git commit -qm base",
                "");
}

static void edit_on_branch(const char *branch, const char *cells)
{
    g_autofree char *script =
        g_strdup_printf("git switch -q %s; cells " MAP " %s; git commit -qam edit", branch, cells);
    assert_says(script, "");
}

DEFINE_TEST(git_merges_with_it_and_keeps_the_versions_of_a_conflict)
{
    make_repository();
    edit_on_branch("-c one main", "2,1,1");
    edit_on_branch("-c two main", "3,1,4");
    assert_says("git merge one; git status --short", "*conflict: layer \"a\" > cell 0,0*UU*");
    assert_says("cd maps; diorama merge --prefer theirs -o ./-a* -- -a*; echo $?; cat ./-a*; git "
                "status --short",
                "*settled*\n0\n*>2,1,4</data></layer>\n</map>\nUU \"-a $(b).tmx\"\n");
    assert_says("git commit -qam both; diorama merge " MAP "; echo $?", "*no conflict*\n2\n");
}

DEFINE_TEST(taking_a_side_does_not_undo_what_was_mended_by_hand)
{
    make_repository();
    edit_on_branch("-c one main", "2,1,1");
    edit_on_branch("-c two main", "3,1,1");
    assert_says("git merge one >/dev/null 2>&1; cells " MAP " 4,1,1; diorama merge " MAP
                " --prefer theirs -o " MAP "; echo $?; cat " MAP,
                "*edited since the merge*\n2\n*4,1,1*");
    assert_says("git checkout -q --ours " MAP "; diorama merge " MAP " --prefer theirs -o " MAP
                "; cat " MAP,
                "*>2,1,1<*");
}

DEFINE_TEST(after_trouble_git_leaves_its_own_markers)
{
    make_repository();
    edit_on_branch("-c one main", "2,1");
    edit_on_branch("-c two main", "3,1,1");
    assert_says("git merge one; cat " MAP, "*CONFLICT*<<<<<<< ours*3,1,1*2,1<*>>>>>>> theirs*");
}

DEFINE_TEST(a_conflict_that_two_merges_settled_differently_comes_up_again)
{
    make_repository();
    edit_on_branch("-c one main", "2,1,1");
    edit_on_branch("-c two main", "3,1,1");
    assert_says("git branch old; git merge -qs ours -m a one; git switch -q one; git merge -qs "
                "ours -m b old; git merge two",
                "*conflict: layer \"a\" > cell 0,0\n    base:   t:0\n*");
}

DEFINE_TEST(setting_up_git_adds_only_what_is_missing)
{
    write_map("maps/a.tmx", "1,1,1");
    write_map("old maps/b.xml", "1,1,1");
    write_text("art/t.tsx", "<tileset name='t' tilewidth='2' tileheight='2'/>");
    write_text("src/App.tsx", "export const App = () => <div/>;");
    write_text(".gitattributes", "*.ldtk merge=binary");
    write_text("diorama.xml", "<project version='1'/>");
    assert_says("diorama init --git; echo $?", "*nothing was changed\n1\n");
    assert_says("git init -q; diorama init --git; echo $?", "Left *.ldtk alone for merge*\n0\n");
    assert_says("git check-attr merge -- src/App.tsx art/u.tsx 'old maps/c.xml' diorama.xml x.ldtk "
                "y/z.tmx | sed 's/.*: //' | xargs",
                "unspecified diorama diorama unspecified binary diorama\n");
    assert_says("cp .gitattributes first; diorama init --git >/dev/null; cmp first .gitattributes; "
                "cat diorama.xml",
                "<project version='1'/>");
}

DEFINE_TEST(a_file_that_cannot_be_read_is_not_replaced_but_a_missing_one_is)
{
    make_repository();
    edit_on_branch("-c one main", "2,1,1");
    edit_on_branch("-c two main", "3,1,1");
    assert_says("git merge one >/dev/null 2>&1; truncate -s 8G " MAP "; diorama merge " MAP
                " --prefer theirs -o " MAP "; echo $?; stat -c %s " MAP,
                "*will not write over*cannot be read*\n2\n8589934592\n");
    assert_says("rm " MAP "; diorama merge " MAP " --prefer theirs -o " MAP "; cat " MAP,
                "*>2,1,1<*");
    assert_says("diorama merge " MAP " --prefer base -o " MAP "; cat " MAP, "*>1,1,1<*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_result_goes_to_stdout_a_new_file_or_ours),
        TEST(no_other_file_is_replaced),
        TEST(trouble_leaves_the_output_untouched),
        TEST(the_picture_shows_each_side_at_the_conflict),
        TEST(git_merges_with_it_and_keeps_the_versions_of_a_conflict),
        TEST(taking_a_side_does_not_undo_what_was_mended_by_hand),
        TEST(after_trouble_git_leaves_its_own_markers),
        TEST(a_conflict_that_two_merges_settled_differently_comes_up_again),
        TEST(setting_up_git_adds_only_what_is_missing),
        TEST(a_file_that_cannot_be_read_is_not_replaced_but_a_missing_one_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
