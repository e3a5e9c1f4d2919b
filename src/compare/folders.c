#include "compare/folders.h"

#include <string.h>

#include "base/console.h"
#include "base/workers.h"
#include "compare/renames.h"
#include "compare/wording.h"

static void summarise_if_only_in(const Checkout *checkout, const Checkout *other, const char *name,
                                 GPtrArray *summaries)
{
    if (checkout_has(other, name))
        return;
    g_auto(Version) version = checkout_read(checkout, name, NULL);
    if (version.tree)
        g_ptr_array_add(summaries, file_summary_create(name, version.tree));
}

/* The pairs to compare, sorted by new name. `old_names` starts with every name mapped to itself,
 * which stays so unless the file was renamed. */
static GArray *pair_files(const FolderDiff *diff, GHashTable *old_names)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(old_names), (GCompareFunc)strcmp);
    g_autoptr(GPtrArray) removed = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    for (const GList *name = names; name; name = name->next) {
        summarise_if_only_in(&diff->old, &diff->new, name->data, removed);
        summarise_if_only_in(&diff->new, &diff->old, name->data, added);
    }
    renames_find(removed, added);

    for (guint i = 0; i < removed->len; i++) {
        const FileSummary *summary = removed->pdata[i];
        if (summary->partner) {
            g_hash_table_insert(old_names, (void *)summary->partner->path, (void *)summary->path);
            g_hash_table_remove(old_names, summary->path);
        }
    }
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(FilePair));
    for (const GList *name = names; name; name = name->next) {
        FilePair pair = {g_hash_table_lookup(old_names, name->data), name->data};
        if (pair.old_name)
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

/* A broken file that has not changed is left for `check` to report. */
static bool are_broken_alike(const Version *before, const Version *after)
{
    return version_is_broken(before) && asset_cache_allows(before->assets, before->path) &&
           version_is_broken(after) && asset_cache_allows(after->assets, after->path) &&
           have_same_bytes(before->content, after->content);
}

static void note_trouble(FolderDiff *diff, const GError *error)
{
    console_say("%s", error->message);
    diff->has_trouble = true;
}

typedef enum {
    FILE_CHANGED,
    FILE_ADDED,
    FILE_REMOVED,
    FILE_RENAMED,
    FILE_BROKEN,
    FILE_SAME,
} FileOutcome;

typedef struct {
    FilePair pair;
    FileOutcome outcome;
    Report report; /* unless it is the same */
    GError *trouble;
    GPtrArray *referred; /* the interned names of the files that its report refers to */
} FileResult;

typedef struct {
    const FolderDiff *diff;
    const ReportStyle *style;
    const GPtrArray *old_caches, *new_caches; /* one of each for each worker */
    FileResult *results;
} Batch;

static FileOutcome outcome_of(const GArray *changes, const Version *before, const Version *after)
{
    if (!changes)
        return are_broken_alike(before, after) ? FILE_SAME : FILE_BROKEN;
    if (!before->content || !after->content)
        return after->content ? FILE_ADDED : FILE_REMOVED;
    if (before->name != after->name)
        return FILE_RENAMED;
    return changes->len > 0 ? FILE_CHANGED : FILE_SAME;
}

static void compare_pair(void *context, int index, int worker)
{
    const Batch *batch = context;
    FileResult *result = &batch->results[index];
    g_auto(Version) before =
        checkout_read(&batch->diff->old, result->pair.old_name, batch->old_caches->pdata[worker]);
    g_auto(Version) after =
        checkout_read(&batch->diff->new, result->pair.new_name, batch->new_caches->pdata[worker]);
    g_autoptr(GArray) changes = changes_between(&before, &after, &batch->diff->options);
    result->outcome = outcome_of(changes, &before, &after);
    versions_are_comparable(&before, &after, &result->trouble);
    if (result->outcome != FILE_SAME)
        result->report = report_file(changes, &before, &after, batch->style);
    result->referred = g_ptr_array_new();
    for (guint i = 0; changes && i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->kind == CHANGE_ELSEWHERE && change->new_value)
            g_ptr_array_add(result->referred, (void *)g_intern_string(change->new_value));
    }
}

/* A new GArray of FileResult: one for each pair, and then one for each file that a report refers
 * to but that is no pair, such as a tileset above the folders. */
static GArray *compare_pairs(const FolderDiff *diff, const ReportStyle *style)
{
    GArray *results = g_array_new(FALSE, FALSE, sizeof(FileResult));
    g_autoptr(GHashTable) compared = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < diff->pairs->len; i++) {
        FileResult result = {g_array_index(diff->pairs, FilePair, i)};
        g_array_append_val(results, result);
        g_hash_table_add(compared, (void *)result.pair.new_name);
    }
    g_autoptr(Workers) workers = workers_create(0);
    g_autoptr(GPtrArray) old_caches =
        asset_caches_create(workers_count(workers), NULL, diff->old.root);
    g_autoptr(GPtrArray) new_caches =
        asset_caches_create(workers_count(workers), NULL, diff->new.root);
    for (guint done = 0; done < results->len;) {
        guint end = results->len;
        workers_run(workers, (int)(end - done), compare_pair,
                    &(Batch){diff, style, old_caches, new_caches,
                             &g_array_index(results, FileResult, done)});
        for (; done < end; done++) {
            g_autoptr(GPtrArray) referred = g_array_index(results, FileResult, done).referred;
            for (guint i = 0; i < referred->len; i++) {
                FileResult result = {{referred->pdata[i], referred->pdata[i]}};
                if (g_hash_table_add(compared, referred->pdata[i]))
                    g_array_append_val(results, result);
            }
        }
    }
    return results;
}

static char *summarise(const GArray *results)
{
    static const char *const words[] = {"changed", "added", "removed", "renamed", "not compared"};
    size_t counts[FILE_SAME + 1] = {0};
    for (guint i = 0; i < results->len; i++)
        counts[g_array_index(results, FileResult, i).outcome]++;
    GString *text = g_string_new(NULL);
    for (FileOutcome outcome = 0; outcome < FILE_SAME; outcome++) {
        g_autofree char *files = word_count(counts[outcome], "file");
        if (counts[outcome] > 0)
            g_string_append_printf(text, "%s%s %s", text->len ? ", " : "", files, words[outcome]);
    }
    return g_string_free(text, FALSE);
}

static void print_results(FolderDiff *diff, const GArray *results, const ReportStyle *style)
{
    if (*diff->summary)
        report_print_summary(diff->summary, style);
    for (guint i = 0; i < results->len; i++) {
        const FileResult *result = &g_array_index(results, FileResult, i);
        g_autoptr(GError) trouble = result->trouble;
        if (trouble)
            note_trouble(diff, trouble);
        if (result->outcome == FILE_SAME)
            continue;
        report_print(result->report);
        g_array_append_val(diff->changed, result->pair);
        *(result->outcome == FILE_BROKEN ? &diff->has_trouble : &diff->differs) = true;
    }
}

static void list_files(FolderDiff *diff, const Checkout *checkout, GHashTable *names)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Faults) warnings = faults_create();
    bool is_complete = checkout_list(checkout, names, warnings, &error);
    if (checkout == &diff->new)
        console_say_faults(warnings);
    if (!is_complete)
        note_trouble(diff, error);
}

FolderDiff folders_compare(const char *old, const char *new, const char *root,
                           const ReportStyle *style)
{
    GHashTable *paths_used = g_hash_table_new(NULL, NULL);
    FolderDiff diff = {checkout_at(old, root, paths_used), checkout_at(new, root, paths_used),
                       .changed = g_array_new(FALSE, FALSE, sizeof(FilePair)),
                       .options = {style->lists_all, old, new}, .paths_used = paths_used};
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    list_files(&diff, &diff.old, names);
    list_files(&diff, &diff.new, names);
    if (g_hash_table_size(names) == 0) {
        console_say("there are no levels in %s or in %s", old, new);
        diff.has_trouble = true;
    }
    diff.pairs = pair_files(&diff, names);
    g_autoptr(GArray) results = compare_pairs(&diff, style);
    diff.summary = summarise(results);
    print_results(&diff, results, style);
    return diff;
}

void folder_diff_release(FolderDiff *diff)
{
    checkout_release(&diff->old);
    checkout_release(&diff->new);
    g_free(diff->summary);
    g_array_unref(diff->pairs);
    g_array_unref(diff->changed);
    g_hash_table_unref(diff->paths_used);
}
