#include "project/game.h"

#include "asset/image_probe.h"
#include "base/folder.h"
#include "base/path.h"
#include "load/recognise.h"
#include "project/tour.h"
#include "project/walk/prepare.h"

struct Game {
    const char *first_scene; /* interned */
    Symbols *elsewhere;
    Surveys *surveys;
    bool has_seen_all;
};

Game *game_create(const char *first_scene, Surveys *surveys)
{
    return g_memdup2(&(Game){g_intern_string(first_scene), symbols_create(), surveys},
                     sizeof(Game));
}

void game_free(Game *game)
{
    if (game)
        symbols_free(game->elsewhere);
    g_free(game);
}

const Symbols *game_names(const Game *game)
{
    return game->elsewhere;
}

void game_note_save(Game *game)
{
    game->has_seen_all = false;
    surveys_note_save(game->surveys);
}

static gboolean is_file(void *path, G_GNUC_UNUSED void *same, void *wanted)
{
    return file_is_same(path, wanted);
}

/* Adds the scenes in the folder of `beside` that read the file `shared`. */
static void add_includers(Tour *tour, AssetCache *assets, const char *beside, const char *shared)
{
    g_autofree char *folder = g_path_get_dirname(beside);
    g_auto(GStrv) names = folder_list(folder, ".xml");
    for (char **name = names; *name; name++) {
        g_autofree char *path = path_beside(beside, *name);
        g_autoptr(Load) load = asset_cache_allows(assets, path) && recognise(path).is_like_a_scene
                                   ? load_level(assets, &(LoadOptions){path})
                                   : NULL;
        if (load && g_hash_table_find(load->read, is_file, (void *)shared))
            tour_add(tour, (Destination){path});
    }
}

/* Notes the names of up to that many more levels. Returns false if the tour has ended. */
static bool look_further(Game *game, Tour *tour, AssetCache *assets, int levels)
{
    for (LoadOptions options = {.elsewhere = game->elsewhere}; levels > 0; levels--) {
        if (!tour_next(tour, &options))
            return false;
        g_autoptr(Load) load = load_level(assets, &options);
        if (load->symbols)
            symbols_add_all(game->elsewhere, load->symbols);
        tour_follow_doors(tour, load);
    }
    return true;
}

Load *game_load(Game *game, AssetCache *assets, const LoadOptions *options)
{
    LoadOptions as_one_of_many = *options;
    as_one_of_many.elsewhere = game->elsewhere;
    Preparation preparation = {game->surveys,
                               options->walk ? *options->walk : (Walk){.mode = WALK_OFF},
                               options->is_checking, options->prepare, options->context};
    as_one_of_many.prepare = prepare_level;
    as_one_of_many.context = &preparation;
    Load *load = load_level(assets, &as_one_of_many);
    if (load->scene && load->scene->level) {
        /* To read all of a large project takes too long for anything but a check. */
        if (!load->lacking_file || !options->is_checking)
            return load;
        load_free(load);
        preparation.seeks_names = true;
        return load_level(assets, &as_one_of_many);
    }
    if (!load->lacking_file || game->has_seen_all || options->root)
        return load;

    /* Only the other levels' names are needed, and not their pixels. */
    g_autoptr(SharedImages) sizes = shared_images_create(image_measure);
    g_autoptr(GPtrArray) caches = asset_caches_create(1, sizes, asset_cache_root(assets));
    AssetCache *others = caches->pdata[0];
    asset_cache_expect_reloads(others);
    g_autoptr(Tour) tour = tour_create(others);
    tour_add(tour, (Destination){options->path, options->map});
    tour_add(tour, (Destination){game->first_scene});
    bool has_added_includers = false;

    /* The level is tried again after twice as many others each time. */
    for (int levels = 2; load->lacking_file && !game->has_seen_all; levels *= 2) {
        if (!look_further(game, tour, others, levels)) {
            game->has_seen_all =
                has_added_includers || file_is_same(load->lacking_file, options->path);
            if (!game->has_seen_all)
                add_includers(tour, others, options->path, load->lacking_file);
            has_added_includers = true;
        }
        load_free(load);
        load = load_level(assets, &as_one_of_many);
    }
    return load;
}
