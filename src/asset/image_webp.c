#include "asset/decoders.h"

#include <webp/demux.h>

Size image_webp_size(GBytes *content)
{
    Size size = {0};
    return WebPGetInfo(g_bytes_get_data(content, NULL), g_bytes_get_size(content), &size.width,
                       &size.height)
               ? size
               : (Size){0};
}

/* The animation decoder reads still images too, as a single frame. */
Image *image_webp_decode(GBytes *content, Size size)
{
    WebPData data = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    WebPAnimInfo info;
    uint8_t *rgba = NULL;
    Image *image = NULL;
    if (decoder && WebPAnimDecoderGetInfo(decoder, &info) && (int)info.canvas_width == size.width &&
        (int)info.canvas_height == size.height &&
        WebPAnimDecoderGetNext(decoder, &rgba, &(int){0})) {
        image = image_create(size);
        for (ptrdiff_t i = 0; i < (ptrdiff_t)size.width * size.height; i++)
            image->canvas.pixels[i] = colour_to_pixel(((const Colour *)rgba)[i]);
    }
    WebPAnimDecoderDelete(decoder);
    return image;
}
