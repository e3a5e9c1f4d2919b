#include "host/display.h"

#include <SDL.h>
#include <string.h>

#include "base/error.h"

bool display_driver_is(const char *name)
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
static int ignore_late_wakeup(void *display, X11Error *error)
{
    enum { BAD_WINDOW = 3, SEND_EVENT = 25 };
    if (error->error == BAD_WINDOW && error->request == SEND_EVENT)
        return 0;
    return usual_x11_handler(display, error);
}

/* Call it before SDL starts: while shutting down, SDL restores the handler that it found then. */
static void handle_x11_errors(void)
{
    X11ErrorHandler (*set_handler)(X11ErrorHandler) = NULL;
    *(void **)&set_handler = xlib_function("XSetErrorHandler");
    if (set_handler && !usual_x11_handler)
        usual_x11_handler = set_handler(ignore_late_wakeup);
}

/* A desktop gives its scale as Xft.dpi, and a bare X server through the size of its screen. SDL
 * reports neither, but at best the physical size of the monitor. */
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

double display_scale(void)
{
    double scale = display_driver_is("x11") ? floor(x11_dots_per_inch() / 96 + 0.25) : 1;
    return CLAMP(scale, 1, 4);
}

bool display_exists(void)
{
    return g_getenv("SDL_VIDEODRIVER") || g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
}

/* The caller frees it. */
static char *why_no_display(void)
{
    const char *driver = g_getenv("SDL_VIDEODRIVER");
    const char *x11 = g_getenv("DISPLAY");
    const char *wayland = g_getenv("WAYLAND_DISPLAY");
    g_autoptr(GString) tried = g_string_new(NULL);
    if (x11)
        g_string_append_printf(tried, " DISPLAY=\"%s\"", x11);
    if (wayland)
        g_string_append_printf(tried, " WAYLAND_DISPLAY=\"%s\"", wayland);
    if (driver)
        return g_strdup_printf("SDL_VIDEODRIVER=\"%s\"%s would not open: %s", driver, tried->str,
                               SDL_GetError());
    if (tried->len > 0)
        return g_strdup_printf(
            "the display%s would not open: its server is not running, or refuses this user",
            tried->str);
    return g_strdup("there is no display to open a window on");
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
        (!was_chosen && (display_driver_is("offscreen") || display_driver_is("dummy")))) {
        g_autofree char *cause = why_no_display();
        SDL_Quit();
        return fail(error, "%s; to play without a window, add --headless", cause);
    }
    SDL_StopTextInput();
    SDL_Rect usable = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &usable);
    double scale = display_scale();
    *desktop = (Size){(int)(usable.w / scale), (int)(usable.h / scale)};
    return true;
}

void display_close(void)
{
    SDL_Quit();
}

bool display_copy_text(const char *text)
{
    return SDL_SetClipboardText(text) == 0;
}
