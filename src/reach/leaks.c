#include "reach/leaks.h"

#include "reach/goals.h"

typedef enum { ART_UNKNOWN, ART_DRAWN, ART_BARE, ART_BARE_AND_LISTED } ArtState;

static bool draws_at(const Node *node, Vec point)
{
    Box spot = {point.x, point.y, point.x, point.y};
    if (node->kind != NODE_TILE_LAYER)
        return boxes_meet(node_scene_bounds(node), spot);
    Transform to_scene = node_scene_transform(node);
    Transform to_layer;
    if (!transform_invert(&to_scene, &to_layer))
        return false;
    spot = transform_box(&to_layer, spot);
    const Map *map = node->tile_layer.map;
    Rect cells = map_cells_reaching(map, spot);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            Cell cell = tile_grid_get(node->tile_layer.grid, x, y);
            if (cell & ~CELL_FLAGS &&
                boxes_meet(
                    tile_box(map_tile(map, cell), projection_cell_box(&map->projection, x, y)),
                    spot))
                return true;
        }
    }
    return false;
}

typedef struct {
    Reach *reach;
    GPtrArray *art;  /* the nodes that draw */
    uint8_t *states; /* an ArtState for each cell */
} ArtMap;

static ArtState art_at(const ArtMap *known, int cell)
{
    if (known->states[cell] != ART_UNKNOWN)
        return known->states[cell];
    Vec centre = box_centre(grid_box(&known->reach->grid, cell));
    bool is_drawn = false;
    for (guint i = 0; !is_drawn && i < known->art->len; i++)
        is_drawn = draws_at(known->art->pdata[i], centre);
    return known->states[cell] = is_drawn ? ART_DRAWN : ART_BARE;
}

/* The cell that many columns and rows away, or -1 outside the grid. */
static int cell_beside(const Grid *grid, int cell, int columns, int rows)
{
    int column = cell % grid->columns + columns;
    int row = cell / grid->columns + rows;
    bool is_inside = column >= 0 && row >= 0 && column < grid->columns && row < grid->rows;
    return is_inside ? row * grid->columns + column : -1;
}

static void follow_bare_area(const ArtMap *known, int first)
{
    Reach *reach = known->reach;
    const Grid *grid = &reach->grid;
    g_autoptr(GArray) area = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(area, first);
    known->states[first] = ART_BARE_AND_LISTED;
    bool meets_edge = false;
    for (guint i = 0; i < area->len; i++) {
        int cell = g_array_index(area, int, i);
        for (Direction side = 0; side < DIRECTION_COUNT; side++) {
            Vec step = direction_vector(side);
            int next = cell_beside(grid, cell, (int)step.x, (int)step.y);
            if (next < 0) {
                meets_edge = true;
            } else if (reach->cells[next] && art_at(known, next) == ART_BARE) {
                known->states[next] = ART_BARE_AND_LISTED;
                g_array_append_val(area, next);
            }
        }
    }
    for (guint i = 0; meets_edge && i < area->len; i++)
        reach->cells[g_array_index(area, int, i)] |= CELL_LEAK;
    if (meets_edge)
        g_array_append_vals(reach->leaks, (Box[]){grid_box(grid, first)}, 1);
}

/* Doors cut what the walker reaches into parts, which are numbered from 1. */
enum { PART_DOOR = -1 };

typedef struct {
    int drawn_cells;
    bool meets_door;
} Part;

static void mark_door(const Search *search, const Goal *door, int *numbers)
{
    const Grid *grid = &search->reach->grid;
    Box near = box_widened(door->box, search->shape.half);
    int first = grid_index(grid, (Vec){near.left, near.top});
    int last = grid_index(grid, (Vec){near.right, near.bottom});
    for (int row = first / grid->columns; row <= last / grid->columns; row++) {
        for (int column = first % grid->columns; column <= last % grid->columns; column++) {
            int cell = row * grid->columns + column;
            Shape walker = {box_centre(grid_box(grid, cell)), search->shape.half};
            if (goal_is_touched(door, shape_bounds(&walker)))
                numbers[cell] = PART_DOOR;
        }
    }
}

static Part follow_part(const ArtMap *known, int first, int number, int *numbers)
{
    const Grid *grid = &known->reach->grid;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(cells, first);
    numbers[first] = number;
    Part part = {0};
    for (guint i = 0; i < cells->len; i++) {
        int cell = g_array_index(cells, int, i);
        part.drawn_cells += art_at(known, cell) == ART_DRAWN;
        for (int around = 0; around < 9; around++) {
            int next = cell_beside(grid, cell, around % 3 - 1, around / 3 - 1);
            part.meets_door |= next >= 0 && numbers[next] == PART_DOOR;
            if (next >= 0 && known->reach->cells[next] && numbers[next] == 0) {
                numbers[next] = number;
                g_array_append_val(cells, next);
            }
        }
    }
    return part;
}

/* For each cell, whether it is under a door or behind one. A door often fills a corridor that runs
 * on to the end of the art, and no player gets past it. If the walker starts on that door, it can
 * step off either way; the level is then the side that has more art. The caller frees it. */
static bool *cells_behind_doors(const Search *search, const ArtMap *known, int start)
{
    const Reach *reach = search->reach;
    int count = (int)grid_count(&reach->grid);
    g_autofree int *numbers = g_new0(int, (size_t)count);
    for (guint i = 0; i < reach->goals->len; i++)
        if (reach_goal(reach, i)->kind == GOAL_DOOR)
            mark_door(search, reach_goal(reach, i), numbers);
    g_autoptr(GArray) parts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Part)), 1);
    int largest = 0;
    for (int cell = 0; cell < count; cell++) {
        if (!reach->cells[cell] || numbers[cell] != 0)
            continue;
        Part part = follow_part(known, cell, (int)parts->len, numbers);
        if (part.drawn_cells > g_array_index(parts, Part, largest).drawn_cells)
            largest = (int)parts->len;
        g_array_append_val(parts, part);
    }
    bool *is_behind = g_new(bool, (size_t)count);
    for (int cell = 0; cell < count; cell++) {
        int number = numbers[cell];
        is_behind[cell] = number == PART_DOOR || (number != largest && number != numbers[start] &&
                                                  g_array_index(parts, Part, number).meets_door);
    }
    return is_behind;
}

void leaks_find(const Search *search, const Sim *sim)
{
    Reach *reach = search->reach;
    g_array_set_size(reach->leaks, 0);
    for (size_t i = 0; i < grid_count(&reach->grid); i++)
        reach->cells[i] &= (uint8_t)~CELL_LEAK;
    g_autoptr(GPtrArray) art = g_ptr_array_new();
    for (guint i = 0; i < sim->nodes->len; i++) {
        Node *node = sim->nodes->pdata[i];
        bool is_art = node->kind == NODE_TILE_LAYER
                          ? !node->tile_layer.holds_values
                          : node->kind == NODE_IMAGE_LAYER || node->kind == NODE_TILE_OBJECT;
        if (is_art && node_is_shown(node))
            g_ptr_array_add(art, node);
    }
    g_autofree uint8_t *states = g_malloc0(grid_count(&reach->grid));
    ArtMap known = {reach, art, states};
    g_autofree bool *is_behind_door = NULL;
    int start = grid_index(&reach->grid,
                           search_shape(search, search_step(search, 0)->state.position).centre);

    /* In the order of the search, so that each area is met at its gap. */
    for (guint i = 0; i < search->steps->len; i++) {
        Vec centre = search_shape(search, search_step(search, i)->state.position).centre;
        int cell = grid_index(&reach->grid, centre);
        if (art_at(&known, cell) != ART_BARE)
            continue;
        if (i == 0) /* the level draws no floor */
            return;
        if (!is_behind_door)
            is_behind_door = cells_behind_doors(search, &known, start);
        if (!is_behind_door[cell])
            follow_bare_area(&known, cell);
    }
}
