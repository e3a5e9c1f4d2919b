#include "check/unused.h"

#include "base/error.h"
#include "base/folder.h"
#include "base/path.h"
#include "load/locate.h"

/* Lists the images below a folder, and notes what the other files there mention. */
static void search_folder(const FileList *list, const char *folder, GPtrArray *images)
{
    g_auto(GStrv) names = folder_list(folder, "");
    for (char **name = names; *name; name++) {
        g_autofree char *path =
            g_build_filename(g_str_equal(folder, ".") ? "" : folder, *name, NULL);
        if (list->root.folder && !path_leads_into(list->root.folder, path))
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            search_folder(list, path, images);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *real = path_real(path);
        if (locate_has_image_ending(path))
            g_ptr_array_add(images, (void *)g_intern_string(path));
        else if (!g_hash_table_contains(list->parsed, real) &&
                 !path_has_extension(path, ".tiled-session")) /* which lists recent files */
            mentions_add_file(list->mentions, path);
    }
}

static GHashTable *real_paths_read(const FileList *list)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GHashTable *read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < list->levels->len; i++) {
        const GPtrArray *reads = g_array_index(list->levels, LevelFiles, i).reads;
        for (guint j = 0; j < reads->len; j++)
            if (g_hash_table_add(seen, reads->pdata[j]))
                g_hash_table_add(read, path_real(reads->pdata[j]));
    }
    return read;
}

/* `taken` holds the real paths that are read or already listed. */
static GPtrArray *unused_among(const FileList *list, const GPtrArray *paths, GHashTable *taken)
{
    GPtrArray *unused = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++)
        if (!mentions_include(list->mentions, paths->pdata[i]) &&
            !g_file_test(paths->pdata[i], G_FILE_TEST_IS_SYMLINK) &&
            g_hash_table_add(taken, path_real(paths->pdata[i])))
            g_ptr_array_add(unused, paths->pdata[i]);
    return unused;
}

/* A game's code loads its sprites and menus by names that it may piece together. So an image is
 * judged only in a folder from which levels take others. */
static GPtrArray *images_among_level_art(const GPtrArray *images, GHashTable *read)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GList) paths = g_hash_table_get_keys(read);
    for (const GList *path = paths; path; path = path->next)
        if (locate_has_image_ending(path->data))
            g_hash_table_add(folders, g_path_get_dirname(path->data));
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < images->len; i++) {
        g_autofree char *real = path_real(images->pdata[i]);
        g_autofree char *folder = g_path_get_dirname(real);
        if (g_hash_table_contains(folders, folder))
            g_ptr_array_add(chosen, images->pdata[i]);
    }
    return chosen;
}

static void unused_tiles_release(void *tiles)
{
    g_array_unref(((UnusedTiles *)tiles)->ids);
}

static void add_unused_tiles(GArray *all, const UsedTileset *tileset)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < tileset->ids->len; i++) {
        uint32_t id = g_array_index(tileset->ids, uint32_t, i);
        if (!g_hash_table_contains(tileset->used, GUINT_TO_POINTER(id)))
            g_array_append_val(ids, id);
    }
    if (ids->len > 0)
        g_array_append_vals(all, &(UnusedTiles){tileset, g_array_ref(ids)}, 1);
}

bool unused_find(Unused *unused, const FileList *list, char **operands, GError **error)
{
    if (faults_count(list->faults) > 0)
        return fail(error,
                    "those errors may hide what the levels use, so nothing is called unused");
    if (!list->has_a_level)
        return fail(error, "there are no levels here; name the folders of the levels as well");
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    for (char **operand = operands; *operand; operand++)
        search_folder(list, *operand, images);
    g_autoptr(GHashTable) taken = real_paths_read(list);
    g_autoptr(GPtrArray) level_art = images_among_level_art(images, taken);
    unused->images = unused_among(list, level_art, taken);
    unused->tileset_files = unused_among(list, list->tileset_files, taken);

    unused->tilesets = g_ptr_array_new();
    unused->tiles = g_array_new(FALSE, FALSE, sizeof(UnusedTiles));
    g_array_set_clear_func(unused->tiles, unused_tiles_release);
    const GPtrArray *tilesets = tile_use_tilesets(list->tiles);
    for (guint i = 0; i < tilesets->len; i++) {
        UsedTileset *tileset = tilesets->pdata[i];
        if (tileset->is_placed)
            add_unused_tiles(unused->tiles, tileset);
        else
            g_ptr_array_add(unused->tilesets, tileset);
    }
    return true;
}

void unused_release(Unused *unused)
{
    g_clear_pointer(&unused->images, g_ptr_array_unref);
    g_clear_pointer(&unused->tileset_files, g_ptr_array_unref);
    g_clear_pointer(&unused->tilesets, g_ptr_array_unref);
    g_clear_pointer(&unused->tiles, g_array_unref);
}
