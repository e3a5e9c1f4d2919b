#include "check/missing_walls.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"
#include "project/game.h"
#include "project/walk/likely_walls.h"

static Evidence best_evidence(const GPtrArray *layers)
{
    Evidence best = EVIDENCE_NONE;
    for (guint i = layers->len; i > 0 && best != EVIDENCE_COLLISION_LAYER; i--) {
        Evidence evidence = layer_wall_evidence(layers->pdata[i - 1]); /* it is often the last */
        best = MIN(best, evidence);
    }
    return best;
}

static bool has_layer(const GPtrArray *layers, Name name)
{
    for (guint i = 0; i < layers->len; i++)
        if (((const Node *)layers->pdata[i])->id == name)
            return true;
    return false;
}

/* The first layer that is spelt nearly as the name, and that the settings do not make a wall. */
static const Node *find_misspelt(const Scene *scene, const GPtrArray *layers, Name meant)
{
    for (guint i = 0; i < layers->len; i++) {
        const Node *layer = layers->pdata[i];
        if (misspelling_of(layer->id, meant) && !settings_name_as_walls(scene, layer->id) &&
            !node_answers_to(layer, NAME_WALK_WALL))
            return layer;
    }
    return NULL;
}

/* A project may have maps that nobody walks in, such as a title screen with art of its own. And a
 * map may mark its walls in another way. */
static bool is_suspect_without(const Loader *loader, const LayerTally *tally, const LayerUse *usual)
{
    if (usual->maps * 3 < tally->maps * 2 ||
        !layer_use_shares_tileset(usual, loader->scene->level->map))
        return false;
    g_autoptr(GArray) walls = likely_walls_list(loader, loader->scene->level, EVIDENCE_MARK);
    return walls->len == 0;
}

/* Returns whether it has warned. */
static bool check_layer(Loader *loader, const GPtrArray *layers, const LayerTally *tally,
                        const LayerUse *usual)
{
    const Node *misspelt = find_misspelt(loader->scene, layers, usual->name);
    if (!misspelt && !is_suspect_without(loader, tally, usual))
        return false;
    g_autofree char *name = text_quoted(usual->name);
    g_autofree char *other = misspelt ? text_quoted(misspelt->id) : NULL;
    g_autofree char *hint = other ? g_strdup_printf("; is %s a misspelling of it?", other) : NULL;
    faults_warning(loader->load->faults, FAULT_MISSING_WALLS,
                   (misspelt ? misspelt : loader->scene->level)->place,
                   "this map has no layer %s, which holds the walls of the project's other maps%s",
                   name, hint ? hint : "");
    return true;
}

void missing_walls_check(Loader *loader, Surveys *surveys, BatchFile *file)
{
    const Scene *scene = loader->scene;
    WallSource source = likely_walls_source(loader, scene->level);
    if (source == WALLS_OF_MAP || !scene_is_tiled_map(scene))
        return;
    g_autoptr(GPtrArray) layers = map_list_layers(scene->level);
    Evidence own = source == WALLS_GUESSED ? best_evidence(layers) : EVIDENCE_NONE;
    if (own == EVIDENCE_COLLISION_LAYER) /* so no other map need be read */
        return;
    if (file && source == WALLS_GUESSED && own == EVIDENCE_NONE) {
        file->has_no_wall_layer = true;
        return;
    }
    const LayerTally *tally = survey_layers(surveys_get(surveys, scene->map_path, loader->assets));
    for (guint i = 0; i < tally->layers->len; i++) {
        const LayerUse *use = &g_array_index(tally->layers, LayerUse, i);
        bool holds_walls = source == WALLS_GUESSED ? use->evidence < own
                                                   : settings_name_as_walls(scene, use->name);
        if (holds_walls && layer_tally_is_common(tally, use->name) &&
            !has_layer(layers, use->name) && check_layer(loader, layers, tally, use))
            return;
    }
}

/* `without` is the set of the paths of maps that are known to have no layer of walls. */
static bool has_common_wall_layer(Survey *survey, GHashTable *without)
{
    g_autoptr(GPtrArray) sample = survey_list_sample(survey);
    bool all_are_without = true;
    for (guint i = 0; i < sample->len; i++)
        all_are_without &= g_hash_table_contains(without, sample->pdata[i]);
    const LayerTally *tally = all_are_without ? NULL : survey_layers(survey);
    for (guint i = 0; tally && i < tally->layers->len; i++) {
        const LayerUse *use = &g_array_index(tally->layers, LayerUse, i);
        if (use->evidence != EVIDENCE_NONE && layer_tally_is_common(tally, use->name))
            return true;
    }
    return false;
}

static void check_now(Loader *loader, void *surveys)
{
    missing_walls_check(loader, surveys, NULL);
}

typedef struct {
    const LevelBatch *batch;
    GHashTable *without;
} SecondPass;

static void finish_file(void *context, int index, int worker)
{
    const SecondPass *pass = context;
    Surveys *surveys = pass->batch->surveys;
    AssetCache *assets = pass->batch->caches->pdata[worker];
    const BatchFile *file = &pass->batch->files[index];
    if (!file->has_no_wall_layer ||
        !has_common_wall_layer(surveys_get(surveys, file->path, assets), pass->without))
        return;
    g_autoptr(Game) game = game_create(file->path, surveys);
    g_autoptr(Load) load = game_load(
        game, assets, &(LoadOptions){file->path, .prepare = check_now, .context = surveys});
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->kind == FAULT_MISSING_WALLS)
            faults_warning(file->faults, fault->kind, fault->place, "%s", fault->message);
    }
    level_batch_trim_cache(pass->batch, worker);
}

void missing_walls_finish(const LevelBatch *batch)
{
    g_autoptr(GHashTable) without = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < batch->count; i++)
        if (batch->files[i].has_no_wall_layer)
            g_hash_table_add(without, path_beside("", batch->files[i].path)); /* no "./" */
    workers_run(batch->workers, (int)batch->count, finish_file, &(SecondPass){batch, without});
}
