#include "base/quad.h"

#include <glib.h>
#include <string.h>

void frame_reset(Frame *frame, Size size, Pixel background)
{
    frame->size = size;
    frame->background = background;
    frame->count = 0;
}

void frame_grow(Frame *frame)
{
    frame->capacity = MAX(256, frame->capacity * 2);
    frame->quads = g_renew(Quad, frame->quads, frame->capacity);
}

void frame_release(Frame *frame)
{
    g_free(frame->quads);
    *frame = (Frame){0};
}

void canvas_fill(Canvas canvas, Pixel pixel)
{
    for (int x = 0; x < canvas.width; x++)
        canvas.pixels[x] = pixel;
    for (int y = 1; y < canvas.height; y++)
        memcpy(canvas.pixels + y * canvas.stride, canvas.pixels,
               (size_t)canvas.width * sizeof pixel);
}

void canvas_copy(Canvas target, Canvas source)
{
    for (int y = 0; y < target.height; y++)
        memcpy(target.pixels + y * target.stride, source.pixels + y * source.stride,
               (size_t)target.width * sizeof(Pixel));
}
