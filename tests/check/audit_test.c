#include "support/check_levels.h"

DEFINE_TEST(repeated_ids_name_the_first_use)
{
    write_tiles("<tile id='0'/>\n<tile id='0'/>");
    write_map(
        "a.tmx", USES_TILES
        "\n" USES_TILES "\n"
        "<objectgroup id='1'><object id='1'/><object/><object id='0'/></objectgroup>\n"
        "<group id='1'><objectgroup><object id='0'/>\n<object id='1'/></objectgroup></group>");
    assert_faults("a.tmx", 0,
                  "a.tmx:3:10: warning: the tileset on line 2 already has the firstgid 1\n"
                  "a.tmx:6:9: warning: the object on line 4 already has the id 1\n"
                  "tiles.tsx:3:7: warning: the tile on line 2 already has the id 0");
}

DEFINE_TEST(the_repeated_ids_of_one_merge_are_one_warning)
{
    write_map("a.tmx", "<objectgroup><object id='1'/><object id='2'/>\n"
                       "<object id='1'/>\n<object id='2'/></objectgroup>");
    assert_faults(
        "a.tmx", 0,
        "a.tmx:3:9: warning: the object on line 2 already has the id 1 (2 objects repeat one)");
}

DEFINE_TEST(collision_shapes_have_ids_of_their_own)
{
    write_map("a.tmx", "<tileset firstgid='1'><tile id='0'><objectgroup id='1'><object id='1'/>"
                       "</objectgroup></tile></tileset>"
                       "<objectgroup id='1'><object id='1'/></objectgroup>");
    assert_faults("a.tmx", 0, "");
}

DEFINE_TEST(a_reference_may_point_forwards_or_at_nothing_but_not_dangle)
{
    write_map("a.tmx", "<properties><property name='later' type='object' value='5'/>"
                       "<property name='unset' type='object' value='0'/>\n"
                       "<property name='door' type='object' value='6'/></properties>"
                       "<objectgroup><object id='5'/></objectgroup>");
    assert_faults("a.tmx", 0, "a.tmx:3:*: warning: the property \"door\" refers to object 6, *");
}

DEFINE_TEST(a_property_holds_a_value_of_its_type)
{
    write_map("a.tmx", "<properties><property name='a' type='int' value='1.5'/>\n"
                       "<property name='b' type='bool' value='yes'/>\n"
                       "<property name='c' type='float' value='1.5'/></properties>");
    assert_faults(
        "a.tmx", 0,
        "a.tmx:2:*: warning: the property \"a\" is \"1.5\", but should be a whole number\n"
        "a.tmx:3:*: warning: the property \"b\" is \"yes\", but should be true or false");
}

static void write_file_property(const char *path, const char *value)
{
    g_autofree char *body = g_strdup_printf(
        "<properties><property name='p' type='file' value='%s'/></properties>", value);
    write_map(path, body);
}

DEFINE_TEST(file_properties_are_looked_for)
{
    static const char *const cases[][2] = {
        {"music/a.ogg", ""},
        {"music", ""},
        {"", ""},
        {"steam://run/1", ""},
        {"b.ogg", "*: warning: the property \"p\" names \"b.ogg\", which does not exist"},
        {"C:/b.ogg", "*: warning: * an absolute path that does not exist on this machine"},
        {"music\\a.ogg", "*: warning: * has backslashes*"},
        {"Music/A.ogg", "*: warning: * differs in letter case from the file maps/music/a.ogg"},
    };
    write_text("maps/music/a.ogg", "notes");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file_property("maps/a.tmx", cases[i][0]);
        assert_faults("maps/a.tmx", 0, cases[i][1]);
    }
}

DEFINE_TEST(a_file_property_cannot_probe_outside_the_root)
{
    write_file_property("maps/a.tmx", "../gone");
    assert_faults("maps", 0, "*does not exist");
    assert_faults("maps --root maps", 0, "");
}

DEFINE_TEST(an_absolute_path_is_a_warning_and_explains_an_error)
{
    write_tiles("");
    g_autofree char *here = g_get_current_dir();
    g_autofree char *body = g_strdup_printf("<tileset firstgid='1' source='%s/tiles.tsx'/>\n"
                                            "<tileset firstgid='9' source='%s/gone.tsx'/>",
                                            here, here);
    write_map("a.tmx", body);
    assert_faults("a.tmx", 1,
                  "a.tmx:2:*: warning: * is an absolute path, which works only on this machine\n"
                  "a.tmx:3:*: error: *gone.tsx*its path is absolute*");
}

DEFINE_TEST(only_check_compares_an_image_with_its_declared_size)
{
    write_png("tiles.png", "rg", 4);
    write_map("a.tmx", "<tileset firstgid='1' tilewidth='4' tileheight='4'>"
                       "<image source='tiles.png' width='12' height='4'/></tileset>");
    assert_faults(
        "a.tmx", 0,
        "a.tmx:2:*: warning: the image \"tiles.png\" is 8 pixels wide, not 12 as declared, *");
    g_autoptr(Outcome) render = run_diorama("render a.tmx -o a.png");
    assert_int_equal(render->status, 0);
    assert_null(strstr(render->err, "declared"));
}

DEFINE_TEST(ldtk_fields_are_audited_too)
{
    g_autofree char *project = g_strdelimit(
        g_strdup(
            "{'defs':{},'levels':[{'identifier':'L','pxWid':8,'pxHei':8,'layerInstances':[],"
            "'fieldInstances':[\n"
            "{'__identifier':'song','__type':'Array<FilePath>','__value':['a.ldtk','b.ogg']},\n"
            "{'__identifier':'boss','__type':'EntityRef','__value':{'entityIid':'e1'}}]}]}"),
        "'", '"');
    write_text("a.ldtk", "%s", project);
    assert_faults("a.ldtk", 0,
                  "a.ldtk:2:*: warning: the field \"song\" names \"b.ogg\", which does not exist\n"
                  "a.ldtk:3:*: warning: this field refers to the entity \"e1\", *");
}

DEFINE_TEST(a_walk_setting_that_play_rejects_is_an_error)
{
    write_text("map.tmx",
               "<map version='1.10' orientation='orthogonal' width='1' height='1' tilewidth='8' "
               "tileheight='8'>"
               "<properties><property name='walk-speed' value='fast'/></properties></map>");
    g_autoptr(Outcome) outcome = run_diorama("check map.tmx");
    assert_int_equal(outcome->status, 1);
    assert_contains(outcome->out, "should be tiles a second");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(repeated_ids_name_the_first_use),
        TEST(the_repeated_ids_of_one_merge_are_one_warning),
        TEST(collision_shapes_have_ids_of_their_own),
        TEST(a_reference_may_point_forwards_or_at_nothing_but_not_dangle),
        TEST(a_property_holds_a_value_of_its_type),
        TEST(file_properties_are_looked_for),
        TEST(a_file_property_cannot_probe_outside_the_root),
        TEST(an_absolute_path_is_a_warning_and_explains_an_error),
        TEST(only_check_compares_an_image_with_its_declared_size),
        TEST(ldtk_fields_are_audited_too),
        TEST(a_walk_setting_that_play_rejects_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
