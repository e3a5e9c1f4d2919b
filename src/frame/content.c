#include "frame/content.h"

#include "frame/layers.h"
#include "scene/layout.h"

/* In pixels of the frame: how far lines, soft edges and snapping can take a node past its box. */
enum { MARGIN = OUTLINE_MARGIN + 2 };

static bool draws_background(const Traversal *traversal, const Node *map)
{
    return map->map->is_part_of_world && traversal->scene->level &&
           !traversal->view->hides_map_backgrounds;
}

static bool draws_shape(const Traversal *traversal, const Node *shape)
{
    return shape->shape.is_art || traversal->view->shows_shapes;
}

static void draw_automaton(Stage *stage, const Pen *pen, const Cells *cells, const Transform *place)
{
    Picture *picture = pictures_get(stage->pictures, &(PictureKey){cells->serial, PICTURE_CELLS});
    if (!picture->art.image)
        pictures_fill(stage->pictures, picture, cells_picture(cells));
    stage_art(stage, pen, &picture->art, place);
}

void draw_content(const Traversal *traversal, const Pen *pen, const Node *node)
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
        if (draws_background(traversal, node))
            stage_fill(stage, pen, node->map->bounds, node->map->background);
        break;
    case NODE_SHAPE:
        if (draws_shape(traversal, node))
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
        stage_sprite(stage, pen, node->sprite.animation, node->sprite.start, now->width,
                     now->height);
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

bool content_bounds(const Traversal *traversal, const Pen *pen, const Node *node, Box *bounds)
{
    Box box = {0, 0, node->now.width, node->now.height};
    switch (node->kind) {
    case NODE_GROUP:
    case NODE_LAYER:
    case NODE_KIND_COUNT:
        return false;
    case NODE_MAP:
        if (!draws_background(traversal, node))
            return false;
        box = node->map->bounds;
        break;
    case NODE_SHAPE:
        if (!draws_shape(traversal, node))
            return false;
        box = shape_bounds(node);
        break;
    case NODE_TEXT:
        box = text_block_ink(node->text.block);
        break;
    case NODE_TILE_LAYER:
        box = tile_layer_bounds(pen, node);
        break;
    case NODE_TILE_OBJECT:
        box = tile_object_bounds(node);
        break;
    case NODE_IMAGE_LAYER:
        if (node->image_layer.repeats_x || node->image_layer.repeats_y) {
            *bounds = (Box){-INFINITY, -INFINITY, INFINITY, INFINITY};
            return true;
        }
        break;
    case NODE_RECT:
    case NODE_ELLIPSE:
    case NODE_SPRITE:
    case NODE_AUTOMATON:
    case NODE_MARKER:
        break;
    }
    box = transform_box(&pen->transform, box);
    *bounds = (Box){box.left - MARGIN, box.top - MARGIN, box.right + MARGIN, box.bottom + MARGIN};
    return true;
}
