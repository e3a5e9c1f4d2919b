/* A batch's pictures as a static site: a card for each level, and the atlas (see atlas/level.h).
 * It is made in three steps: before the batch, while each level is loaded, and after the batch. */
#pragma once

#include "export/atlas/manifest.h"
#include "export/atlas/picture_writer.h"
#include "export/batch.h"

/* Checks the levels, for their faults and doors. It fails, before anything is drawn, if the site
 * would replace a file of the user's. It borrows both arguments. */
Gallery *gallery_start(const RenderSettings *settings, const GArray *tasks, GError **error);
void gallery_free(Gallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

/* Below the output folder. The caller frees it. */
char *gallery_thumbnail_name(const Task *task);

/* Draws the task's first picture, and all that the site needs with it. Several threads may each
 * draw a task at once. */
bool gallery_draw(Gallery *gallery, Task *task, const View *view, const PictureWriter *writer,
                  GError **error);

/* The batch tells it of each picture that it writes, and of the files that the levels read. */
Manifest *gallery_manifest(const Gallery *gallery);

/* Writes the page, and then removes the pictures of earlier runs that are no longer needed. */
bool gallery_write(Gallery *gallery, GError **error);
