/* The viewer's camera: where in the window the scene lies, and how large. It belongs to the person
 * looking, so play never sees it. Until it is moved, it keeps the whole scene in view, and after
 * that some of it. Of a scene with a camera of its own, it frames that camera's viewport, unless it
 * is detached: then the level stands still in the window, and the viewport moves over it. */
#pragma once

#include "frame/view.h"

typedef struct {
    Size size;  /* of the window */
    Box bounds; /* of the scene */
    Vec origin; /* where the scene's own origin is in the window */
    double zoom, fitting_zoom;
    bool was_moved, is_detached;
    Vec scroll; /* while it is detached, how far the scene's own camera has moved the level */
} Camera;

/* Follows a new window size or a new scene, which may be NULL. */
void camera_update(Camera *camera, const Scene *scene, Size size);

/* While walking, it fits the whole level or, if it does so already, the game's view again. */
void camera_fit(Camera *camera, const Scene *scene);
void camera_pan(Camera *camera, Vec by);

/* The scene stays put under `about`. Enlargements are whole numbers, so that art stays crisp. */
void camera_zoom(Camera *camera, int steps, Vec about);

/* Brings a point of the window to the middle, and keeps the scene's own camera from moving it. */
void camera_centre_on(Camera *camera, const Scene *scene, Vec point);

Vec camera_to_scene(const Camera *camera, Vec point);
View camera_view(const Camera *camera, const Scene *scene);

/* A good size for a new window, in points. */
Size camera_window_size(const Scene *scene, Size desktop);
