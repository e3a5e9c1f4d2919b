/* A picture for each level that differs between two folders. */
#include "base/console.h"
#include "base/error.h"
#include "base/path.h"
#include "export/diff_picture.h"
#include "load/protect.h"

/* The files that the comparison has found the levels to use. */
typedef struct {
    Guard *existing;
    GHashTable *missing; /* real paths */
} UsedFiles;

static UsedFiles used_files_gather(const FolderDiff *diff)
{
    UsedFiles used = {guard_create(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GList) paths = g_hash_table_get_keys(diff->paths_used);
    for (const GList *path = paths; path; path = path->next) {
        if (g_file_test(path->data, G_FILE_TEST_EXISTS))
            guard_add(used.existing, path->data);
        else
            g_hash_table_add(used.missing, path_real(path->data));
    }
    return used;
}

static void used_files_release(UsedFiles *used)
{
    g_hash_table_unref(used->existing);
    g_hash_table_unref(used->missing);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UsedFiles, used_files_release)

static bool is_unused(const UsedFiles *used, const char *path, GError **error)
{
    g_autofree char *real = path_real(path);
    if (g_hash_table_contains(used->missing, real))
        return fail(error, "will not write %s, which a level names", path);
    return guard_allows(used->existing, path, error);
}

bool diff_folders_may_write(const FolderDiff *diff, const char *path, GError **error)
{
    g_auto(UsedFiles) used = used_files_gather(diff);
    return is_unused(&used, path, error);
}

bool diff_pictures_write(const FolderDiff *diff, const char *folder)
{
    g_auto(UsedFiles) used = used_files_gather(diff);
    bool is_complete = true;
    for (guint i = 0; i < diff->changed->len; i++) {
        FilePair pair = g_array_index(diff->changed, FilePair, i);
        g_auto(Version) before = checkout_read(&diff->old, pair.old_name, NULL);
        g_auto(Version) after = checkout_read(&diff->new, pair.new_name, NULL);
        g_autoptr(GArray) changes =
            changes_between(&before, &after, &(ChangeOptions){diff->options.keeps_derived});
        if (!changes || changes->len == 0 || !diff_picture_is_possible(&before, &after))
            continue;
        g_autofree char *name = g_strconcat(pair.new_name, ".png", NULL);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) error = NULL;
        if (!is_unused(&used, path, &error) ||
            !diff_picture_write(changes, &before, &after, path, &error)) {
            console_say("%s", error->message);
            is_complete = false;
        }
    }
    return is_complete;
}
