/* A batch's pictures as a static site: a card for each level, and the atlas (see atlas/level.h).
 * It is made in three steps: before the batch, while each level is loaded, and after the batch. */
#pragma once

#include "base/workers.h"
#include "export/batch.h"
#include "frame/view.h"

/* How the batch draws a picture and puts it in its place. Any of the workers may call `write`. */
typedef struct {
    Workers *workers;
    bool (*write)(void *context, const View *view, const char *path, GError **error);
    void *context;
} PictureWriter;

/* Checks the levels, for their faults and doors. It fails, before anything is drawn, if the site
 * would replace a file of the user's. It borrows both arguments. */
Gallery *gallery_start(const RenderSettings *settings, const GArray *tasks, GError **error);
void gallery_free(Gallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

/* Below the output folder. The caller frees it. */
char *gallery_thumbnail_name(const Task *task);

/* Draws what the site needs besides the task's own picture, which shows that view. Tasks may be
 * added on several threads at once. */
bool gallery_add(Gallery *gallery, const Task *task, const Scene *scene, const View *view,
                 const PictureWriter *writer, GError **error);

bool gallery_write(Gallery *gallery, GError **error);
