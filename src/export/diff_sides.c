/* Loads the two versions of a level, and lines them up. */
#include "base/error.h"
#include "export/diff_marks.h"
#include "export/png_renderer.h"
#include "load/shown.h"

static const Colour BACKDROP = {64, 66, 74, 255};

static void index_node(Node *node, void *context)
{
    DiffSide *side = context;
    GHashTable *nodes = side->nodes;
    if (node->kind == NODE_MAP && side->tile_side == 0)
        side->tile_side = MAX(node->map->projection.cell.width, node->map->projection.cell.height);
    if (node->parent && place_equal(&node->place, &node->parent->place))
        return; /* it is a piece of its parent */
    GPtrArray *list = g_hash_table_lookup(nodes, &node->place);
    if (!list)
        g_hash_table_insert(nodes, &node->place, list = g_ptr_array_new());
    g_ptr_array_add(list, node);
}

/* A visible file that was refused as outside the root, or NULL. Other missing art is drawn as a
 * marker, but this would mislead, since the file exists and --root would allow it. */
static const Fault *find_refusal(const Load *load)
{
    g_autoptr(Shown) shown = shown_in_scene(load->scene, false);
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->kind == FAULT_OUTSIDE_ROOT && shown_is_spoilt_by(shown, fault))
            return fault;
    }
    return NULL;
}

static bool open_side(DiffSide *side, const Version *version, GError **error)
{
    if (!version_is_level(version))
        return true;
    side->load =
        load_level(version->assets, &(LoadOptions){version->path, .draw_map = render_map_as_image});
    const Fault *cause =
        side->load->scene ? find_refusal(side->load) : faults_first_error(side->load->faults);
    if (cause || !side->load->scene)
        return fail(error, "cannot draw %s", cause ? cause->line : version->path);
    side->scene = side->load->scene;
    side->nodes =
        g_hash_table_new_full(place_hash, place_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    node_visit(side->scene->root, index_node, side);
    return true;
}

bool sides_open(DiffSide sides[2], const Version *before, const Version *after, GError **error)
{
    sides[1].is_after = true;
    sides[0].caption = before->caption ? before->caption : "Before";
    sides[1].caption = after->caption ? after->caption : "After";
    return open_side(&sides[0], before, error) && open_side(&sides[1], after, error);
}

void sides_release(DiffSide sides[2])
{
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&sides[i].nodes, g_hash_table_unref);
        g_clear_pointer(&sides[i].load, load_free);
    }
}

const Node *side_find_level(const DiffSide *side, const Item *level)
{
    const GPtrArray *nodes = side->scene ? g_hash_table_lookup(side->nodes, &level->place) : NULL;
    for (const Node *node = nodes ? nodes->pdata[0] : NULL; node; node = node->parent)
        if (node->kind == NODE_MAP)
            return node;
    /* A level in a file of its own has its node at another place, but its layers lead there. */
    const Node *found = NULL;
    for (guint i = 0; !found && i < level->children->len; i++)
        found = side_find_level(side, item_child(level, i));
    return found;
}

static Vec corner_of(const Node *map, const Item *level, CellPosition position)
{
    Box cell = projection_cell_box(&map->map->projection, position.x, position.y);
    Transform place = node_scene_transform(map);
    return transform_point(&place, level->area->is_in_cells ? (Vec){cell.left, cell.top}
                                                            : (Vec){position.x, position.y});
}

Vec sides_offset(const DiffSide sides[2], const Alignment *alignment)
{
    const Node *old = alignment->before ? side_find_level(&sides[0], alignment->before) : NULL;
    const Node *new = alignment->after ? side_find_level(&sides[1], alignment->after) : NULL;
    if (!old || !new || scene_has_viewport(sides[1].scene))
        return (Vec){0};
    return vec_subtract(corner_of(new, alignment->after, alignment->shift),
                        corner_of(old, alignment->before, (CellPosition){0}));
}

Box sides_bounds(const DiffSide sides[2], Vec offset)
{
    g_assert(sides[0].scene || sides[1].scene);
    if (!sides[0].scene)
        return scene_picture_box(sides[1].scene);
    Transform move = transform_onto(offset.x, offset.y, 1, 1);
    Box old = transform_box(&move, scene_picture_box(sides[0].scene));
    return sides[1].scene ? box_union(old, scene_picture_box(sides[1].scene)) : old;
}

View side_view(const DiffSide *side, View view, Vec offset)
{
    if (!side->is_after)
        view.transform.origin = transform_point(&view.transform, offset);
    view.surround = BACKDROP;
    view.shows_shapes = true;
    if (side->scene)
        view.background = side->scene->background;
    if (side->scene && scene_has_viewport(side->scene))
        view_add_parallax(&view, side->scene);
    return view;
}
