#include "support/check_levels.h"

#define OLD_MAP                                                                                    \
    "<tileset firstgid='1' name='t' tilewidth='4' tileheight='4'><image source='tiles.png' "       \
    "trans='ff00ff'/><terraintypes><terrain name='a' tile='-1'/></terraintypes>"                   \
    "<tile id='0' terrain='0,,0,' probability='0.5'/><wangsets><wangset name='w' tile='-1'>"       \
    "<wangcornercolor name='' color='#ff0000' tile='-1' probability='1'/>"                         \
    "<wangtile tileid='0' wangid='0x10101010' hflip='true'/></wangset></wangsets></tileset>"       \
    "<layer name='l' width='2' height='1'><data><tile gid='1'/><tile/></data></layer>"             \
    "<objectgroup width='2' height='1'><object x='0' y='0'><ellipse>\n</ellipse></object>"         \
    "</objectgroup>"

#define NEW_MAP                                                                                    \
    "<editorsettings><export target='a.lua' format='lua'/></editorsettings><properties>"           \
    "<property name='l' type='list'><item type='int' value='1'/></property>"                       \
    "<property name='t'>two\nlines</property></properties><group mode='multiply' class='c'>"       \
    "<objectgroup><object id='1' opacity='0.5' "                                                   \
    "x='1e-05'><capsule/></object></objectgroup></group>"

static int run_xmllint(const char *schema, const char *file)
{
    char *command[] = {"xmllint",    "--noout", "--schema", (char *)project_path(schema),
                       (char *)file, NULL};
    int status = -1;
    assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                             NULL, NULL, NULL, NULL, &status, NULL));
    return status;
}

DEFINE_TEST(plain_xmllint_takes_the_schemas)
{
    g_autofree char *xmllint = g_find_program_in_path("xmllint");
    if (!xmllint)
        skip();
    write_map("old.tmx", OLD_MAP);
    write_map("new.tmx", NEW_MAP);
    write_text("a.tx", "<template>" USES_TILES "<object gid='1'/></template>");
    const char *const good[] = {"old.tmx", "new.tmx", "a.tx", project_path("scenes/harbour.tmx"),
                                project_path("assets/harbour/harbour.tsx")};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        assert_int_equal(run_xmllint("schemas/tiled.xsd", good[i]), 0);
    assert_int_equal(run_xmllint("schemas/scene.xsd", project_path("scenes/demo.xml")), 0);

    write_text("a.tmx",
               "<map orientation='ortho' width='2' height='1' tilewidth='4' tileheight='4'/>");
    assert_int_not_equal(run_xmllint("schemas/tiled.xsd", "a.tmx"), 0);
}

DEFINE_TEST(what_any_tiled_writes_has_no_fault)
{
    write_tiles("");
    write_map("old.tmx", OLD_MAP);
    write_map("new.tmx", NEW_MAP);
    g_autofree char *arguments = g_strdup_printf("--strict . '%s'", project_path("scenes"));
    assert_faults(arguments, 0, "");
}

DEFINE_TEST(what_tiled_would_pass_over_is_a_warning)
{
    write_map("a.tmx", "<layre/>\n<layer opacity='7' locked='yes'/>\n<group>stray</group>\n"
                       "<group>\n=======\n</group>\n<properties><property/></properties>");
    assert_faults("a.tmx", 0,
                  "a.tmx:2:1: warning: <map> cannot hold <layre>; did you mean \"layer\"?\n"
                  "a.tmx:3:8: warning: opacity=\"7\" should be a number from 0 to 1\n"
                  "a.tmx:3:20: warning: locked=\"yes\" should be 0 or 1\n"
                  "a.tmx:4:1: warning: <group> cannot hold text\n"
                  "a.tmx:5:1: warning: <group> still holds a marker of a merge conflict\n"
                  "a.tmx:8:13: warning: <property> needs the attribute \"name\"");
}

DEFINE_TEST(an_unknown_name_stands_once_with_a_count)
{
    write_map("a.tmx", "<objectgroup><object uid='1'/><object uid='2'/></objectgroup>");
    assert_faults("a.tmx", 0, "a.tmx:2:22: warning: *\"uid\"* (2 times in this file)");
}

DEFINE_TEST(what_schema_and_reader_both_see_is_one_error)
{
    write_map("a.tmx",
              "<layer visible='no'/>\n<objectgroup><object><polygon/></object></objectgroup>");
    assert_faults("a.tmx", 1,
                  "a.tmx:2:8: error: visible=\"no\" should be 0 or 1\n"
                  "a.tmx:3:22: error: <polygon> needs the attribute \"points\"");
}

DEFINE_TEST(json_is_held_to_the_same_schema)
{
    write_text("a.tmj", JSON_MAP_START
               "\"tilesets\":[],\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,0],\"startx\":0,\n"
               "\"opactiy\":1,\n\"locked\":3,\n\"propertes\":[{\"name\":\"a\"}],\n\"it's\":1}]}");
    assert_faults("a.tmj", 0,
                  "a.tmj:3:1: warning: this layer has no member \"opactiy\"; *\"opacity\"?\n"
                  "a.tmj:4:1: warning: \"locked\": 3 should be 0 or 1\n"
                  "a.tmj:5:1: warning: this layer has no member \"propertes\"; *\"properties\"?\n"
                  "a.tmj:6:1: warning: this layer has no member \"it's\"");
}

DEFINE_TEST(a_wang_set_is_checked_in_both_spellings)
{
    write_text(
        "a.tsj",
        "{\"type\":\"tileset\",\"tilewidth\":4,\"tileheight\":4,\"wangsets\":[{\"colors\":[{}],"
        "\n\"type\":\"cornr\",\"wangtiles\":[{"
        "\"tileid\":0,\"wangid\":[0,1,0,1,0,1,0,1]},"
        "{\"tileid\":1,\n\"wangid\":[0,1]},{\"tileid\":2,\n\"wangid\":[0,2,0,1,0,1,0,1]}]}]}");
    assert_faults("a.tsj", 0,
                  "a.tsj:2:1: warning: \"type\": \"cornr\" should be one of *\n"
                  "a.tsj:3:1: warning: \"wangid\": [0,1] should be eight * from 0 to 1\n"
                  "a.tsj:4:1: warning: \"wangid\": [0,2,0,1,0,1,0,1] should be eight *");
    write_tiles("<wangsets><wangset><wangcornercolor/><wangtile tileid='0'\nwangid='0x10201010'/>"
                "</wangset></wangsets>");
    assert_faults("tiles.tsx", 0, "tiles.tsx:3:1: warning: wangid=\"0x10201010\" should be *");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(plain_xmllint_takes_the_schemas),
        TEST(what_any_tiled_writes_has_no_fault),
        TEST(what_tiled_would_pass_over_is_a_warning),
        TEST(an_unknown_name_stands_once_with_a_count),
        TEST(what_schema_and_reader_both_see_is_one_error),
        TEST(json_is_held_to_the_same_schema),
        TEST(a_wang_set_is_checked_in_both_spellings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
