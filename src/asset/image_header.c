#include "asset/image_header.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "asset/decoders.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* A size as a file declares it. Zero if the file is damaged. */
typedef struct {
    int64_t width, height;
} DeclaredSize;

static bool has_text(Bytes bytes, size_t offset, const char *text)
{
    size_t length = strlen(text);
    return offset + length <= bytes.size && memcmp(bytes.data + offset, text, length) == 0;
}

/* Both read zeros past the end, which gives a size that is then refused. */
static int64_t big_endian(Bytes bytes, size_t offset, size_t length)
{
    int64_t value = 0;
    for (size_t i = offset; i < offset + length; i++)
        value = value << 8 | (i < bytes.size ? bytes.data[i] : 0);
    return value;
}

static int64_t little_endian(Bytes bytes, size_t offset, size_t length)
{
    int64_t value = 0;
    for (size_t i = 0; i < length; i++)
        value |= big_endian(bytes, offset + i, 1) << 8 * i;
    return value;
}

static DeclaredSize bmp_size(Bytes bytes, ImageHeader *header)
{
    enum { OLD_HEADER_SIZE = 12, HEADER_WITH_MASKS_SIZE = 56 };
    int64_t header_size = little_endian(bytes, 14, 4);
    if (header_size == OLD_HEADER_SIZE)
        return (DeclaredSize){little_endian(bytes, 18, 2), little_endian(bytes, 20, 2)};
    bool is_uncompressed = little_endian(bytes, 30, 4) == 0;
    bool has_alpha_mask = header_size >= HEADER_WITH_MASKS_SIZE && little_endian(bytes, 66, 4) != 0;
    header->ignores_alpha = is_uncompressed && !has_alpha_mask;
    return (DeclaredSize){little_endian(bytes, 18, 4), llabs((int32_t)little_endian(bytes, 22, 4))};
}

/* SDL_image ignores failed reads, so this checks that the file holds all its pixels. */
static DeclaredSize tga_size(Bytes bytes)
{
    enum { HEADER_SIZE = 18, RUN_LENGTH_TYPE = 8, REPEATS = 0x80 };
    DeclaredSize declared = {little_endian(bytes, 12, 2), little_endian(bytes, 14, 2)};
    int64_t size = (int64_t)bytes.size;
    int64_t pixel_size = (big_endian(bytes, 16, 1) + 7) / 8;
    int64_t palette_size = little_endian(bytes, 5, 2) * ((big_endian(bytes, 7, 1) + 7) / 8);
    int64_t at =
        HEADER_SIZE + big_endian(bytes, 0, 1) + (big_endian(bytes, 1, 1) ? palette_size : 0);
    int64_t left = declared.width * declared.height;
    while (big_endian(bytes, 2, 1) & RUN_LENGTH_TYPE && left > 0 && at < size) {
        int64_t packet = big_endian(bytes, (size_t)at, 1);
        int64_t count = MIN(packet % REPEATS + 1, left);
        at += 1 + (packet & REPEATS ? 1 : count) * pixel_size;
        left -= count;
    }
    return at + left * pixel_size <= size ? declared : (DeclaredSize){0};
}

static DeclaredSize aseprite_size(Bytes bytes, ImageOptions options)
{
    int side = options.is_for_ldtk ? aseprite_sheet_side((int)little_endian(bytes, 6, 2)) : 1;
    return (DeclaredSize){side * little_endian(bytes, 8, 2), side * little_endian(bytes, 10, 2)};
}

static ImageFormat format_of(GBytes *content, Bytes bytes, const char *path)
{
    if (has_text(bytes, 0, "\x89PNG"))
        return FORMAT_PNG;
    /* An Aseprite file starts with its length, which could look like a signature below. */
    if (has_text(bytes, 4, "\xe0\xa5") && has_text(bytes, 132, "\xfa\xf1"))
        return FORMAT_ASEPRITE;
    if (has_text(bytes, 0, "\xff\xd8"))
        return FORMAT_JPEG;
    if (has_text(bytes, 0, "GIF8"))
        return FORMAT_GIF;
    if (has_text(bytes, 0, "BM"))
        return FORMAT_BMP;
    if (has_text(bytes, 0, "RIFF") && has_text(bytes, 8, "WEBP"))
        return FORMAT_WEBP;
    if ((has_text(bytes, 0, "II") && little_endian(bytes, 2, 2) / 2 == 21) ||
        (has_text(bytes, 0, "MM") && big_endian(bytes, 2, 2) / 2 == 21)) /* 42, or 43 if large */
        return FORMAT_TIFF;
    if (image_is_svg(content))
        return FORMAT_SVG;
    return path_has_extension(path, ".tga") ? FORMAT_TGA : FORMAT_UNKNOWN;
}

bool image_fail_damaged(ImageFormat format, GError **error)
{
    static const char *const names[FORMAT_UNKNOWN] = {"PNG", "JPEG", "GIF", "BMP",     "WebP",
                                                      "TGA", "TIFF", "SVG", "Aseprite"};
    g_assert(format != FORMAT_UNKNOWN);
    return fail(error, "its %s data is damaged or cut short", names[format]);
}

bool image_size_is_allowed(int64_t width, int64_t height, GError **error)
{
    return (width <= LIMIT_IMAGE_SIDE && height <= LIMIT_IMAGE_SIDE &&
            width * height <= LIMIT_IMAGE_PIXELS) ||
           fail_past_limit(error,
                           "it is %" PRId64 "x%" PRId64
                           ", past the limit of %d pixels a side and %d in all",
                           width, height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
}

bool image_header_read(GBytes *content, const char *path, ImageOptions options, ImageHeader *header,
                       GError **error)
{
    Bytes bytes = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    *header = (ImageHeader){format_of(content, bytes, path)};
    DeclaredSize declared = {0};
    Size size = {0};
    switch (header->format) {
    case FORMAT_PNG:
        declared = (DeclaredSize){big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
        break;
    case FORMAT_GIF:
        size = image_gif_size(content);
        break;
    case FORMAT_BMP:
        declared = bmp_size(bytes, header);
        break;
    case FORMAT_TGA:
        declared = tga_size(bytes);
        break;
    case FORMAT_ASEPRITE:
        declared = aseprite_size(bytes, options);
        break;
    case FORMAT_JPEG:
        size = image_jpeg_size(content);
        break;
    case FORMAT_WEBP:
        size = image_webp_size(content);
        break;
    case FORMAT_TIFF:
        size = image_tiff_size(content);
        break;
    case FORMAT_SVG:
        if (!image_svg_size(content, &size, error))
            return false;
        break;
    case FORMAT_UNKNOWN:
        return fail_as(error, ERROR_NOT_AN_IMAGE,
                       "it is not a PNG, JPEG, GIF, BMP, WebP, TGA, TIFF, SVG or Aseprite image");
    }
    if (size.width > 0)
        declared = (DeclaredSize){size.width, size.height};
    if (declared.width <= 0 || declared.height <= 0)
        return image_fail_damaged(header->format, error);
    if (!image_size_is_allowed(declared.width, declared.height, error))
        return false;
    header->size = (Size){(int)declared.width, (int)declared.height};
    return true;
}
