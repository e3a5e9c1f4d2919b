/* An image file's format and size, without its pixels. Decoders take memory for whatever size a
 * file declares, so only formats whose size can be checked beforehand are opened. */
#pragma once

#include "asset/image_decode.h"

typedef enum {
    FORMAT_PNG,
    FORMAT_JPEG,
    FORMAT_GIF,
    FORMAT_BMP,
    FORMAT_WEBP,
    FORMAT_TGA,
    FORMAT_TIFF,
    FORMAT_SVG,
    FORMAT_ASEPRITE,
    FORMAT_UNKNOWN,
} ImageFormat;

typedef struct {
    ImageFormat format;
    Size size;
    bool ignores_alpha; /* a BMP whose fourth byte in each pixel is only padding */
} ImageHeader;

/* Fails with ERROR_NOT_AN_IMAGE on an unknown format, and on a size past the limits. TGA has no
 * signature, so `path` is needed for its extension. */
bool image_header_read(GBytes *content, const char *path, ImageOptions options, ImageHeader *header,
                       GError **error);

/* Sets the error and returns false. */
bool image_fail_damaged(ImageFormat format, GError **error);

bool image_size_is_allowed(int64_t width, int64_t height, GError **error);
