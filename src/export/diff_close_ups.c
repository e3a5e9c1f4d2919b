#include "export/diff_close_ups.h"

#include "asset/drawing.h"
#include "export/png_renderer.h"

enum { PICTURE_WIDTH = 640, PICTURE_HEIGHT = 480, LOWEST_PICTURE = 120, MOST_ZOOM = 8 };

/* Changes are grouped into windows of this many tiles across, or into larger ones if there would be
 * too many. Each is shown with a margin of tiles. */
enum { WINDOW_TILES = 16, MARGIN_TILES = 3, MOST_CLOSE_UPS_OF_A_LEVEL = 12 };
enum { SMALLEST_TILE = 8, USUAL_TILE = 16 }; /* in pixels */

/* Further out, the outlines of the editor's shapes would cover the art. */
static const double LEAST_SCALE_WITH_SHAPES = 0.2;
static const double HIDDEN_LAYER_OPACITY = 0.7;

typedef struct {
    Box box;
    bool has_outline;
    bool joins_previous; /* both are changes to one object */
} Extent;

static double tile_side(const DiffSide sides[2])
{
    int side = MAX(sides[0].tile_side, sides[1].tile_side);
    return side > 0 ? MAX(side, SMALLEST_TILE) : USUAL_TILE;
}

static Box bounds_of_node(const Node *node, Vec offset)
{
    Transform place = node_scene_transform(node);
    place.origin = vec_add(place.origin, offset);
    return transform_box(&place, node_own_bounds(node));
}

/* The level among several in which a change lies. NULL for a file that is one map. */
static const Item *level_of(const Alignment *alignment)
{
    return alignment->after && alignment->after->parent ? alignment->after : NULL;
}

static Box bounds_of_level(const DiffSide sides[2], const Alignment *alignment)
{
    Vec offset = sides_offset(sides, alignment);
    const Node *old = level_of(alignment) ? side_find_level(&sides[0], alignment->before) : NULL;
    const Node *new = level_of(alignment) ? side_find_level(&sides[1], alignment->after) : NULL;
    if (!old || !new || scene_has_viewport(sides[1].scene))
        return sides_bounds(sides, offset);
    return box_union(bounds_of_node(old, offset), bounds_of_node(new, (Vec){0}));
}

/* The width of the smallest window that holds it. */
static double window_for(Box box)
{
    return greater(box.right - box.left, (box.bottom - box.top) * PICTURE_WIDTH / PICTURE_HEIGHT);
}

/* Changes that are too large for a window share a picture if neither is then shown much smaller. */
static bool may_join(const CloseUp *close_up, Extent extent, double window)
{
    if (close_up->is_overview || !extent.has_outline)
        return close_up->is_overview && !extent.has_outline;
    double smaller = lesser(window_for(close_up->box), window_for(extent.box));
    return window_for(box_union(close_up->box, extent.box)) <= greater(window, 2 * smaller);
}

static void close_up_release(void *data)
{
    CloseUp *close_up = data;
    g_array_unref(close_up->changes);
    g_hash_table_unref(close_up->layers);
}

/* Groups `count` changes of one level. Returns false, with nothing added, if there would be too
 * many groups. */
static bool group(GArray *close_ups, const Change *changes, const Extent *extents, guint count,
                  double window)
{
    guint first = close_ups->len;
    for (guint i = 0, at = first; i < count; i++) {
        at = extents[i].joins_previous ? at : first;
        while (!extents[i].joins_previous && at < close_ups->len &&
               !may_join(&g_array_index(close_ups, CloseUp, at), extents[i], window))
            at++;
        if (at - first == MOST_CLOSE_UPS_OF_A_LEVEL) {
            g_array_set_size(close_ups, first);
            return false;
        }
        if (at == close_ups->len) {
            CloseUp fresh = {g_array_new(FALSE, FALSE, sizeof(Change)), &changes[i].alignment,
                             extents[i].box, !extents[i].has_outline, g_hash_table_new(NULL, NULL)};
            at = fresh.is_overview ? first : at;
            g_array_insert_val(close_ups, at, fresh);
        }
        CloseUp *close_up = &g_array_index(close_ups, CloseUp, at);
        close_up->box = box_union(close_up->box, extents[i].box);
        g_array_append_val(close_up->changes, changes[i]);
    }
    return true;
}

static void complete(CloseUp *close_up, const DiffSide sides[2])
{
    for (guint i = 0; i < close_up->changes->len; i++) {
        const Change *change = &g_array_index(close_up->changes, Change, i);
        if (change->alignment.after) /* a change to a tileset has none */
            close_up->alignment = &change->alignment;
        outlines_measure(change, sides, &(Box){0}, close_up->layers);
    }
    if (close_up->is_overview)
        close_up->box = bounds_of_level(sides, close_up->alignment);
}

GArray *close_ups_find(const GArray *changes, const DiffSide sides[2])
{
    const Change *all = (const Change *)changes->data;
    g_autofree Extent *extents = g_new(Extent, changes->len);
    for (guint i = 0; i < changes->len; i++) {
        extents[i].has_outline = outlines_measure(&all[i], sides, &extents[i].box, NULL);
        extents[i].joins_previous = i > 0 && extents[i].has_outline && extents[i - 1].has_outline &&
                                    change_object(&all[i]) &&
                                    change_object(&all[i]) == change_object(&all[i - 1]);
    }
    GArray *close_ups = g_array_new(FALSE, FALSE, sizeof(CloseUp));
    g_array_set_clear_func(close_ups, close_up_release);
    for (guint start = 0, end = 0; start < changes->len; start = end) {
        while (end < changes->len &&
               level_of(&all[end].alignment) == level_of(&all[start].alignment))
            end++;
        extents[start].joins_previous = false;
        double window = WINDOW_TILES * tile_side(sides);
        while (!group(close_ups, all + start, extents + start, end - start, window))
            window *= 1.5;
    }
    for (guint i = 0; i < close_ups->len; i++)
        complete(&g_array_index(close_ups, CloseUp, i), sides);
    return close_ups;
}

/* Art is enlarged only by whole numbers, so that its pixels stay square. */
static View frame(const CloseUp *close_up, const DiffSide sides[2])
{
    Box box = close_up->box;
    double margin = close_up->is_overview ? 0 : MARGIN_TILES * tile_side(sides);
    Vec size = {greater(box.right - box.left + 2 * margin, 1),
                greater(box.bottom - box.top + 2 * margin, 1)};
    double scale = lesser(PICTURE_WIDTH / size.x, PICTURE_HEIGHT / size.y);
    scale = scale >= 1 ? lesser(floor(scale), MOST_ZOOM) : scale;
    int height = CLAMP(ceil_to_int(size.y * scale), LOWEST_PICTURE, PICTURE_HEIGHT);
    Vec centre = box_centre(box);
    return (View){.size = {PICTURE_WIDTH, height},
                  .transform =
                      transform_onto(round(PICTURE_WIDTH / 2.0 - centre.x * scale),
                                     round(height / 2.0 - centre.y * scale), scale, scale)};
}

typedef struct {
    GHashTable *layers;
    const Node *level; /* the only one to show, since others may overlap it; or NULL */
} Visibility;

static double opacity_of(const void *context, const Node *node)
{
    const Visibility *visibility = context;
    if (visibility->level && node != visibility->level && node->kind == NODE_MAP &&
        node->parent == visibility->level->parent)
        return 0;
    if (node->now.visible)
        return node->now.opacity;
    return g_hash_table_contains(visibility->layers, node) ? HIDDEN_LAYER_OPACITY : 0;
}

/* The page opens on the new version, so that picture also shows where removed things were. */
static void outline_removals(cairo_t *cairo, const CloseUp *close_up, const DiffSide *old,
                             const View *view)
{
    g_autoptr(GArray) removals = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < close_up->changes->len; i++)
        if (!g_array_index(close_up->changes, Change, i).after)
            g_array_append_val(removals, g_array_index(close_up->changes, Change, i));
    outlines_draw(cairo, removals, old, view, false);
}

bool close_up_draw(const CloseUp *close_up, const DiffSide sides[2], CloseUpPictures *pictures,
                   GError **error)
{
    const Alignment *alignment = close_up->alignment;
    Vec offset = sides_offset(sides, alignment);
    for (int i = 0; i < 2; i++) {
        const Item *level = sides[i].is_after ? alignment->after : alignment->before;
        Visibility visibility = {close_up->layers,
                                 level_of(alignment) ? side_find_level(&sides[i], level) : NULL};
        View view = side_view(&sides[i], frame(close_up, sides), offset);
        pictures->views[i] = view;
        view.shows_shapes = view.transform.x_axis.x >= LEAST_SCALE_WITH_SHAPES;
        view.opacity_of = opacity_of;
        view.opacity_context = &visibility;
        pictures->art[i] = image_create(view.size);
        pictures->outlines[i] = image_create(view.size);
        if (sides[i].scene &&
            !render_to_canvas(sides[i].scene, &view, pictures->art[i]->canvas, error))
            return false;
        cairo_t *cairo = drawing_begin(pictures->outlines[i]);
        if (sides[i].is_after)
            outline_removals(cairo, close_up, &sides[0], &pictures->views[0]);
        outlines_draw(cairo, close_up->changes, &sides[i], &view, false);
        cairo_destroy(cairo);
    }
    return true;
}

void close_up_pictures_release(CloseUpPictures *pictures)
{
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&pictures->art[i], image_unref);
        g_clear_pointer(&pictures->outlines[i], image_unref);
    }
}
