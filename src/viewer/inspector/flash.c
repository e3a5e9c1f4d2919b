#include "viewer/inspector/flash.h"

/* In points. Cells too small to fill one by one flash by the chunk. */
static const double SMALLEST_OUTLINED = 16;
static const double SMALLEST_FILLED = 5;
static const double SMALLEST_MARK = 8;

static const Colour CHANGED = {255, 240, 120, 255};
static const Colour GONE = {255, 80, 80, 255};
static const double FILL_OPACITY = 0.6;

void flash_start(Flash *flash, Edits *edits)
{
    g_clear_pointer(&flash->edits, edits_free);
    *flash = (Flash){edits};
}

bool flash_update(Flash *flash, int64_t now)
{
    if (!flash->edits)
        return false;
    /* The first `now` was read before the load, which may have taken longer than a whole flash. */
    if (!flash->has_waited) {
        flash->has_waited = true;
        return true;
    }
    flash->ends = flash->ends ? flash->ends : now + FLASH_US;
    if (now >= flash->ends) {
        flash_start(flash, NULL);
        return true;
    }
    /* It fades in a few steps, since each costs a whole frame, which could delay the next save. */
    double before = flash->strength;
    flash->strength = lesser(ceil(8.0 * (double)(flash->ends - now) / FLASH_US) / 4, 1);
    return flash->strength != before;
}

typedef struct {
    const Flash *flash;
    const InspectorContext *context;
    Transform to_view; /* of the edit that is being drawn */
} FlashPainter;

static Colour faded(const FlashPainter *painter, Colour colour, double opacity)
{
    colour.alpha = (uint8_t)lround(colour.alpha * opacity * painter->flash->strength);
    return colour;
}

static void outline(const FlashPainter *painter, Vec *corners, int count, Colour colour)
{
    Transform in_points = context_in_points(painter->context, painter->to_view);
    corners_transform(corners, (size_t)count, &in_points);
    hud_path(painter->context->hud, corners, (size_t)count, true, faded(painter, colour, 1));
}

static void mark_box(const FlashPainter *painter, Box box, Colour colour)
{
    Transform in_points = context_in_points(painter->context, painter->to_view);
    Box seen = transform_box(&in_points, box);
    Vec size = {seen.right - seen.left, seen.bottom - seen.top};
    if (greater(size.x, size.y) >= SMALLEST_OUTLINED) {
        Vec corners[] = {{box.left, box.top},
                         {box.right, box.top},
                         {box.right, box.bottom},
                         {box.left, box.bottom}};
        outline(painter, corners, G_N_ELEMENTS(corners), colour);
        return;
    }
    Vec half = {greater(size.x, SMALLEST_MARK) / 2, greater(size.y, SMALLEST_MARK) / 2};
    Vec middle = box_centre(seen);
    hud_fill(painter->context->hud,
             (Box){middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y},
             faded(painter, colour, FILL_OPACITY));
}

/* The parallelogram that has `corner` between the other two. */
static void fill_between(const FlashPainter *painter, Vec one, Vec corner, Vec other)
{
    Transform place = {vec_subtract(one, corner), vec_subtract(other, corner), corner};
    Pen pen = pen_at(painter->to_view);
    pen_tint(&pen, faded(painter, CHANGED, FILL_OPACITY), 1);
    Art white = image_white();
    if (place.x_axis.x * place.y_axis.y != place.x_axis.y * place.y_axis.x)
        stage_art(painter->context->hud->stage, &pen, &white, &place);
}

static void fill_run(const FlashPainter *painter, const Projection *projection, Rect run)
{
    Vec first[PROJECTION_MOST_CORNERS];
    Vec last[PROJECTION_MOST_CORNERS];
    if (projection_outline(projection, run.x + run.width - 1, run.y, last) == 4) {
        projection_outline(projection, run.x, run.y, first);
        fill_between(painter, last[2], first[1], first[0]);
        return;
    }
    for (int x = run.x; x < run.x + run.width; x++) {
        projection_outline(projection, x, run.y, first);
        for (int i = 1; i < 6; i += 2) /* a hexagon is three parallelograms */
            fill_between(painter, first[i - 1], first[i], first[(i + 1) % 6]);
    }
}

static void outline_run(const FlashPainter *painter, const Projection *projection, Rect run)
{
    Pen pen = pen_at(painter->to_view);
    for (int x = run.x; x < run.x + run.width; x++) {
        Vec corners[PROJECTION_MOST_CORNERS];
        Transform cell = transform_onto_box(projection_cell_box(projection, x, run.y));
        if (stage_shows(painter->context->hud->stage, &pen, &cell))
            outline(painter, corners, projection_outline(projection, x, run.y, corners), CHANGED);
    }
}

/* The bounds of the cells that changed. */
static Rect extent_of(const Edit *edit)
{
    uint32_t columns = 0;
    uint32_t rows = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        columns |= edit->rows[y];
        rows |= (uint32_t)(edit->rows[y] != 0) << y;
    }
    g_assert(columns != 0); /* a chunk without changes gets no edit */
    int left = g_bit_nth_lsf(columns, -1);
    int top = g_bit_nth_lsf(rows, -1);
    return (Rect){edit->chunk.x + left, edit->chunk.y + top, (int)g_bit_storage(columns) - left,
                  (int)g_bit_storage(rows) - top};
}

static void mark_cells(const FlashPainter *painter, const Edit *edit)
{
    const Hud *hud = painter->context->hud;
    const Projection *projection = &edit->projection;
    Pen pen = pen_at(painter->to_view);
    Transform chunk = transform_onto_box(projection_bounds(projection, edit->chunk));
    if (!stage_shows(hud->stage, &pen, &chunk))
        return;
    double side = projection->cell.height * vec_length(painter->to_view.y_axis) / hud->scale;
    if (side < SMALLEST_FILLED) {
        mark_box(painter, projection_bounds(projection, extent_of(edit)), CHANGED);
        return;
    }
    for (int y = 0; y < CHUNK_SIDE; y++) {
        for (int start = 0, end = 0; start < CHUNK_SIDE; start = ++end) {
            while (end < CHUNK_SIDE && edit->rows[y] >> end & 1)
                end++;
            Rect run = {edit->chunk.x + start, edit->chunk.y + y, end - start, 1};
            if (side >= SMALLEST_OUTLINED)
                outline_run(painter, projection, run);
            else if (run.width > 0)
                fill_run(painter, projection, run);
        }
    }
}

static void draw_edits(void *context, const Node *node, const Pen *pen)
{
    FlashPainter *painter = context;
    const GArray *edits = edits_on(painter->flash->edits, node);
    for (guint i = 0; edits && i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);
        painter->to_view = transform_compose(&pen->transform, &edit->place);
        if (edit->kind == EDIT_CELLS)
            mark_cells(painter, edit);
        else if (edit->kind == EDIT_NODE)
            mark_box(painter, thing_bounds(node), CHANGED);
        else
            mark_box(painter, edit->box, edit->kind == EDIT_GONE ? GONE : CHANGED);
    }
}

void flash_draw(const Flash *flash, const InspectorContext *context)
{
    if (flash->strength > 0)
        view_visit(context->scene, context->view, draw_edits, &(FlashPainter){flash, context});
}
