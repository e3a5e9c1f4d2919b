/* Scenes, with their formulas, patterns and bindings: loaded, played, painted and reloaded. */
#include "fuzz/target.h"
#include "session/merge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = bundle_unpack(data, size);
    g_autoptr(AssetCache) assets = bundle_cache();
    g_autoptr(Load) load = load_level(assets, &(LoadOptions){path});
    if (!load->scene)
        return 0;
    exercise_scene(load->scene);
    g_autoptr(Load) again = load_level(assets, &(LoadOptions){path});
    merge_play(again->scene, load->scene);
    return 0;
}
