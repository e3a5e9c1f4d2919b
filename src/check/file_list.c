#include "check/file_list.h"

#include "asset/image_probe.h"
#include "base/path.h"
#include "project/game.h"
#include "project/name_set.h"

static void level_files_release(void *level)
{
    g_ptr_array_unref(((LevelFiles *)level)->reads);
}

/* Without a ./ at its start, so that each file has one spelling. It is interned. */
static const char *plain_path(const char *path)
{
    return g_intern_string(g_str_has_prefix(path, "./") && path[2] != '/' ? path + 2 : path);
}

static LevelFiles files_of(const char *path, const Load *load)
{
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    GHashTable *const sets[] = {load->read, load->unreadable};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_autoptr(GList) paths = g_hash_table_get_keys(sets[i]);
        for (const GList *each = paths; each; each = each->next)
            g_hash_table_add(all, (void *)plain_path(each->data));
    }
    for (guint i = 0; i < load->references->len; i++)
        g_hash_table_add(
            all, (void *)plain_path(g_array_index(load->references, FileReference, i).path));

    LevelFiles level = {path, g_ptr_array_new()};
    g_hash_table_remove(all, level.path);
    g_autoptr(GList) sorted = name_set_sorted(all);
    for (const GList *each = sorted; each; each = each->next)
        g_ptr_array_add(level.reads, each->data);
    return level;
}

/* A wrong tile id or a missing file hides no use of anything that exists. */
static void note_errors(FileList *list, const Load *load)
{
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        bool is_harmless = fault->kind == FAULT_MISSING_TILE ||
                           (fault->kind == FAULT_MISSING_FILE && load->documents->len > 0);
        if (fault->severity == SEVERITY_ERROR && !is_harmless)
            faults_error(list->faults, fault->kind, fault->place, "%s", fault->message);
    }
}

static void note_uses(FileList *list, const char *path, const Load *load)
{
    tile_use_add(list->tiles, load);
    list->has_a_level |= load->scene != NULL;
    for (guint i = 0; i < load->documents->len; i++) {
        const Element *root = ((const Document *)load->documents->pdata[i])->root;
        if (i == 0 && element_is(root, "tileset"))
            g_ptr_array_add(list->tileset_files, (void *)path);
        /* Only a scene gives a part its meaning, so one by itself is left to be searched as text.
         */
        if (!element_is(root, "part") &&
            g_hash_table_add(list->parsed, path_real(root->place.file)))
            mentions_add_element(list->mentions, root);
    }
}

FileList file_list_gather(char **operands, const GPtrArray *paths, const char *root,
                          bool wants_uses)
{
    FileList list = {g_array_new(FALSE, FALSE, sizeof(LevelFiles)), faults_create(),
                     root_given(root)};
    g_array_set_clear_func(list.levels, level_files_release);
    if (wants_uses) {
        list.tileset_files = g_ptr_array_new();
        list.tiles = tile_use_create();
        list.mentions = mentions_create();
        list.parsed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_autoptr(SharedImages) images = shared_images_create(image_measure);
    g_autoptr(GPtrArray) caches = asset_caches_create(1, images, list.root);
    g_autoptr(Surveys) surveys = surveys_create();
    for (char **operand = operands; *operand; operand++)
        surveys_add_folder(surveys, *operand);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = plain_path(paths->pdata[i]);
        g_autoptr(Game) game = game_create(path, surveys);
        g_autoptr(Load) load =
            game_load(game, caches->pdata[0], &(LoadOptions){path, .is_checking = true});
        g_array_append_vals(list.levels, (LevelFiles[]){files_of(path, load)}, 1);
        note_errors(&list, load);
        if (wants_uses)
            note_uses(&list, path, load);
        asset_cache_drop_unused(caches->pdata[0]);
    }
    return list;
}

void file_list_release(FileList *list)
{
    g_array_unref(list->levels);
    faults_free(list->faults);
    g_clear_pointer(&list->tileset_files, g_ptr_array_unref);
    g_clear_pointer(&list->tiles, tile_use_free);
    g_clear_pointer(&list->mentions, mentions_free);
    g_clear_pointer(&list->parsed, g_hash_table_unref);
}

GList *file_list_all(const FileList *list)
{
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < list->levels->len; i++) {
        const LevelFiles *level = &g_array_index(list->levels, LevelFiles, i);
        g_hash_table_add(all, (void *)level->path);
        for (guint j = 0; j < level->reads->len; j++)
            g_hash_table_add(all, level->reads->pdata[j]);
    }
    return name_set_sorted(all);
}
