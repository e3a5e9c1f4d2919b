/* The one window. Sizes given to it are in points, which a dense display turns into more pixels;
 * all that it reports is in pixels. */
#pragma once

#include "asset/image.h"
#include "host/display.h"

typedef struct Window Window;
struct SDL_Renderer;

typedef enum {
    RENDERER_AUTO, /* the GPU, unless it is only emulated */
    RENDERER_GPU,
    RENDERER_CPU,
} RendererChoice;

/* It is hidden until it is shown. */
Window *window_open(const char *title, Size size, RendererChoice choice, bool waits_for_refresh,
                    GError **error);
void window_close(Window *window);

void window_show(Window *window);
void window_set_icon(Window *window, const Image *icon);
void window_set_title(Window *window, const char *title);
void window_resize(Window *window, Size size);
void window_toggle_full_screen(Window *window);

Size window_size(const Window *window);
bool window_is_minimised(const Window *window);

/* Pixels to a point. */
double window_density(const Window *window);

/* Pixels to a unit of the positions in SDL's events. */
double window_pointer_scale(const Window *window);

/* What the GPU painter draws on, or NULL if the CPU painter is to be used. */
struct SDL_Renderer *window_gpu(const Window *window);
void window_present_gpu(Window *window);

/* Memory for the CPU painter to fill, of the given size, and then to be presented. */
Canvas window_canvas(Window *window, Size size);
void window_present_canvas(Window *window);
