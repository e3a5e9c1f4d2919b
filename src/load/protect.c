#include "load/protect.h"

#include "base/error.h"
#include "load/recognise.h"

static bool is_level_file(const char *path)
{
    FileRole role = recognise(path).role;
    return role != FILE_OTHER && role != FILE_IN_DOUBT;
}

static bool check(const char *path, bool is_read, GError **error)
{
    if (is_read)
        return fail(error, "will not write over %s, which the level reads", path);
    g_autofree char *target = file_follow_links(path);
    if (is_level_file(path) || (target && is_level_file(target)))
        return fail(error, "will not write over %s, which is a level's file", path);
    return true;
}

bool may_overwrite(const char *path, const AssetCache *assets, GError **error)
{
    return check(path, asset_cache_knows(assets, path), error);
}

static gboolean is_same_file(const void *a, const void *b)
{
    return file_is_same(a, b);
}

static void list_destinations(Node *node, void *paths)
{
    for (size_t i = 0; i < node_rule_count(node); i++) {
        const GArray *actions = node_rule(node, i)->actions;
        for (guint each = 0; each < actions->len; each++) {
            const Action *action = &g_array_index(actions, Action, each);
            const char *path = action->kind == ACTION_GO ? action->leave.path : NULL;
            if (path && !g_ptr_array_find_with_equal_func(paths, path, is_same_file, NULL))
                g_ptr_array_add(paths, (void *)path);
        }
    }
}

bool may_overwrite_in_play(const char *path, const Load *load, const AssetCache *assets,
                           GError **error)
{
    if (!may_overwrite(path, assets, error))
        return false;
    g_autoptr(GPtrArray) scenes = g_ptr_array_new(); /* of interned paths */
    if (load && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        scene_visit_written(load->scene, list_destinations, scenes);
    for (guint i = 0; i < scenes->len; i++) {
        g_autoptr(AssetCache) own = asset_cache_create(READ_AS_IS);
        g_autoptr(Load) later = load_level(own, &(LoadOptions){scenes->pdata[i]});
        if (!may_overwrite(path, own, error))
            return false;
        if (later->scene)
            scene_visit_written(later->scene, list_destinations, scenes);
    }
    return true;
}

Guard *guard_create(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static GBytes *identity_of(const char *path)
{
    FileStamp stamp = file_stamp(path);
    return g_bytes_new((uint64_t[]){stamp.device, stamp.inode}, 2 * sizeof(uint64_t));
}

void guard_add(Guard *guard, const char *path_read)
{
    g_hash_table_add(guard, identity_of(path_read));
}

bool guard_allows(const Guard *guard, const char *path, GError **error)
{
    g_autoptr(GBytes) identity = identity_of(path);
    return check(path, g_hash_table_contains((Guard *)guard, identity), error);
}
