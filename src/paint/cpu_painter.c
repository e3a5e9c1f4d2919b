#include "paint/cpu_painter.h"

#include "paint/band.h"
#include "paint/stamps.h"

/* Below this much work, counted in pixels, waking other cores costs more than it gains. */
enum { SMALLEST_SHARED_FRAME = 1 << 17, WORK_OF_A_QUAD = 128 };

struct CpuPainter {
    Workers *workers;
    OverKernel kernel;
    GArray *bands;
    Stamps *stamps;
    GPtrArray *scratches; /* one for each worker */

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
    painter->stamps = stamps_create();
    painter->scratches = g_ptr_array_new_with_free_func((GDestroyNotify)band_scratch_free);
    for (int i = 0; i < workers_count(painter->workers); i++)
        g_ptr_array_add(painter->scratches, band_scratch_create());
    return painter;
}

void cpu_painter_free(CpuPainter *painter)
{
    workers_free(painter->workers);
    for (guint i = 0; i < painter->bands->len; i++)
        g_free(g_array_index(painter->bands, Band, i).quads);
    g_array_unref(painter->bands);
    stamps_free(painter->stamps);
    g_ptr_array_unref(painter->scratches);
    g_free(painter);
}

static void paint_band(void *context, int index, int worker)
{
    const CpuPainter *painter = context;
    int top = index * BAND_HEIGHT;
    Rect rows = {0, top, painter->canvas.width, MIN(BAND_HEIGHT, painter->canvas.height - top)};
    band_paint(&g_array_index(painter->bands, Band, index), canvas_part(painter->canvas, rows), top,
               painter->frame->background, &painter->kernel, painter->scratches->pdata[worker]);
}

static inline void add_to_band(Band *band, const Quad *quad)
{
    if (band->count == band->capacity) {
        band->capacity = MAX(64, 2 * band->capacity);
        band->quads = g_renew(const Quad *, band->quads, (size_t)band->capacity);
    }
    band->quads[band->count++] = quad;
}

static void cut_into_bands(CpuPainter *painter, int band_count)
{
    Band *bands =
        (Band *)g_array_set_size(painter->bands, MAX(painter->bands->len, (guint)band_count))->data;
    for (int i = 0; i < band_count; i++)
        bands[i].count = 0;

    stamps_begin_frame(painter->stamps, painter->frame);
    int last_row = painter->canvas.height - 1;
    for (size_t i = 0; i < painter->frame->count; i++) {
        const Quad *quad = &painter->frame->quads[i];
        int top = (int)quad->transform.origin.y;
        int height = quad->region.height;
        if (!quad_is_at_own_size(quad)) {
            Rect bounds = quad_bounds(quad);
            top = bounds.y;
            height = bounds.height;
            quad = stamps_substitute(painter->stamps, quad);
        }
        int last = CLAMP(top + height - 1, 0, last_row) / BAND_HEIGHT;
        for (int band = CLAMP(top, 0, last_row) / BAND_HEIGHT; band <= last; band++)
            add_to_band(&bands[band], quad);
    }
}

void cpu_painter_paint(CpuPainter *painter, const Frame *frame, Canvas canvas)
{
    painter->frame = frame;
    painter->canvas = canvas;
    int band_count = (canvas.height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    cut_into_bands(painter, band_count);

    if ((size_t)canvas.width * (size_t)canvas.height + WORK_OF_A_QUAD * frame->count >=
        SMALLEST_SHARED_FRAME)
        workers_run(painter->workers, band_count, paint_band, painter);
    else
        for (int i = 0; i < band_count; i++)
            paint_band(painter, i, 0);
}

void cpu_painter_use_kernel(CpuPainter *painter, OverKernel kernel)
{
    painter->kernel = kernel;
}

const char *cpu_painter_instruction_set(const CpuPainter *painter)
{
    return painter->kernel.name;
}

Workers *cpu_painter_workers(const CpuPainter *painter)
{
    return painter->workers;
}
