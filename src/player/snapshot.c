#include "player/snapshot.h"

#include <stdatomic.h>

#include "base/error.h"
#include "base/limits.h"
#include "host/signals.h"
#include "paint/cpu_painter.h"
#include "paint/png_writer.h"

enum { STRIP_PIXELS = 1 << 18, ROWS_STEP = 32, MOST_STRIP_ROWS = 4096 };

typedef struct {
    Stage *stage;
    CpuPainter *painter;
    PngEncoder *encoder;
} Bench;

struct Darkroom {
    Workers *workers;
    bool (*should_stop)(void);
    Bench *benches; /* one for each worker */
};

typedef struct {
    const Darkroom *darkroom;
    const Scene *scene;
    const View *view;
    int strip_rows;
    PngWriter *writer;
    atomic_bool has_failed, was_stopped, is_past_limit;
    GError **error;
} Job;

Darkroom *darkroom_create(Workers *workers, bool (*should_stop)(void))
{
    Darkroom *darkroom = g_new(Darkroom, 1);
    *darkroom = (Darkroom){workers, should_stop, g_new(Bench, (size_t)workers_count(workers))};
    for (int i = 0; i < workers_count(workers); i++)
        darkroom->benches[i] =
            (Bench){stage_create((Baker){0}), cpu_painter_create(1), png_encoder_create()};
    return darkroom;
}

void darkroom_free(Darkroom *darkroom)
{
    for (int i = 0; i < workers_count(darkroom->workers); i++) {
        stage_free(darkroom->benches[i].stage);
        cpu_painter_free(darkroom->benches[i].painter);
        png_encoder_free(darkroom->benches[i].encoder);
    }
    g_free(darkroom->benches);
    g_free(darkroom);
}

static int rows_of_strip(Size size)
{
    return CLAMP(STRIP_PIXELS / size.width / ROWS_STEP * ROWS_STEP, ROWS_STEP, MOST_STRIP_ROWS);
}

static View strip_of(const View *view, int top, int rows)
{
    View strip = *view;
    strip.size.height = MIN(rows, view->size.height - top);
    strip.transform.origin.y -= top;
    return strip;
}

static void develop_strip(void *context, int strip, int worker)
{
    Job *job = context;
    if (job->darkroom->should_stop && job->darkroom->should_stop())
        job->was_stopped = true;
    if (job->has_failed || job->was_stopped)
        return;
    const Bench *bench = &job->darkroom->benches[worker];
    View part = strip_of(job->view, strip * job->strip_rows, job->strip_rows);
    view_draw(bench->stage, job->scene, &part);
    if (!stage_is_within_limits(bench->stage, NULL)) {
        if (!atomic_exchange(&job->is_past_limit, true))
            stage_is_within_limits(bench->stage, job->error);
        job->has_failed = true;
        return;
    }
    cpu_painter_paint(bench->painter, &bench->stage->frame,
                      png_encoder_canvas(bench->encoder, part.size));
    if (!png_writer_add(job->writer, strip, bench->encoder))
        job->has_failed = true;
}

Output *snapshot_develop(Darkroom *darkroom, const Scene *scene, const View *view, const char *path,
                         GError **error)
{
    Size size = view->size;
    if (size.width > LIMIT_PICTURE_SIDE || size.height > LIMIT_PICTURE_SIDE) {
        fail(error, "%s would be %dx%d, past the limit of %d pixels a side", path, size.width,
             size.height, LIMIT_PICTURE_SIDE);
        return NULL;
    }
    g_autoptr(Output) output = output_open(path, OUTPUT_PNG, error);
    if (!output)
        return NULL;
    int rows = rows_of_strip(size);
    int strips = (size.height + rows - 1) / rows;
    g_autoptr(PngWriter) writer = png_writer_create(output, size, strips);
    Job job = {darkroom, scene, view, rows, writer, .error = error};
    workers_run(darkroom->workers, strips, develop_strip, &job);
    if (job.is_past_limit) {
        g_prefix_error(error, "cannot draw %s: ", path);
        return NULL;
    }
    if (job.was_stopped)
        fail(error, "interrupted, so %s was not written", path);
    return !job.was_stopped && output_close(output, error) ? g_steal_pointer(&output) : NULL;
}

bool snapshot_write(const Scene *scene, const View *view, const char *path, GError **error)
{
    g_autoptr(Workers) workers = workers_create(0);
    g_autoptr(Darkroom) darkroom = darkroom_create(workers, signals_ask_to_stop);
    g_autoptr(Output) output = snapshot_develop(darkroom, scene, view, path, error);
    return output && output_commit(output, error);
}

bool snapshot_paint(const Scene *scene, const View *view, Canvas canvas, GError **error)
{
    g_autoptr(Stage) stage = stage_create((Baker){0});
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    int rows = rows_of_strip(view->size);
    for (int top = 0; top < canvas.height; top += rows) {
        View strip = strip_of(view, top, rows);
        view_draw(stage, scene, &strip);
        if (!stage_is_within_limits(stage, error))
            return false;
        cpu_painter_paint(painter, &stage->frame,
                          canvas_part(canvas, (Rect){0, top, canvas.width, strip.size.height}));
    }
    return true;
}

Image *snapshot_of_map(const Scene *scene, GError **error)
{
    View view = view_of_whole(scene);
    view.shows_shapes = true;
    g_autoptr(Image) image = image_create(view.size);
    return snapshot_paint(scene, &view, image->canvas, error) ? g_steal_pointer(&image) : NULL;
}
