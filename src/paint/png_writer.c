#include "paint/png_writer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 18 };

struct PngWriter {
    Output *output;
    int rows_left, channels;
    bool is_well;
    uint8_t *row;
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL2_DEFAULT];
    uint8_t chunk[CHUNK_BYTES];
};

static void write_chunk(PngWriter *writer, const char type[4], const void *data, uint32_t size)
{
    uint32_t length = GUINT32_TO_BE(size);
    uint32_t checksum = crc32_gzip_refl(0, (const uint8_t *)type, 4);
    checksum = GUINT32_TO_BE(crc32_gzip_refl(checksum, data, size));
    output_write(writer->output, &length, sizeof length);
    output_write(writer->output, type, 4);
    output_write(writer->output, data, size);
    writer->is_well = output_write(writer->output, &checksum, sizeof checksum);
}

static void flush_data(PngWriter *writer)
{
    write_chunk(writer, "IDAT", writer->chunk, CHUNK_BYTES - writer->stream.avail_out);
    writer->stream.next_out = writer->chunk;
    writer->stream.avail_out = CHUNK_BYTES;
}

PngWriter *png_writer_create(Output *output, Size size, bool is_opaque)
{
    enum { RGB = 2, RGBA = 6 };
    PngWriter *writer = g_new0(PngWriter, 1);
    writer->output = output;
    writer->rows_left = size.height;
    writer->channels = is_opaque ? 3 : 4;
    writer->row = g_malloc0(1 + (size_t)size.width * sizeof(Colour));

    struct isal_zstream *stream = &writer->stream;
    isal_deflate_init(stream);
    stream->level = 2;
    stream->level_buf = writer->level_buffer;
    stream->level_buf_size = sizeof writer->level_buffer;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->next_out = writer->chunk;
    stream->avail_out = CHUNK_BYTES;

    uint8_t header[13] = {[8] = 8, [9] = is_opaque ? RGB : RGBA};
    uint32_t sides[2] = {GUINT32_TO_BE(size.width), GUINT32_TO_BE(size.height)};
    memcpy(header, sides, sizeof sides);
    output_write(output, "\x89PNG\r\n\x1a\n", 8);
    write_chunk(writer, "IHDR", header, sizeof header);
    return writer;
}

void png_writer_free(PngWriter *writer)
{
    g_free(writer->row);
    g_free(writer);
}

/* Rows go unfiltered: a tile map repeats exactly, which is what deflate is best at. */
static uint32_t encode_row(PngWriter *writer, const Pixel *pixels, int count)
{
    uint8_t *next = writer->row + 1;
    for (int x = 0; x < count; x++, next += writer->channels) {
        Pixel pixel = pixels[x];
        Colour colour = pixel >> 24 == 255 ? (Colour){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8),
                                                      (uint8_t)pixel, 255}
                                           : colour_from_pixel(pixel);
        memcpy(next, &colour, sizeof colour);
    }
    return (uint32_t)(next - writer->row);
}

bool png_writer_add(PngWriter *writer, Canvas rows)
{
    struct isal_zstream *stream = &writer->stream;
    for (int y = 0; y < rows.height; y++) {
        stream->avail_in = encode_row(writer, rows.pixels + y * rows.stride, rows.width);
        stream->next_in = writer->row;
        stream->end_of_stream = --writer->rows_left == 0;
        while (stream->avail_in > 0 ||
               (stream->end_of_stream && stream->internal_state.state != ZSTATE_END)) {
            if (stream->avail_out == 0)
                flush_data(writer);
            isal_deflate(stream);
        }
    }
    if (writer->rows_left == 0) {
        flush_data(writer);
        write_chunk(writer, "IEND", "", 0);
    }
    return writer->is_well;
}
