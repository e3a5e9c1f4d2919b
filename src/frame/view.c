#include "frame/view.h"

#include "base/prefetch.h"
#include "base/trigonometry.h"
#include "frame/content.h"
#include "frame/view_index.h"
#include "scene/depth.h"

View view_of_whole(const Scene *scene)
{
    Box box = scene_picture_box(scene);
    return (View){scene_picture_size(scene), transform_onto(-box.left, -box.top, 1, 1),
                  scene->background, COLOUR_CLEAR};
}

Transform view_through_camera(const View *view, const Scene *scene)
{
    Transform camera = scene_camera_transform(scene);
    return transform_compose(&view->transform, &camera);
}

void view_add_parallax(View *view, const Scene *scene)
{
    view->parallax =
        scene_has_viewport(scene)
            ? parallax_of_viewport(scene)
            : parallax_about(view->transform, (Vec){view->size.width, view->size.height});
}

static GPtrArray *in_drawing_order(GPtrArray *children)
{
    Node *const *nodes = (Node *const *)children->pdata;
    guint in_order = 1;
    while (in_order < children->len && !(nodes[in_order - 1]->now.z > nodes[in_order]->now.z))
        in_order++;
    if (in_order >= children->len)
        return g_ptr_array_ref(children);

    g_autofree DepthKey *keys = g_new(DepthKey, children->len);
    for (guint i = 0; i < children->len; i++)
        keys[i] = (DepthKey){nodes[i]->now.z, i};
    depth_sort(keys, children->len);
    GPtrArray *sorted = g_ptr_array_sized_new(children->len);
    for (guint i = 0; i < children->len; i++)
        g_ptr_array_add(sorted, nodes[keys[i].index]);
    return sorted;
}

static bool is_lone_sprite(const Node *node)
{
    return node->kind == NODE_SPRITE && !node->children && !node->is_fixed &&
           node->parallax.x == 1 && node->parallax.y == 1 && !node->now.flip_x && !node->now.flip_y;
}

/* As node_transform for a node that is not flipped. Only play needs the last bit to be right. */
static Transform turned_transform(const Fields *now)
{
    Vec axis = vec_from_degrees_roughly(now->rotation);
    Vec across = {-axis.y, axis.x};
    Vec pivot = {now->pivot_x * now->width * now->scale_x,
                 now->pivot_y * now->height * now->scale_y};
    Vec turned = vec_add(vec_scale(axis, pivot.x), vec_scale(across, pivot.y));
    return (Transform){vec_scale(axis, now->scale_x), vec_scale(across, now->scale_y),
                       vec_add(vec_subtract(pivot, turned), (Vec){now->x, now->y})};
}

/* A fast path of traversal_descend for plain sprites, which come in thousands. */
static void draw_lone_sprite(Stage *stage, const View *view, const Pen *parent, const Node *node)
{
    const Fields *now = &node->now;
    double opacity = view_opacity_of(view, node);
    if (opacity <= 0)
        return;
    const Transform *t = &parent->transform;
    Pen pen = *parent;
    if (now->rotation == 0) {
        pen.transform =
            (Transform){vec_scale(t->x_axis, now->scale_x), vec_scale(t->y_axis, now->scale_y),
                        transform_point(t, (Vec){now->x, now->y})};
    } else {
        Transform own = turned_transform(now);
        pen.transform = transform_compose(t, &own);
    }
    pen.blend = node->blend;
    pen_tint(&pen, now->fill, opacity);
    stage_sprite(stage, &pen, node->sprite.animation, node->sprite.start, now->width, now->height);
}

/* A sprite's art is four pointers away from the list. Each pointer is prefetched four nodes after
 * the memory that holds it, so that drawing never waits for memory. */
PREFETCHER void fetch_ahead(const GPtrArray *nodes, guint index)
{
    if (index + 16 >= nodes->len)
        return;
    Node *const *next = (Node *const *)nodes->pdata + index;
    prefetch(next[16], offsetof(Node, behaviours));
    if (next[12]->kind == NODE_SPRITE)
        __builtin_prefetch(next[12]->sprite.animation);
    if (next[8]->kind == NODE_SPRITE)
        __builtin_prefetch(next[8]->sprite.animation->frames);
    if (next[4]->kind == NODE_SPRITE)
        __builtin_prefetch(next[4]->sprite.animation->frames->data);
}

bool traversal_enter(const Traversal *traversal, const Node *node, Pen *pen, Parallax *parallax)
{
    const View *view = traversal->view;
    double opacity = view_opacity_of(view, node);
    if (opacity <= 0)
        return false;
    Transform own = node->is_fixed ? node_scene_transform(node) : node_transform(node);
    pen->transform = transform_compose(node->is_fixed ? &view->transform : &pen->transform, &own);
    pen->blend = node->blend;
    pen->has_tiled_tint = pen->has_tiled_tint || node->has_tiled_tint;
    pen_tint(pen, node->now.fill, opacity);
    if (node_affects_parallax(node))
        parallax_enter(parallax, node, &pen->transform);
    return true;
}

static void descend_into_lifted(const Traversal *traversal, const GPtrArray *nodes)
{
    if (nodes && traversal->visit_lifted)
        traversal->visit_lifted(traversal->context, nodes);
    else if (nodes)
        traversal_draw_sorted(traversal, nodes);
}

static void descend_into_children(const Traversal *traversal, const Parallax *parallax,
                                  const Pen *pen, const Node *node)
{
    g_autoptr(GPtrArray) children = in_drawing_order(node->children);
    for (guint i = 0; i < children->len; i++) {
        const Node *child = children->pdata[i];
        fetch_ahead(children, i);
        if (traversal->order)
            descend_into_lifted(traversal, draw_order_before(traversal->order, child));
        if (traversal->order && draw_order_lifts(traversal->order, child))
            continue;
        if (traversal->stage && is_lone_sprite(child))
            draw_lone_sprite(traversal->stage, traversal->view, pen, child);
        else
            traversal_descend(traversal, parallax, pen, child);
    }
}

void traversal_descend(const Traversal *traversal, const Parallax *parallax, const Pen *parent,
                       const Node *node)
{
    Pen pen = *parent;
    Parallax deeper = *parallax;
    if (!traversal_enter(traversal, node, &pen, &deeper))
        return;
    if (traversal->visit)
        traversal->visit(traversal->context, node, &pen);
    else
        draw_content(traversal, &pen, node);
    if (node->children)
        descend_into_children(traversal, &deeper, &pen, node);
    if (traversal->order && node->kind == NODE_MAP)
        descend_into_lifted(traversal, draw_order_atop(traversal->order, node));
}

void traversal_descend_from_root(const Traversal *traversal)
{
    Pen pen = pen_at(view_through_camera(traversal->view, traversal->scene));
    traversal_descend(traversal, &traversal->view->parallax, &pen, traversal->scene->root);
}

void view_visit(const Scene *scene, const View *view, ViewVisitor visit, void *context)
{
    g_autoptr(DrawOrder) order = draw_order_in_view(scene, view);
    traversal_descend_from_root(
        &(Traversal){view, scene, order, .visit = visit, .context = context});
}

Transform view_place(const View *view, const Scene *scene, const Node *node)
{
    return node_view_transform(scene, node, &view->transform, view->parallax);
}

static void cover_outside(Stage *stage, const View *view, Box inside)
{
    Pen pen = pen_at(TRANSFORM_IDENTITY);
    Box all = {0, 0, view->size.width, view->size.height};
    stage_fill(stage, &pen, (Box){0, 0, all.right, inside.top}, view->surround);
    stage_fill(stage, &pen, (Box){0, inside.bottom, all.right, all.bottom}, view->surround);
    stage_fill(stage, &pen, (Box){0, inside.top, inside.left, inside.bottom}, view->surround);
    stage_fill(stage, &pen, (Box){inside.right, inside.top, all.right, inside.bottom},
               view->surround);
}

/* In the scene's pixels. A walked level has its background outside the game's view too. */
static Box background_box(const Scene *scene, const View *view)
{
    if (!view->shows_outside || scene->walk_mode == WALK_OFF)
        return scene_picture_box(scene);
    Transform camera = scene_camera_transform(scene);
    return box_union(scene_picture_box(scene), transform_box(&camera, scene->level->map->bounds));
}

void view_draw(Stage *stage, const Scene *scene, const View *view)
{
    stage_begin(stage, view->size, view->surround);
    stage->age = scene->play.age;
    stage->sampling = view->sampling;
    stage->animation_lead = view->animation_lead;
    Pen pen = pen_at(view->transform);
    stage_fill(stage, &pen, background_box(scene, view), view->background);
    if (view->index) {
        view_index_draw(view->index, &(Traversal){view, scene, .stage = stage});
    } else {
        g_autoptr(DrawOrder) order = draw_order_in_view(scene, view);
        traversal_descend_from_root(&(Traversal){view, scene, order, stage});
    }
    if (view->draw_over)
        view->draw_over(view->over_context, stage, &view->transform);
    if (scene_has_viewport(scene) && !view->shows_outside)
        cover_outside(stage, view, transform_box(&view->transform, scene_picture_box(scene)));
}
