#include "viewer/inspector/pick.h"

#include "viewer/inspector/context.h"

typedef struct {
    const View *view;
    HitProbe probe;
    Pick best;
} PickSearch;

/* Nodes come back to front, so the last one to be found is the topmost. */
static void try_node(void *context, const Node *node, const Pen *pen)
{
    PickSearch *search = context;
    bool is_drawn = !thing_is_container(node) && pen->colour != 0 &&
                    (node->kind != NODE_SHAPE || node->shape.is_art || search->view->shows_shapes);
    NodeHit hit;
    if (is_drawn && node_hit_test(node, &pen->transform, &search->probe, &hit))
        search->best = (Pick){node, pen->transform, hit};
}

/* The entity or the walker of which the node is a piece, or NULL. */
static const Node *owner_of(const Scene *scene, const Node *node)
{
    if (node->kind == NODE_TILE_OBJECT && thing_is_part(node))
        return node->parent;
    const Node *walker = scene_find_in_play(scene, scene->walker);
    while (node && node != walker)
        node = node->parent;
    return node;
}

Pick pick_at(const Scene *scene, const View *view, Vec pixel, double reach)
{
    Vec point = {pixel.x + 0.5, pixel.y + 0.5};
    Box shown = transform_box(&view->transform, scene_picture_box(scene));
    if (scene_has_viewport(scene) && !view->shows_outside &&
        (point.x < shown.left || point.x >= shown.right || point.y < shown.top ||
         point.y >= shown.bottom))
        return (Pick){0};
    PickSearch search = {view, {point, reach, scene->play.age, .only_painted = true}};
    view_visit(scene, view, try_node, &search);

    const Node *owner = search.best.node ? owner_of(scene, search.best.node) : NULL;
    if (!owner)
        return search.best;
    Transform transform = view_place(view, scene, owner);
    Transform box = transform_onto_box(thing_bounds(owner));
    return (Pick){owner, transform, {transform_compose(&transform, &box)}};
}
