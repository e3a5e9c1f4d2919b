#include "sim/routes.h"

#include <string.h>

#include "sim/lattice.h"
#include "sim/tick_budget.h"

enum { MOST_SEARCHES = 32 };

/* A breadth-first search that can be taken up again. */
typedef struct {
    Lattice *lattice;
    Rect start;      /* the points round the target */
    uint32_t *steps; /* from there to each point, plus 1; 0 if the search has not come to it */
    GArray *reached; /* the points' indexes, in order */
    guint expanded;
    uint64_t last_used;
} Search;

struct Routes {
    GPtrArray *searches;
};

static void search_free(void *data)
{
    Search *search = data;
    lattice_unref(search->lattice);
    g_free(search->steps);
    g_array_unref(search->reached);
    g_free(search);
}

void routes_free(Routes *routes)
{
    if (routes)
        g_ptr_array_unref(routes->searches);
    g_free(routes);
}

static void reach(Search *search, int x, int y, uint32_t steps)
{
    guint index = lattice_index(search->lattice, x, y);
    search->steps[index] = steps;
    g_array_append_val(search->reached, index);
}

static void restart(Search *search, Rect start)
{
    for (guint i = 0; i < search->reached->len; i++)
        search->steps[g_array_index(search->reached, guint, i)] = 0;
    search->expanded = g_array_set_size(search->reached, 0)->len;
    search->start = start;
    Rect inside = rect_intersect(start, search->lattice->key.points);
    for (int y = inside.y; y < inside.y + inside.height; y++)
        for (int x = inside.x; x < inside.x + inside.width; x++)
            reach(search, x, y, 1);
}

/* 0 if the point is not free, or there is no way from it. */
static uint32_t steps_from(Sim *sim, Search *search, int x, int y)
{
    Lattice *lattice = search->lattice;
    Rect all = lattice->key.points;
    if (!lattice_is_free(sim, lattice, x, y))
        return 0;
    const uint32_t *wanted = &search->steps[lattice_index(lattice, x, y)];
    while (!*wanted && search->expanded < search->reached->len &&
           tick_budget_spend(sim, DIRECTION_COUNT)) {
        guint index = g_array_index(search->reached, guint, search->expanded++);
        for (Direction side = 0; side < DIRECTION_COUNT; side++) {
            int next_x = all.x + (int)index % all.width + (side == RIGHT) - (side == LEFT);
            int next_y = all.y + (int)index / all.width + (side == DOWN) - (side == UP);
            if (lattice_is_free(sim, lattice, next_x, next_y) &&
                !search->steps[lattice_index(lattice, next_x, next_y)])
                reach(search, next_x, next_y, search->steps[index] + 1);
        }
    }
    return *wanted;
}

static bool is_same_rect(Rect a, Rect b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* A search that no chaser has used in this tick is turned to the new start, since its target has
 * most likely moved there. */
static Search *search_for(Sim *sim, const LatticeKey *key, Rect start)
{
    if (!sim->routes)
        sim->routes =
            g_memdup2(&(Routes){g_ptr_array_new_with_free_func(search_free)}, sizeof(Routes));
    GPtrArray *all = sim->routes->searches;
    Lattice *lattice = NULL;
    Search *unused = NULL;
    for (guint i = 0; i < all->len; i++) {
        Search *search = all->pdata[i];
        if (!lattice_keys_equal(&search->lattice->key, key))
            continue;
        lattice = search->lattice;
        if (is_same_rect(search->start, start))
            return search;
        unused = search->last_used < sim->ticks_run ? search : unused;
    }
    if (!unused) {
        size_t count = (size_t)key->points.width * (size_t)key->points.height;
        Search fresh = {lattice ? lattice_ref(lattice) : lattice_create(key),
                        .steps = g_new0(uint32_t, count),
                        .reached = g_array_new(FALSE, FALSE, sizeof(guint))};
        tick_budget_spend(sim, (int64_t)count / 16);
        if (all->len == MOST_SEARCHES)
            g_ptr_array_remove_index(all, 0);
        g_ptr_array_add(all, unused = g_memdup2(&fresh, sizeof fresh));
    }
    restart(unused, start);
    return unused;
}

/* Begins again every search on a lattice whose walls have changed. */
static void follow_walls(Sim *sim, Lattice *lattice)
{
    bool has_changed = lattice_follow_walls(sim, lattice);
    for (guint i = 0; has_changed && i < sim->routes->searches->len; i++) {
        Search *search = sim->routes->searches->pdata[i];
        if (search->lattice == lattice)
            restart(search, search->start);
    }
}

/* The one, two or four points that a place, in units of the lattice, lies on or between. */
static Rect points_round(Vec at)
{
    const double slack = 1e-4;
    int left = floor_to_int(at.x + slack);
    int top = floor_to_int(at.y + slack);
    return (Rect){left, top, 1 + (at.x - left > slack), 1 + (at.y - top > slack)};
}

static bool are_all_free(Sim *sim, Lattice *lattice, Rect points)
{
    bool are_free = true;
    for (int y = points.y; y < points.y + points.height; y++)
        for (int x = points.x; x < points.x + points.width; x++)
            are_free = are_free && lattice_is_free(sim, lattice, x, y);
    return are_free;
}

/* The point to head for: of those within one step, the nearest to the target that can be reached in
 * a straight line. A node that is pressed against a corner first makes for the nearest free point.
 */
static bool choose_point(Sim *sim, Search *search, Vec at, Vec *point)
{
    Rect here = points_round(at);
    Rect near = {here.x - (here.width == 1), here.y - (here.height == 1), 4 - here.width,
                 4 - here.height};
    bool is_cornered = !are_all_free(sim, search->lattice, here);
    double least = INFINITY;
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width; x++) {
            Rect span = {MIN(x, here.x), MIN(y, here.y),
                         here.width + (x < here.x || x >= here.x + here.width),
                         here.height + (y < here.y || y >= here.y + here.height)};
            uint32_t steps = is_cornered || are_all_free(sim, search->lattice, span)
                                 ? steps_from(sim, search, x, y)
                                 : 0;
            double apart = vec_length((Vec){x - at.x, y - at.y});
            double cost = is_cornered ? apart : steps + apart / 4;
            if (steps > 0 && cost < least) {
                least = cost;
                *point = (Vec){x, y};
            }
        }
    }
    return !isinf(least);
}

bool routes_follow(Sim *sim, const Node *node, const Name *around, Vec goal, double distance,
                   Vec *motion)
{
    Shape shape = node_shape(node);
    LatticeKey key = lattice_key(sim, &shape, around, goal);
    if (rect_is_empty(key.points))
        return false;
    Search *search = search_for(sim, &key, points_round(lattice_units(&key, goal)));
    search->last_used = sim->ticks_run;
    follow_walls(sim, search->lattice);

    Vec place = shape.centre;
    enum { MOST_LEGS = 16 };
    for (int leg = 0; leg < MOST_LEGS && distance > SHAPE_SKIN; leg++) {
        Vec at = lattice_units(&key, place);
        Vec apart = vec_subtract(lattice_units(&key, goal), at);
        Vec point = at;
        if ((fabs(apart.x) <= 1 && fabs(apart.y) <= 1) || !choose_point(sim, search, at, &point))
            break;
        Vec way = vec_subtract(lattice_place(&key, point), place);
        double length = vec_length(way);
        if (length < SHAPE_SKIN)
            break;
        place = vec_add(place, vec_scale(way, lesser(distance / length, 1)));
        distance -= length;
    }
    *motion = vec_subtract(place, shape.centre);
    return !vec_is_zero(*motion);
}
