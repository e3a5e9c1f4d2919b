#include "asset/image_probe.h"

#include <string.h>

#include "asset/image_decode.h"
#include "asset/image_header.h"
#include "asset/image_png.h"

/* Every row is the same row, and translucent, which ends a search for coverage at once. */
static Image *stand_in(Size size)
{
    Image *image = image_create((Size){size.width, 1});
    memset(image->canvas.pixels, 0x80, (size_t)size.width * sizeof(Pixel));
    image->canvas.height = size.height;
    image->canvas.stride = 0;
    return image;
}

Image *image_probe(GBytes *content, const char *path, Colour colour_key, GError **error)
{
    ImageHeader header;
    if (!image_header_read(content, path, &header, error))
        return NULL;
    if (image_png_is_sound(content, header.size))
        return stand_in(header.size);
    g_autoptr(Image) image = image_decode(content, path, colour_key, error);
    return image ? stand_in((Size){image->canvas.width, image->canvas.height}) : NULL;
}
