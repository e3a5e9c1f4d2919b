/* A fault in what is not drawn fails `check`, but is only a warning to `render`. */
#include "support/map_fixtures.h"

#define LOST_IMAGE "<image source='gone.png' width='2' height='2'/>"
#define SECOND_SET(body)                                                                           \
    "<tileset firstgid='9' name='u' tilewidth='2' tileheight='2'>" body "</tileset>"
#define STALE_ANIMATION                                                                            \
    "<tile id='1'><animation><frame tileid='40' duration='9'/></animation></tile>"

static void assert_excused(const char *file)
{
    g_autoptr(Outcome) checked = run_diorama("check %s", file);
    assert_int_equal(checked->status, 1);
    g_autofree char *arguments = g_strconcat(file, " -o a.png", NULL);
    assert_render_says(arguments, 0, "*: warning: *(it is not in the picture)*");
    assert_file_shows("a.png", "r");
}

DEFINE_TEST(what_is_unused_or_hidden_spoils_no_picture)
{
    static const char *const bodies[] = {
        SHEET "<tileset firstgid='9' source='gone.tsx'/>",
        SHEET SECOND_SET(LOST_IMAGE),
        SHEET SECOND_SET("<tile id='0'>" LOST_IMAGE "</tile>"),
        SHEET SECOND_SET(LOST_IMAGE) LAYER_WITH("visible='0'", "9"),
        SHEET_WITH(STALE_ANIMATION),
        SHEET_WITH("<tile id='0'><objectgroup><object template='gone.tx'/></objectgroup></tile>"),
        SHEET LAYER_WITH("visible='0'", "77"),
        SHEET LAYER_WITH("opacity='0'", "1,1"),
        SHEET "<group visible='0'><imagelayer>" LOST_IMAGE "</imagelayer></group>",
        SHEET "<objectgroup><object visible='0' template='gone.tx'/></objectgroup>",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        write_tmx("a.tmx", SQUARES(1, 1), "%s" LAYER("1"), bodies[i]);
        assert_excused("a.tmx");
    }
    write_json("a.world", "{'maps':[{'fileName':'a.tmx'}]}");
    assert_excused("a.world");
    write_tmx("outer.tmx", SQUARES(1, 1), "<imagelayer><image source='a.tmx'/></imagelayer>");
    assert_excused("outer.tmx");
}

DEFINE_TEST(what_is_drawn_still_does)
{
    static const char *const bodies[] = {
        SHEET "<tileset firstgid='9' source='gone.tsx'/>" LAYER("9"),
        SHEET SECOND_SET(LOST_IMAGE) "<objectgroup><object gid='9'/></objectgroup>",
        SHEET_WITH(STALE_ANIMATION) LAYER("2"),
        SECOND_SET("<tile id='0'><image source='t.png'/><animation><frame tileid='1' "
                   "duration='9'/></animation></tile><tile id='1'>" LOST_IMAGE "</tile>")
            LAYER("9"),
        SHEET
        "<objectgroup visible='0'><object template='bad.tx'/></objectgroup><objectgroup><object "
        "template='bad.tx'/></objectgroup>",
        SHEET "<tileset firstgid='x' source='t.tsx'/>" LAYER("0"),
    };
    write_text("bad.tx", "<template><object rotation='x'/></template>");
    write_text("t.tsx", "<tileset/>");
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        write_tmx("a.tmx", SQUARES(1, 1), "%s", bodies[i]);
        assert_render_says("a.tmx -o a.png", 1, "*: error: *");
        assert_false(g_file_test("a.png", G_FILE_TEST_EXISTS));
    }
}

DEFINE_TEST(the_options_decide_what_is_drawn)
{
    write_tmx("a.tmx", SQUARES(1, 1),
              "<imagelayer name='sketch' visible='0'>" LOST_IMAGE "</imagelayer>");
    assert_render_says("a.tmx -o a.png --ignore-visibility", 1, "*: error: *");
    assert_render_says("a.tmx -o a.png --ignore-visibility --hide-layer sketch", 0,
                       "*: warning: *");
}

DEFINE_TEST(a_scenes_sound_or_hidden_sprite_spoils_nothing_unless_it_is_played)
{
    write_text("a.xml", "<scene version='1' width='2' height='2' background='#dc1e1e'><on "
                        "after='9s'><sound src='gone.wav'/></on>"
                        "<sprite src='gone.png' visible='false'/></scene>");
    assert_excused("a.xml");
    assert_render_says("a.xml --ticks 1 -o a.png", 1,
                       "*warning: cannot read the sound*error: cannot read the image*");
}

DEFINE_TEST(an_ldtk_sheet_spoils_the_picture_if_any_layer_that_shows_uses_it)
{
    static const char project[] = "{'defs':{'tilesets':[{'uid':1,'relPath':'gone.png','"
                                  "tileGridSize':2}],'layers':[{'uid':1}]},"
                                  "'levels':[{'pxWid':2,'pxHei':2,'__bgColor':'#dc1e1e','"
                                  "layerInstances':[{'visible':%s,%s},{'visible':false,%s}]}]}";
    static const char layer[] =
        "'layerDefUid':1,'__gridSize':2,'__tilesetDefUid':1,'gridTiles':[{'px':[0,0],'src':[0,0]}]";
    write_json("a.ldtk", project, "false", layer, layer);
    assert_excused("a.ldtk");
    write_json("a.ldtk", project, "true", layer, layer);
    assert_render_says("a.ldtk -o a.png", 1, "*: error: *");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(what_is_unused_or_hidden_spoils_no_picture),
        TEST(what_is_drawn_still_does),
        TEST(the_options_decide_what_is_drawn),
        TEST(a_scenes_sound_or_hidden_sprite_spoils_nothing_unless_it_is_played),
        TEST(an_ldtk_sheet_spoils_the_picture_if_any_layer_that_shows_uses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
