#include "paint/gpu_painter.h"

#include "paint/textures.h"

enum { BATCH_QUADS = 16384 };

/* Later modes cannot be expressed with blend factors. */
enum { LAST_GPU_BLEND = BLEND_SCREEN };

struct GpuPainter {
    SDL_Renderer *renderer;
    Textures *textures;
    int calls;

    SDL_Texture *texture;
    Blend blend;
    int count;
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
};

GpuPainter *gpu_painter_create(SDL_Renderer *renderer)
{
    static const int TWO_TRIANGLES[6] = {0, 1, 2, 2, 1, 3};
    GpuPainter *painter = g_new0(GpuPainter, 1);
    painter->renderer = renderer;
    painter->textures = textures_create(renderer);
    for (int i = 0; i < 6 * BATCH_QUADS; i++)
        painter->indices[i] = i / 6 * 4 + TWO_TRIANGLES[i % 6];
    return painter;
}

void gpu_painter_free(GpuPainter *painter)
{
    textures_free(painter->textures);
    g_free(painter);
}

/* For premultiplied pixels on an opaque target. */
static SDL_BlendMode sdl_blend_mode(Blend blend)
{
    static const SDL_BlendFactor factors[LAST_GPU_BLEND + 1][2] = {
        [BLEND_NORMAL] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADD] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE},
        [BLEND_MULTIPLY] = {SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
        [BLEND_SCREEN] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR},
    };
    g_assert((int)blend <= LAST_GPU_BLEND);
    return SDL_ComposeCustomBlendMode(factors[blend][0], factors[blend][1], SDL_BLENDOPERATION_ADD,
                                      SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDOPERATION_ADD);
}

static bool flush(GpuPainter *painter)
{
    int count = painter->count;
    painter->count = 0;
    if (count == 0)
        return true;
    painter->calls++;
    return SDL_SetTextureBlendMode(painter->texture, sdl_blend_mode(painter->blend)) == 0 &&
           SDL_RenderGeometry(painter->renderer, painter->texture, painter->vertices, 4 * count,
                              painter->indices, 6 * count) == 0;
}

/* The texels to stretch over a quad. Nudging them down makes a tie take the lower texel, as on the
 * CPU. A turned quad may have a pixel's centre right on its edge, so there they are pulled in, to
 * keep a neighbour in the texture from showing. */
static Box texel_box(const Quad *quad, const TexturePlace *place)
{
    Box box = box_of_rect((Rect){place->x + quad->region.x, place->y + quad->region.y,
                                 quad->region.width, quad->region.height});
    const Transform *t = &quad->transform;
    if (!transform_is_upright(t) || (quad->region.width == 1 && quad->region.height == 1)) {
        const double inset = 1.0 / 32;
        return (Box){box.left + inset, box.top + inset, box.right - inset, box.bottom - inset};
    }
    Vec nudge = {lesser(1.0 / 256, quad->region.width / fabs(t->x_axis.x + t->x_axis.y) / 4),
                 lesser(1.0 / 256, quad->region.height / fabs(t->y_axis.x + t->y_axis.y) / 4)};
    /* SDL refuses coordinates outside the texture. */
    return (Box){greater(box.left - nudge.x, 0), greater(box.top - nudge.y, 0), box.right - nudge.x,
                 box.bottom - nudge.y};
}

static void add_vertices(GpuPainter *painter, const Quad *quad, const TexturePlace *place)
{
    Box texels = texel_box(quad, place);
    Pixel pixel = quad->colour;
    SDL_Color colour = {(Uint8)(pixel >> 16), (Uint8)(pixel >> 8), (Uint8)pixel,
                        (Uint8)(pixel >> 24)};
    SDL_Vertex *vertices = painter->vertices + (ptrdiff_t)4 * painter->count++;
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner & 1;
        bool is_bottom = corner & 2;
        Vec at = transform_point(&quad->transform, (Vec){is_right, is_bottom});
        vertices[corner] = (SDL_Vertex){
            {(float)at.x, (float)at.y},
            colour,
            {(float)((is_right ? texels.right : texels.left) / place->texture_size.width),
             (float)((is_bottom ? texels.bottom : texels.top) / place->texture_size.height)}};
    }
}

bool gpu_painter_paint(GpuPainter *painter, const Frame *frame)
{
    painter->calls = painter->count = 0;
    for (size_t i = 0; i < frame->count; i++)
        if (frame->quads[i].blend > LAST_GPU_BLEND || frame->quads[i].is_smooth ||
            frame->quads[i].has_soft_edges)
            return false;
    textures_begin_frame(painter->textures);
    Colour background = colour_from_pixel(frame->background);
    SDL_SetRenderDrawColor(painter->renderer, background.red, background.green, background.blue,
                           255);
    SDL_RenderClear(painter->renderer);

    const TexturePlace *place = NULL;
    for (size_t i = 0; i < frame->count; i++) {
        const Quad *quad = &frame->quads[i];
        if (!place || quad->image != quad[-1].image)
            place = textures_place(painter->textures, quad->image);
        if (!place)
            return false;
        bool fits_batch = place->texture == painter->texture && quad->blend == painter->blend &&
                          painter->count < BATCH_QUADS;
        if (!fits_batch && !flush(painter))
            return false;
        painter->texture = place->texture;
        painter->blend = quad->blend;
        add_vertices(painter, quad, place);
    }
    return flush(painter);
}

void gpu_painter_forget(GpuPainter *painter)
{
    textures_clear(painter->textures);
}

int gpu_painter_calls(const GpuPainter *painter)
{
    return painter->calls;
}
