/* Views of scenes into PNG files. A picture is cut into strips, each of which one worker puts
 * together, paints and compresses while it is in that core's cache. The bytes do not depend on how
 * many workers there are. A picture that opacity.h finds opaque is written without alpha. */
#pragma once

#include "base/output.h"
#include "base/workers.h"
#include "frame/view.h"
#include "paint/png_writer.h"

typedef struct PngRenderer PngRenderer;

/* Borrows the workers, any of which may then write a picture. `should_stop` is asked between
 * strips, unless it is NULL. */
PngRenderer *png_renderer_create(Workers *workers, bool (*should_stop)(void));
void png_renderer_free(PngRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PngRenderer, png_renderer_free)

/* Returns the whole file, for the caller to commit. */
Output *png_renderer_draw(PngRenderer *renderer, const Scene *scene, const View *view,
                          const char *path, GError **error);
Output *png_renderer_draw_observed(PngRenderer *renderer, const Scene *scene, const View *view,
                                   const char *path, PngObserver observer, GError **error);

/* One picture by itself, on every core. */
bool render_to_png(const Scene *scene, const View *view, const char *path,
                   bool (*should_stop)(void), GError **error);

/* Into memory, on this thread. The canvas has the view's size. */
bool render_to_canvas(const Scene *scene, const View *view, Canvas canvas, GError **error);

/* A map as Tiled draws one that is named as an image: on its background, and with its shapes. */
Image *render_map_as_image(const Scene *scene, GError **error);
