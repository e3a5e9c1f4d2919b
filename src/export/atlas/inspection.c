#include "export/atlas/inspection.h"

#include "check/findings.h"
#include "project/links.h"

typedef struct {
    Faults *faults;
    GArray *links;
} CheckedFile;

struct Inspection {
    const RenderSettings *settings;
    const GArray *tasks;
    CheckedFile *files;   /* one for each task */
    GHashTable *links_to; /* by level_key */
};

/* Checks together all the tasks that have this root. */
static void check_within(Inspection *inspection, const char *root, const char *const *roots)
{
    const GArray *tasks = inspection->tasks;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; i < tasks->len; i++)
        if (roots[i] == root)
            g_ptr_array_add(paths, g_array_index(tasks, Task, i).input);
    CheckSettings settings = {root, inspection->settings->inputs,
                              .threads = (int)inspection->settings->threads};
    g_auto(LevelBatch) batch = checks_run(&settings, paths);
    BatchFile *file = batch.files;
    for (guint i = 0; i < tasks->len; i++) {
        if (roots[i] != root)
            continue;
        inspection->files[i].faults = g_steal_pointer(&file->faults);
        inspection->files[i].links = g_steal_pointer(&file->links);
        file++;
    }
}

static void index_links(GHashTable *links_to, const GArray *links)
{
    for (guint i = 0; links && i < links->len; i++) {
        Link *link = &g_array_index(links, Link, i);
        if (!link->to)
            continue;
        g_autofree char *key = level_key(link->to, link->to_level);
        if (!g_hash_table_contains(links_to, key))
            g_hash_table_insert(links_to, g_strdup(key), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(links_to, key), link);
    }
}

Inspection *inspection_run(const RenderSettings *settings, const GArray *tasks)
{
    Inspection inspection = {
        settings, tasks, g_new0(CheckedFile, tasks->len),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    g_autofree const char **roots = g_new(const char *, tasks->len);
    for (guint i = 0; i < tasks->len; i++)
        roots[i] = root_for_publishing(settings->root, g_array_index(tasks, Task, i).input).folder;
    for (guint i = 0; i < tasks->len; i++) {
        if (!inspection.files[i].faults)
            check_within(&inspection, roots[i], roots);
        index_links(inspection.links_to, inspection.files[i].links);
    }
    return g_memdup2(&inspection, sizeof inspection);
}

void inspection_free(Inspection *inspection)
{
    for (guint i = 0; i < inspection->tasks->len; i++) {
        faults_free(inspection->files[i].faults);
        g_clear_pointer(&inspection->files[i].links, g_array_unref);
    }
    g_free(inspection->files);
    g_hash_table_unref(inspection->links_to);
    g_free(inspection);
}

const RenderSettings *inspection_settings(const Inspection *inspection)
{
    return inspection->settings;
}

static const CheckedFile *file_of(const Inspection *inspection, const Task *task)
{
    return &inspection->files[task - &g_array_index(inspection->tasks, Task, 0)];
}

/* Drawing words a fault differently if the picture does not show it. */
static gboolean is_same_fault(const void *first, const void *second)
{
    const Fault *a = first;
    const Fault *b = second;
    return a->kind == b->kind && place_equal(&a->place, &b->place);
}

GPtrArray *inspection_list_faults(const Inspection *inspection, const Task *task)
{
    GPtrArray *list = g_ptr_array_new();
    for (size_t i = 0; i < faults_count(task->faults); i++)
        g_ptr_array_add(list, (void *)faults_get(task->faults, i));
    g_autoptr(GPtrArray) of_drawing = g_ptr_array_copy(list, NULL, NULL);
    const Faults *checked = file_of(inspection, task)->faults;
    for (size_t i = 0; i < faults_count(checked); i++) {
        const Fault *fault = faults_get(checked, i);
        if (!g_ptr_array_find_with_equal_func(of_drawing, fault, is_same_fault, NULL))
            g_ptr_array_add(list, (void *)fault);
    }
    return list;
}

const GArray *inspection_links_from(const Inspection *inspection, const Task *task)
{
    return file_of(inspection, task)->links;
}

const GPtrArray *inspection_links_to(const Inspection *inspection, const char *key)
{
    return g_hash_table_lookup(inspection->links_to, key);
}
