/* Tiled's and LDtk's files: loaded with a walker, played, painted and checked. */
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = bundle_unpack(data, size);
    g_autoptr(AssetCache) assets = bundle_cache();
    exercise_with_walker(assets, path);
    load_free(load_level(assets, &(LoadOptions){path, .is_checking = true}));
    return 0;
}
