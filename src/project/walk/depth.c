/* LDtk lays levels over each other at different depths, like the floors of a house. The walker is
 * at one depth, so the levels at the others are taken out of its scene. A door that leads to
 * another depth loads the scene again. */
#include "project/walk/level.h"

static double depth_of(const Node *node)
{
    while (node->kind != NODE_MAP)
        node = node->parent;
    return node->now.z;
}

static const char *depth_as_text(double depth)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_intern_string(
        g_ascii_dtostr(digits, sizeof digits, depth == 0 ? 0 : depth)); /* never "-0" */
}

static bool has_depth(const GPtrArray *maps, double depth)
{
    for (guint i = 0; i < maps->len; i++)
        if (depth_of(maps->pdata[i]) == depth)
            return true;
    return false;
}

/* The preferred depth if it has a level at the point, or else the topmost depth that has. */
static double depth_at_point(const GPtrArray *maps, Vec point, double preferred)
{
    double top = -INFINITY;
    for (guint i = 0; i < maps->len; i++) {
        if (!boxes_meet(node_scene_bounds(maps->pdata[i]),
                        (Box){point.x, point.y, point.x, point.y}))
            continue;
        if (depth_of(maps->pdata[i]) == preferred)
            return preferred;
        top = greater(top, depth_of(maps->pdata[i]));
    }
    return isinf(top) ? preferred : top;
}

static double depth_of_start(const Level *level)
{
    const Scene *scene = level->loader->scene;
    const char *at = level->loader->map.entrance.at;
    const Node *arrival = at ? node_find_object(scene->level, at) : NULL;
    const Walk *walk = &level->walk;
    if (arrival)
        return depth_of(arrival);
    if (walk->given[WALK_DEPTH] && has_depth(level->maps, walk->depth))
        return walk->depth;
    if (walk->given[WALK_DEPTH])
        faults_warning(level->loader->load->faults, FAULT_BAD_VALUE, scene->level->place,
                       "--walk-depth is %g, but no level lies at that depth", walk->depth);
    if (level->start)
        return depth_of(level->start);
    return has_depth(level->maps, 0) ? 0 : depth_of(level->maps->pdata[0]);
}

/* `kept` is the set of the names of the levels that stay. Returns whether a door that is dropped
 * leads to one of those. */
static bool drop_other_links(Scene *scene, GHashTable *kept)
{
    bool has_way_in = false;
    guint count = 0;
    for (guint i = 0; i < scene->links->len; i++) {
        Link link = g_array_index(scene->links, Link, i);
        if (!link.level || g_hash_table_contains(kept, link.level))
            g_array_index(scene->links, Link, count++) = link;
        else
            has_way_in |= link_is_door(&link, scene->map_level) && link.to_level &&
                          g_hash_table_contains(kept, link.to_level);
    }
    g_array_set_size(scene->links, count);
    return has_way_in;
}

bool level_keep_one_depth(const Level *level)
{
    Scene *scene = level->loader->scene;
    GPtrArray *maps = level->maps;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < maps->len; i++)
        guess_list_name(all, depth_as_text(depth_of(maps->pdata[i])));
    if (all->len < 2)
        return false;

    double depth = depth_of_start(level);
    if (level->walk.has_point)
        depth = depth_at_point(maps, level->walk.point, depth);
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = maps->len; i-- > 0;) {
        Node *map = maps->pdata[i];
        map->state.is_removed = depth_of(map) != depth;
        if (map->state.is_removed)
            g_ptr_array_remove_index(maps, i);
        else if (map->id)
            g_hash_table_add(kept, (void *)map->id);
    }
    node_prune(scene->level);
    scene->depths =
        (Depths){depth_as_text(depth),
                 scene_own(scene, g_steal_pointer(&all), (GDestroyNotify)g_ptr_array_unref),
                 scene->links && drop_other_links(scene, kept)};
    return true;
}
