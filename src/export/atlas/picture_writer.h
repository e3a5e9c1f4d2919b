/* What a batch lends to the gallery, to draw the pictures of one loaded level. */
#pragma once

#include "export/png_renderer.h"

typedef struct {
    const Scene *scene;
    PngRenderer *renderer;
    Workers *workers;

    /* Commits a closed output, or takes it to commit later. Any worker may call it. */
    bool (*put_in_place)(void *context, Output **output, const char *path, GError **error);
    void *context;
} PictureWriter;
