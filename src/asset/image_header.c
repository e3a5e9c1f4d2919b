#include "asset/image_header.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/path.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct {
    const char *format;
    int64_t width, height;
} Declared;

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

/* The decoder paints the rest of a cut-off JPEG grey and succeeds, so its end is checked here. */
static Declared declared_by_jpeg(Bytes bytes)
{
    enum { FILL = 0xff, START_OF_SCAN = 0xda };
    Declared declared = {"JPG", 0, 0};
    for (size_t at = 2; big_endian(bytes, at, 1) == FILL;) {
        int64_t marker = big_endian(bytes, at + 1, 1);
        if (marker == START_OF_SCAN && memmem(bytes.data + at, bytes.size - at, "\xff\xd9", 2))
            return declared;
        if (marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
            declared =
                (Declared){"JPG", big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2)};
        at += marker == FILL ? 1 : 2 + (size_t)big_endian(bytes, at + 2, 2);
    }
    return (Declared){"JPG", 0, 0};
}

static Declared declared_by_webp(Bytes bytes)
{
    if (has_text(bytes, 12, "VP8X"))
        return (Declared){"WEBP", little_endian(bytes, 24, 3) + 1, little_endian(bytes, 27, 3) + 1};
    if (has_text(bytes, 12, "VP8L")) {
        int64_t packed = little_endian(bytes, 21, 4);
        return (Declared){"WEBP", (packed & 0x3fff) + 1, (packed >> 14 & 0x3fff) + 1};
    }
    return (Declared){"WEBP", little_endian(bytes, 26, 2) & 0x3fff,
                      little_endian(bytes, 28, 2) & 0x3fff};
}

static Declared declared_by_bmp(Bytes bytes)
{
    enum { OLD_HEADER_SIZE = 12 };
    if (little_endian(bytes, 14, 4) == OLD_HEADER_SIZE)
        return (Declared){"BMP", little_endian(bytes, 18, 2), little_endian(bytes, 20, 2)};
    return (Declared){"BMP", little_endian(bytes, 18, 4),
                      llabs((int32_t)little_endian(bytes, 22, 4))};
}

/* Where a run of GIF sub-blocks ends, which is past the file's end if it is cut short. */
static size_t after_gif_blocks(Bytes bytes, size_t at)
{
    while (big_endian(bytes, at, 1) > 0)
        at += 1 + (size_t)big_endian(bytes, at, 1);
    return at + 1;
}

static size_t gif_palette_size(int64_t flags)
{
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* The size that counts is the first picture's, which need not be the size in the file's header. The
 * decoder takes a cut-off picture for a whole one. */
static Declared declared_by_gif(Bytes bytes)
{
    size_t at = 13 + gif_palette_size(big_endian(bytes, 10, 1));
    while (has_text(bytes, at, "!"))
        at = after_gif_blocks(bytes, at + 2);
    size_t pixels = at + 11 + gif_palette_size(big_endian(bytes, at + 9, 1));
    if (!has_text(bytes, at, ",") || after_gif_blocks(bytes, pixels) > bytes.size)
        return (Declared){"GIF", 0, 0};
    return (Declared){"GIF", little_endian(bytes, at + 5, 2), little_endian(bytes, at + 7, 2)};
}

/* The decoder ignores failed reads, so the pixels are counted here. */
static Declared declared_by_tga(Bytes bytes)
{
    enum { HEADER_SIZE = 18, RUN_LENGTH_TYPE = 8, REPEATS = 0x80 };
    Declared declared = {"TGA", little_endian(bytes, 12, 2), little_endian(bytes, 14, 2)};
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
    return at + left * pixel_size <= size ? declared : (Declared){"TGA", 0, 0};
}

static Declared declared_by(Bytes bytes, const char *path)
{
    if (has_text(bytes, 0, "\x89PNG"))
        return (Declared){"PNG", big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
    /* Before the short signatures, which the length at its start could spell. */
    if (has_text(bytes, 4, "\xe0\xa5") && has_text(bytes, 132, "\xfa\xf1"))
        return (Declared){"Aseprite", little_endian(bytes, 8, 2), little_endian(bytes, 10, 2)};
    if (has_text(bytes, 0, "\xff\xd8"))
        return declared_by_jpeg(bytes);
    if (has_text(bytes, 0, "GIF8"))
        return declared_by_gif(bytes);
    if (has_text(bytes, 0, "BM"))
        return declared_by_bmp(bytes);
    if (has_text(bytes, 0, "RIFF") && has_text(bytes, 8, "WEBP"))
        return declared_by_webp(bytes);
    if (path_has_extension(path, ".tga"))
        return declared_by_tga(bytes);
    return (Declared){NULL, 0, 0};
}

bool image_header_read(GBytes *content, const char *path, ImageHeader *header, GError **error)
{
    Bytes bytes = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    Declared declared = declared_by(bytes, path);
    if (!declared.format)
        return fail(error, "it is not a PNG, JPEG, GIF, BMP, WebP, TGA or Aseprite image");
    if (declared.width == 0 || declared.height == 0)
        return fail(error, "its %s data is damaged or cut short", declared.format);
    if (declared.width > LIMIT_IMAGE_SIDE || declared.height > LIMIT_IMAGE_SIDE ||
        declared.width * declared.height > LIMIT_IMAGE_PIXELS)
        return fail_past_limit(
            error,
            "it is %" PRId64 "x%" PRId64 ", past the limit of %d pixels a side and %d in all",
            declared.width, declared.height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
    *header = (ImageHeader){declared.format, {(int)declared.width, (int)declared.height}};
    return true;
}
