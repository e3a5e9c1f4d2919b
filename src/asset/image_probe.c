#include "asset/image_probe.h"

#include <string.h>

#include "asset/image_header.h"
#include "asset/image_png.h"

/* With a stride of 0, all rows are one. It is translucent, so image_art stops scanning at once. */
Image *image_stand_in(Size size)
{
    Image *image = image_create((Size){size.width, 1});
    memset(image->canvas.pixels, 0x80, (size_t)size.width * sizeof(Pixel));
    image->canvas.height = size.height;
    image->canvas.stride = 0;
    return image;
}

Image *image_probe(GBytes *content, const char *path, ImageOptions options, GError **error)
{
    ImageHeader header;
    if (!image_header_read(content, path, options, &header, error))
        return NULL;
    if (image_png_is_valid(content, header.size))
        return image_stand_in(header.size);
    g_autoptr(Image) image = image_decode(content, path, options, error);
    return image ? image_stand_in((Size){image->canvas.width, image->canvas.height}) : NULL;
}

Image *image_measure(GBytes *content, const char *path, ImageOptions options, GError **error)
{
    ImageHeader header;
    return image_header_read(content, path, options, &header, error) ? image_stand_in(header.size)
                                                                     : NULL;
}
