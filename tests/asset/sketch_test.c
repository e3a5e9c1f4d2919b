#include "support/random_frame.h"

#include "asset/drawing.h"
#include "asset/sketch.h"

enum { CORNERS = 5 };

static const Rect WINDOW = {-10, -20, 93, 71};
static const Colour LINE = {250, 200, 20, 255};
static const Colour FILL = {250, 200, 20, 50};

/* A star that crosses itself, and reaches past the window. */
static Vec corner_of(int star, int index)
{
    double radians = star * 0.3 + index % CORNERS * 4 * G_PI / CORNERS;
    return (Vec){30.3 + (20 + 3 * star) * cos(radians), 15.6 + (20 + 2 * star) * sin(radians)};
}

static Image *sketched(int star, Rect window)
{
    g_autoptr(Sketch) sketch = sketch_create(window);
    for (int i = 0; i < CORNERS; i++) {
        sketch_add_line(sketch, corner_of(star, i), corner_of(star, i + 1), 2);
        sketch_add_edge(sketch, corner_of(star, i), corner_of(star, i + 1));
    }
    Image *image = image_create((Size){window.width, window.height});
    sketch_paint(sketch, image->canvas, colour_to_pixel(LINE), colour_to_pixel(FILL));
    return image;
}

static void trace_star(cairo_t *cairo, int star, double shift, Colour colour)
{
    drawing_set_colour(cairo, colour);
    for (int i = 0; i < CORNERS; i++)
        cairo_line_to(cairo, corner_of(star, i).x + shift, corner_of(star, i).y + shift);
    cairo_close_path(cairo);
}

static Image *drawn_by_cairo(int star)
{
    Image *image = image_create((Size){WINDOW.width, WINDOW.height});
    cairo_t *cairo = drawing_begin(image);
    drawing_set_transform(cairo, &TRANSFORM_IDENTITY, WINDOW);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    trace_star(cairo, star, 1, COLOUR_BLACK);
    cairo_stroke(cairo);
    trace_star(cairo, star, 0, FILL);
    cairo_fill(cairo);
    trace_star(cairo, star, 0, LINE);
    cairo_stroke(cairo);
    cairo_destroy(cairo);
    return image;
}

DEFINE_TEST(it_differs_from_cairo_only_a_little_and_more_only_where_lines_meet)
{
    for (int star = 0; star < 20; star++) {
        g_autoptr(Image) found = sketched(star, WINDOW);
        g_autoptr(Image) wanted = drawn_by_cairo(star);
        assert_same_picture(found, wanted, 128);
        int far = 0;
        for (int i = 0; i < WINDOW.width * WINDOW.height; i++)
            far += !pixels_are_near(found->canvas.pixels[i], wanted->canvas.pixels[i], 20);
        assert_in_range(far, 0, 10 * CORNERS);
    }
}

DEFINE_TEST(a_pixel_does_not_depend_on_the_window)
{
    for (int star = 0; star < 20; star++) {
        g_autoptr(Image) whole = sketched(star, WINDOW);
        Rect part = {3 * star, 2 * star, 1 + star * 7 % 30, 1 + star * 5 % 30};
        g_autoptr(Image) found =
            sketched(star, (Rect){WINDOW.x + part.x, WINDOW.y + part.y, part.width, part.height});
        g_autoptr(Image) wanted = image_create((Size){part.width, part.height});
        canvas_copy(wanted->canvas, canvas_part(whole->canvas, part));
        assert_same_picture(found, wanted, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_differs_from_cairo_only_a_little_and_more_only_where_lines_meet),
        TEST(a_pixel_does_not_depend_on_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
