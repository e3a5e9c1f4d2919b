#include "asset/decoders.h"

#include <gif_lib.h>
#include <stdio.h>

#include "asset/image_header.h"

/* A file that has been read as far as its first frame's pixels. */
typedef struct {
    FILE *stream;
    GifFileType *file; /* NULL if it is damaged */
    Rect frame;
    int clear_index; /* NO_TRANSPARENT_COLOR if there is none */
} Gif;

static int read_stream(GifFileType *file, GifByteType *buffer, int size)
{
    return (int)fread(buffer, 1, (size_t)size, file->UserData);
}

static bool read_extension(Gif *gif)
{
    int code = 0;
    GifByteType *block = NULL; /* its length, and then its bytes */
    GraphicsControlBlock control;
    if (!DGifGetExtension(gif->file, &code, &block))
        return false;
    if (code == GRAPHICS_EXT_FUNC_CODE && block &&
        DGifExtensionToGCB(block[0], block + 1, &control))
        gif->clear_index = control.TransparentColor;
    while (block)
        if (!DGifGetExtensionNext(gif->file, &block))
            return false;
    return true;
}

static bool find_first_frame(Gif *gif)
{
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif->file, &type) && type == EXTENSION_RECORD_TYPE)
        if (!read_extension(gif))
            return false;
    if (type != IMAGE_DESC_RECORD_TYPE || !DGifGetImageDesc(gif->file))
        return false;
    const GifImageDesc *place = &gif->file->Image;
    gif->frame = (Rect){place->Left, place->Top, place->Width, place->Height};
    return !rect_is_empty(gif->frame);
}

static void gif_close(Gif *gif)
{
    if (gif->file)
        DGifCloseFile(gif->file, &(int){0});
    fclose(gif->stream);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gif, gif_close)

static Gif gif_open(GBytes *content)
{
    Gif gif = {fmemopen((void *)g_bytes_get_data(content, NULL), g_bytes_get_size(content), "r"),
               .clear_index = NO_TRANSPARENT_COLOR};
    gif.file = DGifOpen(gif.stream, read_stream, &(int){0});
    if (gif.file && !find_first_frame(&gif))
        DGifCloseFile(g_steal_pointer(&gif.file), &(int){0});
    return gif;
}

Size image_gif_size(GBytes *content)
{
    g_auto(Gif) gif = gif_open(content);
    if (!gif.file)
        return (Size){0};
    Rect frame = gif.frame;
    /* A frame is decoded whole, however little of it is on the screen. */
    if (!image_size_is_allowed(frame.width, frame.height, NULL))
        return (Size){frame.width, frame.height};
    return (Size){gif.file->SWidth ? gif.file->SWidth : frame.x + frame.width,
                  gif.file->SHeight ? gif.file->SHeight : frame.y + frame.height};
}

/* Tiled shows white for a colour that the palette lacks. */
static Pixel colour_of(const ColorMapObject *palette, int index)
{
    if (!palette || index >= palette->ColorCount)
        return PIXEL_WHITE;
    GifColorType colour = palette->Colors[index];
    return colour_to_pixel((Colour){colour.Red, colour.Green, colour.Blue, 255});
}

/* Reads the frame's rows from `first` down, in steps of `step`. */
static bool read_rows(const Gif *gif, int first, int step, const Pixel *colours, Canvas screen)
{
    Rect frame = gif->frame;
    g_autofree GifPixelType *indexes = g_malloc0((size_t)frame.width);
    for (int y = frame.y + first; y < frame.y + frame.height; y += step) {
        if (!DGifGetLine(gif->file, indexes, frame.width))
            return false;
        for (int x = 0; y < screen.height && x < MIN(frame.width, screen.width - frame.x); x++)
            screen.pixels[y * screen.stride + frame.x + x] = colours[indexes[x]];
    }
    return true;
}

static bool read_frame(const Gif *gif, const Pixel *colours, Canvas screen)
{
    if (!gif->file->Image.Interlace)
        return read_rows(gif, 0, 1, colours, screen);
    return read_rows(gif, 0, 8, colours, screen) && read_rows(gif, 4, 8, colours, screen) &&
           read_rows(gif, 2, 4, colours, screen) && read_rows(gif, 1, 2, colours, screen);
}

Image *image_gif_decode(GBytes *content, Size size)
{
    g_auto(Gif) gif = gif_open(content);
    const GifFileType *file = gif.file;
    g_assert(file); /* or it would have had no size */
    const ColorMapObject *palette = file->Image.ColorMap ? file->Image.ColorMap : file->SColorMap;
    Pixel colours[256];
    for (int i = 0; i < (int)G_N_ELEMENTS(colours); i++)
        colours[i] = i == gif.clear_index ? 0 : colour_of(palette, i);

    g_autoptr(Image) image = image_create(size);
    bool is_clear = gif.clear_index != NO_TRANSPARENT_COLOR;
    canvas_fill(image->canvas, is_clear ? 0 : colour_of(file->SColorMap, file->SBackGroundColor));
    return read_frame(&gif, colours, image->canvas) ? g_steal_pointer(&image) : NULL;
}
