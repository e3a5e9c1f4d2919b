#include "export/batch.h"

#include "export/film/level_film.h"
#include "export/framing.h"
#include "export/gallery.h"
#include "export/png_renderer.h"
#include "export/progress.h"
#include "load/protect.h"
#include "load/shown.h"
#include "session/headless_run.h"

/* A finished picture that would replace a file. It is held back until every level has been read,
 * since a later level may use that file as art. */
typedef struct {
    Task *task;
    char *path;
    Output *output;
} Replacement;

typedef struct Batch Batch;

typedef struct {
    Batch *batch;
    AssetCache *assets;
    const char *new_picture; /* the first of `new_pictures` that the current level asked for */
} WorkerState;

struct Batch {
    const RenderSettings *settings;
    GArray *tasks;
    Progress *progress;
    PngRenderer *renderer;
    WorkerState *states;      /* one for each worker */
    GHashTable *new_pictures; /* see list_new_pictures */
    GHashTable *new_names;    /* their file names, case-folded */

    GHashTable *files_read;
    GArray *replacements;
    GMutex mutex; /* guards the two above */

    Workers *workers;
    Gallery *gallery; /* or NULL */
};

static char *real_target(const char *path)
{
    g_autofree char *end = file_follow_links(path);
    return path_real(end ? end : path);
}

static char *thumbnail_path(const RenderSettings *settings, const Task *task)
{
    g_autofree char *name = gallery_thumbnail_name(task);
    return g_build_filename(settings->output, name, NULL);
}

/* Takes the path. */
static void note_if_new(GHashTable *pictures, char *path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        char *place = real_target(path);
        g_hash_table_insert(pictures, path_fold_name(place), place);
    }
    g_free(path);
}

/* The pictures that do not exist yet, as real paths keyed by their case-folded form. */
static GHashTable *list_new_pictures(const RenderSettings *settings, const GArray *tasks)
{
    GHashTable *pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; tasks->len > 1 && i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (settings->has_gallery)
            note_if_new(pictures, thumbnail_path(settings, task));
        for (int64_t frame = 0; frame < MAX(1, settings->frames); frame++)
            note_if_new(pictures, plan_frame_path(settings, task->output, frame));
    }
    return pictures;
}

static char *folded_file_name(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return path_fold_name(name);
}

static GHashTable *list_file_names(GHashTable *pictures)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, pictures);
    for (void *path; g_hash_table_iter_next(&each, NULL, &path);)
        g_hash_table_add(names, folded_file_name(path));
    return names;
}

/* This spares most files the lookup of every folder on their real path. */
static bool is_named_like_new_picture(const Batch *batch, const char *path)
{
    g_autofree char *end = file_follow_links(path);
    g_autofree char *name = folded_file_name(end ? end : path);
    return g_hash_table_contains(batch->new_names, name);
}

/* The new picture that `path` leads to, or NULL. As in the loader, a path in another letter case
 * matches too, unless a file of that exact name exists. */
static const char *find_new_picture(const Batch *batch, const char *path)
{
    if (g_hash_table_size(batch->new_pictures) == 0 || !is_named_like_new_picture(batch, path))
        return NULL;
    g_autofree char *place = real_target(path);
    g_autofree char *folded = path_fold_name(place);
    const char *picture = g_hash_table_lookup(batch->new_pictures, folded);
    return picture && (g_str_equal(picture, place) || !g_file_test(place, G_FILE_TEST_EXISTS))
               ? picture
               : NULL;
}

static void note_read(void *context, const char *path)
{
    WorkerState *state = context;
    Batch *batch = state->batch;
    if (!state->new_picture)
        state->new_picture = find_new_picture(batch, path);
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

typedef struct {
    Batch *batch;
    Task *task;
} Owner;

/* For PictureWriter.put_in_place. A picture that would replace a file is held back. */
static bool put_in_place(void *context, Output **output, const char *path, GError **error)
{
    const Owner *owner = context;
    const Gallery *gallery = owner->batch->gallery;
    if (gallery && !manifest_add(gallery_manifest(gallery), owner->task, path, *output, error))
        return false;
    if (!output_replaces(*output))
        return output_commit(*output, error);
    Replacement replacement = {owner->task, g_strdup(path), g_steal_pointer(output)};
    g_mutex_lock(&owner->batch->mutex);
    g_array_append_val(owner->batch->replacements, replacement);
    g_mutex_unlock(&owner->batch->mutex);
    return true;
}

static bool write_picture(Batch *batch, Task *task, const Scene *scene, const View *view,
                          int64_t frame, GError **error)
{
    Owner owner = {batch, task};
    if (batch->gallery && frame == 0)
        return gallery_draw(
            batch->gallery, task, view,
            &(PictureWriter){scene, batch->renderer, batch->workers, put_in_place, &owner}, error);
    g_autofree char *path = plan_frame_path(batch->settings, task->output, frame);
    g_autoptr(Output) output =
        batch->settings->writes_film
            ? level_film_draw(scene, view, batch->settings, task->faults, error)
            : png_renderer_draw(batch->renderer, scene, view, path, error);
    task->bytes += output ? output_size(output) : 0;
    return output && put_in_place(&owner, &output, path, error);
}

/* Makes a warning of each error that the picture would not show. False if any error is left. */
static bool excuse_unseen_errors(Task *task, const Scene *scene, bool was_played)
{
    if (!faults_first_error(task->faults))
        return true;
    g_autoptr(Shown) shown = shown_in_scene(scene, was_played);
    g_autoptr(Faults) found = task->faults;
    task->faults = faults_create();
    for (size_t i = 0; i < faults_count(found); i++) {
        const Fault *fault = faults_get(found, i);
        /* An atlas needs the subject, to tell which object the fault belongs to. */
        faults_set_subject(task->faults, fault->subjects->len > 0
                                             ? g_array_index(fault->subjects, Subject, 0)
                                             : (Subject){SUBJECT_LEVEL});
        if (shown_is_spoilt_by(shown, fault))
            faults_error(task->faults, fault->kind, fault->place, "%s", fault->message);
        else
            faults_warning(task->faults, fault->kind, fault->place, "%s%s", fault->message,
                           fault->severity == SEVERITY_ERROR ? " (it is not in the picture)" : "");
    }
    faults_set_subject(task->faults, (Subject){SUBJECT_LEVEL});
    return !faults_first_error(task->faults);
}

static void draw_scene(Batch *batch, Task *task, Scene *scene)
{
    const RenderSettings *settings = batch->settings;
    framing_filter(scene, &settings->filter);
    bool was_played = settings->ticks > 0 && scene_has_viewport(scene);
    task->has_only_shown_errors = !was_played;
    if (!excuse_unseen_errors(task, scene, was_played))
        return;
    View view = framing_view(scene, settings);
    task->size = view.size;
    task->is_drawn = true;
    view.animation_lead = (double)settings->advance;
    int64_t files = settings->writes_film ? 1 : MAX(1, settings->frames);
    for (int64_t frame = 0; task->is_drawn && frame < files; frame++) {
        g_autoptr(GError) error = NULL;
        task->is_drawn = write_picture(batch, task, scene, &view, frame, &error);
        if (!task->is_drawn && !settings->should_stop())
            fail_task(task, error);
        view.animation_lead += (double)settings->frame_duration;
    }
}

static void run_task(void *context, int index, int worker)
{
    Batch *batch = context;
    const RenderSettings *settings = batch->settings;
    Task *task = &g_array_index(batch->tasks, Task, index);
    if (settings->should_stop())
        return;
    WorkerState *state = &batch->states[worker];
    state->new_picture = NULL;
    asset_cache_confine(state->assets, root_for_publishing(settings->root, task->input));
    LoadOptions options = {.draw_map = render_map_as_image,
                           .sorts_as_rasterizer = !settings->has_camera};
    g_autoptr(Session) session = session_create(&options, (uint64_t)settings->seed);
    session_open(session, task->input, settings->level);
    task->faults = faults_create();
    bool has_played =
        headless_run(session, state->assets, settings->ticks, settings->should_stop, task->faults);
    asset_cache_trim(state->assets, workers_count(batch->workers));
    if (state->new_picture) { /* the loader's faults would depend on which was drawn first */
        faults_free(task->faults);
        task->faults = faults_create();
        faults_error(task->faults, FAULT_MISSING_FILE, (Place){g_intern_string(task->input)},
                     "it reads %s, which this batch is the first to draw; draw that beforehand",
                     state->new_picture);
    } else if (has_played) {
        draw_scene(batch, task, session_scene(session));
    }
    progress_task_done(batch->progress, task);
}

/* It is left empty if no file is to be replaced or removed. */
static Guard *guard_files_read(const Batch *batch)
{
    Guard *guard = guard_create();
    bool is_needed = batch->replacements->len > 0 || batch->gallery;
    GHashTableIter each;
    g_hash_table_iter_init(&each, batch->files_read);
    for (void *path; is_needed && g_hash_table_iter_next(&each, &path, NULL);)
        guard_add(guard, path);
    return guard;
}

static void replace_files(Batch *batch, Guard *guard)
{
    for (guint i = 0; i < batch->replacements->len; i++) {
        Replacement *replacement = &g_array_index(batch->replacements, Replacement, i);
        g_autoptr(GError) error = NULL;
        if (batch->settings->should_stop())
            replacement->task->is_drawn = false;
        else if (!guard_allows(guard, replacement->path, &error) ||
                 !output_commit(replacement->output, &error))
            fail_task(replacement->task, error);
        output_free(replacement->output);
        g_free(replacement->path);
    }
}

void batch_run(const RenderSettings *settings, GArray *tasks, Gallery *gallery)
{
    Progress *progress = progress_start(tasks->len);
    g_autoptr(Workers) workers = workers_create((int)settings->threads);
    g_autoptr(PngRenderer) renderer = png_renderer_create(workers, settings->should_stop);
    g_autoptr(SharedImages) images = shared_images_create(image_decode);
    g_autofree WorkerState *states = g_new(WorkerState, (size_t)workers_count(workers));
    g_autoptr(GHashTable) new_pictures = list_new_pictures(settings, tasks);
    g_autoptr(GHashTable) new_names = list_file_names(new_pictures);
    g_autoptr(GHashTable) files_read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) replacements = g_array_new(FALSE, FALSE, sizeof(Replacement));
    Batch batch = {settings,     tasks,     progress,   renderer,    states,
                   new_pictures, new_names, files_read, replacements};
    g_mutex_init(&batch.mutex);
    batch.workers = workers;
    batch.gallery = gallery;
    for (int i = 0; i < workers_count(workers); i++) {
        AssetCache *assets = asset_cache_create(READ_AS_IS);
        asset_cache_share_images(assets, images);
        asset_cache_expect_more_levels(assets);
        asset_cache_observe(assets, note_read, &states[i]);
        states[i] = (WorkerState){&batch, assets};
    }
    workers_run(workers, (int)tasks->len, run_task, &batch);
    g_autoptr(Guard) guard = guard_files_read(&batch);
    replace_files(&batch, guard);
    if (gallery)
        manifest_spare(gallery_manifest(gallery), guard);
    for (int i = 0; i < workers_count(workers); i++)
        asset_cache_free(states[i].assets);
    g_mutex_clear(&batch.mutex);
    progress_finish(progress, tasks);
}
