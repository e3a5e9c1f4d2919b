#include "base/root.h"

#include <glib.h>
#include <string.h>

#include "base/path.h"

bool root_allows(Root root, const char *path)
{
    return !root.folder || path_leads_into(root.folder, path);
}

Root root_given(const char *folder)
{
    g_autofree char *real = folder ? path_real(folder) : NULL;
    return (Root){g_intern_string(real), "it is outside the folder given by --root"};
}

/* `folder` is absolute. The caller frees the result, which is NULL if there is none. */
static char *outermost_work_tree(const char *folder)
{
    g_autofree char *with_slash = g_strconcat(folder, "/", NULL);
    for (const char *slash = with_slash; (slash = strchr(slash, '/')); slash++) {
        g_autofree char *above = g_strndup(with_slash, (size_t)(slash + 1 - with_slash));
        g_autofree char *git_folder = g_strconcat(above, ".git", NULL);
        if (g_file_test(git_folder, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&above);
    }
    return NULL;
}

/* The path is tried as written before its links are followed. Otherwise a link in an untrusted work
 * tree could lead outside it, and so escape the root. */
Root root_for_publishing(const char *given, const char *path)
{
    if (given)
        return root_given(given);
    g_autofree char *here = path_real(".");
    g_autofree char *written =
        g_canonicalize_filename(path, g_path_is_absolute(here) ? here : NULL);
    g_autofree char *tree = outermost_work_tree(written);
    g_autofree char *real = tree ? NULL : path_real(path);
    if (real)
        tree = outermost_work_tree(real);
    return (Root){root_given(tree).folder,
                  "it is outside the git work tree; to allow that, give --root a wider folder"};
}
