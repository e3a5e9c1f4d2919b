#include "viewer/camera.h"

static const Colour SURROUND = {16, 16, 20, 255};
static const Colour BEHIND_A_MAP = {40, 40, 48, 255};

static const double LEAST_VISIBLE = 32; /* pixels of the window */

/* A map is only ever enlarged by a whole number. A scene fills its window, as a game would. */
static double fitting_zoom(const Scene *scene, Size room)
{
    Size size = scene_picture_size(scene);
    double zoom = lesser((double)room.width / size.width, (double)room.height / size.height);
    return scene->level && zoom > 1 ? floor(zoom) : zoom;
}

/* Along one axis, the nearest origin that leaves a strip of [low, high] in the window. */
static double clamp_origin(double origin, double low, double high, int window)
{
    double strip = lesser(LEAST_VISIBLE, lesser(high - low, window));
    return CLAMP(origin, strip - high, window - strip - low);
}

/* Some of the scene always stays in the window, or the user could not tell which way to pan. */
static void keep_scene_visible(Camera *camera)
{
    Box bounds = camera->bounds;
    double zoom = camera->zoom;
    camera->origin = (Vec){
        clamp_origin(camera->origin.x, bounds.left * zoom, bounds.right * zoom, camera->size.width),
        clamp_origin(camera->origin.y, bounds.top * zoom, bounds.bottom * zoom,
                     camera->size.height)};
}

void camera_fit(Camera *camera, const Scene *scene)
{
    camera->was_moved = false;
    camera_update(camera, scene, camera->size);
}

void camera_update(Camera *camera, const Scene *scene, Size size)
{
    camera->origin.x += (size.width - camera->size.width) / 2.0;
    camera->origin.y += (size.height - camera->size.height) / 2.0;
    camera->size = size;
    camera->fitting_zoom = scene ? fitting_zoom(scene, size) : 1;
    Box bounds = camera->bounds = scene ? scene_picture_box(scene) : (Box){0};
    if (camera->was_moved) {
        keep_scene_visible(camera);
        return;
    }
    camera->zoom = camera->fitting_zoom;
    camera->origin = (Vec){(size.width - (bounds.left + bounds.right) * camera->zoom) / 2,
                           (size.height - (bounds.top + bounds.bottom) * camera->zoom) / 2};
}

void camera_pan(Camera *camera, Vec by)
{
    camera->origin = vec_add(camera->origin, by);
    camera->was_moved = true;
    keep_scene_visible(camera);
}

/* ..., 3/8, 1/2, 3/4, 1, 2, 3, 4, 6, 8, 12, ... */
static double next_zoom(double zoom, bool is_closer)
{
    double power_of_two = exp2(floor(log2(zoom)));
    double levels[] = {0.5, 0.75, 1, 1.5, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        double level = power_of_two * levels[is_closer ? i : G_N_ELEMENTS(levels) - 1 - i];
        if (level != 1.5 && (is_closer ? level > zoom : level < zoom))
            return level;
    }
    return zoom;
}

void camera_zoom(Camera *camera, int steps, Vec about)
{
    double least = lesser(camera->fitting_zoom, 1) / 8;
    double most = greater(camera->fitting_zoom, 64);
    double zoom = camera->zoom;
    for (int i = 0; i < abs(steps); i++) {
        double next = next_zoom(zoom, steps > 0);
        if (steps > 0 ? next <= most : next >= least)
            zoom = next;
    }
    camera->origin =
        vec_add(about, vec_scale(vec_subtract(camera->origin, about), zoom / camera->zoom));
    camera->zoom = zoom;
    camera->was_moved = true;
    keep_scene_visible(camera);
}

static Transform transform_of(const Camera *camera)
{
    return transform_onto(snap(camera->origin.x), snap(camera->origin.y), camera->zoom,
                          camera->zoom);
}

Vec camera_to_scene(const Camera *camera, Vec point)
{
    Transform t = transform_of(camera);
    return (Vec){(point.x - t.origin.x) / camera->zoom, (point.y - t.origin.y) / camera->zoom};
}

View camera_view(const Camera *camera, const Scene *scene)
{
    View view = {camera->size, transform_of(camera), SURROUND, SURROUND};
    if (!scene)
        return view;
    view.background =
        scene->level && scene->background.alpha == 0 ? BEHIND_A_MAP : scene->background;
    view.shows_outside = scene->walk_mode != WALK_OFF && camera->was_moved;
    view_add_parallax(&view, scene);
    return view;
}

Size camera_window_size(const Scene *scene, Size desktop)
{
    Size room = {desktop.width * 9 / 10, desktop.height * 9 / 10};
    Size least = {MIN(room.width, 640), MIN(room.height, 480)};
    if (!scene)
        return least;
    Size size = scene_picture_size(scene);
    if (!scene->level)
        return size;
    Size comfortable = {MIN(room.width, 1280), MIN(room.height, 800)};
    double zoom = greater(fitting_zoom(scene, comfortable), lesser(fitting_zoom(scene, room), 1));
    return (Size){MAX(least.width, (int)round(size.width * zoom)),
                  MAX(least.height, (int)round(size.height * zoom))};
}
