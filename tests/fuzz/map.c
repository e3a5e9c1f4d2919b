/* Tiled's and LDtk's files: loaded with a walker, played, painted and checked. */
#include "fuzz/target.h"
#include "project/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = bundle_unpack(data, size);
    g_autoptr(AssetCache) assets = bundle_cache();
    g_autoptr(Surveys) surveys = surveys_create();
    g_autoptr(Game) game = game_create(path, surveys);
    g_autoptr(Load) load =
        game_load(game, assets, &(LoadOptions){path, .walk = &(Walk){.mode = WALK_AUTO}});
    if (load->scene)
        exercise_scene(load->scene);
    load_free(load_level(assets, &(LoadOptions){path, .is_checking = true}));
    return 0;
}
