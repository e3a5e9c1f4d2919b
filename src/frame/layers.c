#include "frame/layers.h"

#include "frame/blocks.h"

/* In pixels of the frame, for the side of a cell or of a repeating image. */
static const double SMALLEST_UNBAKED = 8;
static const double SMALLEST_ANIMATED = 2;

static double seen_side(const Pen *pen, double width, double height)
{
    return lesser(width * vec_length(pen->transform.x_axis),
                  height * vec_length(pen->transform.y_axis));
}

static double seen_cell_side(const Pen *pen, const Map *map)
{
    return seen_side(pen, map->projection.cell.width, map->projection.cell.height);
}

/* When a pixel holds several cells along each side, one in that many stands for them all. */
static int stride_for(double side)
{
    return MAX(1, floor_to_int(lesser(1 / side, 1 << 20)));
}

static void draw_tile(Stage *stage, const Pen *pen, const Tile *tile, Box box, Cell flips)
{
    const Art *art = tile->animation ? stage_animate(stage, tile->animation, 0) : &tile->art;
    if (art->image && art->coverage == COVERAGE_EMPTY)
        return;
    Size size = art->image ? (Size){art->region.width, art->region.height} : tile->size;
    Transform place = tileset_place(tile->tileset, size, box, flips);
    stage_art(stage, pen, art, &place);
}

static void draw_cell(Stage *stage, const Pen *pen, const Map *map, Rect at, Cell cell)
{
    const Tile *tile = map_tile(map, cell);
    if (at.width == 1) {
        Box box = tile_box(tile, projection_cell_box(&map->projection, at.x, at.y));
        draw_tile(stage, pen, tile, box, cell);
    } else {
        Transform place = transform_onto_box(projection_bounds(&map->projection, at));
        stage_art(stage, pen, &tile->art, &place);
    }
}

/* The positions from `start` for `length` that are multiples of a stride, in either direction. */
typedef struct {
    int first, step, count;
} Run;

static Run run_over(int start, int length, int stride, bool is_backwards)
{
    int first = floor_divide(start, stride);
    int last = floor_divide(start + length - 1, stride);
    return is_backwards ? (Run){last * stride, -stride, last - first + 1}
                        : (Run){first * stride, stride, last - first + 1};
}

static void draw_row(Stage *stage, const Pen *pen, const Node *node, Run across, int y)
{
    int stride = abs(across.step);
    int chunk_x = G_MININT;
    const Cell *row = NULL;
    for (int i = 0, x = across.first; i < across.count; i++, x += across.step) {
        if (floor_divide(x, CHUNK_SIDE) != chunk_x) {
            chunk_x = floor_divide(x, CHUNK_SIDE);
            row = tile_grid_chunk_row(node->tile_layer.grid, chunk_x, y);
        }
        Cell cell = row ? row[x - chunk_x * CHUNK_SIDE] : 0;
        if (cell)
            draw_cell(stage, pen, node->tile_layer.map, (Rect){x, y, stride, stride}, cell);
    }
}

static void draw_cells(Stage *stage, const Pen *pen, const void *layer)
{
    const Node *node = layer;
    const Map *map = node->tile_layer.map;
    Box seen;
    if (!stage_visible_box(stage, pen, &seen))
        return;
    Rect cells =
        rect_intersect(map_cells_reaching(map, seen), tile_grid_extent(node->tile_layer.grid));
    if (rect_is_empty(cells))
        return;

    int stride = stride_for(seen_cell_side(pen, map));
    Run across = run_over(cells.x, cells.width, stride, map->projection.draws_leftwards);
    Run down = run_over(cells.y, cells.height, stride, map->projection.draws_upwards);
    for (int i = 0; i < down.count; i++)
        draw_row(stage, pen, node, across, down.first + i * down.step);
}

void draw_tile_layer(Stage *stage, const Pen *pen, const Node *node)
{
    double side = seen_cell_side(pen, node->tile_layer.map);
    BlockSource source = {tile_grid_serial(node->tile_layer.grid),
                          .is_frozen = side < SMALLEST_ANIMATED, .draw = draw_cells, .layer = node};
    if (side < SMALLEST_UNBAKED)
        blocks_draw(stage, pen, &source);
    else
        draw_cells(stage, pen, node);
}

static void draw_repeats(Stage *stage, const Pen *pen, const void *layer)
{
    const Node *node = layer;
    Box seen;
    if (!stage_visible_box(stage, pen, &seen))
        return;
    Vec size = {node->now.width, node->now.height};
    bool repeats_x = node->image_layer.repeats_x;
    bool repeats_y = node->image_layer.repeats_y;
    size.x *= repeats_x ? stride_for(size.x * vec_length(pen->transform.x_axis)) : 1;
    size.y *= repeats_y ? stride_for(size.y * vec_length(pen->transform.y_axis)) : 1;

    Rect copies = rect_around(
        (Box){repeats_x ? seen.left / size.x : 0, repeats_y ? seen.top / size.y : 0,
              repeats_x ? seen.right / size.x : 1, repeats_y ? seen.bottom / size.y : 1});
    for (int y = copies.y; y < copies.y + copies.height; y++) {
        for (int x = copies.x; x < copies.x + copies.width; x++) {
            Transform place = transform_onto(x * size.x, y * size.y, size.x, size.y);
            stage_art(stage, pen, &node->image_layer.art, &place);
        }
    }
}

void draw_image_layer(Stage *stage, const Pen *pen, const Node *node)
{
    const Image *image = node->image_layer.art.image;
    if (node->now.width <= 0 || node->now.height <= 0)
        return;
    if (!image) {
        Transform place = transform_onto(0, 0, node->now.width, node->now.height);
        stage_art(stage, pen, &node->image_layer.art, &place);
    } else if (node->image_layer.repeats_x && node->image_layer.repeats_y &&
               seen_side(pen, node->now.width, node->now.height) < SMALLEST_UNBAKED) {
        BlockSource source = {image->serial, image_rect(image), .draw = draw_repeats,
                              .layer = node};
        blocks_draw(stage, pen, &source);
    } else {
        draw_repeats(stage, pen, node);
    }
}

void draw_tile_object(Stage *stage, const Pen *pen, const Node *node)
{
    draw_tile(stage, pen, node->tile_object.tile, (Box){0, 0, node->now.width, node->now.height},
              node->tile_object.flips);
}
