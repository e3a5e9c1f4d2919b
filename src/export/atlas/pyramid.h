/* A level's picture, and those through which the page zooms into it: tiles at full size, tiles at
 * 1/4, 1/16 and so on of that, and a thumbnail. No picture is ever whole in memory. The browser
 * shrinks them for the sizes between, since tiles at 1/2 would be costly.
 *
 * A small picture needs no tiles at full size. For most others, those are bands (see bands.h). */
#pragma once

#include "export/atlas/level.h"
#include "export/atlas/picture_writer.h"

typedef struct {
    AtlasLevel *level;
    View view; /* of its picture */
} LevelView;

/* Draws each LevelView into the output folder, on every worker, and notes in its level what there
 * is. The first comes before the others, so that a world that is past a limit fails at once. */
bool pyramid_draw(const GArray *views, const char *folder, const PictureWriter *writer,
                  GError **error);
