#include "viewer/camera.h"

static const Colour SURROUND = {16, 16, 20, 255};
static const Colour BEHIND_A_MAP = {40, 40, 48, 255};

static const double LEAST_VISIBLE = 32; /* pixels of the window */

/* A map is only ever enlarged by a whole number. A scene fills its window, as a game would. */
static double fitting_zoom(const Scene *scene, Box bounds, Size room)
{
    Rect whole = rect_around(bounds);
    double zoom = lesser((double)room.width / MAX(1, whole.width),
                         (double)room.height / MAX(1, whole.height));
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

static Box bounds_of(const Camera *camera, const Scene *scene)
{
    if (!camera->is_detached)
        return scene_picture_box(scene);
    Transform enlarge = transform_onto(0, 0, scene->play.zoom, scene->play.zoom);
    if (scene->level)
        return transform_box(&enlarge, scene->level->map->bounds);
    Box all = scene_picture_box(scene);
    for (size_t i = 0; i < node_child_count(scene->root); i++)
        all = box_union(all, node_scene_bounds(node_child(scene->root, i)));
    return transform_box(&enlarge, all);
}

void camera_fit(Camera *camera, const Scene *scene)
{
    camera->is_detached =
        scene && scene->walk_mode != WALK_OFF && (camera->was_moved || !camera->is_detached);
    camera->was_moved = false;
    camera_update(camera, scene, camera->size);
}

void camera_update(Camera *camera, const Scene *scene, Size size)
{
    camera->origin.x += (size.width - camera->size.width) / 2.0;
    camera->origin.y += (size.height - camera->size.height) / 2.0;
    camera->size = size;
    camera->is_detached &=
        scene && scene_has_viewport(scene) && (scene->level || camera->was_moved);
    camera->scroll = camera->is_detached ? scene_camera_transform(scene).origin : (Vec){0};
    Box bounds = camera->bounds = scene ? bounds_of(camera, scene) : (Box){0};
    camera->fitting_zoom = scene ? fitting_zoom(scene, bounds, size) : 1;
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

void camera_centre_on(Camera *camera, const Scene *scene, Vec point)
{
    if (scene_has_viewport(scene) && !camera->is_detached) {
        Vec scroll = scene_camera_transform(scene).origin;
        camera->origin = vec_add(camera->origin, vec_scale(scroll, camera->zoom));
        camera->is_detached = true;
    }
    Vec middle = {camera->size.width / 2.0, camera->size.height / 2.0};
    camera->origin = vec_add(camera->origin, vec_subtract(middle, point));
    camera->was_moved = true;
    camera_update(camera, scene, camera->size);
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
    Vec origin = {snap(camera->origin.x), snap(camera->origin.y)};
    origin = vec_subtract(origin, vec_scale(camera->scroll, camera->zoom));
    return transform_onto(origin.x, origin.y, camera->zoom, camera->zoom);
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
    view.shows_outside = camera->is_detached || (scene->walk_mode != WALK_OFF && camera->was_moved);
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
    Box bounds = scene_picture_box(scene);
    double zoom = greater(fitting_zoom(scene, bounds, comfortable),
                          lesser(fitting_zoom(scene, bounds, room), 1));
    return (Size){MAX(least.width, (int)round(size.width * zoom)),
                  MAX(least.height, (int)round(size.height * zoom))};
}
