#include "compare/checkout.h"

#include <string.h>
#include <unistd.h>

#include "load/find_levels.h"

Checkout checkout_at(const char *folder, const char *root, GHashTable *paths_used)
{
    Checkout checkout = {folder, root_for_publishing(root, folder), paths_used,
                         shared_files_create(folder)};
    if (!checkout.root.folder)
        checkout.root =
            (Root){root_given(folder).folder, "it is outside the folder that is compared; to allow "
                                              "that, give --root a folder that holds both sides"};
    return checkout;
}

void checkout_release(Checkout *checkout)
{
    shared_files_unref(checkout->shared);
}

bool checkout_list(const Checkout *checkout, GHashTable *names, Faults *warnings, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_build_filename(checkout->folder, "/", NULL);
    bool is_complete =
        find_levels(folder, &(LevelSearch){true, paths, warnings, .root = checkout->root}, error);
    for (guint i = 0; i < paths->len; i++)
        g_hash_table_add(names, (void *)g_intern_string((char *)paths->pdata[i] + strlen(folder)));
    if (is_complete || paths->len > 0 || access(folder, R_OK | X_OK) != 0)
        return is_complete;
    g_clear_error(error);
    return true;
}

bool checkout_has(const Checkout *checkout, const char *name)
{
    g_autofree char *path = g_build_filename(checkout->folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_SYMLINK);
}

Version checkout_read(const Checkout *checkout, const char *name, AssetCache *assets)
{
    g_autofree char *joined = g_build_filename(checkout->folder, name, NULL);
    const char *path = g_intern_string(joined);
    Version version = {name,
                       path,
                       checkout_has(checkout, name) ? path : NULL,
                       .root = checkout->root,
                       .paths_used = checkout->paths_used,
                       .shared = shared_files_ref(checkout->shared),
                       .lent_assets = assets};
    version_read(&version);
    return version;
}
