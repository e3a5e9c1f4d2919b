#include "sim/bodies.h"

/* A body that covers more cells than this is checked by every search instead. */
enum { MOST_CELLS = 64 };

typedef struct {
    guint body, next; /* `next` counts from 1 */
} Entry;

struct Bodies {
    GArray *all;     /* of Body */
    GArray *by_slot; /* for each node's slot, its body counted from 1 */

    double cell_side;
    GArray *buckets; /* the first entry of each, counted from 1; a power of two of them */
    GArray *entries;
    GArray *large;

    GPtrArray *found;
    uint64_t searches;
    int64_t work;
};

Bodies *bodies_create(void)
{
    Bodies *bodies = g_new0(Bodies, 1);
    bodies->all = g_array_new(FALSE, FALSE, sizeof(Body));
    bodies->by_slot = g_array_new(FALSE, TRUE, sizeof(guint));
    bodies->buckets = g_array_new(FALSE, TRUE, sizeof(guint));
    bodies->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    bodies->large = g_array_new(FALSE, FALSE, sizeof(guint));
    bodies->found = g_ptr_array_new();
    return bodies;
}

void bodies_free(Bodies *bodies)
{
    g_array_unref(bodies->all);
    g_array_unref(bodies->by_slot);
    g_array_unref(bodies->buckets);
    g_array_unref(bodies->entries);
    g_array_unref(bodies->large);
    g_ptr_array_unref(bodies->found);
    g_free(bodies);
}

void bodies_clear(Bodies *bodies)
{
    g_array_set_size(bodies->all, 0);
    g_array_set_size(bodies->by_slot, 0);
    g_array_set_size(bodies->buckets, 0);
}

/* What an <object> without a <body> has for one: the box round its tile's shapes, if it has any. */
static Box own_box(const Node *node)
{
    Box picture = node_own_bounds(node);
    const Tile *tile =
        node->kind == NODE_TILE_OBJECT && node->template ? node->tile_object.tile : NULL;
    if (!tile || !tile->contours)
        return picture;
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (guint i = 0; i < tile->contours->len; i++) {
        const GArray *corners = g_array_index(tile->contours, Contour, i).corners;
        for (guint j = 0; j < corners->len; j++) {
            Vec at = g_array_index(corners, Vec, j);
            at = (Vec){at.x / tile->size.width, at.y / tile->size.height};
            box = (Box){lesser(box.left, at.x), lesser(box.top, at.y), greater(box.right, at.x),
                        greater(box.bottom, at.y)};
        }
    }
    Transform art = tileset_place(tile->tileset, tile->size, picture, node->tile_object.flips);
    return isinf(box.left) ? picture : transform_box(&art, box);
}

Collider node_collider(const Node *node)
{
    const HitArea *area = node->hit_area;
    /* Only an editor's objects collide as rotated and flipped, since they usually stay still. */
    bool is_object = node->kind == NODE_SHAPE || node->kind == NODE_TILE_OBJECT;
    bool is_ellipse = node->kind == NODE_ELLIPSE ||
                      (node->kind == NODE_SHAPE && (node->shape.kind == OUTLINE_ELLIPSE ||
                                                    node->shape.kind == OUTLINE_CAPSULE));
    return (Collider){
        area && area->has_box ? area->box : own_box(node), area ? area->is_round : is_ellipse,
        is_object ? node_pose(node) : transform_onto(0, 0, node->now.scale_x, node->now.scale_y),
        node_scene_transform(node->parent)};
}

Shape node_shape(const Node *node)
{
    Collider collider = node_collider(node);
    return shape_of_collider(&collider, (Vec){node->now.x, node->now.y});
}

static Body *body_at(const Bodies *bodies, guint index)
{
    return &g_array_index(bodies->all, Body, index);
}

static Rect cells_of(const Bodies *bodies, Box box)
{
    double scale = 1 / bodies->cell_side;
    int left = floor_to_int(box.left * scale);
    int top = floor_to_int(box.top * scale);
    return (Rect){left, top, floor_to_int(box.right * scale) - left + 1,
                  floor_to_int(box.bottom * scale) - top + 1};
}

static guint *bucket_at(const Bodies *bodies, int x, int y)
{
    guint hash = (guint)x + (guint)y * 0x9e3779b1U;
    return &g_array_index(bodies->buckets, guint, hash & (bodies->buckets->len - 1));
}

/* Bodies only ever gain cells during a tick, so nothing has to be taken out. */
static void enter_cells(Bodies *bodies, Body *body)
{
    if (!body->is_findable || body->is_large || bodies->buckets->len == 0)
        return;
    Rect cells = cells_of(bodies, body->swept);
    if (rect_contains(body->cells, cells))
        return;
    guint index = (guint)(body - body_at(bodies, 0));
    body->is_large = (int64_t)cells.width * cells.height > MOST_CELLS;
    if (body->is_large)
        g_array_append_val(bodies->large, index);
    for (int y = cells.y; !body->is_large && y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            if (rect_contains(body->cells, (Rect){x, y, 1, 1}))
                continue;
            Entry entry = {index, *bucket_at(bodies, x, y)};
            g_array_append_val(bodies->entries, entry);
            *bucket_at(bodies, x, y) = bodies->entries->len;
        }
    }
    body->cells = cells;
}

static void start_path(Body *body)
{
    body->start = body->shape.centre;
    body->swept = shape_bounds(&body->shape);
    body->bend_count = 0;
}

static void fit_grid(Bodies *bodies)
{
    /* Cells are twice the typical body. The mean is of logarithms, so that walls do not skew it. */
    int64_t sum_of_logs = 0;
    for (guint i = 0; i < bodies->all->len; i++) {
        Body *body = body_at(bodies, i);
        body->cells = (Rect){0};
        body->is_large = false;
        double side =
            greater(body->swept.right - body->swept.left, body->swept.bottom - body->swept.top);
        sum_of_logs += g_bit_storage((gulong)MAX(1, floor_to_int(side)));
    }
    bodies->cell_side = ldexp(1.5, (int)(sum_of_logs / MAX(1, bodies->all->len)));
    g_array_set_size(bodies->buckets, 0);
    g_array_set_size(bodies->buckets, 4U << g_bit_storage(bodies->all->len));
    g_array_set_size(bodies->entries, 0);
    g_array_set_size(bodies->large, 0);
    for (guint i = 0; i < bodies->all->len; i++)
        enter_cells(bodies, body_at(bodies, i));
}

void bodies_add(Bodies *bodies, Node *node, bool is_findable)
{
    Body *known = bodies_of(bodies, node);
    if (known) {
        known->is_findable = is_findable;
        enter_cells(bodies, known);
        return;
    }
    Body body = {node, node_shape(node), .is_findable = is_findable};
    start_path(&body);
    g_array_append_val(bodies->all, body);
    g_array_set_size(bodies->by_slot, MAX(bodies->by_slot->len, node->state.slot + 1));
    g_array_index(bodies->by_slot, guint, node->state.slot) = bodies->all->len;
    /* A grid that was fitted to a few bodies is no help with thousands. */
    if (bodies->buckets->len > 0 && bodies->all->len > bodies->buckets->len / 2)
        fit_grid(bodies);
    else
        enter_cells(bodies, body_at(bodies, bodies->all->len - 1));
}

void bodies_begin_tick(Bodies *bodies)
{
    for (guint i = 0; i < bodies->all->len; i++)
        start_path(body_at(bodies, i));
    fit_grid(bodies);
}

Body *bodies_of(const Bodies *bodies, const Node *node)
{
    guint number = node->state.slot < bodies->by_slot->len
                       ? g_array_index(bodies->by_slot, guint, node->state.slot)
                       : 0;
    return number ? body_at(bodies, number - 1) : NULL;
}

static void follow_one(Bodies *bodies, const Node *node, bool has_jumped)
{
    Body *body = bodies_of(bodies, node);
    if (!body)
        return;
    bodies->work += (int64_t)node_child_count(node);
    body->shape = node_shape(node);
    if (has_jumped)
        start_path(body);
    body->swept = box_union(body->swept, shape_bounds(&body->shape));
    enter_cells(bodies, body);
}

static void follow_down(Bodies *bodies, const Node *node, bool has_jumped)
{
    follow_one(bodies, node, has_jumped);
    for (size_t i = 0; i < node_child_count(node); i++)
        follow_down(bodies, node_child(node, i), has_jumped);
}

void bodies_follow(Bodies *bodies, const Node *node, bool has_jumped)
{
    if (bodies->all->len == 0)
        return;
    follow_down(bodies, node, has_jumped);
    /* A group's bounds are its children's. */
    for (const Node *above = node->parent; above; above = above->parent)
        follow_one(bodies, above, has_jumped);
}

void bodies_bend(Bodies *bodies, const Node *node, Bend bend)
{
    Body *body = bodies_of(bodies, node);
    if (!body || body->bend_count == MOST_BENDS)
        return;
    body->bends[body->bend_count++] = bend;
    Shape there = {bend.centre, body->shape.half, body->shape.radius};
    body->swept = box_union(body->swept, shape_bounds(&there));
    enter_cells(bodies, body);
}

static void consider(Bodies *bodies, guint index, Box box)
{
    Body *body = body_at(bodies, index);
    bodies->work++;
    if (body->last_search == bodies->searches || !boxes_meet(body->swept, box) ||
        !body->is_findable || body->node->state.is_removed)
        return;
    body->last_search = bodies->searches;
    g_ptr_array_add(bodies->found, body);
}

static int compare_addresses(const void *first, const void *second)
{
    const Body *a = *(const Body *const *)first;
    const Body *b = *(const Body *const *)second;
    return (a > b) - (a < b);
}

const GPtrArray *bodies_near(Bodies *bodies, Box box)
{
    bodies->searches++;
    g_ptr_array_set_size(bodies->found, 0);
    Rect cells = cells_of(bodies, box);
    if ((int64_t)cells.width * cells.height >= bodies->all->len) {
        for (guint i = 0; i < bodies->all->len; i++)
            consider(bodies, i, box);
        return bodies->found;
    }
    for (guint i = 0; i < bodies->large->len; i++)
        consider(bodies, g_array_index(bodies->large, guint, i), box);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            for (guint number = *bucket_at(bodies, x, y); number;) {
                const Entry *entry = &g_array_index(bodies->entries, Entry, number - 1);
                consider(bodies, entry->body, box);
                number = entry->next;
            }
        }
    }
    g_ptr_array_sort(bodies->found, compare_addresses);
    return bodies->found;
}

int64_t bodies_take_work(Bodies *bodies)
{
    int64_t work = bodies->work;
    bodies->work = 0;
    return work;
}

Vec body_centre_at(const Body *body, double time)
{
    Bend before = {body->start, 0};
    for (int i = 0; i <= body->bend_count; i++) {
        Bend after = i < body->bend_count ? body->bends[i] : (Bend){body->shape.centre, 1};
        if (time <= after.time && after.time > before.time)
            return vec_add(before.centre,
                           vec_scale(vec_subtract(after.centre, before.centre),
                                     (time - before.time) / (after.time - before.time)));
        before = after;
    }
    return body->shape.centre;
}
