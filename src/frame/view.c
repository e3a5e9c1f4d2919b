#include "frame/view.h"

#include "base/prefetch.h"
#include "frame/layers.h"

View view_of_whole(const Scene *scene)
{
    return (View){scene_size(scene), transform_onto(-scene->bounds.left, -scene->bounds.top, 1, 1),
                  scene->background, COLOUR_CLEAR};
}

Transform view_through_camera(const View *view, const Scene *scene)
{
    Transform camera = scene_camera_transform(scene);
    return transform_compose(&view->transform, &camera);
}

void view_add_parallax(View *view, const Scene *scene)
{
    Transform to_view = scene->is_bare_map ? view->transform : scene_camera_transform(scene);
    Vec centre = scene->is_bare_map ? (Vec){view->size.width / 2.0, view->size.height / 2.0}
                                    : box_centre(scene->bounds);
    Transform to_scene = TRANSFORM_IDENTITY;
    view->has_parallax = transform_invert(&to_view, &to_scene);
    view->focus = transform_point(&to_scene, centre);
}

/* What passes down the tree besides the pen. */
typedef struct {
    const View *view;
    bool paints_backgrounds;
    Vec parallax;     /* the product of the factors so far */
    Vec scrolled;     /* how far the view is from the map's parallax origin, in the map's pixels */
    Transform of_map; /* from those to the frame's */
    Vec origin;       /* of the parallax, in the frame */
} Descent;

static void draw_cells(Stage *stage, const Pen *pen, const Cells *cells, const Transform *place)
{
    Picture *picture = pictures_get(stage->pictures, &(PictureKey){cells->serial, PICTURE_CELLS});
    if (!picture->art.image)
        pictures_fill(stage->pictures, picture, cells_picture(cells));
    stage_art(stage, pen, &picture->art, place);
}

static void draw_content(Stage *stage, const Descent *descent, const Pen *pen, const Node *node)
{
    const Fields *now = &node->now;
    Transform place = transform_onto(0, 0, now->width, now->height);
    switch (node->kind) {
    case NODE_GROUP:
    case NODE_LAYER:
    case NODE_KIND_COUNT:
        break;
    case NODE_MAP:
        if (node->map->is_part_of_world && descent->paints_backgrounds)
            stage_fill(stage, pen, node->map->bounds, node->map->background);
        break;
    case NODE_SHAPE:
        if (node->shape.is_art || descent->view->shows_shapes)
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
        draw_cells(stage, pen, node->cells, &place);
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

static Descent enter_map(Descent descent, const Pen *pen, const Node *node)
{
    Transform to_scene = node_scene_transform(node);
    Transform to_map = TRANSFORM_IDENTITY;
    if (descent.view->has_parallax && transform_invert(&to_scene, &to_map))
        descent.scrolled =
            vec_subtract(transform_point(&to_map, descent.view->focus), node->map->parallax_origin);
    descent.of_map = pen->transform;
    descent.origin = transform_point(&pen->transform, node->map->parallax_origin);
    return descent;
}

/* A layer lags by (1 - its factor) of the scrolling, and its parent has done part of that. */
static Descent enter_parallax(Descent descent, Pen *pen, const Node *node)
{
    if (node->scales_with_parallax && descent.view->has_parallax) {
        double scale = greater(node->parallax.x, 0.01);
        Vec shift = vec_scale(descent.origin, 1 - scale);
        Transform shrink = transform_onto(shift.x, shift.y, scale, scale);
        pen->transform = transform_compose(&shrink, &pen->transform);
    }
    Vec before = descent.parallax;
    descent.parallax = (Vec){before.x * node->parallax.x, before.y * node->parallax.y};
    Vec lag = {(before.x - descent.parallax.x) * descent.scrolled.x,
               (before.y - descent.parallax.y) * descent.scrolled.y};
    pen->transform.origin = vec_add(pen->transform.origin, transform_vector(&descent.of_map, lag));
    return descent;
}

static inline double opacity_in(const View *view, const Node *node)
{
    if (view->opacity_of)
        return view->opacity_of(view->chooser, node);
    return node->now.visible ? node->now.opacity : 0;
}

/* Turns the parent's pen into the node's. Gives `descent` or, if the node changes it, `deeper`. */
static inline const Descent *enter_node(const Descent *descent, Descent *deeper, Pen *pen,
                                        const Node *node, double opacity)
{
    Transform own = node->is_fixed ? node_scene_transform(node) : node_transform(node);
    pen->transform =
        transform_compose(node->is_fixed ? &descent->view->transform : &pen->transform, &own);
    pen->blend = node->blend;
    pen->has_tiled_tint = pen->has_tiled_tint || node->has_tiled_tint;
    pen_tint(pen, node->now.fill, opacity);
    if (node->kind != NODE_MAP && node->parallax.x == 1 && node->parallax.y == 1)
        return descent;
    *deeper = node->kind == NODE_MAP ? enter_map(*descent, pen, node)
                                     : enter_parallax(*descent, pen, node);
    return deeper;
}

/* It draws on the stage, or else calls the visitor. */
typedef struct {
    Stage *stage;
    ViewVisitor visit;
    void *context;
} Errand;

static bool is_lone_sprite(const Node *node)
{
    return node->kind == NODE_SPRITE && !node->children && !node->is_fixed &&
           node->parallax.x == 1 && node->parallax.y == 1 && node_is_straight(node);
}

/* What `descend` does, in short, for the kind of node that comes in thousands. */
static void draw_lone_sprite(Stage *stage, const View *view, const Pen *parent, const Node *node)
{
    const Fields *now = &node->now;
    double opacity = opacity_in(view, node);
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

/* A sprite's art is four pointers away. Each is followed a few nodes after what holds it was asked
 * for, so that nothing waits. */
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

static void descend(const Errand *errand, const Descent *descent, const Pen *parent,
                    const Node *node)
{
    double opacity = opacity_in(descent->view, node);
    if (opacity <= 0)
        return;
    Pen pen = *parent;
    Descent deeper;
    descent = enter_node(descent, &deeper, &pen, node, opacity);
    if (errand->visit)
        errand->visit(errand->context, node, &pen);
    else
        draw_content(errand->stage, descent, &pen, node);

    if (node->children) {
        g_autoptr(GPtrArray) children = in_drawing_order(node->children);
        for (guint i = 0; i < children->len; i++) {
            fetch_ahead(children, i);
            if (errand->stage && is_lone_sprite(children->pdata[i]))
                draw_lone_sprite(errand->stage, descent->view, &pen, children->pdata[i]);
            else
                descend(errand, descent, &pen, children->pdata[i]);
        }
    }
}

static void descend_from_root(const Errand *errand, const Scene *scene, const View *view)
{
    Pen pen = pen_at(view_through_camera(view, scene));
    Descent descent = {view, scene_is_editors(scene) && !view->hides_map_backgrounds,
                       .parallax = {1, 1}};
    descend(errand, &descent, &pen, scene->root);
}

void view_visit(const Scene *scene, const View *view, ViewVisitor visit, void *context)
{
    descend_from_root(&(Errand){.visit = visit, .context = context}, scene, view);
}

static void descend_to(Descent *descent, Pen *pen, const Node *node)
{
    if (node->parent)
        descend_to(descent, pen, node->parent);
    enter_node(descent, descent, pen, node, 1);
}

Transform view_place(const View *view, const Scene *scene, const Node *node)
{
    Pen pen = pen_at(view_through_camera(view, scene));
    descend_to(&(Descent){view, .parallax = {1, 1}}, &pen, node);
    return pen.transform;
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
        return scene->bounds;
    Transform camera = scene_camera_transform(scene);
    return box_union(scene->bounds,
                     transform_box(&camera, node_child(scene->root, 0)->map->bounds));
}

void view_draw(Stage *stage, const Scene *scene, const View *view)
{
    stage_begin(stage, view->size, view->surround);
    stage->age = scene->play.age;
    stage->sampling = view->sampling;
    stage->animation_lead = view->animation_lead;
    Pen pen = pen_at(view->transform);
    stage_fill(stage, &pen, background_box(scene, view), view->background);
    descend_from_root(&(Errand){stage}, scene, view);
    if (!scene->is_bare_map && !view->shows_outside)
        cover_outside(stage, view, transform_box(&view->transform, scene->bounds));
}
