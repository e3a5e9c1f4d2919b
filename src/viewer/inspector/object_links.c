#include "viewer/inspector/object_links.h"

#include <string.h>

enum { MOST_TAGS = 200, WIDEST_TAG = 160 };

static const double BARB = 10;
static const Colour ARROW = {255, 130, 220, 255};
static const Colour BROKEN = {255, 110, 100, 255};

static void gather(void *references, const Node *node, G_GNUC_UNUSED const Pen *pen)
{
    for (guint i = 0; node->properties && i < node->properties->len; i++) {
        ObjectLink reference = {node, NULL, &g_array_index(node->properties, Property, i)};
        const char *value = reference.property->value;
        if (g_strcmp0(reference.property->type, "object") == 0 && value && *value &&
            strcmp(value, "0") != 0)
            g_array_append_val(references, reference);
    }
}

static void index_object(Node *node, void *objects)
{
    if (!node->editor_id || !node_is_object(node))
        return;
    const Property *iid = property_find(node->properties, "iid");
    if (iid)
        g_hash_table_insert(objects, g_strdup(iid->value), node);
    g_hash_table_insert(
        objects, g_strdup_printf("%p %u", (const void *)thing_map(node), node->editor_id), node);
}

GArray *object_links_find(const Scene *scene, const View *view)
{
    GArray *references = g_array_new(FALSE, FALSE, sizeof(ObjectLink));
    view_visit(scene, view, gather, references);
    g_autoptr(GHashTable) objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (references->len > 0)
        node_visit(scene->root, index_object, objects);
    for (guint i = 0; i < references->len; i++) {
        ObjectLink *reference = &g_array_index(references, ObjectLink, i);
        const char *value = reference->property->value;
        g_autofree char *key =
            g_strdup_printf("%p %s", (const void *)thing_map(reference->from), value);
        const Node *in_map = g_hash_table_lookup(objects, key);
        reference->to = in_map ? in_map : g_hash_table_lookup(objects, value);
    }
    return references;
}

static Vec middle_of(const InspectorContext *context, const Node *node)
{
    Transform transform =
        context_in_points(context, view_place(context->view, context->scene, node));
    return transform_point(&transform, box_centre(node_own_bounds(node)));
}

static void draw_arrow(const Hud *hud, Vec from, Vec to)
{
    double length = vec_length(vec_subtract(to, from));
    if (length > 0) {
        Vec back = vec_scale(vec_subtract(from, to), BARB / length);
        Vec foot = vec_add(to, back);
        Vec aside = {-back.y / 2, back.x / 2};
        Vec points[] = {from, to, vec_add(foot, aside), to, vec_subtract(foot, aside)};
        hud_path(hud, points, G_N_ELEMENTS(points), false, ARROW);
    }
    hud_fill(hud, (Box){from.x - 3, from.y - 3, from.x + 3, from.y + 3}, ARROW);
}

/* False if it is out of context, or would hide its arrow. */
static bool draw_tag(const InspectorContext *context, const ObjectLink *reference)
{
    Vec from = middle_of(context, reference->from);
    Vec to = reference->to ? middle_of(context, reference->to) : from;
    Vec at = vec_add(from, vec_scale(vec_subtract(to, from), 0.4));
    if (!(at.x > 0 && at.y > 0 && at.x < context->hud->room.x && at.y < context->hud->room.y))
        return false;
    g_autofree char *name = thing_words(reference->property->name);
    g_autofree char *words = g_strconcat(name, reference->to ? "" : ": not found", NULL);
    const TextBlock *label = hud_short_label(context->hud, words, LABEL_SMALL, WIDEST_TAG);
    if (reference->to && vec_length(vec_subtract(to, from)) < text_block_size(label).x + 4 * BARB)
        return false;
    hud_tag(context->hud, label, hud_tag_box(label, at), reference->to ? ARROW : BROKEN);
    return true;
}

void object_links_draw(const InspectorContext *context)
{
    g_autoptr(GArray) references = object_links_find(context->scene, context->view);
    for (guint i = 0; i < references->len; i++) {
        const ObjectLink *reference = &g_array_index(references, ObjectLink, i);
        if (reference->to)
            draw_arrow(context->hud, middle_of(context, reference->from),
                       middle_of(context, reference->to));
    }
    for (guint i = 0, tags = 0; i < references->len && tags < MOST_TAGS; i++)
        tags += draw_tag(context, &g_array_index(references, ObjectLink, i));
}
