#include "check/findings.h"

#include <string.h>

#include "asset/image_probe.h"
#include "base/path.h"
#include "check/audit.h"
#include "check/link_series.h"
#include "check/reach_rules.h"
#include "check/rules/rules.h"
#include "project/game.h"
#include "project/tour.h"
#include "sim/doors.h"

typedef struct {
    const CheckSettings *settings;
    const LevelBatch *levels;
    GHashTable *real_paths; /* of the scenes among them */
} Batch;

static void warn_of_unchecked_doors(Load *load)
{
    g_autoptr(GArray) doors = load->scene ? doors_list(load->scene) : NULL;
    for (guint i = 0; doors && i < doors->len; i++)
        if (g_array_index(doors, Door, i).reads_variable)
            faults_warning(load->faults, FAULT_UNCHECKED_DOOR, g_array_index(doors, Door, i).go,
                           "where this <go> leads depends on a variable, so it is not checked");
}

static void check_level(const Batch *batch, Load *load, AssetCache *assets, Faults *faults)
{
    audit_load(load, assets, batch->levels->surveys);
    warn_of_unchecked_doors(load);
    for (guint i = 0; batch->settings->schema && i < load->documents->len; i++) {
        const Document *document = load->documents->pdata[i];
        team_schema_apply(batch->settings->schema, document->root, load->faults);
    }
    faults_add_all(faults, load->faults);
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

    /* The walker stays off, as when play opens a map, but the map's settings for it are read. */
    LoadOptions options = {.walk = &(Walk){.wants_links = true},
                           .is_checking = true,
                           .prepare = rules_check,
                           .context = file->connections};
    for (bool is_first = true; tour_next(tour, &options) && !tour_is_guessing(tour);
         is_first = false) {
        g_autoptr(Load) load = game_load(game, assets, &options);
        if (is_first && load->scene) {
            level_batch_note_links(batch->levels, file, load);
            file->reach_rule = load->scene->reach_rule;
        }
        if (is_first || !is_in_batch(batch, &options)) {
            check_level(batch, load, assets, file->faults);
            tour_follow_doors(tour, load);
        } else {
            tour_stop_here(tour, load);
        }
        options.context = NULL;
        asset_cache_drop_unused(assets);
    }
    tour_check_arrivals(tour, file->faults);
}

static void check_reach(const CheckSettings *settings, const GPtrArray *paths,
                        const LevelBatch *levels)
{
    g_autofree ReachRule *rules = g_new(ReachRule, levels->count);
    g_autoptr(GPtrArray) faults = g_ptr_array_new();
    for (guint i = 0; i < levels->count; i++) {
        rules[i] = levels->files[i].reach_rule;
        g_ptr_array_add(faults, levels->files[i].faults);
    }
    reach_rules_check(settings, levels->surveys, levels->caches->pdata[0], paths, rules, faults);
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

LevelBatch findings_check_files(const CheckSettings *settings, const GPtrArray *paths)
{
    LevelBatch levels = level_batch_start(paths, settings->operands, settings->root,
                                          settings->threads, image_probe);
    g_autoptr(GHashTable) real_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < paths->len; i++)
        if (path_has_extension(paths->pdata[i], ".xml"))
            g_hash_table_add(real_paths, path_real(paths->pdata[i]));
    workers_run(levels.workers, (int)levels.count, check_file,
                &(Batch){settings, &levels, real_paths});
    check_reach(settings, paths, &levels);
    check_links(&levels);
    return levels;
}

/* Gives the Faults of each path. */
static GPtrArray *check_files(const CheckSettings *settings, const GPtrArray *paths)
{
    g_auto(LevelBatch) levels = findings_check_files(settings, paths);
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)faults_free);
    for (guint i = 0; i < levels.count; i++)
        g_ptr_array_add(results, g_steal_pointer(&levels.files[i].faults));
    return results;
}

typedef struct {
    const Fault *fault;
    int rank; /* of its file among all files */
} Entry;

/* The file's real path, interned. `known` caches the results. */
static const char *real_file(GHashTable *known, const char *file)
{
    const char *real = g_hash_table_lookup(known, file);
    if (!real) {
        g_autofree char *path = path_real(file);
        real = g_intern_string(path);
        g_hash_table_insert(known, (void *)file, (void *)real);
    }
    return real;
}

static int compare_places(const Entry *a, const Entry *b)
{
    if (a->rank != b->rank)
        return a->rank - b->rank;
    Place first = a->fault->place;
    Place second = b->fault->place;
    return first.line != second.line ? first.line - second.line : first.column - second.column;
}

/* Errors go before warnings at one place, so that a duplicate warning is the one dropped. The sort
 * is stable, so other faults keep the order in which they were found. */
static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    int order = compare_places(a, b);
    return order ? order : (int)b->fault->severity - (int)a->fault->severity;
}

static GArray *sorted_entries(const GPtrArray *results)
{
    g_autoptr(GHashTable) real_files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0; i < results->len; i++) {
        for (size_t j = 0; j < faults_count(results->pdata[i]); j++) {
            const Fault *fault = faults_get(results->pdata[i], j);
            const char *file = real_file(real_files, fault->place.file);
            if (!g_hash_table_contains(ranks, file))
                g_hash_table_insert(ranks, (void *)file, GINT_TO_POINTER(entries->len));
            Entry entry = {fault, GPOINTER_TO_INT(g_hash_table_lookup(ranks, file))};
            g_array_append_val(entries, entry);
        }
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

/* Compares two faults at one place. A value may be an error to the map that uses it and only a
 * warning in its own file, and the path in a message depends on how the file was reached. */
static gboolean is_duplicate(const void *first, const void *second)
{
    const Fault *a = first;
    const Fault *b = second;
    return a->kind == b->kind && a->breach.rule == b->breach.rule &&
           (a->severity != b->severity || a->kind == FAULT_PATH_CASE ||
            (a->cause_length == b->cause_length &&
             strncmp(a->message, b->message, a->cause_length) == 0));
}

Findings *findings_gather(const CheckSettings *settings, const GPtrArray *paths,
                          const Faults *earlier)
{
    Findings *findings = g_new(Findings, 1);
    *findings =
        (Findings){g_ptr_array_new(), paths->len, .fault_lists = check_files(settings, paths)};
    Faults *copy = faults_create();
    faults_add_all(copy, earlier);
    g_ptr_array_add(findings->fault_lists, copy);
    g_autoptr(GArray) entries = sorted_entries(findings->fault_lists);
    g_autoptr(GPtrArray) at_place = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        const Fault *fault = entry->fault;
        if (i > 0 && compare_places(entry - 1, entry) != 0)
            g_ptr_array_set_size(at_place, 0);
        if (g_ptr_array_find_with_equal_func(at_place, fault, is_duplicate, NULL))
            continue;
        g_ptr_array_add(at_place, (void *)fault);
        if (settings->ignores[fault->kind] ||
            (settings->ignored_rules &&
             g_ptr_array_find(settings->ignored_rules, fault->breach.rule, NULL))) {
            findings->ignored++;
            continue;
        }
        if (settings->baseline && baseline_take(settings->baseline, fault)) {
            findings->known++;
            continue;
        }
        if (fault->severity == SEVERITY_ERROR || !settings->hides_warnings)
            g_ptr_array_add(findings->faults, (void *)fault);
        ++*(fault->severity == SEVERITY_ERROR ? &findings->errors : &findings->warnings);
    }
    return findings;
}

void findings_free(Findings *findings)
{
    g_ptr_array_unref(findings->faults);
    g_ptr_array_unref(findings->fault_lists);
    g_free(findings);
}
