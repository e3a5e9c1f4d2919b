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
