#include "asset/load_budget.h"

#include "asset/image_header.h"
#include "base/error.h"
#include "base/limits.h"

bool load_budget_take_bytes(LoadBudget *taken, int64_t bytes, GError **error)
{
    taken->bytes += bytes;
    return taken->bytes <= LIMIT_LEVEL_BYTES ||
           fail_past_limit(error,
                           "with each part counted as often as it is used, the level is past the "
                           "limit of %d MB or %d elements",
                           LIMIT_LEVEL_BYTES >> 20, LIMIT_LEVEL_BYTES / LOAD_BUDGET_ELEMENT_BYTES);
}

bool load_budget_take_pixels(LoadBudget *taken, int64_t pixels, GError **error)
{
    taken->pixels += pixels;
    return taken->pixels <= LIMIT_LEVEL_PIXELS ||
           fail_past_limit(error, "the level's images are past the limit of %d pixels in all",
                           LIMIT_LEVEL_PIXELS);
}

int64_t load_budget_pixels_of(GBytes *content, const char *path, ImageOptions options)
{
    ImageHeader header;
    return image_header_read(content, path, options, &header, NULL)
               ? (int64_t)header.size.width * header.size.height
               : 0;
}
