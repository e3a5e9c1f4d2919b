#include "asset/image_decode.h"

#include <SDL_image.h>
#include <string.h>

#include "asset/aseprite.h"
#include "asset/drawing.h"
#include "asset/image_header.h"
#include "asset/image_png.h"
#include "base/error.h"

typedef struct {
    const uint8_t *next;
    size_t left;
} Stream;

static cairo_status_t read_stream(void *closure, unsigned char *data, unsigned int length)
{
    Stream *stream = closure;
    if (length > stream->left)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(data, stream->next, length);
    stream->next += length;
    stream->left -= length;
    return CAIRO_STATUS_SUCCESS;
}

/* SDL_image garbles grey and 16-bit PNGs that have a transparent value; cairo reads them all. */
static Image *decode_png(GBytes *content, Size size)
{
    Stream stream = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    cairo_surface_t *decoded = cairo_image_surface_create_from_png_stream(read_stream, &stream);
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

static void *start_decoders(G_GNUC_UNUSED void *unused)
{
    IMG_Init(IMG_INIT_JPG | IMG_INIT_WEBP);
    return NULL;
}

static Image *decode_other(GBytes *content, const char *format)
{
    static GOnce once = G_ONCE_INIT; /* left to itself, SDL_image would race with another thread */
    g_once(&once, start_decoders, NULL);
    SDL_RWops *stream =
        SDL_RWFromConstMem(g_bytes_get_data(content, NULL), (int)g_bytes_get_size(content));
    SDL_Surface *decoded = IMG_LoadTyped_RW(stream, SDL_TRUE, format);
    SDL_Surface *plain =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(decoded);
    if (!plain)
        return NULL;

    Image *image = image_create((Size){plain->w, plain->h});
    Pixel *next = image->canvas.pixels;
    for (ptrdiff_t y = 0; y < plain->h; y++) {
        const Colour *row = (const Colour *)((const char *)plain->pixels + y * plain->pitch);
        for (int x = 0; x < plain->w; x++)
            *next++ = colour_to_pixel(row[x]);
    }
    SDL_FreeSurface(plain);
    return image;
}

static Image *decode(GBytes *content, ImageHeader header)
{
    if (strcmp(header.format, "PNG") == 0) {
        Image *image = image_png_decode(content, header.size);
        return image ? image : decode_png(content, header.size);
    }
    if (strcmp(header.format, "Aseprite") == 0)
        return aseprite_decode(content, header.size);
    return decode_other(content, header.format);
}

static void clear_pixels_of(Canvas canvas, Pixel key)
{
    for (ptrdiff_t i = 0; i < canvas.stride * canvas.height; i++)
        canvas.pixels[i] = canvas.pixels[i] == key ? 0 : canvas.pixels[i];
}

Image *image_decode(GBytes *content, const char *path, Colour colour_key, GError **error)
{
    ImageHeader header;
    if (!image_header_read(content, path, &header, error))
        return NULL;
    Image *image = decode(content, header);
    if (!image)
        fail(error, "its %s data is damaged or cut short", header.format);
    else if (colour_key.alpha == 255)
        clear_pixels_of(image->canvas, colour_to_pixel(colour_key));
    return image;
}
