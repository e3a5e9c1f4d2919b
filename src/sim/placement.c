#include "base/trigonometry.h"
#include "sim/behaviours.h"
#include "sim/obstacles.h"
#include "sim/rules.h"
#include "sim/tick_budget.h"
#include "sim/touches.h"

enum { RANDOM_TRIES = 64, MOST_CELLS_SEARCHED = 1 << 20 };

typedef struct {
    const Context *context;
    const Node *node;
    const Placement *placement;
    Shape shape;
    Vec corner, cell;
    int64_t columns, count;
} CellSearch;

static bool has_room(const Context *context, const Node *node, const Placement *placement,
                     const Shape *shape)
{
    return !tick_budget_is_spent(context->sim) &&
           (!placement->over || obstacles_overlap(context, node, shape, placement->over)) &&
           !obstacles_overlap(context, node, shape, placement->avoid);
}

static const Shape *shape_in_cell(CellSearch *search, int64_t index)
{
    int64_t row = index / search->columns;
    search->shape.centre =
        (Vec){search->corner.x + ((double)(index % search->columns) + 0.5) * search->cell.x,
              search->corner.y + ((double)row + 0.5) * search->cell.y};
    return &search->shape;
}

static bool is_free(CellSearch *search, int64_t index)
{
    return has_room(search->context, search->node, search->placement, shape_in_cell(search, index));
}

static void mark_cells_under(CellSearch *search, const Shape *obstacle, bool *is_taken,
                             int64_t count)
{
    Box box = shape_bounds(&(Shape){vec_subtract(obstacle->centre, search->corner),
                                    vec_add(obstacle->half, search->shape.half),
                                    obstacle->radius + search->shape.radius});
    Transform to_cells = transform_onto(-0.5, -0.5, 1 / search->cell.x, 1 / search->cell.y);
    Rect cells = rect_around(transform_box(&to_cells, box));
    int64_t right = MIN(cells.x + cells.width, search->columns);
    for (int64_t y = MAX(cells.y, 0); y < cells.y + cells.height && y * search->columns < count;
         y++)
        for (int64_t index = y * search->columns + MAX(cells.x, 0);
             index < MIN(y * search->columns + right, count); index++)
            is_taken[index] =
                is_taken[index] || shape_overlaps(shape_in_cell(search, index), obstacle);
}

/* For each of the first `count` cells, whether a plain body surely fills it. In a crowd, going
 * through the bodies once is far quicker than searching round every cell. */
static bool *find_taken_cells(CellSearch *search, Box area, int64_t count)
{
    bool *is_taken = g_new0(bool, (size_t)count);
    g_autoptr(GArray) contours = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    const GPtrArray *bodies = world_near(search->context->sim, area);
    for (guint i = 0; bodies && i < bodies->len; i++) {
        const Body *body = bodies->pdata[i];
        if (node_collides_as(body->node, search->placement->avoid) &&
            !nodes_are_nested(body->node, search->node) &&
            !obstacles_of_contours(body->node, vicinity_of(&body->shape), contours))
            mark_cells_under(search, &body->shape, is_taken, count);
    }
    return is_taken;
}

static int64_t random_below(Sim *sim, int64_t count)
{
    g_assert(count > 0);
    return (int64_t)(random_fraction(&sim->scene->play.random) * (double)count);
}

/* Random tries are quick while there is room. Then all cells are tried, so none is missed. */
static bool find_free_cell(const Context *context, const Node *node, const Placement *placement,
                           Vec *centre)
{
    Box area = world_area(context, placement->within);
    CellSearch search = {context, node, placement, node_shape(node), {area.left, area.top}};
    Box own = node_scene_bounds(node);
    search.cell = placement->cell > 0
                      ? (Vec){placement->cell, placement->cell}
                      : (Vec){greater(own.right - own.left, 1), greater(own.bottom - own.top, 1)};
    search.columns = floor_to_int((area.right - area.left) / search.cell.x + SHAPE_SKIN);
    search.count =
        search.columns * floor_to_int((area.bottom - area.top) / search.cell.y + SHAPE_SKIN);

    bool is_found = false;
    for (int i = 0; i < RANDOM_TRIES && search.count > 0 && !is_found; i++) {
        is_found = is_free(&search, random_below(context->sim, search.count));
        *centre = search.shape.centre;
    }
    if (is_found || search.count <= 0)
        return is_found;

    int64_t count = MIN(search.count, MOST_CELLS_SEARCHED);
    if (!tick_budget_spend(context->sim, count))
        return false;
    g_autofree bool *is_taken = find_taken_cells(&search, area, count);
    int64_t free_count = 0;
    for (int64_t index = 0; index < count; index++)
        if (!is_taken[index] && is_free(&search, index) &&
            random_below(context->sim, ++free_count) == 0)
            *centre = search.shape.centre;
    return free_count > 0;
}

/* Tries squares round the node, ever larger and then ever coarser, until they hold all of the
 * playing area. */
static bool move_to_nearest_room(const Context *context, Node *node, const Placement *placement)
{
    enum { FINEST_STEPS = 48 };
    Shape shape = node_shape(node);
    Vec start = shape.centre;
    Box area = world_area(context, NULL);
    double furthest = greater(greater(start.x - area.left, area.right - start.x),
                              greater(start.y - area.top, area.bottom - start.y));
    double step = greater(floor((lesser(shape.half.x, shape.half.y) + shape.radius) / 2), 1);
    for (int steps = 0; steps == 0 || (steps - 1) * step <= furthest; steps++) {
        if (steps > FINEST_STEPS) {
            steps = FINEST_STEPS / 2 + 1;
            step *= 2;
        }
        for (int i = 0; i <= 8 * steps; i++) { /* from the middles of the sides to the corners */
            int aside = (i / 4 + 1) / 2 * (i / 4 % 2 ? 1 : -1);
            Vec out = direction_vector((Direction)((i + UP) % DIRECTION_COUNT));
            Vec shift = vec_scale(
                (Vec){out.x * steps + out.y * aside, out.y * steps + out.x * aside}, step);
            shape.centre = vec_add(start, shift);
            if (has_room(context, node, placement, &shape)) {
                world_shift(node, shift);
                return true;
            }
        }
    }
    return false;
}

static bool move_to_anchor(const Context *context, Node *node, const Placement *placement)
{
    Vec here = node_shape(node).centre;
    Vec there = here;
    if (placement->within && !find_free_cell(context, node, placement, &there))
        return false;
    if (placement->at == NAME_POINTER) {
        world_point(context, NAME_POINTER, here, &there);
    } else if (placement->at || placement->named_at) {
        /* Never the one just touched, so two portals of one name lead to each other. */
        g_autoptr(GPtrArray) anchors =
            placement->at
                ? world_select(context, (Name[]){placement->at, NULL})
                : world_select_by_text(context, evaluate_text(context, placement->named_at));
        g_ptr_array_remove(anchors, node);
        if (anchors->len > 1)
            g_ptr_array_remove(anchors, context->other);
        if (anchors->len == 0)
            return false;
        const Node *anchor =
            anchors->pdata[anchors->len > 1 ? random_below(context->sim, anchors->len) : 0];
        there = node_shape(anchor).centre;
        touches_assume(context->sim, node, anchor);
    }
    world_shift(node, vec_subtract(there, here));
    return true;
}

static void set_velocity(const Context *context, Node *node, const Placement *placement)
{
    Vec here = node_shape(node).centre;
    Vec goal = here;
    if (placement->toward)
        world_point(context, placement->toward, here, &goal);
    Vec way = world_to_parent(node, vec_subtract(goal, here));
    Vec current = {node->now.vx, node->now.vy};
    if (placement->angle)
        node->state.heading = vec_from_degrees(evaluate(context, placement->angle));
    else if (vec_length(way) > SHAPE_SKIN)
        node->state.heading = way;
    else if (!placement->speed)
        return;
    else if (vec_length(current) > SHAPE_SKIN)
        node->state.heading = current;
    double speed = evaluate_or(context, placement->speed, vec_length(current));
    Vec velocity = vec_scale(node->state.heading, speed / vec_length(node->state.heading));
    node->now.vx = velocity.x;
    node->now.vy = velocity.y;
}

bool placement_apply(const Context *context, Node *node, const Placement *placement)
{
    Vec before = {node->now.x, node->now.y};
    bool has_anchor = placement->at || placement->named_at || placement->within;
    double x = evaluate_or(context, placement->x, has_anchor ? 0 : before.x);
    double y = evaluate_or(context, placement->y, has_anchor ? 0 : before.y);
    if (!node->parent || (has_anchor && !move_to_anchor(context, node, placement)))
        return false;
    node->now.x = x + (has_anchor ? node->now.x : 0);
    node->now.y = y + (has_anchor ? node->now.y : 0);
    if ((placement->avoid || placement->over) && !placement->within &&
        !move_to_nearest_room(context, node, placement)) {
        node->now.x = before.x;
        node->now.y = before.y;
        return false;
    }
    set_velocity(context, node, placement);
    behaviours_restart_from_here(node, before);
    world_changed(context->sim, node, true);
    return true;
}
