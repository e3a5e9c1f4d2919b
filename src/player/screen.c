#include "player/screen.h"

#include "paint/gpu_painter.h"

struct Screen {
    Window *window;
    Stage *stage;
    CpuPainter *cpu;
    GpuPainter *gpu; /* NULL if the window has no GPU */
    bool used_gpu, holds_old_pictures;
};

static void bake(void *painter, const Frame *frame, Canvas canvas)
{
    cpu_painter_paint(painter, frame, canvas);
}

Screen *screen_create(Window *window, CpuPainter *cpu)
{
    Screen *screen = g_new0(Screen, 1);
    screen->window = window;
    screen->cpu = cpu;
    screen->stage = stage_create((Baker){bake, cpu});
    if (window && window_gpu(window))
        screen->gpu = gpu_painter_create(window_gpu(window));
    return screen;
}

void screen_free(Screen *screen)
{
    g_clear_pointer(&screen->gpu, gpu_painter_free);
    stage_free(screen->stage);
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
        g_autoptr(Image) memory = image_create(frame->size);
        cpu_painter_paint(screen->cpu, frame, memory->canvas);
    }
    if (screen->holds_old_pictures)
        pictures_sweep(screen->stage->pictures, true);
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
                           cpu_painter_threads(screen->cpu));
}
