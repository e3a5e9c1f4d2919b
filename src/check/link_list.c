#include "check/link_list.h"

#include "asset/image_probe.h"
#include "base/workers.h"
#include "load/settings.h"
#include "project/game.h"
#include "project/link_table.h"

typedef struct {
    GArray *links; /* NULL for a scene, or a level that cannot be read */
    Faults *faults;
} Result;

typedef struct {
    const GPtrArray *paths;
    GPtrArray *caches; /* one for each worker */
    Surveys *surveys;
    LinkTable *table;
    Result *results; /* for each path */
} Batch;

static void read_level(void *context, int index, int worker)
{
    const Batch *batch = context;
    const char *path = batch->paths->pdata[index];
    g_autoptr(Game) game = game_create(path, batch->surveys);
    g_autoptr(Load) load = game_load(game, batch->caches->pdata[worker],
                                     &(LoadOptions){path, .walk = &(Walk){.wants_links = true}});
    Result *result = &batch->results[index];
    result->faults = faults_create();
    for (size_t i = 0; i < faults_count(load->faults); i++) {
        const Fault *fault = faults_get(load->faults, i);
        if (fault->severity == SEVERITY_ERROR &&
            (!load->scene || settings_is_file(fault->place.file)))
            faults_error(result->faults, fault->kind, fault->place, "%s", fault->message);
    }
    if (load->scene && load->scene->links) {
        link_table_note(batch->table, load->scene);
        result->links = g_array_copy(load->scene->links);
    }
    asset_cache_drop_unused(batch->caches->pdata[worker]);
}

LinkList link_list_gather(char **operands, const GPtrArray *paths, const char *root)
{
    g_autoptr(Workers) workers = workers_create(paths->len > 1 ? 0 : 1);
    g_autoptr(SharedImages) images = shared_images_create(image_measure);
    g_autoptr(GPtrArray) caches =
        asset_caches_create(workers_count(workers), images, root_given(root));
    g_autoptr(Surveys) surveys = surveys_create();
    for (char **operand = operands; *operand; operand++)
        surveys_add_folder(surveys, *operand);
    g_autoptr(LinkTable) table = link_table_create(surveys, caches->pdata[0]);
    g_autofree Result *results = g_new0(Result, paths->len + 1);
    workers_run(workers, (int)paths->len, read_level,
                &(Batch){paths, caches, surveys, table, results});

    LinkList list = {g_array_new(FALSE, FALSE, sizeof(Link)),
                     g_ptr_array_new_with_free_func(g_free), faults_create()};
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GArray) links = results[i].links;
        g_autoptr(Faults) faults = results[i].faults;
        faults_add_all(list.faults, faults);
        for (guint j = 0; links && j < links->len; j++) {
            g_array_append_val(list.links, g_array_index(links, Link, j));
            g_ptr_array_add(list.problems,
                            link_table_explain(table, &g_array_index(links, Link, j)));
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
