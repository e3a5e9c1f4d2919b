#include "cmd/find_levels.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/folder.h"
#include "load/recognise.h"

static bool search(const char *folder, bool takes_parts, GPtrArray *paths, GError **error)
{
    if (access(folder, R_OK | X_OK) != 0)
        return fail(error, "cannot look into %s: %s", folder, g_strerror(errno));
    bool is_whole = true;
    g_auto(GStrv) names = folder_list(folder, "");
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            /* A folder that is closed to us does not hide the levels after it. */
            if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                is_whole &= search(path, takes_parts, paths, is_whole ? error : NULL);
            continue;
        }
        FileRole role = recognise_file(path);
        if (role == FILE_LEVEL || (role == FILE_LEVEL_PART && takes_parts))
            g_ptr_array_add(paths, g_strdup(path));
    }
    return is_whole;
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
