#include "player/inspector/flash.h"

/* In points. Smaller cells flash by the chunk, and nothing flashes smaller than the speck. */
static const double SMALLEST_CELL = 3;
static const double SPECK = 8;

static const Colour CHANGED = {255, 235, 110, 150};
static const Colour GONE = {255, 80, 80, 150};

void flash_start(Flash *flash, Changes *changes)
{
    g_clear_pointer(&flash->changes, changes_free);
    *flash = (Flash){changes, 1};
}

bool flash_update(Flash *flash, int64_t now)
{
    if (!flash->changes)
        return false;
    /* The first time is from before the load, which may have taken longer than a flash. */
    if (!flash->was_offered) {
        flash->was_offered = true;
        return true;
    }
    flash->ends = flash->ends ? flash->ends : now + FLASH_US;
    flash->strength = (double)(flash->ends - now) / FLASH_US;
    if (now >= flash->ends)
        flash_start(flash, NULL);
    return true;
}

typedef struct {
    const Flash *flash;
    const Sight *sight;
} Drawing;

static Colour faded(const Drawing *drawing, Colour colour)
{
    colour.alpha = (uint8_t)lround(colour.alpha * drawing->flash->strength);
    return colour;
}

static void fill_box(const Drawing *drawing, Transform transform, Box box, Colour colour)
{
    Hud *hud = drawing->sight->hud;
    Transform in_points = sight_in_points(drawing->sight, transform);
    Box seen = transform_box(&in_points, box);
    Vec lack = {greater(SPECK - (seen.right - seen.left), 0) / 2,
                greater(SPECK - (seen.bottom - seen.top), 0) / 2};
    Pen pen = pen_at(transform);
    if (vec_is_zero(lack))
        stage_fill(hud->stage, &pen, box, faded(drawing, colour));
    else
        hud_fill(
            hud,
            (Box){seen.left - lack.x, seen.top - lack.y, seen.right + lack.x, seen.bottom + lack.y},
            faded(drawing, colour));
}

/* The parallelogram that has `corner` between the other two. */
static void fill_between(const Drawing *drawing, Transform transform, Vec one, Vec corner,
                         Vec other)
{
    Transform place = {vec_subtract(one, corner), vec_subtract(other, corner), corner};
    Pen pen = pen_at(transform);
    pen_tint(&pen, faded(drawing, CHANGED), 1);
    Art white = image_white();
    if (place.x_axis.x * place.y_axis.y != place.x_axis.y * place.y_axis.x)
        stage_art(drawing->sight->hud->stage, &pen, &white, &place);
}

static void fill_run(const Drawing *drawing, Transform transform, const Projection *projection,
                     Rect run)
{
    Vec first[PROJECTION_MOST_CORNERS];
    Vec last[PROJECTION_MOST_CORNERS];
    if (projection_outline(projection, run.x + run.width - 1, run.y, last) == 4) {
        projection_outline(projection, run.x, run.y, first);
        fill_between(drawing, transform, last[2], first[1], first[0]);
        return;
    }
    for (int x = run.x; x < run.x + run.width; x++) {
        projection_outline(projection, x, run.y, first);
        for (int i = 1; i < 6; i += 2) /* a hexagon is three parallelograms */
            fill_between(drawing, transform, first[i - 1], first[i], first[(i + 1) % 6]);
    }
}

static void fill_cells(const Drawing *drawing, Transform transform, const Change *change)
{
    const Hud *hud = drawing->sight->hud;
    const Projection *projection = &change->projection;
    Pen pen = pen_at(transform);
    Transform chunk = transform_onto_box(projection_bounds(projection, change->chunk));
    if (!stage_shows(hud->stage, &pen, &chunk))
        return;
    bool is_far =
        projection->cell.height * vec_length(transform.y_axis) < SMALLEST_CELL * hud->scale;
    Rect all = {0};
    for (int y = 0; y < CHUNK_SIDE; y++) {
        for (int start = 0, end = 0; start < CHUNK_SIDE; start = ++end) {
            while (end < CHUNK_SIDE && change->rows[y] >> end & 1)
                end++;
            Rect run = {change->chunk.x + start, change->chunk.y + y, end - start, 1};
            all = rect_union(all, run);
            if (!is_far && run.width > 0)
                fill_run(drawing, transform, projection, run);
        }
    }
    if (is_far)
        fill_box(drawing, transform, projection_bounds(projection, all), CHANGED);
}

static void draw_changes(void *context, const Node *node, const Pen *pen)
{
    const Drawing *drawing = context;
    const GArray *changes = changes_on(drawing->flash->changes, node);
    for (guint i = 0; changes && i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        Transform transform = transform_compose(&pen->transform, &change->place);
        if (change->kind == CHANGE_CELLS)
            fill_cells(drawing, transform, change);
        else if (change->kind == CHANGE_GONE)
            fill_box(drawing, transform, change->box, GONE);
        else
            fill_box(drawing, transform, thing_bounds(node), CHANGED);
    }
}

void flash_draw(const Flash *flash, const Sight *sight)
{
    if (flash->changes)
        view_visit(sight->scene, sight->view, draw_changes, &(Drawing){flash, sight});
}
