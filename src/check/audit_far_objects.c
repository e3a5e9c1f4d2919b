/* Designers park things just off a map's edge on purpose. One that is much further out was dragged
 * or typed there, or left behind when the map was made smaller. */
#include <math.h>

#include "base/text.h"
#include "check/audit.h"

/* An object is far out past the map's own length, kept within these numbers of cells. */
enum { LEAST_FAR_CELLS = 16, MOST_FAR_CELLS = 64 };

typedef struct {
    Box near; /* in the scene's pixels */
    const Node *first;
    size_t count;
} Search;

static double margin_of(double length, int cell)
{
    return fmin(fmax(length, (double)LEAST_FAR_CELLS * cell), (double)MOST_FAR_CELLS * cell);
}

static void search_layers(Search *search, const Node *parent)
{
    Transform to_scene = node_scene_transform(parent);
    for (size_t i = 0; i < node_child_count(parent); i++) {
        const Node *node = node_child(parent, i);
        if (!node_is_object(node)) {
            /* With parallax, where a thing shows depends on the camera. */
            if (node->parallax.x == 1 && node->parallax.y == 1)
                search_layers(search, node);
            continue;
        }
        Transform to_layer = node_transform(node);
        Box box = transform_box(&to_scene, transform_box(&to_layer, node_own_bounds(node)));
        Box near = search->near;
        if ((box.right < near.left || box.left > near.right || box.bottom < near.top ||
             box.top > near.bottom) &&
            search->count++ == 0)
            search->first = node;
    }
}

static bool is_in_infinite_map(const Audit *audit, const Node *object)
{
    for (guint i = 0; i < audit->documents->len; i++) {
        const Element *root = ((const Document *)audit->documents->pdata[i])->root;
        const char *flag = element_value_or(root, "infinite", "0");
        if (root->place.file == object->place.file)
            return g_str_equal(flag, "1") || g_str_equal(flag, "true");
    }
    return false;
}

static void audit_map(const Audit *audit, const Node *map)
{
    Box box = node_scene_bounds(map);
    Vec size = {box.right - box.left, box.bottom - box.top};
    Size cell = map->map->projection.cell;
    Vec margin = {margin_of(size.x, cell.width), margin_of(size.y, cell.height)};
    Search search = {
        {box.left - margin.x, box.top - margin.y, box.right + margin.x, box.bottom + margin.y}};
    search_layers(&search, map);
    if (!search.first || is_in_infinite_map(audit, search.first))
        return;
    const Fields *now = &search.first->now;
    g_autofree char *count =
        search.count > 1 ? g_strdup_printf(" (%zu objects are so far out)", search.count) : NULL;
    faults_warning(audit->faults, FAULT_FAR_OBJECT, search.first->place,
                   "this object is at %.0f, %.0f, far outside its map of %.0fx%.0f pixels%s",
                   now->x + now->pivot_x * now->width, now->y + now->pivot_y * now->height, size.x,
                   size.y, count ? count : "");
}

void audit_far_objects(const Audit *audit)
{
    g_autoptr(GPtrArray) maps =
        audit->scene && audit->scene->level ? node_list_maps(audit->scene->level) : NULL;
    for (guint i = 0; maps && i < maps->len; i++)
        audit_map(audit, maps->pdata[i]);
}
