/* SDL brings some forty libraries with it, and loading them would take a quarter of the time that
 * drawing a small level does. So the program is not linked to SDL. Each function that it calls is
 * defined here instead, loads the library, and passes the call on. The compiler checks each against
 * SDL's headers, and tests/host/late_sdl_test.c fails if one is missing. */
#include <SDL_image.h>
#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static const char SDL_LIBRARY[] = "libSDL2-2.0.so.0";
static const char IMAGE_LIBRARY[] = "libSDL2_image-2.0.so.0";

/* If the installation is broken, this ends the program as the dynamic linker would have. The
 * library's symbols are made global, since audio.c looks for ALSA's among them. */
static void *find(const char *file, const char *name)
{
    enum { EXIT_NOT_LINKED = 127 };
    void *library = dlopen(file, RTLD_LAZY | RTLD_GLOBAL);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function) {
        fprintf(stderr, "diorama: cannot load SDL: %s\n", dlerror());
        _exit(EXIT_NOT_LINKED);
    }
    return function;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration */
#define DEFINE_FORWARDER(file, type, name, parameters, call)                                       \
    type name parameters                                                                           \
    {                                                                                              \
        static void *address;                                                                      \
        if (g_once_init_enter(&address))                                                           \
            g_once_init_leave(&address, find(file, #name));                                        \
        type(*function) parameters = NULL;                                                         \
        *(void **)&function = address;                                                             \
        call;                                                                                      \
    }
#define FORWARD_TO(file, type, name, parameters, arguments)                                        \
    DEFINE_FORWARDER(file, type, name, parameters, return function arguments)
#define FORWARD(...) FORWARD_TO(SDL_LIBRARY, __VA_ARGS__)
#define FORWARD_VOID(name, parameters, arguments)                                                  \
    DEFINE_FORWARDER(SDL_LIBRARY, void, name, parameters, function arguments)
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
FORWARD_TO(IMAGE_LIBRARY, SDL_Surface *, IMG_LoadTyped_RW, (SDL_RWops *a, int b, const char *c),
        (a, b, c))
FORWARD_VOID(SDL_AddEventWatch, (SDL_EventFilter a, void *b), (a, b))
FORWARD(SDL_BlendMode, SDL_ComposeCustomBlendMode,
        (SDL_BlendFactor a, SDL_BlendFactor b, SDL_BlendOperation c, SDL_BlendFactor d,
         SDL_BlendFactor e, SDL_BlendOperation f),
        (a, b, c, d, e, f))
FORWARD(int, SDL_ConvertPixels,
        (int a, int b, Uint32 c, const void *d, int e, Uint32 f, void *g, int h),
        (a, b, c, d, e, f, g, h))
FORWARD(SDL_Surface *, SDL_ConvertSurfaceFormat, (SDL_Surface *a, Uint32 b, Uint32 c), (a, b, c))
FORWARD(SDL_Surface *, SDL_CreateRGBSurfaceWithFormatFrom,
        (void *a, int b, int c, int d, int e, Uint32 f), (a, b, c, d, e, f))
FORWARD(SDL_Renderer *, SDL_CreateRenderer, (SDL_Window *a, int b, Uint32 c), (a, b, c))
FORWARD(SDL_Texture *, SDL_CreateTexture, (SDL_Renderer *a, Uint32 b, int c, int d, int e),
        (a, b, c, d, e))
FORWARD(SDL_Window *, SDL_CreateWindow, (const char *a, int b, int c, int d, int e, Uint32 f),
        (a, b, c, d, e, f))
FORWARD_VOID(SDL_DelEventWatch, (SDL_EventFilter a, void *b), (a, b))
FORWARD_VOID(SDL_DestroyRenderer, (SDL_Renderer *a), (a))
FORWARD_VOID(SDL_DestroyTexture, (SDL_Texture *a), (a))
FORWARD_VOID(SDL_DestroyWindow, (SDL_Window *a), (a))
FORWARD(Uint8, SDL_EventState, (Uint32 a, int b), (a, b))
FORWARD_VOID(SDL_FreeSurface, (SDL_Surface *a), (a))
FORWARD(void *, SDL_GL_GetProcAddress, (const char *a), (a))
FORWARD_VOID(SDL_GameControllerClose, (SDL_GameController *a), (a))
FORWARD(SDL_GameController *, SDL_GameControllerFromInstanceID, (SDL_JoystickID a), (a))
FORWARD(SDL_GameController *, SDL_GameControllerOpen, (int a), (a))
FORWARD(const char *, SDL_GetCurrentVideoDriver, (void), ())
FORWARD(int, SDL_GetDisplayUsableBounds, (int a, SDL_Rect *b), (a, b))
FORWARD(const char *, SDL_GetError, (void), ())
FORWARD(int, SDL_GetRendererOutputSize, (SDL_Renderer *a, int *b, int *c), (a, b, c))
FORWARD(SDL_Scancode, SDL_GetScancodeFromKey, (SDL_Keycode a), (a))
FORWARD(Uint32, SDL_GetWindowFlags, (SDL_Window *a), (a))
FORWARD_VOID(SDL_GetWindowSize, (SDL_Window *a, int *b, int *c), (a, b, c))
FORWARD(SDL_Surface *, SDL_GetWindowSurface, (SDL_Window *a), (a))
FORWARD(SDL_bool, SDL_HasEvent, (Uint32 a), (a))
FORWARD(SDL_bool, SDL_HasEvents, (Uint32 a, Uint32 b), (a, b))
FORWARD(int, SDL_Init, (Uint32 a), (a))
FORWARD(int, SDL_InitSubSystem, (Uint32 a), (a))
FORWARD(void *, SDL_LoadFunction, (void *a, const char *b), (a, b))
FORWARD(void *, SDL_LoadObject, (const char *a), (a))
FORWARD(int, SDL_PollEvent, (SDL_Event *a), (a))
FORWARD(int, SDL_PushEvent, (SDL_Event *a), (a))
FORWARD_VOID(SDL_Quit, (void), ())
FORWARD(SDL_RWops *, SDL_RWFromConstMem, (const void *a, int b), (a, b))
FORWARD(int, SDL_RenderClear, (SDL_Renderer *a), (a))
FORWARD(int, SDL_RenderCopy,
        (SDL_Renderer *a, SDL_Texture *b, const SDL_Rect *c, const SDL_Rect *d), (a, b, c, d))
FORWARD(int, SDL_RenderGeometry,
        (SDL_Renderer *a, SDL_Texture *b, const SDL_Vertex *c, int d, const int *e, int f),
        (a, b, c, d, e, f))
FORWARD_VOID(SDL_RenderPresent, (SDL_Renderer *a), (a))
FORWARD(int, SDL_SetClipboardText, (const char *a), (a))
FORWARD(SDL_bool, SDL_SetHint, (const char *a, const char *b), (a, b))
FORWARD(int, SDL_SetRenderDrawColor, (SDL_Renderer *a, Uint8 b, Uint8 c, Uint8 d, Uint8 e),
        (a, b, c, d, e))
FORWARD(int, SDL_SetTextureBlendMode, (SDL_Texture *a, SDL_BlendMode b), (a, b))
FORWARD(int, SDL_SetTextureScaleMode, (SDL_Texture *a, SDL_ScaleMode b), (a, b))
FORWARD(int, SDL_SetWindowFullscreen, (SDL_Window *a, Uint32 b), (a, b))
FORWARD_VOID(SDL_SetWindowIcon, (SDL_Window *a, SDL_Surface *b), (a, b))
FORWARD_VOID(SDL_SetWindowPosition, (SDL_Window *a, int b, int c), (a, b, c))
FORWARD_VOID(SDL_SetWindowSize, (SDL_Window *a, int b, int c), (a, b, c))
FORWARD_VOID(SDL_SetWindowTitle, (SDL_Window *a, const char *b), (a, b))
FORWARD_VOID(SDL_ShowWindow, (SDL_Window *a), (a))
FORWARD_VOID(SDL_StartTextInput, (void), ())
FORWARD_VOID(SDL_StopTextInput, (void), ())
FORWARD(int, SDL_UpdateTexture, (SDL_Texture *a, const SDL_Rect *b, const void *c, int d),
        (a, b, c, d))
FORWARD(int, SDL_UpdateWindowSurface, (SDL_Window *a), (a))
FORWARD(int, SDL_WaitEvent, (SDL_Event *a), (a))
FORWARD(int, SDL_WaitEventTimeout, (SDL_Event *a, int b), (a, b))
FORWARD(Uint32, SDL_WasInit, (Uint32 a), (a))
FORWARD_VOID(SDL_free, (void *a), (a))
/* clang-format on */
