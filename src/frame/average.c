/* Cells are summed in square groups about a pixel wide. Each sum is then shared among the pixels
 * under a rectangle of the group's area, and those rectangles tile the plane on every projection.
 */
#include "frame/average.h"

/* A tile that reaches more frame pixels than this past its cell is large. */
static const double FARTHEST_OVERHANG = 1.5;

/* Sums are integers, so that the order of adding cannot change them. FULL stands for a channel of
 * 255, and a tile counts for at most HEAVIEST_TILE cells. */
enum { FULL = 255 << 6, HEAVIEST_TILE = 64 };

typedef uint32_t Sum __attribute__((vector_size(16)));

typedef enum { TILE_UNKNOWN, TILE_SMALL, TILE_LARGE } TileSize;

typedef struct {
    Stage *stage;
    const Pen *pen;
    const Map *map;
    Vec scale;      /* from the layer's pixels to the picture's */
    Vec corner;     /* the point of the layer that is the picture's 0,0 */
    Vec footprint;  /* of one cell, in the layer's pixels */
    int group;      /* cells along a side; it divides CHUNK_SIDE */
    uint8_t *sizes; /* a TileSize for each of the map's tiles */
    Sum *weights;   /* for each tile, what it adds to its cell */
    Size size;
    int64_t (*totals)[4]; /* of each pixel, in 65536ths */
    GArray *large;
} Averager;

static Vec centre_of(const Projection *projection, int x, int y)
{
    return box_centre(projection_cell_box(projection, x, y));
}

static Vec footprint_of(const Projection *projection)
{
    Vec origin = centre_of(projection, 0, 0);
    Vec across = vec_scale(vec_subtract(centre_of(projection, 2, 0), origin), 0.5);
    Vec down = vec_scale(vec_subtract(centre_of(projection, 0, 2), origin), 0.5);
    double area = greater(fabs(across.x * down.y - across.y * down.x), 1);
    double width = projection->orientation == ORIENTATION_ISOMETRIC ? projection->cell.width
                                                                    : greater(fabs(across.x), 1);
    return (Vec){width, area / width};
}

static void measure_tile(Averager *averager, Cell index)
{
    const Tile *tile = map_tile(averager->map, index);
    Stage *stage = averager->stage;
    const Art *art = tile->animation ? stage_animate(stage, tile->animation, 0) : &tile->art;
    Box cell = projection_cell_box(&averager->map->projection, 0, 0);
    Size own = art->image ? (Size){art->region.width, art->region.height} : tile->size;
    averager->sizes[index] = TILE_SMALL;
    if (own.width <= 0 || own.height <= 0 || (art->image && art->coverage == COVERAGE_EMPTY))
        return;
    Transform place = tileset_place(tile->tileset, own, tile_box(tile, cell), 0);
    Box drawn = transform_unit_bounds(&place);
    double overhang =
        greater(greater(cell.left - drawn.left, drawn.right - cell.right) * averager->scale.x,
                greater(cell.top - drawn.top, drawn.bottom - cell.bottom) * averager->scale.y);
    if (overhang > FARTHEST_OVERHANG) {
        averager->sizes[index] = TILE_LARGE;
        return;
    }
    Pixel mean = 0xffc00000; /* the red of the marker for missing art */
    if (art->image) {
        if (averager->pen->has_tiled_tint)
            art = pictures_lightened(stage->pictures, art);
        art = pictures_shrunken(stage->pictures, art, (Size){1, 1});
        mean = canvas_part(art->image->canvas, art->region).pixels[0];
    }
    double cells = (drawn.right - drawn.left) * (drawn.bottom - drawn.top) /
                   (averager->footprint.x * averager->footprint.y);
    for (int channel = 0; channel < 4; channel++)
        averager->weights[index][channel] = (uint32_t)lround(
            (mean >> 8 * channel & 0xff) * lesser(cells, HEAVIEST_TILE) * FULL / 255);
}

static Sum sum_group(Averager *averager, const Cell *cells, int left, int top)
{
    Sum sum = {0};
    for (int y = 0; y < averager->group; y++) {
        for (int x = 0; x < averager->group; x++) {
            Cell cell = cells[y * CHUNK_SIDE + x];
            Cell index = cell & ~CELL_FLAGS;
            if (averager->sizes[index] == TILE_UNKNOWN)
                measure_tile(averager, index);
            if (averager->sizes[index] == TILE_LARGE && averager->large->len <= LIMIT_VIEW_QUADS) {
                LargeTile large = {left + x, top + y, cell,
                                   centre_of(&averager->map->projection, left + x, top + y).y};
                g_array_append_val(averager->large, large);
            }
            sum += averager->weights[index];
        }
    }
    return sum;
}

/* The group's box in the picture. */
static Box box_of_group(const Averager *averager, int x, int y)
{
    int last = averager->group - 1;
    const Projection *projection = &averager->map->projection;
    Vec centre = centre_of(projection, x, y);
    if (last > 0)
        centre = vec_scale(vec_add(centre, centre_of(projection, x + last, y + last)), 0.5);
    centre = vec_subtract(centre, averager->corner);
    Vec half = vec_scale(averager->footprint, averager->group / 2.0);
    Vec scale = averager->scale;
    return (Box){(centre.x - half.x) * scale.x, (centre.y - half.y) * scale.y,
                 (centre.x + half.x) * scale.x, (centre.y + half.y) * scale.y};
}

static void spread(Averager *averager, Box box, Sum sum)
{
    Rect pixels =
        rect_intersect(rect_around(box), (Rect){0, 0, averager->size.width, averager->size.height});
    double unit = 65536.0 / (averager->group * averager->group);
    for (int y = pixels.y; y < pixels.y + pixels.height; y++) {
        double height = (lesser(box.bottom, y + 1) - greater(box.top, y)) * unit;
        for (int x = pixels.x; x < pixels.x + pixels.width; x++) {
            double share = (lesser(box.right, x + 1) - greater(box.left, x)) * height;
            int64_t *total = averager->totals[(ptrdiff_t)y * averager->size.width + x];
            for (int channel = 0; channel < 4; channel++)
                total[channel] += (int64_t)(share * sum[channel]);
        }
    }
}

static void add_chunk(Averager *averager, const TileGrid *grid, Rect chunk, Rect wanted)
{
    const Cell *cells = tile_grid_chunk_row(grid, chunk.x / CHUNK_SIDE, chunk.y);
    Rect part = rect_intersect(chunk, wanted);
    if (!cells || rect_is_empty(part))
        return;
    int group = averager->group;
    for (int y = (part.y - chunk.y) / group * group; chunk.y + y < part.y + part.height;
         y += group) {
        for (int x = (part.x - chunk.x) / group * group; chunk.x + x < part.x + part.width;
             x += group) {
            Sum sum = sum_group(averager, cells + (ptrdiff_t)y * CHUNK_SIDE + x, chunk.x + x,
                                chunk.y + y);
            if (sum[3])
                spread(averager, box_of_group(averager, chunk.x + x, chunk.y + y), sum);
            averager->stage->cells_visited++;
        }
    }
}

/* A sparse layer may span far more chunks than it has. */
static void add_chunks(Averager *averager, const TileGrid *grid, Rect wanted)
{
    int left = floor_divide(wanted.x, CHUNK_SIDE) * CHUNK_SIDE;
    int top = floor_divide(wanted.y, CHUNK_SIDE) * CHUNK_SIDE;
    if ((double)wanted.width * wanted.height >
        (double)tile_grid_chunk_count(grid) * CHUNK_SIDE * CHUNK_SIDE) {
        g_autoptr(GArray) chunks = tile_grid_chunks(grid);
        for (guint i = 0; i < chunks->len; i++)
            add_chunk(averager, grid, g_array_index(chunks, Rect, i), wanted);
        return;
    }
    for (int y = top; y < wanted.y + wanted.height; y += CHUNK_SIDE)
        for (int x = left; x < wanted.x + wanted.width; x += CHUNK_SIDE)
            add_chunk(averager, grid, (Rect){x, y, CHUNK_SIDE, CHUNK_SIDE}, wanted);
}

/* Where tiles overlap, the total is more than opaque, and is scaled back to that. */
static Image *picture_of(const Averager *averager)
{
    Image *image = image_create(averager->size);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)averager->size.width * averager->size.height; i++) {
        const int64_t *total = averager->totals[i];
        if (total[3] == 0)
            continue;
        double factor = 255 / greater((double)total[3], 65536.0 * FULL);
        for (int channel = 0; channel < 4; channel++)
            image->canvas.pixels[i] |=
                (Pixel)floor_to_int((double)MIN(total[channel], total[3]) * factor + 0.5)
                << 8 * channel;
    }
    return image;
}

static int compare_depths(const void *first, const void *second)
{
    const LargeTile *a = first;
    const LargeTile *b = second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return a->x != b->x ? a->x - b->x : a->y - b->y;
}

/* Sets the picture's size and corner, and returns the part of the layer that it covers. The picture
 * follows the layer's axes, and lines up with the frame's pixels unless the layer is rotated. */
static Box lay_out_picture(Averager *averager, Box seen, Rect cells)
{
    Transform to_layer = TRANSFORM_IDENTITY;
    transform_invert(&averager->pen->transform, &to_layer);
    Vec scale = averager->scale;
    Transform to_layer_aligned =
        transform_onto(to_layer.origin.x, to_layer.origin.y, 1 / scale.x, 1 / scale.y);
    Transform to_picture = transform_onto(-to_layer.origin.x * scale.x,
                                          -to_layer.origin.y * scale.y, scale.x, scale.y);
    Box filled = box_intersect(seen, projection_bounds(&averager->map->projection, cells));
    Rect window = rect_around(transform_box(&to_picture, filled));
    Box covered = transform_box(&to_layer_aligned, box_of_rect(window));
    averager->size = (Size){MAX(window.width, 0), MAX(window.height, 0)};
    averager->corner = (Vec){covered.left, covered.top};
    return covered;
}

GArray *average_cells(Stage *stage, const Pen *pen, const Map *map, const TileGrid *grid)
{
    Averager averager = {stage,
                         pen,
                         map,
                         {vec_length(pen->transform.x_axis), vec_length(pen->transform.y_axis)},
                         .footprint = footprint_of(&map->projection),
                         .group = 1,
                         .large = g_array_new(FALSE, FALSE, sizeof(LargeTile))};
    Box seen;
    if (stage->cells_visited > LIMIT_VIEW_CELLS || !stage_visible_box(stage, pen, &seen))
        return averager.large;
    Rect wanted = rect_intersect(projection_cells_in(&map->projection, map_reach(map, grid, seen)),
                                 tile_grid_extent(grid));
    if (rect_is_empty(wanted))
        return averager.large;
    Box covered = lay_out_picture(&averager, seen, wanted);
    double side =
        greater(averager.footprint.x * averager.scale.x, averager.footprint.y * averager.scale.y);
    while (averager.group < CHUNK_SIDE && 2 * averager.group * side <= 1)
        averager.group *= 2;
    g_assert(CHUNK_SIDE % averager.group == 0); /* so that no group straddles two chunks */

    size_t pixels = (size_t)averager.size.width * (size_t)averager.size.height;
    if (pixels > LIMIT_IMAGE_PIXELS) { /* only in a view that is sheared almost flat */
        stage->pixels_left = -1;
        return averager.large;
    }
    averager.sizes = g_new0(uint8_t, map->tiles->len);
    averager.sizes[0] = TILE_SMALL;
    averager.weights = g_new0(Sum, map->tiles->len);
    averager.totals = g_malloc0_n(pixels, sizeof *averager.totals);
    add_chunks(&averager, grid, wanted);
    if (pixels > 0) {
        Pen plain = *pen;
        plain.has_tiled_tint = false; /* measure_tile has applied it to each tile */
        stage_art_in_box(stage, &plain, pictures_keep(stage->pictures, picture_of(&averager)),
                         &covered);
    }
    g_free(averager.sizes);
    g_free(averager.weights);
    g_free(averager.totals);
    g_array_sort(averager.large, compare_depths);
    return averager.large;
}
