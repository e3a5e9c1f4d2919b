/* Tiles that are as wide as the level's picture. Each is a PNG made of some of the picture's own
 * compressed strips, so it costs no painting and no compressing. */
#pragma once

#include "export/atlas/level.h"
#include "export/atlas/picture_writer.h"

/* Set the first three, and leave the rest zero. */
typedef struct {
    const AtlasLevel *level;
    const char *folder;
    const PictureWriter *writer;

    int height; /* of each band but the last; known once there has been a strip */
    int strip_rows, rows_done;
    GError *error;

    /* Of the band that is being written. */
    char *path;
    Output *output;
    PngWriter *png;
} Bands;

/* For PngObserver.see, whose context is the Bands. */
void bands_add(void *context, const PngStrip *strip);

/* Throws away a band that is not whole. Returns the first failure, for the caller to free, or NULL.
 */
GError *bands_finish(Bands *bands);
