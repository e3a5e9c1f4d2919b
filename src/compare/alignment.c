#include "compare/alignment.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "compare/shift.h"

/* In a map of the same size with no tiles, fewer objects than this were moved and not shifted. */
enum { FEWEST_OBJECTS_SHIFTED = 4 };

/* Flat copies of sparse grids could be far larger than the grids. */
enum { MOST_FLAT_CELLS = LIMIT_LAYER_CELLS, FLAT_CELLS_PER_CHUNK = 1 << 20 };

/* What can show a shift: the new items that have partners. */
typedef struct {
    GPtrArray *grids;
    GArray *moves; /* of Vec: how far each placed item went */
} Evidence;

static bool can_show_shift(Pairing *pairing, const Item *grid)
{
    const Item *old = partner_of(pairing, grid);
    return old && grid->cell_count > 0 && old->cell_count > 0 &&
           old->cell_side == grid->cell_side && !(grid->traits & ITEM_DERIVED);
}

static void gather(Pairing *pairing, const Item *parent, Evidence *evidence)
{
    for (guint i = 0; i < parent->children->len; i++) {
        Item *item = item_child(parent, i);
        const Item *old = partner_of(pairing, item);
        if (item->traits & (ITEM_SCOPE | ITEM_DERIVED | ITEM_DETAIL))
            continue;
        if (can_show_shift(pairing, item))
            g_ptr_array_add(evidence->grids, item);
        if (old && item->traits & ITEM_PLACED) {
            Vec move = vec_subtract(item_position(item), item_position(old));
            g_array_append_val(evidence->moves, move);
        }
        gather(pairing, item, evidence);
    }
}

/* Tiled rounds positions to six digits. */
static bool is_about(double a, double b, double magnitude)
{
    return fabs(a - b) <= greater(fabs(magnitude), 1) * 1e-5;
}

static bool is_same_move(Vec a, Vec b)
{
    return fabs(a.x - b.x) < 0.1 && fabs(a.y - b.y) < 0.1;
}

static guint count_moves(const GArray *moves, Vec move)
{
    guint count = 0;
    for (guint i = 0; i < moves->len; i++)
        count += is_same_move(g_array_index(moves, Vec, i), move);
    return count;
}

/* The move, in whole pixels, that more than half of the objects made; or zero. */
static Vec common_move(const GArray *moves)
{
    Vec leader = {0};
    for (guint i = 0, lead = 0; i < moves->len; i++) { /* Boyer and Moore's majority vote */
        Vec move = g_array_index(moves, Vec, i);
        leader = lead == 0 ? (Vec){round(move.x), round(move.y)} : leader;
        lead = lead == 0 || is_same_move(move, leader) ? lead + 1 : lead - 1;
    }
    return 2 * count_moves(moves, leader) > moves->len ? leader : (Vec){0};
}

static int unit_of(const Area *area, const Item *grid)
{
    return area->is_in_cells ? 1 : MAX(grid->cell_side, 1);
}

static Rect cells_within(const Area *area, const Item *grid)
{
    int unit = unit_of(area, grid);
    return (Rect){0, 0, MAX(area->size.width + unit - 1, 0) / unit,
                  MAX(area->size.height + unit - 1, 0) / unit};
}

/* Each tile becomes a hash of its name, which is the same in both versions. */
static FlatGrid flatten(Pairing *pairing, const Item *item, bool is_old, Rect part)
{
    g_autofree uint32_t *hashes = g_new0(uint32_t, item->palette.len);
    for (guint i = 1; i < item->palette.len; i++) {
        const Fact *tile = &item->palette.data[i];
        const Item *renewed = is_old && tile->tileset ? partner_of(pairing, tile->tileset) : NULL;
        const Item *tileset = renewed ? renewed : tile->tileset;
        guint of_tileset = tileset && tileset->name ? g_str_hash(tileset->name) : 0;
        hashes[i] = (g_str_hash(tile->value) + of_tileset * 0x9e3779b1U) | 0x80000000U;
    }
    uint32_t *cells = g_new0(uint32_t, (size_t)part.width * (size_t)part.height);
    g_autoptr(GArray) chunks = tile_grid_chunks(item->grid);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        Rect both = rect_intersect(chunk, part);
        for (int y = both.y; y < both.y + both.height; y++) {
            const Cell *row = tile_grid_chunk_row(item->grid, chunk.x / CHUNK_SIDE, y);
            for (int x = both.x; x < both.x + both.width; x++)
                cells[(ptrdiff_t)(y - part.y) * part.width + x - part.x] = hashes[row[x - chunk.x]];
        }
    }
    return (FlatGrid){cells, sizeof *cells, part.width, part.height};
}

static void release_pair(void *data)
{
    GridPair *pair = data;
    g_free((void *)pair->before.cells);
    g_free((void *)pair->after.cells);
}

static int fullest_first(const void *first, const void *second)
{
    return compare_uint64(&(uint64_t){(*(const Item *const *)second)->cell_count},
                          &(uint64_t){(*(const Item *const *)first)->cell_count});
}

/* It goes by the fullest grid, and by as many others with cells of that size as fit the limit. */
static Shift find_shift_of_cells(Pairing *pairing, const Alignment *alignment, GPtrArray *grids)
{
    g_ptr_array_sort(grids, fullest_first);
    const Item *fullest = grids->pdata[0];
    Rect old = cells_within(alignment->before->area, fullest);
    Rect new = cells_within(alignment->after->area, fullest);
    if (alignment->before->area->is_infinite || alignment->after->area->is_infinite) {
        new = (Rect){0};
        for (guint i = 0; i < grids->len; i++)
            new =
                rect_union(rect_union(new, tile_grid_extent(((const Item *)grids->pdata[i])->grid)),
                           tile_grid_extent(partner_of(pairing, grids->pdata[i])->grid));
        old = new;
    }
    double each = (double)old.width * old.height + (double)new.width *new.height;
    double room = lesser(MOST_FLAT_CELLS,
                         (double)tile_grid_chunk_count(fullest->grid) * FLAT_CELLS_PER_CHUNK);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(GridPair));
    g_array_set_clear_func(pairs, release_pair);
    for (guint i = 0; i < grids->len && each * (pairs->len + 1) <= room; i++) {
        const Item *grid = grids->pdata[i];
        if (grid->cell_side != fullest->cell_side)
            continue;
        GridPair pair = {flatten(pairing, partner_of(pairing, grid), true, old),
                         flatten(pairing, grid, false, new)};
        g_array_append_val(pairs, pair);
    }
    if (pairs->len == 0)
        return (Shift){0};
    Shift shift = shift_find((const GridPair *)pairs->data, pairs->len);
    shift.x *= unit_of(alignment->after->area, fullest);
    shift.y *= unit_of(alignment->after->area, fullest);
    return shift;
}

static bool is_any_repainted(Pairing *pairing, const GPtrArray *grids)
{
    for (guint i = 0; i < grids->len; i++)
        if (((const Item *)grids->pdata[i])->digest != partner_of(pairing, grids->pdata[i])->digest)
            return true;
    return false;
}

static Vec step_of(const Area *area)
{
    return area->is_in_cells ? area->step : (Vec){1, 1};
}

static Vec in_pixels(const Alignment *alignment)
{
    Vec step = step_of(alignment->after->area);
    return (Vec){alignment->shift.x * step.x, alignment->shift.y * step.y};
}

/* Where the cells cannot tell, the objects can, if they went by whole cells. */
static void follow_objects(Alignment *alignment, Vec move)
{
    Vec step = step_of(alignment->after->area);
    if (step.x > 0 && step.y > 0 && fmod(move.x, step.x) == 0 && fmod(move.y, step.y) == 0 &&
        fabs(move.x) <= LIMIT_COORDINATE && fabs(move.y) <= LIMIT_COORDINATE)
        alignment->shift = (CellPosition){(int)(move.x / step.x), (int)(move.y / step.y)};
}

static void list_placed(const Item *parent, GPtrArray *placed)
{
    for (guint i = 0; i < parent->children->len; i++) {
        Item *item = item_child(parent, i);
        if (item->traits & ITEM_PLACED)
            g_ptr_array_add(placed, item);
        else if (!(item->traits & ITEM_SCOPE))
            list_placed(item, placed);
    }
}

static char *key_at(const Item *item, Vec shift)
{
    Vec at = vec_add(item_position(item), shift);
    return g_strdup_printf("%.0f %.0f %s", at.x, at.y, item->name ? item->name : "");
}

/* Whether more of the old objects have a namesake where they were than where the shift would put
 * them. Objects without ids cannot be paired until this is known. */
static bool are_objects_left(const Alignment *alignment)
{
    g_autoptr(GPtrArray) old = g_ptr_array_new();
    g_autoptr(GPtrArray) new = g_ptr_array_new();
    list_placed(alignment->before, old);
    list_placed(alignment->after, new);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < new->len; i++)
        g_hash_table_add(places, key_at(new->pdata[i], (Vec){0}));
    int lead = 0;
    for (guint i = 0; i < old->len; i++) {
        g_autofree char *left = key_at(old->pdata[i], (Vec){0});
        g_autofree char *shifted = key_at(old->pdata[i], alignment->object_shift);
        lead += g_hash_table_contains(places, left) - g_hash_table_contains(places, shifted);
    }
    return lead > 0;
}

/* Whether the smaller version lies within the larger, as after most resizes. */
static bool is_plain_resize(const Alignment *alignment, Shift shift)
{
    int wider = alignment->after->area->size.width - alignment->before->area->size.width;
    int taller = alignment->after->area->size.height - alignment->before->area->size.height;
    return shift.x == CLAMP(shift.x, MIN(wider, 0), MAX(wider, 0)) &&
           shift.y == CLAMP(shift.y, MIN(taller, 0), MAX(taller, 0));
}

Alignment alignment_find(Pairing *pairing, const Item *before, const Item *after)
{
    Alignment alignment = {before, after};
    if (before->unplaced_digest == after->unplaced_digest ||
        before->area->is_in_cells != after->area->is_in_cells)
        return alignment;
    g_autoptr(GPtrArray) grids = g_ptr_array_new();
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Vec));
    gather(pairing, after, &(Evidence){grids, moves});
    bool is_resized = alignment_is_resized(&alignment);
    Shift shift = {.is_certain = grids->len > 0};
    if (grids->len > 0 && (is_resized || is_any_repainted(pairing, grids)))
        shift = find_shift_of_cells(pairing, &alignment, grids);
    if (shift.is_certain || (shift.keeps_most && is_plain_resize(&alignment, shift)))
        alignment.shift = (CellPosition){shift.x, shift.y};
    Vec common = common_move(moves);
    if (!shift.is_certain && !vec_is_zero(common) &&
        (is_resized || (grids->len == 0 && moves->len >= FEWEST_OBJECTS_SHIFTED)))
        follow_objects(&alignment, common);
    if (!alignment_is_shifted(&alignment))
        return alignment;

    /* On a staggered map, an odd shift moves objects half a cell further. */
    Vec expected = in_pixels(&alignment);
    Vec step = step_of(after->area);
    bool is_near = fabs(common.x - expected.x) <= step.x / 2 &&
                   fabs(common.y - expected.y) <= step.y / 2 && !vec_is_zero(common);
    alignment.object_shift = is_near ? common : expected;
    alignment.leaves_objects = are_objects_left(&alignment);
    if (alignment.leaves_objects)
        alignment.object_shift = (Vec){0};
    return alignment;
}

Alignment alignment_of_grid(Pairing *pairing, const Alignment *alignment, const Item *grid)
{
    Alignment own = *alignment;
    if (!own.after || alignment_is_resized(&own) || alignment_is_shifted(&own) ||
        !can_show_shift(pairing, grid) || partner_of(pairing, grid)->digest == grid->digest)
        return own;
    g_autoptr(GPtrArray) grids = g_ptr_array_new();
    g_ptr_array_add(grids, (void *)grid);
    Shift shift = find_shift_of_cells(pairing, alignment, grids);
    own.shift = (CellPosition){shift.x, shift.y};
    return own;
}

bool alignment_is_resized(const Alignment *alignment)
{
    return alignment->after &&
           memcmp(&alignment->before->area->size, &alignment->after->area->size, sizeof(Size)) != 0;
}

CellPosition alignment_shift_of(const Alignment *alignment, const Item *grid)
{
    int unit = alignment->after ? unit_of(alignment->after->area, grid) : 1;
    return (CellPosition){alignment->shift.x / unit, alignment->shift.y / unit};
}

Rect alignment_bounds_of(const Alignment *alignment, const Item *grid)
{
    const int far = 1000000000;
    const Area *area = alignment->after->area;
    return area->is_infinite ? (Rect){-far, -far, 2 * far, 2 * far} : cells_within(area, grid);
}

Vec alignment_own_move(const Alignment *alignment, const Item *before, const Item *after)
{
    Vec from = item_position(before);
    Vec expected = vec_add(from, alignment->object_shift);
    Vec to = item_position(after);
    return (Vec){is_about(to.x, expected.x, fabs(from.x) + fabs(to.x)) ? 0 : to.x - expected.x,
                 is_about(to.y, expected.y, fabs(from.y) + fabs(to.y)) ? 0 : to.y - expected.y};
}

bool alignment_explains(const Alignment *alignment, const Fact *before, const Fact *after)
{
    if (!alignment->after || !before || !after || after->axis == AXIS_NONE)
        return false;
    if (after->axis == AXIS_SIZE)
        return alignment_is_resized(alignment);
    double old = 0;
    double new = 0;
    double shift = after->axis == AXIS_X ? in_pixels(alignment).x : in_pixels(alignment).y;
    return shift != 0 && text_to_number(before->value, &old) &&
           text_to_number(after->value, &new) &&
           is_about(new, old + shift / after->unit, fabs(old) + fabs(new));
}
