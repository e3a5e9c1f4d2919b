/* Films as GIF, through giflib. Each frame has a palette of its own, made from the pixels that it
 * changes, and one index is kept for those that it leaves alone. */
#include <gif_lib.h>
#include <string.h>

#include "export/film/format.h"
#include "export/film/palette.h"

enum { TIME_STEP_MS = 10, BUFFER_BYTES = 1 << 16 };

/* giflib hands over at most 255 bytes at a time, so they are gathered first. */
typedef struct {
    Output *output;
    GByteArray *bytes;
} Writer;

/* The output keeps a failure to write, so giflib can fail only for want of memory. */
static void require(int result)
{
    if (result != GIF_OK)
        g_error("giflib has run out of memory");
}

static void flush(Writer *writer)
{
    output_write(writer->output, writer->bytes->data, writer->bytes->len);
    g_byte_array_set_size(writer->bytes, 0);
}

static int take_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    Writer *writer = file->UserData;
    if (g_byte_array_append(writer->bytes, bytes, (guint)count)->len >= BUFFER_BYTES)
        flush(writer);
    return count;
}

static void *writer_create(Output *output, Size size)
{
    static const char LOOPING[] = "NETSCAPE2.0";
    static const uint8_t FOR_EVER[] = {1, 0, 0};
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){output, g_byte_array_new()};
    GifFileType *file = EGifOpen(writer, take_bytes, NULL);
    require(file ? GIF_OK : GIF_ERROR);
    EGifSetGifVersion(file, true);
    require(EGifPutScreenDesc(file, size.width, size.height, 8, 0, NULL));
    require(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE));
    require(EGifPutExtensionBlock(file, (int)strlen(LOOPING), LOOPING));
    require(EGifPutExtensionBlock(file, sizeof FOR_EVER, FOR_EVER));
    require(EGifPutExtensionTrailer(file));
    return file;
}

static void writer_close(void *file)
{
    g_autofree Writer *writer = ((GifFileType *)file)->UserData;
    require(EGifCloseFile(file, NULL));
    flush(writer);
    g_byte_array_unref(writer->bytes);
}

/* The pixel made opaque, or 0 if a GIF shows it as clear. */
static Pixel solid_colour(Pixel pixel)
{
    if (pixel >> 24 == 255)
        return pixel;
    Colour colour = colour_from_pixel(pixel);
    colour.alpha = film_pixel_is_solid(pixel) ? 255 : 0;
    return colour_to_pixel(colour);
}

/* The first changed pixel of a row from `x` on, or else the width. */
static int next_change(const uint8_t *changed, int x, int width)
{
    const uint8_t *found =
        x < width && changed[x] ? changed + x : memchr(changed + x, 1, (size_t)(width - x));
    return found ? (int)(found - changed) : width;
}

static int end_of_run(const Pixel *row, int x, int width)
{
    int end = x + 1;
    while (end < width && row[end] == row[x])
        end++;
    return end;
}

static void count_changes(Palette *palette, const FilmFrame *frame)
{
    Canvas pixels = frame->pixels;
    for (int y = 0; y < pixels.height; y++) {
        const Pixel *row = pixels.pixels + y * pixels.stride;
        const uint8_t *changed = frame->changed + y * pixels.stride;
        for (int x = 0, end; (x = next_change(changed, x, pixels.width)) < pixels.width; x = end) {
            end = end_of_run(row, x, pixels.width);
            Pixel colour = solid_colour(row[x]);
            if (colour)
                palette_count(palette, colour, end - x);
        }
    }
}

/* Whether the frame's colours fill a palette exactly, and it can do without the clear index. */
static bool fills_palette(const Palette *palette, Canvas pixels)
{
    if (palette_colour_count(palette) != PALETTE_SIZE)
        return false;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++)
            if (!palette_has(palette, solid_colour(pixels.pixels[y * pixels.stride + x])))
                return false;
    return true;
}

static void write_head(GifFileType *file, const FilmFrame *frame, const Pixel *chosen, int count,
                       int clear_index)
{
    GraphicsControlBlock control = {frame->is_wiped ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                    frame->milliseconds / TIME_STEP_MS, clear_index};
    GifByteType bytes[4];
    int size = (int)EGifGCBToExtension(&control, bytes);
    require(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, size, bytes));

    GifColorType colours[PALETTE_SIZE] = {0};
    for (int i = 0; i < count; i++) {
        Colour colour = colour_from_pixel(chosen[i]);
        colours[i] = (GifColorType){colour.red, colour.green, colour.blue};
    }
    int bits = GifBitSize(MAX(count, clear_index + 1));
    ColorMapObject map = {1 << bits, bits, false, colours};
    Rect area = frame->area;
    require(EGifPutImageDesc(file, area.x, area.y, area.width, area.height, false, &map));
}

/* A run of one colour goes on over pixels that have it already, since that compresses better than
 * a switch to the clear index. */
static void index_row(const Palette *palette, const FilmFrame *frame, int y, int clear_index,
                      uint8_t *indexes)
{
    int width = frame->pixels.width;
    const Pixel *row = frame->pixels.pixels + y * frame->pixels.stride;
    const uint8_t *changed = frame->changed + y * frame->pixels.stride;
    bool draws_all = clear_index == NO_TRANSPARENT_COLOR;
    memset(indexes, clear_index, (size_t)width);
    for (int x = 0, end; (x = draws_all ? x : next_change(changed, x, width)) < width; x = end) {
        end = end_of_run(row, x, width);
        Pixel colour = solid_colour(row[x]);
        if (colour)
            memset(indexes + x, palette_index(palette, colour), (size_t)(end - x));
    }
}

static void writer_add(void *file, const FilmFrame *frame)
{
    Palette *palette = palette_create();
    count_changes(palette, frame);
    bool is_full = fills_palette(palette, frame->pixels);
    Pixel chosen[PALETTE_SIZE];
    int count = palette_choose(palette, is_full ? PALETTE_SIZE : PALETTE_SIZE - 1, chosen);
    int clear_index = is_full ? NO_TRANSPARENT_COLOR : count;
    write_head(file, frame, chosen, count, clear_index);
    g_autofree uint8_t *indexes = g_malloc((size_t)frame->area.width);
    for (int y = 0; y < frame->area.height; y++) {
        index_row(palette, frame, y, clear_index, indexes);
        require(EGifPutLine(file, indexes, frame->area.width));
    }
    palette_free(palette);
}

const FilmFormat FILM_GIF = {".gif",
                             OUTPUT_GIF,
                             .shortest_frame_ms = 20,
                             .time_step_ms = TIME_STEP_MS,
                             .needs_wiping = true,
                             writer_create,
                             writer_add,
                             writer_close};
