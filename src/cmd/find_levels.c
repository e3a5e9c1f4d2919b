#include "cmd/find_levels.h"

#include <string.h>

#include "base/error.h"
#include "load/recognise.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool search(const char *folder, bool takes_parts, GPtrArray *paths, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (name[0] != '.')
            g_ptr_array_add(entries, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(entries, compare_names);

    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
                !search(path, takes_parts, paths, error))
                return false;
            continue;
        }
        FileRole role = recognise_file(path);
        if (role == FILE_LEVEL || (role == FILE_LEVEL_PART && takes_parts))
            g_ptr_array_add(paths, g_strdup(path));
    }
    return true;
}

bool find_levels(const char *operand, bool takes_parts, GPtrArray *paths, GError **error)
{
    if (!g_file_test(operand, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(paths, g_strdup(operand));
        return true;
    }
    guint before = paths->len;
    return search(operand, takes_parts, paths, error) &&
           (paths->len > before || fail(error, "there are no levels in %s", operand));
}
