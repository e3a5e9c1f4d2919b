/* What `diorama render` was asked for. */
#pragma once

#include <glib.h>

#include "base/colour.h"
#include "base/geometry.h"
#include "base/path.h"
#include "base/ticks.h"

/* Which layers and objects to draw, by the rules of tmxrasterizer. */
typedef struct {
    char **hidden_layers, **shown_layers, **hidden_objects, **shown_objects;
    gboolean hides_tile_layers, hides_object_layers, hides_image_layers, ignores_visibility;
} LayerFilter;

typedef struct {
    char **inputs;
    char *output, *list, *root, *level;
    int64_t threads;
    gboolean has_gallery;
    bool writes_stdout, writes_film;

    LayerFilter filter;
    gboolean shows_shapes, smooths, has_no_smoothing, softens_edges;
    bool has_background, has_camera;
    Colour background;
    Vec camera;
    Size size; /* of the camera's view or, without one, that the picture must fit in; or zero */
    double scale;
    int64_t tile_size;

    Tick ticks;
    int64_t seed, advance, frames, frame_duration;
    bool has_frame_duration;

    bool (*should_stop)(void); /* asked between pieces of work, on any thread */
} RenderSettings;

/* Whether the output is a picture if there is one level, rather than a folder. */
static inline bool settings_name_one_picture(const RenderSettings *settings)
{
    return settings->writes_stdout || settings->writes_film ||
           (path_has_extension(settings->output, ".png") && !settings->has_gallery);
}
