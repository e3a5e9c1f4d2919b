#include "asset/sketch.h"

#include <string.h>

#include "base/eight.h"

/* Pixels go eight at a time, so this many may be touched outside the area. */
enum { SLACK = 8 };

struct Sketch {
    Rect
        area; /* the window, with the row above and the column to the left that cast shadow on it */
    ptrdiff_t stride; /* with SLACK bytes on each side of a row */
    uint8_t *shares;  /* of each pixel that lines cover, in 255ths */
    uint8_t *flips;   /* 255 where the fill starts or stops, going right */
};

Sketch *sketch_create(Rect window)
{
    Rect area = {window.x - 1, window.y - 1, window.width + 1, window.height + 1};
    ptrdiff_t stride = area.width + 2 * SLACK;
    size_t plane = (size_t)stride * (size_t)area.height;
    Sketch *sketch = g_malloc0(sizeof(Sketch) + 2 * plane);
    uint8_t *planes = (uint8_t *)(sketch + 1) + SLACK;
    *sketch = (Sketch){area, stride, planes, planes + plane};
    return sketch;
}

void sketch_free(Sketch *sketch)
{
    g_free(sketch);
}

/* Of the pixels from `first` to `first + count`, the first whose centre is at or past a position.
 */
static int pixel_from(double position, int first, int count)
{
    return ceil_to_int(lesser(greater(position - 0.5, first), first + count));
}

/* A line that runs down the picture, or level. */
typedef struct {
    Vec top, way;
    double length;
    double reach; /* from its middle to where its share of a pixel is 0 */
} Line;

/* A plain loop of this form is compiled to vectors. */
static void add_eight(uint8_t *restrict shares, const Line *line, Vec offset)
{
    double along = vec_dot(offset, line->way);
    float before = (float)-along;
    float after = (float)(along - line->length);
    float aside = (float)(offset.x * line->way.y - offset.y * line->way.x);
    float way_x = (float)line->way.x;
    float way_y = (float)line->way.y;
    float reach = (float)line->reach;
    int found[8];
    for (int i = 0; i < 8; i++) {
        float outside = MAX(before - (float)i * way_x, after + (float)i * way_x);
        outside = (outside + fabsf(outside)) / 2;
        float across = aside + (float)i * way_y;
        int share = (int)((reach - sqrtf(outside * outside + across * across)) * 255 + 0.5F);
        found[i] = CLAMP(share, 0, 255);
    }
    for (int i = 0; i < 8; i++)
        shares[i] = MAX(shares[i], (uint8_t)found[i]);
}

FOR_ANY_PROCESSOR static void add_line(Sketch *sketch, Line line)
{
    Rect area = sketch->area;
    Vec along = vec_scale(line.way, line.length);
    double slope = line.way.x / greater(line.way.y, 1e-9);
    double half_row = line.reach / greater(line.way.y, 1e-9);
    int end = pixel_from(line.top.y + along.y + line.reach, area.y, area.height);
    for (int y = pixel_from(line.top.y - line.reach, area.y, area.height); y < end; y++) {
        double down = y + 0.5 - line.top.y;
        double left = greater(down * slope - half_row, lesser(along.x, 0) - line.reach);
        double right = lesser(down * slope + half_row, greater(along.x, 0) + line.reach);
        uint8_t *row = sketch->shares + (y - area.y) * sketch->stride;
        double last = lesser(line.top.x + right, area.x + area.width) - 0.5;
        /* The eights start where the line does, so that rounding does not depend on the window. */
        int x = floor_to_int(line.top.x + left + 0.5);
        for (x += MAX(area.x - x, 0) / 8 * 8; x <= last; x += 8)
            add_eight(row + (x - area.x), &line, (Vec){x + 0.5 - line.top.x, down});
    }
}

FOR_AVX2 static void add_line_avx2(Sketch *sketch, Line line)
{
    add_line(sketch, line);
}

void sketch_add_line(Sketch *sketch, Vec from, Vec to, double width)
{
    Vec top = from.y < to.y ? from : to;
    Vec along = vec_subtract(from.y < to.y ? to : from, top);
    double length = vec_length(along);
    Line line = {top, length > 0 ? vec_scale(along, 1 / length) : (Vec){1, 0}, length,
                 width / 2 + 0.5};
    (simd_has_avx2() ? add_line_avx2 : add_line)(sketch, line);
}

void sketch_add_edge(Sketch *sketch, Vec from, Vec to)
{
    Rect area = sketch->area;
    int end = pixel_from(greater(from.y, to.y), area.y, area.height);
    double slope = from.y == to.y ? 0 : (to.x - from.x) / (to.y - from.y);
    for (int y = pixel_from(lesser(from.y, to.y), area.y, area.height); y < end; y++) {
        int x = pixel_from(from.x + (y + 0.5 - from.y) * slope, area.x + 1, area.width - 1);
        sketch->flips[(y - area.y) * sketch->stride + x - area.x] ^= 255;
    }
}

static uint64_t eight_bytes_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return GUINT64_FROM_LE(word);
}

static Eight widen(uint64_t bytes)
{
    uint32_t low = (uint32_t)bytes;
    uint32_t high = (uint32_t)(bytes >> 32);
    return (Eight){low, low, low, low, high, high, high, high} >>
               (Eight){0, 8, 16, 24, 0, 8, 16, 24} &
           0xff;
}

/* From 255ths to 256ths. */
static Eight share_of(Eight bytes)
{
    return bytes + (bytes >> 7);
}

/* `above` at that share, over `below`. */
static Eight over(Eight above, Eight share, Eight below)
{
    Eight shown = eight_mix((const Eight[4]){above}, (const Eight[4]){eight_weights(share)}, 128);
    Eight rest = 256 - share_of(shown >> 24);
    return shown + eight_mix((const Eight[4]){below}, (const Eight[4]){eight_weights(rest)}, 127);
}

FOR_ANY_PROCESSOR static void paint(const Sketch *sketch, Canvas canvas, Pixel line, Pixel fill)
{
    const Eight lines = (Eight){0} + line;
    const Eight fills = (Eight){0} + fill;
    for (int y = 0; y < canvas.height; y++) {
        ptrdiff_t at = (y + 1) * sketch->stride + 1;
        Pixel *row = canvas.pixels + y * canvas.stride;
        uint64_t is_inside = 0; /* all ones if so */
        for (int x = 0; x < canvas.width; x += 8, at += 8) {
            uint64_t shares = eight_bytes_at(sketch->shares + at);
            uint64_t shadows = eight_bytes_at(sketch->shares + at - sketch->stride - 1);
            uint64_t flips = eight_bytes_at(sketch->flips + at);
            Eight pixels = fills & (uint32_t)is_inside;
            if (shares | shadows | flips) {
                for (int bits = 8; bits < 64; bits *= 2)
                    flips ^= flips << bits;
                flips ^= is_inside;
                is_inside = -(flips >> 63);
                pixels = over(fills, share_of(widen(flips)), widen(shadows) << 24);
                pixels = over(lines, share_of(widen(shares)), pixels);
            }
            eight_store(row + x, pixels, canvas.width - x);
        }
    }
}

FOR_AVX2 static void paint_avx2(const Sketch *sketch, Canvas canvas, Pixel line, Pixel fill)
{
    paint(sketch, canvas, line, fill);
}

void sketch_paint(const Sketch *sketch, Canvas canvas, Pixel line, Pixel fill)
{
    g_assert(canvas.width == sketch->area.width - 1 && canvas.height == sketch->area.height - 1);
    (simd_has_avx2() ? paint_avx2 : paint)(sketch, canvas, line, fill);
}
