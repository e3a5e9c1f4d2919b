/* Two checkouts, compared whole. */
#include "support/diffing.h"

#define HEADING(name) "diff --diorama a/" name " b/" name "\n"
#define RENAMED(old, new) "diff --diorama a/" old " b/" new "\nrenamed: " old " -> " new "\n"
#define MAP(cells)                                                                                 \
    "<map " SQUARES(2, 1) "><tileset firstgid='1' source='../art/t.tsx'/>" LAYER_WITH(             \
        "name='a'", cells) LAYER_WITH("name='b'", cells) LAYER_WITH("name='c'", "0,0") "</map>"

static void run(const char *script)
{
    g_autoptr(Outcome) outcome = run_script(script);
    assert_int_equal(outcome->status, 0);
}

static void make_checkouts(void)
{
    write_png("old/art/t.png", "rgby", 2);
    write_text("old/art/t.tsx",
               "<tileset name='t' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>");
    write_text("old/maps/a.tmx", MAP("1,2"));
    write_text("old/maps/broken.tmx", "<map");
    run("cp -R old new");
}

DEFINE_TEST(alike_folders_give_nothing_though_a_file_is_broken)
{
    make_checkouts();
    assert_diff("old new/ -o out", "");
    assert_false(g_file_test("out", G_FILE_TEST_EXISTS));
    assert_trouble("old new/maps/a.tmx", "only with another folder");
    run("mkdir empty");
    assert_trouble("empty empty", "there are no levels");
}

DEFINE_TEST(each_side_is_drawn_with_its_own_art)
{
    make_checkouts();
    write_png("new/art/t.png", "bgby", 2);
    g_autoptr(Outcome) outcome = run_diorama("diff old new -o out");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->out, HEADING("art/t.tsx") "tileset \"t\": image: ");
    assert_contains(outcome->out, HEADING("maps/a.tmx") "tileset \"t\": image: ");
    assert_files("out", "maps/a.tmx.png");
    g_autoptr(Image) picture = read_png("out/maps/a.tmx.png");
    assert_pixel(picture, 20, 40, RED);
    assert_pixel(picture, 112, 40, BLUE);
    assert_int_not_equal(pixel_at(picture, 36, 40), GREEN);
}

DEFINE_TEST(a_changed_ldtk_level_file_draws_its_project)
{
#define LEVEL "\"identifier\":\"L\",\"iid\":\"a\",\"uid\":1,\"pxWid\":16,\"pxHei\":16,"
    write_text("old/p.ldtk", "%s",
               "{\"__header__\":{\"fileType\":\"LDtk Project JSON\"},\"jsonVersion\":\"1.5.3\","
               "\"defs\":{},\"levels\":[{" LEVEL "\"externalRelPath\":\"l.ldtkl\"}]}");
    write_text("old/l.ldtkl", "%s", "{" LEVEL "\"layerInstances\":[]}");
    run("cp -R old new");
    edit("old/l.ldtkl", "new/l.ldtkl", "16", "32");
    assert_diff("old new -o out", HEADING("p.ldtk") "level \"L\": resized: 16x16 -> 32x16\n");
    assert_files("out", "p.ldtk.png");
}

DEFINE_TEST(files_come_go_and_are_renamed)
{
    make_checkouts();
    write_text("old/maps/gone.tmx", MAP("3,3"));
    write_text("new/maps/fresh.tmx", MAP("4,4"));
    write_text("old/maps/edited.tmx", MAP("2,2"));
    edit("old/maps/edited.tmx", "new/maps/z.tmx", "0,0", "0,1");
    edit("old/maps/a.tmx", "new/b.tmx", "../art", "art");
    run("rm new/maps/a.tmx");
    assert_diff(
        "old new -o out",
        RENAMED("maps/a.tmx", "b.tmx") "no change in meaning\n" HEADING(
            "maps/fresh.tmx") "map: added: height 1, tileheight 2, tilewidth 2, width 2, 4 "
                              "parts\n" HEADING(
                                  "maps/gone.tmx") "map: removed: height 1, "
                                                   "tileheight 2, tilewidth 2, width "
                                                   "2, 4 parts\n" RENAMED(
                                                       "maps/"
                                                       "edited."
                                                       "tmx",
                                                       "maps/"
                                                       "z.tmx") "l"
                                                                "a"
                                                                "y"
                                                                "e"
                                                                "r"
                                                                " "
                                                                "\"c\": cell 1,0: empty -> t:0\n");
    assert_files("out", "maps/fresh.tmx.png maps/gone.tmx.png maps/z.tmx.png");
    g_autoptr(Outcome) json = run_diorama("diff old new --format json");
    assert_contains(json->out, "{\"old\":\"maps/a.tmx\",\"new\":\"b.tmx\",\"renamed\":true,");
}

DEFINE_TEST(a_broken_file_is_trouble_that_hides_no_other)
{
    make_checkouts();
    write_text("new/maps/0.tmx", "<map");
    write_text("new/maps/a.tmx", MAP("1,3"));
    assert_trouble("old new -o out", "new/maps/0.tmx:1:");
    assert_files("out/maps", "a.tmx.png");
    g_autoptr(Outcome) json = run_diorama("diff old new --format json");
    assert_contains(json->out, "{\"new\":\"maps/0.tmx\",\"trouble\":\"new/maps/0.tmx:1:");
}

DEFINE_TEST(a_side_reads_only_its_own_folder)
{
    make_checkouts();
    edit("old/maps/a.tmx", "new/maps/a.tmx", "../art", "../../old/art");
    g_autoptr(Outcome) outcome = run_diorama("diff old new");
    assert_contains(outcome->err, "outside the folder");
    assert_diff(
        "old new --root .",
        HEADING("maps/a.tmx") "tileset \"t\": image: ../art/t.png -> ../../old/art/t.png\n");
}

DEFINE_TEST(no_picture_replaces_the_art_of_another_level)
{
    make_checkouts();
    write_text("new/maps/a.tmx", MAP("1,3"));
    write_text(
        "new/z.tmx",
        "<map " SQUARES(1, 1) "><imagelayer><image source='maps/a.tmx.png'/></imagelayer></map>");
    assert_trouble("old new -o new", "which a level names");
    write_png("new/maps/a.tmx.png", "rgby", 2);
    assert_trouble("old new -o new", "will not write over");
    assert_same_bytes("new/maps/a.tmx.png", "old/art/t.png");
}

DEFINE_TEST(tilesets_above_the_folders_are_read_within_git_and_are_trouble_outside_it)
{
    static const char map[] = "<tileset firstgid='1' name='t' tilewidth='2' tileheight='2'><image "
                              "source='../art.png'/></tileset>" LAYER("1");
    write_png("x/art.png", "r", 2);
    write_png("y/art.png", "r", 2);
    write_tmx("x/maps/a.tmx", SQUARES(1, 1), map);
    write_tmx("y/maps/a.tmx", SQUARES(1, 1), map);
    g_autoptr(Outcome) unsure = run_diorama("diff x/maps y/maps");
    assert_string_equal(unsure->out, "");
    assert_contains(unsure->err, "--root");
    assert_int_equal(unsure->status, 2);
    assert_diff("x/maps y/maps --root .", "");

    write_text("x/.git", "gitdir: elsewhere");
    write_text("y/.git", "gitdir: elsewhere");
    assert_diff("x/maps y/maps", "");
    write_png("y/art.png", "g", 2);
    g_autoptr(Outcome) changed = run_diorama("diff x/maps y/maps");
    assert_int_equal(changed->status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(alike_folders_give_nothing_though_a_file_is_broken),
        TEST(each_side_is_drawn_with_its_own_art),
        TEST(a_changed_ldtk_level_file_draws_its_project),
        TEST(files_come_go_and_are_renamed),
        TEST(a_broken_file_is_trouble_that_hides_no_other),
        TEST(a_side_reads_only_its_own_folder),
        TEST(no_picture_replaces_the_art_of_another_level),
        TEST(tilesets_above_the_folders_are_read_within_git_and_are_trouble_outside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
