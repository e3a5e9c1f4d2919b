#include "export/atlas/inspection.h"

#include "base/path.h"
#include "check/findings.h"
#include "export/atlas/scene_links.h"
#include "load/recognise.h"
#include "project/links.h"

typedef struct {
    Faults *faults;
    GArray *links;
} CheckedFile;

struct Inspection {
    const RenderSettings *settings;
    const GArray *tasks;
    CheckedFile *files;        /* one for each task */
    GHashTable *links_to;      /* by level_key */
    GHashTable *tasks_by_path; /* by their real paths */
};

static CheckedFile *file_of(const Inspection *inspection, const Task *task)
{
    return &inspection->files[task - &g_array_index(inspection->tasks, Task, 0)];
}

/* The task of that file, or NULL. */
static const Task *task_of(const Inspection *inspection, const char *path)
{
    g_autofree char *real = path_real(path);
    return g_hash_table_lookup(inspection->tasks_by_path, real);
}

/* Checking a scene also checks its maps. Each map's task gets its share of those faults. */
static void pass_faults_to_maps(Inspection *inspection, const Task *scene)
{
    const Faults *faults = file_of(inspection, scene)->faults;
    for (size_t i = 0; i < faults_count(faults); i++) {
        const Fault *fault = faults_get(faults, i);
        const Task *task = task_of(inspection, fault->place.file);
        if (!task || task == scene)
            continue;
        Place place = {g_intern_string(task->input), fault->place.line, fault->place.column};
        faults_add(file_of(inspection, task)->faults, fault->severity, fault->kind, place, "%s",
                   fault->message);
    }
}

/* A <go> knows better than a guess where an object leads, so it replaces the same door. */
static void add_scene_link(Inspection *inspection, SceneLink found)
{
    Link *link = &found.link;
    const Task *own = task_of(inspection, link->place.file);
    const Task *task = own ? own : task_of(inspection, found.from);
    if (!task)
        return;
    /* Places are compared by pointer, so the path must be spelt as in the task's own load. */
    g_autofree char *reference = path_from(found.from, link->place.file);
    g_autofree char *path = own ? g_strdup(own->input) : path_beside(task->input, reference);
    link->place.file = g_intern_string(path);

    CheckedFile *file = file_of(inspection, task);
    if (!file->links)
        file->links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < file->links->len; i++) {
        Link *other = &g_array_index(file->links, Link, i);
        if (place_equal(&other->place, &link->place) &&
            (!other->to ||
             (other->to_level == link->to_level && file_is_same(other->to, link->to)))) {
            *other = *link;
            return;
        }
    }
    g_array_append_val(file->links, *link);
}

static void follow_scenes_within(Inspection *inspection, Root root, const char *const *roots)
{
    g_autoptr(GPtrArray) scenes = g_ptr_array_new();
    for (guint i = 0; i < inspection->tasks->len; i++) {
        const Task *task = &g_array_index(inspection->tasks, Task, i);
        if (roots[i] == root.folder && recognise(task->input).is_like_a_scene) {
            g_ptr_array_add(scenes, task->input);
            pass_faults_to_maps(inspection, task);
        }
    }
    g_autoptr(GArray) links = scene_links_find(scenes, root);
    for (guint i = 0; i < links->len; i++)
        add_scene_link(inspection, g_array_index(links, SceneLink, i));
}

/* Checks together all the tasks that have this root. `roots` has the folder of each task's. */
static void check_within(Inspection *inspection, Root root, const char *const *roots)
{
    const GArray *tasks = inspection->tasks;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; i < tasks->len; i++)
        if (roots[i] == root.folder)
            g_ptr_array_add(paths, g_array_index(tasks, Task, i).input);
    CheckSettings settings = {root, inspection->settings->inputs,
                              .threads = (int)inspection->settings->threads};
    g_auto(LevelBatch) batch = checks_run(&settings, paths);
    BatchFile *file = batch.files;
    for (guint i = 0; i < tasks->len; i++) {
        if (roots[i] != root.folder)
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
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree const char **roots = g_new0(const char *, tasks->len);
    g_autoptr(GArray) distinct_roots = g_array_new(FALSE, FALSE, sizeof(Root));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tasks->len; i++) {
        Task *task = &g_array_index(tasks, Task, i);
        g_hash_table_insert(inspection.tasks_by_path, path_real(task->input), task);
        Root root = root_for_publishing(settings->root, task->input);
        roots[i] = root.folder;
        if (g_hash_table_add(seen, (void *)root.folder))
            g_array_append_val(distinct_roots, root);
    }
    for (guint i = 0; i < distinct_roots->len; i++)
        check_within(&inspection, g_array_index(distinct_roots, Root, i), roots);
    for (guint i = 0; i < distinct_roots->len; i++)
        follow_scenes_within(&inspection, g_array_index(distinct_roots, Root, i), roots);
    for (guint i = 0; i < tasks->len; i++)
        index_links(inspection.links_to, inspection.files[i].links);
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
    g_hash_table_unref(inspection->tasks_by_path);
    g_free(inspection);
}

const RenderSettings *inspection_settings(const Inspection *inspection)
{
    return inspection->settings;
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
