#include <glib/gstdio.h>
#include <utime.h>

#include "support/check_levels.h"
#include "support/ldtk_project.h"

#define CELLS(ids) "<layer width='2' height='1'><data encoding='csv'>" ids "</data></layer>"

static void assert_lists(const char *arguments, const char *text)
{
    g_autoptr(Outcome) outcome = run_diorama("files %s", arguments);
    assert_string_equal(outcome->out, text);
    assert_int_equal(outcome->status, 0);
}

static void assert_fails(const char *arguments, int status, const char *complaint)
{
    g_autoptr(Outcome) outcome = run_diorama("files %s", arguments);
    assert_string_equal(outcome->out, "");
    assert_contains(outcome->err, complaint);
    assert_int_equal(outcome->status, status);
}

DEFINE_TEST(a_level_reads_its_parts_and_its_settings)
{
    write_tiles("");
    write_text("o.tx", "<template><object/></template>");
    write_text("diorama.xml", "<project version='1'/>");
    write_text("p.tiled-project", "{\"folders\":[\".\"]}");
    write_map("a.tmx", USES_TILES "<objectgroup><object template='o.tx'/></objectgroup>"
                                  "<imagelayer><image source='gone.png'/></imagelayer>");
    write_json("w.world", "{'maps':[{'fileName':'a.tmx','x':0,'y':0}]}");
    assert_lists(".", "a.tmx\ndiorama.xml\no.tx\np.tiled-project\ntiles.png\ntiles.tsx\nw.world\n");
    g_autoptr(Outcome) json = run_diorama("files w.world --format json");
    assert_contains(json->out, "\"file\": \"w.world\"");
    assert_contains(json->out, "\"a.tmx\",");
    assert_fails("gone.tmx --format make --target 'a;%'", 1, "gone.tmx: error");
    assert_fails(". --target x", 2, "--format make");
}

static void write_map_with_image(const char *image)
{
    write_png(image, "r", 1);
    g_autofree char *body = g_strdup_printf("<imagelayer><image source='%s'/></imagelayer>", image);
    write_map("a b.tmx", body);
}

/* The status of make's question: 0 if the target is up to date, and 1 if not. */
static int ask_make(void)
{
    int status = 0;
    assert_true(g_spawn_command_line_sync("env -u MAKEFLAGS make -q 'a b.tmx.out'", NULL, NULL,
                                          &status, NULL));
    return WEXITSTATUS(status);
}

DEFINE_TEST(make_follows_files_of_awkward_names)
{
    static const char *const names[] = {"my art.png", "#1.png",  "$(x).png", "a:b.png",  "50%.png",
                                        "a=b.png",    "a|b.png", "[a]*.png", "t (1).png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        write_map_with_image(names[i]);
        g_autoptr(Outcome) rules = run_diorama("files . --format make --target %%.out");
        write_text("Makefile", "%s%%.out:\n\ttrue\n", rules->out);
        write_text("a b.tmx.out", "made");
        g_utime("a b.tmx", &(struct utimbuf){1, 1});
        g_utime("a b.tmx.out", &(struct utimbuf){2, 2});
        assert_int_equal(ask_make(), 1);
        g_utime(names[i], &(struct utimbuf){1, 1});
        assert_int_equal(ask_make(), 0);
        g_remove(names[i]);
        assert_int_equal(ask_make(), 1);
    }
    write_map_with_image("a;b.png");
    assert_fails(". --format make", 1, "cannot name the file \"a;b.png\"");
}

DEFINE_TEST(only_files_that_nothing_reads_or_names_are_unused)
{
    static const char *const images[] = {"stray.png", "portrait.png", "hero.png",
                                         "spare.png", "sky.png",      "menus/button.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        write_png(images[i], "r", 1);
    write_tiles("");
    write_text("old.tsx", "<tileset name='old' tilewidth='1' tileheight='1'>"
                          "<image source='spare.png'/></tileset>");
    write_text("game.lua", "load('Hero')");
    write_text("diorama.xml", "<project version='1'><ignore path='draft.tmx'/></project>");
    write_map("draft.tmx", "<imagelayer><image source='sky.png'/></imagelayer>");
    write_map("a.tmx", "<properties><property name='p' type='file' value='portrait.png'/>"
                       "</properties>" USES_TILES CELLS("1,2"));
    assert_lists("--unused .",
                 "old.tsx: no level uses this tileset\nstray.png: no level uses this image\n");
    assert_fails("--unused menus", 1, "no levels");
    write_text("b.tmx", "<map");
    assert_fails("--unused .", 1, "nothing is called unused");
}

DEFINE_TEST(images_that_are_not_like_the_levels_own_are_only_counted)
{
    for (int i = 0; i < 12; i++) {
        g_autofree char *name = g_strdup_printf("monster_%d.png", i);
        write_png(name, "r", 1);
    }
    write_png("map_sky.png", "r", 1);
    write_png("map_sea.png", "r", 1);
    write_map("a.tmx", "<imagelayer><image source='map_sky.png'/></imagelayer>");
    assert_lists("--unused .", "map_sea.png: no level uses this image\n");
    g_autoptr(Outcome) outcome = run_diorama("files --unused .");
    assert_contains(outcome->err, "not listed: 12 images");
}

#define SHEET(size, image)                                                                         \
    "<tileset firstgid='1' name='t' tilewidth='" #size "' tileheight='4'><image source='" image    \
    "'/></tileset>"

DEFINE_TEST(tiles_whose_use_cannot_be_traced_are_not_called_unused)
{
    write_png("wide.png", "rgbr", 4);
    write_map("a.tmx", SHEET(4, "wide.png") CELLS("1,2"));
    assert_lists("--unused .", "a.tmx:2: no level uses 2 of the 4 tiles of \"t\": 2-3\n");
    write_map("b.tmx", SHEET(8, "wide.png") CELLS("2,2"));
    write_map("c.tmx", SHEET(4, "gone.png") CELLS("0,0"));
    assert_lists("--unused .", "");
}

DEFINE_TEST(cells_templates_animations_and_brushes_use_tiles)
{
    write_png("wide.png", "rgbrgbrgbr", 4);
    write_text("wide.tsx",
               "<tileset name='wide' tilewidth='4' tileheight='4'><image source='wide.png'/>"
               "<tile id='0'><animation><frame tileid='2' duration='9'/></animation></tile>"
               "<wangsets><wangset tile='-1'><wangtile tileid='3' wangid='0,0,0,0,0,0,0,0'/>"
               "</wangset></wangsets></tileset>");
    write_text("o.tx",
               "<template><tileset firstgid='1' source='wide.tsx'/><object gid='5'/></template>");
    write_tiles("");
    write_map("a.tmx", USES_TILES "<tileset firstgid='3' source='wide.tsx'/>" CELLS("3,0"));
    write_json(
        "b.tmj", JSON_MAP_START
        "'tilesets':[{'firstgid':1,'name':'wide','image':'wide.png','tilewidth':4,"
        "'tileheight':4}],'layers':[{'type':'objectgroup','objects':[{'gid':2147483654}]}]}");
    assert_lists("--unused .",
                 "tiles.tsx:1: levels list the tileset \"t\", but place none of its tiles\n"
                 "wide.tsx:1: no level uses 5 of the 10 tiles of \"wide\": 1, 6-9\n");
    g_autoptr(Outcome) json = run_diorama("files --unused . --format json");
    assert_contains(json->out, "\"ids\"");
}

DEFINE_TEST(layers_rules_and_icons_of_ldtk_use_tiles)
{
    write_png("sheet.png", "rgbr rgbr", 2);
    write_png("spare.png", "r", 2);
    write_json("p.ldtk",
               "{'defs':{'tilesets':[{'uid':1,'identifier':'Sheet','relPath':'sheet.png',"
               "'tileGridSize':2,'__cWid':4,'__cHei':2,'enumTags':[{'tileIds':[3]}]},\n"
               "{'uid':2,'identifier':'Spare','relPath':'spare.png','tileGridSize':2}],"
               "'enums':[{'values':[{'tileRect':{'tilesetUid':1,'x':2,'y':2,'w':4,'h':2}}]}],"
               "'layers':[{'uid':1,'tilesetDefUid':1,'autoRuleGroups':[{'rules':["
               "{'tileRectsIds':[[1]]}]}]}]}," LEVELS(
                   LEVEL("One", 2, 2, LAYERS(TILES("", TILE(0, 0, 0, "'t':0,"))))) "}");
    assert_lists("--unused .",
                 "p.ldtk:2: levels list the tileset \"Spare\", but place none of its tiles\n"
                 "p.ldtk:1: no level uses 3 of the 8 tiles of \"Sheet\": 2, 4, 7\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_level_reads_its_parts_and_its_settings),
        TEST(make_follows_files_of_awkward_names),
        TEST(only_files_that_nothing_reads_or_names_are_unused),
        TEST(images_that_are_not_like_the_levels_own_are_only_counted),
        TEST(tiles_whose_use_cannot_be_traced_are_not_called_unused),
        TEST(cells_templates_animations_and_brushes_use_tiles),
        TEST(layers_rules_and_icons_of_ldtk_use_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
