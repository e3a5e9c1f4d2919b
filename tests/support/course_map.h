/* Writes maps of 16 pixel tiles to walk through. */
#pragma once

#include "support/test.h"

/* A tile layer from rows with a space between them. The tiles: # is plain, b blank, P has the
 * property solid, / is a slope that rises to the right and \ its mirror image, | is solid in its
 * right half and ! in its left, - is a one-way platform, H a ladder, and . is empty. The text
 * lasts. */
const char *layer(const char *attributes, const char *rows);

/* Each writes a map of the size of the latest layer. The first writes map.tmx. */
void write_course(const char *format, ...) G_GNUC_PRINTF(1, 2);
void write_map_as(const char *path, const char *attributes, const char *contents);

#define START(x, y)                                                                                \
    "<objectgroup><object name='Start' x='" #x "' y='" #y "'><point/></object></objectgroup>"
