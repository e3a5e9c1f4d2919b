#include "viewer/inspector/world_levels.h"

#include <string.h>

/* In points. Below these sizes, borders and names would hide the levels. */
enum {
    LEAST_BORDERED = 8,
    LEAST_NAMED_WIDTH = 40,
    LEAST_ABRIDGED_WIDTH = 80,
    LEAST_NAMED_HEIGHT = 30
};

static const Colour BORDER = {255, 255, 255, 130};
static const Colour BORDER_SHADE = {0, 0, 0, 110};

static void add_levels(GPtrArray *levels, const Node *node)
{
    if (node->kind == NODE_MAP && node->map->is_part_of_world)
        g_ptr_array_add(levels, (void *)node);
    else if (node->kind != NODE_LAYER || !node->layer.holds_objects)
        for (size_t i = 0; i < node_child_count(node); i++)
            add_levels(levels, node_child(node, i));
}

GPtrArray *world_levels_find(const Scene *scene)
{
    GPtrArray *levels = g_ptr_array_new();
    const Node *top = scene_find_in_play(scene, scene->level);
    if (top)
        add_levels(levels, top);
    if (levels->len == 1)
        g_ptr_array_set_size(levels, 0);
    return levels;
}

static void draw_frame(const Hud *hud, Box box, Colour colour)
{
    Box inner = hud_box_grown(box, -1);
    hud_fill(hud, (Box){box.left, box.top, box.right, inner.top}, colour);
    hud_fill(hud, (Box){box.left, inner.bottom, box.right, box.bottom}, colour);
    hud_fill(hud, (Box){box.left, inner.top, inner.left, inner.bottom}, colour);
    hud_fill(hud, (Box){inner.right, inner.top, box.right, inner.bottom}, colour);
}

/* A game's levels tend to begin alike, so a long name loses its first words. NULL if too little
 * of it would fit to be of use. */
static const TextBlock *fitting_label(Hud *hud, const char *name, double room)
{
    enum { SHORTEST_REST = 4 };
    g_autofree char *words = label_text(name);
    for (const char *rest = words; rest == words || strlen(rest) >= SHORTEST_REST;) {
        const TextBlock *label = hud_label(hud, rest, LABEL_SMALL, INFINITY);
        if (text_block_size(label).x <= room)
            return label;
        rest += strcspn(rest, "_- ");
        if (!*rest++)
            break;
    }
    return room >= LEAST_ABRIDGED_WIDTH ? hud_abridged_label(hud, words, LABEL_SMALL, room) : NULL;
}

/* In the corner of what shows of the level, so that it stays in view from near. */
static void draw_name(Hud *hud, const char *name, Box shown)
{
    double width = shown.right - shown.left;
    if (!name || width < LEAST_NAMED_WIDTH || shown.bottom - shown.top < LEAST_NAMED_HEIGHT)
        return;
    const TextBlock *label = fitting_label(hud, name, width - 12);
    if (!label)
        return;
    Box room = hud_box_grown(shown, -1);
    Box tag = hud_keep_within(hud_tag_box(label, (Vec){room.left, room.top}), room);
    hud_tag(hud, label, hud_avoid_walker(hud, tag, room), HUD_BRIGHT);
}

/* In points. False if it is out of view or too small to mark. */
static bool find_border(const InspectorContext *context, const Node *level, Box *box)
{
    const Map *map = level->map;
    Transform place = context_in_points(context, view_place(context->view, context->scene, level));
    Box grid = projection_bounds(&map->projection, map->cells);
    *box = transform_box(&place, box_intersect(grid, map->bounds));
    return boxes_meet(*box, context_window(context)) &&
           lesser(box->right - box->left, box->bottom - box->top) >= LEAST_BORDERED;
}

/* Names come after all the borders, since levels may overlap. */
void world_levels_draw(const InspectorContext *context)
{
    g_autoptr(GPtrArray) levels = world_levels_find(context->scene);
    Box box;
    for (guint i = 0; i < levels->len; i++) {
        if (find_border(context, levels->pdata[i], &box)) {
            draw_frame(context->hud, box, BORDER);
            draw_frame(context->hud, hud_box_grown(box, -1), BORDER_SHADE);
        }
    }
    for (guint i = 0; i < levels->len; i++) {
        const Node *level = levels->pdata[i];
        if (find_border(context, level, &box))
            draw_name(context->hud, level->id, box_intersect(box, context_window(context)));
    }
}
