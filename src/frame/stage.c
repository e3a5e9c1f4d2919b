#include "frame/stage.h"

#include "base/error.h"
#include "base/prefetch.h"

/* A quad that reaches further than this from the frame is too large to sample correctly. */
static const double FARTHEST = 1e9;

/* A larger figure is drawn only as far as it is in view. */
static const double LARGEST_WHOLE_FIGURE = 2048;

/* In pixels. For the limit on overdraw, a smaller view counts as this large. */
static const double SMALLEST_VIEW = 512 * 512;

Stage *stage_create(Baker baker)
{
    Stage *stage = g_new0(Stage, 1);
    stage->pictures = pictures_create();
    stage->baker = baker;
    stage->block_stages = g_ptr_array_new_with_free_func((GDestroyNotify)stage_free);
    for (int i = 0; baker.paint && i < (baker.workers ? workers_count(baker.workers) : 1); i++)
        g_ptr_array_add(stage->block_stages, stage_create((Baker){0}));
    return stage;
}

void stage_free(Stage *stage)
{
    frame_release(&stage->frame);
    pictures_free(stage->pictures);
    g_ptr_array_unref(stage->block_stages);
    g_clear_pointer(&stage->blocks, g_array_unref);
    image_unref(stage->scratch);
    g_free(stage);
}

void stage_sweep(Stage *stage, bool thoroughly)
{
    pictures_sweep(stage->pictures, thoroughly);
    for (guint i = 0; i < stage->block_stages->len; i++)
        stage_sweep(stage->block_stages->pdata[i], thoroughly);
}

void stage_begin(Stage *stage, Size size, Colour background)
{
    stage_sweep(stage, false);
    stage_reset(stage, size, colour_to_pixel(background));
}

void stage_reset(Stage *stage, Size size, Pixel background)
{
    frame_reset(&stage->frame, size, background);
    stage->next_change = TICK_NEVER;
    stage->cells_visited = 0;
    stage->pixels_left = LIMIT_OVERDRAW * greater((double)size.width * size.height, SMALLEST_VIEW);
}

bool stage_is_within_limits(const Stage *stage, GError **error)
{
    if (stage->frame.count >= LIMIT_VIEW_QUADS)
        return fail_past_limit(error,
                               "more than the limit of %d tiles and objects overlap in one view",
                               LIMIT_VIEW_QUADS);
    if (stage->pixels_left < 0)
        return fail_past_limit(error,
                               "tiles and objects lie over each other past the limit of %d deep, "
                               "on average over one view",
                               LIMIT_OVERDRAW);
    if (stage->cells_visited > LIMIT_VIEW_CELLS)
        return fail_past_limit(error, "more than the limit of %d cells can reach into one view",
                               LIMIT_VIEW_CELLS);
    return !pictures_are_past_limit(stage->pictures) ||
           fail_past_limit(
               error,
               "the text, shapes and shrunken art in one view are past the limit of %d pixels",
               LIMIT_VIEW_PIXELS);
}

Pen pen_at(Transform transform)
{
    return (Pen){transform, COLOUR_WHITE, 1, BLEND_NORMAL, PIXEL_WHITE};
}

void pen_tint(Pen *pen, Colour tint, double opacity)
{
    if (opacity == 1 && (tint.red & tint.green & tint.blue & tint.alpha) == 255)
        return;
    pen->tint = colour_multiply(pen->tint, tint);
    pen->opacity *= lesser(greater(opacity, 0), 1);
    Colour colour = pen->tint;
    colour.alpha = (uint8_t)lround(colour.alpha * pen->opacity);
    pen->colour = colour_to_pixel(colour);
}

double pen_scale(const Pen *pen)
{
    return lesser(vec_length(pen->transform.x_axis), vec_length(pen->transform.y_axis));
}

static Box frame_box(const Stage *stage)
{
    return (Box){0, 0, stage->frame.size.width, stage->frame.size.height};
}

bool stage_visible_box(const Stage *stage, const Pen *pen, Box *box)
{
    Transform inverse;
    if (!transform_invert(&pen->transform, &inverse))
        return false;
    /* Snapping can bring in what lies half a pixel outside. */
    Box frame = frame_box(stage);
    *box = transform_box(&inverse, (Box){-1, -1, frame.right + 1, frame.bottom + 1});
    return true;
}

/* A box with a NaN in it is never in the frame. */
static inline bool is_in_frame(const Stage *stage, Box box)
{
    return box.right > 0 && box.bottom > 0 && box.left < stage->frame.size.width &&
           box.top < stage->frame.size.height && box.right - box.left < FARTHEST &&
           box.bottom - box.top < FARTHEST;
}

bool stage_shows(const Stage *stage, const Pen *pen, const Transform *place)
{
    Transform t = transform_compose(&pen->transform, place);
    return is_in_frame(stage, transform_unit_bounds(&t));
}

/* Moves the edges to whole pixels. Returns false if that leaves no area. */
static bool snap_upright(Transform *t)
{
    Vec origin = {snap(t->origin.x), snap(t->origin.y)};
    Vec span = {snap(t->origin.x + t->x_axis.x + t->y_axis.x) - origin.x,
                snap(t->origin.y + t->x_axis.y + t->y_axis.y) - origin.y};
    *t = t->x_axis.x != 0 ? transform_onto(origin.x, origin.y, span.x, span.y)
                          : (Transform){{0, span.y}, {span.x, 0}, origin};
    return span.x != 0 && span.y != 0;
}

/* Where it can, this leaves the last step of shrinking large art to the painter, and sets
 * `*is_smooth` for that. Otherwise every thread of an export would make a picture of each size, to
 * use it once. A window does make upright ones, since it keeps them and the GPU can draw them. */
static inline const Art *shrunken(Stage *stage, const Art *art, const Transform *t, Size seen,
                                  bool *is_smooth)
{
    Size size = {MIN(seen.width, art->region.width), MIN(seen.height, art->region.height)};
    if (!art_is_large(art))
        return pictures_shrunken(stage->pictures, art, size);
    if (*is_smooth && !transform_is_upright(t))
        return pictures_halved_to_turn(stage->pictures, art, size);
    bool is_enlarged = seen.width > size.width || seen.height > size.height;
    if (stage->baker.paint || t->x_axis.y != 0 || t->y_axis.x != 0 || (is_enlarged && !*is_smooth))
        return pictures_shrunken(stage->pictures, art, size);
    *is_smooth = true;
    return pictures_halved(stage->pictures, art, size);
}

/* The painter's threads have read the last frame's quads, and taking the memory back is slow. */
PREFETCHER void prefetch_room(const Frame *frame)
{
    enum { AHEAD = 24 };
    if (frame->count + AHEAD >= frame->capacity)
        return;
    prefetch_to_write(&frame->quads[frame->count + AHEAD].image);
    prefetch_to_write(&frame->quads[frame->count + AHEAD].transform.y_axis.y);
}

/* `seen` is the art's size on the frame, along its own axes. `area` is how much of the frame its
 * bounds cover. */
__attribute__((always_inline)) static inline void add_placed(Stage *stage, const Pen *pen,
                                                             const Art *art, const Transform *t,
                                                             Size seen, double area,
                                                             bool is_upright)
{
    stage->pixels_left -= area;
    if (stage_is_full(stage))
        return;
    if (pen->has_tiled_tint && art->coverage == COVERAGE_PARTIAL)
        art = pictures_lightened(stage->pictures, art);
    Size own = {art->region.width, art->region.height};
    bool is_enlarged = seen.width > own.width || seen.height > own.height;
    bool is_smooth = stage->sampling.smooths && (is_enlarged || !is_upright);
    if (!stage->sampling.skips_averaging && (seen.width < own.width || seen.height < own.height))
        art = shrunken(stage, art, t, seen, &is_smooth);
    prefetch_room(&stage->frame);
    *frame_extend(&stage->frame) = (Quad){art->image,
                                          art->region,
                                          *t,
                                          pen->colour,
                                          (uint8_t)pen->blend,
                                          art->coverage == COVERAGE_OPAQUE,
                                          is_smooth,
                                          stage->sampling.softens_edges && !is_upright};
}

/* The length of an axis, rounded up. It is usually the art's own, which needs no square root. */
static inline int pixels_along(Vec axis, int own)
{
    if (fabs(vec_dot(axis, axis) - (double)own * own) < 1e-9)
        return own;
    return MAX(1, ceil_to_int(vec_length(axis) - 1e-9));
}

/* The quad's bounds must be is_in_frame. */
__attribute__((always_inline)) static inline void
add_in_bounds(Stage *stage, const Pen *pen, const Art *art, Transform t, Box bounds)
{
    if (art->coverage == COVERAGE_EMPTY || pen->colour == 0)
        return;
    bool is_upright = transform_is_upright(&t);
    if (is_upright && !snap_upright(&t))
        return;
    Size seen = {pixels_along(t.x_axis, art->region.width),
                 pixels_along(t.y_axis, art->region.height)};
    bounds = box_intersect(bounds, frame_box(stage));
    add_placed(stage, pen, art, &t, seen,
               (bounds.right - bounds.left) * (bounds.bottom - bounds.top), is_upright);
}

static void add_quad(Stage *stage, const Pen *pen, const Art *art, Transform t)
{
    Box bounds = transform_unit_bounds(&t);
    if (is_in_frame(stage, bounds))
        add_in_bounds(stage, pen, art, t, bounds);
}

/* A faster add_quad, for art that fills a box the right way up. The box must be is_in_frame, so
 * that its edges fit in ints. */
__attribute__((always_inline)) static inline void add_in_box(Stage *stage, const Pen *pen,
                                                             const Art *art, Box box)
{
    int left = snap_to_int(box.left);
    int top = snap_to_int(box.top);
    int right = snap_to_int(box.right);
    int bottom = snap_to_int(box.bottom);
    Size within = {MIN(right, stage->frame.size.width) - MAX(left, 0),
                   MIN(bottom, stage->frame.size.height) - MAX(top, 0)};
    if (art->coverage == COVERAGE_EMPTY || pen->colour == 0 || within.width <= 0 ||
        within.height <= 0)
        return;
    Size seen = {right - left, bottom - top};
    Transform place = transform_onto(left, top, seen.width, seen.height);
    add_placed(stage, pen, art, &place, seen, (double)within.width * within.height, true);
}

void stage_art_in_box(Stage *stage, const Pen *pen, const Art *art, const Box *box)
{
    const Transform *t = &pen->transform;
    if (!art->image || t->x_axis.x <= 0 || t->y_axis.y <= 0 || t->x_axis.y != 0 ||
        t->y_axis.x != 0) {
        Transform place = transform_onto_box(*box);
        stage_art(stage, pen, art, &place);
        return;
    }
    Box placed = {t->origin.x + box->left * t->x_axis.x, t->origin.y + box->top * t->y_axis.y,
                  t->origin.x + box->right * t->x_axis.x, t->origin.y + box->bottom * t->y_axis.y};
    if (is_in_frame(stage, placed))
        add_in_box(stage, pen, art, placed);
}

void stage_art(Stage *stage, const Pen *pen, const Art *art, const Transform *place)
{
    Transform t = transform_compose(&pen->transform, place);
    if (art->image) {
        add_quad(stage, pen, art, t);
        return;
    }
    /* A marker is a message to the designer, so it is never faded or tinted. */
    Pen plain = pen_at(t);
    stage_figure(stage, &plain, &(Figure){FIGURE_MARKER, .size = {1, 1}});
}

/* Makes an axis one pixel long about its middle, if it is shorter, and gives how long it was. */
static double thicken(Vec *axis, Vec *origin)
{
    double length = vec_length(*axis);
    if (length >= 1 || length == 0)
        return 1;
    *origin = vec_add(*origin, vec_scale(*axis, (1 - 1 / length) / 2));
    *axis = vec_scale(*axis, 1 / length);
    return length;
}

void stage_thin_art(Stage *stage, const Pen *pen, const Art *art, const Transform *place)
{
    Transform t = transform_compose(&pen->transform, place);
    Pen faint = *pen;
    if (art->image && !stage->sampling.skips_averaging && pen_scale(pen) < 1) {
        double share = thicken(&t.x_axis, &t.origin);
        pen_tint(&faint, COLOUR_WHITE, share * thicken(&t.y_axis, &t.origin));
    }
    faint.transform = TRANSFORM_IDENTITY;
    stage_art(stage, &faint, art, &t);
}

void stage_sprite(Stage *stage, const Pen *pen, const Animation *animation, Tick start,
                  double width, double height)
{
    Transform t = {vec_scale(pen->transform.x_axis, width),
                   vec_scale(pen->transform.y_axis, height), pen->transform.origin};
    bool is_straight = t.x_axis.x > 0 && t.y_axis.y > 0 && t.x_axis.y == 0 && t.y_axis.x == 0;
    Box box = is_straight
                  ? (Box){t.origin.x, t.origin.y, t.origin.x + t.x_axis.x, t.origin.y + t.y_axis.y}
                  : transform_unit_bounds(&t);
    if (!is_in_frame(stage, box))
        return;
    const Art *art = animation->frames->len == 1 ? &animation_frame(animation, 0)->art
                                                 : stage_animate(stage, animation, start);
    if (is_straight && art->image) {
        add_in_box(stage, pen, art, box);
    } else if (art->image) {
        add_in_bounds(stage, pen, art, t, box);
    } else {
        Transform place = transform_onto(0, 0, width, height);
        stage_art(stage, pen, art, &place);
    }
}

void stage_fill(Stage *stage, const Pen *pen, Box box, Colour colour)
{
    Box visible;
    if (!stage_visible_box(stage, pen, &visible))
        return;
    box = box_intersect(box, visible);
    if (!(box.left < box.right && box.top < box.bottom))
        return;
    Pen coloured = *pen;
    pen_tint(&coloured, colour, 1);
    Art white = image_white();
    Transform place = transform_onto_box(box);
    stage_art(stage, &coloured, &white, &place);
}

void stage_line(Stage *stage, Vec from, Vec to, Colour colour)
{
    Vec along = vec_subtract(to, from);
    double length = vec_length(along);
    Vec across = {-along.y / length, along.x / length};
    Pen pen = pen_at((Transform){along, across, {from.x - across.x / 2, from.y - across.y / 2}});
    pen_tint(&pen, colour, 1);
    Art white = image_white();
    add_quad(stage, &pen, &white, pen.transform);
}

static PictureKey key_of_figure(const Figure *figure, const Transform *shape, Rect window)
{
    return (PictureKey){figure->text      ? text_block_serial(figure->text)
                        : figure->outline ? outline_hash(figure->outline)
                                          : 0,
                        PICTURE_FIGURE + figure->kind,
                        colour_to_pixel(figure->colour),
                        .window = window,
                        .x_axis = shape->x_axis,
                        .y_axis = shape->y_axis,
                        .size = figure->size};
}

static int64_t area_of(Rect rect)
{
    return (int64_t)rect.width * rect.height;
}

/* Each part of a text goes through all its letters, so there must be few parts. */
static bool can_be_split(const Stage *stage, const Figure *figure, Rect whole)
{
    enum { MOST_PARTS_OF_TEXT = 4 };
    if (figure->kind == FIGURE_TEXT)
        return whole.height / MOST_PARTS_OF_TEXT <= stage->frame.size.height;
    return figure->outline && !figure->outline->is_flat;
}

/* A figure that spans several strips of a picture would be drawn whole by each thread. So only the
 * part in view is drawn. Once the parts add up to more than the whole, the same figure must occur
 * several times, and one whole picture serves them all. */
static bool is_better_in_parts(Stage *stage, const Figure *figure, const PictureKey *whole,
                               Rect part)
{
    if (stage->baker.paint || !can_be_split(stage, figure, whole->window) ||
        area_of(part) == area_of(whole->window))
        return false;
    Picture *picture = pictures_get(stage->pictures, whole);
    picture->drawn_in_parts += area_of(part);
    return !picture->art.image && picture->drawn_in_parts <= area_of(whole->window);
}

void stage_figure(Stage *stage, const Pen *pen, const Figure *figure)
{
    Vec origin = {snap(pen->transform.origin.x), snap(pen->transform.origin.y)};
    Transform shape = {pen->transform.x_axis, pen->transform.y_axis, {0, 0}};
    Transform onto_frame = transform_onto(origin.x, origin.y, 1, 1);
    Box bounds = transform_box(&shape, figure_bounds(figure));
    double margin = figure->outline ? outline_margin(figure->outline) : 1; /* for the soft edge */
    bounds = (Box){bounds.left - margin, bounds.top - margin, bounds.right + margin,
                   bounds.bottom + margin};
    if (!is_in_frame(stage, transform_box(&onto_frame, bounds)))
        return;
    Transform from_frame = transform_onto(-origin.x, -origin.y, 1, 1);
    Rect in_view = rect_around(box_intersect(bounds, transform_box(&from_frame, frame_box(stage))));
    PictureKey key = key_of_figure(figure, &shape, rect_around(bounds));
    if (greater(bounds.right - bounds.left, bounds.bottom - bounds.top) > LARGEST_WHOLE_FIGURE ||
        is_better_in_parts(stage, figure, &key, in_view))
        key.window = in_view;
    Rect window = key.window;
    Picture *picture =
        pictures_get_within_limit(stage->pictures, &key, (Size){window.width, window.height});
    if (!picture)
        return;
    if (!picture->art.image)
        pictures_fill(stage->pictures, picture, figure_draw(figure, &shape, window));
    add_quad(stage, pen, &picture->art,
             transform_onto(origin.x + window.x, origin.y + window.y, window.width, window.height));
}

const Art *stage_animate(Stage *stage, const Animation *animation, Tick start)
{
    Tick next_change = TICK_NEVER;
    double time = ticks_to_milliseconds(stage->age - start) + stage->animation_lead;
    size_t index = stage->animation_lead > 0
                       ? animation_index_at_time(animation, time)
                       : animation_index_at(animation, stage->age - start, &next_change);
    if (next_change != TICK_NEVER)
        stage->next_change = MIN(stage->next_change, start + next_change);
    if (stage->observer.note)
        stage->observer.note(stage->observer.context, animation, time);
    return &animation_frame(animation, index)->art;
}
