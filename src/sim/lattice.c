#include "sim/lattice.h"

#include <string.h>

#include "sim/mover.h"
#include "sim/obstacles.h"

/* In points. The window moves in large steps, since each move makes a new lattice. */
enum { WINDOW_SIDE = 512, WINDOW_STEP = 128 };

/* A node or a layer of tiles, as far as collision cares. It is compared as bytes. */
typedef struct {
    uint64_t serial;
    Box box;
    Transform place;
} WallRecord;

static Rect points_in(const LatticeKey *key, Box box)
{
    Vec low = lattice_units(key, (Vec){box.left, box.top});
    Vec high = lattice_units(key, (Vec){box.right, box.bottom});
    return rect_around((Box){low.x, low.y, high.x + 1, high.y + 1});
}

LatticeKey lattice_key(Sim *sim, const Shape *body, const Name *walls, Vec middle)
{
    const double finest = 2;
    Vec half = {body->half.x + body->radius, body->half.y + body->radius};
    LatticeKey key = {.spacing = half, .walls = walls};
    const Node *map = sim->first_map;
    if (map) {
        Transform place = node_scene_transform(map);
        Size cell = map->map->projection.cell;
        key.origin = place.origin;
        key.spacing = (Vec){cell.width * vec_length(place.x_axis) / 2,
                            cell.height * vec_length(place.y_axis) / 2};
    }
    key.spacing = (Vec){greater(key.spacing.x, finest), greater(key.spacing.y, finest)};

    /* Bodies at neighbouring points must meet, or a thin wall could lie between them. */
    key.half =
        (Vec){greater(half.x, key.spacing.x / 2 + 0.01), greater(half.y, key.spacing.y / 2 + 0.01)};

    Vec at = vec_scale(lattice_units(&key, middle), 1.0 / WINDOW_STEP);
    const double furthest = 1 << 20;
    key.points =
        (Rect){floor_to_int(CLAMP(at.x, -furthest, furthest) + 0.5) * WINDOW_STEP - WINDOW_SIDE / 2,
               floor_to_int(CLAMP(at.y, -furthest, furthest) + 0.5) * WINDOW_STEP - WINDOW_SIDE / 2,
               WINDOW_SIDE, WINDOW_SIDE};
    if (map || !sim->camera_owner) {
        Box area = world_area(&(Context){sim}, NULL);
        key.points = rect_intersect(
            key.points, points_in(&key, map ? box_union(area, node_scene_bounds(map)) : area));
    }
    return key;
}

static size_t size_of_list(const Name *names)
{
    return (g_strv_length((char **)names) + 1) * sizeof(Name);
}

bool lattice_keys_equal(const LatticeKey *a, const LatticeKey *b)
{
    const Name *first = a->walls;
    const Name *second = b->walls;
    for (; *first && *first == *second; second++)
        first++;
    return *first == *second && memcmp(a, b, offsetof(LatticeKey, walls)) == 0;
}

Lattice *lattice_create(const LatticeKey *key)
{
    Lattice *lattice = g_rc_box_new0(Lattice);
    lattice->key = *key;
    lattice->key.walls = g_memdup2(key->walls, size_of_list(key->walls));
    lattice->states = g_new0(uint8_t, (size_t)key->points.width * (size_t)key->points.height);
    lattice->nodes = g_array_new(FALSE, FALSE, sizeof(WallRecord));
    lattice->layers = g_array_new(FALSE, FALSE, sizeof(WallRecord));
    return lattice;
}

Lattice *lattice_ref(Lattice *lattice)
{
    return g_rc_box_acquire(lattice);
}

static void release(void *data)
{
    Lattice *lattice = data;
    g_free((Name *)lattice->key.walls);
    g_free(lattice->states);
    g_array_unref(lattice->nodes);
    g_array_unref(lattice->layers);
}

void lattice_unref(Lattice *lattice)
{
    g_rc_box_release_full(lattice, release);
}

PointState lattice_test(Sim *sim, const Lattice *lattice, int x, int y)
{
    Shape body = {lattice_place(&lattice->key, (Vec){x, y}), lattice->key.half};
    GArray *found = g_array_set_size(sim->obstacles, 0);
    obstacles_named(sim, NULL, lattice->key.walls, vicinity_of(&body), found);
    for (guint i = 0; i < found->len; i++) {
        const Obstacle *wall = &g_array_index(found, Obstacle, i);
        if (!(wall->node && mover_can_be_blocked(wall->node)) &&
            shape_overlaps(&body, &wall->shape))
            return POINT_BLOCKED;
    }
    return POINT_FREE;
}

static void forget_points_near(Lattice *lattice, Box wall)
{
    Vec half = lattice->key.half;
    Rect near =
        rect_intersect(lattice->key.points,
                       points_in(&lattice->key, (Box){wall.left - half.x, wall.top - half.y,
                                                      wall.right + half.x, wall.bottom + half.y}));
    for (int y = near.y; !rect_is_empty(near) && y < near.y + near.height; y++)
        memset(&lattice->states[lattice_index(lattice, near.x, y)], POINT_UNTESTED,
               (size_t)near.width);
}

/* Replaces `*old` by `fresh`, and forgets the points near each record that is in only one of them.
 */
static bool take_records(Lattice *lattice, GArray **old, GArray *fresh)
{
    bool has_changed = false;
    for (guint i = 0; i < MAX((*old)->len, fresh->len); i++) {
        const WallRecord *a = i < (*old)->len ? &g_array_index(*old, WallRecord, i) : NULL;
        const WallRecord *b = i < fresh->len ? &g_array_index(fresh, WallRecord, i) : NULL;
        /* Equal numbers with unlike bytes cost only a needless test. */
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
        if (a && b && memcmp(a, b, sizeof *a) == 0)
            continue;
        has_changed = true;
        if (a)
            forget_points_near(lattice, a->box);
        if (b)
            forget_points_near(lattice, b->box);
    }
    g_array_unref(*old);
    *old = fresh;
    return has_changed;
}

bool lattice_follow_walls(Sim *sim, Lattice *lattice)
{
    if (lattice->followed_at == sim->ticks_run)
        return false;
    lattice->followed_at = sim->ticks_run;
    const LatticeKey *key = &lattice->key;
    Vec low = vec_subtract(lattice_place(key, (Vec){key->points.x, key->points.y}), key->half);
    Vec high = vec_add(lattice_place(key, (Vec){key->points.x + key->points.width,
                                                key->points.y + key->points.height}),
                       key->half);
    Box area = {low.x, low.y, high.x, high.y};

    GArray *layers = g_array_new(FALSE, FALSE, sizeof(WallRecord));
    for (guint i = 0; i < sim->tile_layers->len; i++) {
        const Node *layer = sim->tile_layers->pdata[i];
        WallRecord record = {tile_grid_serial(layer->tile_layer.grid), area,
                             node_scene_transform(layer)};
        if (!layer->state.is_removed)
            g_array_append_val(layers, record);
    }
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(WallRecord));
    const GPtrArray *bodies = world_near(sim, area);
    for (guint i = 0; bodies && i < bodies->len; i++) {
        const Body *body = bodies->pdata[i];
        if (!node_collides_as(body->node, key->walls) || mover_can_be_blocked(body->node))
            continue;
        WallRecord record = {body->node->state.serial, shape_bounds(&body->shape),
                             node_scene_transform(body->node)};
        g_array_append_val(nodes, record);
    }
    bool have_layers_changed = take_records(lattice, &lattice->layers, layers);
    return take_records(lattice, &lattice->nodes, nodes) || have_layers_changed;
}
