#include "export/framing.h"

#include <string.h>

static bool is_named_in(const Node *node, char **names)
{
    if (!names)
        return false;
    g_autofree char *own = path_fold_name(node->id ? node->id : "");
    for (; *names; names++) {
        g_autofree char *name = path_fold_name(*names);
        if (strcmp(own, name) == 0)
            return true;
    }
    return false;
}

/* A group's name stands for all the layers in it. */
static bool is_among_shown_layers(const Node *layer, const LayerFilter *filter)
{
    if (!filter->shown_layers || is_named_in(layer, filter->shown_layers))
        return true;
    for (const Node *group = layer->parent; group; group = group->parent)
        if (group->kind == NODE_LAYER && is_named_in(group, filter->shown_layers))
            return true;
    return false;
}

static bool holds_objects(const Node *node)
{
    return node && node->kind == NODE_LAYER && node->layer.holds_objects;
}

static bool is_layer(const Node *node)
{
    return !holds_objects(node->parent) &&
           (node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER ||
            node->kind == NODE_IMAGE_LAYER);
}

/* Whether the filter hides this very node, whatever it does to those above. */
static bool is_filtered_out(const Node *node, const LayerFilter *filter)
{
    if (holds_objects(node->parent))
        return is_named_in(node, filter->hidden_objects) ||
               (filter->shown_objects && !is_named_in(node, filter->shown_objects));
    if (!is_layer(node))
        return false;
    bool is_group = node->kind == NODE_LAYER && !holds_objects(node);
    return is_named_in(node, filter->hidden_layers) ||
           (!is_group && !is_among_shown_layers(node, filter)) ||
           (holds_objects(node) && filter->hides_object_layers) ||
           (node->kind == NODE_TILE_LAYER && filter->hides_tile_layers) ||
           (node->kind == NODE_IMAGE_LAYER && filter->hides_image_layers);
}

static void filter_below(Node *parent, const LayerFilter *filter)
{
    for (size_t i = 0; i < node_child_count(parent); i++) {
        Node *node = node_child(parent, i);
        node->now.visible = (node->now.visible || (filter->ignores_visibility && is_layer(node))) &&
                            !is_filtered_out(node, filter);
        if (!holds_objects(parent))
            filter_below(node, filter);
    }
}

void framing_filter(Scene *scene, const LayerFilter *filter)
{
    filter_below(scene->root, filter);
}

bool framing_leaves_out(const Node *node, const LayerFilter *filter)
{
    return node && (is_filtered_out(node, filter) || framing_leaves_out(node->parent, filter));
}

/* The size is rounded down, as tmxrasterizer does. */
static View scaled(View view, Vec scale)
{
    Transform stretch = transform_onto(0, 0, scale.x, scale.y);
    view.transform = transform_compose(&stretch, &view.transform);
    view.size = (Size){MAX(1, floor_to_int(view.size.width * scale.x + 1e-9)),
                       MAX(1, floor_to_int(view.size.height * scale.y + 1e-9))};
    return view;
}

View framing_shrunk(View view, Size most)
{
    double scale = lesser(
        1, lesser((double)most.width / view.size.width, (double)most.height / view.size.height));
    return scaled(view, (Vec){scale, scale});
}

static Vec scale_of(const Scene *scene, const RenderSettings *settings)
{
    if (!settings->tile_size || scene_has_viewport(scene))
        return (Vec){settings->scale, settings->scale};
    g_assert(scene->level); /* a scene without a viewport is an editor's map */
    Size cell = scene->level->map->projection.cell;
    return (Vec){(double)settings->tile_size / MAX(1, cell.width),
                 (double)settings->tile_size / MAX(1, cell.height)};
}

static View through_camera(View view, Scene *scene, const RenderSettings *settings)
{
    Vec scale = scale_of(scene, settings);
    Vec corner = settings->camera;
    if (scene_has_viewport(scene)) {
        scene->play.camera = corner;
        scene->viewport = (Vec){settings->size.width / scale.x, settings->size.height / scale.y};
        corner = (Vec){0, 0};
    }
    view.size = settings->size;
    view.transform = transform_onto(-corner.x * scale.x, -corner.y * scale.y, scale.x, scale.y);
    /* A player sees the background past the level's edge too. */
    view.surround = view.background;
    view.background = COLOUR_CLEAR;
    return view;
}

static View with_looks(View view, const RenderSettings *settings)
{
    if (settings->has_background)
        view.background = settings->background;
    view.hides_map_backgrounds = settings->has_background;
    view.shows_shapes = settings->shows_shapes;
    view.sampling =
        (Sampling){settings->has_no_smoothing, settings->smooths, settings->softens_edges};
    return view;
}

static View resized(View view, const Scene *scene, const RenderSettings *settings)
{
    return settings->size.width ? framing_shrunk(view, settings->size)
                                : scaled(view, scale_of(scene, settings));
}

View framing_view_of_box(const Scene *scene, const RenderSettings *settings, Box box)
{
    View view = with_looks(view_of_whole(scene), settings);
    Rect whole = rect_around((Box){0, 0, box.right - box.left, box.bottom - box.top});
    view.size = (Size){MAX(1, whole.width), MAX(1, whole.height)};
    view.transform = transform_onto(-box.left, -box.top, 1, 1);
    return resized(view, scene, settings);
}

View framing_view(Scene *scene, const RenderSettings *settings)
{
    View view = with_looks(view_of_whole(scene), settings);
    view = settings->has_camera ? through_camera(view, scene, settings)
                                : resized(view, scene, settings);
    if (settings->has_camera || scene_has_viewport(scene))
        view_add_parallax(&view, scene);
    return view;
}
