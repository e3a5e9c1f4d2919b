#include "player/inspector/pick.h"

#include "player/inspector/sight.h"

typedef struct {
    const View *view;
    Tick age;
    Vec point;
    double reach;
    Pick best;

    const Node *node; /* the one being tried, and the point in its own pixels */
    Transform transform;
    Vec local;
} Search;

static void found(Search *search, Transform place, const Tile *tile, Cell flips)
{
    search->best = (Pick){search->node, search->transform,
                          transform_compose(&search->transform, &place), tile, flips & CELL_FLAGS};
}

/* Where the point lies in the unit square under `place`. False if it lies outside. */
static bool locate(const Search *search, Transform place, Vec *unit)
{
    Transform inverse;
    if (!transform_invert(&place, &inverse))
        return false;
    *unit = transform_point(&inverse, search->local);
    return unit->x >= 0 && unit->x < 1 && unit->y >= 0 && unit->y < 1;
}

static bool hits_art(const Search *search, const Art *art, Transform place)
{
    Vec unit;
    if (!locate(search, place, &unit))
        return false;
    if (!art->image || art->coverage != COVERAGE_PARTIAL) /* missing art shows a marker */
        return !art->image || art->coverage == COVERAGE_OPAQUE;
    Rect region = art->region;
    Canvas canvas = art->image->canvas;
    int x = region.x + MIN(floor_to_int(unit.x * region.width), region.width - 1);
    int y = region.y + MIN(floor_to_int(unit.y * region.height), region.height - 1);
    return canvas.pixels[y * canvas.stride + x] >> 24 != 0;
}

static const Art *art_at(const Animation *animation, Tick age)
{
    Tick next_change = 0;
    return &animation_frame(animation, animation_index_at(animation, age, &next_change))->art;
}

static bool try_tile(Search *search, const Tile *tile, Box box, Cell flips)
{
    const Art *art = tile->animation ? art_at(tile->animation, search->age) : &tile->art;
    Size size = art->image ? (Size){art->region.width, art->region.height} : tile->size;
    if (size.width <= 0 || size.height <= 0)
        return false;
    Transform place = tileset_place(tile->tileset, size, box, flips);
    if (!hits_art(search, art, place))
        return false;
    found(search, place, tile, flips);
    return true;
}

static void try_run(void *context, CellRun run)
{
    Search *search = context;
    const Map *map = search->node->tile_layer.map;
    for (int i = 0, x = run.x, y = run.y; i < run.count; i++, x += run.dx, y += run.dy) {
        Cell cell = tile_grid_get(search->node->tile_layer.grid, x, y);
        const Tile *tile = map_tile(map, cell);
        if (tile && try_tile(search, tile,
                             tile_box(tile, projection_cell_box(&map->projection, x, y)), cell)) {
            search->best.x = x;
            search->best.y = y;
        }
    }
}

static void try_tile_layer(Search *search)
{
    const Map *map = search->node->tile_layer.map;
    Vec at = search->local;
    projection_scan(&map->projection, map_reach(map, (Box){at.x - 1, at.y - 1, at.x + 1, at.y + 1}),
                    tile_grid_extent(search->node->tile_layer.grid), 1, try_run, search);
}

static void try_image_layer(Search *search, Transform place)
{
    const Node *node = search->node;
    const Art *art = &node->image_layer.art;
    if (node->now.width <= 0 || node->now.height <= 0)
        return;
    if (art->image && node->image_layer.repeats_x)
        place.origin.x = floor(search->local.x / node->now.width) * node->now.width;
    if (art->image && node->image_layer.repeats_y)
        place.origin.y = floor(search->local.y / node->now.height) * node->now.height;
    if (hits_art(search, art, place))
        found(search, place, NULL, 0);
}

static double distance_to_line(Vec point, Vec from, Vec to)
{
    Vec along = vec_subtract(to, from);
    Vec away = vec_subtract(point, from);
    double share = vec_is_zero(along) ? 0 : vec_dot(away, along) / vec_dot(along, along);
    return vec_length(vec_subtract(away, vec_scale(along, CLAMP(share, 0, 1))));
}

/* In the view. A pin, and the token of a shape without a size, count as their boxes. */
static GArray *trace(const Search *search, const Outline *outline, const Transform *onto_view)
{
    if (outline->kind >= OUTLINE_POLYGON || !vec_is_zero(outline->size))
        return contour_of_node(search->node, &search->transform).corners;
    Box box = outline_bounds(outline);
    Vec corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        corners[i] = transform_point(onto_view, corners[i]);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Vec)), corners,
                               G_N_ELEMENTS(corners));
}

static void try_shape(Search *search)
{
    const Node *node = search->node;
    Outline outline = {node->shape.kind, {node->now.width, node->now.height}, node->points};
    Transform slant = node_slant(node);
    Transform onto_view = transform_compose(&search->transform, &slant);
    Box near = transform_box(&onto_view, outline_bounds(&outline));
    Vec point = search->point;
    if (point.x < near.left - search->reach || point.x > near.right + search->reach ||
        point.y < near.top - search->reach || point.y > near.bottom + search->reach)
        return;

    g_autoptr(GArray) line = trace(search, &outline, &onto_view);
    const Vec *corners = (const Vec *)line->data;
    bool is_open = outline.kind == OUTLINE_POLYLINE;
    bool is_inside = line->len > 2 && corners_enclose(corners, line->len, point);
    bool is_on_line = false;
    for (guint i = 0; i + is_open < line->len; i++)
        is_on_line |=
            distance_to_line(point, corners[i], corners[(i + 1) % line->len]) <= search->reach;
    bool is_filled = !is_open && (node->shape.fill.alpha > 0 || outline.kind == OUTLINE_CROSS);
    if ((is_inside && is_filled) || (is_on_line && node->shape.line.alpha > 0)) {
        Transform box = transform_onto_box(outline_bounds(&outline));
        found(search, transform_compose(&slant, &box), NULL, 0);
    }
}

/* For the kinds that lie within one box. */
static bool hits_box(const Search *search, Transform place)
{
    const Node *node = search->node;
    Vec unit;
    if (!locate(search, place, &unit))
        return false;
    switch (node->kind) {
    case NODE_ELLIPSE:
        return hypot(unit.x - 0.5, unit.y - 0.5) <= 0.5;
    case NODE_SPRITE:
        return hits_art(search, art_at(node->sprite.animation, search->age - node->sprite.start),
                        place);
    case NODE_AUTOMATON:
        return cells_get(node->cells, floor_to_int(unit.x * node->cells->size.width),
                         floor_to_int(unit.y * node->cells->size.height));
    default:
        return true;
    }
}

/* Nodes come back to front, so the last one to be found is the topmost. */
static void try_node(void *context, const Node *node, const Pen *pen)
{
    Search *search = context;
    Transform inverse;
    if (thing_is_container(node) || pen->colour == 0 ||
        !transform_invert(&pen->transform, &inverse))
        return;
    search->node = node;
    search->transform = pen->transform;
    search->local = transform_point(&inverse, search->point);
    Box box = node->kind == NODE_TEXT ? thing_bounds(node)
                                      : (Box){0, 0, node->now.width, node->now.height};
    if (node->kind == NODE_TILE_LAYER) {
        try_tile_layer(search);
    } else if (node->kind == NODE_IMAGE_LAYER) {
        try_image_layer(search, transform_onto_box(box));
    } else if (node->kind == NODE_TILE_OBJECT) {
        try_tile(search, node->tile_object.tile, box, node->tile_object.flips);
    } else if (node->kind == NODE_SHAPE) {
        if (node->shape.is_art || search->view->shows_shapes)
            try_shape(search);
    } else if (hits_box(search, transform_onto_box(box))) {
        found(search, transform_onto_box(box), NULL, 0);
    }
}

/* The entity or the walker of which the node is a piece, or NULL. */
static const Node *whole_of(const Scene *scene, const Node *node)
{
    if (node->kind == NODE_TILE_OBJECT && thing_is_part(node))
        return node->parent;
    const Node *walker = scene->walk_mode != WALK_OFF ? scene_walker(scene) : NULL;
    while (node && node != walker)
        node = node->parent;
    return node;
}

Pick pick_at(const Scene *scene, const View *view, Vec pixel, double reach)
{
    Vec point = {pixel.x + 0.5, pixel.y + 0.5};
    Box shown = transform_box(&view->transform, scene->bounds);
    if (!scene->is_bare_map && !view->shows_outside &&
        (point.x < shown.left || point.x >= shown.right || point.y < shown.top ||
         point.y >= shown.bottom))
        return (Pick){0};
    Search search = {view, scene->play.age, point, reach};
    view_visit(scene, view, try_node, &search);

    const Node *whole = search.best.node ? whole_of(scene, search.best.node) : NULL;
    if (!whole)
        return search.best;
    Transform transform = view_place(view, scene, whole);
    Transform box = transform_onto_box(thing_bounds(whole));
    return (Pick){whole, transform, transform_compose(&transform, &box)};
}
