#include "viewer/inspector/context.h"

enum { MOST_TRIED = 400, WIDEST = 180 };

typedef struct {
    const InspectorContext *context;
    Box taken[MOST_TRIED];
    size_t count, tried;
    bool shows_classes; /* of objects without a name, which get the room that is left */
} NameTags;

static bool is_free(const NameTags *tags, Box box)
{
    for (size_t i = 0; i < tags->count; i++)
        if (boxes_meet(box, tags->taken[i]))
            return false;
    return true;
}

static void tag_node(void *data, const Node *node, const Pen *pen)
{
    NameTags *tags = data;
    const InspectorContext *context = tags->context;
    const char *name = !tags->shows_classes ? node->id : node->id ? NULL : node->class_name;
    if (!name || tags->tried == MOST_TRIED || node->kind == NODE_TILE_LAYER ||
        node->kind == NODE_IMAGE_LAYER || (thing_is_container(node) && !node_is_object(node)))
        return;
    Transform transform = context_in_points(context, pen->transform);
    Box bounds = transform_box(&transform, thing_bounds(node));
    if (!boxes_meet(bounds, context_window(context)))
        return;
    tags->tried++;
    bounds = box_intersect(bounds, context_window(context));
    g_autofree char *words = label_text(name);
    const TextBlock *label = hud_short_label(context->hud, words, LABEL_SMALL, WIDEST);
    Vec centre = {box_centre(bounds).x, bounds.top - text_block_size(label).y / 2 - 4};
    Box box = hud_keep_within(hud_tag_box(label, centre), context_window(context));
    if (!is_free(tags, box))
        return;
    tags->taken[tags->count++] = box;
    hud_tag(context->hud, label, box, HUD_BRIGHT);
}

void names_draw(const InspectorContext *context)
{
    NameTags tags = {context};
    view_visit(context->scene, context->view, tag_node, &tags);
    tags.shows_classes = true;
    view_visit(context->scene, context->view, tag_node, &tags);
}
