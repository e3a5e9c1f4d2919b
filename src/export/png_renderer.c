#include "export/png_renderer.h"

#include <stdatomic.h>

#include "base/error.h"
#include "base/limits.h"
#include "export/opacity.h"
#include "frame/view_index.h"
#include "paint/cpu_painter.h"
#include "paint/png_writer.h"

enum { STRIP_PIXELS = 1 << 18, ROWS_STEP = 32, MOST_STRIP_ROWS = 4096 };

typedef struct {
    Stage *stage;
    CpuPainter *painter;
    PngEncoder *encoder;
} WorkerTools;

struct PngRenderer {
    Workers *workers;
    bool (*should_stop)(void);
    WorkerTools *tools; /* one for each worker */
};

typedef struct {
    const PngRenderer *renderer;
    const Scene *scene;
    const View *view;
    int strip_rows;
    PngWriter *writer;
    atomic_bool has_failed, was_stopped, is_past_limit, may_show_through;
    GError **error;
    const ViewIndex *index;
} Job;

PngRenderer *png_renderer_create(Workers *workers, bool (*should_stop)(void))
{
    PngRenderer *renderer = g_new(PngRenderer, 1);
    *renderer =
        (PngRenderer){workers, should_stop, g_new0(WorkerTools, (size_t)workers_count(workers))};
    return renderer;
}

void png_renderer_free(PngRenderer *renderer)
{
    for (int i = 0; i < workers_count(renderer->workers); i++) {
        if (!renderer->tools[i].stage)
            continue;
        stage_free(renderer->tools[i].stage);
        cpu_painter_free(renderer->tools[i].painter);
        png_encoder_free(renderer->tools[i].encoder);
    }
    g_free(renderer->tools);
    g_free(renderer);
}

/* A small picture has work for only one of the workers. */
static const WorkerTools *tools_of(const Job *job, int worker)
{
    WorkerTools *tools = &job->renderer->tools[worker];
    if (!tools->stage)
        *tools =
            (WorkerTools){stage_create((Baker){0}), cpu_painter_create(1), png_encoder_create()};
    return tools;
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

static bool is_stopping(Job *job)
{
    if (job->renderer->should_stop && job->renderer->should_stop())
        job->was_stopped = true;
    return job->was_stopped;
}

static void examine_strip(void *context, int strip, int worker)
{
    Job *job = context;
    View part = strip_of(job->view, strip * job->strip_rows, job->strip_rows);
    if (job->may_show_through || is_stopping(job))
        return;
    if (!view_is_known_opaque(tools_of(job, worker)->stage, job->scene, &part))
        job->may_show_through = true;
}

static void draw_strip(void *context, int strip, int worker)
{
    Job *job = context;
    if (is_stopping(job) || job->has_failed)
        return;
    const WorkerTools *tools = tools_of(job, worker);
    View part = strip_of(job->view, strip * job->strip_rows, job->strip_rows);
    part.index = job->index;
    view_draw(tools->stage, job->scene, &part);
    if (!stage_is_within_limits(tools->stage, NULL)) {
        if (!atomic_exchange(&job->is_past_limit, true))
            stage_is_within_limits(tools->stage, job->error);
        job->has_failed = true;
        return;
    }
    cpu_painter_paint(tools->painter, &tools->stage->frame,
                      png_encoder_canvas(tools->encoder, part.size));
    if (!png_writer_add(job->writer, strip, tools->encoder))
        job->has_failed = true;
}

Output *png_renderer_draw(PngRenderer *renderer, const Scene *scene, const View *view,
                          const char *path, GError **error)
{
    return png_renderer_draw_observed(renderer, scene, view, path, (PngObserver){0}, error);
}

Output *png_renderer_draw_observed(PngRenderer *renderer, const Scene *scene, const View *view,
                                   const char *path, PngObserver observer, GError **error)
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
    Job job = {renderer, scene, view, rows, .error = error};
    workers_run(renderer->workers, strips, examine_strip, &job);
    g_autoptr(PngWriter) writer =
        (job.may_show_through ? png_writer_create : png_writer_create_opaque)(output, size, strips);
    job.writer = writer;
    png_writer_observe(writer, observer);
    g_autoptr(ViewIndex) index = view_index_create(scene, view);
    job.index = index;
    workers_run(renderer->workers, strips, draw_strip, &job);
    if (job.is_past_limit) {
        g_prefix_error(error, "cannot draw %s: ", path);
        return NULL;
    }
    if (job.was_stopped)
        fail(error, "interrupted, so %s was not written", path);
    return !job.was_stopped && output_close(output, error) ? g_steal_pointer(&output) : NULL;
}

bool render_to_png(const Scene *scene, const View *view, const char *path,
                   bool (*should_stop)(void), GError **error)
{
    g_autoptr(Workers) workers = workers_create(0);
    g_autoptr(PngRenderer) renderer = png_renderer_create(workers, should_stop);
    g_autoptr(Output) output = png_renderer_draw(renderer, scene, view, path, error);
    return output && output_commit(output, error);
}

bool render_to_canvas(const Scene *scene, const View *view, Canvas canvas, GError **error)
{
    g_assert(canvas.width == view->size.width && canvas.height == view->size.height);
    g_autoptr(Stage) stage = stage_create((Baker){0});
    g_autoptr(CpuPainter) painter = cpu_painter_create(1);
    int rows = rows_of_strip(view->size);
    g_autoptr(ViewIndex) index = view_index_create(scene, view);
    for (int top = 0; top < canvas.height; top += rows) {
        View strip = strip_of(view, top, rows);
        strip.index = index;
        view_draw(stage, scene, &strip);
        if (!stage_is_within_limits(stage, error))
            return false;
        cpu_painter_paint(painter, &stage->frame,
                          canvas_part(canvas, (Rect){0, top, canvas.width, strip.size.height}));
    }
    return true;
}

Image *render_map_as_image(const Scene *scene, GError **error)
{
    View view = view_of_whole(scene);
    view.shows_shapes = true;
    g_autoptr(Image) image = image_create(view.size);
    return render_to_canvas(scene, &view, image->canvas, error) ? g_steal_pointer(&image) : NULL;
}
