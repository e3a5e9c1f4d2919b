#include "asset/image_png.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

#include "asset/image_unfilter.h"
#include "base/checksum.h"
#include "base/simd.h"

enum { SIGNATURE_BYTES = 8, CHUNK_FRAME_BYTES = 12, LARGEST_ANCILLARY_CHUNK = 1 << 20 };
enum { GREY = 0, RGB = 2, PALETTE = 3, GREY_ALPHA = 4, RGB_ALPHA = 6 };

typedef struct {
    const uint8_t *name, *data;
    size_t size;
} Chunk;

typedef struct {
    size_t type, depth, row_bytes;
    Chunk palette, transparency; /* each has a NULL name if there is none */
    bool has_stray_transparency; /* given twice, or out of its place */
    GArray *stream;              /* the Chunks of pixel data */
} Png;

static size_t big_endian(const uint8_t *at)
{
    return (size_t)at[0] << 24 | (size_t)at[1] << 16 | (size_t)at[2] << 8 | at[3];
}

static bool is_named(Chunk chunk, const char *name)
{
    return memcmp(chunk.name, name, 4) == 0;
}

static bool take_chunk(const uint8_t **at, const uint8_t *end, Chunk *chunk)
{
    if (end - *at < CHUNK_FRAME_BYTES || big_endian(*at) > (size_t)(end - *at) - CHUNK_FRAME_BYTES)
        return false;
    *chunk = (Chunk){*at + 4, *at + 8, big_endian(*at)};
    *at += chunk->size + CHUNK_FRAME_BYTES;
    for (int i = 0; i < 4; i++)
        if (!g_ascii_isalpha(chunk->name[i]))
            return false;
    if (g_ascii_islower(chunk->name[2])) /* which is reserved, and which newer libpng refuses */
        return false;
    return checksum_crc32(chunk->name, chunk->size + 4) == big_endian(*at - 4);
}

/* Includes the filter byte. Returns 0 for an interlaced image or an invalid header. */
static size_t bytes_in_row(Chunk header)
{
    static const size_t channels[] = {
        [GREY] = 1, [RGB] = 3, [PALETTE] = 1, [GREY_ALPHA] = 2, [RGB_ALPHA] = 4};
    if (!is_named(header, "IHDR") || header.size != 13 ||
        memcmp(header.data + 10, "\0\0\0", 3) != 0)
        return 0;
    size_t depth = header.data[8];
    size_t type = header.data[9];
    bool is_packed = (type == GREY || type == PALETTE) && (depth == 1 || depth == 2 || depth == 4);
    if (type > RGB_ALPHA || !channels[type] || (depth != 8 && !is_packed))
        return 0;
    return 1 + (big_endian(header.data) * channels[type] * depth + 7) / 8;
}

/* False unless the chunks are whole and in order. */
static bool find_pixel_chunks(const uint8_t *at, const uint8_t *end, Png *png)
{
    GArray *stream = png->stream;
    bool needs_palette = png->type == PALETTE;
    bool is_past_pixels = false;
    for (Chunk chunk; take_chunk(&at, end, &chunk);) {
        if (is_named(chunk, "IDAT")) {
            if (is_past_pixels || (needs_palette && !png->palette.name) || chunk.size == 0)
                return false;
            g_array_append_val(stream, chunk);
            continue;
        }
        is_past_pixels = stream->len > 0;
        if (is_named(chunk, "tRNS")) {
            png->has_stray_transparency |=
                png->transparency.name || !png->palette.name || is_past_pixels;
            png->transparency = chunk;
        }
        if (is_named(chunk, "IEND"))
            return is_past_pixels && chunk.size == 0;
        if (is_named(chunk, "PLTE") && needs_palette && !png->palette.name)
            png->palette = chunk;
        else if (g_ascii_isupper(chunk.name[0]) || chunk.size > LARGEST_ANCILLARY_CHUNK)
            return false;
        if (is_named(chunk, "PLTE") && (chunk.size % 3 || chunk.size < 3 || chunk.size > 768))
            return false;
    }
    return false;
}

/* Decompresses until the output is full or the stream ends. `*next` is the first unread chunk. */
static bool inflate_more(struct inflate_state *state, const GArray *stream, guint *next)
{
    for (;;) {
        int result = isal_inflate(state);
        simd_clear_after_isal();
        if (result != ISAL_DECOMP_OK)
            return false;
        if (state->avail_out == 0 || state->block_state == ISAL_BLOCK_FINISH)
            return true;
        if (*next == stream->len || state->avail_in > 0)
            return false;
        Chunk chunk = g_array_index(stream, Chunk, (*next)++);
        state->next_in = (uint8_t *)chunk.data;
        state->avail_in = (uint32_t)chunk.size;
    }
}

/* Decompresses the rows, a few at a time so that they stay in the core's cache, and checks their
 * filter bytes and total size. They go to `unfilter`, unless it is NULL. */
static bool inflates_to_rows(const Png *png, size_t rows, Unfilter *unfilter)
{
    enum { WIDEST_WINDOW = 7, BUFFER_BYTES = 256 << 10 };
    const GArray *stream = png->stream;
    size_t row = png->row_bytes;
    g_assert(stream->len > 0 && row > 0); /* read_chunks has refused any other file */
    /* libpng holds a stream to the window that it declares, and ISA-L does not. */
    Chunk first = g_array_index(stream, Chunk, 0);
    int window = first.data[0] >> 4;
    if (window > WIDEST_WINDOW || (window < WIDEST_WINDOW && row * rows > (size_t)256 << window))
        return false;
    g_autofree struct inflate_state *state = g_new(struct inflate_state, 1);
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    state->next_in = (uint8_t *)first.data;
    state->avail_in = (uint32_t)first.size;
    guint next_chunk = 1;
    size_t capacity = (MIN(rows, BUFFER_BYTES / row) + 1) * row;
    g_autofree uint8_t *buffer = g_malloc(capacity);
    size_t left = row * rows;
    do {
        state->next_out = buffer;
        state->avail_out = (uint32_t)capacity;
        if (!inflate_more(state, stream, &next_chunk))
            return false;
        size_t count = capacity - state->avail_out;
        if (count > left || count % row)
            return false;
        left -= count;
        for (size_t start = 0; start < count; start += row)
            if (buffer[start] > FILTER_PAETH ||
                (unfilter && !unfilter_add_row(unfilter, buffer + start)))
                return false;
    } while (state->block_state != ISAL_BLOCK_FINISH);
    return left == 0;
}

static bool read_chunks(GBytes *content, Png *png)
{
    const uint8_t *at = g_bytes_get_data(content, NULL);
    const uint8_t *end = at + g_bytes_get_size(content);
    if (end - at < SIGNATURE_BYTES || memcmp(at, "\x89PNG\r\n\x1a\n", SIGNATURE_BYTES) != 0)
        return false;
    at += SIGNATURE_BYTES;
    Chunk header;
    png->row_bytes = take_chunk(&at, end, &header) ? bytes_in_row(header) : 0;
    if (png->row_bytes == 0)
        return false;
    png->depth = header.data[8];
    png->type = header.data[9];
    return find_pixel_chunks(at, end, png);
}

bool image_png_is_valid(GBytes *content, Size size)
{
    g_autoptr(GArray) stream = g_array_new(FALSE, FALSE, sizeof(Chunk));
    Png png = {.stream = stream};
    return read_chunks(content, &png) && inflates_to_rows(&png, (size_t)size.height, NULL);
}

/* False for grey, for a colour key, and for a palette that libpng would mend. */
static bool describe_pixels(const Png *png, PngPixels *pixels)
{
    if (png->type != PALETTE) {
        pixels->bits = png->type == RGB ? 24 : 32;
        return (png->type == RGB || png->type == RGB_ALPHA) && !png->transparency.name;
    }
    pixels->bits = (int)png->depth;
    pixels->palette_size = (uint32_t)png->palette.size / 3;
    Chunk alphas = png->transparency;
    for (size_t i = 0; i < pixels->palette_size; i++) {
        const uint8_t *rgb = png->palette.data + 3 * i;
        pixels->palette[i] = colour_to_pixel(
            (Colour){rgb[0], rgb[1], rgb[2], i < alphas.size ? alphas.data[i] : 255});
    }
    return !png->has_stray_transparency && alphas.size <= pixels->palette_size &&
           pixels->palette_size <= 1U << png->depth;
}

Image *image_png_decode(GBytes *content, Size size)
{
    g_autoptr(GArray) stream = g_array_new(FALSE, FALSE, sizeof(Chunk));
    Png png = {.stream = stream};
    PngPixels pixels = {0};
    if (!read_chunks(content, &png) || !describe_pixels(&png, &pixels))
        return NULL;
    g_autoptr(Image) image = image_create(size);
    g_autoptr(Unfilter) unfilter = unfilter_create(image->canvas, &pixels);
    return inflates_to_rows(&png, (size_t)size.height, unfilter) ? g_steal_pointer(&image) : NULL;
}
