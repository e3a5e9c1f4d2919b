#include "paint/png_writer.h"

#include <string.h>

#include "base/checksum.h"
#include "paint/matcher.h"

enum { CHUNK_HEAD = 8, CHUNK_TAIL = 4 };

struct PngEncoder {
    GArray *bytes;
    Canvas canvas;
    Matcher *matcher;
};

struct PngWriter {
    Output *output;
    PngFormat format;
    GMutex mutex;
    PngObserver observer;
    PngStrip *strips; /* a chunk is NULL until it is ready, and again once it is written */
    int strip_count, written;
    uint32_t checksum;
    bool is_ok;
};

PngEncoder *png_encoder_create(void)
{
    PngEncoder *encoder = g_new0(PngEncoder, 1);
    encoder->bytes = g_array_new(FALSE, FALSE, 1);
    encoder->matcher = matcher_create();
    return encoder;
}

void png_encoder_free(PngEncoder *encoder)
{
    g_array_unref(encoder->bytes);
    matcher_free(encoder->matcher);
    g_free(encoder);
}

Canvas png_encoder_canvas(PngEncoder *encoder, Size size)
{
    return encoder->canvas = matcher_begin(encoder->matcher, size);
}

/* `start` has room for the head before the data, and for the tail after it. Returns the size. */
static size_t wrap_chunk(uint8_t *start, const char type[4], size_t size)
{
    uint32_t length = GUINT32_TO_BE(size);
    memcpy(start, &length, sizeof length);
    memcpy(start + 4, type, 4);
    uint32_t checksum = GUINT32_TO_BE(checksum_crc32(start + 4, size + 4));
    memcpy(start + CHUNK_HEAD + size, &checksum, sizeof checksum);
    return CHUNK_HEAD + size + CHUNK_TAIL;
}

static PngStrip encode(PngEncoder *encoder, PngFormat format)
{
    Canvas rows = encoder->canvas;
    PngStrip strip = {.format = format,
                      .rows = rows.height,
                      .checksum = ADLER_START,
                      .raw_size = ((size_t)rows.width * format + 1) * (size_t)rows.height};
    for (int y = 0; y < rows.height; y++) {
        Pixel *row = rows.pixels + y * rows.stride;
        strip.checksum = png_row_prepare(row, rows.width, format, strip.checksum);
        matcher_add_row(encoder->matcher, format);
    }
    Tokens tokens = matcher_tokens(encoder->matcher);
    guint most = (guint)deflate_bound(rows) + CHUNK_HEAD + CHUNK_TAIL;
    uint8_t *chunk = (uint8_t *)g_array_set_size(encoder->bytes, most)->data;
    const uint8_t *end = deflate_tokens(tokens, format, chunk + CHUNK_HEAD);
    strip.chunk = g_bytes_new(chunk, wrap_chunk(chunk, "IDAT", (size_t)(end - chunk) - CHUNK_HEAD));
    return strip;
}

static void write_small_chunk(PngWriter *writer, const char type[4], const void *data, size_t size)
{
    uint8_t chunk[32];
    g_assert(CHUNK_HEAD + size + CHUNK_TAIL <= sizeof chunk);
    memcpy(chunk + CHUNK_HEAD, data, size);
    writer->is_ok = output_write(writer->output, chunk, wrap_chunk(chunk, type, size));
}

static PngWriter *create(Output *output, Size size, int strip_count, PngFormat format)
{
    enum { RGB_TYPE = 2, RGBA_TYPE = 6 };
    PngWriter *writer = g_new0(PngWriter, 1);
    writer->output = output;
    writer->format = format;
    writer->strips = g_new0(PngStrip, (size_t)strip_count);
    writer->strip_count = strip_count;
    writer->checksum = ADLER_START;
    g_mutex_init(&writer->mutex);

    uint8_t header[13] = {[8] = 8, [9] = format == PNG_RGB ? RGB_TYPE : RGBA_TYPE};
    uint32_t sides[2] = {GUINT32_TO_BE(size.width), GUINT32_TO_BE(size.height)};
    memcpy(header, sides, sizeof sides);
    output_write(output, "\x89PNG\r\n\x1a\n", 8);
    write_small_chunk(writer, "IHDR", header, sizeof header);
    write_small_chunk(writer, "IDAT", "\x78\x01", 2); /* zlib's header */
    return writer;
}

PngWriter *png_writer_create(Output *output, Size size, int strip_count)
{
    return create(output, size, strip_count, PNG_RGBA);
}

PngWriter *png_writer_create_opaque(Output *output, Size size, int strip_count)
{
    return create(output, size, strip_count, PNG_RGB);
}

void png_writer_free(PngWriter *writer)
{
    for (int i = 0; i < writer->strip_count; i++)
        g_clear_pointer(&writer->strips[i].chunk, g_bytes_unref);
    g_mutex_clear(&writer->mutex);
    g_free(writer->strips);
    g_free(writer);
}

static void write_end(PngWriter *writer)
{
    uint8_t end[6] = {3, 0}; /* an empty last block */
    uint32_t checksum = GUINT32_TO_BE(writer->checksum);
    memcpy(end + 2, &checksum, sizeof checksum);
    write_small_chunk(writer, "IDAT", end, sizeof end);
    write_small_chunk(writer, "IEND", "", 0);
}

void png_writer_observe(PngWriter *writer, PngObserver observer)
{
    writer->observer = observer;
}

bool png_writer_add(PngWriter *writer, int strip, PngEncoder *encoder)
{
    return png_writer_add_encoded(writer, strip, encode(encoder, writer->format));
}

bool png_writer_add_encoded(PngWriter *writer, int strip, PngStrip encoded)
{
    g_assert(encoded.format == writer->format);
    g_mutex_lock(&writer->mutex);
    g_assert(strip >= writer->written && strip < writer->strip_count);
    writer->strips[strip] = encoded;
    while (writer->written < writer->strip_count && writer->strips[writer->written].chunk) {
        PngStrip *next = &writer->strips[writer->written++];
        writer->is_ok = output_write(writer->output, g_bytes_get_data(next->chunk, NULL),
                                     g_bytes_get_size(next->chunk));
        writer->checksum = adler_join(writer->checksum, next->checksum, next->raw_size);
        if (writer->observer.see)
            writer->observer.see(writer->observer.context, next);
        g_clear_pointer(&next->chunk, g_bytes_unref);
        if (writer->written == writer->strip_count)
            write_end(writer);
    }
    bool is_ok = writer->is_ok;
    g_mutex_unlock(&writer->mutex);
    return is_ok;
}
