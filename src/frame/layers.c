#include "frame/layers.h"

#include "frame/average.h"
#include "frame/blocks.h"
#include "scene/layout.h"

/* In pixels of the frame, for the side of a cell or of a repeating image. */
static const double SMALLEST_UNBAKED = 8;
static const double SMALLEST_ANIMATED = 2;

static double side_in_frame(const Pen *pen, double width, double height)
{
    return lesser(width * vec_length(pen->transform.x_axis),
                  height * vec_length(pen->transform.y_axis));
}

static double cell_side_in_frame(const Pen *pen, const Map *map)
{
    return side_in_frame(pen, map->projection.cell.width, map->projection.cell.height);
}

/* When items are smaller than a pixel, only one in this many is drawn, enlarged to fill the gap. */
static int stride_for(double side)
{
    return MAX(1, floor_to_int(lesser(1 / side, 1 << 20)));
}

static inline void draw_tile(Stage *stage, const Pen *pen, const Tile *tile, Box box, Cell flips,
                             bool may_be_thin)
{
    const Art *art = tile->animation ? stage_animate(stage, tile->animation, 0) : &tile->art;
    if (art->image && art->coverage == COVERAGE_EMPTY)
        return;
    const Tileset *tileset = tile->tileset;
    if (!may_be_thin && !(flips & CELL_FLAGS) && vec_is_zero(tileset->offset) &&
        !tileset->keeps_aspect && box.left < box.right && box.top < box.bottom) {
        stage_art_in_box(stage, pen, art, &box);
        return;
    }
    Size size = art->image ? (Size){art->region.width, art->region.height} : tile->size;
    Transform place = tileset_place(tileset, size, box, flips);
    (may_be_thin ? stage_thin_art : stage_art)(stage, pen, art, &place);
}

void draw_cell(Stage *stage, const Pen *pen, const Map *map, Rect at, Cell cell)
{
    const Tile *tile = map_tile(map, cell);
    if (at.width == 1) {
        Box box = tile_box(tile, projection_cell_box(&map->projection, at.x, at.y));
        draw_tile(stage, pen, tile, box, cell, false);
    } else {
        Box box = projection_bounds(&map->projection, at);
        stage_art_in_box(stage, pen, &tile->art, &box);
    }
}

typedef struct {
    Stage *stage;
    const Pen *pen;
    const Node *node;
    int stride;
    CellVisitor visit; /* which is called instead of drawing, unless NULL */
    void *context;
} Scan;

/* How many steps stay within the chunk, from `at` within it. */
static int steps_in_chunk(int at, int step)
{
    return step == 0 ? G_MAXINT : (step > 0 ? CHUNK_SIDE - 1 - at : at) / abs(step) + 1;
}

/* It goes a chunk at a time, since most of a sparse layer is empty cells or no chunk at all. */
static void draw_run(void *context, CellRun run)
{
    const Scan *scan = context;
    scan->stage->cells_visited += run.count;
    if (scan->stage->cells_visited > LIMIT_VIEW_CELLS || stage_is_full(scan->stage))
        return;
    ptrdiff_t step = (ptrdiff_t)run.dy * CHUNK_SIDE + run.dx;
    for (int done = 0, count = 0; done < run.count; done += count) {
        int x = run.x + done * run.dx;
        int y = run.y + done * run.dy;
        int chunk_x = floor_divide(x, CHUNK_SIDE);
        int column = x - chunk_x * CHUNK_SIDE;
        int across = steps_in_chunk(column, run.dx);
        int down = steps_in_chunk(y - floor_divide(y, CHUNK_SIDE) * CHUNK_SIDE, run.dy);
        count = MIN(run.count - done, MIN(across, down));
        const Cell *row = tile_grid_chunk_row(scan->node->tile_layer.grid, chunk_x, y);
        for (int i = 0; row && i < count; i++) {
            Cell cell = row[column + i * step];
            if (!cell)
                continue;
            Rect at = {x + i * run.dx, y + i * run.dy, scan->stride, scan->stride};
            if (scan->visit)
                scan->visit(scan->context, at.x, at.y, cell);
            else
                draw_cell(scan->stage, scan->pen, scan->node->tile_layer.map, at, cell);
        }
    }
}

static void scan_cells(Scan scan)
{
    const Map *map = scan.node->tile_layer.map;
    scan.stride = stride_for(cell_side_in_frame(scan.pen, map));
    Box seen;
    if (scan.stage->cells_visited <= LIMIT_VIEW_CELLS &&
        stage_visible_box(scan.stage, scan.pen, &seen))
        projection_scan(&map->projection, map_reach(map, scan.node->tile_layer.grid, seen),
                        tile_grid_extent(scan.node->tile_layer.grid), scan.stride, draw_run, &scan);
}

static void draw_cells(Stage *stage, const Pen *pen, const void *layer)
{
    scan_cells((Scan){stage, pen, layer});
}

bool visit_cells_in_view(Stage *stage, const Pen *pen, const Node *layer, CellVisitor visit,
                         void *context)
{
    if (cell_side_in_frame(pen, layer->tile_layer.map) < SMALLEST_ANIMATED)
        return false;
    scan_cells((Scan){stage, pen, layer, .visit = visit, .context = context});
    return true;
}

static void draw_averaged(Stage *stage, const Pen *pen, const void *layer)
{
    const Node *node = layer;
    const Map *map = node->tile_layer.map;
    g_autoptr(GArray) large = average_cells(stage, pen, map, node->tile_layer.grid);
    for (guint i = 0; i < large->len && !stage_is_full(stage); i++) {
        LargeTile each = g_array_index(large, LargeTile, i);
        const Tile *tile = map_tile(map, each.cell);
        draw_tile(stage, pen, tile,
                  tile_box(tile, projection_cell_box(&map->projection, each.x, each.y)), each.cell,
                  true);
    }
}

/* The part of the layer's plane that its tiles may cover. */
static Box reach_of(const Node *layer, int stride)
{
    const Map *map = layer->tile_layer.map;
    Rect cells = tile_grid_extent(layer->tile_layer.grid);
    /* Where cells are slanted, their boxes stick out of the bounds by less than one cell. */
    int spare = map->projection.orientation != ORIENTATION_ORTHOGONAL;
    cells = (Rect){cells.x - spare, cells.y - spare, cells.width + stride - 1 + 2 * spare,
                   cells.height + stride - 1 + 2 * spare};
    Box box = projection_bounds(&map->projection, cells);
    Box overhang = map_overhang(map, layer->tile_layer.grid);
    return (Box){box.left - overhang.left, box.top - overhang.top, box.right + overhang.right,
                 box.bottom + overhang.bottom};
}

Box tile_layer_bounds(const Pen *pen, const Node *node)
{
    return reach_of(node, stride_for(cell_side_in_frame(pen, node->tile_layer.map)));
}

void draw_tile_layer(Stage *stage, const Pen *pen, const Node *node)
{
    if (rect_is_empty(tile_grid_extent(node->tile_layer.grid)))
        return;
    double side = cell_side_in_frame(pen, node->tile_layer.map);
    if (!(side < SMALLEST_UNBAKED)) {
        draw_cells(stage, pen, node);
        return;
    }
    bool averages = side < 1 && !stage->sampling.skips_averaging;
    BlockSource source = {tile_grid_serial(node->tile_layer.grid),
                          .reach = reach_of(node, averages ? 1 : stride_for(side)),
                          .is_frozen = side < SMALLEST_ANIMATED,
                          .draw = averages ? draw_averaged : draw_cells, .layer = node};
    blocks_draw(stage, pen, &source);
}

/* How many copies of a small image to join along one side, so that it is worth a quad. */
static int copies_to_join(int texels, double pixels)
{
    enum { SMALL = 32, WANTED_PIXELS = 128, MOST_TEXELS = 512 };
    if (!(pixels < SMALL))
        return 1;
    return MAX(1, (int)(lesser(WANTED_PIXELS / pixels, (double)MOST_TEXELS / texels)));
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
    Vec scale = {vec_length(pen->transform.x_axis), vec_length(pen->transform.y_axis)};
    const Art *art = &node->image_layer.art;
    if (art->coverage == COVERAGE_EMPTY)
        return;
    Size joined = {repeats_x ? copies_to_join(art->region.width, size.x * scale.x) : 1,
                   repeats_y ? copies_to_join(art->region.height, size.y * scale.y) : 1};
    if (joined.width * joined.height > 1)
        art = pictures_repeated(stage->pictures, art, joined);
    size = (Vec){size.x * joined.width, size.y * joined.height};
    size.x *= repeats_x ? stride_for(size.x * scale.x) : 1;
    size.y *= repeats_y ? stride_for(size.y * scale.y) : 1;

    Rect copies = rect_around(
        (Box){repeats_x ? seen.left / size.x : 0, repeats_y ? seen.top / size.y : 0,
              repeats_x ? seen.right / size.x : 1, repeats_y ? seen.bottom / size.y : 1});
    for (int y = copies.y; y < copies.y + copies.height && !stage_is_full(stage); y++) {
        for (int x = copies.x; x < copies.x + copies.width; x++) {
            Transform place = transform_onto(x * size.x, y * size.y, size.x, size.y);
            (repeats_x || repeats_y ? stage_art : stage_thin_art)(stage, pen, art, &place);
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
               side_in_frame(pen, node->now.width, node->now.height) < SMALLEST_UNBAKED) {
        BlockSource source = {image->serial, image_rect(image), .is_endless = true,
                              .draw = draw_repeats, .layer = node};
        blocks_draw(stage, pen, &source);
    } else {
        draw_repeats(stage, pen, node);
    }
}

static Transform place_of_object(const Node *node, Size art_size)
{
    return tileset_place(node->tile_object.tile->tileset, art_size,
                         (Box){0, 0, node->now.width, node->now.height}, node->tile_object.flips);
}

Box tile_object_bounds(const Node *node)
{
    const Tile *tile = node->tile_object.tile;
    bool has_one_art = tile->art.image && !tile->animation;
    Transform place = place_of_object(
        node, has_one_art ? (Size){tile->art.region.width, tile->art.region.height} : tile->size);
    return transform_unit_bounds(&place);
}

void draw_tile_object(Stage *stage, const Pen *pen, const Node *node)
{
    const Tile *tile = node->tile_object.tile;
    if (tile->animation) { /* which should not keep the scene awake while it is out of view */
        Transform place = place_of_object(node, tile->size);
        if (!stage_shows(stage, pen, &place))
            return;
    }
    draw_tile(stage, pen, tile, (Box){0, 0, node->now.width, node->now.height},
              node->tile_object.flips, pen_scale(pen) < 1);
}

static Outline outline_of(const Node *node)
{
    return (Outline){node->shape.kind, {node->now.width, node->now.height},
                     node->points,     node->shape.line,
                     node->shape.fill, node->shape.is_art};
}

Box shape_bounds(const Node *node)
{
    Outline outline = outline_of(node);
    Transform slant = node_slant(node);
    return transform_box(&slant, outline_bounds(&outline));
}

void draw_shape(Stage *stage, const Pen *pen, const Node *node)
{
    Outline outline = outline_of(node);
    Transform slant = node_slant(node);
    Pen plain = pen_at(transform_compose(&pen->transform, &slant));
    pen_tint(&plain, COLOUR_WHITE, pen->opacity);
    stage_figure(stage, &plain, &(Figure){FIGURE_OUTLINE, outline.size, .outline = &outline});
}
