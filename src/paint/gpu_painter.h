/* The painter for a window with a real GPU. Each run of quads that share a texture and a blend mode
 * is one call of SDL_RenderGeometry. The target must be opaque, as a window is. */
#pragma once

#include "base/quad.h"

typedef struct GpuPainter GpuPainter;
struct SDL_Renderer;

/* Borrows the renderer. */
GpuPainter *gpu_painter_create(struct SDL_Renderer *renderer);
void gpu_painter_free(GpuPainter *painter);

/* Returns false if the GPU cannot draw this frame correctly, because of a blend mode or an image
 * too large for a texture. The CPU painter must then draw it. */
bool gpu_painter_paint(GpuPainter *painter, const Frame *frame);

/* Frees the textures, after a reload has replaced their images. */
void gpu_painter_forget(GpuPainter *painter);

/* How many draw calls the last frame took. */
int gpu_painter_calls(const GpuPainter *painter);
