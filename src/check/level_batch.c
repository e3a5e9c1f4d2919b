#include "check/level_batch.h"

LevelBatch level_batch_start(const GPtrArray *paths, char **operands, Root root, int threads,
                             ImageDecoder decoder)
{
    LevelBatch batch = {g_new(BatchFile, paths->len), paths->len,
                        workers_create(paths->len > 1 ? threads : 1), shared_images_create(decoder),
                        .surveys = surveys_create()};
    for (guint i = 0; i < paths->len; i++)
        batch.files[i] = (BatchFile){paths->pdata[i], faults_create()};
    batch.caches = asset_caches_create(workers_count(batch.workers), batch.images, root);
    for (guint i = 0; i < batch.caches->len; i++)
        asset_cache_expect_more_levels(batch.caches->pdata[i]);
    for (char **operand = operands; operand && *operand; operand++)
        surveys_add_folder(batch.surveys, *operand);
    batch.table = link_table_create(batch.surveys, batch.caches->pdata[0]);
    return batch;
}

void level_batch_release(LevelBatch *batch)
{
    for (guint i = 0; i < batch->count; i++) {
        g_clear_pointer(&batch->files[i].faults, faults_free);
        g_clear_pointer(&batch->files[i].links, g_array_unref);
        g_clear_pointer(&batch->files[i].connections, g_array_unref);
        g_clear_pointer(&batch->files[i].sketches, g_ptr_array_unref);
    }
    g_free(batch->files);
    link_table_free(batch->table);
    surveys_free(batch->surveys);
    g_ptr_array_unref(batch->caches);
    shared_images_free(batch->images);
    workers_free(batch->workers);
}

void level_batch_trim_cache(const LevelBatch *batch, int worker)
{
    asset_cache_trim(batch->caches->pdata[worker], (int)batch->caches->len);
}

void level_batch_note_links(const LevelBatch *batch, BatchFile *file, const Load *load)
{
    if (!load->scene || !load->scene->links)
        return;
    link_table_note(batch->table, load->scene);
    file->links = g_array_copy(load->scene->links);
}
