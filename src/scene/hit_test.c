#include "scene/hit_test.h"

#include "scene/parallax.h"

typedef struct {
    const Node *node;
    const Transform *to_view;
    const HitProbe *probe;
    Vec local; /* the probe's point, in the node's own pixels */
    bool is_hit;
    NodeHit hit;
} HitSearch;

static void record_hit(HitSearch *search, Transform place, const Tile *tile, Cell flips)
{
    search->is_hit = true;
    search->hit = (NodeHit){transform_compose(search->to_view, &place), tile, flips & CELL_FLAGS};
}

/* Where the point lies in the unit square under `place`. False if it lies outside. */
static bool locate(const HitSearch *search, Transform place, Vec *unit)
{
    Transform inverse;
    if (!transform_invert(&place, &inverse))
        return false;
    *unit = transform_point(&inverse, search->local);
    return unit->x >= 0 && unit->x < 1 && unit->y >= 0 && unit->y < 1;
}

static bool hits_art(const HitSearch *search, const Art *art, Transform place)
{
    Vec unit;
    if (!locate(search, place, &unit))
        return false;
    if (!search->probe->only_painted)
        return true;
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
    size_t index = animation_index_at_time(animation, ticks_to_milliseconds(age));
    return &animation_frame(animation, index)->art;
}

static bool try_tile(HitSearch *search, const Tile *tile, Box box, Cell flips)
{
    const Art *art = tile->animation ? art_at(tile->animation, search->probe->age) : &tile->art;
    Size size = art->image ? (Size){art->region.width, art->region.height} : tile->size;
    if (size.width <= 0 || size.height <= 0)
        return false;
    Transform place = tileset_place(tile->tileset, size, box, flips);
    if (!hits_art(search, art, place))
        return false;
    record_hit(search, place, tile, flips);
    return true;
}

static void try_run(void *context, CellRun run)
{
    HitSearch *search = context;
    const Map *map = search->node->tile_layer.map;
    for (int i = 0, x = run.x, y = run.y; i < run.count; i++, x += run.dx, y += run.dy) {
        Cell cell = tile_grid_get(search->node->tile_layer.grid, x, y);
        const Tile *tile = map_tile(map, cell);
        if (tile && try_tile(search, tile,
                             tile_box(tile, projection_cell_box(&map->projection, x, y)), cell)) {
            search->hit.x = x;
            search->hit.y = y;
        }
    }
}

static void try_tile_layer(HitSearch *search)
{
    const Map *map = search->node->tile_layer.map;
    Vec at = search->local;
    projection_scan(&map->projection,
                    map_reach(map, NULL, (Box){at.x - 1, at.y - 1, at.x + 1, at.y + 1}),
                    tile_grid_extent(search->node->tile_layer.grid), 1, try_run, search);
}

static void try_image_layer(HitSearch *search, Transform place)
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
        record_hit(search, place, NULL, 0);
}

static double distance_to_line(Vec point, Vec from, Vec to)
{
    Vec along = vec_subtract(to, from);
    Vec away = vec_subtract(point, from);
    double share = vec_is_zero(along) ? 0 : vec_dot(away, along) / vec_dot(along, along);
    return vec_length(vec_subtract(away, vec_scale(along, CLAMP(share, 0, 1))));
}

/* In the view's pixels. A point or a shape of no size is drawn as a symbol, whose box is used. */
static GArray *shape_corners(const HitSearch *search, const Outline *outline,
                             const Transform *onto_view)
{
    if (outline->kind >= OUTLINE_POLYGON || !vec_is_zero(outline->size))
        return contour_of_node(search->node, search->to_view).corners;
    Box box = outline_bounds(outline);
    Vec corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    corners_transform(corners, G_N_ELEMENTS(corners), onto_view);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Vec)), corners,
                               G_N_ELEMENTS(corners));
}

static void try_shape(HitSearch *search)
{
    const Node *node = search->node;
    Outline outline = {node->shape.kind, {node->now.width, node->now.height}, node->points};
    Transform slant = node_slant(node);
    Transform onto_view = transform_compose(search->to_view, &slant);
    Box bounds = transform_box(&onto_view, outline_bounds(&outline));
    Vec point = search->probe->point;
    double reach = search->probe->reach;
    if (point.x < bounds.left - reach || point.x > bounds.right + reach ||
        point.y < bounds.top - reach || point.y > bounds.bottom + reach)
        return;

    g_autoptr(GArray) line = shape_corners(search, &outline, &onto_view);
    const Vec *corners = (const Vec *)line->data;
    bool is_open = outline.kind == OUTLINE_POLYLINE;
    bool is_inside = line->len > 2 && corners_enclose(corners, line->len, point);
    bool is_on_line = false;
    for (guint i = 0; i + is_open < line->len; i++)
        is_on_line |= distance_to_line(point, corners[i], corners[(i + 1) % line->len]) <= reach;
    bool is_filled = !search->probe->only_painted ||
                     (!is_open && (node->shape.fill.alpha > 0 || outline.kind == OUTLINE_CROSS));
    if ((is_inside && is_filled) || (is_on_line && node->shape.line.alpha > 0)) {
        Transform box = transform_onto_box(outline_bounds(&outline));
        record_hit(search, transform_compose(&slant, &box), NULL, 0);
    }
}

/* For the kinds that lie within one box. */
static void try_box(HitSearch *search, Box box, bool is_round)
{
    const Node *node = search->node;
    Transform place = transform_onto_box(box);
    Vec unit;
    bool is_hit = locate(search, place, &unit) &&
                  (!is_round || vec_length((Vec){unit.x - 0.5, unit.y - 0.5}) <= 0.5);
    if (is_hit && node->kind == NODE_SPRITE)
        is_hit = hits_art(
            search, art_at(node->sprite.animation, search->probe->age - node->sprite.start), place);
    if (is_hit && node->kind == NODE_AUTOMATON && search->probe->only_painted)
        is_hit = cells_get(node->cells, floor_to_int(unit.x * node->cells->size.width),
                           floor_to_int(unit.y * node->cells->size.height));
    if (is_hit)
        record_hit(search, place, NULL, 0);
}

bool node_hit_test(const Node *node, const Transform *to_view, const HitProbe *probe, NodeHit *hit)
{
    Transform to_node;
    if (!transform_invert(to_view, &to_node))
        return false;
    HitSearch search = {node, to_view, probe, transform_point(&to_node, probe->point)};
    const HitArea *body = probe->only_painted ? NULL : node->hit_area;
    Box box = node_own_bounds(node);
    if (body) {
        try_box(&search, body->has_box ? body->box : box, body->is_round);
    } else if (node->kind == NODE_TILE_OBJECT) {
        try_tile(&search, node->tile_object.tile, box, node->tile_object.flips);
    } else if (node->kind == NODE_SHAPE) {
        try_shape(&search);
    } else if (node->kind == NODE_TILE_LAYER && probe->only_painted) {
        try_tile_layer(&search);
    } else if (node->kind == NODE_IMAGE_LAYER) {
        try_image_layer(&search, transform_onto_box(box));
    } else if (node->kind == NODE_TEXT && probe->only_painted && node->text.block) {
        Vec size = text_block_size(node->text.block);
        try_box(&search, (Box){0, 0, size.x, size.y}, false);
    } else {
        try_box(&search, box, node->kind == NODE_ELLIPSE);
    }
    *hit = search.hit;
    return search.is_hit;
}

bool node_is_under_pointer(const Scene *scene, const Node *node, Vec pointer)
{
    if (node->state.is_removed || !node_is_shown(node))
        return false;
    Transform to_viewport =
        node_view_transform(scene, node, &TRANSFORM_IDENTITY, parallax_of_viewport(scene));
    /* A node includes its top and left edges. The nudge keeps rounding from missing them. */
    HitProbe probe = {vec_add(pointer, (Vec){1e-3, 1e-3}), .age = scene->play.age};
    return node_hit_test(node, &to_viewport, &probe, &(NodeHit){0});
}
