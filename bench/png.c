/* The program's own PNG encoder and decoder against libraries, on one core and in memory. */
#include "bench.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <spng.h>
#include <stdio.h>
#include <stdlib.h>

#include "asset/image_decode.h"
#include "asset/image_header.h"
#include "asset/image_png.h"
#include "base/file.h"
#include "paint/png_writer.h"

enum { RUNS = 3, STRIP_PIXELS = 1 << 18 };

/* A picture as the program has it, and as the rows of a PNG with no filter. */
typedef struct {
    Canvas canvas;
    uint8_t *rows, *out;
    size_t size;
} Picture;

static size_t encode_ours(const Picture *picture, G_GNUC_UNUSED int level)
{
    Canvas all = picture->canvas;
    int rows = CLAMP(STRIP_PIXELS / all.width / 32 * 32, 32, 4096);
    g_autoptr(Output) output = output_open("ours.png", OUTPUT_PNG, NULL);
    g_autoptr(PngWriter) writer =
        png_writer_create(output, (Size){all.width, all.height}, (all.height + rows - 1) / rows);
    PngEncoder *encoder = png_encoder_create();
    for (int top = 0; top < all.height; top += rows) {
        Rect strip = {0, top, all.width, MIN(rows, all.height - top)};
        canvas_copy(png_encoder_canvas(encoder, (Size){strip.width, strip.height}),
                    canvas_part(all, strip));
        png_writer_add(writer, top / rows, encoder);
    }
    png_encoder_free(encoder);
    return (size_t)output_size(output);
}

static size_t encode_isal(const Picture *picture, int level)
{
    g_autofree struct isal_zstream *stream = g_new(struct isal_zstream, 1);
    g_autofree uint8_t *scratch = g_malloc(ISAL_DEF_LVL3_DEFAULT);
    isal_deflate_init(stream);
    stream->level = (uint32_t)level;
    stream->level_buf = scratch;
    stream->level_buf_size = ISAL_DEF_LVL3_DEFAULT;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = picture->rows;
    stream->avail_in = (uint32_t)picture->size;
    stream->next_out = picture->out;
    stream->avail_out = (uint32_t)(2 * picture->size + 1024);
    isal_deflate(stream);
    return stream->total_out;
}

static size_t encode_libdeflate(const Picture *picture, int level)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    size_t size = libdeflate_zlib_compress(compressor, picture->rows, picture->size, picture->out,
                                           2 * picture->size + 1024);
    libdeflate_free_compressor(compressor);
    return size;
}

static size_t encode_spng(const Picture *picture, int level)
{
    size_t row = picture->size / (size_t)picture->canvas.height;
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, level);
    spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    spng_set_ihdr(context, &(struct spng_ihdr){(uint32_t)picture->canvas.width,
                                               (uint32_t)picture->canvas.height, 8,
                                               SPNG_COLOR_TYPE_TRUECOLOR_ALPHA});
    spng_encode_image(context, NULL, 0, SPNG_FMT_PNG,
                      SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (size_t at = 0; at < picture->size; at += row)
        spng_encode_row(context, picture->rows + at + 1, row - 1);
    size_t size = 0;
    int error = 0;
    free(spng_get_png_buffer(context, &size, &error));
    spng_ctx_free(context);
    return size;
}

static const struct {
    const char *name;
    size_t (*encode)(const Picture *picture, int level);
    int level;
} ENCODERS[] = {
    {"ours", encode_ours},
    {"ISA-L level 1", encode_isal, 1},
    {"ISA-L level 3", encode_isal, 3},
    {"libdeflate level 1", encode_libdeflate, 1},
    {"libdeflate level 6", encode_libdeflate, 6},
    {"libspng level 1", encode_spng, 1},
};

static char **lines_of(const char *path)
{
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return g_strsplit(g_strchomp(text), "\n", -1);
}

/* The libraries get their rows for nothing, while ours converts the pixels and writes a file. */
static void compare_encoders(char **paths)
{
    double seconds[G_N_ELEMENTS(ENCODERS)] = {0};
    double bytes[G_N_ELEMENTS(ENCODERS)] = {0};
    for (char **path = paths; *path; path++) {
        g_autoptr(GBytes) content = file_read(*path, READ_AS_IS, NULL);
        g_autoptr(Image) image = image_decode(content, *path, IMAGE_PLAIN, NULL);
        if (!image)
            continue;
        Canvas canvas = image->canvas;
        size_t row = 1 + sizeof(Colour) * (size_t)canvas.width;
        size_t size = row * (size_t)canvas.height;
        g_autofree uint8_t *rows = g_malloc0(size);
        g_autofree uint8_t *out = g_malloc(2 * size + 1024);
        for (ptrdiff_t y = 0; y < canvas.height; y++)
            for (int x = 0; x < canvas.width; x++)
                ((Colour *)(rows + (size_t)y * row + 1))[x] =
                    colour_from_pixel(canvas.pixels[y * canvas.stride + x]);
        for (size_t i = 0; i < G_N_ELEMENTS(ENCODERS); i++) {
            double start = seconds_now();
            bytes[i] +=
                (double)ENCODERS[i].encode(&(Picture){canvas, rows, out, size}, ENCODERS[i].level);
            seconds[i] += seconds_now() - start;
        }
    }
    for (size_t i = 1; i < G_N_ELEMENTS(ENCODERS); i++)
        printf("png: %s encodes in %.2fx our time (%.2f s), at %.2fx our bytes\n", ENCODERS[i].name,
               seconds[i] / seconds[0], seconds[0], bytes[i] / bytes[0]);
}

/* To straight RGBA. Ours goes on to premultiply it. */
static void decode_spng(GBytes *content, Size size)
{
    g_autoptr(Image) image = image_create(size);
    spng_ctx *context = spng_ctx_new(0);
    spng_set_png_buffer(context, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    spng_decode_image(context, image->canvas.pixels,
                      sizeof(Pixel) * (size_t)size.width * (size_t)size.height, SPNG_FMT_RGBA8,
                      SPNG_DECODE_TRNS);
    spng_ctx_free(context);
}

/* Only the files that our decoder takes count, since the rest go to libpng anyway. */
static void compare_decoders(char **paths)
{
    double ours = 0;
    double peer = 0;
    for (int run = 0; run < RUNS; run++) {
        for (char **path = paths; *path; path++) {
            g_autoptr(GBytes) content = file_read(*path, READ_AS_IS, NULL);
            ImageHeader header;
            if (!content || !image_header_read(content, *path, IMAGE_PLAIN, &header, NULL))
                continue;
            double start = seconds_now();
            Image *image = image_png_decode(content, header.size);
            if (!image)
                continue;
            image_unref(image);
            double middle = seconds_now();
            decode_spng(content, header.size);
            ours += middle - start;
            peer += seconds_now() - middle;
        }
    }
    if (ours > 0)
        printf("png: libspng decodes in %.2fx our time (%.3f s)\n", peer / ours, ours / RUNS);
}

/* $LEVELS names a folder of real levels to use instead, with their art. */
void bench_png(void)
{
    if (!g_getenv("LEVELS"))
        write_maps();
    time_command("\"$DIORAMA\" render \"${LEVELS:-maps}\" -o drawn --no-smoothing;"
                 "find drawn -name '*.png' >pictures; find \"${LEVELS:-maps}\" -name '*.png' >art");
    g_auto(GStrv) pictures = lines_of("pictures");
    g_auto(GStrv) art = lines_of("art");
    compare_encoders(pictures);
    compare_decoders(art);
}
