/* The GPU painter against the CPU painter, on OpenGL with no display. A machine without OpenGL
 * fails these tests rather than skip them. */
#include "support/random_frame.h"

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

static bool is_beside(const Image *image, int x, int y, Pixel pixel)
{
    for (int i = 0; i < 9; i++)
        if (pixels_are_near(pixel_at(image, x + i % 3 - 1, y + i / 3 - 1), pixel, ROUNDING))
            return true;
    return false;
}

/* Returns how many pixels differ at all. */
static int assert_within_a_pixel(GpuPainter *painter, const Frame *frame, int most_strays)
{
    g_autoptr(Image) gpu = paint_on_gpu(painter, frame);
    g_autoptr(Image) cpu = paint_on_cpu(frame, 1);
    int moved = 0;
    for (int y = 1; y < SCREEN.height - 1; y++) {
        for (int x = 1; x < SCREEN.width - 1; x++) {
            if (pixels_are_near(pixel_at(gpu, x, y), pixel_at(cpu, x, y), ROUNDING))
                continue;
            moved++;
            if (!is_beside(cpu, x, y, pixel_at(gpu, x, y)) && most_strays-- == 0)
                fail_msg("nothing by (%d, %d) is %08x on the CPU", x, y, pixel_at(gpu, x, y));
        }
    }
    return moved;
}

DEFINE_TEST(upright_quads_agree_within_rounding_in_every_mode_that_the_gpu_has)
{
    GpuPainter *painter = gpu_painter_create(renderer);
    Frame frame = {0};
    for (guint32 seed = 0; seed < 16; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Image) sheet = random_sheet(random);
        frame_reset(&frame, SCREEN, BLUE);
        add_random_quads(&frame, random, sheet, 200, WHOLE_SCALES);
        for (size_t i = 0; i < frame.count; i += 3)
            frame.quads[i].blend = (uint8_t)(seed % (BLEND_SCREEN + 1));
        assert_painters_agree(painter, &frame);
    }
    frame_release(&frame);
    gpu_painter_free(painter);
}

DEFINE_TEST(a_stretched_or_turned_quad_agrees_within_a_pixel)
{
    GpuPainter *painter = gpu_painter_create(renderer);
    g_autoptr(Image) sheet = image_of_letters("rgby ywkr b.gw kyr.", SHEET_SIDE / 4);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Frame frame = {0};
    for (int trial = 0; trial < 30; trial++) {
        frame_reset(&frame, SCREEN, 0xff405060);
        add_random_quads(&frame, random, sheet, 12, trial % 2 ? ANY_SCALE : ANY_ANGLE);
        /* Where two edges cross, or at the tip of a texel, a colour may have no like neighbour. */
        assert_in_range(assert_within_a_pixel(painter, &frame, trial % 2 ? 0 : 4), 0, 500);
    }
    frame_release(&frame);
    gpu_painter_free(painter);
}

DEFINE_TEST(the_demo_looks_the_same_on_both_at_any_zoom)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Load) load = load_level(assets, &(LoadOptions){project_path("scenes/demo.xml")});
    assert_int_equal(faults_count(load->faults), 0);
    g_autoptr(CpuPainter) baker = cpu_painter_create(1);
    g_autoptr(Stage) stage = stage_create((Baker){bake_with, baker});
    GpuPainter *painter = gpu_painter_create(renderer);
    const double zooms[] = {0.5, 1, 2, 0.37, 0.83, 1.3};
    for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
        View view = view_of_whole(load->scene);
        view.size = SCREEN;
        view.surround = COLOUR_BLACK;
        view.transform = transform_onto(-3, -7, zooms[i], zooms[i]);
        view_draw(stage, load->scene, &view);
        assert_true(stage->frame.count > 20);
        if (i < 3)
            assert_painters_agree(painter, &stage->frame);
        else
            assert_in_range(assert_within_a_pixel(painter, &stage->frame, 0), 0, 500);
        assert_in_range(gpu_painter_calls(painter), 1, 50);
    }
    gpu_painter_free(painter);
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
            *frame_extend(&frame) = (Quad){.image = image_white().image,
                                           .region = {0, 0, 1, 1},
                                           .transform = transform_onto(x, y, 1, 1),
                                           .colour = RED};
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
    *frame_extend(&frame) = quad;
    *frame_extend(&frame) = quad;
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
        TEST(upright_quads_agree_within_rounding_in_every_mode_that_the_gpu_has),
        TEST(a_stretched_or_turned_quad_agrees_within_a_pixel),
        TEST(the_demo_looks_the_same_on_both_at_any_zoom),
        TEST(small_images_share_a_draw_call_until_the_mode_changes),
        TEST(no_quad_is_lost_when_a_batch_fills),
        TEST(what_the_gpu_cannot_draw_is_refused_and_the_next_frame_is_right),
    };
    return cmocka_run_group_tests(tests, open_renderer, NULL);
}
