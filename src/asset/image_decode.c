#include "asset/image_decode.h"

#include <SDL_image.h>
#include <stdio.h>

#include "asset/decoders.h"
#include "asset/drawing.h"
#include "asset/image_header.h"
#include "asset/image_png.h"

static cairo_status_t read_stream(void *stream, unsigned char *data, unsigned int length)
{
    return fread(data, 1, length, stream) == length ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_READ_ERROR;
}

/* SDL_image garbles grey and 16-bit PNGs that have a transparent value; cairo reads them all. */
static Image *decode_png(GBytes *content, Size size)
{
    FILE *stream =
        fmemopen((void *)g_bytes_get_data(content, NULL), g_bytes_get_size(content), "r");
    cairo_surface_t *decoded = cairo_image_surface_create_from_png_stream(read_stream, stream);
    fclose(stream);
    Image *image = NULL;
    if (cairo_surface_status(decoded) == CAIRO_STATUS_SUCCESS) {
        image = image_create(size);
        cairo_t *cairo = drawing_begin(image);
        cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
        cairo_set_source_surface(cairo, decoded, 0, 0);
        cairo_paint(cairo);
        cairo_destroy(cairo);
    }
    cairo_surface_destroy(decoded);
    return image;
}

static Image *decode_with_sdl(GBytes *content, SDL_Surface *(*load)(SDL_RWops *),
                              bool ignores_alpha)
{
    SDL_RWops *stream =
        SDL_RWFromConstMem(g_bytes_get_data(content, NULL), (int)g_bytes_get_size(content));
    SDL_Surface *decoded = load(stream);
    SDL_RWclose(stream);
    SDL_Surface *plain =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(decoded);
    if (!plain)
        return NULL;

    Image *image = image_create((Size){plain->w, plain->h});
    Pixel *next = image->canvas.pixels;
    for (ptrdiff_t y = 0; y < plain->h; y++) {
        const Colour *row = (const Colour *)((const char *)plain->pixels + y * plain->pitch);
        for (int x = 0; x < plain->w; x++) {
            Colour colour = row[x];
            colour.alpha = ignores_alpha ? 255 : colour.alpha;
            *next++ = colour_to_pixel(colour);
        }
    }
    SDL_FreeSurface(plain);
    return image;
}

static Image *decode(GBytes *content, const ImageHeader *header, ImageOptions options)
{
    switch (header->format) {
    case FORMAT_PNG: {
        Image *image = image_png_decode(content, header->size);
        return image ? image : decode_png(content, header->size);
    }
    case FORMAT_JPEG:
        return image_jpeg_decode(content, header->size);
    case FORMAT_GIF:
        return image_gif_decode(content, header->size);
    case FORMAT_BMP:
        return decode_with_sdl(content, IMG_LoadBMP_RW, header->ignores_alpha);
    case FORMAT_WEBP:
        return image_webp_decode(content, header->size);
    case FORMAT_TGA:
        return decode_with_sdl(content, IMG_LoadTGA_RW, false);
    case FORMAT_TIFF:
        return image_tiff_decode(content, header->size);
    case FORMAT_SVG:
        return image_svg_decode(content, header->size);
    case FORMAT_ASEPRITE:
        return (options.is_for_ldtk ? aseprite_decode_sheet : aseprite_decode)(content,
                                                                               header->size);
    case FORMAT_UNKNOWN:
        break;
    }
    return NULL;
}

Image *image_decode(GBytes *content, const char *path, ImageOptions options, GError **error)
{
    ImageHeader header;
    if (!image_header_read(content, path, options, &header, error))
        return NULL;
    Image *image = decode(content, &header, options);
    if (image)
        image_apply_colour_key(image, options.colour_key);
    else
        image_fail_damaged(header.format, error);
    return image;
}

enum { HAS_COLOUR_KEY = 1 << 24, IS_FOR_LDTK = 1 << 25 };

uint32_t image_options_pack(ImageOptions options)
{
    uint32_t key = HAS_COLOUR_KEY | (colour_to_pixel(options.colour_key) & 0xffffff);
    return (options.colour_key.alpha == 255 ? key : 0) | (options.is_for_ldtk ? IS_FOR_LDTK : 0U);
}

ImageOptions image_options_unpack(uint32_t packed)
{
    return (ImageOptions){colour_from_pixel(packed & HAS_COLOUR_KEY ? 0xff000000U | packed : 0),
                          packed & IS_FOR_LDTK};
}
