/* The GPU painter against the CPU painter, on OpenGL with no display. A machine without OpenGL
 * fails these tests rather than skip them. */
#include "unit/random_frame.h"

#include <SDL.h>

#include "frame/view.h"
#include "load/load.h"
#include "paint/gpu_painter.h"

/* Each blended layer may round the other way. */
enum { ROUNDING = 3 };

static const Size SCREEN = {480, 288};
static SDL_Window *window;
static SDL_Renderer *renderer;

/* It is never closed: once Mesa is unloaded, what Mesa still holds looks like a nameless leak. */
static int open_renderer(G_GNUC_UNUSED void **state)
{
    g_setenv("SDL_VIDEODRIVER", "offscreen", TRUE);
    g_setenv("SDL_RENDER_DRIVER", "opengl", TRUE);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("", 0, 0, SCREEN.width, SCREEN.height, SDL_WINDOW_OPENGL);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!renderer)
        print_error("There is no OpenGL renderer: %s\n", SDL_GetError());
    return renderer ? 0 : -1;
}

static Image *paint_on_gpu(GpuPainter *painter, const Frame *frame)
{
    if (!gpu_painter_paint(painter, frame))
        fail_msg("the frame was refused: %s", SDL_GetError());
    Image *image = image_create(SCREEN);
    assert_int_equal(SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888,
                                          image->canvas.pixels, SCREEN.width * (int)sizeof(Pixel)),
                     0);
    return image;
}

static void assert_painters_agree(GpuPainter *painter, const Frame *frame)
{
    g_autoptr(Image) gpu = paint_on_gpu(painter, frame);
    g_autoptr(Image) cpu = paint_on_cpu(frame, 1);
    assert_same_picture(gpu, cpu, ROUNDING);
}

DEFINE_TEST(small_images_share_a_draw_call_until_the_mode_changes)
{
    GpuPainter *painter = gpu_painter_create(renderer);
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)image_unref);
    Frame frame = {0};
    frame_reset(&frame, SCREEN, BLACK);
    for (guint i = 0; i < 100; i++) {
        g_ptr_array_add(sheets, random_sheet(random));
        add_random_quads(&frame, random, sheets->pdata[i], 5, WHOLE_SCALES);
    }
    assert_painters_agree(painter, &frame);
    assert_int_equal(gpu_painter_calls(painter), 1);

    gpu_painter_forget(painter);
    frame.quads[250].blend = BLEND_ADD;
    assert_painters_agree(painter, &frame);
    assert_int_equal(gpu_painter_calls(painter), 3);
    frame_release(&frame);
    gpu_painter_free(painter);
}

DEFINE_TEST(no_quad_is_lost_when_a_batch_fills)
{
    GpuPainter *painter = gpu_painter_create(renderer);
    Frame frame = {0};
    frame_reset(&frame, SCREEN, BLACK);
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++)
            frame_add(&frame, &(Quad){.image = image_white().image,
                                      .region = {0, 0, 1, 1},
                                      .transform = transform_onto(x, y, 1, 1),
                                      .colour = RED});
    g_autoptr(Image) image = paint_on_gpu(painter, &frame);
    assert_int_equal(count_pixels(image, RED), 200 * 200);
    assert_in_range(gpu_painter_calls(painter), 1, 3);
    frame_release(&frame);
    gpu_painter_free(painter);
}

DEFINE_TEST(what_the_gpu_cannot_draw_is_refused_and_the_next_frame_is_right)
{
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    g_autoptr(Image) wide = image_create((Size){info.max_texture_width + 1, 1});
    g_autoptr(Image) small = image_of_letters("r", 1);
    GpuPainter *painter = gpu_painter_create(renderer);
    Frame frame = {0};
    frame_reset(&frame, SCREEN, BLACK);
    Quad quad = {.image = small,
                 .region = {0, 0, 1, 1},
                 .transform = transform_onto(0, 0, 9, 9),
                 .colour = WHITE};
    frame_add(&frame, &quad);
    frame_add(&frame, &quad);
    frame.quads[1].blend = BLEND_OVERLAY;
    assert_false(gpu_painter_paint(painter, &frame));
    frame.quads[1] = quad;
    frame.quads[1].image = wide;
    assert_false(gpu_painter_paint(painter, &frame));
    frame.count = 1;
    assert_painters_agree(painter, &frame);
    frame_release(&frame);
    gpu_painter_free(painter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(small_images_share_a_draw_call_until_the_mode_changes),
        TEST(no_quad_is_lost_when_a_batch_fills),
        TEST(what_the_gpu_cannot_draw_is_refused_and_the_next_frame_is_right),
    };
    return cmocka_run_group_tests(tests, open_renderer, NULL);
}
