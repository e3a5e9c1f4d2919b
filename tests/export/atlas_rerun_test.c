/* What a later run of an atlas removes from its folder, and what it must leave. */
#include "support/map_fixtures.h"

#define LIST "out/diorama-atlas/pictures.txt"
#define RENDER "\"$DIORAMA\" render game -o out --gallery"

static void assert_script(const char *script)
{
    g_autofree char *strict = g_strconcat("set -e; ", script, NULL);
    g_autoptr(Outcome) outcome = run_script(strict);
    if (outcome->status != 0)
        fail_msg("%s\n%s%s", script, outcome->out, outcome->err);
}

/* The game has a.tmx, and secret/b.tmx, which is large enough to have tiles. */
static void write_game(void)
{
    write_cell("game/a.tmx", 'r');
    write_tmx("game/secret/b.tmx", SQUARES(1100, 1), "%s", "");
}

static void draw_game(void)
{
    write_game();
    assert_script(RENDER "; test -f out/diorama-atlas/secret/b.tmx.tiles/1-0-0.png");
}

static void assert_is_as_new(void)
{
    assert_script("rm -rf new; \"$DIORAMA\" render game -o new --gallery; diff -r new out");
}

DEFINE_TEST(nothing_stays_of_a_level_that_was_deleted)
{
    draw_game();
    assert_script("rm -r game/secret; " RENDER);
    assert_is_as_new();
}

DEFINE_TEST(nothing_stays_of_a_level_that_is_now_ignored)
{
    draw_game();
    write_text("game/diorama.xml", "<project version='1'><ignore path='secret'/></project>");
    assert_script(RENDER);
    assert_is_as_new();
}

DEFINE_TEST(a_deleted_level_goes_when_the_files_are_named_one_by_one)
{
    write_game();
    write_cell("game/gone.tmx", 'g');
    assert_script("cd game; \"$DIORAMA\" render *.tmx -o ../out --gallery; rm gone.tmx;"
                  "cd secret; \"$DIORAMA\" render b.tmx --root .. -o ../../out --gallery;"
                  "test ! -e ../../out/gone.tmx.png; test -f ../../out/a.tmx.png");
}

DEFINE_TEST(a_level_that_is_drawn_again_loses_its_old_tiles_parts_and_frames)
{
    write_game();
    write_json("game/p.ldtk", "{'defs':{},'worldLayout':'Free','levels':["
                              "{'identifier':'One','pxWid':2,'pxHei':2},"
                              "{'identifier':'Two','pxWid':2,'pxHei':2,'worldX':2}]}");
    assert_script(RENDER
                  " --frames 2; test -f out/a.tmx1.png -a -f out/diorama-atlas/p.ldtk/Two.png;"
                  "sed -i s/Two/Three/ game/p.ldtk");
    write_tmx("game/secret/b.tmx", SQUARES(1, 1), "%s", "");
    assert_script(RENDER);
    assert_is_as_new();
}

DEFINE_TEST(levels_that_are_drawn_a_few_at_a_time_all_stay)
{
    draw_game();
    write_cell("other/c.tmx", 'g');
    assert_render_says("game/a.tmx -o out --gallery", 0,
                       "*still has earlier pictures of secret/b.tmx;*");
    assert_render_says("other -o out --gallery", 0,
                       "*still has earlier pictures of a.tmx and 1 more;*");
    assert_script("test -f out/a.tmx.png -a -f out/secret/b.tmx.png;"
                  "rm -r game/secret; " RENDER "; test ! -e out/secret -a -f out/c.tmx.png");
}

DEFINE_TEST(a_level_that_fails_keeps_its_pictures_until_it_is_deleted)
{
    draw_game();
    write_text("game/secret/b.tmx", "<map");
    assert_render_says("game -o out --gallery", 1, "*still has earlier pictures of secret/b.tmx;*");
    assert_script("test -f out/secret/b.tmx.png; rm -r game/secret; " RENDER);
    assert_is_as_new();
}

DEFINE_TEST(a_folder_without_levels_removes_nothing)
{
    draw_game();
    assert_script("rm -r game/*");
    assert_render_says("game -o out --gallery", 1, "*no levels*");
    assert_script("test -f out/a.tmx.png");
}

DEFINE_TEST(what_a_run_wrote_before_it_failed_is_removed_later)
{
    write_game();
    assert_script(RENDER "; rm -r out/secret out/diorama-atlas/secret; : >" LIST);
    write_text("out/diorama-atlas/data.js", "mine");
    assert_render_says("game -o out --gallery", 1, "*will not write over*data.js*");
    assert_script("test -f out/secret/b.tmx.png; rm -r game/secret out/diorama-atlas/data.js;"
                  "touch -d '2 days ago' out/secret/.diorama-00000000-1-abcdef; " RENDER);
    assert_is_as_new();
}

DEFINE_TEST(what_the_user_has_changed_added_protected_or_uses_stays)
{
    write_game();
    write_cell("game/c.tmx", 'g');
    write_cell("game/d.tmx", 'b');
    assert_script(RENDER
                  "; echo >>out/c.tmx.png; chmod a-w out/c.tmx.thumb.png;"
                  "cp out/a.tmx.png out/secret/mine.png; rm -r game/secret game/c.tmx game/d.tmx");
    write_tmx("game/a.tmx", SQUARES(1, 1),
              "<imagelayer><image source='../out/d.tmx.png'/></imagelayer>");
    assert_script(RENDER "; rm -r out/diorama-atlas");
    assert_files("out", "a.tmx.png a.tmx.thumb.png c.tmx.png c.tmx.thumb.png d.tmx.png index.html "
                        "secret/mine.png");
}

DEFINE_TEST(nothing_is_removed_through_a_link)
{
    write_cell("game/c.tmx", 'g');
    draw_game();
    assert_script(
        "mkdir far; mv out/secret out/c.tmx.png far; ln -s ../far/secret ../far/c.tmx.png out;"
        "rm -r game/secret game/c.tmx; " RENDER "; test -L out/secret -a -L out/c.tmx.png");
    assert_files("far", "c.tmx.png secret/b.tmx.png secret/b.tmx.thumb.png");
}

DEFINE_TEST(an_edited_or_damaged_list_removes_no_other_file)
{
    draw_game();
    assert_script("cp out/secret/b.tmx.png mine.png; cp mine.png out;"
                  "line=$(grep ' secret/b.tmx.png' " LIST "); start=${line% *};"
                  "for name in mine.png ../mine.png \"$PWD/mine.png\" . %zz %00 'a b'; do"
                  "  echo \"$start $name\"; done >>" LIST "; printf 'cut\\0\\0 short' >>" LIST ";"
                  "rm -r game/secret; " RENDER "; rm mine.png out/mine.png; " RENDER);
    assert_is_as_new();
    write_text(LIST, "mine");
    assert_render_says("game -o out --gallery", 1, "*will not write over*pictures.txt*");
}

DEFINE_TEST(an_atlas_without_a_list_loses_nothing_and_says_so)
{
    draw_game();
    assert_script("rm -r game/secret " LIST);
    assert_render_says("game -o out --gallery", 0, "*has no list of its pictures*");
    assert_script("test -f out/secret/b.tmx.png; grep -q a.tmx.png " LIST);
}

DEFINE_TEST(an_ignored_level_goes_when_its_folder_comes_from_a_list)
{
    draw_game();
    write_text("game/diorama.xml", "<project version='1'><ignore path='secret'/></project>");
    assert_script("echo game | \"$DIORAMA\" render --files-from - -o out --gallery");
    assert_is_as_new();
}

DEFINE_TEST(drawing_one_level_of_a_file_keeps_the_pictures_of_the_others)
{
    write_json("game/p.ldtk", "{'defs':{},'worldLayout':'Free','levels':["
                              "{'identifier':'One','pxWid':2,'pxHei':2},"
                              "{'identifier':'Two','pxWid':2,'pxHei':2,'worldX':2}]}");
    assert_script(RENDER);
    assert_render_says("game -o out --gallery --level One", 0, "*earlier pictures of p.ldtk;*");
    assert_script("test -f out/diorama-atlas/p.ldtk/Two.png");
}

DEFINE_TEST(a_picture_among_the_levels_stays_since_one_may_use_it_as_art)
{
    write_game();
    assert_script("\"$DIORAMA\" render game -o game --gallery; rm game/secret/b.tmx");
    assert_render_says("game/a.tmx -o game --gallery", 0, "*earlier pictures of secret/b.tmx;*");
    assert_script("test -f game/secret/b.tmx.png");
}

DEFINE_TEST(a_stale_picture_that_must_stay_is_reported_and_goes_once_it_may)
{
    draw_game();
    assert_script("chmod a-w out/secret/b.tmx.png; rm -r game/secret");
    assert_render_says("game -o out --gallery", 0, "*earlier pictures of secret/b.tmx;*");
    assert_script("chmod u+w out/secret/b.tmx.png; " RENDER);
    assert_is_as_new();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nothing_stays_of_a_level_that_was_deleted),
        TEST(nothing_stays_of_a_level_that_is_now_ignored),
        TEST(a_deleted_level_goes_when_the_files_are_named_one_by_one),
        TEST(a_level_that_is_drawn_again_loses_its_old_tiles_parts_and_frames),
        TEST(levels_that_are_drawn_a_few_at_a_time_all_stay),
        TEST(a_level_that_fails_keeps_its_pictures_until_it_is_deleted),
        TEST(a_folder_without_levels_removes_nothing),
        TEST(what_a_run_wrote_before_it_failed_is_removed_later),
        TEST(what_the_user_has_changed_added_protected_or_uses_stays),
        TEST(nothing_is_removed_through_a_link),
        TEST(an_edited_or_damaged_list_removes_no_other_file),
        TEST(an_atlas_without_a_list_loses_nothing_and_says_so),
        TEST(an_ignored_level_goes_when_its_folder_comes_from_a_list),
        TEST(drawing_one_level_of_a_file_keeps_the_pictures_of_the_others),
        TEST(a_picture_among_the_levels_stays_since_one_may_use_it_as_art),
        TEST(a_stale_picture_that_must_stay_is_reported_and_goes_once_it_may),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
