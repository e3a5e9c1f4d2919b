#include "load/protect.h"

#include "base/error.h"
#include "load/recognise.h"

bool may_overwrite(const char *path, const AssetCache *assets, GError **error)
{
    if (asset_cache_knows(assets, path))
        return fail(error, "will not write over %s, which the level reads", path);
    g_autofree char *target = file_follow_links(path);
    if (recognise_file(target ? target : path) != FILE_OTHER)
        return fail(error, "will not write over %s, which is a level's file", path);
    return true;
}
