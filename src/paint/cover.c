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
