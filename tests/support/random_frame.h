/* Seeded frames of every kind of quad, for comparing painters. */
#pragma once

#include "support/test.h"

#include "paint/cpu_painter.h"

typedef enum { WHOLE_SCALES, ANY_SCALE, ANY_ANGLE } Variety;

enum { SHEET_SIDE = 48 };

/* Premultiplied, with wholly clear and wholly opaque ones as common as in real art. */
static inline Pixel random_pixel(GRand *random)
{
    int kind = g_rand_int_range(random, 0, 3);
    Pixel bits = g_rand_int(random);
    Colour colour = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                     kind == 0 ? (uint8_t)(bits >> 24) : 255};
    return kind == 1 ? CLEAR : colour_to_pixel(colour);
}

/* Its upper half is opaque. */
static inline Image *random_sheet(GRand *random)
{
    Image *sheet = image_create((Size){SHEET_SIDE, SHEET_SIDE});
    for (int i = 0; i < SHEET_SIDE * SHEET_SIDE; i++)
        sheet->canvas.pixels[i] =
            random_pixel(random) | (i < SHEET_SIDE * SHEET_SIDE / 2 ? BLACK : 0);
    return sheet;
}

static inline Transform random_place(GRand *random, Size frame, Rect region, Variety variety)
{
    int scale = g_rand_int_range(random, 1, 4);
    Vec size = {region.width * scale, region.height * scale};
    if (variety != WHOLE_SCALES && g_rand_boolean(random))
        size = (Vec){g_rand_int_range(random, 1, 300), g_rand_int_range(random, 1, 70)};
    double degrees = 0;
    if (g_rand_boolean(random)) {
        size.x *= g_rand_boolean(random) ? 1 : -1;
        size.y *= g_rand_boolean(random) ? 1 : -1;
        degrees = 90 * g_rand_int_range(random, 0, 4);
    }
    if (variety == ANY_ANGLE && g_rand_boolean(random))
        degrees = g_rand_double_range(random, 0, 360);
    Transform stretch = transform_onto(0, 0, size.x, size.y);
    Transform turn = transform_rotation(degrees);
    /* On a coarse grid, so that quads often share a corner and hide one another. */
    turn.origin.x = 16 * g_rand_int_range(random, -1, frame.width / 16 + 1) - 3;
    turn.origin.y = 16 * g_rand_int_range(random, -1, frame.height / 16 + 1) - 5;
    return transform_compose(&turn, &stretch);
}

static inline void add_random_quads(Frame *frame, GRand *random, const Image *sheet, int count,
                                    Variety variety)
{
    for (int i = 0; i < count; i++) {
        Rect region;
        region.x = g_rand_int_range(random, 0, SHEET_SIDE);
        region.y = g_rand_int_range(random, 0, SHEET_SIDE);
        region.width = g_rand_int_range(random, 1, 20);
        region.height = g_rand_int_range(random, 1, 20);
        Art art = i % 10 == 0 ? image_white() : image_art(sheet, region);
        Pixel colour = g_rand_boolean(random) ? WHITE : random_pixel(random);
        *frame_extend(frame) =
            (Quad){.image = art.image,
                   .region = art.region,
                   .transform = random_place(random, frame->size, art.region, variety),
                   .colour = colour,
                   .region_is_opaque = art.coverage == COVERAGE_OPAQUE};
    }
}

static inline Image *paint_on_cpu(const Frame *frame, int threads)
{
    g_autoptr(CpuPainter) painter = cpu_painter_create(threads);
    Image *image = image_create(frame->size);
    canvas_fill(image->canvas, 0xff123456); /* so that a pixel left unpainted shows */
    cpu_painter_paint(painter, frame, image->canvas);
    return image;
}

/* For a Baker, with which a stage is like a window's. */
static inline void bake_with(void *painter, const Frame *frame, Canvas canvas)
{
    cpu_painter_paint(painter, frame, canvas);
}

static inline void assert_same_picture(const Image *found, const Image *wanted, int tolerance)
{
    int width = wanted->canvas.width;
    assert_int_equal(found->canvas.width, width);
    assert_int_equal(found->canvas.height, wanted->canvas.height);
    for (int i = 0; i < width * wanted->canvas.height; i++)
        if (!pixels_are_near(found->canvas.pixels[i], wanted->canvas.pixels[i], tolerance))
            fail_msg("(%d, %d) is %08x, not %08x", i % width, i / width, found->canvas.pixels[i],
                     wanted->canvas.pixels[i]);
}
