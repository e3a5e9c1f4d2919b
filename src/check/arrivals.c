#include "check/arrivals.h"

#include "base/text.h"
#include "check/wall_sketch.h"
#include "project/game.h"
#include "project/links.h"
#include "project/walk/likely_walls.h"
#include "reach/wall_cover.h"

typedef struct {
    const Link *link;
    Faults *faults; /* of its file */
} Suspect;

/* A level that doors lead to. */
typedef struct {
    const char *path, *level;
    const WallSketch *sketch; /* or NULL */
    GArray *suspects;         /* the doors that may arrive in its walls */
} Target;

typedef struct {
    const LevelBatch *batch;
    GPtrArray *targets;
    SharedImages *decoded;
} ArrivalCheck;

static void target_free(void *target)
{
    g_array_unref(((Target *)target)->suspects);
    g_free(target);
}

static bool arrives_in_wall(Sim *sim, const Entrance *entrance)
{
    Box place;
    return entrance_locate(sim->scene, entrance, &place) &&
           walls_cover(sim, arrival_area(sim->scene, NULL, place));
}

/* The walker meets the walls of only one of them. */
static bool has_several_depths(const Scene *scene)
{
    g_autoptr(GPtrArray) maps = node_list_maps(scene->level);
    for (guint i = 1; i < maps->len; i++)
        if (((const Node *)maps->pdata[i])->now.z != ((const Node *)maps->pdata[0])->now.z)
            return true;
    return false;
}

typedef struct {
    Surveys *surveys;
    bool can_tell;
} Examination;

static void note_certainty(Loader *loader, void *context)
{
    Examination *examination = context;
    examination->can_tell =
        !has_several_depths(loader->scene) && likely_walls_are_sure(loader, examination->surveys);
}

/* Loads the level, and keeps only the suspects that arrive in its walls. */
static void examine(Target *target, Surveys *surveys, AssetCache *assets)
{
    g_autoptr(Game) game = game_create(target->path, surveys);
    Examination examination = {surveys};
    g_autoptr(Load) load = game_load(
        game, assets,
        &(LoadOptions){target->path, .level = target->level, .walk = &(Walk){.wants_walls = true},
                       .prepare = note_certainty, .context = &examination});
    Controls controls = {0};
    g_autoptr(Sim) sim =
        load->scene && examination.can_tell ? sim_create_idle(load->scene, &controls) : NULL;
    guint kept = 0;
    for (guint i = 0; sim && i < target->suspects->len; i++) {
        Suspect suspect = g_array_index(target->suspects, Suspect, i);
        if (arrives_in_wall(sim, &suspect.link->entrance))
            g_array_index(target->suspects, Suspect, kept++) = suspect;
    }
    g_array_set_size(target->suspects, kept);
}

/* Only pixels tell a blank tile, which does not block, from one that does. They are slow to get, so
 * they are the last resort. */
static void examine_target(void *context, int index, int worker)
{
    const ArrivalCheck *check = context;
    Target *target = check->targets->pdata[index];
    AssetCache *without_pixels = check->batch->caches->pdata[worker];
    if (target->suspects->len > 0) {
        examine(target, check->batch->surveys, without_pixels);
        level_batch_trim_cache(check->batch, worker);
    }
    if (target->suspects->len > 0) {
        g_autoptr(GPtrArray) with_pixels =
            asset_caches_create(1, check->decoded, asset_cache_root(without_pixels));
        examine(target, check->batch->surveys, with_pixels->pdata[0]);
    }
}

static void report(const Suspect *suspect)
{
    const Link *link = suspect->link;
    g_autofree char *place = entrance_in_words(&link->entrance);
    g_autofree char *level = link_destination_name(link);
    faults_warn_once(suspect->faults, FAULT_ARRIVAL_IN_WALL, link->place,
                     "this door arrives at %s, which is inside a wall of %s", place, level);
}

/* From the level_key of each level in the batch to its WallSketch. */
static GHashTable *index_sketches(const LevelBatch *batch)
{
    GHashTable *sketches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const BatchFile *file = batch->files; file < batch->files + batch->count; file++) {
        for (guint i = 0; file->sketches && i < file->sketches->len; i++) {
            WallSketch *sketch = file->sketches->pdata[i];
            g_hash_table_insert(sketches,
                                link_table_key(batch->table, file->path, wall_sketch_level(sketch)),
                                sketch);
        }
    }
    return sketches;
}

/* `known` has the targets so far, by their paths and levels as the links spell them. */
static Target *target_of(const Link *link, LinkTable *table, GPtrArray *targets, GHashTable *known,
                         GHashTable *sketches)
{
    g_autofree char *spelling = g_strjoin("\n", link->to, link->to_level, NULL);
    Target *target = g_hash_table_lookup(known, spelling);
    if (target)
        return target;
    g_autofree char *key = link_table_key(table, link->to, link->to_level);
    target = g_memdup2(&(Target){link->to, link->to_level, g_hash_table_lookup(sketches, key),
                                 g_array_new(FALSE, FALSE, sizeof(Suspect))},
                       sizeof *target);
    g_ptr_array_add(targets, target);
    g_hash_table_insert(known, g_steal_pointer(&spelling), target);
    return target;
}

/* Games take 0, 0 to mean that no place is given. */
static bool is_origin(const Entrance *entrance)
{
    return entrance->at ? g_str_equal(entrance->at, "0,0") : vec_is_zero(entrance->point);
}

static GPtrArray *list_targets(const LevelBatch *batch)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func(target_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sketches = index_sketches(batch);
    for (const BatchFile *file = batch->files; file < batch->files + batch->count; file++) {
        for (guint i = 0; file->links && i < file->links->len; i++) {
            const Link *link = &g_array_index(file->links, Link, i);
            if (!link->to || !entrance_names_place(&link->entrance) || is_origin(&link->entrance))
                continue;
            Target *target = target_of(link, batch->table, targets, known, sketches);
            if (!target->sketch || wall_sketch_may_block(target->sketch, &link->entrance))
                g_array_append_vals(target->suspects, &(Suspect){link, file->faults}, 1);
        }
    }
    return targets;
}

void arrivals_check(const LevelBatch *batch)
{
    g_autoptr(GPtrArray) targets = list_targets(batch);
    g_autoptr(SharedImages) decoded = shared_images_create(image_decode);
    workers_run(batch->workers, (int)targets->len, examine_target,
                &(ArrivalCheck){batch, targets, decoded});
    for (guint i = 0; i < targets->len; i++) {
        const GArray *suspects = ((const Target *)targets->pdata[i])->suspects;
        for (guint j = 0; j < suspects->len; j++)
            report(&g_array_index(suspects, Suspect, j));
    }
}
