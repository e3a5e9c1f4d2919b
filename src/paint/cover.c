#include "paint/cover.h"

bool cover_hides(const uint32_t *cover, Rect area)
{
    uint32_t rows = bits_of_rows(area);
    cover += area.x;
    for (int rest = area.width; rest > 0; rest -= STRIP_WIDTH, cover += STRIP_WIDTH) {
        uint32_t open = 0;
        for (int x = 0; x < STRIP_WIDTH; x++)
            open |= (x < rest ? rows : 0) & ~cover[x];
        if (open)
            return false;
    }
    return true;
}

void cover_add(uint32_t *cover, Rect area)
{
    uint32_t rows = bits_of_rows(area);
    cover += area.x;
    for (int rest = area.width; rest > 0; rest -= STRIP_WIDTH, cover += STRIP_WIDTH)
        for (int x = 0; x < STRIP_WIDTH; x++)
            cover[x] |= x < rest ? rows : 0;
}

bool cover_find_open(const uint32_t *cover, Rect area, uint32_t *shown)
{
    uint32_t rows = bits_of_rows(area);
    uint32_t in_any = 0;
    for (int x = 0; x < area.width; x += STRIP_WIDTH) {
        Eight open = *first_lanes(area.width - x) & ~*(const Eight *)(cover + area.x + x);
        in_any |= *shown++ = (eight_bits_in_any(&open) & rows) >> area.y;
    }
    return in_any != 0;
}

static void add_pixels(uint32_t *cover, Rect area, const uint32_t *shown, Canvas pixels)
{
    for (int x = 0; x < area.width; x += STRIP_WIDTH) {
        Eight opaque = {0};
        for (uint32_t rows = *shown++; rows; rows &= rows - 1) {
            Eight row = *(const Eight *)(pixels.pixels + __builtin_ctz(rows) * pixels.stride + x);
            opaque |= eight_is_opaque(row) & (rows & -rows);
        }
        *(Eight *)(cover + area.x + x) |= opaque << area.y & *first_lanes(area.width - x);
    }
}

FOR_AVX2 static void add_pixels_avx2(uint32_t *cover, Rect area, const uint32_t *shown,
                                     Canvas pixels)
{
    add_pixels(cover, area, shown, pixels);
}

void cover_add_pixels(uint32_t *cover, Rect area, const uint32_t *shown, Canvas pixels)
{
    (has_avx2() ? add_pixels_avx2 : add_pixels)(cover, area, shown, pixels);
}
