#include "support/random_frame.h"

#include <math.h>

#include "asset/resize.h"
#include "paint/over.h"
#include "paint/stamps.h"

static double channel(Pixel pixel, int index)
{
    return pixel >> 8 * index & 0xff;
}

static Pixel naive_over(Pixel below, Pixel texel, Pixel colour)
{
    double alpha = round(channel(texel, 3) * channel(colour, 3) / 255);
    Pixel result = 0;
    for (int i = 0; i < 4; i++)
        result |= (Pixel)(round(channel(texel, i) * channel(colour, i) / 255) +
                          round(channel(below, i) * (255 - alpha) / 255))
                  << 8 * i;
    return result;
}

/* Solves for the texel under each pixel's centre, a tie going to the lower one. */
static void naive_paint(const Quad *quad, Image *target)
{
    Transform t = quad->transform;
    double area = t.x_axis.x * t.y_axis.y - t.x_axis.y * t.y_axis.x;
    Rect bounds = rect_intersect(rect_around(transform_unit_bounds(&t)), image_rect(target));
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
            Vec from = {x + 0.5 - t.origin.x, y + 0.5 - t.origin.y};
            double u = (from.x * t.y_axis.y - from.y * t.y_axis.x) * quad->region.width / area;
            double v = (from.y * t.x_axis.x - from.x * t.x_axis.y) * quad->region.height / area;
            Rect texel = {quad->region.x + floor_to_int(u - 1e-7),
                          quad->region.y + floor_to_int(v - 1e-7), 1, 1};
            Pixel *pixel = &target->canvas.pixels[y * target->canvas.stride + x];
            if (rect_contains(quad->region, texel))
                *pixel = naive_over(*pixel, pixel_at(quad->image, texel.x, texel.y), quad->colour);
        }
    }
}

DEFINE_TEST(every_kernel_gives_the_formulas_bytes_at_every_width)
{
    OverKernel kernels[MOST_OVER_KERNELS];
    int count = over_kernels(kernels);
    assert_string_equal(kernels[count - 1].name, "plain C");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 400; trial++) {
        g_autoptr(Image) source = random_sheet(random);
        g_autoptr(Image) below = random_sheet(random);
        canvas_fill(canvas_part(source->canvas, (Rect){0, 30, 30, 2}), CLEAR);
        Rect part = {trial % 7, 0, 1 + trial % 41, SHEET_SIDE};
        Pixel colour = trial % 2 ? WHITE : random_pixel(random);
        ptrdiff_t stride = trial % 5 ? SHEET_SIDE : 0;

        g_autoptr(Image) wanted =
            image_averaged(below, image_rect(below), (Size){SHEET_SIDE, SHEET_SIDE});
        for (int y = 0; y < part.height; y++)
            for (int x = 0; x < part.width; x++)
                wanted->canvas.pixels[y * SHEET_SIDE + part.x + x] = naive_over(
                    pixel_at(below, part.x + x, y), source->canvas.pixels[y * stride + x], colour);
        for (int i = 0; i < count; i++) {
            g_autoptr(Image) found = image_create((Size){SHEET_SIDE, SHEET_SIDE});
            memcpy(found->canvas.pixels, below->canvas.pixels,
                   sizeof(Pixel) * SHEET_SIDE * SHEET_SIDE);
            kernels[i].over(canvas_part(found->canvas, part), source->canvas.pixels, stride,
                            colour);
            assert_same_picture(found, wanted, 0);
        }
    }
}

/* With every kernel, and again and again, since a painter keeps things from frame to frame. */
static void assert_painted_naively(const Frame *frame)
{
    g_autoptr(Image) wanted = image_create(frame->size);
    canvas_fill(wanted->canvas, frame->background);
    for (size_t i = 0; i < frame->count; i++)
        naive_paint(&frame->quads[i], wanted);

    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    g_autoptr(Image) found = image_create(frame->size);
    OverKernel kernels[MOST_OVER_KERNELS];
    int count = over_kernels(kernels);
    for (int i = 0; i < MOST_OVER_KERNELS + 1; i++) {
        cpu_painter_use_kernel(painter, kernels[i % count]);
        canvas_fill(found->canvas, 0xff123456);
        cpu_painter_paint(painter, frame, found->canvas);
        assert_same_picture(found, wanted, 0);
    }
}

DEFINE_TEST(random_frames_match_a_naive_painter)
{
    Frame frame = {0};
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Image) sheet = random_sheet(random);
        frame_reset(&frame, (Size){1 + (int)seed * 6, 100 - (int)seed}, random_pixel(random));
        add_random_quads(&frame, random, sheet, 100, (Variety)(seed % 3));
        if (seed % 4 == 0) /* it hides whole bands */
            *frame_extend(&frame) = (Quad){.image = sheet,
                                           .region = {0, 0, 9, 9},
                                           .transform = transform_onto(-1, 0, 400, 70),
                                           .colour = GOLD,
                                           .region_is_opaque = true};
        add_random_quads(&frame, random, sheet, 50, (Variety)(seed % 3));
        assert_painted_naively(&frame);
    }
    frame_release(&frame);
}

DEFINE_TEST(turned_quads_match_however_long_thin_or_nearly_upright)
{
    const Transform places[] = {
        {{30000, 7}, {-0.01, 40}, {-9000, 0}},    {{20000, 1e-12}, {-1e-12, 32}, {0.5, 0.5}},
        {{20000, 30}, {0, 0.6}, {0, 2}},          {{0, 36}, {-19000, 3}, {19500, 0}},
        {{2e8, 1e8}, {-1e8, 2e8}, {-4e7, -1e8}},  {{0.001, 0.001}, {-30, 30}, {40.5, 0.4995}},
        {{1e-305, 0}, {15000, 30}, {3.25, 3.25}},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(Image) sheet = random_sheet(random);
    Frame frame = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        frame_reset(&frame, (Size){20000, 40}, BLUE);
        *frame_extend(&frame) = (Quad){sheet, image_rect(sheet), places[i], WHITE};
        assert_painted_naively(&frame);
    }
    frame_release(&frame);
}

static double share_between_edges(double at, double length, double span)
{
    return fmax(fmin(at + span / 2, length) - fmax(at - span / 2, 0), 0) / span;
}

static double interpolated(const Quad *quad, Vec at, int index)
{
    Rect region = quad->region;
    at = (Vec){fmin(fmax(at.x - 0.5, 0), region.width - 1),
               fmin(fmax(at.y - 0.5, 0), region.height - 1)};
    double sum = 0;
    for (int y = (int)at.y; y < at.y + 1; y++)
        for (int x = (int)at.x; x < at.x + 1; x++)
            sum += (1 - fabs(at.x - x)) * (1 - fabs(at.y - y)) *
                   channel(pixel_at(quad->image, region.x + x, region.y + y), index);
    return sum;
}

static Pixel naive_filtered(const Quad *quad, int x, int y)
{
    Transform to_unit = {0};
    assert_true(transform_invert(&quad->transform, &to_unit));
    Vec size = {quad->region.width, quad->region.height};
    Transform stretch = transform_onto(-1e-7, -1e-7, size.x, size.y);
    Transform t = transform_compose(&stretch, &to_unit);
    Vec at = transform_point(&t, (Vec){x + 0.5, y + 0.5});
    double inside = quad->has_soft_edges
                        ? share_between_edges(at.x, size.x, hypot(t.x_axis.x, t.y_axis.x)) *
                              share_between_edges(at.y, size.y, hypot(t.x_axis.y, t.y_axis.y))
                        : at.x >= 0 && at.x < size.x && at.y >= 0 && at.y < size.y;
    at = quad->is_smooth ? at : (Vec){floor(at.x) + 0.5, floor(at.y) + 0.5};
    Pixel pixel = 0;
    for (int i = 0; i < 4; i++)
        pixel |= (Pixel)round(inside * interpolated(quad, at, i)) << 8 * i;
    return pixel;
}

DEFINE_TEST(smoothing_and_soft_edges_follow_their_formulas)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Image) sheet = random_sheet(random);
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    g_autoptr(Image) found = image_create((Size){90, 70});
    Frame frame = {0};
    for (int trial = 0; trial < 200; trial++) {
        bool is_upright = trial % 4 == 3;
        Transform place = transform_rotation(is_upright ? (trial - 3) * 22.5 : trial * 7.3 + 1);
        Transform stretch = transform_onto(0, 0, (trial % 3 ? 1 : -1) * (20 + trial % 31), 37);
        place = transform_compose(&place, &stretch);
        place.origin = (Vec){45, 35};
        Quad quad = {sheet,
                     {trial % 9, 15, 1 + trial % 17, trial % 5 ? 18 : 1},
                     place,
                     WHITE,
                     .is_smooth = trial % 4 > 0,
                     .has_soft_edges = trial % 2 == 0};
        frame_reset(&frame, (Size){90, 70}, CLEAR);
        *frame_extend(&frame) = quad;
        g_autoptr(Image) wanted = image_create(frame.size);
        Rect bounds =
            rect_intersect(rect_around(transform_unit_bounds(&place)), image_rect(wanted));
        for (int y = bounds.y; y < bounds.y + bounds.height; y++)
            for (int x = bounds.x; x < bounds.x + bounds.width; x++)
                wanted->canvas.pixels[y * 90 + x] = naive_filtered(&quad, x, y);
        for (int again = 0; again < 4; again++) { /* until it has a stamp */
            cpu_painter_paint(painter, &frame, found->canvas);
            assert_same_picture(found, wanted, 3);
        }
    }
    frame_release(&frame);
}

DEFINE_TEST(a_crowd_too_deep_to_keep_its_samples_is_still_painted)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(Image) sheet = random_sheet(random);
    Frame frame = {0};
    frame_reset(&frame, (Size){40, 40}, BLUE);
    add_random_quads(&frame, random, sheet, 1500, ANY_ANGLE);
    for (size_t i = 0; i < frame.count; i++)
        frame.quads[i].colour = 0x08080808;
    assert_painted_naively(&frame);
    frame_release(&frame);
}

/* Patches that are opaque, clear or mixed, as large as those of real art. */
static Image *patchy_sheet(GRand *random, Size size)
{
    Image *sheet = image_create(size);
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            int patch = (x / 13 + y / 11 * 3) % 4;
            Pixel pixel = random_pixel(random);
            sheet->canvas.pixels[y * size.width + x] = patch == 0   ? CLEAR
                                                       : patch == 1 ? pixel
                                                                    : pixel | BLACK;
        }
    }
    return sheet;
}

static Quad quad_of(const Image *sheet, Rect region, Transform transform)
{
    return (Quad){sheet, region, transform, WHITE,
                  .region_is_opaque = image_art(sheet, region).coverage == COVERAGE_OPAQUE};
}

DEFINE_TEST(crowds_of_sprites_hide_only_what_is_behind_opaque_pixels)
{
    Frame frame = {0};
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Size size = {seed % 8 ? 3 + 2 * (int)seed : 300, 60 + (int)seed};
        g_autoptr(Image) sheet = patchy_sheet(random, size);
        frame_reset(&frame, (Size){50 + 7 * (int)seed, 97}, random_pixel(random));
        for (int i = 0; i < 80; i++) {
            Rect region;
            region.width = g_rand_int_range(random, 1, size.width + 1);
            region.height = g_rand_int_range(random, 1, size.height + 1);
            region.x = g_rand_int_range(random, 0, size.width - region.width + 1);
            region.y = g_rand_int_range(random, 0, size.height - region.height + 1);
            int x = g_rand_int_range(random, -region.width - 2, frame.size.width + 2);
            int y = g_rand_int_range(random, -region.height - 2, frame.size.height + 2);
            Quad *quad = frame_extend(&frame);
            *quad = quad_of(sheet, region, transform_onto(x, y, region.width, region.height));
            if (i % 3 == 0)
                quad->colour = random_pixel(random);
        }
        assert_painted_naively(&frame);
    }
    frame_release(&frame);
}

/* The first frame, counted from 1, in which the quad gives way to a stamp; or 0. */
static int first_stamped(Stamps *stamps, Quad quad, int frames)
{
    for (int i = 1; i <= frames; i++) {
        stamps_begin_frame(stamps, &(Frame){{4000, 4000}, .count = 1});
        if (stamps_substitute(stamps, &quad) != &quad)
            return i;
    }
    return 0;
}

DEFINE_TEST(a_stamp_is_made_only_when_it_pays_and_is_dropped_when_unused)
{
    g_autoptr(Image) art = image_of_letters("rg by", 4);
    Quad doubled = quad_of(art, image_rect(art), transform_onto(0, 0, 16, 16));
    Quad half_in_view = quad_of(art, image_rect(art), transform_onto(-12, 0, 24, 24));
    Quad huge = quad_of(art, image_rect(art), transform_onto(0, 0, 4000, 4000));
    Quad as_it_is = quad_of(art, image_rect(art), transform_onto(0, 0, 8, 8));
    Stamps *stamps = stamps_create();
    assert_int_equal(first_stamped(stamps, doubled, 9), 3);
    assert_int_equal(first_stamped(stamps, half_in_view, 9), 5);
    assert_int_equal(first_stamped(stamps, doubled, 9), 1);
    assert_int_equal(first_stamped(stamps, huge, 50), 0);
    assert_int_equal(first_stamped(stamps, as_it_is, 9), 0);
    assert_int_equal(first_stamped(stamps, doubled, 9), 3);
    stamps_free(stamps);
}

DEFINE_TEST(stamps_tell_apart_every_image_region_size_and_turn)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(Image) first = random_sheet(random);
    g_autoptr(Image) second = random_sheet(random);
    Frame frame = {0};
    frame_reset(&frame, (Size){800, 640}, BLUE);
    /* More than there are slots, side by side. */
    for (int i = 0; i < 5120; i++) {
        Rect region = {i / 512, 22, 3 + i / 256 % 2, 3 + i / 128 % 2};
        Vec size = {(i & 1 ? -1 : 1) * (4 + i / 32 % 2), (i & 2 ? -1 : 1) * (4 + i / 64 % 2)};
        Vec corner = {i % 80 * 10 + 5, i / 80 % 64 * 10 + 5};
        region.y += i / 16 % 2;
        *frame_extend(&frame) = quad_of(i & 8 ? first : second, region,
                                        i & 4 ? (Transform){{0, size.x}, {size.y, 0}, corner}
                                              : transform_onto(corner.x, corner.y, size.x, size.y));
    }
    assert_painted_naively(&frame);
    frame_release(&frame);
}

DEFINE_TEST(the_bytes_do_not_depend_on_the_number_of_threads)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(Image) sheet = random_sheet(random);
    Frame frame = {0};
    frame_reset(&frame, (Size){641, 483}, BLUE);
    add_random_quads(&frame, random, sheet, 1000, ANY_ANGLE);
    for (size_t i = 0; i < frame.count; i += 7)
        frame.quads[i].blend = (uint8_t)(i % BLEND_COUNT);
    g_autoptr(Image) alone = paint_on_cpu(&frame, 1);
    for (int threads = 2; threads <= 32; threads *= 4) {
        g_autoptr(Image) shared = paint_on_cpu(&frame, threads);
        assert_same_picture(shared, alone, 0);
    }
    frame_release(&frame);
}

static double hard_light(double lit, double light)
{
    return light <= 0.5 ? 2 * light * lit : 1 - 2 * (1 - light) * (1 - lit);
}

static double soft_light(double below, double above)
{
    double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    return above <= 0.5 ? below - (1 - 2 * above) * below * (1 - below)
                        : below + (2 * above - 1) * (lifted - below);
}

/* The W3C's formulas, for an opaque backdrop and channels strictly between 0 and 1. */
static double blended(Blend blend, double below, double above, double alpha)
{
    const double mixes[BLEND_COUNT] = {
        [BLEND_NORMAL] = above,
        [BLEND_ADD] = below + above,
        [BLEND_MULTIPLY] = below * above,
        [BLEND_SCREEN] = below + above - below * above,
        [BLEND_OVERLAY] = hard_light(above, below),
        [BLEND_DARKEN] = fmin(below, above),
        [BLEND_LIGHTEN] = fmax(below, above),
        [BLEND_COLOUR_DODGE] = fmin(1, below / (1 - above)),
        [BLEND_COLOUR_BURN] = 1 - fmin(1, (1 - below) / above),
        [BLEND_HARD_LIGHT] = hard_light(below, above),
        [BLEND_SOFT_LIGHT] = soft_light(below, above),
        [BLEND_DIFFERENCE] = fabs(below - above),
        [BLEND_EXCLUSION] = below + above - 2 * below * above,
    };
    return fmin(1, (1 - alpha) * below + alpha * mixes[blend]);
}

DEFINE_TEST(each_blend_mode_follows_its_formula)
{
    const Pixel colours[] = {0xff30a0d0, 0x80601040, 0xc01890a8};
    const Pixel backdrop = 0xffc83278;
    Frame frame = {0};
    for (int trial = 0; trial < 3 * BLEND_COUNT; trial++) {
        Blend blend = (Blend)(trial / 3);
        Pixel colour = colours[trial % 3];
        frame_reset(&frame, (Size){6, 6}, backdrop);
        *frame_extend(&frame) = (Quad){.image = image_white().image,
                                       .region = {0, 0, 1, 1},
                                       .transform = transform_onto(0, 0, 5, 5),
                                       .colour = colour,
                                       .blend = (uint8_t)blend,
                                       .region_is_opaque = true};
        g_autoptr(Image) image = paint_on_cpu(&frame, 1);
        Pixel found = pixel_at(image, 0, 0);
        double alpha = channel(colour, 3);
        for (int i = 0; i < 3; i++)
            assert_near(channel(found, i),
                        255 * blended(blend, channel(backdrop, i) / 255, channel(colour, i) / alpha,
                                      alpha / 255),
                        1.5);
        assert_int_equal(count_pixels(image, found), 25);
        assert_int_equal(pixel_at(image, 5, 5), backdrop);
    }
    frame_release(&frame);
}

/* Each region of the sheet has a few dots, or none, so each has a hull of its own. */
DEFINE_TEST(turned_art_that_is_mostly_clear_loses_no_pixel)
{
    enum { SIDE = 100 };
    Frame frame = {0};
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Image) sheet = image_create((Size){SIDE, SIDE});
        for (guint32 dot = 0; dot < 5 * seed; dot++)
            sheet->canvas.pixels[g_rand_int_range(random, 0, SIDE * SIDE)] =
                dot % 2 ? GOLD : 0x40100020;
        frame_reset(&frame, (Size){3 + 7 * (int)seed, 80}, BLUE);
        for (int i = 0; i < 200; i++) {
            Rect region = {i % 5 * 6, i % 7 * 5, 1 + i % 3 * 33, 1 + i % 4 * 21};
            double scale = i % 2 ? 1 : g_rand_double_range(random, -4, 4);
            Transform turn = transform_rotation(i % 8 ? g_rand_double_range(random, 0, 360) : 45);
            Transform size =
                transform_onto(0, 0, scale * region.width, fabs(scale) * region.height);
            Transform place = transform_compose(&turn, &size);
            place.origin = (Vec){g_rand_int_range(random, 0, 2 * frame.size.width) / 2.0, i % 80};
            *frame_extend(&frame) = (Quad){sheet, region, place, i % 9 < 6 ? WHITE : GOLD};
        }
        assert_painted_naively(&frame);
    }
    frame_release(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kernel_gives_the_formulas_bytes_at_every_width),
        TEST(random_frames_match_a_naive_painter),
        TEST(turned_quads_match_however_long_thin_or_nearly_upright),
        TEST(smoothing_and_soft_edges_follow_their_formulas),
        TEST(a_crowd_too_deep_to_keep_its_samples_is_still_painted),
        TEST(crowds_of_sprites_hide_only_what_is_behind_opaque_pixels),
        TEST(a_stamp_is_made_only_when_it_pays_and_is_dropped_when_unused),
        TEST(stamps_tell_apart_every_image_region_size_and_turn),
        TEST(the_bytes_do_not_depend_on_the_number_of_threads),
        TEST(each_blend_mode_follows_its_formula),
        TEST(turned_art_that_is_mostly_clear_loses_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
