#include "export/diff_marks.h"

#include "asset/outline.h"

enum {
    MOST_TRACED_CELLS = 1 << 16, /* a larger region gets a box instead of an exact outline */
    SMALLEST_BOX = 10,           /* in the picture's pixels */
    SIDE_PER_WEIGHT = 1200, /* lines get thicker with each so many pixels of the picture's side */
};

typedef enum { TRACE_TO_STROKE, TRACE_TO_FILL, TRACE_TO_MEASURE } Purpose;

typedef struct {
    cairo_t *cairo; /* NULL while it measures */
    const DiffSide *side;
    const View *view;
    Purpose purpose;
    GHashTable *boxed;    /* the items that have their outline */
    GHashTable *layers;   /* see outlines_measure */
    OutlineExtent extent; /* of all that it has traced */
} Tracer;

/* Starts a line at the point, or else continues the present one to it. */
static void trace_point(Tracer *tracer, Vec point, bool starts)
{
    const double farthest = 1 << 22; /* cairo's coordinates wrap round at 2^23 */
    point = (Vec){round(point.x), round(point.y)};
    if (tracer->cairo)
        (starts ? cairo_move_to : cairo_line_to)(tracer->cairo, CLAMP(point.x, -farthest, farthest),
                                                 CLAMP(point.y, -farthest, farthest));
    OutlineExtent *extent = &tracer->extent;
    Box dot = {point.x, point.y, point.x, point.y};
    if (!extent->exists || point.y < extent->corner.y ||
        (point.y == extent->corner.y && point.x < extent->corner.x))
        extent->corner = point;
    extent->box = extent->exists ? box_union(extent->box, dot) : dot;
    extent->exists = true;
}

static Transform onto_picture(const Tracer *tracer, const Node *node)
{
    Transform view = !scene_has_viewport(tracer->side->scene) || node_is_fixed(node)
                         ? tracer->view->transform
                         : view_through_camera(tracer->view, tracer->side->scene);
    Transform place = node_scene_transform(node);
    return transform_compose(&view, &place);
}

static void trace_box(Tracer *tracer, const Transform *place, Box own)
{
    Box box = transform_box(place, own);
    Vec centre = box_centre(box);
    Vec size = {greater(box.right - box.left, SMALLEST_BOX) + 4,
                greater(box.bottom - box.top, SMALLEST_BOX) + 4};
    Vec corner = {round(centre.x - size.x / 2), round(centre.y - size.y / 2)};
    static const Vec steps[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        trace_point(tracer, (Vec){corner.x + steps[i].x * size.x, corner.y + steps[i].y * size.y},
                    i == 0);
}

/* The bounds of a block of cells. Projection has a function only for a whole map. */
static Box box_of_cells(const Projection *projection, Rect cells)
{
    Box box = projection_cell_box(projection, cells.x, cells.y);
    for (int corner = 1; corner < 4; corner++)
        box =
            box_union(box, projection_cell_box(projection, cells.x + corner % 2 * (cells.width - 1),
                                               cells.y + corner / 2 * (cells.height - 1)));
    return box;
}

static guint edge_hash(const void *key)
{
    return (guint)(*(const uint64_t *)key * 0x9e3779b97f4a7c15U >> 32);
}

static uint64_t middle_of(Vec a, Vec b)
{
    return (uint64_t)(uint32_t)floor_to_int(a.x + b.x + 0.25) << 32 |
           (uint32_t)floor_to_int(a.y + b.y + 0.25);
}

/* Traces the boundary of a region, on any kind of grid. An edge that two of its cells share is
 * inside it, so edges are keyed by their midpoints and cancel in pairs. */
static void trace_cells(Tracer *tracer, const Transform *place, const Projection *projection,
                        const GArray *positions, CellPosition shift)
{
    g_autoptr(GHashTable) edges = g_hash_table_new_full(edge_hash, g_int64_equal, g_free, g_free);
    for (guint i = 0; i < positions->len; i++) {
        ChangedCell position = g_array_index(positions, ChangedCell, i);
        Vec corners[PROJECTION_MOST_CORNERS];
        int count =
            projection_outline(projection, position.x - shift.x, position.y - shift.y, corners);
        for (int k = 0; k < count; k++) {
            Vec ends[2] = {corners[k], corners[(k + 1) % count]};
            uint64_t middle = middle_of(ends[0], ends[1]);
            if (!g_hash_table_remove(edges, &middle))
                g_hash_table_insert(edges, g_memdup2(&middle, sizeof middle),
                                    g_memdup2(ends, sizeof ends));
        }
    }
    GHashTableIter outer;
    g_hash_table_iter_init(&outer, edges);
    for (void *ends = NULL; g_hash_table_iter_next(&outer, NULL, &ends);) {
        trace_point(tracer, transform_point(place, ((Vec *)ends)[0]), true);
        trace_point(tracer, transform_point(place, ((Vec *)ends)[1]), false);
    }
}

static void trace_each_cell(Tracer *tracer, const Transform *place, const Projection *projection,
                            const GArray *positions, CellPosition shift)
{
    for (guint i = 0; i < positions->len; i++) {
        ChangedCell position = g_array_index(positions, ChangedCell, i);
        Vec corners[PROJECTION_MOST_CORNERS];
        int count =
            projection_outline(projection, position.x - shift.x, position.y - shift.y, corners);
        for (int k = 0; k < count; k++)
            trace_point(tracer, transform_point(place, corners[k]), k == 0);
    }
}

/* A point, or any shape of no size, is drawn as a token that is larger than it. */
static Box drawn_bounds(const Node *node)
{
    Vec size = {node->now.width, node->now.height};
    bool is_token = node->kind == NODE_SHAPE && !node->points &&
                    (node->shape.kind == OUTLINE_POINT || vec_is_zero(size));
    return is_token ? outline_bounds(&(Outline){node->shape.kind, size}) : node_own_bounds(node);
}

static void trace_node(Tracer *tracer, const Change *change, const Item *item, const Node *node)
{
    Transform place = onto_picture(tracer, node);
    Projection projection = {.cell = {item->cell_side, item->cell_side}};
    if (node->kind == NODE_TILE_LAYER && item->cell_side == 0)
        projection = node->tile_layer.map->projection;
    if (!item->grid || projection.cell.width == 0) {
        trace_box(tracer, &place, drawn_bounds(node));
        return;
    }
    bool is_region = change->kind == CHANGE_CELLS;
    Rect cells = is_region ? change->region.bounds : tile_grid_extent(item->grid);
    CellPosition shift = tracer->side->is_after ? (CellPosition){0} : change->region.shift;
    cells.x -= shift.x;
    cells.y -= shift.y;
    if (is_region && change->region.cells->len <= MOST_TRACED_CELLS)
        (tracer->purpose == TRACE_TO_STROKE ? trace_cells : trace_each_cell)(
            tracer, &place, &projection, change->region.cells, shift);
    else if (!rect_is_empty(cells))
        trace_box(tracer, &place, box_of_cells(&projection, cells));
}

int outlines_weight(const View *view)
{
    return 1 + MAX(view->size.width, view->size.height) / SIDE_PER_WEIGHT;
}

void outlines_stroke(cairo_t *cairo, ChangeKind kind, int weight)
{
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_SQUARE);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_set_line_width(cairo, 4 * weight);
    cairo_stroke_preserve(cairo);
    if (kind == CHANGE_ADDED)
        cairo_set_source_rgb(cairo, 0, 1, 0);
    else
        cairo_set_source_rgb(cairo, 1, 0, kind != CHANGE_REMOVED);
    cairo_set_line_width(cairo, 2 * weight);
    /* Solid red is what editors draw collision boxes in. */
    cairo_set_dash(cairo, (double[]){4 * weight, 4 * weight}, kind == CHANGE_REMOVED ? 2 : 0, 0);
    cairo_stroke(cairo);
    cairo_set_dash(cairo, NULL, 0, 0);
}

/* Outlines the changed item, or its nearest ancestor that has a node. A whole tile layer or map is
 * outlined only if it was added, removed or moved. */
static void trace_change(Tracer *tracer, const Change *change)
{
    const Item *subject = tracer->side->is_after ? change->after : change->before;
    if (!subject || !tracer->side->scene)
        return;
    const Item *item = subject;
    while (item->parent && !g_hash_table_contains(tracer->side->nodes, &item->place))
        item = item->parent;
    bool is_region = change->kind == CHANGE_CELLS;
    if (!is_region && g_hash_table_contains(tracer->boxed, item))
        return;
    const GPtrArray *nodes =
        item->parent ? g_hash_table_lookup(tracer->side->nodes, &item->place) : NULL;
    bool came_or_went = item == subject && (!change->before || !change->after);
    for (guint i = 0; nodes && i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        bool is_wide = node->kind == NODE_TILE_LAYER || node->kind == NODE_MAP;
        bool is_traced = node->kind == NODE_LAYER ? item->grid != NULL : !is_wide || came_or_went;
        if (!is_traced && !is_region && change->kind != CHANGE_MOVED)
            continue;
        trace_node(tracer, change, item, node);
        for (const Node *layer = item->grid ? node : node->parent; tracer->layers && layer;
             layer = layer->parent)
            g_hash_table_add(tracer->layers, (void *)layer);
        if (tracer->purpose == TRACE_TO_FILL)
            cairo_fill(tracer->cairo);
        else if (tracer->purpose == TRACE_TO_STROKE)
            outlines_stroke(tracer->cairo, item == subject ? change->kind : CHANGE_FACT,
                            outlines_weight(tracer->view));
        g_hash_table_add(tracer->boxed, (void *)item);
    }
}

void outlines_draw(cairo_t *cairo, const GArray *changes, const DiffSide *side, const View *view,
                   bool fills)
{
    g_autoptr(GHashTable) boxed = g_hash_table_new(NULL, NULL);
    Tracer tracer = {cairo, side, view, fills ? TRACE_TO_FILL : TRACE_TO_STROKE, boxed};
    for (guint i = 0; i < changes->len; i++)
        trace_change(&tracer, &g_array_index(changes, Change, i));
}

OutlineExtent outlines_locate(const Change *change, const DiffSide *side, const View *view,
                              GHashTable *layers)
{
    g_autoptr(GHashTable) boxed = g_hash_table_new(NULL, NULL);
    Tracer tracer = {NULL, side, view, TRACE_TO_MEASURE, boxed, layers};
    trace_change(&tracer, change);
    return tracer.extent;
}

bool outlines_measure(const Change *change, const DiffSide sides[2], Box *box, GHashTable *layers)
{
    Vec offset = sides_offset(sides, &change->alignment);
    bool has_outline = false;
    *box = (Box){0};
    for (int i = 0; i < 2; i++) {
        View view = side_view(&sides[i], (View){.transform = TRANSFORM_IDENTITY}, offset);
        OutlineExtent extent = outlines_locate(change, &sides[i], &view, layers);
        if (extent.exists)
            *box = has_outline ? box_union(*box, extent.box) : extent.box;
        has_outline |= extent.exists;
    }
    return has_outline;
}
