/* The part of the loader that makes pieces of the scene, within the limits. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "document/values.h"
#include "load/loader.h"

const TextBlock *loader_text(Loader *loader, Place place, const char *content,
                             const TextStyle *style)
{
    if (strlen(content) > LIMIT_TEXT_BYTES) {
        faults_error(loader->faults, FAULT_LIMIT, place, "the text is past the limit of %d bytes",
                     LIMIT_TEXT_BYTES);
        content = "";
    }
    loader->text_bytes += (int64_t)strlen(content);
    if (loader->text_bytes > LIMIT_LEVEL_TEXT_BYTES) {
        faults_error(loader->faults, FAULT_LIMIT, loader->scene->written->place,
                     "the level's texts are past the limit of %d bytes in all",
                     LIMIT_LEVEL_TEXT_BYTES);
        content = "";
    }
    return scene_own(loader->scene, text_block_create(content, style),
                     (GDestroyNotify)text_block_free);
}

const GArray *loader_points(Loader *loader, const Attribute *points)
{
    GArray *list = scene_array(loader->scene, sizeof(Vec));
    g_auto(GStrv) pairs = g_strsplit_set(points->value, " \t\r\n", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) numbers = g_strsplit(*pair, ",", 2);
        Vec point;
        if (!**pair)
            continue;
        if (!numbers[1] || !text_to_number(numbers[0], &point.x) ||
            !text_to_number(numbers[1], &point.y) || fabs(point.x) > LIMIT_COORDINATE ||
            fabs(point.y) > LIMIT_COORDINATE) {
            value_reject(loader->faults, points, "points such as 0,0 32,-16");
            break;
        }
        g_array_append_val(list, point);
    }
    return list;
}

const Name *loader_join_names(Loader *loader, const Name *first, const Name *second)
{
    if (!first && (!second || !*second))
        return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (; first && *first; first++)
        g_ptr_array_add(all, (void *)*first);
    for (; second && *second; second++)
        g_ptr_array_add(all, (void *)*second);
    g_ptr_array_add(all, NULL);
    loader_count_copied(loader, all->len * sizeof(Name));
    return scene_copy(loader->scene, all->pdata, all->len * sizeof(Name));
}

static bool has_room_for_nodes(Loader *loader, Place place, int64_t count)
{
    bool had_room = loader->node_count <= LIMIT_NODES;
    loader->node_count += count;
    if (had_room && loader->node_count > LIMIT_NODES)
        faults_error(loader->faults, FAULT_LIMIT, place, "the level is past the limit of %d nodes",
                     LIMIT_NODES);
    return loader->node_count <= LIMIT_NODES && loader_count_copied(loader, 0);
}

Node *loader_add_node(Loader *loader, Node *parent, NodeKind kind, const Element *element)
{
    if (!has_room_for_nodes(loader, element->place, 1))
        return NULL;
    Node *node = node_create(kind, element->place);
    if (parent)
        node_add_child(parent, node);
    return node;
}

Node *loader_copy_node(Loader *loader, const Node *node, Place place)
{
    if (!has_room_for_nodes(loader, place, 0) || /* node_weight is slow, so stop early */
        !has_room_for_nodes(loader, place, (int64_t)node_weight(node)))
        return NULL;
    Node *copy = node_copy(node, false);
    copy->place = place;
    return copy;
}

bool loader_count_copied(Loader *loader, size_t bytes)
{
    g_autoptr(GError) error = NULL;
    if (!load_budget_take_bytes(asset_cache_budget(loader->assets), (int64_t)bytes, &error))
        faults_error(loader->faults, FAULT_LIMIT, loader->scene->written->place, "%s",
                     error->message);
    return !error;
}

bool loader_count_cells(Loader *loader, Place place, const char *owner, Size size)
{
    bool fits = (int64_t)size.width * size.height <= LIMIT_LAYER_CELLS;
    if (fits) /* a thin layer still takes up whole chunks */
        loader->cell_count +=
            (int64_t)MAX(size.width, CHUNK_SIDE / 2) * MAX(size.height, CHUNK_SIDE / 2);
    if (fits && loader->cell_count <= LIMIT_LEVEL_CELLS)
        return true;
    faults_error(loader->faults, FAULT_LIMIT, place,
                 "%s is %dx%d, past the limit of %d cells in a layer and %d in a level", owner,
                 size.width, size.height, LIMIT_LAYER_CELLS, LIMIT_LEVEL_CELLS);
    return false;
}
