#include "check/findings.h"

#include <string.h>

#include "base/path.h"

/* Gives the Faults of each path. */
static GPtrArray *check_files(const CheckSettings *settings, const GPtrArray *paths)
{
    g_auto(LevelBatch) levels = checks_run(settings, paths);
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
