#include "frame/view.h"

#include "base/prefetch.h"
#include "frame/layers.h"
#include "frame/traversal.h"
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

static void draw_automaton(Stage *stage, const Pen *pen, const Cells *cells, const Transform *place)
{
    Picture *picture = pictures_get(stage->pictures, &(PictureKey){cells->serial, PICTURE_CELLS});
    if (!picture->art.image)
        pictures_fill(stage->pictures, picture, cells_picture(cells));
    stage_art(stage, pen, &picture->art, place);
}

static void draw_content(const Traversal *traversal, const Pen *pen, const Node *node)
{
    Stage *stage = traversal->stage;
    const Fields *now = &node->now;
    Transform place = transform_onto(0, 0, now->width, now->height);
    switch (node->kind) {
    case NODE_GROUP:
    case NODE_LAYER:
    case NODE_KIND_COUNT:
        break;
    case NODE_MAP:
        if (node->map->is_part_of_world && traversal->paints_backgrounds)
            stage_fill(stage, pen, node->map->bounds, node->map->background);
        break;
    case NODE_SHAPE:
        if (node->shape.is_art || traversal->view->shows_shapes)
            draw_shape(stage, pen, node);
        break;
    case NODE_RECT:
        stage_fill(stage, pen, (Box){0, 0, now->width, now->height}, COLOUR_WHITE);
        break;
    case NODE_ELLIPSE:
        stage_figure(stage, pen,
                     &(Figure){FIGURE_ELLIPSE, {now->width, now->height}, .colour = COLOUR_WHITE});
        break;
    case NODE_SPRITE:
        stage_sprite(stage, pen, node->sprite.animation, node->sprite.start,
                     (Vec){now->width, now->height});
        break;
    case NODE_TEXT: {
        /* The colour goes into the picture, so that emoji keep their own. Tiled tints no text. */
        Pen plain = pen_at(pen->transform);
        pen_tint(&plain, COLOUR_WHITE, pen->opacity);
        stage_figure(stage, &plain,
                     &(Figure){FIGURE_TEXT, .colour = now->fill, .text = node->text.block});
        break;
    }
    case NODE_AUTOMATON:
        draw_automaton(stage, pen, node->cells, &place);
        break;
    case NODE_TILE_LAYER:
        draw_tile_layer(stage, pen, node);
        break;
    case NODE_IMAGE_LAYER:
        draw_image_layer(stage, pen, node);
        break;
    case NODE_TILE_OBJECT:
        draw_tile_object(stage, pen, node);
        break;
    case NODE_MARKER:
        stage_art(stage, pen, &(Art){0}, &place);
        break;
    }
}

static int compare_z(const void *first, const void *second)
{
    double a = (*(const Node *const *)first)->now.z;
    double b = (*(const Node *const *)second)->now.z;
    return (a > b) - (a < b);
}

static GPtrArray *in_drawing_order(GPtrArray *children)
{
    for (guint i = 1; i < children->len; i++) {
        if (compare_z(&children->pdata[i - 1], &children->pdata[i]) > 0) {
            GPtrArray *sorted = g_ptr_array_sized_new(children->len);
            g_ptr_array_extend(sorted, children, NULL, NULL);
            g_ptr_array_sort(sorted, compare_z); /* stable, so equals keep the document's order */
            return sorted;
        }
    }
    return g_ptr_array_ref(children);
}

static bool is_lone_sprite(const Node *node)
{
    return node->kind == NODE_SPRITE && !node->children && !node->is_fixed &&
           node->parallax.x == 1 && node->parallax.y == 1 && node_is_straight(node);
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
    pen.transform =
        (Transform){vec_scale(t->x_axis, now->scale_x), vec_scale(t->y_axis, now->scale_y),
                    transform_point(t, (Vec){now->x, now->y})};
    pen.blend = node->blend;
    pen_tint(&pen, now->fill, opacity);
    stage_sprite(stage, &pen, node->sprite.animation, node->sprite.start,
                 (Vec){now->width, now->height});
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

static void descend_into_children(const Traversal *traversal, const Parallax *parallax,
                                  const Pen *pen, const Node *node)
{
    g_autoptr(GPtrArray) children = in_drawing_order(node->children);
    for (guint i = 0; i < children->len; i++) {
        const Node *child = children->pdata[i];
        fetch_ahead(children, i);
        if (traversal->sort_anchor && child == traversal->sort_anchor)
            traversal_draw_sorted(traversal);
        if (traversal->sort_anchor && node_answers_to_any(child, traversal->scene->sort.nodes))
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
}

static void descend_from_root(Traversal *traversal, const Scene *scene)
{
    traversal->scene = scene;
    traversal->sort_anchor = scene_sort_anchor(scene);
    Pen pen = pen_at(view_through_camera(traversal->view, scene));
    traversal_descend(traversal, &traversal->view->parallax, &pen, scene->root);
}

void view_visit(const Scene *scene, const View *view, ViewVisitor visit, void *context)
{
    descend_from_root(&(Traversal){view, .visit = visit, .context = context}, scene);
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
    descend_from_root(&(Traversal){view, scene->level && !view->hides_map_backgrounds, stage},
                      scene);
    if (view->draw_over)
        view->draw_over(view->over_context, stage, &view->transform);
    if (scene_has_viewport(scene) && !view->shows_outside)
        cover_outside(stage, view, transform_box(&view->transform, scene_picture_box(scene)));
}
