/* A static page of a batch's pictures, with their sizes and faults. */
#pragma once

#include "export/batch.h"

#define GALLERY_THUMBNAIL ((Size){320, 240})

/* Below the output folder. The caller frees it. */
char *gallery_thumbnail_name(const Task *task);

/* Fails if index.html is the user's own. It is asked early, before any picture is drawn. */
bool gallery_may_write(const RenderSettings *settings, GError **error);

bool gallery_write(const RenderSettings *settings, const GArray *tasks, GError **error);
