#include "check/link_list.h"

#include "asset/image_probe.h"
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
    asset_cache_drop_unused(batch->caches->pdata[worker]);
}

LinkList link_list_gather(char **operands, const GPtrArray *paths, const char *root)
{
    g_auto(LevelBatch) batch =
        level_batch_start(paths, operands, root_given(root), 0, image_measure);
    workers_run(batch.workers, (int)batch.count, read_level, &batch);

    LinkList list = {g_array_new(FALSE, FALSE, sizeof(Link)),
                     g_ptr_array_new_with_free_func(g_free), faults_create()};
    for (guint i = 0; i < batch.count; i++) {
        const GArray *links = batch.files[i].links;
        faults_add_all(list.faults, batch.files[i].faults);
        for (guint j = 0; links && j < links->len; j++) {
            g_array_append_val(list.links, g_array_index(links, Link, j));
            g_ptr_array_add(list.problems,
                            link_table_explain(batch.table, &g_array_index(links, Link, j)));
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
