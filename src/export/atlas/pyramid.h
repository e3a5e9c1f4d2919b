/* The pictures through which the page zooms into a level: its thumbnail, tiles at 1/4, 1/16 and so
 * on of its size, and tiles at full size. Each is drawn straight from the scene, so no picture is
 * ever whole in memory. The browser shrinks them for the sizes between; tiles at 1/2 would add four
 * times as many pixels as those at 1/4 do.
 *
 * A picture that a browser can hold serves in place of the tiles at full size. */
#pragma once

#include "export/atlas/level.h"
#include "export/gallery.h"

enum { PYRAMID_TILE_SIDE = 1024 };

/* An empty list of pictures to draw. */
GArray *pyramid_pictures_create(void);

/* Sets the level's size and shrinks, and lists its pictures, but for that of a task. */
void pyramid_plan(AtlasLevel *level, const View *view, GArray *pictures);

/* Draws them on every worker, into the output folder. */
bool pyramid_draw(const GArray *pictures, const char *folder, const PictureWriter *writer,
                  GError **error);
