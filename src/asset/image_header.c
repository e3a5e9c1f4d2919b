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

/* The size that counts is the first picture's, which need not be the size in the file's header. */
static Declared declared_by_gif(Bytes bytes)
{
    int64_t flags = big_endian(bytes, 10, 1);
    size_t at = 13 + (flags & 0x80 ? (size_t)6 << (flags & 7) : 0);
    while (has_text(bytes, at, "!")) {
        for (at += 2; big_endian(bytes, at, 1) > 0;)
            at += 1 + (size_t)big_endian(bytes, at, 1);
        at++;
    }
    if (!has_text(bytes, at, ","))
        return (Declared){"GIF", 0, 0};
    return (Declared){"GIF", little_endian(bytes, at + 5, 2), little_endian(bytes, at + 7, 2)};
}

static Declared declared_by(Bytes bytes, const char *path)
{
    if (has_text(bytes, 0, "\x89PNG"))
        return (Declared){"PNG", big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
    if (has_text(bytes, 0, "\xff\xd8"))
        return declared_by_jpeg(bytes);
    if (has_text(bytes, 0, "GIF8"))
        return declared_by_gif(bytes);
    if (has_text(bytes, 0, "BM"))
        return declared_by_bmp(bytes);
    if (has_text(bytes, 0, "RIFF") && has_text(bytes, 8, "WEBP"))
        return declared_by_webp(bytes);
    if (path_has_extension(path, ".tga"))
        return (Declared){"TGA", little_endian(bytes, 12, 2), little_endian(bytes, 14, 2)};
    return (Declared){NULL, 0, 0};
}

bool image_header_read(GBytes *content, const char *path, ImageHeader *header, GError **error)
{
    Bytes bytes = {g_bytes_get_data(content, NULL), g_bytes_get_size(content)};
    Declared declared = declared_by(bytes, path);
    if (!declared.format)
        return fail(error, "it is not a PNG, JPEG, GIF, BMP, WebP or TGA image");
    if (declared.width == 0 || declared.height == 0)
        return fail(error, "its %s data is damaged or cut short", declared.format);
    if (declared.width > LIMIT_IMAGE_SIDE || declared.height > LIMIT_IMAGE_SIDE ||
        declared.width * declared.height > LIMIT_IMAGE_PIXELS)
        return fail(error,
                    "it is %" PRId64 "x%" PRId64
                    ", past the limit of %d pixels a side and %d in all",
                    declared.width, declared.height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
    *header = (ImageHeader){declared.format, {(int)declared.width, (int)declared.height}};
    return true;
}
