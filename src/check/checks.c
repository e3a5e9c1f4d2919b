#include "check/checks.h"

#include "asset/image_probe.h"
#include "base/path.h"
#include "check/arrivals.h"
#include "check/audit.h"
#include "check/link_series.h"
#include "check/missing_walls.h"
#include "check/reach_rules.h"
#include "check/rules/rules.h"
#include "check/wall_sketch.h"
#include "project/entrance.h"
#include "project/game.h"
#include "project/tour.h"
#include "sim/doors.h"

typedef struct {
    const CheckSettings *settings;
    const LevelBatch *levels;
    GHashTable *real_paths; /* of the scenes among them */
} Batch;

typedef struct {
    Surveys *surveys;
    BatchFile *file; /* NULL for a level that the file only leads to */
    bool wants_sketches;
} FileCheck;

static void warn_of_unchecked_doors(Load *load)
{
    g_autoptr(GArray) doors = load->scene ? doors_list(load->scene) : NULL;
    for (guint i = 0; doors && i < doors->len; i++)
        if (g_array_index(doors, Door, i).reads_variable)
            faults_warning(load->faults, FAULT_UNCHECKED_DOOR, g_array_index(doors, Door, i).go,
                           "where this <go> leads depends on a variable, so it is not checked");
}

static void check_loaded_level(const Batch *batch, Load *load, AssetCache *assets, Faults *faults)
{
    audit_load(load, assets, batch->levels->surveys);
    warn_of_unchecked_doors(load);
    for (guint i = 0; batch->settings->schema && i < load->documents->len; i++) {
        const Document *document = load->documents->pdata[i];
        team_schema_apply(batch->settings->schema, document->root, load->faults);
    }
    faults_add_all(faults, load->faults);
}

/* If none of a file's doors says where it arrives, then the doors to that file seldom do. */
static bool expects_arrivals(const Scene *scene)
{
    for (guint i = 0; i < scene->links->len; i++)
        if (entrance_names_place(&g_array_index(scene->links, Link, i).entrance))
            return true;
    return false;
}

/* For LoadOptions.prepare. It is called again if the level has to be loaded again. */
static void check_with_settings(Loader *loader, void *context)
{
    const FileCheck *check = context;
    BatchFile *file = check->file;
    rules_check(loader, file ? file->connections : NULL);
    missing_walls_check(loader, check->surveys, file);
    if (!file)
        return;
    g_clear_pointer(&file->sketches, g_ptr_array_unref);
    if (check->wants_sketches && expects_arrivals(loader->scene))
        file->sketches = wall_sketches_create(loader);
}

/* Whether the level is one of the files that are to be checked anyway. */
static bool is_in_batch(const Batch *batch, const LoadOptions *level)
{
    g_autofree char *real = path_real(level->path);
    return !map_is_chosen(&level->map) && g_hash_table_contains(batch->real_paths, real);
}

/* With the levels that it leads to, but not those that it only might. */
static void check_file(void *context, int index, int worker)
{
    const Batch *batch = context;
    AssetCache *assets = batch->levels->caches->pdata[worker];
    BatchFile *file = &batch->levels->files[index];
    file->connections = g_array_new(FALSE, FALSE, sizeof(Connection));
    g_autoptr(Game) game = game_create(file->path, batch->levels->surveys);
    g_autoptr(Tour) tour = tour_create(assets);
    tour_add(tour, (Destination){file->path});

    FileCheck check = {batch->levels->surveys, file,
                       !batch->settings->ignores[FAULT_ARRIVAL_IN_WALL]};

    /* The walker stays off, as when play opens a map, but the map's settings for it are read. */
    LoadOptions options = {.walk = &(Walk){.wants_links = true},
                           .is_checking = true,
                           .prepare = check_with_settings,
                           .context = &check};
    for (bool is_first = true; tour_next(tour, &options) && !tour_is_guessing(tour);
         is_first = false) {
        g_autoptr(Load) load = game_load(game, assets, &options);
        if (is_first && load->scene) {
            level_batch_note_links(batch->levels, file, load);
            file->reach_rule = load->scene->reach_rule;
        }
        if (is_first || !is_in_batch(batch, &options)) {
            check_loaded_level(batch, load, assets, file->faults);
            tour_follow_doors(tour, load);
        } else {
            tour_stop_here(tour, load);
        }
        check.file = NULL;
        level_batch_trim_cache(batch->levels, worker);
    }
    tour_check_arrivals(tour, file->faults);
}

static void check_links(const LevelBatch *levels)
{
    g_autoptr(DoorGraph) graph = door_graph_create(levels->surveys, levels->caches->pdata[0]);
    link_series_report(levels);
    for (guint i = 0; i < levels->count; i++) {
        const BatchFile *file = &levels->files[i];
        if (file->links) {
            link_table_check(levels->table, file->links, file->faults);
            door_graph_add(graph, file->path, file->links);
        }
    }
    for (guint i = 0; i < levels->count; i++)
        door_graph_check(graph, levels->files[i].connections, levels->files[i].faults);
}

static void check_across_levels(const CheckSettings *settings, const LevelBatch *levels)
{
    missing_walls_finish(levels);
    reach_rules_check(settings, levels);
    check_links(levels);
    if (!settings->ignores[FAULT_ARRIVAL_IN_WALL])
        arrivals_check(levels);
}

LevelBatch checks_run(const CheckSettings *settings, const GPtrArray *paths)
{
    LevelBatch levels = level_batch_start(paths, settings->operands, settings->root,
                                          settings->threads, image_probe);
    g_autoptr(GHashTable) real_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++)
        if (path_has_extension(paths->pdata[i], ".xml"))
            g_hash_table_add(real_paths, path_real(paths->pdata[i]));
    workers_run(levels.workers, (int)levels.count, check_file,
                &(Batch){settings, &levels, real_paths});
    check_across_levels(settings, &levels);
    return levels;
}
