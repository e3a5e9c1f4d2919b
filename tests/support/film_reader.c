#include "support/film_reader.h"

#include <gif_lib.h>
#include <stdio.h>
#include <zlib.h>

static void clear_frame(void *frame)
{
    image_unref(((ShownFrame *)frame)->picture);
}

static void add_frame(GArray *film, const Image *screen, Rect area, int milliseconds)
{
    assert_true(rect_contains(image_rect(screen), area));
    ShownFrame frame = {image_create((Size){screen->canvas.width, screen->canvas.height}), area,
                        milliseconds};
    canvas_copy(frame.picture->canvas, screen->canvas);
    g_array_append_val(film, frame);
}

static void draw_gif_frame(Canvas part, const SavedImage *frame, int clear_index)
{
    const ColorMapObject *map = frame->ImageDesc.ColorMap;
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++) {
            int index = frame->RasterBits[y * part.width + x];
            assert_true(index < map->ColorCount);
            GifColorType colour = map->Colors[index];
            if (index != clear_index)
                part.pixels[y * part.stride + x] =
                    colour_to_pixel((Colour){colour.Red, colour.Green, colour.Blue, 255});
        }
}

static void read_gif(const char *path, GArray *film)
{
    GifFileType *file = DGifOpenFileName(path, NULL);
    if (!file || DGifSlurp(file) != GIF_OK)
        fail_msg("%s is no GIF", path);
    g_autoptr(Image) screen = image_create((Size){file->SWidth, file->SHeight});
    for (int i = 0; i < file->ImageCount; i++) {
        GraphicsControlBlock control;
        assert_int_equal(DGifSavedExtensionToGCB(file, i, &control), GIF_OK);
        const GifImageDesc *place = &file->SavedImages[i].ImageDesc;
        Rect area = {place->Left, place->Top, place->Width, place->Height};
        Canvas part = canvas_part(screen->canvas, area);
        draw_gif_frame(part, &file->SavedImages[i], control.TransparentColor);
        add_frame(film, screen, area, 10 * control.DelayTime);
        if (control.DisposalMode == DISPOSE_BACKGROUND)
            canvas_fill(part, CLEAR);
    }
    DGifCloseFile(file, NULL);
}

static int number_at(const uint8_t *bytes, int size)
{
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return (int)number;
}

static void append_chunk(GByteArray *png, const char *type, const uint8_t *data, int size)
{
    uint32_t length = GUINT32_TO_BE(size);
    g_byte_array_append(png, (const uint8_t *)&length, 4);
    guint start = png->len;
    g_byte_array_append(png, (const uint8_t *)type, 4);
    g_byte_array_append(png, data, (guint)size);
    uint32_t checksum = GUINT32_TO_BE(crc32(0, png->data + start, png->len - start));
    g_byte_array_append(png, (const uint8_t *)&checksum, 4);
}

/* Wraps the frame's data as a PNG of its own, for the usual decoder. */
static Image *decode_apng_frame(const uint8_t *file, const uint8_t *control, const uint8_t *data,
                                int size)
{
    uint8_t header[13];
    memcpy(header, file + 16, sizeof header);
    memcpy(header, control + 4, 8);
    g_autoptr(GByteArray) png = g_byte_array_append(g_byte_array_new(), file, 8);
    append_chunk(png, "IHDR", header, sizeof header);
    append_chunk(png, "IDAT", data, size);
    append_chunk(png, "IEND", data, 0);
    write_bytes("apng-frame.png", png->data, png->len);
    Image *image = read_png("apng-frame.png");
    assert_int_equal(remove("apng-frame.png"), 0);
    return image;
}

static void draw_apng_frame(GArray *film, Image *screen, const uint8_t *control, const Image *frame)
{
    Rect area = {number_at(control + 12, 4), number_at(control + 16, 4), frame->canvas.width,
                 frame->canvas.height};
    assert_int_equal(control[24], 0);
    bool is_laid_over = control[25];
    Canvas part = canvas_part(screen->canvas, area);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++) {
            Pixel pixel = pixel_at(frame, x, y);
            assert_true(!is_laid_over || pixel == CLEAR || pixel >> 24 == 255);
            if (!is_laid_over || pixel != CLEAR)
                part.pixels[y * part.stride + x] = pixel;
        }
    add_frame(film, screen, area, number_at(control + 20, 2) * 1000 / number_at(control + 22, 2));
}

static void read_apng(const char *path, GArray *film)
{
    g_autofree uint8_t *file = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, (char **)&file, &size, NULL));
    g_autoptr(Image) screen =
        image_create((Size){number_at(file + 16, 4), number_at(file + 20, 4)});
    const uint8_t *control = file;
    int declared = 0;
    int sequence = 0;
    for (const uint8_t *chunk = file + 8; chunk < file + size; chunk += number_at(chunk, 4) + 12) {
        int length = number_at(chunk, 4);
        const uint8_t *data = chunk + 8;
        assert_int_equal((int)crc32(0, chunk + 4, (uInt)length + 4), number_at(data + length, 4));
        g_autofree char *type = g_strndup((const char *)chunk + 4, 4);
        int skipped = type[0] == 'f' ? 4 : 0;
        if (skipped)
            assert_int_equal(number_at(data, 4), sequence++);
        if (g_str_equal(type, "acTL")) {
            declared = number_at(data, 4);
        } else if (g_str_equal(type, "fcTL")) {
            control = data;
        } else if (g_str_has_suffix(type, "AT")) {
            g_autoptr(Image) frame =
                decode_apng_frame(file, control, data + skipped, length - skipped);
            draw_apng_frame(film, screen, control, frame);
        }
    }
    assert_int_equal(film->len, declared);
}

GArray *read_film(const char *path)
{
    GArray *film = g_array_new(FALSE, FALSE, sizeof(ShownFrame));
    g_array_set_clear_func(film, clear_frame);
    (g_str_has_suffix(path, ".gif") ? read_gif : read_apng)(path, film);
    return film;
}

const Image *film_picture_at(const GArray *film, int milliseconds)
{
    guint index = 0;
    while ((milliseconds -= frame_of(film, index)->milliseconds) >= 0)
        index++;
    return frame_of(film, index)->picture;
}

int film_length(const GArray *film)
{
    int length = 0;
    for (guint i = 0; i < film->len; i++)
        length += frame_of(film, i)->milliseconds;
    return length;
}

void assert_film(const char *path, int side, const char *frames)
{
    g_autoptr(GArray) film = read_film(path);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < film->len; i++) {
        g_autofree char *letters = letters_of_image(frame_of(film, i)->picture, side);
        g_string_append_printf(found, "%s%s %d", i ? ", " : "", letters,
                               frame_of(film, i)->milliseconds);
    }
    assert_string_equal(found->str, frames);
}

void assert_same_pixels(const Image *found, const Image *wanted)
{
    assert_int_equal(found->canvas.width, wanted->canvas.width);
    assert_int_equal(found->canvas.height, wanted->canvas.height);
    for (int y = 0; y < found->canvas.height; y++)
        for (int x = 0; x < found->canvas.width; x++)
            if (pixel_at(found, x, y) != pixel_at(wanted, x, y))
                fail_msg("the pixel at %d,%d is %08x, not %08x", x, y, pixel_at(found, x, y),
                         pixel_at(wanted, x, y));
}
