/* Small levels, and ways to read the window that shows them. */
#pragma once

#include "support/play.h"

enum { TILE = 8 };

/* A map of the letters r, g, b and y, as for image_of_letters. Its tiles are in tiles.png, which is
 * written if it is not there. */
void write_map(const char *path, const char *rows);

/* A black scene that holds those nodes, which start on its second line. */
void write_scene(const char *path, int width, int height, const char *nodes);

/* The smallest rectangle that holds every pixel of that colour. */
Rect bounds_of_colour(const Image *image, Pixel colour);
bool shows_box(Play *play, Pixel colour, Rect box);

/* How many rows at the top of the window the banner takes. */
int banner_height(Play *play);

/* Waits until the window shows anything else, then gives a picture that lasts. */
const Image *await_change(Play *play, const Image *before);
const Image *keep_picture(Image *image);
