#include "asset/decoders.h"

#include <stdio.h>
#include <tiffio.h>

#include "base/limits.h"

typedef struct {
    FILE *stream;
    toff_t size;
} Source;

static tmsize_t read_source(thandle_t source, void *buffer, tmsize_t size)
{
    return (tmsize_t)fread(buffer, 1, (size_t)size, ((Source *)source)->stream);
}

static toff_t seek_source(thandle_t source, toff_t offset, int whence)
{
    FILE *stream = ((Source *)source)->stream;
    return (toff_t)(fseeko(stream, (off_t)offset, whence) == 0 ? ftello(stream) : -1);
}

static int close_source(thandle_t source)
{
    return fclose(((Source *)source)->stream);
}

static toff_t size_of_source(thandle_t source)
{
    return ((Source *)source)->size;
}

static void *silence_libtiff(G_GNUC_UNUSED void *unused)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    return NULL;
}

/* NULL if the header is damaged. `source` must last until TIFFClose. */
static TIFF *open_tiff(GBytes *content, Source *source)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, silence_libtiff, NULL);
    source->size = g_bytes_get_size(content);
    source->stream = fmemopen((void *)g_bytes_get_data(content, NULL), source->size, "r");
    /* It is never written, but libtiff wants a function for that too. */
    TIFF *tiff = TIFFClientOpen("image", "rm", source, read_source, read_source, seek_source,
                                close_source, size_of_source, NULL, NULL);
    if (!tiff)
        close_source(source);
    return tiff;
}

Size image_tiff_size(GBytes *content)
{
    Source source;
    TIFF *tiff = open_tiff(content, &source);
    if (!tiff)
        return (Size){0};
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    /* A tile is decoded whole, however little of it the image holds. */
    bool has_huge_tiles = TIFFIsTiled(tiff) && TIFFTileSize64(tiff) / 4 > LIMIT_IMAGE_PIXELS;
    TIFFClose(tiff);
    return has_huge_tiles ? (Size){0}
                          : (Size){(int)MIN(width, G_MAXINT), (int)MIN(height, G_MAXINT)};
}

/* libtiff premultiplies RGB pixels by their alpha, but not grey ones. */
static bool has_straight_alpha(const TIFFRGBAImage *reader)
{
    return reader->photometric != PHOTOMETRIC_RGB && reader->alpha == EXTRASAMPLE_UNASSALPHA;
}

static Image *read_pixels(TIFFRGBAImage *reader, Size size)
{
    g_autoptr(Image) image = image_create(size);
    Pixel *pixels = image->canvas.pixels;
    reader->req_orientation = ORIENTATION_TOPLEFT;
    if (!TIFFRGBAImageGet(reader, pixels, (uint32_t)size.width, (uint32_t)size.height))
        return NULL;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)size.width * size.height; i++) {
        uint32_t alpha = TIFFGetA(pixels[i]);
        uint32_t factor = has_straight_alpha(reader) ? alpha : 255;
        pixels[i] = alpha << 24 | MIN(alpha, byte_multiply(TIFFGetR(pixels[i]), factor)) << 16 |
                    MIN(alpha, byte_multiply(TIFFGetG(pixels[i]), factor)) << 8 |
                    MIN(alpha, byte_multiply(TIFFGetB(pixels[i]), factor));
    }
    return g_steal_pointer(&image);
}

Image *image_tiff_decode(GBytes *content, Size size)
{
    enum { STOPS_AT_AN_ERROR = 1, MESSAGE_BYTES = 1024 };
    Source source;
    TIFF *tiff = open_tiff(content, &source);
    if (!tiff)
        return NULL;
    TIFFRGBAImage reader;
    char message[MESSAGE_BYTES];
    Image *image = NULL;
    if (TIFFRGBAImageBegin(&reader, tiff, STOPS_AT_AN_ERROR, message)) {
        image = read_pixels(&reader, size);
        TIFFRGBAImageEnd(&reader);
    }
    TIFFClose(tiff);
    return image;
}
