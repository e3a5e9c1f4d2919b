#include "support/map_fixtures.h"

#include <string.h>

#include "base/text.h"
#include "export/html.h"

#define ATLAS "out/diorama-atlas/"

static void assert_succeeds(const char *script)
{
    g_autoptr(Outcome) outcome = run_script(script);
    if (outcome->status != 0)
        fail_msg("%s%s", outcome->out, outcome->err);
}

/* A level of that size whose pattern repeats every 7 pixels, so that no two tiles are alike. */
static void write_pattern(const char *path, int width, int height, const char *more)
{
    write_png("pattern.png", "rgby.rr gbyrrg. byrgg.b r.ggbby yybrg.r gr.ybbr bbygr.g", 1);
    g_autofree char *grid = g_strdup_printf(
        "orientation='orthogonal' width='1' height='1' tilewidth='%d' tileheight='%d' %s", width,
        height, more);
    write_tmx(path, grid,
              "<imagelayer repeatx='1' repeaty='1'><image source='pattern.png'/></imagelayer>");
}

/* Returns how many tiles at full size there are. Together they must be the whole picture. */
static int assert_tiles_make_picture(const char *name)
{
    g_autofree char *whole_path = g_strdup_printf("out/%s.png", name);
    g_autoptr(Image) whole = read_png(whole_path);
    int count = 0;
    for (int row = 0, top = 0, height = 0; top < whole->canvas.height; row++, top += height) {
        for (int column = 0, left = 0; left < whole->canvas.width; column++, count++) {
            g_autofree char *path =
                g_strdup_printf(ATLAS "%s.tiles/1-%d-%d.png", name, column, row);
            g_autoptr(Image) tile = read_png(path);
            Rect place = {left, top, tile->canvas.width, tile->canvas.height};
            assert_true(rect_contains(image_rect(whole), place));
            Canvas wanted = canvas_part(whole->canvas, place);
            for (int y = 0; y < place.height; y++)
                assert_int_equal(memcmp(tile->canvas.pixels + y * tile->canvas.stride,
                                        wanted.pixels + y * wanted.stride,
                                        (size_t)place.width * sizeof(Pixel)),
                                 0);
            left += place.width;
            height = place.height;
        }
    }
    return count;
}

DEFINE_TEST(the_tiles_make_up_the_picture_which_is_that_of_a_plain_batch)
{
    write_pattern("clear.tmx", 2100, 1001, "");
    write_pattern("opaque.tmx", 600, 2500, "backgroundcolor='#ffffff'");
    write_pattern("wide.tmx", 8200, 30, "");
    write_pattern("small.tmx", 900, 40, "");
    assert_render_says("clear.tmx opaque.tmx wide.tmx small.tmx -o out --gallery", 0, "*4 of 4*");
    assert_int_equal(assert_tiles_make_picture("clear.tmx"), 3);
    assert_int_equal(assert_tiles_make_picture("opaque.tmx"), 2);
    assert_int_equal(assert_tiles_make_picture("wide.tmx"), 9);
    assert_false(g_file_test(ATLAS "small.tmx.tiles", G_FILE_TEST_EXISTS));
    g_autoptr(Image) quarter = read_png(ATLAS "clear.tmx.tiles/4-0-0.png");
    assert_size(quarter, 525, 251);
    assert_render_says("clear.tmx -o plain.png", 0, "*");
    assert_same_bytes("plain.png", "out/clear.tmx.png");
}

DEFINE_TEST(each_level_of_an_ldtk_project_has_a_card_and_a_picture_without_its_neighbours)
{
    write_json("p.ldtk",
               "{'defs':{},'worldLayout':'Free','levels':["
               "{'identifier':'../<i>','pxWid':4,'pxHei':2,'__bgColor':'#dc1e1e'},"
               "{'identifier':'../<I>','pxWid':2,'pxHei':4,'worldX':2,'__bgColor':'#283ce6'}]}");
    assert_render_says("p.ldtk -o out --gallery", 0, "Drew 1 of 1*");
    assert_file_shows(ATLAS "p.ldtk/____i_.png", "rr");
    assert_file_shows(ATLAS "p.ldtk/____I_-2.png", "b b");
    g_autofree char *page = read_text("out/index.html");
    assert_contains(page, "<h2>p.ldtk</h2>");
    assert_contains(page, "<h2>../&lt;i&gt;</h2><p class=\"path\">p.ldtk</p>");

    assert_render_says("p.ldtk -o one --gallery --level '../<I>'", 0, "Drew 1 of 1*");
    g_autofree char *one = read_text("one/index.html");
    assert_contains(one, "<h2>p.ldtk</h2><p>../&lt;I&gt;</p>");
}

DEFINE_TEST(a_worlds_map_is_drawn_once_whether_or_not_it_is_in_the_batch)
{
    write_cell("a.tmx", 'r');
    write_cell("b.tmx", 'g');
    write_json("w.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx','x':2}]}");
    assert_render_says("w.world a.tmx -o out --gallery", 0, "Drew 2 of 2*");
    assert_file_shows("out/w.world.png", "rg");
    assert_files(ATLAS "w.world", "b.png b.thumb.png");
    assert_file_shows(ATLAS "w.world/b.png", "g");
    g_autofree char *data = read_text(ATLAS "data.js");
    assert_contains(data, "\"parts\":[{\"level\":2,\"box\":[0,0,2,2],\"depth\":0},"
                          "{\"level\":1,\"box\":[2,0,2,2],\"depth\":0}]");
}

DEFINE_TEST(a_second_run_gives_the_same_files_and_spares_those_of_the_user)
{
    write_pattern("a.tmx", 2100, 40, "");
    assert_succeeds("set -e; \"$DIORAMA\" render a.tmx -o out --gallery -j 1; cp -r out first;"
                    "\"$DIORAMA\" render a.tmx -o out --gallery -j 4; diff -r first out");
    static const char *const files[] = {ATLAS "data.js", ATLAS "atlas.css", ATLAS "atlas.js",
                                        ATLAS "a.tmx.tiles/1-0-0.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_text(files[i], "mine");
        assert_render_says("a.tmx -o out --gallery", 1, "*will not write over*");
        g_autofree char *text = read_text(files[i]);
        assert_string_equal(text, "mine");
        write_text(files[i], "%s", "");
    }
    write_text("other/diorama-atlas/notes.txt", "mine");
    assert_render_says("a.tmx -o other --gallery", 1, "*not a folder that Diorama made*");
    assert_files("other", "diorama-atlas/notes.txt");
}

DEFINE_TEST(without_leaflet_it_says_so_and_the_cards_link_to_the_pictures)
{
    write_cell("a.tmx", 'r');
    g_autoptr(Outcome) outcome =
        run_script("XDG_DATA_DIRS=$PWD \"$DIORAMA\" render a.tmx -o out --gallery");
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->err, "install Leaflet");
    g_autofree char *page = read_text("out/index.html");
    assert_contains(page, "href=\"./a.tmx.png\"");
    assert_null(strstr(page, "leaflet"));
}

DEFINE_TEST(nothing_outside_the_root_nothing_hidden_and_no_folder_of_the_machine_is_published)
{
    g_autofree char *here = g_get_current_dir();
    write_tmx("outside/far.tmx", SQUARES(1, 1),
              "<objectgroup><object name='secret'/></objectgroup>");
    write_json("game/w.world", "{'maps':[{'fileName':'../outside/far.tmx'}]}");
    write_tmx("game/art.tmx", SQUARES(1, 1),
              "<imagelayer><image source='%s/outside/t.png'/></imagelayer>", here);
    write_tmx("game/a.tmx", SQUARES(1, 1),
              "<objectgroup><object name='shown'><properties>"
              "<property name='to' value='%s/outside/far.tmx'/></properties></object></objectgroup>"
              "<objectgroup name='notes'><object name='secret'/></objectgroup>",
              here);
    assert_succeeds("git init -q game; \"$DIORAMA\" render \"$PWD/game\" -o \"$PWD/out\" --gallery"
                    " --hide-layer notes; grep -q shown " ATLAS "data.js &&"
                    " grep -q 't.png' out/index.html &&"
                    " ! grep -r -e secret -e outside/ -e \"${PWD##*/}\" out");
}

DEFINE_TEST(a_public_text_keeps_only_the_file_name_of_a_path_that_leaves_the_project)
{
    static const char *const texts[][2] = {
        {"cannot read \"/home/a b/c.png\": gone", "cannot read \"…/c.png\": gone"},
        {"/home/me/a.tmx and /srv/b.tmx differ", "…/a.tmx and …/b.tmx differ"},
        {"in C:\\Users\\me\\a.png", "in …/a.png"},
        {"\"file:///home/me/a.png\"", "\"…/a.png\""},
        {"\"../../me/a.png\"", "\"…/a.png\""},
        {"art/trees/a.png </map> 1 / 2 / 3", "art/trees/a.png </map> 1 / 2 / 3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *public = html_public_text(texts[i][0]);
        assert_string_equal(public, texts[i][1]);
    }
}

#define OBJECT_TO(name, to)                                                                        \
    "<object name='" name                                                                          \
    "' x='2' width='2' height='2'><properties><property name='leads' value='" to "'/>"             \
    "<property name='count' type='int' value='" name "-count'/></properties></object>"

DEFINE_TEST(a_hidden_object_keeps_its_door_but_not_its_texts)
{
    write_text("game/diorama.xml", "<project version='1'><door property='leads'/></project>");
    write_cell("game/b.tmx", 'r');
    write_json("game/w.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx','x':8}]}");
    write_tmx("game/a.tmx", SQUARES(2, 1),
              "<objectgroup name='notes' visible='0'>" OBJECT_TO("secret", "b.tmx")
                  OBJECT_TO("secret2", "secret.tmx") "</objectgroup>");
    assert_succeeds("\"$DIORAMA\" render game -o out --gallery && ! grep -r secret out");
    g_autofree char *data = read_text(ATLAS "data.js");
    assert_contains(data, "\"doors\":[{\"to\":1,\"box\":[2,0,2,2]},{\"target\":\"a level\"");
    assert_contains(data, "broken-link in a hidden object");

    assert_succeeds("\"$DIORAMA\" render game -o out --gallery --hide-layer notes &&"
                    " ! grep -e secret -e '\"to\"' -e broken-link out/index.html " ATLAS "data.js");
    assert_succeeds("\"$DIORAMA\" render game -o out --gallery --ignore-visibility &&"
                    " grep -q '\"name\":\"secret\"' " ATLAS "data.js");
}

DEFINE_TEST(a_fault_within_an_object_is_marked_there_and_tells_nothing_hidden)
{
    write_text("game/diorama.xml",
               "<project version='1'><door property='leads' at='{self.spot}'/></project>");
    /* The missing image is an error that drawing excuses. */
    write_tmx("game/one-line.tmx", SQUARES(2, 1),
              "<objectgroup visible='0'><object name='secrets'>"
              "<text fontfamily='secret font'>x</text></object><object template='secret.tx'/>"
              "</objectgroup><imagelayer visible='0'><image source='gone.png'/></imagelayer>");
    write_tmx("game/lines.tmx", SQUARES(2, 1),
              "<objectgroup>\n"
              "<object x='2' width='2' height='2'><properties>"
              "<property name='leads' value='one-line.tmx'/><property name='spot' value='secrest'/>"
              "</properties></object>\n"
              "<object x='4' width='3' height='3'><properties>\n"
              "<property name='key' type='object' value='77'/>\n"
              "</properties></object></objectgroup>");
    assert_succeeds("\"$DIORAMA\" render game -o out --gallery && ! grep -r secret out");
    g_autofree char *data = read_text(ATLAS "data.js");
    assert_contains(data, "has no such object\",\"kind\":\"error\",\"box\":[2,0,2,2]");
    assert_contains(data, "the map does not have\",\"kind\":\"warning\",\"box\":[4,0,3,3]");
}

DEFINE_TEST(a_scene_leads_to_its_first_map_and_each_go_is_a_door)
{
    write_text("game/game.xml",
               "<scene version='1' width='8' height='8'><map src='maps/a.tmx'/><rect id='hero' "
               "width='1' height='1'/>"
               "<on touch='hero' with='exit'><go map='{other.next}.tmx' at='{other.spot}'/></on>"
               "<on key='Q'><go to='over.xml'/></on></scene>");
    write_text("game/over.xml", "<scene version='1' width='8' height='8'/>");
    static const char exit[] = "<objectgroup><object type='exit' x='2' width='2' "
                               "height='2'><properties><property name='next' value='%s'/>"
                               "<property name='spot' value='%s'/></properties></object><object "
                               "name='mat' x='4' width='2' height='2'/></objectgroup>";
    write_tmx("game/maps/a.tmx", SQUARES(4, 1), exit, "b", "mat");
    write_tmx("game/maps/b.tmx", SQUARES(4, 1), exit, "a", "rug");
    assert_render_says("./game -o out --gallery", 0, "*4 of 4*");
    g_autofree char *data = read_text(ATLAS "data.js");
    assert_contains(data, "\"doors\":[{\"to\":1},{\"to\":3}],\"faults\":[]");
    assert_contains(data, "\"doors\":[{\"to\":2,\"arrival\":[4,0,2,2],\"box\":[2,0,2,2]}]");
    assert_contains(data,
                    "\"doors\":[{\"to\":1,\"box\":[2,0,2,2]}],\"faults\":[{\"text\":\"b.tmx:");
}

DEFINE_TEST(a_fault_in_a_hidden_layer_has_no_message_however_the_file_is_laid_out)
{
    static const char *const ends_of_lines[] = {"", "\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ends_of_lines); i++) {
        g_autofree char *layers = text_replace(
            "<layer name='secret1' visible='0' width='1' height='1'>|<data "
            "encoding='csv'>900</data>"
            "</layer>|<imagelayer visible='0'>|<image source='secret2.png'/></imagelayer>|"
            "<group name='notes' visible='0'>|<objectgroup>|<properties>|"
            "<property name='secret3' type='int' value='x'/></properties>|<object secret4='1'/>"
            "</objectgroup></group>|<objectgroup>|<object shown1='1'/></objectgroup>",
            "|", ends_of_lines[i]);
        write_tmx("game/a.tmx", SQUARES(1, 1), "%s", layers);
        g_autofree char *json = text_replace(
            "{'type':'map','orientation':'orthogonal','width':1,'height':1,'tilewidth':2,"
            "'tileheight':2,'tilesets':[],'layers':[|{'id':1,'objects':[|{'id':5}|],|"
            "'properties':[{'name':'secret5','type':'object','value':77}],|"
            "'type':'objectgroup','visible':false}],|'nextobjectid':2}",
            "|", ends_of_lines[i]);
        write_json("game/b.tmj", "%s", json);
        assert_succeeds("\"$DIORAMA\" render game -o out --gallery && ! grep -r secret out");
        g_autofree char *page = read_text("out/index.html");
        assert_contains(page, "missing-tile in a hidden layer");
        assert_contains(page, "missing-file in a hidden layer");
        assert_contains(page, "bad-value in a hidden layer");
        assert_contains(page, "unknown-attribute in a hidden object");
        assert_contains(page, "dangling-reference in a hidden layer");
        assert_contains(page, "shown1");
        assert_contains(page, "nextobjectid is 2");

        assert_succeeds("\"$DIORAMA\" render game -o out --gallery --hide-layer notes &&"
                        " ! grep -e bad-value -e unknown-attribute out/index.html");
    }
    assert_succeeds("\"$DIORAMA\" render game/b.tmj -o out --gallery --ignore-visibility &&"
                    " grep -q secret5 out/index.html");
}

DEFINE_TEST(a_level_that_does_not_load_tells_why_but_nothing_hidden)
{
    write_tmx("a.tmx", SQUARES(1, 1) " backgroundcolor='secret'",
              "<imagelayer visible='0'><image source='secret.png'/></imagelayer>");
    assert_render_says("a.tmx -o out --gallery", 1, "*secret.png*");
    g_autofree char *page = read_text("out/index.html");
    assert_contains(page, "backgroundcolor");
    assert_contains(page, "missing-file in something that may be hidden");
    assert_null(strstr(page, "secret"));

    write_tmx("a.tmx", SQUARES(1, 1),
              "<imagelayer visible='0'><image source='secret.png'/></imagelayer>");
    write_text("s.xml", "<scene version='1' width='8' height='8'><map src='a.tmx'/></scene>");
    assert_render_says("s.xml -o out --gallery --ticks 1", 1, "*secret.png*");
    assert_succeeds("grep -q 'may be hidden' out/index.html && ! grep -r secret out");
    assert_render_says("s.xml -o out --gallery --ticks 1 --ignore-visibility", 1, "*secret.png*");
    assert_succeeds("grep -q secret.png out/index.html");

    write_text("s.xml", "<scene version='1' width='8' height='8'><group visible='false'><text "
                        "x='secret'>a</text></group></scene>");
    assert_render_says("s.xml -o out --gallery", 1, "*secret*");
    assert_succeeds("! grep -r secret out");

    write_tmx("a.tmx", SQUARES(1, 1), "<imagelayer><image source='shown.png'/></imagelayer>");
    assert_render_says("a.tmx -o out --gallery --ticks 1", 1, "*shown.png*");
    assert_succeeds("grep -q shown.png out/index.html");
}

DEFINE_TEST(a_lost_goal_does_not_name_the_hidden_gate_in_its_way)
{
    write_text("game/diorama.xml", "<project version='1'><walk mode='top-down'/><walls of='rock'/>"
                                   "<reach goals='gem' allow-leaks='true'/></project>");
    write_tmx("game/a.tmx",
              "orientation='orthogonal' width='7' height='1' tilewidth='16' tileheight='16'",
              "<objectgroup><object name='start' width='16' height='16'/>"
              "<object name='gem' x='96' width='16' height='16'/></objectgroup>"
              "<objectgroup visible='0'>"
              "<object name='secret' class='rock' x='48' y='-160' width='16' height='320'/>"
              "</objectgroup>");
    assert_succeeds("\"$DIORAMA\" check game 2>&1 | grep -q 'cannot use the \"secret\"' &&"
                    " \"$DIORAMA\" render game -o out --gallery && ! grep -r secret out");
    g_autofree char *data = read_text(ATLAS "data.js");
    assert_contains(
        data,
        "involves something hidden; diorama check says more\",\"kind\":\"lost\",\"box\":[96,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_tiles_make_up_the_picture_which_is_that_of_a_plain_batch),
        TEST(each_level_of_an_ldtk_project_has_a_card_and_a_picture_without_its_neighbours),
        TEST(a_worlds_map_is_drawn_once_whether_or_not_it_is_in_the_batch),
        TEST(a_second_run_gives_the_same_files_and_spares_those_of_the_user),
        TEST(without_leaflet_it_says_so_and_the_cards_link_to_the_pictures),
        TEST(nothing_outside_the_root_nothing_hidden_and_no_folder_of_the_machine_is_published),
        TEST(a_public_text_keeps_only_the_file_name_of_a_path_that_leaves_the_project),
        TEST(a_hidden_object_keeps_its_door_but_not_its_texts),
        TEST(a_fault_within_an_object_is_marked_there_and_tells_nothing_hidden),
        TEST(a_scene_leads_to_its_first_map_and_each_go_is_a_door),
        TEST(a_fault_in_a_hidden_layer_has_no_message_however_the_file_is_laid_out),
        TEST(a_level_that_does_not_load_tells_why_but_nothing_hidden),
        TEST(a_lost_goal_does_not_name_the_hidden_gate_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
