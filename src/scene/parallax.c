#include "scene/parallax.h"

Parallax parallax_about(Transform to_view, Vec size)
{
    Transform to_scene = TRANSFORM_IDENTITY;
    bool is_on = transform_invert(&to_view, &to_scene);
    return (Parallax){is_on, transform_point(&to_scene, vec_scale(size, 0.5)), {1, 1}};
}

Parallax parallax_of_viewport(const Scene *scene)
{
    return parallax_about(scene_camera_transform(scene), scene->viewport);
}

static void enter_map(Parallax *parallax, const Node *node, const Transform *to_view)
{
    Transform to_scene = node_scene_transform(node);
    Transform to_map = TRANSFORM_IDENTITY;
    if (transform_invert(&to_scene, &to_map))
        parallax->scrolled =
            vec_subtract(transform_point(&to_map, parallax->focus), node->map->parallax_origin);
    parallax->of_map = *to_view;
    parallax->origin = transform_point(to_view, node->map->parallax_origin);
}

/* A layer lags by (1 - its factor) of the scrolling, and its parent has done part of that. */
static void enter_layer(Parallax *parallax, const Node *node, Transform *to_view)
{
    if (node->scales_with_parallax) {
        double scale = greater(node->parallax.x, 0.01);
        Vec shift = vec_scale(parallax->origin, 1 - scale);
        Transform shrink = transform_onto(shift.x, shift.y, scale, scale);
        *to_view = transform_compose(&shrink, to_view);
    }
    Vec before = parallax->factor;
    parallax->factor = (Vec){before.x * node->parallax.x, before.y * node->parallax.y};
    Vec lag = {(before.x - parallax->factor.x) * parallax->scrolled.x,
               (before.y - parallax->factor.y) * parallax->scrolled.y};
    to_view->origin = vec_add(to_view->origin, transform_vector(&parallax->of_map, lag));
}

void parallax_enter(Parallax *parallax, const Node *node, Transform *to_view)
{
    if (parallax->is_on && node->kind == NODE_MAP)
        enter_map(parallax, node, to_view);
    else if (parallax->is_on)
        enter_layer(parallax, node, to_view);
}

static Transform descend_to(const Node *node, const Transform *viewport, const Transform *camera,
                            Parallax *parallax)
{
    Transform above = node->parent ? descend_to(node->parent, viewport, camera, parallax) : *camera;
    Transform own = node->is_fixed ? node_scene_transform(node) : node_transform(node);
    Transform to_view = transform_compose(node->is_fixed ? viewport : &above, &own);
    if (node_affects_parallax(node))
        parallax_enter(parallax, node, &to_view);
    return to_view;
}

Transform node_view_transform(const Scene *scene, const Node *node, const Transform *viewport,
                              Parallax parallax)
{
    Transform camera = scene_camera_transform(scene);
    camera = transform_compose(viewport, &camera);
    return descend_to(node, viewport, &camera, &parallax);
}
