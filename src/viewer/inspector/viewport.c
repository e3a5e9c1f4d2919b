#include "viewer/inspector/viewport.h"

static const Colour FRAME = {120, 190, 255, 255};
static const Colour SHADE = {8, 8, 14, 130};

static Size viewport_size(const Scene *scene)
{
    return scene_has_viewport(scene) ? scene_picture_size(scene) : scene->walk_viewport;
}

Box viewport_box(const Scene *scene, const View *view)
{
    if (scene_has_viewport(scene))
        return transform_box(&view->transform, scene_picture_box(scene));
    Size size = viewport_size(scene);
    Vec half = transform_vector(&view->transform, (Vec){size.width / 2.0, size.height / 2.0});
    Vec middle = {view->size.width / 2.0, view->size.height / 2.0};
    return (Box){middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
}

static Transform place_in_points(const InspectorContext *context)
{
    return context_in_points(context,
                             transform_onto_box(viewport_box(context->scene, context->view)));
}

void viewport_dim_outside(const InspectorContext *context)
{
    const Hud *hud = context->hud;
    Transform place = place_in_points(context);
    Box box = transform_unit_bounds(&place);
    Box all = context_window(context);
    hud_fill(hud, (Box){0, 0, all.right, box.top}, SHADE);
    hud_fill(hud, (Box){0, box.bottom, all.right, all.bottom}, SHADE);
    hud_fill(hud, (Box){0, box.top, box.left, box.bottom}, SHADE);
    hud_fill(hud, (Box){box.right, box.top, all.right, box.bottom}, SHADE);
}

void viewport_outline(const InspectorContext *context)
{
    context_outline(context, place_in_points(context), FRAME);
}

void viewport_draw(const InspectorContext *context)
{
    Hud *hud = context->hud;
    Transform place = place_in_points(context);
    Box box = transform_unit_bounds(&place);
    viewport_dim_outside(context);
    viewport_outline(context);

    Size size = viewport_size(context->scene);
    g_autofree char *words = g_strdup_printf("Viewport %d × %d", size.width, size.height);
    const TextBlock *label = hud_label(hud, words, LABEL_SMALL, INFINITY);
    Box tag = hud_tag_box(label, (Vec){box_centre(box).x, box.top - 11});
    hud_tag(hud, label, hud_keep_within(tag, context_window(context)), FRAME);
}
