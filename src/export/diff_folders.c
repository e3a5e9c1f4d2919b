/* A picture for each level that differs between two folders. */
#include "base/console.h"
#include "base/error.h"
#include "base/path.h"
#include "export/diff_picture.h"
#include "load/protect.h"

/* It follows the comparison, which finds the files that the levels use, so that none is lost. */
bool diff_pictures_write(const FolderDiff *diff, const char *folder)
{
    g_autoptr(Guard) guard = guard_create();
    g_autoptr(GHashTable) missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) paths = g_hash_table_get_keys(diff->paths_used);
    for (const GList *path = paths; path; path = path->next) {
        if (g_file_test(path->data, G_FILE_TEST_EXISTS))
            guard_add(guard, path->data);
        else
            g_hash_table_add(missing, path_real(path->data));
    }
    bool is_complete = true;
    for (guint i = 0; i < diff->changed->len; i++) {
        FilePair pair = g_array_index(diff->changed, FilePair, i);
        g_auto(Version) before = checkout_read(&diff->old, pair.old_name);
        g_auto(Version) after = checkout_read(&diff->new, pair.new_name);
        g_autoptr(GArray) changes = changes_between(&before, &after, &diff->options);
        if (!changes || changes->len == 0 || !diff_picture_is_possible(&before, &after))
            continue;
        g_autofree char *name = g_strconcat(pair.new_name, ".png", NULL);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *real = path_real(path);
        g_autoptr(GError) error = NULL;
        if (g_hash_table_contains(missing, real))
            fail(&error, "will not write %s, which a level names", path);
        if (error || !guard_allows(guard, path, &error) ||
            !diff_picture_write(changes, &before, &after, path, &error)) {
            console_say("%s", error->message);
            is_complete = false;
        }
    }
    return is_complete;
}
