#include "project/new/new_project.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

static bool check_nothing_in_the_way(const char *folder, GTree *files, GError **error)
{
    for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node)) {
        const char *place = g_tree_node_key(node);
        g_autofree char *name = g_strndup(place, strcspn(place, "/"));
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (lstat(path, &status) == 0)
            return fail(error, "will not write over %s", path);
    }
    return true;
}

static bool cannot_make(const char *path, GError **error)
{
    return fail(error, "cannot make %s: %s", path, g_strerror(errno));
}

/* Like mkdir -p, and appends what it makes to `made`. Below `top`, an existing folder is accepted
 * only if it is in `made`. */
static bool make_folder(const char *path, const char *top, GPtrArray *made, GError **error)
{
    bool is_inside = strlen(path) > strlen(top);
    if (is_inside ? g_ptr_array_find_with_equal_func(made, path, g_str_equal, NULL)
                  : g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    g_autofree char *parent = g_path_get_dirname(path);
    if (strcmp(parent, path) != 0 && !make_folder(parent, top, made, error))
        return false;
    if (mkdir(path, 0777) != 0) {
        /* Once its parent is made, "a/.." is there too. */
        bool is_there = errno == EEXIST && !is_inside;
        return (is_there && g_file_test(path, G_FILE_TEST_IS_DIR)) ||
               (is_there ? fail(error, "%s is not a folder", path) : cannot_make(path, error));
    }
    g_ptr_array_add(made, g_strdup(path));
    return true;
}

static bool make_file(const char *path, GBytes *content, GPtrArray *made, GError **error)
{
    FILE *file = fopen(path, "wxe");
    if (!file)
        return cannot_make(path, error);
    g_ptr_array_add(made, g_strdup(path));
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    bool is_written = size == 0 || fwrite(data, size, 1, file) == 1;
    return (fclose(file) == 0 && is_written) || cannot_make(path, error);
}

static bool make_all(const char *folder, GTree *files, GPtrArray *made, GError **error)
{
    for (GTreeNode *node = g_tree_node_first(files); node; node = g_tree_node_next(node)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(node), NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!make_folder(parent, folder, made, error) ||
            !make_file(path, g_tree_node_value(node), made, error))
            return false;
    }
    return true;
}

bool create_files(const char *folder, GTree *files, GError **error)
{
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    /* The folder is made first, because a path such as "new/.." cannot be searched until then. */
    if (make_folder(folder, folder, made, error) &&
        check_nothing_in_the_way(folder, files, error) && make_all(folder, files, made, error))
        return true;
    for (guint i = made->len; i > 0; i--)
        remove(made->pdata[i - 1]);
    return false;
}
