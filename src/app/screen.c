#include "app/screen.h"

#include "paint/gpu_painter.h"

struct Screen {
    Window *window;
    Stage *stage;
    CpuPainter *cpu;
    GpuPainter *gpu; /* NULL if the window has no GPU */
    GAsyncQueue *spare_painters;
    GArray *memory; /* of Pixel, if there is no window */
    bool used_gpu, holds_old_pictures;
};

/* A painter serves one thread at a time, so each block borrows one. */
static void bake(void *spare_painters, const Frame *frame, Canvas canvas)
{
    CpuPainter *painter = g_async_queue_try_pop(spare_painters);
    painter = painter ? painter : cpu_painter_create(1);
    cpu_painter_paint(painter, frame, canvas);
    g_async_queue_push(spare_painters, painter);
}

Screen *screen_create(Window *window, CpuPainter *cpu)
{
    Screen *screen = g_new0(Screen, 1);
    screen->window = window;
    screen->cpu = cpu;
    screen->memory = g_array_new(FALSE, FALSE, sizeof(Pixel));
    screen->spare_painters = g_async_queue_new_full((GDestroyNotify)cpu_painter_free);
    screen->stage = stage_create((Baker){bake, screen->spare_painters, cpu_painter_workers(cpu)});
    if (window && window_gpu(window))
        screen->gpu = gpu_painter_create(window_gpu(window));
    return screen;
}

void screen_free(Screen *screen)
{
    g_clear_pointer(&screen->gpu, gpu_painter_free);
    stage_free(screen->stage);
    g_array_unref(screen->memory);
    g_async_queue_unref(screen->spare_painters);
    g_free(screen);
}

Stage *screen_stage(const Screen *screen)
{
    return screen->stage;
}

void screen_show(Screen *screen)
{
    const Frame *frame = &screen->stage->frame;
    screen->used_gpu = screen->gpu && gpu_painter_paint(screen->gpu, frame);
    if (screen->used_gpu) {
        window_present_gpu(screen->window);
    } else if (screen->window) {
        cpu_painter_paint(screen->cpu, frame, window_canvas(screen->window, frame->size));
        window_present_canvas(screen->window);
    } else {
        Size size = frame->size;
        Pixel *pixels =
            (Pixel *)g_array_set_size(screen->memory, (guint)(size.width * size.height))->data;
        cpu_painter_paint(screen->cpu, frame,
                          (Canvas){pixels, size.width, size.height, size.width});
    }
    if (screen->holds_old_pictures)
        stage_sweep(screen->stage, true);
    screen->holds_old_pictures = false;
}

void screen_forget(Screen *screen)
{
    screen->holds_old_pictures = true;
    if (screen->gpu)
        gpu_painter_forget(screen->gpu);
}

char *screen_describe(const Screen *screen)
{
    size_t quads = screen->stage->frame.count;
    if (screen->used_gpu)
        return g_strdup_printf("%zu quads on the GPU in %d draw calls", quads,
                               gpu_painter_calls(screen->gpu));
    return g_strdup_printf("%zu quads on the CPU with %s on %d threads", quads,
                           cpu_painter_instruction_set(screen->cpu),
                           workers_count(cpu_painter_workers(screen->cpu)));
}
