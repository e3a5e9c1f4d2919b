#include "host/window.h"

#include <SDL.h>
#include <string.h>

#include "base/error.h"

struct Window {
    SDL_Window *handle;
    double points_to_units; /* X11 has no points of its own, so there the scaling is ours */
    SDL_Renderer *renderer; /* NULL if the window's own surface is painted */
    bool paints_on_gpu, is_shown;

    /* Where the CPU painter's pixels go if not straight onto the surface. */
    Image *spare;
    SDL_Texture *texture;
};

static bool driver_is(const char *name)
{
    return g_strcmp0(SDL_GetCurrentVideoDriver(), name) == 0;
}

/* Xlib is looked up, not linked, since there may be no X11. It stays loaded. */
static void *xlib_function(const char *name)
{
    static void *xlib;
    if (!xlib)
        xlib = SDL_LoadObject("libX11.so.6");
    return xlib ? SDL_LoadFunction(xlib, name) : NULL;
}

/* The start of an XErrorEvent. */
typedef struct {
    int type;
    void *display;
    unsigned long resource, serial;
    unsigned char error, request;
} X11Error;

typedef int (*X11ErrorHandler)(void *display, X11Error *error);
static X11ErrorHandler usual_x11_handler;

/* SDL wakes itself by sending its window an event on a second connection. A busy server may come to
 * that only after the window has closed, and Xlib's own handler would exit with status 1. */
static int forgive_late_wake_up(void *display, X11Error *error)
{
    enum { BAD_WINDOW = 3, SEND_EVENT = 25 };
    if (error->error == BAD_WINDOW && error->request == SEND_EVENT)
        return 0;
    return usual_x11_handler(display, error);
}

/* Before SDL starts, because SDL puts back the handler that it found before it disconnects. */
static void handle_x11_errors(void)
{
    X11ErrorHandler (*set_handler)(X11ErrorHandler) = NULL;
    *(void **)&set_handler = xlib_function("XSetErrorHandler");
    if (set_handler && !usual_x11_handler)
        usual_x11_handler = set_handler(forgive_late_wake_up);
}

/* A desktop states its scale as Xft.dpi, and a bare server as the size of its screen. SDL tells
 * neither, only what the monitor measures, if that. */
static double x11_dots_per_inch(void)
{
    void *(*open_display)(const char *) = NULL;
    int (*close_display)(void *) = NULL;
    const char *(*resources_of)(void *) = NULL;
    int (*pixels)(void *, int) = NULL;
    int (*millimetres)(void *, int) = NULL;
    *(void **)&open_display = xlib_function("XOpenDisplay");
    *(void **)&close_display = xlib_function("XCloseDisplay");
    *(void **)&resources_of = xlib_function("XResourceManagerString");
    *(void **)&pixels = xlib_function("XDisplayWidth");
    *(void **)&millimetres = xlib_function("XDisplayWidthMM");
    void *display = open_display ? open_display(NULL) : NULL;
    if (!display)
        return 0;

    static const char SETTING[] = "\nXft.dpi:";
    g_autofree char *resources = g_strconcat("\n", resources_of(display), NULL);
    const char *setting = strstr(resources, SETTING);
    double dots = setting ? g_ascii_strtod(setting + strlen(SETTING), NULL) : 0;
    if (!(dots > 0) && millimetres(display, 0) > 0)
        dots = pixels(display, 0) * 25.4 / millimetres(display, 0);
    close_display(display);
    return dots;
}

static double points_to_units(void)
{
    double scale = driver_is("x11") ? floor(x11_dots_per_inch() / 96 + 0.25) : 1;
    return CLAMP(scale, 1, 4);
}

bool display_exists(void)
{
    return g_getenv("SDL_VIDEODRIVER") || g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
}

bool display_open(Size *desktop, GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    handle_x11_errors();

    /* Left to itself, SDL falls back on a driver that shows nothing. */
    bool was_chosen = g_getenv("SDL_VIDEODRIVER") != NULL;
    if (!display_exists() || SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (!was_chosen && (driver_is("offscreen") || driver_is("dummy")))) {
        SDL_Quit();
        return fail(error, "there is no display to open a window on; to play without one, add "
                           "--headless");
    }
    SDL_StopTextInput();
    SDL_Rect usable = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &usable);
    double scale = points_to_units();
    *desktop = (Size){(int)(usable.w / scale), (int)(usable.h / scale)};
    return true;
}

void display_close(void)
{
    SDL_Quit();
}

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
    if (driver_is("x11")) {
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
    window->points_to_units = points_to_units();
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
