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

static bool find_open(const uint32_t *cover, Rect area, uint32_t *shown)
{
    uint32_t rows = bits_of_rows(area);
    uint32_t in_any = 0;
    int last_strip = (area.width - 1) / STRIP_WIDTH;
    *(Eight *)(shown + last_strip - last_strip % GROUP_STRIPS) = (Eight){0};
    for (int x = 0; x < area.width; x += STRIP_WIDTH) {
        Eight open = *first_lanes(area.width - x) & ~*(const Eight *)(cover + area.x + x);
        in_any |= *shown++ = (eight_bits_in_any(&open) & rows) >> area.y;
    }
    return in_any != 0;
}

FOR_AVX2 static bool find_open_avx2(const uint32_t *cover, Rect area, uint32_t *shown)
{
    return find_open(cover, area, shown);
}

bool cover_find_open(const uint32_t *cover, Rect area, uint32_t *shown)
{
    return simd_has_avx2() ? find_open_avx2(cover, area, shown) : find_open(cover, area, shown);
}
