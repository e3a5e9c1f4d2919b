#include "viewer/inspector/context.h"

enum { MOST_TRIED = 400, WIDEST = 180 };

typedef struct {
    const InspectorContext *context;
    Box taken[MOST_TRIED];
    size_t count, tried;
    bool takes_classes; /* of objects without a name, which get the room that is left */
} Naming;

static bool is_free(const Naming *naming, Box box)
{
    for (size_t i = 0; i < naming->count; i++)
        if (boxes_meet(box, naming->taken[i]))
            return false;
    return true;
}

static void name_node(void *data, const Node *node, const Pen *pen)
{
    Naming *naming = data;
    const InspectorContext *context = naming->context;
    const char *name = !naming->takes_classes ? node->id : node->id ? NULL : node->class_name;
    if (!name || naming->tried == MOST_TRIED || node->kind == NODE_TILE_LAYER ||
        node->kind == NODE_IMAGE_LAYER || (thing_is_container(node) && !node_is_object(node)))
        return;
    Transform transform = context_in_points(context, pen->transform);
    Box bounds = transform_box(&transform, thing_bounds(node));
    if (!boxes_meet(bounds, context_window(context)))
        return;
    naming->tried++;
    bounds = box_intersect(bounds, context_window(context));
    g_autofree char *words = thing_words(name);
    const TextBlock *label = hud_short_label(context->hud, words, LABEL_SMALL, WIDEST);
    Vec centre = {box_centre(bounds).x, bounds.top - text_block_size(label).y / 2 - 4};
    Box box = hud_keep_within(hud_tag_box(label, centre), context_window(context));
    if (!is_free(naming, box))
        return;
    naming->taken[naming->count++] = box;
    hud_tag(context->hud, label, box, HUD_BRIGHT);
}

void names_draw(const InspectorContext *context)
{
    Naming naming = {context};
    view_visit(context->scene, context->view, name_node, &naming);
    naming.takes_classes = true;
    view_visit(context->scene, context->view, name_node, &naming);
}
