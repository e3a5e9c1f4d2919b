/* The nodes and tiles that scene/draw_order.h lifts, which are drawn by their depth and not by
 * their place in the tree. */
#include "base/limits.h"
#include "frame/layers.h"
#include "frame/traversal.h"
#include "scene/depth.h"

/* The pen and the parallax inside a node. */
typedef struct {
    Pen pen;
    Parallax parallax;
} Surroundings;

/* A node, or one cell of a tile layer. */
typedef struct {
    double depth;
    const Node *node;
    guint surroundings; /* the index of its parent's, or for a cell, of its layer's */
    Cell cell;
    int x, y;
} Piece;

typedef struct {
    const Traversal *traversal;
    GArray *surroundings, *pieces;
    const Node *layer; /* whose cells are being listed */
    Transform layer_to_scene;
} Gatherer;

static void add_cell(void *context, int x, int y, Cell cell)
{
    Gatherer *gatherer = context;
    Box box = projection_cell_box(&gatherer->layer->tile_layer.map->projection, x, y);
    double depth = transform_point(&gatherer->layer_to_scene, (Vec){box.left, box.bottom}).y;
    Piece piece = {depth, gatherer->layer, gatherer->surroundings->len - 1, cell, x, y};
    if (gatherer->pieces->len < LIMIT_VIEW_QUADS)
        g_array_append_val(gatherer->pieces, piece);
}

/* Returns false if the layer is to be drawn whole instead, behind the rest. */
static bool add_cells(Gatherer *gatherer, const Node *layer, const Pen *pen)
{
    Stage *stage = gatherer->traversal->stage;
    gatherer->layer = layer;
    gatherer->layer_to_scene = node_scene_transform(layer);
    return stage && visit_cells_in_view(stage, pen, layer, add_cell, gatherer);
}

/* Returns false if the node, or one above it, does not show. */
static bool enter_from_root(const Traversal *traversal, const Node *node, Surroundings *inside)
{
    if (!node) {
        *inside = (Surroundings){pen_at(view_through_camera(traversal->view, traversal->scene)),
                                 traversal->view->parallax};
        return true;
    }
    return enter_from_root(traversal, node->parent, inside) &&
           traversal_enter(traversal, node, &inside->pen, &inside->parallax);
}

static void add_piece(Gatherer *gatherer, const Node *node, guint outer)
{
    if (node->kind != NODE_TILE_LAYER) {
        g_array_append_vals(gatherer->pieces, &(Piece){node_depth(node), node, outer}, 1);
        return;
    }
    Surroundings inside = g_array_index(gatherer->surroundings, Surroundings, outer);
    if (!traversal_enter(gatherer->traversal, node, &inside.pen, &inside.parallax))
        return;
    g_array_append_val(gatherer->surroundings, inside);
    if (!add_cells(gatherer, node, &inside.pen))
        g_array_append_vals(gatherer->pieces, &(Piece){-INFINITY, node, outer}, 1);
}

static void gather(Gatherer *gatherer, Node *const *nodes, guint count)
{
    guint outer = 0;
    bool is_shown = false;
    for (guint i = 0; i < count; i++) {
        if (i == 0 || nodes[i]->parent != nodes[i - 1]->parent) {
            Surroundings inside;
            is_shown = enter_from_root(gatherer->traversal, nodes[i]->parent, &inside);
            outer = g_array_append_val(gatherer->surroundings, inside)->len - 1;
        }
        if (is_shown)
            add_piece(gatherer, nodes[i], outer);
    }
}

void traversal_draw_sorted(const Traversal *traversal, const GPtrArray *nodes)
{
    g_autoptr(GArray) surroundings = g_array_new(FALSE, FALSE, sizeof(Surroundings));
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    gather(&(Gatherer){traversal, surroundings, pieces}, (Node *const *)nodes->pdata, nodes->len);
    g_autofree DepthKey *keys = g_new(DepthKey, pieces->len);
    for (guint i = 0; i < pieces->len; i++)
        keys[i] = (DepthKey){g_array_index(pieces, Piece, i).depth, i};
    depth_sort(keys, pieces->len);

    Traversal plain = *traversal;
    plain.order = NULL;
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, keys[i].index);
        const Surroundings *around =
            &g_array_index(surroundings, Surroundings, piece->surroundings);
        if (piece->cell)
            draw_cell(plain.stage, &around->pen, piece->node->tile_layer.map,
                      (Rect){piece->x, piece->y, 1, 1}, piece->cell);
        else
            traversal_descend(&plain, &around->parallax, &around->pen, piece->node);
    }
}

DrawOrder *draw_order_in_view(const Scene *scene, const View *view)
{
    const double margin = 256; /* so that the order does not change as a level scrolls into view */
    Transform to_view = view_through_camera(view, scene);
    Transform to_scene;
    if (!transform_invert(&to_view, &to_scene))
        return NULL;
    Box seen = transform_box(&to_scene, (Box){0, 0, view->size.width, view->size.height});
    return draw_order_create(scene, &(Box){seen.left - margin, seen.top - margin,
                                           seen.right + margin, seen.bottom + margin});
}
