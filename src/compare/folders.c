#include "compare/folders.h"

#include <string.h>

#include "base/console.h"
#include "compare/renames.h"
#include "compare/report.h"

static void sketch_if_only_in(const Checkout *checkout, const Checkout *other, const char *name,
                              GPtrArray *sketches)
{
    if (checkout_has(other, name))
        return;
    g_auto(Version) version = checkout_read(checkout, name);
    if (version.meaning)
        g_ptr_array_add(sketches, sketch_create(name, version.meaning));
}

/* The pairs to compare, sorted by new name. `old_names` starts with every name mapped to itself,
 * which stays so unless the file was renamed. */
static GArray *pair_files(const FolderDiff *diff, GHashTable *old_names)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(old_names), (GCompareFunc)strcmp);
    g_autoptr(GPtrArray) gone = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    g_autoptr(GPtrArray) come = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    for (const GList *name = names; name; name = name->next) {
        sketch_if_only_in(&diff->old, &diff->new, name->data, gone);
        sketch_if_only_in(&diff->new, &diff->old, name->data, come);
    }
    renames_find(gone, come);

    for (guint i = 0; i < gone->len; i++) {
        const Sketch *sketch = gone->pdata[i];
        if (sketch->partner) {
            g_hash_table_insert(old_names, (void *)sketch->partner->path, (void *)sketch->path);
            g_hash_table_remove(old_names, sketch->path);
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

static GBytes *bytes_of(const Version *version)
{
    return version->content && asset_cache_allows(version->assets, version->path)
               ? file_read(version->content, READ_AS_IS, NULL)
               : NULL;
}

/* A broken file that nobody touched is for `check` to tell of. */
static bool are_broken_alike(const Version *before, const Version *after)
{
    if (!version_is_broken(before) || !version_is_broken(after))
        return false;
    g_autoptr(GBytes) old = bytes_of(before);
    g_autoptr(GBytes) new = bytes_of(after);
    return new &&old &&g_bytes_equal(old, new);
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
    g_autoptr(Faults) doubts = faults_create();
    bool is_whole = checkout_list(checkout, names, doubts, &error);
    if (checkout == &diff->new)
        console_say_faults(doubts);
    if (!is_whole)
        note_trouble(diff, error);
}

FolderDiff folders_compare(const char *old, const char *new, const char *root, bool is_json)
{
    GHashTable *asked = g_hash_table_new(NULL, NULL);
    FolderDiff diff = {checkout_at(old, root, asked), checkout_at(new, root, asked),
                       g_array_new(FALSE, FALSE, sizeof(FilePair)), asked, is_json};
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
    g_hash_table_unref(diff->asked);
}
