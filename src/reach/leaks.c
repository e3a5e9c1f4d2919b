#include "reach/leaks.h"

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
            int column = cell % grid->columns + (int)direction_vector(side).x;
            int row = cell / grid->columns + (int)direction_vector(side).y;
            int next = row * grid->columns + column;
            if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) {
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

    /* In the order of the search, so that each area is met at its gap. */
    for (guint i = 0; i < search->steps->len; i++) {
        Vec centre = search_shape(search, search_step(search, i)->state.position).centre;
        int cell = grid_index(&reach->grid, centre);
        if (art_at(&known, cell) != ART_BARE)
            continue;
        if (i == 0) /* the level draws no floor */
            return;
        follow_bare_area(&known, cell);
    }
}
