#include "support/test.h"

#include <fontconfig/fontconfig.h>
#include <malloc.h>
#include <math.h>

#include "asset/cache.h"
#include "asset/drawing.h"
#include "asset/figure.h"
#include "asset/text_block.h"
#include "base/trigonometry.h"

/* Advances in DejaVu, at 2048 units to the em. */
static const double SANS_I = 569 / 2048.0;
static const double MONO_I = 1233 / 2048.0;

static void copy_installed_font(const char *name, const char *path)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcChar8 *file = NULL;
    assert_int_equal(FcPatternGetString(match, FC_FILE, 0, &file), FcResultMatch);
    g_autoptr(GBytes) content = file_read((const char *)file, READ_AS_IS, NULL);
    write_bytes(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    FcPatternDestroy(match);
    FcPatternDestroy(pattern);
}

static Vec size_of(const char *text, TextStyle style)
{
    g_autoptr(TextBlock) block = text_block_create(text, &style);
    return text_block_size(block);
}

static Box ink_of(const char *text, TextStyle style)
{
    g_autoptr(TextBlock) block = text_block_create(text, &style);
    return text_block_ink(block);
}

static Image *draw(const Figure *figure, double scale, Rect window)
{
    Transform transform = transform_onto(0, 0, scale, scale);
    return figure_draw(figure, &transform, window);
}

DEFINE_TEST(erasing_outside_a_box_leaves_what_cairo_would_fill_of_it)
{
    const Vec size = {37.5, 21};
    for (int degrees = 0; degrees < 360; degrees += 15) {
        Vec axis = vec_from_degrees(degrees);
        Transform place = {axis, {-axis.y * 0.7, axis.x * 0.7}, {30.25, 30}};
        g_autoptr(Image) found = image_create((Size){60, 60});
        g_autoptr(Image) wanted = image_create((Size){60, 60});
        canvas_fill(found->canvas, PIXEL_WHITE);
        cairo_t *cairo = drawing_begin(found);
        drawing_set_transform(cairo, &place, image_rect(found));
        drawing_erase_outside(cairo, size);
        cairo_destroy(cairo);

        cairo = drawing_begin(wanted);
        drawing_set_transform(cairo, &place, image_rect(wanted));
        drawing_set_colour(cairo, COLOUR_WHITE);
        cairo_rectangle(cairo, 0, 0, size.x, size.y);
        cairo_fill(cairo);
        cairo_destroy(cairo);
        for (int i = 0; i < 60 * 60; i++)
            assert_near(found->canvas.pixels[i] >> 24, wanted->canvas.pixels[i] >> 24, 32);
    }
}

DEFINE_TEST(a_family_is_found_only_if_installed)
{
    g_autoptr(Font) mono = font_from_family("DejaVu Sans Mono");
    assert_near(size_of("iiii", (TextStyle){mono, 100}).x, 400 * MONO_I, 1);
    assert_near(size_of("iiii", (TextStyle){NULL, 100}).x, 400 * SANS_I, 1);
    assert_null(font_from_family("No Such Family"));
}

DEFINE_TEST(a_font_file_is_followed_when_replaced_and_the_old_one_still_works)
{
    g_autoptr(AssetCache) cache = asset_cache_create(READ_AS_IS);
    copy_installed_font("DejaVu Sans Mono", "a.ttf");
    g_autoptr(Font) old = font_ref(asset_cache_font(cache, "a.ttf", NULL));
    assert_near(size_of("iiii", (TextStyle){old, 100}).x, 400 * MONO_I, 1);

    copy_installed_font("DejaVu Sans", "a.ttf");
    asset_cache_begin_round(cache);
    Font *new = asset_cache_font(cache, "a.ttf", NULL);
    assert_non_null(new);
    assert_near(size_of("iiii", (TextStyle){new, 100}).x, 400 * SANS_I, 1);
    assert_near(size_of("WWWW", (TextStyle){old, 50}).x, 200 * MONO_I, 1);
}

DEFINE_TEST(a_file_that_is_no_font_is_refused)
{
    g_autoptr(AssetCache) cache = asset_cache_create(READ_AS_IS);
    g_autoptr(GError) error = NULL;
    write_text("a.ttf", "not a font at all");
    assert_null(asset_cache_font(cache, "a.ttf", &error));
    assert_contains(error->message, "not a TrueType");
}

DEFINE_TEST(markup_stays_text)
{
    g_autoptr(Font) mono = font_from_family("DejaVu Sans Mono");
    g_autoptr(TextBlock) block = text_block_create("<b>&lt;</b>", &(TextStyle){mono, 20});
    assert_string_equal(text_block_content(block), "<b>&lt;</b>");
    assert_near(text_block_size(block).x, 11 * 20 * MONO_I, 1);
}

DEFINE_TEST(lines_wrap_at_the_box_only_when_asked)
{
    g_autoptr(Font) mono = font_from_family("DejaVu Sans Mono");
    TextStyle style = {mono, 20, .box = {50, 0}}; /* room for four letters */
    double line = size_of("aaa bbb ccc", style).y;
    assert_near(line, 20 * 2384 / 2048.0, 1);
    style.wraps = true;
    assert_near(size_of("aaa bbb ccc", style).y, 3 * line, 2);
    assert_near(size_of("aaaaaaa", style).y, 2 * line, 2);
}

DEFINE_TEST(alignment_shares_out_the_slack_in_either_direction_of_writing)
{
    const char *texts[] = {"Hi", "שלום"};
    for (int i = 0; i < 4; i++) {
        const char *text = texts[i / 2];
        Vec size = size_of(text, (TextStyle){.size = 20});
        Box natural = ink_of(text, (TextStyle){.size = 20});
        for (Align align = ALIGN_START; align <= ALIGN_END; align++) {
            Box ink = ink_of(
                text, (TextStyle){.size = 20, .box = {200, 100}, align, align, .wraps = i % 2});
            assert_near(ink.left - natural.left, (200 - size.x) * (int)align / 2, 1.5);
            assert_near(ink.top - natural.top, (100 - size.y) * (int)align / 2, 1);
        }
    }
}

DEFINE_TEST(text_stays_within_its_ink_and_a_clipping_box)
{
    Rect around = {-20, -20, 120, 80};
    g_autoptr(TextBlock) loose =
        text_block_create("jÅf", &(TextStyle){.size = 30, .italic = true, .underline = true});
    Figure figure = {FIGURE_TEXT, .colour = COLOUR_WHITE, .text = loose};
    Rect ink = rect_around(figure_bounds(&figure));
    g_autoptr(Image) all = draw(&figure, 1, around);
    g_autoptr(Image) inked = draw(&figure, 1, ink);
    assert_true(count_pixels(all, WHITE) > 0);
    assert_int_equal(count_pixels(inked, WHITE), count_pixels(all, WHITE));

    g_autoptr(TextBlock) boxed =
        text_block_create("█████", &(TextStyle){.size = 30, .box = {10, 10}, .clips = true});
    figure.text = boxed;
    g_autoptr(Image) clipped = draw(&figure, 1, around);
    assert_in_range(120 * 80 - count_pixels(clipped, CLEAR), 80, 100);
}

DEFINE_TEST(an_ellipse_has_its_area_at_the_scale_at_which_it_is_seen)
{
    g_autoptr(Image) image =
        draw(&(Figure){FIGURE_ELLIPSE, {20, 10}, COLOUR_WHITE}, 4, (Rect){0, 0, 80, 40});
    double area = 0;
    for (int i = 0; i < 80 * 40; i++)
        area += (image->canvas.pixels[i] >> 24) / 255.0;
    assert_near(area, G_PI * 40 * 20, 15);
    assert_int_equal(pixel_at(image, 0, 0), CLEAR);
}

DEFINE_TEST(the_marker_is_a_red_cross_on_half_black)
{
    g_autoptr(Image) image = draw(&(Figure){FIGURE_MARKER, {1, 1}}, 32, (Rect){0, 0, 32, 32});
    assert_true(pixels_are_near(pixel_at(image, 8, 8), 0xffff0000, 8));
    assert_true(pixels_are_near(pixel_at(image, 23, 8), 0xffff0000, 8));
    assert_int_equal(pixel_at(image, 16, 6), 0x80000000);
}

DEFINE_TEST(a_font_file_gives_its_memory_back)
{
    /* leaks.supp hides all that fontconfig allocates, so the heap is measured instead. */
    enum { ROUNDS = 12, SETTLING_ROUNDS = 4, MOST_BYTES_A_ROUND = 32 << 10 };
    copy_installed_font("DejaVu Sans Mono", "a.ttf");
    if (mallinfo2().uordblks == 0) /* a sanitizer has a heap of its own */
        skip();
    g_autoptr(GBytes) content = file_read("a.ttf", READ_AS_IS, NULL);
    size_t before = 0;
    for (int round = -SETTLING_ROUNDS; round < ROUNDS; round++) {
        before = round == 0 ? mallinfo2().uordblks : before;
        g_autoptr(Font) font = font_decode(content, NULL);
        assert_near(size_of("iiii", (TextStyle){font, 100}).x, 400 * MONO_I, 1);
    }

    /* Pango's own threads may hold the last fonts a little longer. */
    size_t most = before + (size_t)ROUNDS * MOST_BYTES_A_ROUND;
    for (int naps = 0; naps < 1000 && mallinfo2().uordblks > most; naps++)
        g_usleep(10000);
    assert_in_range(mallinfo2().uordblks, 0, most);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(erasing_outside_a_box_leaves_what_cairo_would_fill_of_it),
        TEST(a_family_is_found_only_if_installed),
        TEST(a_font_file_is_followed_when_replaced_and_the_old_one_still_works),
        TEST(a_file_that_is_no_font_is_refused),
        TEST(markup_stays_text),
        TEST(lines_wrap_at_the_box_only_when_asked),
        TEST(alignment_shares_out_the_slack_in_either_direction_of_writing),
        TEST(text_stays_within_its_ink_and_a_clipping_box),
        TEST(an_ellipse_has_its_area_at_the_scale_at_which_it_is_seen),
        TEST(the_marker_is_a_red_cross_on_half_black),
        TEST(a_font_file_gives_its_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
