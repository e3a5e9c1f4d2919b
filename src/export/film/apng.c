/* Films as animated PNG, which keeps every colour and alpha. Each frame is first made as a PNG in
 * memory, and its compressed data then moves into the film's chunks. */
#include <string.h>

#include "base/checksum.h"
#include "export/film/format.h"
#include "paint/png_writer.h"

enum { SIGNATURE_BYTES = 8, CHUNK_HEAD = 8, CHUNK_TAIL = 4, STRIP_PIXELS = 1 << 18 };
enum { RGBA = 6, BLEND_BY_REPLACING = 0, BLEND_OVER = 1 };

typedef struct {
    Output *output;
    PngEncoder *encoder;
    GByteArray *chunk;    /* the one that is being made */
    int64_t count_offset; /* in the file, of the chunk that says how many frames there are */
    uint32_t frames, sequence;
} Writer;

static void put_number(Writer *writer, uint32_t number, int size)
{
    uint32_t bytes = GUINT32_TO_BE(number);
    g_byte_array_append(writer->chunk, (const uint8_t *)&bytes + sizeof bytes - size, (guint)size);
}

static void begin_chunk(Writer *writer, const char type[4])
{
    g_byte_array_set_size(writer->chunk, sizeof(uint32_t));
    g_byte_array_append(writer->chunk, (const uint8_t *)type, 4);
}

static void end_chunk(Writer *writer)
{
    GByteArray *chunk = writer->chunk;
    uint32_t length = GUINT32_TO_BE(chunk->len - CHUNK_HEAD);
    memcpy(chunk->data, &length, sizeof length);
    put_number(writer, checksum_crc32(chunk->data + sizeof length, chunk->len - sizeof length), 4);
}

static void write_chunk(Writer *writer)
{
    end_chunk(writer);
    output_write(writer->output, writer->chunk->data, writer->chunk->len);
}

static void begin_count_chunk(Writer *writer)
{
    begin_chunk(writer, "acTL");
    put_number(writer, writer->frames, 4);
    put_number(writer, 0, 4); /* it repeats for ever */
}

static void *writer_create(Output *output, Size size)
{
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){output, png_encoder_create(), g_byte_array_new()};
    output_write(output, "\x89PNG\r\n\x1a\n", SIGNATURE_BYTES);
    begin_chunk(writer, "IHDR");
    put_number(writer, (uint32_t)size.width, 4);
    put_number(writer, (uint32_t)size.height, 4);
    put_number(writer, 8, 1); /* bits to a channel */
    put_number(writer, RGBA, 1);
    put_number(writer, 0, 3); /* the usual compression and filters, and no interlacing */
    write_chunk(writer);
    writer->count_offset = output_size(output);
    begin_count_chunk(writer);
    write_chunk(writer);
    return writer;
}

static void writer_close(void *context)
{
    g_autofree Writer *writer = context;
    begin_chunk(writer, "IEND");
    write_chunk(writer);
    begin_count_chunk(writer);
    end_chunk(writer);
    output_rewrite(writer->output, writer->count_offset, writer->chunk->data, writer->chunk->len);
    png_encoder_free(writer->encoder);
    g_byte_array_unref(writer->chunk);
}

/* If so, the frame can be laid over the last, and be clear wherever nothing has changed. */
static bool changes_are_opaque(const FilmFrame *frame)
{
    Canvas pixels = frame->pixels;
    Pixel all = PIXEL_WHITE;
    for (int y = 0; y < pixels.height && all >> 24 == 255; y++) {
        const Pixel *row = pixels.pixels + y * pixels.stride;
        const uint8_t *changed = frame->changed + y * pixels.stride;
        for (int x = 0; x < pixels.width; x++)
            all &= changed[x] ? row[x] : PIXEL_WHITE;
    }
    return all >> 24 == 255;
}

static void write_control(Writer *writer, const FilmFrame *frame, bool is_laid_over)
{
    int unit = frame->milliseconds > UINT16_MAX ? 10 : 1;
    Rect area = frame->area;
    begin_chunk(writer, "fcTL");
    put_number(writer, writer->sequence++, 4);
    put_number(writer, (uint32_t)area.width, 4);
    put_number(writer, (uint32_t)area.height, 4);
    put_number(writer, (uint32_t)area.x, 4);
    put_number(writer, (uint32_t)area.y, 4);
    put_number(writer, (uint32_t)(frame->milliseconds / unit), 2);
    put_number(writer, (uint32_t)(1000 / unit), 2);
    put_number(writer, 0, 1); /* it is never wiped */
    put_number(writer, is_laid_over ? BLEND_OVER : BLEND_BY_REPLACING, 1);
    write_chunk(writer);
}

static void copy_changes(Canvas target, Canvas source, const uint8_t *changed)
{
    for (int y = 0; y < target.height; y++) {
        Pixel *to = target.pixels + y * target.stride;
        const Pixel *from = source.pixels + y * source.stride;
        const uint8_t *flags = changed + y * source.stride;
        for (int x = 0; x < target.width; x++)
            to[x] = flags[x] ? from[x] : 0;
    }
}

static GByteArray *encode_as_png(Writer *writer, const FilmFrame *frame, bool only_changes)
{
    Size size = {frame->area.width, frame->area.height};
    int rows = STRIP_PIXELS / size.width;
    GByteArray *bytes = g_byte_array_new();
    g_autoptr(Output) output = output_into_memory(bytes);
    g_autoptr(PngWriter) png = png_writer_create(output, size, (size.height + rows - 1) / rows);
    for (int top = 0; top < size.height; top += rows) {
        Rect strip = {0, top, size.width, MIN(rows, size.height - top)};
        Canvas source = canvas_part(frame->pixels, strip);
        Canvas target = png_encoder_canvas(writer->encoder, (Size){strip.width, strip.height});
        if (only_changes)
            copy_changes(target, source, frame->changed + top * source.stride);
        else
            canvas_copy(target, source);
        png_writer_add(png, top / rows, writer->encoder);
    }
    return bytes;
}

static void write_data(Writer *writer, const GByteArray *png)
{
    begin_chunk(writer, writer->frames == 0 ? "IDAT" : "fdAT");
    if (writer->frames > 0)
        put_number(writer, writer->sequence++, 4);
    for (const uint8_t *chunk = png->data + SIGNATURE_BYTES; chunk < png->data + png->len;) {
        uint32_t length = 0;
        memcpy(&length, chunk, sizeof length);
        length = GUINT32_FROM_BE(length);
        const uint8_t *type = chunk + sizeof length;
        if (memcmp(type, "IHDR", 4) == 0)
            g_assert(chunk[CHUNK_HEAD + 9] == RGBA);
        else if (memcmp(type, "IDAT", 4) == 0)
            g_byte_array_append(writer->chunk, chunk + CHUNK_HEAD, length);
        chunk += CHUNK_HEAD + length + CHUNK_TAIL;
    }
    write_chunk(writer);
}

static void writer_add(void *context, const FilmFrame *frame)
{
    Writer *writer = context;
    bool is_laid_over = writer->frames > 0 && changes_are_opaque(frame);
    write_control(writer, frame, is_laid_over);
    g_autoptr(GByteArray) png = encode_as_png(writer, frame, is_laid_over);
    write_data(writer, png);
    writer->frames++;
}

const FilmFormat FILM_APNG = {".apng",           OUTPUT_APNG,           .shortest_frame_ms = 11,
                              .time_step_ms = 1, .needs_wiping = false, writer_create,
                              writer_add,        writer_close};
