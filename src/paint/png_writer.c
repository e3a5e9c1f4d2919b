#include "paint/png_writer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

#include "paint/deflate.h"

enum { ADLER_MODULUS = 65521, CHUNK_HEAD = 8, CHUNK_TAIL = 4 };

struct PngEncoder {
    GArray *pixels, *bytes;
    Canvas canvas;
    Matcher *matcher;
};

typedef struct {
    GBytes *chunk; /* NULL until it is ready, and again once it is written */
    uint32_t checksum;
    uint64_t raw_size;
} Strip;

struct PngWriter {
    Output *output;
    GMutex mutex;
    Strip *strips;
    int strip_count, written;
    uint32_t checksum;
    bool is_ok;
};

PngEncoder *png_encoder_create(void)
{
    PngEncoder *encoder = g_new0(PngEncoder, 1);
    encoder->pixels = g_array_new(FALSE, FALSE, sizeof(Pixel));
    encoder->bytes = g_array_new(FALSE, FALSE, 1);
    encoder->matcher = matcher_create();
    return encoder;
}

void png_encoder_free(PngEncoder *encoder)
{
    g_array_unref(encoder->pixels);
    g_array_unref(encoder->bytes);
    matcher_free(encoder->matcher);
    g_free(encoder);
}

Canvas png_encoder_canvas(PngEncoder *encoder, Size size)
{
    guint count = (guint)(size.width + 1) * (guint)size.height;
    Pixel *pixels = (Pixel *)g_array_set_size(encoder->pixels, count + MATCH_SLACK)->data;
    memset(pixels + count, 0, MATCH_SLACK * sizeof(Pixel));
    return encoder->canvas = (Canvas){pixels, size.width, size.height, size.width + 1};
}

static uint32_t in_file_order(Colour colour)
{
    uint32_t bytes = 0;
    memcpy(&bytes, &colour, sizeof bytes);
    return bytes;
}

static void convert_slowly(Pixel *pixels, int count)
{
    Pixel before = 0;
    uint32_t after = 0;
    for (int x = 0; x < count; x++) {
        if (pixels[x] != before)
            after = in_file_order(colour_from_pixel(before = pixels[x]));
        pixels[x] = after;
    }
}

static inline bool has_translucent(Four a, Four b, Four c, Four d)
{
    typedef uint64_t Two __attribute__((vector_size(16)));
    const uint32_t one = 1U << 24; /* added to an alpha of 0 or 255, it leaves at most itself */
    Two any = (Two)((a + one) | (b + one) | (c + one) | (d + one));
    return (any[0] | any[1]) & 0xfe000000fe000000U;
}

static inline Four with_red_and_blue_exchanged(Four pixels)
{
    Four both = pixels & 0x00ff00ffU;
    return (pixels ^ both) | both >> 16 | both << 16;
}

/* To straight alpha, in place. Opaque and empty pixels need only their red and blue exchanged. */
static void convert_row(Pixel *row, int width)
{
    int x = 0;
    for (; G_BYTE_ORDER == G_LITTLE_ENDIAN && x + 16 <= width; x += 16) {
        Four *fours = (Four *)(row + x);
        if (has_translucent(fours[0], fours[1], fours[2], fours[3])) {
            convert_slowly(row + x, 16);
            continue;
        }
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            fours[i] = with_red_and_blue_exchanged(fours[i]);
    }
    convert_slowly(row + x, width - x);
}

/* `start` has room for the head before the data, and for the tail after it. Returns the size. */
static size_t wrap_chunk(uint8_t *start, const char type[4], size_t size)
{
    uint32_t length = GUINT32_TO_BE(size);
    memcpy(start, &length, sizeof length);
    memcpy(start + 4, type, 4);
    uint32_t checksum = GUINT32_TO_BE(crc32_gzip_refl(0, start + 4, size + 4));
    memcpy(start + CHUNK_HEAD + size, &checksum, sizeof checksum);
    return CHUNK_HEAD + size + CHUNK_TAIL;
}

/* The Adler-32 of two runs of bytes, from that of each. */
static uint32_t join_checksums(uint32_t first, uint32_t second, uint64_t second_size)
{
    uint64_t first_sum = (first & 0xffff) + ADLER_MODULUS - 1;
    uint64_t sum = (first_sum + (second & 0xffff)) % ADLER_MODULUS;
    uint64_t weighted = ((first >> 16) + (second >> 16) + first_sum * second_size) % ADLER_MODULUS;
    return (uint32_t)(weighted << 16 | sum);
}

static uint32_t checksum_zeros(uint32_t checksum, size_t count)
{
    return join_checksums(checksum, (uint32_t)(count % ADLER_MODULUS) << 16 | 1, count);
}

/* Converts a row to the file's format and adds it to the checksum. Many levels are mostly
 * transparent margin, which both steps can skip. */
static uint32_t prepare_row(Pixel *row, size_t width, uint32_t checksum)
{
    enum { STEP = 64 };
    static const Pixel empty[STEP];
    size_t start = 0;
    size_t end = width;
    while (start + STEP <= end && memcmp(row + start, empty, sizeof empty) == 0)
        start += STEP;
    while (start + STEP <= end && memcmp(row + end - STEP, empty, sizeof empty) == 0)
        end -= STEP;
    convert_row(row + start, (int)(end - start));
    checksum = checksum_zeros(checksum, 1 + start * sizeof *row);
    checksum = isal_adler32(checksum, (const uint8_t *)(row + start), (end - start) * sizeof *row);
    return checksum_zeros(checksum, (width - end) * sizeof *row);
}

static Strip encode(PngEncoder *encoder)
{
    Canvas rows = encoder->canvas;
    Strip strip = {.checksum = 1,
                   .raw_size = ((size_t)rows.width * sizeof(Pixel) + 1) * (size_t)rows.height};
    for (int y = 0; y < rows.height; y++) {
        Pixel *row = rows.pixels + y * rows.stride;
        strip.checksum = prepare_row(row, (size_t)rows.width, strip.checksum);
        /* A unique spare pixel for matcher_run: no real one has colour without alpha. */
        row[rows.width] =
            in_file_order((Colour){(uint8_t)y, (uint8_t)(y >> 8), (uint8_t)((y >> 16) + 1), 0});
    }
    guint most = (guint)deflate_bound(rows) + CHUNK_HEAD + CHUNK_TAIL;
    uint8_t *chunk = (uint8_t *)g_array_set_size(encoder->bytes, most)->data;
    size_t count = 0;
    const Token *tokens = matcher_run(encoder->matcher, rows, &count);
    const uint8_t *end = deflate_tokens(tokens, count, chunk + CHUNK_HEAD);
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

PngWriter *png_writer_create(Output *output, Size size, int strip_count)
{
    enum { RGBA = 6 };
    PngWriter *writer = g_new0(PngWriter, 1);
    writer->output = output;
    writer->strips = g_new0(Strip, (size_t)strip_count);
    writer->strip_count = strip_count;
    writer->checksum = 1;
    g_mutex_init(&writer->mutex);

    uint8_t header[13] = {[8] = 8, [9] = RGBA};
    uint32_t sides[2] = {GUINT32_TO_BE(size.width), GUINT32_TO_BE(size.height)};
    memcpy(header, sides, sizeof sides);
    output_write(output, "\x89PNG\r\n\x1a\n", 8);
    write_small_chunk(writer, "IHDR", header, sizeof header);
    write_small_chunk(writer, "IDAT", "\x78\x01", 2); /* zlib's header */
    return writer;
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

bool png_writer_add(PngWriter *writer, int strip, PngEncoder *encoder)
{
    Strip encoded = encode(encoder);
    g_mutex_lock(&writer->mutex);
    g_assert(strip >= writer->written && strip < writer->strip_count);
    writer->strips[strip] = encoded;
    while (writer->written < writer->strip_count && writer->strips[writer->written].chunk) {
        Strip *next = &writer->strips[writer->written++];
        writer->is_ok = output_write(writer->output, g_bytes_get_data(next->chunk, NULL),
                                     g_bytes_get_size(next->chunk));
        writer->checksum = join_checksums(writer->checksum, next->checksum, next->raw_size);
        g_clear_pointer(&next->chunk, g_bytes_unref);
        if (writer->written == writer->strip_count)
            write_end(writer);
    }
    bool is_ok = writer->is_ok;
    g_mutex_unlock(&writer->mutex);
    return is_ok;
}
