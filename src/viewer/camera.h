/* The viewer's camera: where in the window the scene lies, and how large. It belongs to the person
 * looking, so play never sees it. Until it is moved, it keeps the whole scene in view, and after
 * that some of it. */
#pragma once

#include "frame/view.h"

typedef struct {
    Size size;  /* of the window */
    Box bounds; /* of the scene */
    Vec origin; /* where the scene's own origin is in the window */
    double zoom, fitting_zoom;
    bool was_moved;
} Camera;

/* Follows a new window size or a new scene, which may be NULL. */
void camera_update(Camera *camera, const Scene *scene, Size size);

void camera_fit(Camera *camera, const Scene *scene);
void camera_pan(Camera *camera, Vec by);

/* The scene stays put under `about`. Enlargements are whole numbers, so that art stays crisp. */
void camera_zoom(Camera *camera, int steps, Vec about);

Vec camera_to_scene(const Camera *camera, Vec point);
View camera_view(const Camera *camera, const Scene *scene);

/* A good size for a new window, in points. */
Size camera_window_size(const Scene *scene, Size desktop);
