#include "support/test.h"

#include "support/program.h"

/* The nodes start on line 2. */
static void write_scene(int width, int height, const char *nodes)
{
    write_text("a.xml", "<scene version='1' title='T' width='%d' height='%d'>\n%s\n</scene>\n",
               width, height, nodes);
}

static Rect inked_part(const char *nodes)
{
    write_scene(200, 100, nodes);
    g_autoptr(Image) image = rendered("a.xml");
    Rect ink = {0};
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 200; x++)
            if (pixel_at(image, x, y) != BLACK)
                ink = rect_union(ink, (Rect){x, y, 1, 1});
    return ink;
}

DEFINE_TEST(each_attribute_of_a_node_does_what_the_schema_says)
{
    const char *cases[][2] = {
        {"<rect id='é-1' x='1' y='1' width='2' height='1' fill='#dc1e1e'/>", "kkkk krrk"},
        {"<rect width='1' height='1' scale='2' scale-x='1.5' scale-y='0.5'/>", "wwwk kkkk"},
        {"<rect x='1' width='2' height='1' rotation='90' pivot-x='0' pivot-y='0'/>", "wkkk wkkk"},
        {"<rect width='4' height='2' visible='false'/><rect width='4' height='2' opacity='0'/>",
         "kkkk kkkk"},
        {"<rect width='4' height='1' fill='#fff0'/><rect x=' +1e0 ' width='1' height='1'/>",
         "kwkk kkkk"},
        {"<group x='1' z='1'><rect width='1' height='2' fill='#000'/></group><rect width='3' "
         "height='1'/>",
         "wkwk kkkk"},
        {"<sprite src='art/a.png' x='1'/>", "krgk kbyk"},
        {"<sprite src='art/a.png' flip-x='true'/><sprite src='art/a.png' x='2' flip-y='1'/>",
         "grby ybrg"},
        {"<sprite src='art/a.png' rotation='90'/>", "brkk ygkk"},
        {"<sprite src='art/a.png' width='4' height='2'/>", "rrgg bbyy"},
        {"<sprite src='art/a.png' height='4'/>", "rrgg rrgg"},
        {"<sprite src='art/a.png' frame-width='1' frame-height='1' frames='2' width='2'/>",
         "bbkk bbkk"},
        {"<map src='art/a.tmx' x='2'/>", "kkyk kkkr"},
    };
    write_png("art/a.png", "rg by", 1);
    write_text(
        "art/a.tmx",
        "<map orientation='orthogonal' width='2' height='2' tilewidth='1' tileheight='1'>"
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='a.png'/></tileset>"
        "<layer><data encoding='csv'>4,0,0,1</data></layer></map>");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_scene(4, 2, cases[i][0]);
        assert_renders("a.xml", 1, cases[i][1]);
    }
}

DEFINE_TEST(an_ellipse_leaves_the_background_in_its_corners)
{
    write_text("a.xml", "<scene width='50' height='25' background='#283ce6'><ellipse width='50' "
                        "height='25' fill='#f0c814'/></scene>");
    g_autoptr(Image) image = rendered("a.xml");
    assert_int_equal(pixel_at(image, 2, 2), BLUE);
    assert_int_equal(pixel_at(image, 2, 12), GOLD);
    assert_int_equal(pixel_at(image, 25, 23), GOLD);
}

DEFINE_TEST(sprites_step_through_sheets_ranges_and_lists)
{
    write_png("sheet.png", "rg by", 1);
    write_png("w.png", "w", 1);
    write_png("r.png", "r", 1);
    write_scene(3, 1,
                "<sprite src='sheet.png' frame-width='1' frame-height='1'/>"
                "<sprite x='1' src='sheet.png' frame-width='1' frame-height='1' frames='3-2 0' "
                "frame-time='0.2s'/>"
                "<sprite x='2' frame-time='50ms'><frame src='w.png' time='300ms'/><frame "
                "src='r.png'/></sprite>");
    assert_plays("a.xml", 5, 1, "ryw");
    assert_plays("a.xml", 6, 1, "gyw");
    assert_plays("a.xml", 18, 1, "ybr");
    assert_plays("a.xml", 24, 1, "rrw");
}

DEFINE_TEST(sprites_that_differ_in_one_thing_do_not_share_an_animation)
{
    write_png("a.png", "rg", 1);
    write_png("b.png", "by", 1);
    write_scene(6, 1,
                "<sprite src='a.png' frame-width='1'/>"
                "<sprite x='1' src='a.png' frame-width='1'/>"
                "<sprite x='2' src='b.png' frame-width='1'/>"
                "<sprite x='3' src='a.png' frame-width='1' frames='1 0'/>"
                "<sprite x='4' src='a.png' frame-width='1' frame-time='200ms'/>"
                "<sprite x='5' src='a.png' frame-width='1' loop='false'/>");
    assert_plays("a.xml", 12, 1, "rrbggg");
}

DEFINE_TEST(behaviours_are_read_with_their_speeds)
{
    write_scene(4, 3,
                "<rect width='1' height='1'><wrap/><move vx='60' vy='30'/></rect>"
                "<rect width='1' height='1' y='2'><steer speed='9' left='A' right='D' up='' "
                "down='S'/></rect>");
    assert_plays("a.xml", 2, 1, "kkkk kkwk wkkk");
}

DEFINE_TEST(text_follows_its_size_style_width_and_alignment)
{
    Rect plain = inked_part("<text size='20'>\n    Hill\n  </text>");
    assert_in_range(plain.x, 1, 2);
    assert_in_range(plain.height, 15, 17);
    assert_in_range(inked_part("<text size='40'>Hill</text>").height, 30, 32);
    assert_true(inked_part("<text size='20' bold='true'>Hill</text>").width > plain.width + 2);
    assert_true(inked_part("<text size='20' italic='true'>l</text>").width >
                inked_part("<text size='20'>l</text>").width);
    assert_true(inked_part("<text size='20' font='DejaVu Sans Mono'>Hill</text>").width > 42);
    assert_true(inked_part("<text size='20' width='40'>Hill Hill</text>").height >
                2 * plain.height);
    Rect centred = inked_part("<text size='20' width='200' align='center'>Hill</text>");
    Rect right = inked_part("<text size='20' width='200' align='right'>Hill</text>");
    assert_in_range(centred.x + centred.width / 2, 98, 102);
    assert_in_range(right.x + right.width, 197, 200);

    write_scene(10, 10, "<text y='-10' size='40' fill='#dc1e1e'>█</text>");
    assert_renders("a.xml", 10, "r");
}

DEFINE_TEST(one_run_names_every_fault_at_its_line_and_column)
{
    write_scene(9, 9,
                "  <rect widht='4' height='4'/>\n"
                "  <elipse/>\n"
                "  <text id='é' align='centre'\n"
                "        fill='red'>x</text>\n"
                "  <sprite src='absent.png' opacity='1,5'/>");
    assert_faults("a.xml", 1,
                  "a.xml:2:3: error: <rect> needs the attribute \"width\"\n"
                  "a.xml:2:9: error: <rect> has no attribute \"widht\"; did you mean \"width\"?\n"
                  "a.xml:3:3: error: <scene> cannot hold <elipse>; did you mean \"ellipse\"?\n"
                  "a.xml:4:16: error: align=\"centre\" should be *; did you mean \"center\"?\n"
                  "a.xml:5:9: error: fill=\"red\" should be a colour*\n"
                  "a.xml:6:11: error: cannot read the image \"absent.png\": there is no such file\n"
                  "a.xml:6:28: error: opacity=\"1,5\" should be a number from 0 to 1*");
}

DEFINE_TEST(each_kind_of_mistake_has_a_message_of_its_own)
{
    const char *cases[][2] = {
        {"<group x='NaN'/>", "a.xml:2:8: error: x=\"NaN\" should be a number*"},
        {"<group x='INF'/>", "a.xml:2:8: error: x=\"INF\" should be a number*"},
        {"<group scale='-1'/>", "a.xml:2:8: error: scale=\"-1\" should be *"},
        {"<group id='a b'/>", "a.xml:2:8: error: id=\"a b\" should be a name*"},
        {"<group frozen='yes'/>", "a.xml:2:8: error: frozen=\"yes\" should be true or false"},
        {"<group>words</group>", "a.xml:2:1: error: <group> cannot hold text"},
        {"<group><wrap/><wrap/></group>", "a.xml:2:15: error: this <group> already has a <wrap>"},
        {"<group><steer speed='1' up='Spaec'/></group>",
         "a.xml:2:25: error: *did you mean \"Space\"?"},
        {"<sprite/>", "a.xml:2:1: error: <sprite> needs either *"},
        {"<sprite frame-time='100' src='a.png'/>",
         "a.xml:2:9: error: frame-time=\"100\" should be a time*"},
        {"<sprite frames='0-1' src='a.png'/>",
         "a.xml:2:9: error: frames=\"0-1\" should be *0 to 0"},
        {"<sprite frame-width='5' src='a.png'/>",
         "a.xml:2:9: error: a frame of 5x4 does not fit*4x4"},
        {"<map src='a.xml'/>", "a.xml:2:6: error: \"a.xml\" is not a map"},
    };
    write_png("a.png", "r", 4);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_scene(9, 9, cases[i][0]);
        assert_faults("a.xml", 1, cases[i][1]);
    }
    write_text("a.xml", "<scene version='2' width='0' height='1'/>");
    assert_faults("a.xml", 1, "a.xml:1:8: error: version=\"2\"*\na.xml:1:20: error: width=\"0\"*");
}

DEFINE_TEST(a_missing_font_is_a_warning_that_only_strict_fails_on)
{
    write_scene(9, 9, "<text font='absent.ttf'>a</text>\n<text font='No Such'>a</text>");
    const char *lines = "a.xml:2:7: warning: *\"absent.ttf\"*\na.xml:3:7: warning: *\"No Such\"*";
    assert_faults("a.xml", 0, lines);
    assert_faults("--strict a.xml", 1, lines);
}

DEFINE_TEST(the_demo_has_no_fault)
{
    g_autofree char *demo = g_shell_quote(project_path("scenes/demo.xml"));
    assert_faults(demo, 0, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_attribute_of_a_node_does_what_the_schema_says),
        TEST(an_ellipse_leaves_the_background_in_its_corners),
        TEST(sprites_step_through_sheets_ranges_and_lists),
        TEST(sprites_that_differ_in_one_thing_do_not_share_an_animation),
        TEST(behaviours_are_read_with_their_speeds),
        TEST(text_follows_its_size_style_width_and_alignment),
        TEST(one_run_names_every_fault_at_its_line_and_column),
        TEST(each_kind_of_mistake_has_a_message_of_its_own),
        TEST(a_missing_font_is_a_warning_that_only_strict_fails_on),
        TEST(the_demo_has_no_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
