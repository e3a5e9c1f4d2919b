#include "paint/cpu_painter.h"

#include <string.h>

#include "paint/blend_modes.h"
#include "paint/over.h"
#include "paint/sample.h"

enum { BAND_HEIGHT = 32, COVER_SLOTS = 2048 };

/* Below this much work, counted in pixels, waking other cores costs more than it gains. */
enum { SMALLEST_SHARED_FRAME = 1 << 17, WORK_OF_A_QUAD = 128 };

/* A quad's share of one band. */
typedef struct {
    const Quad *quad;
    Rect area;
} Piece;

typedef struct {
    Piece *pieces;
    ptrdiff_t count, capacity;
} Band;

struct CpuPainter {
    Workers *workers;
    OverKernel kernel;
    GArray *bands;
    GArray *scratches; /* a band's worth of pixels for each worker */

    const Frame *frame;
    Canvas canvas;
};

CpuPainter *cpu_painter_create(int threads)
{
    OverKernel kernels[MOST_OVER_KERNELS];
    over_kernels(kernels);
    CpuPainter *painter = g_new0(CpuPainter, 1);
    painter->workers = workers_create(threads);
    painter->kernel = kernels[0];
    painter->bands = g_array_new(FALSE, TRUE, sizeof(Band));
    painter->scratches = g_array_new(FALSE, FALSE, sizeof(Pixel));
    return painter;
}

void cpu_painter_free(CpuPainter *painter)
{
    workers_free(painter->workers);
    for (guint i = 0; i < painter->bands->len; i++)
        g_free(g_array_index(painter->bands, Band, i).pieces);
    g_array_unref(painter->bands);
    g_array_unref(painter->scratches);
    g_free(painter);
}

static bool replaces_all_below(const Quad *quad)
{
    return quad->region_is_opaque && quad->colour >> 24 == 255 && quad->blend == BLEND_NORMAL &&
           transform_is_upright(&quad->transform);
}

/* Empties each piece that an opaque one with the same corner covers, as the tiles of stacked layers
 * do. Returns the last piece that covers the whole band, or -1. */
static ptrdiff_t drop_hidden(Piece *pieces, ptrdiff_t count, Rect band)
{
    const Piece *covers[COVER_SLOTS] = {0};
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        Piece *piece = &pieces[i];
        const Piece **cover = &covers[(piece->area.x / 4 + piece->area.y * 83) % COVER_SLOTS];
        if (*cover && rect_contains((*cover)->area, piece->area)) {
            piece->quad = NULL;
        } else if (replaces_all_below(piece->quad)) {
            if (rect_contains(piece->area, band))
                return i;
            *cover = piece;
        }
    }
    return -1;
}

/* A tile's row is too short to be worth a call of memcpy. */
static inline void copy_row(Pixel *target, const Pixel *source, int count)
{
    enum { STEP = 4, SHORT = 64 };
    if (count > SHORT) {
        memcpy(target, source, (size_t)count * sizeof *target);
    } else if (count >= STEP) {
        for (int x = 0; x < count - STEP; x += STEP)
            memcpy(target + x, source + x, STEP * sizeof *target);
        memcpy(target + count - STEP, source + count - STEP, STEP * sizeof *target);
    } else {
        target[0] = source[0];
        target[count / 2] = source[count / 2];
        target[count - 1] = source[count - 1];
    }
}

static void paint_piece(const CpuPainter *painter, const Piece *piece, Canvas spare)
{
    const Quad *quad = piece->quad;
    Canvas target = canvas_part(painter->canvas, piece->area);
    spare = (Canvas){spare.pixels, target.width, target.height, target.width};
    bool is_copy = quad->colour == PIXEL_WHITE && replaces_all_below(quad);
    Texels texels = sample_quad(quad, piece->area, is_copy ? target : spare);

    if (is_copy) {
        for (int y = 0; y < target.height; y++)
            if (texels.pixels + y * texels.stride !=
                target.pixels + y * target.stride) /* or it was sampled in place */
                copy_row(target.pixels + y * target.stride, texels.pixels + y * texels.stride,
                         target.width);
    } else if (quad->blend == BLEND_NORMAL) {
        painter->kernel.over(target, texels.pixels, texels.stride, quad->colour);
    } else {
        blend_with_mode(target, texels, quad->colour, quad->blend, spare);
    }
}

static void paint_band(void *context, int index, int worker)
{
    const CpuPainter *painter = context;
    Canvas canvas = painter->canvas;
    Rect band = {0, index * BAND_HEIGHT, canvas.width,
                 MIN(BAND_HEIGHT, canvas.height - index * BAND_HEIGHT)};
    const Band *list = &g_array_index(painter->bands, Band, index);
    Piece *pieces = list->pieces;
    Pixel *scratch =
        (Pixel *)painter->scratches->data + (ptrdiff_t)worker * canvas.width * BAND_HEIGHT;

    ptrdiff_t first = drop_hidden(pieces, list->count, band);
    if (first < 0)
        canvas_fill(canvas_part(canvas, band), painter->frame->background);
    for (ptrdiff_t i = MAX(first, 0); i < list->count; i++)
        if (pieces[i].quad)
            paint_piece(painter, &pieces[i], (Canvas){scratch});
}

static void cut_into_bands(CpuPainter *painter, int band_count)
{
    Band *bands =
        (Band *)g_array_set_size(painter->bands, MAX(painter->bands->len, (guint)band_count))->data;
    for (int i = 0; i < band_count; i++)
        bands[i].count = 0;

    Rect whole = {0, 0, painter->canvas.width, painter->canvas.height};
    for (size_t i = 0; i < painter->frame->count; i++) {
        const Quad *quad = &painter->frame->quads[i];
        Rect area = rect_intersect(rect_around(transform_unit_bounds(&quad->transform)), whole);
        while (!rect_is_empty(area)) {
            Band *band = &bands[area.y / BAND_HEIGHT];
            if (band->count == band->capacity) {
                band->capacity = MAX(64, 2 * band->capacity);
                band->pieces = g_renew(Piece, band->pieces, (size_t)band->capacity);
            }
            int height = MIN(area.height, BAND_HEIGHT - area.y % BAND_HEIGHT);
            band->pieces[band->count++] = (Piece){quad, {area.x, area.y, area.width, height}};
            area.y += height;
            area.height -= height;
        }
    }
}

void cpu_painter_paint(CpuPainter *painter, const Frame *frame, Canvas canvas)
{
    painter->frame = frame;
    painter->canvas = canvas;
    int band_count = (canvas.height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    cut_into_bands(painter, band_count);
    g_array_set_size(painter->scratches,
                     (guint)(workers_count(painter->workers) * canvas.width * BAND_HEIGHT));

    if ((size_t)canvas.width * (size_t)canvas.height + WORK_OF_A_QUAD * frame->count >=
        SMALLEST_SHARED_FRAME)
        workers_run(painter->workers, band_count, paint_band, painter);
    else
        for (int i = 0; i < band_count; i++)
            paint_band(painter, i, 0);
}

const char *cpu_painter_instruction_set(const CpuPainter *painter)
{
    return painter->kernel.name;
}

Workers *cpu_painter_workers(const CpuPainter *painter)
{
    return painter->workers;
}
