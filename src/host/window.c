#include "host/window.h"

#include <SDL.h>
#include <string.h>

#include "asset/resize.h"
#include "base/error.h"

struct Window {
    SDL_Window *handle;
    double points_to_units;
    SDL_Renderer *renderer; /* NULL if the window's own surface is painted */
    bool paints_on_gpu, is_shown;

    /* Where the CPU painter's pixels go if not straight onto the surface. */
    Image *spare;
    SDL_Texture *texture;
};

/* Mesa's software rasterisers claim to be accelerated, and only their names give them away. */
static bool is_real_gpu(void)
{
    enum { GL_RENDERER_NAME = 0x1f01 };
    static const char *const emulators[] = {"llvmpipe", "softpipe", "SWR", "Software",
                                            "SwiftShader"};
    const char *(*get_string)(unsigned) = NULL;
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    for (size_t i = 0; name && i < G_N_ELEMENTS(emulators); i++)
        if (strstr(name, emulators[i]))
            return false;
    return name != NULL;
}

static bool create_handle(Window *window, Size size)
{
    window->handle = SDL_CreateWindow(
        "", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
        (int)(size.width * window->points_to_units), (int)(size.height * window->points_to_units),
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return window->handle != NULL;
}

static void destroy_handle(Window *window)
{
    g_clear_pointer(&window->texture, SDL_DestroyTexture);
    g_clear_pointer(&window->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&window->handle, SDL_DestroyWindow);
}

static bool open_for_gpu(Window *window, Size size, RendererChoice choice, Uint32 flags)
{
    if (create_handle(window, size))
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_ACCELERATED | flags);
    window->paints_on_gpu = window->renderer && (choice == RENDERER_GPU || is_real_gpu());
    if (!window->paints_on_gpu)
        destroy_handle(window);
    return window->paints_on_gpu;
}

/* X11 shares a window's pixels with us, which is many times cheaper than an emulated texture.
 * Elsewhere only a renderer reaches every pixel of a dense display. */
static bool open_for_cpu(Window *window, Size size, Uint32 flags)
{
    if (display_driver_is("x11")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        return create_handle(window, size) && SDL_GetWindowSurface(window->handle);
    }
    if (create_handle(window, size))
        window->renderer = SDL_CreateRenderer(window->handle, -1, flags);
    return window->renderer != NULL;
}

Window *window_open(const char *title, Size size, RendererChoice choice, bool waits_for_refresh,
                    GError **error)
{
    Window *window = g_new0(Window, 1);
    window->points_to_units = display_scale();
    Uint32 flags = waits_for_refresh ? SDL_RENDERER_PRESENTVSYNC : 0;
    if ((choice != RENDERER_CPU && open_for_gpu(window, size, choice, flags)) ||
        (choice != RENDERER_GPU && open_for_cpu(window, size, flags))) {
        window_set_title(window, title);
        return window;
    }
    fail(error, "cannot open a window%s: %s", choice == RENDERER_GPU ? " on the GPU" : "",
         SDL_GetError());
    window_close(window);
    return NULL;
}

void window_close(Window *window)
{
    destroy_handle(window);
    image_unref(window->spare);
    g_free(window);
}

void window_show(Window *window)
{
    if (!window->is_shown)
        SDL_ShowWindow(window->handle);
    window->is_shown = true;
}

void window_set_icon(Window *window, const Image *icon)
{
    enum { LARGEST_SIDE = 256 };
    Rect whole = image_rect(icon);
    int side = MAX(LARGEST_SIDE, MAX(whole.width, whole.height));
    Size size = {MAX(1, whole.width * LARGEST_SIDE / side),
                 MAX(1, whole.height * LARGEST_SIDE / side)};
    g_autoptr(Image) small = image_averaged(icon, whole, size);
    g_autofree Colour *colours = g_new(Colour, (size_t)(size.width * size.height));
    for (int i = 0; i < size.width * size.height; i++)
        colours[i] = colour_from_pixel(small->canvas.pixels[i]);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(colours, size.width, size.height, 32,
                                                              size.width * (int)sizeof(Colour),
                                                              SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->handle, surface);
    SDL_FreeSurface(surface);
}

void window_set_title(Window *window, const char *title)
{
    SDL_SetWindowTitle(window->handle, title);
}

void window_resize(Window *window, Size size)
{
    SDL_SetWindowSize(window->handle, (int)(size.width * window->points_to_units),
                      (int)(size.height * window->points_to_units));
    if (!window->is_shown)
        SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

void window_toggle_full_screen(Window *window)
{
    bool is_full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

Size window_size(const Window *window)
{
    Size size = {1, 1};
    if (window->renderer)
        SDL_GetRendererOutputSize(window->renderer, &size.width, &size.height);
    else
        SDL_GetWindowSize(window->handle, &size.width, &size.height);
    return (Size){MAX(1, size.width), MAX(1, size.height)};
}

bool window_is_minimised(const Window *window)
{
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED;
}

double window_pointer_scale(const Window *window)
{
    int width = 1;
    SDL_GetWindowSize(window->handle, &width, NULL);
    return (double)window_size(window).width / MAX(1, width);
}

double window_density(const Window *window)
{
    return window->points_to_units * window_pointer_scale(window);
}

SDL_Renderer *window_gpu(const Window *window)
{
    return window->paints_on_gpu ? window->renderer : NULL;
}

void window_present_gpu(Window *window)
{
    SDL_RenderPresent(window->renderer);
}

static bool can_paint_on(const SDL_Surface *surface, Size size)
{
    return surface && surface->w == size.width && surface->h == size.height &&
           (surface->format->format == SDL_PIXELFORMAT_RGB888 ||
            surface->format->format == SDL_PIXELFORMAT_ARGB8888);
}

Canvas window_canvas(Window *window, Size size)
{
    SDL_Surface *surface = window->renderer ? NULL : SDL_GetWindowSurface(window->handle);
    bool is_direct = can_paint_on(surface, size);
    if (window->spare && (is_direct || window->spare->canvas.width != size.width ||
                          window->spare->canvas.height != size.height)) {
        g_clear_pointer(&window->spare, image_unref);
        g_clear_pointer(&window->texture, SDL_DestroyTexture);
    }
    if (is_direct)
        return (Canvas){surface->pixels, size.width, size.height,
                        surface->pitch / (int)sizeof(Pixel)};
    if (!window->spare)
        window->spare = image_create(size);
    return window->spare->canvas;
}

static void present_through_texture(Window *window, Canvas canvas)
{
    if (!window->texture)
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              canvas.width, canvas.height);
    SDL_UpdateTexture(window->texture, NULL, canvas.pixels, canvas.width * (int)sizeof(Pixel));
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

void window_present_canvas(Window *window)
{
    if (window->renderer) {
        g_assert(window->spare); /* window_canvas makes one whenever there is a renderer */
        present_through_texture(window, window->spare->canvas);
        return;
    }
    SDL_Surface *surface = SDL_GetWindowSurface(window->handle);
    if (surface && window->spare) {
        Canvas canvas = window->spare->canvas;
        SDL_ConvertPixels(MIN(canvas.width, surface->w), MIN(canvas.height, surface->h),
                          SDL_PIXELFORMAT_RGB888, canvas.pixels, canvas.width * (int)sizeof(Pixel),
                          surface->format->format, surface->pixels, surface->pitch);
    }
    SDL_UpdateWindowSurface(window->handle);
}
