/* The GPU painter against one SDL_RenderCopy a sprite, in this process and on the same renderer. */
#include "bench.h"

#include <SDL.h>
#include <SDL_image.h>
#include <stdio.h>

#include "asset/cache.h"
#include "base/ticks.h"
#include "crowd.h"
#include "host/window.h"
#include "paint/gpu_painter.h"

enum { FRAMES = 20, GUESSES = 6, FIRST_GUESS = 1000, MOST_BALLS = 4000000 };

typedef struct {
    SDL_Renderer *renderer;
    GpuPainter *painter;
    const Image *art;
    Frame frame;
    SDL_Texture *texture; /* the peer's */
} Rig;

typedef void (*Draw)(Rig *rig, const Ball *balls, int count);

static void draw_with_painter(Rig *rig, const Ball *balls, int count)
{
    frame_reset(&rig->frame, (Size){CROWD_WIDTH, CROWD_HEIGHT}, colour_to_pixel(COLOUR_BLACK));
    for (int i = 0; i < count; i++)
        *frame_extend(&rig->frame) = (Quad){
            rig->art, image_rect(rig->art),
            transform_onto((int)balls[i].place.x, (int)balls[i].place.y, BALL_SIDE, BALL_SIDE),
            PIXEL_WHITE};
    if (!gpu_painter_paint(rig->painter, &rig->frame))
        g_error("the GPU painter refused the frame");
}

static void draw_with_copies(Rig *rig, const Ball *balls, int count)
{
    SDL_SetRenderDrawColor(rig->renderer, 0, 0, 0, 255);
    SDL_RenderClear(rig->renderer);
    for (int i = 0; i < count; i++)
        SDL_RenderCopy(
            rig->renderer, rig->texture, NULL,
            &(SDL_Rect){(int)balls[i].place.x, (int)balls[i].place.y, BALL_SIDE, BALL_SIDE});
}

static double wrapped(double at, double length)
{
    return at < 0 ? at + length : at >= length ? at - length : at;
}

/* Reading a pixel back waits for all that the GPU has been given. */
static double time_when_drawn(const Rig *rig)
{
    Pixel pixel = 0;
    SDL_RenderReadPixels(rig->renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel,
                         sizeof pixel);
    return seconds_now();
}

static double seconds_a_frame(Rig *rig, Draw draw, int count)
{
    g_autofree Ball *balls = crowd_create(count);
    draw(rig, balls, count); /* to fill textures and grow buffers */
    double start = time_when_drawn(rig);
    for (int frame = 0; frame < FRAMES; frame++) {
        SDL_PumpEvents();
        for (Ball *ball = balls; ball < balls + count; ball++) {
            Vec next = vec_add(ball->place, vec_scale(ball->velocity, 1.0 / TICKS_PER_SECOND));
            ball->place = (Vec){wrapped(next.x, CROWD_WIDTH), wrapped(next.y, CROWD_HEIGHT)};
        }
        draw(rig, balls, count);
        SDL_RenderPresent(rig->renderer);
    }
    return (time_when_drawn(rig) - start) / FRAMES;
}

/* Each guess is the last, scaled by how far its frames were from a sixtieth of a second. */
static int most_in_real_time(Rig *rig, Draw draw)
{
    double count = FIRST_GUESS;
    for (int guess = 0; guess < GUESSES; guess++) {
        count /= seconds_a_frame(rig, draw, (int)count) * TICKS_PER_SECOND;
        count = CLAMP(count, 1, MOST_BALLS);
    }
    return (int)count;
}

static void measure(SDL_Renderer *renderer, gboolean is_real)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    const Image *art = asset_cache_image(assets, "ball.png", IMAGE_PLAIN, NULL);
    Rig rig = {renderer, gpu_painter_create(renderer), art,
               .texture = IMG_LoadTexture(renderer, "ball.png")};
    if (!art || !rig.texture)
        g_error("cannot load the art");
    seconds_a_frame(&rig, draw_with_painter, CROWD_SIZE);
    printf("gpu: draw calls a frame for %d sprites: %d\n", CROWD_SIZE,
           gpu_painter_calls(rig.painter));
    int ours = most_in_real_time(&rig, draw_with_painter);
    int peer = most_in_real_time(&rig, draw_with_copies);
    printf("gpu: %d sprites at 60 frames a second, %.1fx the %d of one SDL_RenderCopy each%s\n",
           ours, (double)ours / peer, peer,
           is_real ? "" : "; OpenGL is emulated here, so this says nothing of a real GPU");
    SDL_DestroyTexture(rig.texture);
    gpu_painter_free(rig.painter);
    frame_release(&rig.frame);
}

static Window *open_window(RendererChoice choice)
{
    g_autoptr(GError) error = NULL;
    Window *window = window_open("gpu", (Size){CROWD_WIDTH, CROWD_HEIGHT}, choice, false, &error);
    if (!window)
        printf("gpu: not measured: %s\n", error->message);
    return window;
}

void bench_gpu(void)
{
    Size desktop;
    if (!display_open(&desktop, NULL)) {
        puts("gpu: not measured, since there is no display");
        return;
    }
    crowd_write_art();
    Window *window = open_window(RENDERER_AUTO);
    gboolean is_real = window && window_gpu(window);
    if (window && !is_real) {
        window_close(window);
        window = open_window(RENDERER_GPU);
    }
    if (window) {
        measure(window_gpu(window), is_real);
        window_close(window);
    }
    display_close();
}
