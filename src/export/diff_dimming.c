#include "export/diff_marks.h"

/* One changed pixel keeps a square of this side in colour. */
enum { PATCH = 8 };

/* Nearly grey, so that no colour of the level can be taken for an outline's. */
static Pixel dimmed(Pixel pixel)
{
    Colour colour = colour_from_pixel(pixel);
    int grey = (2 * colour.red + 5 * colour.green + colour.blue) / 8;
    int base = 24 + grey * 3 / 8;
    return colour_to_pixel((Colour){(uint8_t)(base + colour.red / 16),
                                    (uint8_t)(base + colour.green / 16),
                                    (uint8_t)(base + colour.blue / 16), 255});
}

static Pixel *at(Canvas canvas, int x, int y)
{
    return canvas.pixels + y * canvas.stride + x;
}

static void dim_patch(Canvas before, Canvas after, Canvas outlined)
{
    for (int y = 0; y < before.height; y++)
        for (int x = 0; x < before.width; x++)
            if (!*at(outlined, x, y) && *at(before, x, y) != *at(after, x, y))
                return;
    for (int y = 0; y < before.height; y++)
        for (int x = 0; x < before.width; x++)
            if (!*at(outlined, x, y))
                *at(before, x, y) = *at(after, x, y) = dimmed(*at(before, x, y));
}

void dim_unchanged(Canvas before, Canvas after, Canvas outlined)
{
    g_assert(after.width == before.width && after.height == before.height);
    for (int y = 0; y < before.height; y += PATCH) {
        for (int x = 0; x < before.width; x += PATCH) {
            Rect patch = {x, y, MIN(PATCH, before.width - x), MIN(PATCH, before.height - y)};
            dim_patch(canvas_part(before, patch), canvas_part(after, patch),
                      canvas_part(outlined, patch));
        }
    }
}
