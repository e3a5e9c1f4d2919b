#include "support/map_fixtures.h"

#define ROOM GRID(orthogonal, 1, 1, 80, 60)

/* What a red layer's shapes are drawn with. */
#define LINE 0xffff0000U
#define FILL 0x32320000U

static Image *draw_objects(const char *objects)
{
    write_tmx("a.tmx", ROOM, SHEET "<objectgroup color='#ff0000'>%s</objectgroup>", objects);
    return rendered("a.tmx --shapes");
}

static Image *draw_text(const char *attributes, const char *text)
{
    write_tmx("a.tmx", GRID(orthogonal, 1, 1, 200, 100),
              "<objectgroup><object x='10' y='10' width='160' height='80'><text "
              "%s>%s</text></object></objectgroup>",
              attributes, text);
    return rendered("a.tmx");
}

static Rect ink_of_text(const char *attributes, const char *text)
{
    g_autoptr(Image) image = draw_text(attributes, text);
    Rect ink = {0};
    for (int y = 0; y < image->canvas.height; y++)
        for (int x = 0; x < image->canvas.width; x++)
            if (pixel_at(image, x, y) != CLEAR)
                ink = rect_union(ink, (Rect){x, y, 1, 1});
    assert_false(rect_is_empty(ink));
    return ink;
}

DEFINE_TEST(each_shape_has_its_own_outline_and_a_faint_fill)
{
    const struct {
        const char *object;
        int line[2], inside[2], outside[2];
    } cases[] = {
        {"width='60' height='30'>", {40, 10}, {13, 13}, {5, 5}},
        {"width='60' height='30'><ellipse/>", {40, 10}, {40, 25}, {19, 11}},
        {"width='60' height='30'><capsule/>", {27, 10}, {22, 14}, {11, 11}},
        {"><polygon points='0,0 60,0 0,40'/>", {10, 30}, {25, 20}, {60, 40}},
        {">", {10, 0}, {10, 10}, {25, 10}},
        {"width='30' height='8' rotation='90'>", {10, 25}, {6, 25}, {25, 14}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *object =
            g_strdup_printf("<object x='10' y='10' %s</object>", cases[i].object);
        g_autoptr(Image) image = draw_objects(object);
        assert_pixel(image, cases[i].inside[0], cases[i].inside[1], FILL);
        assert_pixel(image, cases[i].outside[0], cases[i].outside[1], CLEAR);
        assert_true(pixels_are_near(pixel_at(image, cases[i].line[0], cases[i].line[1]), LINE, 24));
        g_autoptr(Image) plain = rendered("a.tmx");
        assert_int_equal(count_pixels(plain, CLEAR), 80 * 60);
    }
}

DEFINE_TEST(a_polyline_is_open_and_has_a_shadow)
{
    g_autoptr(Image) image =
        draw_objects("<object x='10' y='10'><polyline points='0,0 60,0 0,40'/></object>");
    assert_pixel(image, 40, 10, LINE);
    assert_pixel(image, 40, 11, BLACK);
    assert_pixel(image, 10, 30, CLEAR);
    assert_pixel(image, 25, 20, CLEAR);
}

DEFINE_TEST(a_point_is_a_pin_that_stands_on_its_place)
{
    g_autoptr(Image) image = draw_objects("<object x='40' y='40'><point/></object>");
    assert_pixel(image, 40, 20, LINE);
    assert_pixel(image, 40, 29, FILL);
    assert_pixel(image, 40, 45, CLEAR);
}

DEFINE_TEST(an_objects_opacity_multiplies_with_its_layers)
{
    write_tmx("a.tmx", SQUARES(1, 1),
              SHEET
              "<objectgroup opacity='0.5'><object gid='1' y='2' opacity='0.5'/></objectgroup>");
    g_autoptr(Image) image = rendered("a.tmx");
    assert_pixel(image, 0, 0, 0x40370808);
}

DEFINE_TEST(text_is_aligned_in_its_box)
{
    Rect start = ink_of_text("", "HH");
    Rect middle = ink_of_text("halign='center' valign='center'", "HH");
    Rect end = ink_of_text("halign='right' valign='bottom'", "HH");
    assert_in_range(start.x, 10, 13);
    assert_in_range(start.y, 10, 16);
    assert_near(middle.x + middle.width / 2.0, 90, 2);
    assert_near(middle.y + middle.height / 2.0, 50, 2);
    assert_in_range(end.x + end.width, 167, 170);
    assert_in_range(end.y + end.height, 84, 90);
}

DEFINE_TEST(text_wraps_if_asked_and_is_otherwise_cut_at_its_box)
{
    const char *words = "HHHH HHHH HHHH HHHH HHHH";
    Rect cut = ink_of_text("", words);
    assert_in_range(cut.x + cut.width, 160, 170);
    assert_in_range(cut.height, 10, 16);
    assert_in_range(ink_of_text("wrap='1'", words).height, 28, 60);
}

DEFINE_TEST(text_takes_its_size_style_and_colour)
{
    Rect plain = ink_of_text("", "nnnn");
    assert_near(ink_of_text("pixelsize='32'", "nnnn").width, 2 * plain.width, 5);
    assert_true(ink_of_text("bold='1'", "nnnn").width > plain.width);
    assert_true(ink_of_text("underline='1'", "nnnn").height > plain.height);
    assert_true(ink_of_text("italic='1' pixelsize='40'", "l").width >
                ink_of_text("pixelsize='40'", "l").width);
    assert_true(ink_of_text("strikeout='1'", "....").height > ink_of_text("", "....").height);
    assert_true(ink_of_text("kerning='0'", "AVAV").width > ink_of_text("", "AVAV").width);

    g_autoptr(Image) black = draw_text("pixelsize='60'", "H");
    g_autoptr(Image) green = draw_text("pixelsize='60' color='#1ec83c'", "H");
    assert_true(count_pixels(black, BLACK) > 100);
    assert_true(count_pixels(green, GREEN) > 100);
}

DEFINE_TEST(an_objects_own_shape_replaces_its_templates)
{
    write_text("line.tx", "<template><object><polyline points='0,0 9,0'/></object></template>");
    write_text("text.tx",
               "<template><object width='60' height='30'><text>A</text></object></template>");
    g_autoptr(Image) polygon = draw_objects(
        "<object template='line.tx' x='10' y='10'><polygon points='0,0 60,0 0,40'/></object>");
    assert_pixel(polygon, 25, 20, FILL);
    g_autoptr(Image) ellipse =
        draw_objects("<object template='text.tx' x='10' y='10'><ellipse/></object>");
    assert_pixel(ellipse, 40, 25, FILL);
}

DEFINE_TEST(zeros_leave_the_tile_and_the_size_to_the_template)
{
    write_text("a.tx", "<template>" SHEET "<object gid='3' width='8' height='6'/></template>");
    g_autoptr(Image) image =
        draw_objects("<object template='a.tx' gid='0' y='6' width='0' height='0'/>");
    assert_box(image, BLUE, (Rect){0, 0, 8, 6});
}

DEFINE_TEST(a_class_has_the_colour_that_the_nearest_project_gives_it)
{
    const char *spellings[] = {"class='door'", "type='door'", "class='' type='door'",
                               "template='door.tx'"};
    write_project("outer.tiled-project", "#ff0000ff");
    write_project("game/game.tiled-project", "#ff00ff00");
    write_text("game/maps/door.tx", "<template><object type='door'/></template>");
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        write_tmx("game/maps/a.tmx", ROOM,
                  "<objectgroup><object x='20' y='20' %s/><object x='50' y='20' "
                  "class='other'/></objectgroup>",
                  spellings[i]);
        g_autoptr(Image) image = rendered("game/maps/a.tmx --shapes");
        assert_pixel(image, 20, 10, 0xff00ff00);
        assert_pixel(image, 50, 10, 0xffa0a0a4);
    }
}

DEFINE_TEST(a_broken_project_is_only_a_warning)
{
    write_json("a.tiled-project", "{'folders':\n[,]}");
    write_cell("a.tmx", 'r');
    assert_faults("a.tmx", 0, "*a.tiled-project:2:*: warning: *the project's classes are left out");
    assert_renders("a.tmx", 2, "r");
}

DEFINE_TEST(a_classs_defaults_reach_a_templates_variable_unless_overridden)
{
    write_json("a.tiled-project", "{'propertyTypes':[{'type':'class','name':'slime','members':[{'"
                                  "name':'health','type':'int','value':7}]}]}");
    write_text("strong.tx", "<template><object type='slime'><properties><property name='health' "
                            "type='int' value='9'/></properties></object></template>");
    write_json("a.tmj", "{" JSON_SQUARES(
                            3, 1) "'layers':[{'type':'objectgroup','objects':["
                                  "{'type':'slime','x':1,'y':1,'point':true},{'template':'strong."
                                  "tx','x':3,'y':1,'point':true},"
                                  "{'template':'strong.tx','x':5,'y':1,'point':true,'properties':[{"
                                  "'name':'health','type':'int','value':2}]}]}]}");
    write_text("scene.xml", "<scene version='1' width='6' height='2'><template name='slime'><rect "
                            "width='2' height='2' fill='#000'><var name='health' value='1'/>"
                            "<on when='health = 7'><set node='self' fill='#dc1e1e'/></on><on "
                            "when='health = 9'><set node='self' fill='#1ec83c'/></on>"
                            "<on when='health = 2'><set node='self' "
                            "fill='#283ce6'/></on></rect></template><map src='a.tmj'/></scene>");
    assert_renders("scene.xml --ticks 2", 2, "rgb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_shape_has_its_own_outline_and_a_faint_fill),
        TEST(a_polyline_is_open_and_has_a_shadow),
        TEST(a_point_is_a_pin_that_stands_on_its_place),
        TEST(an_objects_opacity_multiplies_with_its_layers),
        TEST(text_is_aligned_in_its_box),
        TEST(text_wraps_if_asked_and_is_otherwise_cut_at_its_box),
        TEST(text_takes_its_size_style_and_colour),
        TEST(an_objects_own_shape_replaces_its_templates),
        TEST(zeros_leave_the_tile_and_the_size_to_the_template),
        TEST(a_class_has_the_colour_that_the_nearest_project_gives_it),
        TEST(a_broken_project_is_only_a_warning),
        TEST(a_classs_defaults_reach_a_templates_variable_unless_overridden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
