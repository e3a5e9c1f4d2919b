#include "compare/merge/resize.h"

#include <string.h>

#include "base/limits.h"
#include "compare/merge/disputes.h"
#include "compare/merge/grid.h"
#include "compare/merge/meaning.h"
#include "compare/shift.h"

/* An infinite level is not searched for a shift if its bounds are this many times its chunks. */
enum { MOST_SPARSENESS = 16 };

static int cell_side_of(const Resize *resize, const Match *layer)
{
    return resize->cell_side ? resize->cell_side(match_piece(layer)) : 1;
}

static Rect in_cells(Rect area, int side)
{
    return (Rect){area.x / side, area.y / side, (area.width + side - 1) / side,
                  (area.height + side - 1) / side};
}

static const TileGrid *cells_of(const Match *layer, Side side)
{
    return layer->pieces[side] ? layer->pieces[side]->cells : NULL;
}

static int64_t count_chunk_cells(const TileGrid *grid)
{
    return (int64_t)tile_grid_chunk_count(grid) * CHUNK_SIDE * CHUNK_SIDE;
}

static int64_t count_cells(Rect area)
{
    return (int64_t)area.width * area.height;
}

/* A level may state any size, so past the limits it is cut down to where the grid has tiles. */
static FlatGrid flatten(const Resize *resize, const TileGrid *grid, Rect area, GPtrArray *blocks)
{
    int64_t most = MIN(LIMIT_LAYER_CELLS, LIMIT_LEVEL_CELLS / resize->layers->len);
    Rect extent = tile_grid_extent(grid);
    if (count_cells(area) > most) {
        area.width = CLAMP(extent.x + extent.width - area.x, 0, area.width);
        area.height = CLAMP(extent.y + extent.height - area.y, 0, area.height);
    }
    if (rect_is_empty(area) ||
        count_cells(area) > MAX(most, count_chunk_cells(grid) * MOST_SPARSENESS))
        area = (Rect){0};
    Cell *cells = grid_flatten(grid, area);
    g_ptr_array_add(blocks, cells);
    return (FlatGrid){cells, sizeof(Cell), area.width, area.height};
}

/* Goes by the layers whose cells are of the size of the first one's. */
static void find_shift(Resize *resize, Side side)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(GridPair));
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    Rect *area = &resize->areas[side];
    bool is_resized = memcmp(area, &resize->areas[SIDE_BASE], sizeof *area) != 0;
    bool is_painted = false;
    bool has_untouched_layer = false;
    int cell_side = 0;
    for (guint i = 0; i < resize->layers->len; i++) {
        const Match *layer = resize->layers->pdata[i];
        const TileGrid *before = cells_of(layer, SIDE_BASE);
        const TileGrid *after = cells_of(layer, side);
        if (!before || !after || tile_grid_chunk_count(before) == 0 ||
            (cell_side && cell_side != cell_side_of(resize, layer)))
            continue;
        cell_side = cell_side_of(resize, layer);
        bool is_untouched = grid_digest(before) == grid_digest(after);
        is_painted |= !is_untouched;
        has_untouched_layer |= is_untouched;
        GridPair pair = {
            flatten(resize, before, in_cells(resize->areas[SIDE_BASE], cell_side), blocks),
            flatten(resize, after, in_cells(*area, cell_side), blocks)};
        g_array_append_val(pairs, pair);
    }
    Shift shift = {.is_certain = !is_resized};
    if (pairs->len > 0 && (is_resized || is_painted))
        shift = shift_find((const GridPair *)pairs->data, pairs->len);
    area->x -= shift.x * cell_side;
    area->y -= shift.y * cell_side;
    bool is_partial = !is_resized && has_untouched_layer && (shift.x != 0 || shift.y != 0);
    resize->is_in_doubt[side] = !shift.is_certain || is_partial;
}

/* False if both sides' areas turn out to be the base's. */
static bool find_shifts(Resize *resize)
{
    bool is_changed = false;
    FOR_BOTH_SIDES(side) {
        find_shift(resize, side);
        is_changed |= memcmp(&resize->areas[side], &resize->areas[SIDE_BASE], sizeof(Rect)) != 0;
    }
    return is_changed;
}

bool resize_find(Resize *resize)
{
    FOR_EACH_SIDE(side) {
        const Piece *level = resize->level->pieces[side];
        resize->areas[side] =
            (Rect){0, 0, CLAMP(piece_integer(level, resize->width, 0), 0, 1 << 28),
                   CLAMP(piece_integer(level, resize->height, 0), 0, 1 << 28)};
    }
    return find_shifts(resize);
}

bool resize_find_in_infinite(Resize *resize)
{
    Rect bounds = {0};
    int64_t most_cells = 0;
    for (guint i = 0; i < resize->layers->len; i++) {
        FOR_EACH_SIDE(side) {
            const TileGrid *grid = cells_of(resize->layers->pdata[i], side);
            if (grid) {
                bounds = rect_union(bounds, tile_grid_extent(grid));
                most_cells = MAX(most_cells, count_chunk_cells(grid));
            }
        }
    }
    if (count_cells(bounds) > most_cells * MOST_SPARSENESS)
        return false;
    FOR_EACH_SIDE(side)
        resize->areas[side] = bounds;
    bool is_changed = find_shifts(resize);
    FOR_EACH_SIDE(side) {
        resize->areas[side].x -= bounds.x;
        resize->areas[side].y -= bounds.y;
    }
    return is_changed;
}

Conflict *resize_dispute(Merger *merger, const Resize *resize, const char *advice)
{
    Conflict *conflict = dispute_aspect(merger, resize->level, "size");
    FOR_EACH_SIDE(side) {
        Rect area = resize->areas[side];
        conflict->values[side] =
            g_strdup_printf(area.x || area.y ? "%dx%d, with its content moved by %d,%d" : "%dx%d",
                            area.width, area.height, -area.x, -area.y);
    }
    conflict->advice = g_strdup(advice);
    return conflict;
}

/* False if the sides disagree on an edge. The area is then the preferred side's. */
static bool merge_edges(const Resize *resize, Side preferred, Rect *merged)
{
    int edges[4];
    bool do_agree = true;
    for (int edge = 0; edge < 4; edge++) {
        uint64_t values[SIDES];
        FOR_EACH_SIDE(side) {
            Rect area = resize->areas[side];
            values[side] =
                (uint32_t)(int[]){area.x, area.y, area.x + area.width, area.y + area.height}[edge];
        }
        do_agree &= !numbers_conflict(values);
        edges[edge] = (int)(uint32_t)values[numbers_winner(values, preferred)];
    }
    *merged = (Rect){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
    do_agree &= !rect_is_empty(*merged);
    if (!do_agree)
        *merged = resize->areas[preferred];
    return do_agree;
}

typedef struct {
    Rect own, merged; /* in cells, where the base starts at 0,0 */
    const TileGrid *base;
    TileGrid *moved;
    bool loses_work;
} Move;

static void move_cell(int x, int y, const Cell *cells, void *context)
{
    Move *move = context;
    Rect cell = {x + move->own.x, y + move->own.y, 1, 1};
    if (!rect_contains(move->merged, cell))
        move->loses_work |= cells[0] != grid_get(move->base, cell.x, cell.y);
    else if (move->moved)
        grid_set(move->moved, cell.x - move->merged.x, cell.y - move->merged.y, cells[0]);
}

/* If the result keeps cells that a side cut off, that side counts as not having changed them. */
static void restore_cell(int x, int y, const Cell *cells, void *context)
{
    const Move *move = context;
    Rect cell = {x, y, 1, 1};
    if (!rect_contains(move->own, cell) && rect_contains(move->merged, cell))
        grid_set(move->moved, x - move->merged.x, y - move->merged.y, cells[0]);
}

static Move move_of(const Resize *resize, const Match *layer, Side side, Rect merged)
{
    int cell_side = cell_side_of(resize, layer);
    return (Move){in_cells(resize->areas[side], cell_side), in_cells(merged, cell_side),
                  cells_of(layer, SIDE_BASE)};
}

static bool loses_work(const Resize *resize, Side side, Rect merged)
{
    for (guint i = 0; i < resize->layers->len; i++) {
        Move move = move_of(resize, resize->layers->pdata[i], side, merged);
        grid_visit((const TileGrid *[]){cells_of(resize->layers->pdata[i], side)}, 1, move_cell,
                   &move);
        if (move.loses_work)
            return true;
    }
    return false;
}

static void move_layer(Merger *merger, const Resize *resize, const Match *layer, Rect merged)
{
    for (int side = SIDE_THEIRS; side >= SIDE_BASE; side--) { /* the sides need the base's */
        if (!cells_of(layer, (Side)side))
            continue;
        Move move = move_of(resize, layer, (Side)side, merged);
        move.moved = grid_create(merger->pool);
        grid_visit((const TileGrid *[]){cells_of(layer, (Side)side)}, 1, move_cell, &move);
        grid_visit(&move.base, 1, restore_cell, &move);
        layer->pieces[side]->cells = move.moved;
    }
}

void resize_move_value(Merger *merger, Piece *owner, const char *name, double distance)
{
    if (distance == 0)
        return;
    Piece *value =
        piece_set_number(merger->pool, owner, name, piece_number(owner, name, 0) + distance);
    value->meaning = merger->format->meaning(merger->pool, value);
}

void resize_apply(Merger *merger, const Resize *resize, Vec moves[SIDES])
{
    Side preferred = merger->request->preferred;
    Rect merged = {0};
    if (!merge_edges(resize, preferred, &merged)) {
        resize_dispute(merger, resize, NULL);
    } else if (loses_work(resize, SIDE_OURS, merged) || loses_work(resize, SIDE_THEIRS, merged)) {
        resize_dispute(merger, resize, "one side painted where the other made it smaller");
        if (preferred == SIDE_BASE || loses_work(resize, preferred, merged))
            merged = rect_union(merged, resize->areas[preferred]);
    }
    for (guint i = 0; i < resize->layers->len; i++)
        move_layer(merger, resize, resize->layers->pdata[i], merged);
    FOR_EACH_SIDE(side) {
        Rect area = resize->areas[side];
        Piece *level = resize->level->pieces[side];
        resize_move_value(merger, level, resize->width, merged.width - area.width);
        resize_move_value(merger, level, resize->height, merged.height - area.height);
        moves[side] = (Vec){area.x - merged.x, area.y - merged.y};
    }
}

static void shift_cell(int x, int y, const Cell *cells, void *context)
{
    const Move *move = context;
    grid_set(move->moved, x + move->own.x - move->merged.x, y + move->own.y - move->merged.y,
             cells[0]);
}

void resize_apply_in_infinite(Merger *merger, const Resize *resize, Vec moves[SIDES])
{
    Rect merged = {0};
    if (!merge_edges(resize, merger->request->preferred, &merged))
        resize_dispute(merger, resize, NULL);
    FOR_EACH_SIDE(side) {
        Rect area = resize->areas[side];
        moves[side] = (Vec){area.x - merged.x, area.y - merged.y};
        for (guint i = 0; i < resize->layers->len && !vec_is_zero(moves[side]); i++) {
            const Match *layer = resize->layers->pdata[i];
            if (!cells_of(layer, side))
                continue;
            Move move = {area, merged, .moved = grid_create(merger->pool)};
            grid_visit((const TileGrid *[]){cells_of(layer, side)}, 1, shift_cell, &move);
            layer->pieces[side]->cells = move.moved;
        }
    }
}
