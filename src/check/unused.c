#include "check/unused.h"

#include <string.h>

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

/* The images in a folder, or those there whose names begin with one word. */
typedef struct {
    guint count, read;
} ImageGroup;

/* The caller frees it. */
static char *key_of_group(const char *real, bool is_by_word)
{
    const char *name = strrchr(real, '/') + 1;
    size_t word = is_by_word ? strcspn(name, "_-. 0123456789") : 0;
    return g_strdup_printf("%.*s%s", (int)((size_t)(name - real) + word), real,
                           is_by_word ? "*" : "");
}

static ImageGroup *group_of(GHashTable *groups, const char *real, bool is_by_word)
{
    g_autofree char *key = key_of_group(real, is_by_word);
    if (!g_hash_table_contains(groups, key))
        g_hash_table_insert(groups, g_strdup(key), g_new0(ImageGroup, 1));
    return g_hash_table_lookup(groups, key);
}

static bool is_level_art(const ImageGroup *group)
{
    enum { FEW_OTHERS = 10 };
    return group->read > 0 &&
           (3 * group->read >= group->count || group->count - group->read <= FEW_OTHERS);
}

/* A game's code loads its sprites and menus by names that it may piece together. So an image is
 * judged only if levels read a fair share of those like it. */
static void find_unused_images(Unused *unused, const FileList *list, const GPtrArray *images,
                               GHashTable *taken)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < images->len; i++) {
        g_autofree char *real = path_real(images->pdata[i]);
        ImageGroup *both[] = {group_of(groups, real, false), group_of(groups, real, true)};
        for (size_t j = 0; j < G_N_ELEMENTS(both); j++) {
            both[j]->count++;
            both[j]->read += g_hash_table_contains(taken, real) ? 1 : 0;
        }
    }
    g_autoptr(GPtrArray) unread = unused_among(list, images, taken);
    unused->images = g_ptr_array_new();
    for (guint i = 0; i < unread->len; i++) {
        g_autofree char *real = path_real(unread->pdata[i]);
        if (is_level_art(group_of(groups, real, false)) ||
            is_level_art(group_of(groups, real, true)))
            g_ptr_array_add(unused->images, unread->pdata[i]);
        else
            unused->images_passed_over++;
    }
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

/* The sheets that levels cut into tiles of several sizes. One tileset's unused tile may then be art
 * that another places. */
static GHashTable *sheets_cut_in_several_ways(const GPtrArray *tilesets)
{
    g_autoptr(GHashTable) first_cuts = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *sheets = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tilesets->len; i++) {
        const UsedTileset *tileset = tilesets->pdata[i];
        if (!tileset->sheet || !tileset->is_placed)
            continue;
        const GHashTable *cut = g_hash_table_lookup(first_cuts, tileset->sheet);
        if (!cut)
            g_hash_table_insert(first_cuts, (void *)tileset->sheet, tileset->used);
        else if (cut != tileset->used)
            g_hash_table_add(sheets, (void *)tileset->sheet);
    }
    return sheets;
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
    find_unused_images(unused, list, images, taken);
    unused->tileset_files = unused_among(list, list->tileset_files, taken);

    unused->tilesets = g_ptr_array_new();
    unused->tiles = g_array_new(FALSE, FALSE, sizeof(UnusedTiles));
    g_array_set_clear_func(unused->tiles, unused_tiles_release);
    const GPtrArray *tilesets = tile_use_tilesets(list->tiles);
    g_autoptr(GHashTable) recut = sheets_cut_in_several_ways(tilesets);
    for (guint i = 0; i < tilesets->len; i++) {
        UsedTileset *tileset = tilesets->pdata[i];
        /* Its sheet is missing, so which other maps' tilesets are copies of it is not known. */
        if (!tileset->sheet && tileset->ids->len == 0)
            continue;
        if (!tileset->is_placed)
            g_ptr_array_add(unused->tilesets, tileset);
        else if (!tileset->sheet || !g_hash_table_contains(recut, tileset->sheet))
            add_unused_tiles(unused->tiles, tileset);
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
