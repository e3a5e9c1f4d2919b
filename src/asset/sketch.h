/* Lines with round ends, their shadow, and a fill under them, as an editor draws a shape. Cairo
 * would take ten times as long, since it turns each line into polygons and fills those. Here a
 * pixel's share of a line follows from its distance to it, and the lines hide the fill's edge.
 *
 * A pixel does not depend on the window, so a large shape may be drawn a part at a time. */
#pragma once

#include "asset/image.h"

typedef struct Sketch Sketch;

/* `window` is the pixels to draw. */
Sketch *sketch_create(Rect window);
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

/* It is a dot if both ends are the same. */
void sketch_add_line(Sketch *sketch, Vec from, Vec to, double width);

/* The edges must close. The fill covers what lies inside an odd number of them. */
void sketch_add_edge(Sketch *sketch, Vec from, Vec to);

/* The canvas has the window's size. The shadow is black, and lies one pixel right and down. */
void sketch_paint(const Sketch *sketch, Canvas canvas, Pixel line, Pixel fill);
