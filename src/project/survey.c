#include "project/survey.h"

#include <glib/gstdio.h>

#include "asset/image_probe.h"
#include "base/path.h"
#include "project/guess/doors.h"
#include "project/guess/signature.h"

enum { SAMPLE_SIZE = 24, MOST_SAMPLE_BYTES = 12 << 20 };

typedef struct {
    const Scene *scene;
    Signature signature;
    Clues clues;
} Summary;

/* Each part is NULL until it is first needed. */
struct Survey {
    GRecMutex lock;
    const char *folder;
    bool is_named, may_be_stale;
    SharedImages *images;
    AssetCache *assets;
    GHashTable *loads; /* by interned path */
    Catalogue *catalogue;
    GPtrArray *sample; /* of Scene */
    bool is_complete;
    GArray *summaries;
    GPtrArray *doors;
    GHashTable *settled;
    Symbols *names_of_sample, *names_of_all;
    NameTally *tally;
    LayerTally *layers;
};

struct Surveys {
    GMutex lock;
    GPtrArray *named;       /* interned folders */
    GHashTable *by_project; /* owns the surveys */
    GHashTable *by_folder;  /* of a level */
};

static void survey_free(void *data)
{
    Survey *survey = data;
    g_clear_pointer(&survey->sample, g_ptr_array_unref);
    g_clear_pointer(&survey->summaries, g_array_unref);
    g_clear_pointer(&survey->doors, g_ptr_array_unref);
    g_clear_pointer(&survey->settled, g_hash_table_unref);
    symbols_free(survey->names_of_sample);
    symbols_free(survey->names_of_all);
    name_tally_free(survey->tally);
    g_clear_pointer(&survey->layers, layer_tally_free);
    catalogue_free(survey->catalogue);
    g_hash_table_unref(survey->loads);
    asset_cache_free(survey->assets);
    shared_images_free(survey->images);
    g_rec_mutex_clear(&survey->lock);
    g_free(survey);
}

static Survey *survey_create(const char *folder, bool is_named, Root root)
{
    Survey *survey = g_new0(Survey, 1);
    g_rec_mutex_init(&survey->lock);
    survey->folder = folder;
    survey->is_named = is_named;
    survey->images = shared_images_create(image_measure);
    survey->assets = asset_cache_create(READ_AS_IS);
    asset_cache_share_images(survey->assets, survey->images);
    asset_cache_confine(survey->assets, root);
    asset_cache_expect_reloads(survey->assets); /* so that its levels share their tilesets */
    survey->loads = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)load_free);
    return survey;
}

Surveys *surveys_create(void)
{
    Surveys *surveys = g_new0(Surveys, 1);
    g_mutex_init(&surveys->lock);
    surveys->named = g_ptr_array_new();
    surveys->by_project = g_hash_table_new_full(NULL, NULL, NULL, survey_free);
    surveys->by_folder = g_hash_table_new(NULL, NULL);
    return surveys;
}

void surveys_free(Surveys *surveys)
{
    if (!surveys)
        return;
    g_ptr_array_unref(surveys->named);
    g_hash_table_unref(surveys->by_project);
    g_hash_table_unref(surveys->by_folder);
    g_mutex_clear(&surveys->lock);
    g_free(surveys);
}

void surveys_add_folder(Surveys *surveys, const char *folder)
{
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        guess_list_name(surveys->named, g_intern_string(folder));
}

static void mark_stale(G_GNUC_UNUSED void *folder, void *survey, G_GNUC_UNUSED void *unused)
{
    ((Survey *)survey)->may_be_stale = true;
}

void surveys_note_save(Surveys *surveys)
{
    g_hash_table_foreach(surveys->by_project, mark_stale, NULL);
}

static bool folder_holds(const char *outer, const char *inner)
{
    g_autofree char *way = path_from_folder(outer, inner);
    return !g_str_has_prefix(way, "../") && !g_str_equal(way, "..");
}

static Survey *survey_of(Surveys *surveys, const char *folder, bool is_named,
                         const AssetCache *assets)
{
    if (!g_hash_table_contains(surveys->by_project, folder))
        g_hash_table_insert(surveys->by_project, (void *)folder,
                            survey_create(folder, is_named, asset_cache_root(assets)));
    return g_hash_table_lookup(surveys->by_project, folder);
}

Survey *surveys_get_exactly(Surveys *surveys, const char *folder, const AssetCache *assets)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&surveys->lock);
    return survey_of(surveys, g_intern_string(folder), true, assets);
}

Survey *surveys_get(Surveys *surveys, const char *level, const AssetCache *assets)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&surveys->lock);
    g_autofree char *own = g_path_get_dirname(level);
    Survey *survey = g_hash_table_lookup(surveys->by_folder, g_intern_string(own));
    if (survey)
        return survey;
    bool is_stated = false;
    g_autofree char *found = catalogue_folder_of(level, asset_cache_root(assets), &is_stated);
    const char *folder = g_intern_string(found);
    bool is_named = is_stated;
    for (guint i = 0; i < surveys->named->len && !is_stated; i++) {
        const char *named = surveys->named->pdata[i];
        if (folder_holds(named, folder))
            folder = named;
        is_named |= folder_holds(named, folder) || folder_holds(folder, named);
    }
    survey = survey_of(surveys, folder, is_named, assets);
    g_hash_table_insert(surveys->by_folder, (void *)g_intern_string(own), survey);
    return survey;
}

const Catalogue *survey_catalogue(Survey *survey)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    if (!survey->catalogue)
        survey->catalogue = catalogue_create(survey->folder, survey->is_named, survey->assets);
    return survey->catalogue;
}

const Catalogue *survey_recatalogue(Survey *survey)
{
    if (survey->may_be_stale) {
        survey->may_be_stale = false;
        g_clear_pointer(&survey->catalogue, catalogue_free);
    }
    return survey_catalogue(survey);
}

Load *survey_load(Survey *survey, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    Load *load = load_level(survey->assets, &(LoadOptions){path});
    if (load->scene && !load->scene->level)
        g_clear_pointer(&load->scene, scene_free);
    return load;
}

AssetCache *survey_create_cache(const Survey *survey)
{
    AssetCache *assets = asset_cache_create(READ_AS_IS);
    asset_cache_share_images(assets, survey->images);
    asset_cache_confine(assets, asset_cache_root(survey->assets));
    return assets;
}

const Scene *survey_open(Survey *survey, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    path = g_intern_string(path);
    if (!g_hash_table_contains(survey->loads, path))
        g_hash_table_insert(survey->loads, (void *)path, survey_load(survey, path));
    return ((const Load *)g_hash_table_lookup(survey->loads, path))->scene;
}

/* The paths of levels at even steps through the project. There are none for a project of one file,
 * since the level that is asked about is all there is. */
GPtrArray *survey_list_sample(Survey *survey)
{
    const GPtrArray *levels = catalogue_levels(survey_catalogue(survey));
    guint count = levels->len > 1 ? MIN(levels->len, SAMPLE_SIZE) : 0;
    GPtrArray *paths = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(paths, levels->pdata[(size_t)i * levels->len / count]);
    return paths;
}

static const GPtrArray *sample_of(Survey *survey)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    if (survey->sample)
        return survey->sample;
    survey->sample = g_ptr_array_new();
    const GPtrArray *levels = catalogue_levels(survey_catalogue(survey));
    g_autoptr(GPtrArray) paths = survey_list_sample(survey);
    int64_t room = MOST_SAMPLE_BYTES;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        GStatBuf status;
        if (g_stat(path, &status) != 0 || status.st_size > room)
            continue;
        room -= status.st_size;
        if (survey_open(survey, path))
            g_ptr_array_add(survey->sample, (void *)survey_open(survey, path));
    }
    survey->is_complete = levels->len <= 1 || survey->sample->len == levels->len;
    return survey->sample;
}

bool survey_is_complete(Survey *survey)
{
    sample_of(survey);
    return survey->is_complete;
}

const NameTally *survey_tally(Survey *survey)
{
    g_rec_mutex_lock(&survey->lock);
    if (!survey->tally)
        survey->tally = name_tally_of_levels(sample_of(survey));
    g_rec_mutex_unlock(&survey->lock);
    return survey->tally;
}

const LayerTally *survey_layers(Survey *survey)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    if (!survey->layers)
        survey->layers = layer_tally_of_levels(sample_of(survey));
    return survey->layers;
}

static void summary_release(void *summary)
{
    signature_release(&((Summary *)summary)->signature);
}

static const GArray *summaries_of(Survey *survey)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    if (survey->summaries)
        return survey->summaries;
    survey->summaries = g_array_new(FALSE, FALSE, sizeof(Summary));
    g_array_set_clear_func(survey->summaries, summary_release);
    const GPtrArray *sample = sample_of(survey);
    for (guint i = 0; i < sample->len; i++) {
        const Scene *scene = sample->pdata[i];
        g_array_append_vals(
            survey->summaries,
            &(Summary){scene, signature_of(scene->level), guess_clues(scene->level)}, 1);
    }
    return survey->summaries;
}

/* A scene that shows one level of an LDtk project is judged by the whole project. */
static const Scene *whole_of(Survey *survey, const Scene *scene)
{
    const Scene *whole = scene->map_level && path_has_extension(scene->map_path, ".ldtk")
                             ? survey_open(survey, scene->map_path)
                             : NULL;
    return whole ? whole : scene;
}

Verdict survey_verdict(Survey *survey, const Scene *scene)
{
    scene = whole_of(survey, scene);
    const GArray *summaries = summaries_of(survey);
    g_auto(Signature) own = signature_of(scene->level);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    bool has_others = false;
    g_autoptr(GArray) clues = g_array_new(FALSE, FALSE, sizeof(Clues));
    g_ptr_array_add(alike, &own);
    for (guint known = 0; known < alike->len; known++) {
        for (guint i = 0; i < summaries->len; i++) {
            Summary *other = &g_array_index(summaries, Summary, i);
            if (g_ptr_array_find(alike, &other->signature, NULL) ||
                !signatures_are_alike(alike->pdata[known], &other->signature))
                continue;
            g_ptr_array_add(alike, &other->signature);
            g_array_append_val(clues, other->clues);
            has_others = has_others || !file_is_same(other->scene->map_path, scene->map_path);
        }
    }
    if (!has_others) { /* the sample may have it as it was before a save */
        g_array_set_size(clues, 1);
        g_array_index(clues, Clues, 0) = guess_clues(scene->level);
    }
    return guess_verdict(clues);
}

static const Scene *open_for_guess(void *survey, const char *path)
{
    return survey_open(survey, path);
}

static const GPtrArray *doors_of_sample(Survey *survey)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    if (!survey->doors) {
        survey->doors = guesses_create();
        survey->settled = g_hash_table_new(NULL, NULL);
        guess_doors(sample_of(survey),
                    &(Surroundings){survey_catalogue(survey), open_for_guess, survey}, NULL,
                    survey->settled, survey->doors);
    }
    return survey->doors;
}

void survey_doors(Survey *survey, const Scene *scene, GPtrArray *guesses)
{
    g_autoptr(GPtrArray) found = guesses_create();
    const GPtrArray *known = doors_of_sample(survey);
    scene = whole_of(survey, scene);
    guess_doors(&(GPtrArray){(void **)&scene, 1},
                &(Surroundings){survey_catalogue(survey), open_for_guess, survey}, survey->settled,
                NULL, found);
    for (guint i = 0; i < known->len + found->len; i++) {
        const Guess *guess = i < known->len ? known->pdata[i] : found->pdata[i - known->len];
        guesses_add(guesses, guess->kind, guess->attributes, guess_first_name(guess), NULL);
    }
}

const Symbols *survey_names(Survey *survey, bool of_all)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&survey->lock);
    if (survey->names_of_all)
        return survey->names_of_all;
    if (survey->names_of_sample && !of_all)
        return survey->names_of_sample;
    Symbols *names = symbols_create();
    *(of_all ? &survey->names_of_all : &survey->names_of_sample) = names;
    const GPtrArray *sample = sample_of(survey);
    for (guint i = 0; i < sample->len; i++)
        symbols_add_scene(names, sample->pdata[i]);
    const GPtrArray *levels = catalogue_levels(survey_catalogue(survey));
    for (guint i = 0; of_all && i < levels->len; i++) {
        g_autoptr(Load) load = survey_load(survey, levels->pdata[i]);
        if (load->scene)
            symbols_add_scene(names, load->scene);
        asset_cache_drop_unused(survey->assets);
    }
    return names;
}
