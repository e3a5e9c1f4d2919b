#include "player/inspector/viewport.h"

static const Colour FRAME = {120, 190, 255, 255};
static const Colour SHADE = {8, 8, 14, 130};

static const Node *first_map(const Node *node)
{
    const Node *found = node->kind == NODE_MAP ? node : NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = first_map(node_child(node, i));
    return found;
}

Size viewport_size(const Scene *scene, Size wanted)
{
    const Node *map = scene->is_bare_map ? first_map(scene->root) : NULL;
    if (!map)
        return scene_size(scene);
    int side = map->map->projection.cell.height;
    return wanted.width > 0 ? wanted : (Size){20 * side, 15 * side};
}

Box viewport_box(const Scene *scene, const View *view, Size wanted)
{
    if (!scene->is_bare_map)
        return transform_box(&view->transform, scene->bounds);
    Size size = viewport_size(scene, wanted);
    Vec half = transform_vector(&view->transform, (Vec){size.width / 2.0, size.height / 2.0});
    Vec middle = {view->size.width / 2.0, view->size.height / 2.0};
    return (Box){middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
}

void viewport_draw(const Sight *sight, Size wanted)
{
    Hud *hud = sight->hud;
    Transform place =
        sight_in_points(sight, transform_onto_box(viewport_box(sight->scene, sight->view, wanted)));
    Box box = transform_unit_bounds(&place);
    Box all = sight_window(sight);
    hud_fill(hud, (Box){0, 0, all.right, box.top}, SHADE);
    hud_fill(hud, (Box){0, box.bottom, all.right, all.bottom}, SHADE);
    hud_fill(hud, (Box){0, box.top, box.left, box.bottom}, SHADE);
    hud_fill(hud, (Box){box.right, box.top, all.right, box.bottom}, SHADE);
    sight_outline(sight, place, FRAME);

    Size size = viewport_size(sight->scene, wanted);
    g_autofree char *words = g_strdup_printf("Viewport %d × %d", size.width, size.height);
    const TextBlock *label = hud_label(hud, words, LABEL_SMALL, INFINITY);
    Box tag = hud_tag_box(label, (Vec){box_centre(box).x, box.top - 11});
    hud_tag(hud, label, hud_keep_within(tag, all), FRAME);
}
