#include "compare/folders.h"

#include <string.h>

#include "base/console.h"
#include "compare/renames.h"
#include "compare/report.h"

static void summarise_if_only_in(const Checkout *checkout, const Checkout *other, const char *name,
                                 GPtrArray *summaries)
{
    if (checkout_has(other, name))
        return;
    g_auto(Version) version = checkout_read(checkout, name);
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

static void compare_pair(FolderDiff *diff, FilePair pair)
{
    g_auto(Version) before = checkout_read(&diff->old, pair.old_name);
    g_auto(Version) after = checkout_read(&diff->new, pair.new_name);
    g_autoptr(GArray) changes = changes_between(&before, &after);
    if (!changes) {
        if (!are_broken_alike(&before, &after)) {
            report_file(NULL, &before, &after, diff->is_json);
            diff->has_trouble = true;
        }
        return;
    }
    g_autoptr(GError) error = NULL;
    if (!versions_are_comparable(&before, &after, &error))
        note_trouble(diff, error);
    if (changes->len == 0 && pair.old_name == pair.new_name)
        return;
    report_file(changes, &before, &after, diff->is_json);
    diff->differs = true;
    if (changes->len > 0)
        g_array_append_val(diff->changed, pair);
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

FolderDiff folders_compare(const char *old, const char *new, const char *root, bool is_json)
{
    GHashTable *paths_used = g_hash_table_new(NULL, NULL);
    FolderDiff diff = {checkout_at(old, root, paths_used), checkout_at(new, root, paths_used),
                       g_array_new(FALSE, FALSE, sizeof(FilePair)), paths_used, is_json};
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    list_files(&diff, &diff.old, names);
    list_files(&diff, &diff.new, names);
    if (g_hash_table_size(names) == 0) {
        console_say("there are no levels in %s or in %s", old, new);
        diff.has_trouble = true;
    }
    g_autoptr(GArray) pairs = pair_files(&diff, names);
    for (guint i = 0; i < pairs->len; i++)
        compare_pair(&diff, g_array_index(pairs, FilePair, i));
    return diff;
}

void folder_diff_release(FolderDiff *diff)
{
    g_array_unref(diff->changed);
    g_hash_table_unref(diff->paths_used);
}
