#include "cmd/render/batch.h"

#include "base/error.h"
#include "cmd/render/framing.h"
#include "cmd/render/gallery.h"
#include "host/signals.h"
#include "load/protect.h"
#include "player/rehearsal.h"
#include "player/snapshot.h"

/* A finished picture that would replace a file. Some later level may yet turn out to read that. */
typedef struct {
    Task *task;
    char *path;
    Output *output;
} Replacement;

typedef struct {
    const Settings *settings;
    GArray *tasks;
    Progress *progress;
    Darkroom *darkroom;
    GPtrArray *caches; /* one for each worker */

    GMutex mutex;
    GHashTable *files_read;
    GArray *replacements;
} Batch;

static void note_read(void *context, const char *path)
{
    Batch *batch = context;
    g_mutex_lock(&batch->mutex);
    if (!g_hash_table_contains(batch->files_read, path))
        g_hash_table_add(batch->files_read, g_strdup(path));
    g_mutex_unlock(&batch->mutex);
}

static void fail_task(Task *task, const GError *error)
{
    faults_error(task->faults, fault_kind_of_error(error), (Place){g_intern_string(task->input)},
                 "%s", error->message);
    task->is_drawn = false;
}

static bool write_picture(Batch *batch, Task *task, const Scene *scene, const View *view,
                          const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (task->name)
        g_mkdir_with_parents(folder, 0777);
    g_autoptr(GError) error = NULL;
    bool replaces = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(Output) output = snapshot_develop(batch->darkroom, scene, view, path, &error);
    task->bytes += output ? output_size(output) : 0;
    if (output && replaces) {
        Replacement replacement = {task, g_strdup(path), g_steal_pointer(&output)};
        g_mutex_lock(&batch->mutex);
        g_array_append_val(batch->replacements, replacement);
        g_mutex_unlock(&batch->mutex);
    } else if (!output || !output_commit(output, &error)) {
        if (!signals_ask_to_stop())
            fail_task(task, error);
        return false;
    }
    return true;
}

static void draw_scene(Batch *batch, Task *task, Scene *scene)
{
    const Settings *settings = batch->settings;
    framing_filter(scene, &settings->filter);
    View view = framing_view(scene, settings);
    task->size = view.size;
    task->is_drawn = true;
    view.animation_lead = (double)settings->advance;
    if (settings->has_gallery) {
        View small = framing_shrunk(view, GALLERY_THUMBNAIL);
        small.sampling = (Sampling){0};
        g_autofree char *name = gallery_thumbnail_name(task);
        g_autofree char *path = g_build_filename(settings->output, name, NULL);
        task->is_drawn = write_picture(batch, task, scene, &small, path);
        task->bytes = 0;
    }
    for (int64_t frame = 0; task->is_drawn && frame < MAX(1, settings->frames); frame++) {
        g_autofree char *path = plan_frame_path(settings, task->output, frame);
        task->is_drawn = write_picture(batch, task, scene, &view, path);
        view.animation_lead += (double)settings->frame_duration;
    }
}

static void run_task(void *context, int index, int worker)
{
    Batch *batch = context;
    const Settings *settings = batch->settings;
    Task *task = &g_array_index(batch->tasks, Task, index);
    if (signals_ask_to_stop())
        return;
    AssetCache *assets = batch->caches->pdata[worker];
    Rehearsal rehearsal = {task->input, settings->level, settings->ticks, (uint64_t)settings->seed,
                           signals_ask_to_stop};
    task->faults = faults_create();
    g_autoptr(Load) load = rehearse(assets, &rehearsal, task->faults);
    asset_cache_drop_unused(assets);
    if (load)
        draw_scene(batch, task, load->scene);
    progress_task_done(batch->progress, task);
}

static void replace_files(Batch *batch)
{
    g_autoptr(Guard) guard = guard_create();
    GHashTableIter each;
    g_hash_table_iter_init(&each, batch->files_read);
    for (void *path; batch->replacements->len > 0 && g_hash_table_iter_next(&each, &path, NULL);)
        guard_add(guard, path);

    for (guint i = 0; i < batch->replacements->len; i++) {
        Replacement *replacement = &g_array_index(batch->replacements, Replacement, i);
        g_autoptr(GError) error = NULL;
        if (signals_ask_to_stop())
            replacement->task->is_drawn = false;
        else if (!guard_allows(guard, replacement->path, &error) ||
                 !output_commit(replacement->output, &error))
            fail_task(replacement->task, error);
        output_free(replacement->output);
        g_free(replacement->path);
    }
}

void batch_run(const Settings *settings, GArray *tasks, Progress *progress)
{
    g_autoptr(Workers) workers = workers_create((int)settings->threads);
    g_autoptr(Darkroom) darkroom = darkroom_create(workers, signals_ask_to_stop);
    g_autoptr(SharedImages) images = shared_images_create();
    g_autoptr(GPtrArray) caches = g_ptr_array_new_with_free_func((GDestroyNotify)asset_cache_free);
    g_autoptr(GHashTable) files_read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
    Batch batch = {settings,
                   tasks,
                   progress,
                   darkroom,
                   caches,
                   .files_read = files_read,
                   .replacements = replacements};
    g_mutex_init(&batch.mutex);
    for (int i = 0; i < workers_count(workers); i++) {
        AssetCache *assets = asset_cache_create(READ_AS_IS);
        asset_cache_share_images(assets, images);
        asset_cache_confine(assets, settings->root);
        asset_cache_observe(assets, note_read, &batch);
        g_ptr_array_add(caches, assets);
    }
    workers_run(workers, (int)tasks->len, run_task, &batch);
    replace_files(&batch);
    g_mutex_clear(&batch.mutex);
}
