#include "viewer/inspector/object_links.h"

#include <string.h>

enum { MOST_TAGS = 200, WIDEST_TAG = 160 };

static const double ARROWHEAD = 10;
static const Colour ARROW = {255, 130, 220, 255};
static const Colour BROKEN = {255, 110, 100, 255};

static void collect_links(void *links, const Node *node, G_GNUC_UNUSED const Pen *pen)
{
    for (guint i = 0; node->properties && i < node->properties->len; i++) {
        ObjectLink link = {node, NULL, &g_array_index(node->properties, Property, i)};
        const char *value = link.property->value;
        if (g_strcmp0(link.property->type, "object") == 0 && value && *value &&
            strcmp(value, "0") != 0)
            g_array_append_val(links, link);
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
    GArray *links = g_array_new(FALSE, FALSE, sizeof(ObjectLink));
    view_visit(scene, view, collect_links, links);
    g_autoptr(GHashTable) objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (links->len > 0)
        node_visit(scene->root, index_object, objects);
    for (guint i = 0; i < links->len; i++) {
        ObjectLink *link = &g_array_index(links, ObjectLink, i);
        const char *value = link->property->value;
        g_autofree char *key = g_strdup_printf("%p %s", (const void *)thing_map(link->from), value);
        const Node *in_map = g_hash_table_lookup(objects, key);
        link->to = in_map ? in_map : g_hash_table_lookup(objects, value);
    }
    return links;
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
        Vec back = vec_scale(vec_subtract(from, to), ARROWHEAD / length);
        Vec foot = vec_add(to, back);
        Vec aside = {-back.y / 2, back.x / 2};
        Vec points[] = {from, to, vec_add(foot, aside), to, vec_subtract(foot, aside)};
        hud_path(hud, points, G_N_ELEMENTS(points), false, ARROW);
    }
    hud_fill(hud, (Box){from.x - 3, from.y - 3, from.x + 3, from.y + 3}, ARROW);
}

/* Returns false, and draws nothing, if the tag is outside the window or would hide its arrow. */
static bool draw_tag(const InspectorContext *context, const ObjectLink *link)
{
    Vec from = middle_of(context, link->from);
    Vec to = link->to ? middle_of(context, link->to) : from;
    Vec at = vec_add(from, vec_scale(vec_subtract(to, from), 0.4));
    if (!(at.x > 0 && at.y > 0 && at.x < context->hud->room.x && at.y < context->hud->room.y))
        return false;
    g_autofree char *name = label_text(link->property->name);
    g_autofree char *words = g_strconcat(name, link->to ? "" : ": not found", NULL);
    const TextBlock *label = hud_short_label(context->hud, words, LABEL_SMALL, WIDEST_TAG);
    if (link->to && vec_length(vec_subtract(to, from)) < text_block_size(label).x + 4 * ARROWHEAD)
        return false;
    hud_tag(context->hud, label, hud_tag_box(label, at), link->to ? ARROW : BROKEN);
    return true;
}

void object_links_draw(const InspectorContext *context)
{
    g_autoptr(GArray) links = object_links_find(context->scene, context->view);
    for (guint i = 0; i < links->len; i++) {
        const ObjectLink *link = &g_array_index(links, ObjectLink, i);
        if (link->to)
            draw_arrow(context->hud, middle_of(context, link->from), middle_of(context, link->to));
    }
    for (guint i = 0, tags = 0; i < links->len && tags < MOST_TAGS; i++)
        tags += draw_tag(context, &g_array_index(links, ObjectLink, i));
}
