#include "support/diffing.h"

static const Pixel CHANGED = 0xffff00ff;
static const Pixel ADDED = 0xff00ff00;
static const Pixel REMOVED = 0xffff0000;
static const Pixel DIMMED_RED = 0xff413535;

/* The map of 4x2 cells is enlarged eight times, so a cell takes 16 pixels. */
enum { LEFT = 12, RIGHT = 104, TOP = 32, SIDE = 16 };

/* Of the rows above the legend, or of the legend's own. */
static int count_in(const Image *picture, bool is_legend, Pixel pixel)
{
    int edge = picture->canvas.height - 24;
    int count = 0;
    for (int y = is_legend ? edge : 0; y < (is_legend ? picture->canvas.height : edge); y++)
        for (int x = 0; x < picture->canvas.width; x++)
            count += pixel_at(picture, x, y) == pixel;
    return count;
}

static Image *drawn(void)
{
    g_autoptr(Outcome) outcome = run_diorama("diff old.tmx new.tmx -o out.png");
    assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, 1);
    return read_png("out.png");
}

DEFINE_TEST(a_region_is_outlined_in_both_panels)
{
    write_tmx("old.tmx", SQUARES(4, 2), SHEET GROUND);
    edit("old.tmx", "new.tmx", "1,1,1<", "1,3,3<");
    g_autoptr(Image) picture = drawn();
    int y = TOP + SIDE + SIDE / 2;
    assert_pixel(picture, LEFT + 2 * SIDE, y, CHANGED);
    assert_pixel(picture, LEFT + 3 * SIDE, y, RED);
    assert_pixel(picture, RIGHT + 2 * SIDE, y, CHANGED);
    assert_pixel(picture, RIGHT + 3 * SIDE, y, BLUE);
    assert_pixel(picture, RIGHT + SIDE, y, DIMMED_RED);
    assert_pixel(picture, LEFT + SIDE, y, DIMMED_RED);
}

DEFINE_TEST(what_went_is_on_the_left_and_what_came_on_the_right)
{
    write_old_map("old.tmx");
    edit("old.tmx", "new.tmx", "id='8'", "id='9'");
    g_autoptr(Image) picture = drawn();
    int dashes = 0;
    for (int y = TOP; y < TOP + SIDE; y++)
        dashes += pixel_at(picture, LEFT + 2 * SIDE - 2, y) == REMOVED;
    assert_in_range(dashes, SIDE / 2, SIDE - 2);
    assert_pixel(picture, RIGHT + 2 * SIDE - 2, TOP + SIDE / 2, ADDED);
    assert_int_equal(count_in(picture, false, CHANGED), 0);
}

DEFINE_TEST(a_new_property_does_not_make_its_object_new)
{
    write_old_map("old.tmx");
    edit("old.tmx", "new.tmx", "y='2' width='2' height='2'/>",
         "y='2' width='2' height='2'><properties><property name='heavy' "
         "value='1'/></properties></object>");
    g_autoptr(Image) picture = drawn();
    assert_true(count_in(picture, false, CHANGED) > 0);
    assert_int_equal(count_in(picture, false, ADDED), 0);
    assert_true(count_in(picture, true, ADDED) > 0);
    assert_true(count_in(picture, true, REMOVED) > 0);
}

/* The map is enlarged twice, and a point's pin rises 30 pixels from its place. */
DEFINE_TEST(a_point_is_outlined_with_its_whole_pin)
{
    write_tmx("old.tmx", SQUARES(100, 50),
              "<objectgroup><object id='1' x='50' y='60'><point/></object></objectgroup>");
    edit("old.tmx", "new.tmx", "x='50'", "x='150'");
    g_autoptr(Image) picture = drawn();
    assert_pixel(picture, LEFT + 2 * 50, TOP + 2 * 30 - 2, CHANGED);
    assert_pixel(picture, LEFT + 2 * 50, TOP + 2 * 60 + 2, CHANGED);
}

DEFINE_TEST(a_small_fix_to_a_large_level_is_a_close_up_in_colour)
{
    g_autoptr(GString) cells = g_string_new("2");
    for (int i = 1; i < 3000; i++)
        g_string_append(cells, ",1");
    write_tmx("old.tmx", SQUARES(3000, 1), SHEET LAYER("%s"), cells->str);
    edit("old.tmx", "new.tmx", ">2,", ">3,");
    g_autoptr(Image) picture = drawn();
    assert_in_range(picture->canvas.width, 400, 1200);
    assert_true(count_in(picture, false, RED) > 0);
    assert_true(count_in(picture, false, CHANGED) > 0);
    assert_int_equal(count_in(picture, false, DIMMED_RED), 0);
}

DEFINE_TEST(no_input_is_written_over)
{
    write_old_map("a/old.tmx");
    write_old_map("b/new.tmx");
    write_old_map("c/other.tmx");
    write_text("copy", "%s", "<map " SQUARES(1, 1) "/>");
    assert_trouble("a/old.tmx b/new.tmx -o a/t.png", "will not write over");
    assert_trouble("a/old.tmx b/new.tmx -o b/t.png", "will not write over");
    assert_trouble("a/old.tmx b/new.tmx -o c/other.tmx", "will not write over");
    g_autoptr(Outcome) for_git = run_diorama("diff --git a/old.tmx copy a/old.tmx -o copy");
    assert_contains(for_git->err, "will not write over");
    assert_same_bytes("a/t.png", "c/t.png");
    assert_same_bytes("b/t.png", "c/t.png");
}

DEFINE_TEST(a_tileset_has_no_picture)
{
    write_text("t.tsx", "<tileset name='t' tilewidth='2' tileheight='2'/>");
    assert_trouble("t.tsx t.tsx -o out.png", "only levels can be drawn");
    g_autoptr(Outcome) outcome = run_diorama("diff --git t.tsx t.tsx t.tsx -o out.png");
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->err, "no picture of t.tsx");
    assert_files(".", "t.tsx");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_region_is_outlined_in_both_panels),
        TEST(what_went_is_on_the_left_and_what_came_on_the_right),
        TEST(a_new_property_does_not_make_its_object_new),
        TEST(a_point_is_outlined_with_its_whole_pin),
        TEST(a_small_fix_to_a_large_level_is_a_close_up_in_colour),
        TEST(no_input_is_written_over),
        TEST(a_tileset_has_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
