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
FORWARD_TO(IMAGE_LIBRARY, SDL_Surface *, IMG_LoadBMP_RW, (SDL_RWops *src), (src))
FORWARD_TO(IMAGE_LIBRARY, SDL_Surface *, IMG_LoadTGA_RW, (SDL_RWops *src), (src))
FORWARD_VOID(SDL_AddEventWatch, (SDL_EventFilter filter, void *userdata), (filter, userdata))
FORWARD(SDL_BlendMode, SDL_ComposeCustomBlendMode,
        (SDL_BlendFactor srcColorFactor, SDL_BlendFactor dstColorFactor,
         SDL_BlendOperation colorOperation, SDL_BlendFactor srcAlphaFactor,
         SDL_BlendFactor dstAlphaFactor, SDL_BlendOperation alphaOperation),
        (srcColorFactor, dstColorFactor, colorOperation, srcAlphaFactor, dstAlphaFactor,
         alphaOperation))
FORWARD(int, SDL_ConvertPixels,
        (int width, int height, Uint32 src_format, const void *src, int src_pitch,
         Uint32 dst_format, void *dst, int dst_pitch),
        (width, height, src_format, src, src_pitch, dst_format, dst, dst_pitch))
FORWARD(SDL_Surface *, SDL_ConvertSurfaceFormat,
        (SDL_Surface *src, Uint32 pixel_format, Uint32 flags), (src, pixel_format, flags))
FORWARD(SDL_Surface *, SDL_CreateRGBSurfaceWithFormatFrom,
        (void *pixels, int width, int height, int depth, int pitch, Uint32 format),
        (pixels, width, height, depth, pitch, format))
FORWARD(SDL_Renderer *, SDL_CreateRenderer, (SDL_Window *window, int index, Uint32 flags),
        (window, index, flags))
FORWARD(SDL_Texture *, SDL_CreateTexture,
        (SDL_Renderer *renderer, Uint32 format, int access, int w, int h),
        (renderer, format, access, w, h))
FORWARD(SDL_Window *, SDL_CreateWindow,
        (const char *title, int x, int y, int w, int h, Uint32 flags), (title, x, y, w, h, flags))
FORWARD_VOID(SDL_DelEventWatch, (SDL_EventFilter filter, void *userdata), (filter, userdata))
FORWARD_VOID(SDL_DestroyRenderer, (SDL_Renderer *renderer), (renderer))
FORWARD_VOID(SDL_DestroyTexture, (SDL_Texture *texture), (texture))
FORWARD_VOID(SDL_DestroyWindow, (SDL_Window *window), (window))
FORWARD(Uint8, SDL_EventState, (Uint32 type, int state), (type, state))
FORWARD_VOID(SDL_FreeSurface, (SDL_Surface *surface), (surface))
FORWARD(void *, SDL_GL_GetProcAddress, (const char *proc), (proc))
FORWARD_VOID(SDL_GameControllerClose, (SDL_GameController *gamecontroller), (gamecontroller))
FORWARD(SDL_GameController *, SDL_GameControllerFromInstanceID, (SDL_JoystickID joyid), (joyid))
FORWARD(SDL_GameController *, SDL_GameControllerOpen, (int joystick_index), (joystick_index))
FORWARD(const char *, SDL_GetCurrentVideoDriver, (void), ())
FORWARD(int, SDL_GetDisplayUsableBounds, (int displayIndex, SDL_Rect *rect), (displayIndex, rect))
FORWARD(const char *, SDL_GetError, (void), ())
FORWARD(int, SDL_GetRendererOutputSize, (SDL_Renderer *renderer, int *w, int *h), (renderer, w, h))
FORWARD(SDL_Scancode, SDL_GetScancodeFromKey, (SDL_Keycode key), (key))
FORWARD(Uint32, SDL_GetWindowFlags, (SDL_Window *window), (window))
FORWARD_VOID(SDL_GetWindowSize, (SDL_Window *window, int *w, int *h), (window, w, h))
FORWARD(SDL_Surface *, SDL_GetWindowSurface, (SDL_Window *window), (window))
FORWARD(SDL_bool, SDL_HasEvent, (Uint32 type), (type))
FORWARD(SDL_bool, SDL_HasEvents, (Uint32 minType, Uint32 maxType), (minType, maxType))
FORWARD(int, SDL_Init, (Uint32 flags), (flags))
FORWARD(int, SDL_InitSubSystem, (Uint32 flags), (flags))
FORWARD(void *, SDL_LoadFunction, (void *handle, const char *name), (handle, name))
FORWARD(void *, SDL_LoadObject, (const char *sofile), (sofile))
FORWARD(int, SDL_PollEvent, (SDL_Event *event), (event))
FORWARD(int, SDL_PushEvent, (SDL_Event *event), (event))
FORWARD_VOID(SDL_Quit, (void), ())
FORWARD(SDL_RWops *, SDL_RWFromConstMem, (const void *mem, int size), (mem, size))
FORWARD(int, SDL_RWclose, (SDL_RWops *context), (context))
FORWARD(int, SDL_RenderClear, (SDL_Renderer *renderer), (renderer))
FORWARD(int, SDL_RenderCopy,
        (SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *srcrect,
         const SDL_Rect *dstrect),
        (renderer, texture, srcrect, dstrect))
FORWARD(int, SDL_RenderGeometry,
        (SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Vertex *vertices, int num_vertices,
         const int *indices, int num_indices),
        (renderer, texture, vertices, num_vertices, indices, num_indices))
FORWARD_VOID(SDL_RenderPresent, (SDL_Renderer *renderer), (renderer))
FORWARD(int, SDL_SetClipboardText, (const char *text), (text))
FORWARD(SDL_bool, SDL_SetHint, (const char *name, const char *value), (name, value))
FORWARD(int, SDL_SetRenderDrawColor, (SDL_Renderer *renderer, Uint8 r, Uint8 g, Uint8 b, Uint8 a),
        (renderer, r, g, b, a))
FORWARD(int, SDL_SetTextureBlendMode, (SDL_Texture *texture, SDL_BlendMode blendMode),
        (texture, blendMode))
FORWARD(int, SDL_SetTextureScaleMode, (SDL_Texture *texture, SDL_ScaleMode scaleMode),
        (texture, scaleMode))
FORWARD(int, SDL_SetWindowFullscreen, (SDL_Window *window, Uint32 flags), (window, flags))
FORWARD_VOID(SDL_SetWindowIcon, (SDL_Window *window, SDL_Surface *icon), (window, icon))
FORWARD_VOID(SDL_SetWindowPosition, (SDL_Window *window, int x, int y), (window, x, y))
FORWARD_VOID(SDL_SetWindowSize, (SDL_Window *window, int w, int h), (window, w, h))
FORWARD_VOID(SDL_SetWindowTitle, (SDL_Window *window, const char *title), (window, title))
FORWARD_VOID(SDL_ShowWindow, (SDL_Window *window), (window))
FORWARD_VOID(SDL_StartTextInput, (void), ())
FORWARD_VOID(SDL_StopTextInput, (void), ())
FORWARD(int, SDL_UpdateTexture,
        (SDL_Texture *texture, const SDL_Rect *rect, const void *pixels, int pitch),
        (texture, rect, pixels, pitch))
FORWARD(int, SDL_UpdateWindowSurface, (SDL_Window *window), (window))
FORWARD(int, SDL_WaitEvent, (SDL_Event *event), (event))
FORWARD(int, SDL_WaitEventTimeout, (SDL_Event *event, int timeout), (event, timeout))
FORWARD(Uint32, SDL_WasInit, (Uint32 flags), (flags))
FORWARD_VOID(SDL_free, (void *mem), (mem))
/* clang-format on */
