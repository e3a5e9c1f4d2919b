/* Where changes are in a picture of one version. An item and the nodes made of it are found by the
 * place in the file that they share. */
#pragma once

#include <cairo.h>

#include "frame/view.h"

/* What was removed is red, what was added is green, and the rest is magenta. */
void outlines_draw(cairo_t *cairo, const GArray *changes, const Scene *scene, const View *view,
                   bool is_after);
