#include "paint/cpu_painter.h"

#include <string.h>

#include "base/workers.h"
#include "paint/blend_modes.h"
#include "paint/over.h"
#include "paint/sample.h"

enum { BAND_HEIGHT = 32, COVER_SLOTS = 2048 };

/* Below this many pixels, waking other cores costs more than it gains. */
enum { SMALLEST_SHARED_FRAME = 1 << 17 };

/* A quad's share of one band. */
typedef struct {
    const Quad *quad;
    Rect area;
} Piece;

struct CpuPainter {
    Workers *workers;
    OverKernel kernel;
    GPtrArray *bands;  /* a GArray of Piece for each */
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
    painter->bands = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    painter->scratches = g_array_new(FALSE, FALSE, sizeof(Pixel));
    return painter;
}

void cpu_painter_free(CpuPainter *painter)
{
    workers_free(painter->workers);
    g_ptr_array_unref(painter->bands);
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

static void paint_piece(const CpuPainter *painter, const Piece *piece, Canvas spare)
{
    const Quad *quad = piece->quad;
    Canvas target = canvas_part(painter->canvas, piece->area);
    spare = (Canvas){spare.pixels, target.width, target.height, target.width};
    bool is_copy = quad->colour == PIXEL_WHITE && replaces_all_below(quad);
    Texels texels = sample_quad(quad, piece->area, is_copy ? target : spare);

    if (is_copy) {
        for (int y = 0; y < target.height; y++) {
            Pixel *row = target.pixels + y * target.stride;
            const Pixel *source = texels.pixels + y * texels.stride;
            if (row != source)
                memcpy(row, source, (size_t)target.width * sizeof *row);
        }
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
    GArray *list = painter->bands->pdata[index];
    Piece *pieces = (Piece *)list->data;
    Pixel *scratch =
        (Pixel *)painter->scratches->data + (ptrdiff_t)worker * canvas.width * BAND_HEIGHT;

    ptrdiff_t first = drop_hidden(pieces, list->len, band);
    if (first < 0)
        canvas_fill(canvas_part(canvas, band), painter->frame->background);
    for (ptrdiff_t i = MAX(first, 0); i < list->len; i++)
        if (pieces[i].quad)
            paint_piece(painter, &pieces[i], (Canvas){scratch});
}

static void cut_into_bands(CpuPainter *painter, int band_count)
{
    while (painter->bands->len < (guint)band_count)
        g_ptr_array_add(painter->bands, g_array_new(FALSE, FALSE, sizeof(Piece)));
    for (int i = 0; i < band_count; i++)
        g_array_set_size(painter->bands->pdata[i], 0);

    Rect whole = {0, 0, painter->canvas.width, painter->canvas.height};
    for (size_t i = 0; i < painter->frame->count; i++) {
        const Quad *quad = &painter->frame->quads[i];
        Rect area = rect_intersect(rect_around(transform_unit_bounds(&quad->transform)), whole);
        while (!rect_is_empty(area)) {
            Piece piece = {quad, area};
            piece.area.height = MIN(area.height, BAND_HEIGHT - area.y % BAND_HEIGHT);
            g_array_append_val(painter->bands->pdata[area.y / BAND_HEIGHT], piece);
            area.y += piece.area.height;
            area.height -= piece.area.height;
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

    if ((int64_t)canvas.width * canvas.height >= SMALLEST_SHARED_FRAME)
        workers_run(painter->workers, band_count, paint_band, painter);
    else
        for (int i = 0; i < band_count; i++)
            paint_band(painter, i, 0);
}

const char *cpu_painter_instruction_set(const CpuPainter *painter)
{
    return painter->kernel.name;
}

int cpu_painter_threads(const CpuPainter *painter)
{
    return workers_count(painter->workers);
}
