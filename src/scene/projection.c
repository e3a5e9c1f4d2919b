#include "scene/projection.h"

#include <glib.h>

/* Staggered and hexagonal maps are one layout, whose hexagons have sides of 0 in the first case. It
 * is worked out for staggered rows; staggered columns are the same with x and y exchanged. */
typedef struct {
    int slope; /* how far a hexagon's slanted sides reach along the staggered axis */
    int pitch; /* from one row to the next */
    int half;  /* of a hexagon's width */
} Hexagons;

static bool is_staggered(const Projection *projection)
{
    return projection->orientation == ORIENTATION_STAGGERED ||
           projection->orientation == ORIENTATION_HEXAGONAL;
}

static Vec swap_axes(const Projection *projection, Vec v)
{
    return projection->staggers_columns ? (Vec){v.y, v.x} : v;
}

static Box swap_box_axes(const Projection *projection, Box box)
{
    return projection->staggers_columns ? (Box){box.top, box.left, box.bottom, box.right} : box;
}

/* Tiled halves in whole pixels, so a cell of odd size is one less. */
static Hexagons hexagons_of(const Projection *projection)
{
    Vec cell = swap_axes(projection, (Vec){projection->cell.width, projection->cell.height});
    int side = projection->orientation == ORIENTATION_HEXAGONAL ? projection->hex_side : 0;
    int slope = ((int)cell.y - side) / 2;
    return (Hexagons){slope, MAX(1, slope + side), MAX(1, (int)cell.x / 2)};
}

static bool is_shifted(const Projection *projection, int row)
{
    return (row & 1) != projection->staggers_even;
}

static Box hexagon_bounds(const Projection *projection, Rect cells)
{
    Hexagons hex = hexagons_of(projection);
    Box span = swap_box_axes(projection, box_of_rect(cells));
    bool has_both = span.bottom - span.top > 1;
    bool has_shifted = has_both || is_shifted(projection, (int)span.top);
    return swap_box_axes(projection,
                         (Box){(2 * span.left + (has_shifted && !has_both)) * hex.half,
                               span.top * hex.pitch, (2 * span.right + has_shifted) * hex.half,
                               span.bottom * hex.pitch + hex.slope});
}

/* From cells to pixels, for the projections in which that is affine. */
static Transform grid_transform(const Projection *projection)
{
    double width = projection->cell.width;
    double height = projection->cell.height;
    if (projection->orientation == ORIENTATION_ISOMETRIC)
        return (Transform){{width / 2, height / 2},
                           {-width / 2, height / 2},
                           {floor(projection->rows * width / 2), 0}};
    return (Transform){{width, projection->skew.y}, {projection->skew.x, height}, {0, 0}};
}

Box projection_bounds(const Projection *projection, Rect cells)
{
    if (is_staggered(projection))
        return hexagon_bounds(projection, cells);
    if (projection->orientation == ORIENTATION_ORTHOGONAL) {
        Box span = box_of_rect(cells);
        Size cell = projection->cell;
        return (Box){span.left * cell.width, span.top * cell.height, span.right * cell.width,
                     span.bottom * cell.height};
    }
    Transform grid = grid_transform(projection);
    Box box = transform_box(&grid, box_of_rect(cells));
    if (projection->orientation != ORIENTATION_ISOMETRIC)
        return box;
    Vec corner = {trunc(box.left - grid.origin.x) + grid.origin.x, trunc(box.top)};
    return (Box){corner.x, corner.y, corner.x + floor(box.right - box.left),
                 corner.y + floor(box.bottom - box.top)};
}

Box projection_cell_box(const Projection *projection, int x, int y)
{
    double width = projection->cell.width;
    double height = projection->cell.height;
    Vec foot = {x * width + (y + 1) * projection->skew.x,
                (y + 1) * height + x * projection->skew.y};
    if (projection->orientation == ORIENTATION_ISOMETRIC) {
        /* Of an odd size, Tiled takes the smaller half across and the larger half down. */
        foot = (Vec){floor(((double)x - y) * width / 2) + floor(projection->rows * width / 2) -
                         floor(width / 2),
                     ((double)x + y + 1) * height / 2 + ceil(height / 2)};
    } else if (is_staggered(projection)) {
        Box hexagon = hexagon_bounds(projection, (Rect){x, y, 1, 1});
        foot = (Vec){hexagon.left, hexagon.bottom};
    }
    return (Box){foot.x, foot.y - height, foot.x + width, foot.y};
}

Rect projection_cells_in(const Projection *projection, Box box)
{
    Size cell = projection->cell;
    if (is_staggered(projection)) {
        Hexagons hex = hexagons_of(projection);
        Box span = swap_box_axes(projection, box);
        return rect_around(swap_box_axes(
            projection, (Box){span.left / (2 * hex.half) - 1, span.top / hex.pitch - 2,
                              span.right / (2 * hex.half) + 1, span.bottom / hex.pitch + 1}));
    }
    if (projection->orientation == ORIENTATION_ORTHOGONAL)
        return rect_around((Box){box.left / cell.width, box.top / cell.height,
                                 box.right / cell.width, box.bottom / cell.height});
    Transform grid = grid_transform(projection);
    Transform to_cells;
    if (!transform_invert(&grid, &to_cells)) /* skewed flat, so any cell may be anywhere */
        return rect_around((Box){-1e8, -1e8, 1e8, 1e8});
    Box cells = transform_box(&to_cells, (Box){box.left - cell.width, box.top - cell.height,
                                               box.right + cell.width, box.bottom + cell.height});
    return rect_around((Box){cells.left, cells.top - 1, cells.right, cells.bottom});
}

int projection_outline(const Projection *projection, int x, int y,
                       Vec corners[PROJECTION_MOST_CORNERS])
{
    if (!is_staggered(projection)) {
        Transform grid = grid_transform(projection);
        const Vec square[] = {{x, y + 1.0}, {x, y}, {x + 1.0, y}, {x + 1.0, y + 1.0}};
        for (int i = 0; i < 4; i++)
            corners[i] = transform_point(&grid, square[i]);
        return 4;
    }
    Hexagons hex = hexagons_of(projection);
    Box box = swap_box_axes(projection, hexagon_bounds(projection, (Rect){x, y, 1, 1}));
    const Vec hexagon[] = {{box.left, box.bottom - hex.slope},  {box.left, box.top + hex.slope},
                           {box.left + hex.half, box.top},      {box.right, box.top + hex.slope},
                           {box.right, box.bottom - hex.slope}, {box.left + hex.half, box.bottom}};
    for (int i = 0; i < 6; i++) /* exchanging the axes turns the order round */
        corners[i] = swap_axes(projection, hexagon[projection->staggers_columns ? (8 - i) % 6 : i]);
    return 6;
}

Transform projection_of_objects(const Projection *projection)
{
    if (is_staggered(projection))
        return TRANSFORM_IDENTITY;
    /* An isometric map measures both of its axes in cell heights. */
    bool is_isometric = projection->orientation == ORIENTATION_ISOMETRIC;
    double across = is_isometric ? projection->cell.height : projection->cell.width;
    double down = projection->cell.height;
    Transform grid = grid_transform(projection);
    return (Transform){{grid.x_axis.x / across, grid.x_axis.y / across},
                       {grid.y_axis.x / down, grid.y_axis.y / down},
                       grid.origin};
}

/* The multiples of `stride` that stand for the positions from `start` up to `end`. */
typedef struct {
    int first, step, count;
} Span;

static Span span_over(int start, int end, int stride, bool is_backwards)
{
    int first = floor_divide(start, stride);
    int last = floor_divide(end - 1, stride);
    int count = end > start ? last - first + 1 : 0;
    return is_backwards ? (Span){last * stride, -stride, count}
                        : (Span){first * stride, stride, count};
}

/* Row by row of the picture, which in the grid are diagonals. */
static void scan_isometric(const Projection *projection, Box box, Rect cells, int stride,
                           void (*visit)(void *context, CellRun run), void *context)
{
    Transform grid = grid_transform(projection);
    int right = cells.x + cells.width;
    int bottom = cells.y + cells.height;
    Span sums = span_over(
        MAX(cells.x + cells.y, floor_to_int(box.top / grid.x_axis.y) - 2) - stride + 1,
        MIN(right + bottom - 1, ceil_to_int(box.bottom / grid.x_axis.y) + 1), stride, false);
    double least_difference = (box.left - grid.origin.x) / grid.x_axis.x - 2;
    double most_difference = (box.right - grid.origin.x) / grid.x_axis.x + 2;
    for (int i = 0, sum = sums.first; i < sums.count; i++, sum += stride) {
        Span across = span_over(
            MAX(MAX(cells.x, sum - bottom + 1), floor_to_int((sum + least_difference) / 2)),
            MIN(MIN(right, sum - cells.y + stride), ceil_to_int((sum + most_difference) / 2) + 1),
            stride, false);
        visit(context, (CellRun){across.first, sum - across.first, stride, -stride, across.count});
    }
}

void projection_scan(const Projection *projection, Box box, Rect extent, int stride,
                     void (*visit)(void *context, CellRun run), void *context)
{
    Rect cells = rect_intersect(projection_cells_in(projection, box), extent);
    if (rect_is_empty(cells))
        return;
    if (projection->orientation == ORIENTATION_ISOMETRIC) {
        scan_isometric(projection, box, cells, stride, visit, context);
        return;
    }
    bool has_order = !is_staggered(projection);
    Span across =
        span_over(cells.x, cells.x + cells.width, stride, has_order && projection->draws_leftwards);
    Span down =
        span_over(cells.y, cells.y + cells.height, stride, has_order && projection->draws_upwards);
    for (int i = 0, y = down.first; i < down.count; i++, y += down.step) {
        if (has_order || !projection->staggers_columns || stride > 1) {
            visit(context, (CellRun){across.first, y, across.step, 0, across.count});
            continue;
        }
        /* The columns that lie higher come first. */
        for (int pass = 0; pass < 2; pass++) {
            int skipped = is_shifted(projection, cells.x) != pass;
            visit(context, (CellRun){cells.x + skipped, y, 2, 0, (cells.width - skipped + 1) / 2});
        }
    }
}
