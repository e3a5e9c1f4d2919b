#include "check/link_list.h"

#include "asset/image_probe.h"
#include "base/path.h"
#include "check/level_batch.h"
#include "load/settings.h"
#include "project/game.h"

static void read_level(void *context, int index, int worker)
{
    const LevelBatch *batch = context;
    BatchFile *file = &batch->files[index];
    g_autoptr(Game) game = game_create(file->path, batch->surveys);
    g_autoptr(Load) load =
        game_load(game, batch->caches->pdata[worker],
                  &(LoadOptions){file->path, .walk = &(Walk){.wants_links = true}});
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->severity == SEVERITY_ERROR &&
            (!load->scene || settings_is_file(fault->place.file)))
            faults_error(file->faults, fault->kind, fault->place, "%s", fault->message);
    }
    level_batch_note_links(batch, file, load);
    level_batch_trim_cache(batch, worker);
}

/* A map may come by itself and in several worlds. `listers` gives, for the real path of each map,
 * the one file of the batch that lists its links. */
static bool is_listed_by(GHashTable *listers, const char *map, const BatchFile *file)
{
    g_autofree char *real = path_real(map);
    if (!g_hash_table_contains(listers, real))
        g_hash_table_insert(listers, g_strdup(real), (void *)file);
    return g_hash_table_lookup(listers, real) == file;
}

LinkList link_list_gather(char **operands, const GPtrArray *paths, const char *root)
{
    g_auto(LevelBatch) batch =
        level_batch_start(paths, operands, root_given(root), 0, image_measure);
    workers_run(batch.workers, (int)batch.count, read_level, &batch);

    LinkList list = {g_array_new(FALSE, FALSE, sizeof(Link)),
                     g_ptr_array_new_with_free_func(g_free), faults_create()};
    g_autoptr(GHashTable) listers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < batch.count; i++)
        g_hash_table_insert(listers, path_real(batch.files[i].path), &batch.files[i]);
    for (guint i = 0; i < batch.count; i++) {
        const GArray *links = batch.files[i].links;
        faults_add_all(list.faults, batch.files[i].faults);
        for (guint j = 0; links && j < links->len; j++) {
            const Link *link = &g_array_index(links, Link, j);
            if (path_has_extension(batch.files[i].path, ".world") &&
                !is_listed_by(listers, link->place.file, &batch.files[i]))
                continue;
            g_array_append_val(list.links, *link);
            g_ptr_array_add(list.problems, link_table_explain(batch.table, link));
        }
    }
    return list;
}

void link_list_release(LinkList *list)
{
    g_array_unref(list->links);
    g_ptr_array_unref(list->problems);
    faults_free(list->faults);
}
