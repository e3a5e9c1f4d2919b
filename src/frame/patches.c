#include "frame/patches.h"

/* The pixels are divided into squares, and a row of squares is the bits of one uint32_t. */
enum { SQUARE = 8, SQUARES_ACROSS = PATCHES_LARGEST_SIDE / SQUARE };
G_STATIC_ASSERT(SQUARES_ACROSS <= 32);

/* Each patch is a quad to paint, so packing pays only for a large area that is mostly clear. */
enum { FEWEST_SQUARES_TO_PACK = 32, SQUARES_FOR_EACH_USED = 4 };

/* Patches are packed this many squares wide, so that the rows of each lie close in memory. */
enum { PACKED_ACROSS = 2 };

static int squares_along(int length)
{
    return (length + SQUARE - 1) / SQUARE;
}

/* A bit for each square of the strip that has a pixel in it. */
static uint32_t used_squares(Canvas strip)
{
    Pixel columns[PATCHES_LARGEST_SIDE] = {0};
    for (int y = 0; y < strip.height; y++) {
        const Pixel *row = strip.pixels + y * strip.stride;
        int x = 0;
        for (; x + 4 <= strip.width; x += 4)
            *(Four *)(columns + x) |= *(const Four *)(row + x);
        for (; x < strip.width; x++)
            columns[x] |= row[x];
    }
    uint32_t used = 0;
    for (int x = 0; x < strip.width; x++)
        used |= (uint32_t)(columns[x] != 0) << x / SQUARE;
    return used;
}

static void add_patch(Patches *patches, Canvas pixels, Rect slot, int x, int y)
{
    canvas_copy(canvas_part(patches->image->canvas, slot), pixels);
    patches->all[patches->count++] = (Patch){image_art(patches->image, slot), x, y};
}

/* Each run of used squares goes after the last, and is split where a row of the image ends. */
static Patches pack(Canvas pixels, int x, int y, const uint32_t *rows, int used)
{
    Size size = {PACKED_ACROSS * SQUARE, (used + PACKED_ACROSS - 1) / PACKED_ACROSS * SQUARE};
    Patches patches = {image_create(size), g_new(Patch, (size_t)used)};
    Rect whole = {0, 0, pixels.width, pixels.height};
    int packed = 0;
    for (int row = 0; row < squares_along(pixels.height); row++) {
        for (int start = 0, end = 0; start < SQUARES_ACROSS; start = end = MAX(end, start + 1)) {
            int room = PACKED_ACROSS - packed % PACKED_ACROSS;
            while (end < MIN(SQUARES_ACROSS, start + room) && rows[row] >> end & 1)
                end++;
            if (end == start)
                continue;
            Rect run = rect_intersect(
                whole, (Rect){start * SQUARE, row * SQUARE, (end - start) * SQUARE, SQUARE});
            Rect slot = {packed % PACKED_ACROSS * SQUARE, packed / PACKED_ACROSS * SQUARE,
                         run.width, run.height};
            add_patch(&patches, canvas_part(pixels, run), slot, x + run.x, y + run.y);
            packed += end - start;
        }
    }
    g_assert(packed == used);
    return patches;
}

Patches patches_cut(Canvas pixels, int x, int y)
{
    g_assert(pixels.width <= PATCHES_LARGEST_SIDE && pixels.height <= PATCHES_LARGEST_SIDE);
    int squares = squares_along(pixels.width) * squares_along(pixels.height);
    int most_used = squares < FEWEST_SQUARES_TO_PACK ? 0 : squares / SQUARES_FOR_EACH_USED;
    uint32_t rows[SQUARES_ACROSS] = {0};
    int used = 0;
    for (int top = 0; top < pixels.height && used <= most_used; top += SQUARE) {
        Rect strip = {0, top, pixels.width, MIN(SQUARE, pixels.height - top)};
        rows[top / SQUARE] = used_squares(canvas_part(pixels, strip));
        used += __builtin_popcount(rows[top / SQUARE]);
    }
    if (used == 0)
        return (Patches){0};
    if (used <= most_used)
        return pack(pixels, x, y, rows, used);
    Patches whole = {image_create((Size){pixels.width, pixels.height}), g_new(Patch, 1)};
    add_patch(&whole, pixels, image_rect(whole.image), x, y);
    return whole;
}

void patches_release(Patches *patches)
{
    image_unref(patches->image);
    g_free(patches->all);
    *patches = (Patches){0};
}
