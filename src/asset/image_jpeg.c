#include "asset/decoders.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

typedef struct {
    struct jpeg_decompress_struct state;
    struct jpeg_error_mgr errors;
    jmp_buf on_error;
} Decoder;

static void give_up(j_common_ptr state)
{
    longjmp(((Decoder *)state->client_data)->on_error, 1);
}

/* libjpeg only warns of a file that is cut short, and paints the rest grey. Its other warnings,
 * such as of stray bytes, do not keep the editors from showing the image. */
static void on_message(j_common_ptr state, G_GNUC_UNUSED int level)
{
    if (state->err->msg_code == JWRN_JPEG_EOF)
        give_up(state);
}

/* Adobe's programs store each ink inverted, and Tiled takes every CMYK file to be theirs. */
static Pixel pixel_of(const JSAMPLE *sample, bool is_cmyk)
{
    uint32_t brightness = is_cmyk ? sample[3] : 255;
    return 0xff000000U | byte_multiply(sample[0], brightness) << 16 |
           byte_multiply(sample[1], brightness) << 8 | byte_multiply(sample[2], brightness);
}

static void read_pixels(struct jpeg_decompress_struct *state, Canvas canvas)
{
    bool is_cmyk = state->num_components == 4;
    state->out_color_space = is_cmyk ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(state);
    ptrdiff_t step = state->output_components;
    JSAMPARRAY row = state->mem->alloc_sarray((j_common_ptr)state, JPOOL_IMAGE,
                                              state->output_width * (JDIMENSION)step, 1);
    for (int y = 0; y < canvas.height; y++) {
        jpeg_read_scanlines(state, row, 1);
        for (int x = 0; x < canvas.width; x++)
            canvas.pixels[y * canvas.stride + x] = pixel_of(*row + x * step, is_cmyk);
    }
    jpeg_finish_decompress(state);
}

/* The caller owns the decoder, because longjmp leaves this function's own variables undefined. */
static bool try_to_read(Decoder *decoder, GBytes *content, const Image *image)
{
    if (setjmp(decoder->on_error))
        return false;
    jpeg_create_decompress(&decoder->state);
    jpeg_mem_src(&decoder->state, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    jpeg_read_header(&decoder->state, TRUE);
    if (image)
        read_pixels(&decoder->state, image->canvas);
    return true;
}

/* Gives the size, or zero after an error, and fills `image` unless that is NULL. */
static Size read_jpeg(GBytes *content, const Image *image)
{
    Decoder decoder = {0};
    decoder.state.err = jpeg_std_error(&decoder.errors);
    decoder.state.client_data = &decoder;
    decoder.errors.error_exit = give_up;
    decoder.errors.emit_message = on_message;
    Size size = {0};
    if (try_to_read(&decoder, content, image))
        size = (Size){(int)decoder.state.image_width, (int)decoder.state.image_height};
    jpeg_destroy_decompress(&decoder.state);
    return size;
}

Size image_jpeg_size(GBytes *content)
{
    return read_jpeg(content, NULL);
}

Image *image_jpeg_decode(GBytes *content, Size size)
{
    g_autoptr(Image) image = image_create(size);
    return read_jpeg(content, image).width > 0 ? g_steal_pointer(&image) : NULL;
}
